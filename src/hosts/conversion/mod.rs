//! Between values and Rust's types, through serde. docs/library.md has the table of what becomes what.

mod contents;
mod failure;
mod numbers;
mod reader;
mod writer;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::failure::ConversionError;
use self::failure::{Failure, Result};
use super::Error;
use crate::model::execution::Agent;
use crate::model::types::Value;

/// How deeply arrays and objects may nest. Dropping a Rust value recurses, and so does serde over what it has buffered
/// for an untagged enum, both on a stack that cannot grow.
const MAX_DEPTH: usize = if cfg!(target_family = "wasm") { 128 } else { 256 };

fn convert<T>(agent: &mut Agent, work: impl FnOnce(&mut Agent) -> Result<T>) -> std::result::Result<T, Error> {
    agent.within_limits(|agent| {
        agent.burn(1)?;
        let result = work(agent);
        // A type's own code can drop or reword a failure, but it cannot undo a halt.
        if let Some(halt) = agent.meter.halted() {
            return Err(halt.into());
        }
        agent.reserve(0)?;
        result.map_err(Failure::into_error)
    })
}

impl Agent {
    /// Makes a value from Rust data, laid out as in JSON. An integer that is not safe as a Number becomes a BigInt,
    /// and bytes a Uint8Array.
    pub fn to_value<T: Serialize + ?Sized>(&mut self, data: &T) -> std::result::Result<Value, Error> {
        convert(self, |agent| data.serialize(writer::Writer::new(agent)))
    }

    /// Reads a value into Rust data, which may run getters. Nothing is coerced, and no integer is rounded.
    pub fn from_value<T: DeserializeOwned>(&mut self, value: &Value) -> std::result::Result<T, Error> {
        convert(self, |agent| T::deserialize(reader::Reading::new(agent).of(value.clone())))
    }
}
