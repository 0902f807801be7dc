//! `throws`, `rejects` and their opposites.

use super::error::Failure;
use super::{class_name, is_match, is_regexp, messages};
use crate::ground::heap::traced;
use crate::hosts::inspect::{Options, inspect, inspect_with};
use crate::hosts::node::library::arguments::{field, function_argument, is_error_instance, list_of, to_text};
use crate::hosts::node::library::deep_equality::{Strictness, is_deeply_equal};
use crate::hosts::node::library::errors::{Code, invalid_type, invalid_value, received};
use crate::hosts::node::library::exports::{closure, global};
use crate::model::builtins;
use crate::model::builtins::promise::{PromiseCapability, perform_promise_then, promise_resolve};
use crate::model::execution::intrinsic::{link, prototype};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::array_of;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{call, enumerable_own_keys, get, ordinary_has_instance};
use crate::model::types::{Abrupt, Attributes, Completion, Value, key};

/// What a call asked for.
struct Expectation {
    operator: &'static str,
    error: Value,
    message: Value,
}
traced!(Expectation { error, message });

pub(super) fn call_and_check(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    operator: &'static str,
) -> Completion<Value> {
    let outcome = function_argument(agent, &arguments[0], "fn")?.call(agent, Value::UNDEFINED, &[]);
    Expectation::new(arguments, operator).check(agent, outcome.err().map(Abrupt::catch).transpose()?)
}

pub(super) fn await_and_check(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    operator: &'static str,
) -> Completion<Value> {
    let result = PromiseCapability::intrinsic(agent)?;
    let promise = Value::from(&result.promise);
    // Node awaits an inner async function, so the check comes a reaction later. It is given `[reason]` or `[]`.
    let caught = PromiseCapability::intrinsic(agent)?;
    let check = closure(agent, Expectation::new(arguments, operator), |agent, expectation, arguments| {
        let reason = list_of(agent, &arguments[0])?.pop();
        expectation.check(agent, reason)
    });
    perform_promise_then(agent, &caught.promise, &check.into(), Value::UNDEFINED, Some(result));
    let awaited = match promise_of(agent, &arguments[0]) {
        Ok(awaited) => awaited,
        Err(abrupt) => return caught.settle(agent, Err(abrupt)).map(|()| promise),
    };
    let handler = |steps| Value::from(new_builtin_function(agent, Behaviour::Steps(steps), 1, ""));
    let on_fulfilled = handler(|agent, _| Ok(array_of(agent, []).into()));
    let on_rejected = handler(|agent, arguments| Ok(array_of(agent, [arguments[0].clone()]).into()));
    perform_promise_then(agent, &awaited, &on_fulfilled, &on_rejected, Some(caught));
    Ok(promise)
}

fn promise_of(agent: &mut Agent, given: &Value) -> Completion<Object> {
    let promise =
        given.as_callable().map_or(Ok(given.clone()), |function| function.call(agent, Value::UNDEFINED, &[]))?;
    if field(agent, &promise, "then")?.as_callable().is_some() {
        return promise_resolve(agent, &agent.intrinsic(&builtins::promise::CONSTRUCTOR), promise);
    }
    if given.as_callable().is_none() {
        return Err(invalid_type(agent, "promiseFn", "of type function or an instance of Promise", given));
    }
    let got = received(&promise);
    let message = format!("Expected instance of Promise to be returned from the \"promiseFn\" function but got {got}.");
    Err(Code::InvalidReturnValue.throw(agent, message))
}

impl Expectation {
    fn new(arguments: &Arguments<'_>, operator: &'static str) -> Self {
        match arguments.rest(1) {
            [message @ Value::String(_)] => Expectation { operator, error: Value::Undefined, message: message.clone() },
            _ => Expectation { operator, error: arguments[1].clone(), message: arguments[2].clone() },
        }
    }

    fn fail(&self, agent: &mut Agent, actual: &Value, message: &Value, generated: Option<String>) -> Completion<Value> {
        Failure { actual, expected: &self.error, operator: self.operator }.report(
            agent,
            std::slice::from_ref(message),
            generated,
        )
    }

    fn check(&self, agent: &mut Agent, thrown: Option<Value>) -> Completion<Value> {
        if !self.error.is_nullish() && self.error.as_object().is_none() {
            let expected = "of type function or an instance of Error, RegExp, or Object";
            return Err(invalid_type(agent, "error", expected, &self.error));
        }
        let noun = if matches!(self.operator, "throws" | "doesNotThrow") { "exception" } else { "rejection" };
        let ending =
            if self.message.is_truthy() { format!(": {}", to_text(agent, &self.message)?) } else { ".".to_owned() };
        match (thrown, matches!(self.operator, "throws" | "rejects")) {
            (None, false) => Ok(Value::Undefined),
            (None, true) => {
                let name = field(agent, &self.error, "name")?;
                let name = if name.is_truthy() { format!(" ({})", to_text(agent, &name)?) } else { String::new() };
                self.fail(agent, Value::UNDEFINED, &format!("Missing expected {noun}{name}{ending}").into(), None)
            }
            (Some(thrown), true) if self.error.is_nullish() => {
                if self.message.as_string().is_some() && field(agent, &thrown, "message")?.is_same(&self.message) {
                    let message = format!(
                        "The \"error/message\" argument is ambiguous. The error message \"{}\" is identical to the message.",
                        to_text(agent, &self.message)?
                    );
                    return Err(Code::AmbiguousArgument.throw(agent, message));
                }
                Ok(Value::Undefined)
            }
            (Some(thrown), true) => match self.mismatch(agent, &thrown)? {
                None => Ok(Value::Undefined),
                generated => self.fail(agent, &thrown, &self.message, generated),
            },
            (Some(thrown), false) => {
                if !self.error.is_nullish() && self.mismatch(agent, &thrown)?.is_some() {
                    return Err(agent.throw(thrown));
                }
                let said = field(agent, &thrown, "message")?;
                let message = format!("Got unwanted {noun}{ending}\nActual message: \"{}\"", to_text(agent, &said)?);
                self.fail(agent, &thrown, &message.into(), None)
            }
        }
    }

    /// How `thrown` differs from what was expected, if it does.
    fn mismatch(&self, agent: &mut Agent, thrown: &Value) -> Completion<Option<String>> {
        if is_regexp(&self.error) {
            let text = call(agent, &global(agent.realm(), "String"), Value::UNDEFINED, std::slice::from_ref(thrown))?;
            return Ok((!is_match(agent, &self.error, &text)?)
                .then(|| messages::of_match("did not match", &self.error, &text)));
        }
        match self.error.as_callable() {
            Some(function) => mismatch_with_function(agent, thrown, function),
            None => mismatch_with_properties(agent, thrown, &self.error),
        }
    }
}

fn mismatch_with_function(agent: &mut Agent, thrown: &Value, function: &Object) -> Completion<Option<String>> {
    let instances = get(agent, function, key!("prototype"))?;
    if instances.as_object().is_some() && ordinary_has_instance(agent, &function.into(), thrown)? {
        return Ok(None);
    }
    let (name, is_error) = (function.function_name().abridged(), is_error_instance(agent, thrown)?);
    if *function == agent.intrinsic(&builtins::error::CONSTRUCTOR) || is_error_instance(agent, &instances)? {
        let said = field(agent, thrown, "message")?;
        let said = if is_error && said.is_truthy() {
            format!("\n\nError message:\n\n{}", to_text(agent, &said)?)
        } else {
            String::new()
        };
        let got = if is_error {
            class_name(thrown)
        } else {
            inspect_with(thrown, Options { levels: 0, ..Options::default() })
        };
        return Ok(Some(format!("The error is expected to be an instance of \"{name}\". Received \"{got}\"{said}")));
    }
    let verdict = function.call(agent, &Object::plain(agent).into(), std::slice::from_ref(thrown))?;
    if verdict.as_boolean() == Some(true) {
        return Ok(None);
    }
    let name = if name.is_empty() { String::new() } else { format!("\"{name}\" ") };
    let caught = if is_error { format!("\n\nCaught error:\n\n{}", to_text(agent, thrown)?) } else { String::new() };
    Ok(Some(format!(
        "The {name}validation function is expected to return \"true\". Received {}{caught}",
        inspect(&verdict)
    )))
}

/// Names the objects that hold just the properties that were compared.
static COMPARISON: Intrinsic =
    Intrinsic::function("Comparison", 0, |_, _| Ok(Value::Undefined), &[prototype(&COMPARED)]);
static COMPARED: Intrinsic = Intrinsic::object("Comparison.prototype", &[link("constructor", &COMPARISON)]);

fn mismatch_with_properties(agent: &mut Agent, thrown: &Value, error: &Value) -> Completion<Option<String>> {
    let describe = |agent: &mut Agent, actual: &Value, expected: &Value| {
        messages::usual(agent, Failure { actual, expected, operator: "deepStrictEqual" }, None).map(Some)
    };
    let (Some(actual), Some(expected)) = (thrown.as_object(), error.as_object()) else {
        return describe(agent, thrown, error);
    };
    let mut keys = enumerable_own_keys(agent, expected)?;
    if is_error_instance(agent, error)? {
        keys.extend([key!("name").clone(), key!("message").clone()]);
    } else if keys.is_empty() {
        return Err(invalid_value(agent, "error", "may not be an empty object", error));
    }
    let [found, wanted] = [(); 2].map(|()| Object::inheriting(agent, &COMPARED, ObjectKind::Ordinary));
    let mut is_equal = true;
    for key in keys {
        let (one, mut other) = (get(agent, actual, &key)?, get(agent, expected, &key)?);
        if one.as_string().is_some() && is_regexp(&other) && is_match(agent, &other, &one)? {
            other = one.clone();
        }
        let is_there = actual.has_property(agent, &key)?;
        is_equal &= is_there && is_deeply_equal(agent, &one, &other, Strictness::Strict)?;
        if is_there {
            found.store_value(&key, one, Attributes::all());
        }
        wanted.store_value(&key, other, Attributes::all());
    }
    if is_equal { Ok(None) } else { describe(agent, &found.into(), &wanted.into()) }
}
