//! Making, reading and changing values from Rust.

use super::Error;
use super::embedding::perform;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::array::array_create;
use crate::model::operations::{self, IteratorKind, OnFailure};
use crate::model::types::{Completion, JsString, PropertyKey, Value};

/// A way in that makes something. It pays before and after, so that no limit is passed however little is made.
pub(super) fn make<T>(agent: &mut Agent, work: impl FnOnce(&mut Agent) -> Completion<T>) -> Result<T, Error> {
    perform(agent, |agent| {
        agent.burn(1)?;
        let made = work(agent)?;
        agent.reserve(0).map(|()| made)
    })
}

fn set(agent: &mut Agent, object: &Value, key: &PropertyKey, value: Value) -> Completion<()> {
    let object = operations::require_object(agent, object)?;
    operations::set(agent, object, key, value, OnFailure::Throw)
}

impl Agent {
    /// An array of `elements`.
    pub fn create_array(&mut self, elements: impl IntoIterator<Item = Value>) -> Result<Value, Error> {
        make(self, |agent| {
            let array = array_create(agent, 0, None)?;
            for (index, element) in (0..).zip(elements) {
                agent.burn(1)?;
                operations::create_element(agent, &array, index, element)?;
            }
            Ok(array.into())
        })
    }

    /// A plain object that has `properties` as its own. `__proto__` is a key like any other.
    pub fn create_object<'a>(
        &mut self,
        properties: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Result<Value, Error> {
        make(self, |agent| {
            let object = Object::plain(agent);
            for (key, value) in properties {
                agent.burn(1)?;
                operations::create_data_property_or_throw(agent, &object, &key.into(), value)?;
            }
            Ok(object.into())
        })
    }

    /// The property `key` of `value`, which may run a getter.
    pub fn get(&mut self, value: &Value, key: &str) -> Result<Value, Error> {
        perform(self, |agent| operations::get_v(agent, value, &key.into()))
    }

    /// [`Agent::get`], by an index.
    pub fn get_element(&mut self, value: &Value, index: usize) -> Result<Value, Error> {
        perform(self, |agent| operations::get_v(agent, value, &index.into()))
    }

    /// Assigns as strict code does, which may run a setter. If the object refuses, that is a TypeError.
    pub fn set(&mut self, object: &Value, key: &str, value: impl Into<Value>) -> Result<(), Error> {
        make(self, |agent| set(agent, object, &key.into(), value.into()))
    }

    /// [`Agent::set`], by an index.
    pub fn set_element(&mut self, object: &Value, index: usize, value: impl Into<Value>) -> Result<(), Error> {
        make(self, |agent| set(agent, object, &index.into(), value.into()))
    }

    /// The elements of an array or of any other iterable, as `[...value]` gives them.
    pub fn elements(&mut self, value: &Value) -> Result<Vec<Value>, Error> {
        make(self, |agent| operations::get_iterator(agent, value, IteratorKind::Sync)?.into_list(agent))
    }

    /// The keys that `Object.keys` gives.
    pub fn keys(&mut self, value: &Value) -> Result<Vec<JsString>, Error> {
        make(self, |agent| {
            let object = operations::to_object(agent, value)?;
            let keys = operations::enumerable_own_keys(agent, &object)?;
            keys.iter().map(|key| operations::to_string(agent, &key.into())).collect()
        })
    }

    /// Converts as ToNumber does, which may run JavaScript.
    pub fn to_number(&mut self, value: &Value) -> Result<f64, Error> {
        perform(self, |agent| operations::to_number(agent, value))
    }

    /// Converts as ToString does, which may run JavaScript.
    pub fn to_string(&mut self, value: &Value) -> Result<JsString, Error> {
        perform(self, |agent| operations::to_string(agent, value))
    }
}
