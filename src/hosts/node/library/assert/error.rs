//! `AssertionError`.

use super::messages;
use crate::hosts::node::library::arguments::{field, is_error_instance, object_argument, reserve_text, to_text};
use crate::hosts::node::library::errors::{create_error, show_code_in_stack, to_coded_string};
use crate::hosts::node::library::util::format_with_options;
use crate::model::builtins;
use crate::model::execution::intrinsic::{link, method, prototype};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::get;
use crate::model::types::{Attributes, Completion, Value, key};

pub(super) static ASSERTION_ERROR: Intrinsic =
    Intrinsic::constructor("assert.AssertionError", 1, construct_error, &[prototype(&PROTOTYPE)])
        .inheriting(&builtins::error::CONSTRUCTOR);

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "assert.AssertionError.prototype",
    &[link("constructor", &ASSERTION_ERROR), method("toString", 0, to_coded_string)],
)
.inheriting(&builtins::error::PROTOTYPE);

#[derive(Clone, Copy)]
pub(super) struct Failure<'a> {
    pub(super) actual: &'a Value,
    pub(super) expected: &'a Value,
    pub(super) operator: &'a str,
}

impl Failure<'_> {
    /// Throws. `given` are the caller's arguments from the message on. With no message, `generated` is used, or else
    /// the usual one for the operator.
    pub(super) fn report(self, agent: &mut Agent, given: &[Value], generated: Option<String>) -> Completion<Value> {
        let own = match given {
            [] | [Value::Undefined | Value::Null, ..] => None,
            [error, ..] if is_error_instance(agent, error)? => return Err(agent.throw(error.clone())),
            [Value::Object(function), ..] if function.is_callable() => {
                let values = [self.actual.clone(), self.expected.clone()];
                Some(function.call(agent, Value::UNDEFINED, &values)?).filter(|it| it.as_string().is_some())
            }
            [Value::String(_), _, ..] => Some(format_with_options(agent, Value::UNDEFINED, given)?),
            [message, ..] => Some(message.clone()),
        };
        let own = own.map(|message| to_text(agent, &message)).transpose()?;
        let error = self.create(agent, own, generated)?;
        Err(agent.throw(error))
    }

    fn create(self, agent: &mut Agent, own: Option<String>, generated: Option<String>) -> Completion<Object> {
        let is_generated = own.is_none();
        let message = match generated.filter(|_| is_generated) {
            Some(message) => message,
            None => messages::usual(agent, self, own)?,
        };
        reserve_text(agent, 2 * message.len())?;
        let error = create_error(agent, &PROTOTYPE, &message);
        error.store_value(key!("name"), "AssertionError", Attributes::NON_ENUMERABLE);
        for (key, value) in [
            ("generatedMessage", is_generated.into()),
            ("code", "ERR_ASSERTION".into()),
            ("actual", self.actual.clone()),
            ("expected", self.expected.clone()),
            ("operator", self.operator.into()),
            ("diff", "simple".into()),
        ] {
            error.store_value(&key.into(), value, Attributes::all());
        }
        show_code_in_stack(&error);
        Ok(error)
    }
}

fn construct_error(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (class, options) = (arguments.require_new(agent)?, &arguments[0]);
    object_argument(agent, options, "options")?;
    let (actual, expected) = (&field(agent, options, "actual")?, &field(agent, options, "expected")?);
    let (operator, message) = (field(agent, options, "operator")?, field(agent, options, "message")?);
    let message = if message.is_nullish() { None } else { Some(to_text(agent, &message)?) };
    let error = Failure { actual, expected, operator: &to_text(agent, &operator)? }.create(agent, message, None)?;
    error.store_value(key!("operator"), operator, Attributes::all());
    if let Value::Object(prototype) = get(agent, class, key!("prototype"))? {
        error.set_prototype_of(agent, Some(prototype))?;
    }
    Ok(error.into())
}
