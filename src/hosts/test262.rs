//! `print` and `$262`, as test262's INTERPRETING.md defines them.

use super::kind::create_realm;
use super::output::reserve_output_of;
use super::shared::global_object;
use super::{Stream, output};
use crate::model::builtins::array_buffer;
use crate::model::builtins::array_buffer::require_array_buffer;
use crate::model::execution::intrinsic::{Member, link, method};
use crate::model::execution::{Agent, Intrinsic, intrinsic};
use crate::model::objects::{Arguments, Flags};
use crate::model::operations::to_string;
use crate::model::types::{Completion, JsString, Value};

pub(super) static GLOBALS: &[Member] = &[method("print", 1, print), link("$262", &TEST262)];

static TEST262: Intrinsic = Intrinsic::object(
    "$262",
    &[
        link("agent", &super::cluster::AGENT),
        method("createRealm", 0, |agent, _| Ok(create_realm(agent).intrinsic(&TEST262).into())),
        method("detachArrayBuffer", 1, detach_array_buffer),
        method("evalScript", 1, |agent, arguments| {
            super::embedding::evaluate_string(agent, "evalScript", &arguments[0])
        }),
        method("gc", 0, collect_garbage),
        intrinsic::computed("global", global_object),
        link("IsHTMLDDA", &IS_HTML_DDA),
    ],
);

static IS_HTML_DDA: Intrinsic = Intrinsic::function("$262.IsHTMLDDA", 0, |_, _| Ok(Value::Null), &[])
    .finishing(|object| object.set_flag(Flags::IS_HTML_DDA, true));

fn print(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let texts = arguments.values.iter().map(|value| to_string(agent, value)).collect::<Completion<Vec<_>>>()?;
    reserve_output_of(agent, texts.iter())?;
    let text = texts.iter().map(JsString::to_string).collect::<Vec<_>>().join(" ");
    output::print(agent, Stream::Out, &text).map(|()| Value::Undefined)
}

fn detach_array_buffer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    array_buffer::detach_array_buffer(agent, require_array_buffer(agent, &arguments[0])?);
    Ok(Value::Null)
}

fn collect_garbage(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    agent.collect_garbage();
    Ok(Value::Undefined)
}
