//! `DOMException`.
//!
//! <https://webidl.spec.whatwg.org/#idl-DOMException>

use super::idl::{instantiate, read_only};
use crate::hosts::HostKind;
use crate::model::builtins::error;
use crate::model::execution::intrinsic::{Member, constant, link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::error::{ErrorData, HostText};
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{get, to_string};
use crate::model::types::{Abrupt, Attributes, Completion, JsString, Value, key};

/// Each row has a legacy code, its constant, and the name of the error that has it, if any still does.
macro_rules! dom_exception {
    ($($code:literal $constant:literal $($name:literal)?;)*) => {
        pub(super) static DOM_EXCEPTION: Intrinsic = Intrinsic::constructor(
            "DOMException",
            0,
            construct,
            &[prototype(&PROTOTYPE), $(code_constant($constant, $code)),*],
        );

        pub(super) static PROTOTYPE: Intrinsic = Intrinsic::object(
            "DOMException.prototype",
            &[
                link("constructor", &DOM_EXCEPTION),
                read_only("name", |agent, arguments| Ok(this_text(agent, arguments)?.name.clone().into())),
                read_only("message", |agent, arguments| Ok(this_text(agent, arguments)?.message.clone().into())),
                read_only("code", code),
                $(code_constant($constant, $code),)*
                to_string_tag("DOMException"),
            ],
        )
        .inheriting(&error::PROTOTYPE);

        const CODES: &[(&str, u32)] = &[$($(($name, $code),)?)*];
    };
}

dom_exception! {
    1 "INDEX_SIZE_ERR" "IndexSizeError";
    2 "DOMSTRING_SIZE_ERR";
    3 "HIERARCHY_REQUEST_ERR" "HierarchyRequestError";
    4 "WRONG_DOCUMENT_ERR" "WrongDocumentError";
    5 "INVALID_CHARACTER_ERR" "InvalidCharacterError";
    6 "NO_DATA_ALLOWED_ERR";
    7 "NO_MODIFICATION_ALLOWED_ERR" "NoModificationAllowedError";
    8 "NOT_FOUND_ERR" "NotFoundError";
    9 "NOT_SUPPORTED_ERR" "NotSupportedError";
    10 "INUSE_ATTRIBUTE_ERR" "InUseAttributeError";
    11 "INVALID_STATE_ERR" "InvalidStateError";
    12 "SYNTAX_ERR" "SyntaxError";
    13 "INVALID_MODIFICATION_ERR" "InvalidModificationError";
    14 "NAMESPACE_ERR" "NamespaceError";
    15 "INVALID_ACCESS_ERR" "InvalidAccessError";
    16 "VALIDATION_ERR";
    17 "TYPE_MISMATCH_ERR" "TypeMismatchError";
    18 "SECURITY_ERR" "SecurityError";
    19 "NETWORK_ERR" "NetworkError";
    20 "ABORT_ERR" "AbortError";
    21 "URL_MISMATCH_ERR" "URLMismatchError";
    22 "QUOTA_EXCEEDED_ERR" "QuotaExceededError";
    23 "TIMEOUT_ERR" "TimeoutError";
    24 "INVALID_NODE_TYPE_ERR" "InvalidNodeTypeError";
    25 "DATA_CLONE_ERR" "DataCloneError";
}

const fn code_constant(name: &'static str, code: u32) -> Member {
    constant(name, code as f64).with(Attributes::ENUMERABLE)
}

/// A new DOMException of the current realm.
pub(in crate::hosts) fn dom_exception(agent: &Agent, name: &str, message: &str) -> Object {
    let text = HostText { name: name.into(), message: JsString::from(message).abridged() };
    Object::inheriting(agent, &PROTOTYPE, ObjectKind::slots(ErrorData::new(agent.frames()).with_text(text)))
}

pub(in crate::hosts) fn throw_dom_exception(agent: &Agent, name: &str, message: &str) -> Abrupt {
    agent.throw(dom_exception(agent, name, message))
}

/// Node also takes `{ name, cause }` in place of the name.
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let stack = error::frames_outside(agent, arguments.require_new(agent)?);
    let message = if arguments[0].is_undefined() { JsString::default() } else { to_string(agent, &arguments[0])? };
    let options = arguments[1].as_object().filter(|_| agent.host_kind() != HostKind::Browser);
    let name = options.map_or_else(|| Ok(arguments[1].clone()), |options| get(agent, options, key!("name")))?;
    let name = if name.is_undefined() { "Error".into() } else { to_string(agent, &name)? };
    let data = ErrorData::new(stack).with_text(HostText { name, message });
    let exception = instantiate(agent, arguments, &PROTOTYPE, data)?;
    if let (Some(options), Some(exception)) = (options, exception.as_object())
        && options.has_property(agent, key!("cause"))?
    {
        exception.store_value(key!("cause"), get(agent, options, key!("cause"))?, Attributes::NON_ENUMERABLE);
    }
    Ok(exception)
}

fn this_text<'a>(agent: &Agent, arguments: &Arguments<'a>) -> Completion<&'a HostText> {
    let data = arguments.this.as_object().and_then(Object::slots::<ErrorData>);
    data.and_then(|data| data.host_text.as_ref())
        .ok_or_else(|| agent.type_error(format_args!("{} is not a DOMException", arguments.this)))
}

fn code(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let name = &this_text(agent, arguments)?.name;
    Ok(CODES.iter().find(|(known, _)| name == known).map_or(0, |&(_, code)| code).into())
}
