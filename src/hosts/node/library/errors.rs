//! Errors that carry one of Node's codes.

use std::fmt::Display;

use super::arguments::field;
use crate::hosts::CallSite;
use crate::hosts::inspect::{Options, inspect, inspect_with, stack_lines};
use crate::model::builtins;
use crate::model::execution::intrinsic::{Member, method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::error::ErrorData;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::to_string;
use crate::model::types::{Abrupt, Attributes, Completion, Value, key};

macro_rules! codes {
    ($($name:ident = $code:literal, $prototype:ident;)*) => {
        #[derive(Clone, Copy)]
        pub(in crate::hosts) enum Code { $($name),* }

        impl Code {
            fn parts(self) -> (&'static str, &'static Intrinsic) {
                match self { $(Code::$name => ($code, &$prototype)),* }
            }
        }
    };
}

codes! {
    AmbiguousArgument = "ERR_AMBIGUOUS_ARGUMENT", TYPE_ERROR;
    BufferOutOfBounds = "ERR_BUFFER_OUT_OF_BOUNDS", RANGE_ERROR;
    FalsyValueRejection = "ERR_FALSY_VALUE_REJECTION", ERROR;
    FeatureUnavailable = "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", TYPE_ERROR;
    InvalidArgType = "ERR_INVALID_ARG_TYPE", TYPE_ERROR;
    InvalidArgValue = "ERR_INVALID_ARG_VALUE", TYPE_ERROR;
    InvalidBufferSize = "ERR_INVALID_BUFFER_SIZE", RANGE_ERROR;
    InvalidFileUrlHost = "ERR_INVALID_FILE_URL_HOST", TYPE_ERROR;
    InvalidFileUrlPath = "ERR_INVALID_FILE_URL_PATH", TYPE_ERROR;
    InvalidReturnValue = "ERR_INVALID_RETURN_VALUE", TYPE_ERROR;
    InvalidUrlScheme = "ERR_INVALID_URL_SCHEME", TYPE_ERROR;
    MissingArgs = "ERR_MISSING_ARGS", TYPE_ERROR;
    OutOfRange = "ERR_OUT_OF_RANGE", RANGE_ERROR;
    UnhandledError = "ERR_UNHANDLED_ERROR", ERROR;
    UnknownEncoding = "ERR_UNKNOWN_ENCODING", TYPE_ERROR;
}

const CODED: &[Member] = &[method("toString", 0, to_coded_string)];
static ERROR: Intrinsic = Intrinsic::object("NodeError.prototype", CODED).inheriting(&builtins::error::PROTOTYPE);
static TYPE_ERROR: Intrinsic =
    Intrinsic::object("NodeTypeError.prototype", CODED).inheriting(&builtins::error::TYPE_ERROR_PROTOTYPE);
static RANGE_ERROR: Intrinsic =
    Intrinsic::object("NodeRangeError.prototype", CODED).inheriting(&builtins::error::RANGE_ERROR_PROTOTYPE);

pub(super) fn to_coded_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut part = |name| field(agent, arguments.this, name).and_then(|value| to_string(agent, &value));
    let (name, code, message) = (part("name")?, part("code")?, part("message")?);
    Ok(agent.concatenate(&[&name, &" [".into(), &code, &"]: ".into(), &message])?.into())
}

impl Code {
    pub(in crate::hosts) fn create(self, agent: &Agent, message: impl Display) -> Object {
        let (code, prototype) = self.parts();
        let error = create_error(agent, prototype, &message.to_string());
        error.store_value(key!("code"), code, Attributes::all());
        show_code_in_stack(&error);
        error
    }

    pub(in crate::hosts) fn throw(self, agent: &Agent, message: impl Display) -> Abrupt {
        agent.throw(self.create(agent, message))
    }
}

pub(super) fn create_error(agent: &Agent, prototype: &'static Intrinsic, message: &str) -> Object {
    let error = agent.create_error(prototype);
    error.store_value(key!("message"), message, Attributes::NON_ENUMERABLE);
    error
}

pub(super) fn show_code_in_stack(error: &Object) {
    let [name, code, message] = ["name", "code", "message"].map(|key| {
        error.peek(&key.into()).and_then(|value| value.as_string().map(ToString::to_string)).unwrap_or_default()
    });
    let frames = error.slots::<ErrorData>().map(|data| stack_lines(&CallSite::all_of(&data.stack)));
    let stack = format!("{name} [{code}]: {message}{}", frames.unwrap_or_default());
    error.store_value(key!("stack"), stack, Attributes::NON_ENUMERABLE);
}

/// `expected` goes after "must be", as in "of type string".
pub(in crate::hosts) fn invalid_type(agent: &Agent, name: &str, expected: &str, value: &Value) -> Abrupt {
    let subject = if name.ends_with(" argument") { name.to_owned() } else { format!("\"{name}\" {}", role(name)) };
    Code::InvalidArgType.throw(agent, format!("The {subject} must be {expected}. Received {}", received(value)))
}

pub(super) fn invalid_value(agent: &Agent, name: &str, reason: &str, value: &Value) -> Abrupt {
    let shown = shortened(inspect(value), 128, 128);
    Code::InvalidArgValue.throw(agent, format!("The {} '{name}' {reason}. Received {shown}", role(name)))
}

pub(super) fn out_of_range(agent: &Agent, name: &str, range: &str, value: &Value) -> Abrupt {
    let mut shown = shortened(inspect(value), 128, 128);
    let digits = shown.trim_start_matches('-').trim_end_matches('n');
    if digits.bytes().all(|byte| byte.is_ascii_digit()) && !digits.parse().is_ok_and(|it: u64| it <= 1 << 32) {
        let start = usize::from(shown.starts_with('-'));
        (start + 1..start + digits.len()).rev().skip(2).step_by(3).for_each(|index| shown.insert(index, '_'));
    }
    Code::OutOfRange
        .throw(agent, format!("The value of \"{name}\" is out of range. It must be {range}. Received {shown}"))
}

fn role(name: &str) -> &'static str {
    if name.contains('.') { "property" } else { "argument" }
}

/// The first `kept` characters of a text that has more than `longest`.
pub(super) fn shortened(text: String, longest: usize, kept: usize) -> String {
    if text.chars().nth(longest).is_none() { text } else { text.chars().take(kept).chain("...".chars()).collect() }
}

pub(super) fn received(value: &Value) -> String {
    match value {
        Value::Undefined | Value::Null => value.to_string(),
        Value::Object(function) if function.is_callable() => {
            format!("function {}", function.function_name().abridged())
        }
        Value::Object(object) => match object.constructor_name() {
            Some(class) => format!("an instance of {}", class.abridged()),
            None => inspect_with(value, Options { levels: 0, ..Options::default() }),
        },
        Value::String(text) => {
            format!("type string ({})", inspect(&shortened(text.abridged().to_string(), 28, 25).into()))
        }
        _ => format!("type {} ({})", value.type_of(), inspect(value)),
    }
}
