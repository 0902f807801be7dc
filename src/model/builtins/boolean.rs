//! Boolean objects (20.3).

use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{link, method, prototype};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::wrapper::{PrimitiveData, unwrap_primitive};
use crate::model::objects::{Arguments, ObjectKind};
use crate::model::operations::to_boolean;
use crate::model::types::{Completion, Value, name};

/// <https://tc39.es/ecma262/#sec-properties-of-the-boolean-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor("Boolean", 1, construct, &[prototype(&PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-boolean-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Boolean.prototype",
    &[link("constructor", &CONSTRUCTOR), method("toString", 0, to_string), method("valueOf", 0, value_of)],
)
.of_kind(|| ObjectKind::slots(PrimitiveData(Value::False)));

#[spec(builtin, "Boolean", "sec-boolean-constructor-boolean-value")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let boolean = to_boolean(agent, &arguments[0]).into();
    let Some(new_target) = arguments.new_target else { return Ok(boolean) };
    ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::slots(PrimitiveData(boolean)))
        .map(Value::Object)
}

#[spec(builtin, "Boolean.prototype.toString", "sec-boolean.prototype.tostring")]
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(if this_boolean_value(agent, arguments.this)? { name!("true") } else { name!("false") }.into())
}

#[spec(builtin, "Boolean.prototype.valueOf", "sec-boolean.prototype.valueof")]
fn value_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    this_boolean_value(agent, arguments.this).map(Value::from)
}

#[spec(operation, "ThisBooleanValue", "sec-thisbooleanvalue")]
fn this_boolean_value(agent: &Agent, value: &Value) -> Completion<bool> {
    let boolean = unwrap_primitive(value).and_then(|primitive| primitive.as_boolean());
    boolean.ok_or_else(|| agent.type_error(format_args!("{value} is not a Boolean")))
}
