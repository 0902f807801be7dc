//! `process.stdout` and `process.stderr`, which can be written to and are never terminals.

use super::exports::{export_value, with_absent};
use super::process::next_tick;
use super::{buffer, events};
use crate::hosts::{Stream, output};
use crate::model::execution::intrinsic::{computed, method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::types::{Completion, Value};

pub(super) static STDOUT: Intrinsic = Intrinsic::object(
    "process.stdout",
    &[export_value("fd", |_| 1.into()), method("write", 3, |agent, arguments| write(agent, arguments, Stream::Out))],
)
.inheriting(&PROTOTYPE);

pub(super) static STDERR: Intrinsic = Intrinsic::object(
    "process.stderr",
    &[export_value("fd", |_| 2.into()), method("write", 3, |agent, arguments| write(agent, arguments, Stream::Error))],
)
.inheriting(&PROTOTYPE);

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "StandardStream.prototype",
    with_absent!(
        &[computed("isTTY", |_| Value::Undefined), computed("writable", |_| true.into())],
        "stream.Writable.prototype",
        ["cork", "destroy", "end", "pipe", "setDefaultEncoding", "uncork"],
    ),
)
.inheriting(&events::PROTOTYPE);

fn write(agent: &mut Agent, arguments: &Arguments<'_>, stream: Stream) -> Completion<Value> {
    let bytes = buffer::bytes_of_chunk(agent, &arguments[0], &arguments[1])?;
    output::reserve_output(agent, bytes.len())?;
    output::write(agent, stream, &String::from_utf8_lossy(&bytes))?;
    if let Some(callback) = arguments.rest(1).iter().find_map(Value::as_callable) {
        next_tick(agent, callback.into(), &[Value::Null])?;
    }
    Ok(true.into())
}
