//! `assert` and `assert/strict`.

mod diff;
mod error;
mod messages;
mod throwing;

use self::error::Failure;
use super::arguments::{copy_text, field};
use super::deep_equality::{Strictness, is_deeply_equal, is_loosely_same};
use super::errors::{Code, invalid_type};
use super::exports::{export, export_link, with_absent};
use crate::hosts::inspect::inspect;
use crate::model::builtins::regexp::RegExp;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::invoke;
use crate::model::types::{Completion, Value, key};

/// The two modules differ only in what these four names mean.
macro_rules! assertions {
    ($equal:ident, $not_equal:ident, $deep_equal:ident, $not_deep_equal:ident, $ok:ident) => {
        with_absent!(
            &[
                export_link("AssertionError", &error::ASSERTION_ERROR),
                export_link("ok", &$ok),
                export("fail", 1, fail),
                export_link("equal", &$equal),
                export_link("notEqual", &$not_equal),
                export_link("deepEqual", &$deep_equal),
                export_link("notDeepEqual", &$not_deep_equal),
                export_link("deepStrictEqual", &DEEP_STRICT_EQUAL),
                export_link("notDeepStrictEqual", &NOT_DEEP_STRICT_EQUAL),
                export_link("strictEqual", &STRICT_EQUAL),
                export_link("notStrictEqual", &NOT_STRICT_EQUAL),
                export_link("partialDeepStrictEqual", &PARTIAL_DEEP_STRICT_EQUAL),
                export("match", 3, |agent, arguments| check_match(agent, arguments, "match")),
                export("doesNotMatch", 3, |agent, arguments| check_match(agent, arguments, "doesNotMatch")),
                export("throws", 1, |agent, arguments| throwing::call_and_check(agent, arguments, "throws")),
                export("rejects", 1, |agent, arguments| throwing::await_and_check(agent, arguments, "rejects")),
                export("doesNotThrow", 1, |agent, it| throwing::call_and_check(agent, it, "doesNotThrow")),
                export("doesNotReject", 1, |agent, it| throwing::await_and_check(agent, it, "doesNotReject")),
                export("ifError", 1, if_error),
                export_link("strict", &STRICT),
            ],
            "assert",
            ["Assert"],
        )
    };
}

pub(super) static ASSERT: Intrinsic =
    Intrinsic::function("assert.ok", 0, ok, assertions!(EQUAL, NOT_EQUAL, DEEP_EQUAL, NOT_DEEP_EQUAL, ASSERT));

pub(super) static STRICT: Intrinsic = Intrinsic::function(
    "assert.strict",
    0,
    ok,
    assertions!(STRICT_EQUAL, NOT_STRICT_EQUAL, DEEP_STRICT_EQUAL, NOT_DEEP_STRICT_EQUAL, ASSERT),
);

enum Test {
    Loose,
    Same,
    Deep(Strictness),
}

macro_rules! comparisons {
    ($($static:ident = $name:literal, $operator:literal, $test:expr, $wanted:literal;)*) => {$(
        static $static: Intrinsic = Intrinsic::function(
            concat!("assert.", $name),
            2,
            |agent, arguments| check_comparison(agent, arguments, $operator, $test, $wanted),
            &[],
        );
    )*};
}

comparisons! {
    EQUAL = "equal", "==", Test::Loose, true;
    NOT_EQUAL = "notEqual", "!=", Test::Loose, false;
    STRICT_EQUAL = "strictEqual", "strictEqual", Test::Same, true;
    NOT_STRICT_EQUAL = "notStrictEqual", "notStrictEqual", Test::Same, false;
    DEEP_EQUAL = "deepEqual", "deepEqual", Test::Deep(Strictness::Loose), true;
    NOT_DEEP_EQUAL = "notDeepEqual", "notDeepEqual", Test::Deep(Strictness::Loose), false;
    DEEP_STRICT_EQUAL = "deepStrictEqual", "deepStrictEqual", Test::Deep(Strictness::Strict), true;
    NOT_DEEP_STRICT_EQUAL = "notDeepStrictEqual", "notDeepStrictEqual", Test::Deep(Strictness::Strict), false;
    PARTIAL_DEEP_STRICT_EQUAL = "partialDeepStrictEqual", "partialDeepStrictEqual", Test::Deep(Strictness::Partial), true;
}

fn check_comparison(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    operator: &str,
    test: Test,
    wanted: bool,
) -> Completion<Value> {
    let [actual, expected, message @ ..] = arguments.values else {
        return Err(Code::MissingArgs.throw(agent, "The \"actual\" and \"expected\" arguments must be specified"));
    };
    let is_equal = match test {
        Test::Loose => is_loosely_same(agent, actual, expected)?,
        Test::Same => actual.is_same(expected),
        Test::Deep(strictness) => is_deeply_equal(agent, actual, expected, strictness)?,
    };
    if is_equal == wanted {
        Ok(Value::Undefined)
    } else {
        Failure { actual, expected, operator }.report(agent, message, None)
    }
}

fn ok(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if arguments[0].is_truthy() {
        return Ok(Value::Undefined);
    }
    let caller = agent.frames().into_iter().nth(1).and_then(|frame| frame.location);
    let generated = match caller.as_ref().and_then(messages::call_at) {
        _ if arguments.values.is_empty() => Some("No value argument passed to `assert.ok()`".to_owned()),
        call => call.map(|call| format!("The expression evaluated to a falsy value:\n\n  {call}\n")),
    };
    Failure { actual: &arguments[0], expected: &true.into(), operator: "==" }.report(
        agent,
        arguments.rest(1),
        generated,
    )
}

fn fail(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let failure = Failure { actual: Value::UNDEFINED, expected: Value::UNDEFINED, operator: "fail" };
    failure.report(agent, &arguments.values[..arguments.values.len().min(1)], Some("Failed".to_owned()))
}

fn check_match(agent: &mut Agent, arguments: &Arguments<'_>, operator: &str) -> Completion<Value> {
    let (actual, expected) = (&arguments[0], &arguments[1]);
    if !is_regexp(expected) {
        return Err(invalid_type(agent, "regexp", "an instance of RegExp", expected));
    }
    let generated = if actual.as_string().is_none() {
        format!(
            "The \"string\" argument must be of type string. Received type {} ({})",
            actual.type_of(),
            inspect(actual)
        )
    } else if is_match(agent, expected, actual)? == (operator == "match") {
        return Ok(Value::Undefined);
    } else {
        messages::of_match(
            if operator == "match" { "did not match" } else { "was expected to not match" },
            expected,
            actual,
        )
    };
    Failure { actual, expected, operator }.report(agent, arguments.rest(2), Some(generated))
}

fn is_regexp(value: &Value) -> bool {
    value.as_object().is_some_and(|object| object.slots::<RegExp>().is_some())
}

fn is_match(agent: &mut Agent, regexp: &Value, text: &Value) -> Completion<bool> {
    Ok(!invoke(agent, regexp, key!("exec"), std::slice::from_ref(text))?.is_nullish())
}

fn if_error(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let actual = &arguments[0];
    if actual.is_nullish() {
        return Ok(Value::Undefined);
    }
    let detail = match field(agent, actual, "message")? {
        Value::String(message) if message.is_empty() => class_name(actual),
        Value::String(message) => copy_text(agent, &message)?,
        _ => inspect(actual),
    };
    let message = format!("ifError got unwanted exception: {detail}").into();
    Failure { actual, expected: &Value::Null, operator: "ifError" }.report(agent, &[message], None)
}

fn class_name(value: &Value) -> String {
    value.as_object().and_then(Object::constructor_name).unwrap_or_default().abridged().to_string()
}
