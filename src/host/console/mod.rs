//! The `console` object.

use super::{Stream, inspect};
use crate::execution::intrinsic::method;
use crate::execution::{Agent, Intrinsic};
use crate::objects::Arguments;
use crate::types::{Completion, Value};

pub(super) static CONSOLE: Intrinsic = Intrinsic::object("console", &[method("log", 0, log)]);

fn log(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let show = |value: &Value| value.as_string().map_or_else(|| inspect(value), ToString::to_string);
    let texts: Vec<_> = arguments.values.iter().map(show).collect();
    agent.print(Stream::Out, &texts.join(" ")).map(|()| Value::Undefined)
}
