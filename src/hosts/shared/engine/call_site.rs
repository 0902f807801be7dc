//! The objects that `Error.prepareStackTrace` is given, one for each frame.

use crate::ground::heap::traced;
use crate::model::execution::intrinsic::{link, method, prototype};
use crate::model::execution::{Agent, Intrinsic, Location, StackFrame};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind};
use crate::model::types::{Completion, JsString, Value};

static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "CallSite",
    0,
    |agent, _| Err(agent.type_error("A CallSite cannot be constructed")),
    &[prototype(&PROTOTYPE)],
);

/// A method that needs nothing but the frame.
macro_rules! question {
    ($name:literal, |$frame:pat_param| $answer:expr) => {
        method($name, 0, |agent, arguments| this_frame(agent, arguments).map(|$frame| $answer.into()))
    };
}

/// A frame keeps no receiver and no function, so the questions about those have the answers of a plain call in strict code.
static PROTOTYPE: Intrinsic = Intrinsic::object(
    "CallSite.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        question!("getColumnNumber", |frame| of_place(frame, |place| place.position().column.into())),
        question!("getEvalOrigin", |_| Value::Undefined),
        question!("getFileName", |frame| of_place(frame, |place| place.source.name().into())),
        question!("getFunction", |_| Value::Undefined),
        question!("getFunctionName", |frame| function_name(frame)),
        question!("getLineNumber", |frame| of_place(frame, |place| place.position().line.into())),
        question!("getMethodName", |_| Value::Null),
        question!("getPosition", |frame| of_place(frame, |place| place.source.utf16_offset(place.offset).into())),
        question!("getPromiseIndex", |_| Value::Null),
        question!("getScriptNameOrSourceURL", |frame| of_place(frame, |place| place.source.name().into())),
        question!("getThis", |_| Value::Undefined),
        question!("getTypeName", |_| Value::Null),
        question!("isAsync", |_| false),
        question!("isConstructor", |frame| frame.is_construction),
        question!("isEval", |frame| frame.is_eval),
        question!("isNative", |_| false),
        question!("isPromiseAll", |_| false),
        question!("isToplevel", |frame| !frame.is_construction),
        method("toString", 0, |agent, arguments| {
            describe_frame(agent, this_frame(agent, arguments)?).map(Value::String)
        }),
    ],
);

struct CallSite(StackFrame);
traced!(CallSite {});

impl InternalSlots for CallSite {}

pub(super) fn create_call_site(agent: &Agent, frame: &StackFrame) -> Value {
    Object::inheriting(agent, &PROTOTYPE, ObjectKind::slots(CallSite(frame.clone()))).into()
}

/// A line of a stack, after its `at`.
pub(super) fn describe_frame(agent: &Agent, frame: &StackFrame) -> Completion<JsString> {
    let place = frame.location.as_ref().map_or_else(|| "<anonymous>".to_owned(), ToString::to_string);
    let place = if frame.name.is_empty() { place } else { format!(" ({place})") };
    agent.concatenate(&[&frame.name, &place.into()])
}

fn this_frame<'a>(agent: &Agent, arguments: &Arguments<'a>) -> Completion<&'a StackFrame> {
    require_internal_slot::<CallSite>(agent, arguments.this, "a CallSite").map(|(_, site)| &site.0)
}

fn function_name(frame: &StackFrame) -> Value {
    if frame.name.is_empty() { Value::Null } else { frame.name.clone().into() }
}

fn of_place(frame: &StackFrame, part: fn(&Location) -> Value) -> Value {
    frame.location.as_ref().map_or(Value::Null, part)
}
