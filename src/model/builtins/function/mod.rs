//! Function objects (20.2).

use super::function_kinds::{create_dynamic_function, parameters_and_body};
use crate::ground::syntax::tree::FunctionKind;
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{link, method, prototype, restricted};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::bound_function::bound_function_create;
use crate::model::objects::function::{set_bound_function_name, set_function_length};
use crate::model::objects::{Arguments, Flags, Object, ObjectKind};
use crate::model::operations;
use crate::model::operations::{
    ElementTypes, create_list_from_array_like, get, has_own_property, ordinary_has_instance, require_callable,
    to_integer_or_infinity,
};
use crate::model::types::{Attributes, Completion, Value, WellKnown, key};

/// <https://tc39.es/ecma262/#sec-properties-of-the-function-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor("Function", 1, construct, &[prototype(&PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-function-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::function(
    "Function.prototype",
    0,
    |_, _| Ok(Value::Undefined),
    &[
        restricted("arguments"),
        restricted("caller"),
        link("constructor", &CONSTRUCTOR),
        link("apply", &APPLY),
        method("bind", 1, bind),
        link("call", &CALL),
        method("toString", 0, to_string),
        link("", &HAS_INSTANCE).keyed_by(WellKnown::HasInstance).with(Attributes::empty()),
    ],
)
.anonymous()
.inheriting(&super::object::PROTOTYPE);

pub(crate) static APPLY: Intrinsic =
    Intrinsic::function("Function.prototype.apply", 2, apply, &[]).finishing(mark_as_forwarder);
pub(crate) static CALL: Intrinsic =
    Intrinsic::function("Function.prototype.call", 1, call, &[]).finishing(mark_as_forwarder);

pub(crate) static HAS_INSTANCE: Intrinsic =
    Intrinsic::function("Function.prototype.[Symbol.hasInstance]", 1, has_instance, &[]);

pub(crate) static THROW_TYPE_ERROR: Intrinsic =
    Intrinsic::function("ThrowTypeError", 0, throw_type_error, &[]).anonymous().finishing(|function| {
        function.store_value(key!("length"), 0, Attributes::empty());
        function.store_value(key!("name"), "", Attributes::empty());
        function.set_flag(Flags::EXTENSIBLE, false);
    });

#[spec(builtin, "%ThrowTypeError%", "sec-%throwtypeerror%")]
fn throw_type_error(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Err(agent.type_error(
        "'caller', 'callee' and 'arguments' cannot be used on this function, or on a strict function's arguments",
    ))
}

#[spec(builtin, "Function", "sec-function-p1-p2-pn-body")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (parameters, body) = parameters_and_body(arguments);
    create_dynamic_function(agent, arguments.function, arguments.new_target, FunctionKind::Normal, parameters, &body)
}

/// For a caller in Rust, which cannot make way. For source code, `machine::call_instructions::forward` does these steps,
/// and PrepareForTailCall. The same goes for [`call`].
#[spec(builtin, "Function.prototype.apply", "sec-function.prototype.apply")]
fn apply(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let function = require_callable(agent, arguments.this)?;
    if arguments[1].is_nullish() {
        return operations::call(agent, function, &arguments[0], &[]);
    }
    let list = create_list_from_array_like(agent, &arguments[1], ElementTypes::All)?;
    operations::call(agent, function, &arguments[0], &list)
}

#[spec(builtin, "Function.prototype.bind", "sec-function.prototype.bind")]
fn bind(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let target = require_callable(agent, arguments.this)?;
    let bound = bound_function_create(agent, target, arguments[0].clone(), arguments.rest(1).to_vec())?;
    let mut length = 0.0;
    if has_own_property(agent, target, key!("length"))? {
        let target_length = get(agent, target, key!("length"))?;
        length = match target_length.as_number() {
            Some(f64::INFINITY) => f64::INFINITY,
            Some(f64::NEG_INFINITY) | None => 0.0,
            Some(_) => (to_integer_or_infinity(agent, &target_length)? - arguments.rest(1).len() as f64).max(0.0),
        };
    }
    set_function_length(agent, &bound, length)?;
    let target_name = get(agent, target, key!("name"))?.as_string().cloned().unwrap_or_default();
    set_bound_function_name(agent, &bound, &target_name)?;
    Ok(bound.into())
}

#[spec(builtin, "Function.prototype.call", "sec-function.prototype.call")]
fn call(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let function = require_callable(agent, arguments.this)?;
    operations::call(agent, function, &arguments[0], arguments.rest(1))
}

/// Every host here has the source text: <https://tc39.es/ecma262/#sec-hosthassourcetextavailable>
#[spec(builtin, "Function.prototype.toString", "sec-function.prototype.tostring")]
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let function = arguments.this.as_object();
    if let Some(source_text) = function.and_then(Object::source_text) {
        return Ok(source_text.into());
    }
    if let Some(ObjectKind::Builtin(builtin)) = function.map(Object::kind) {
        let head = as_method_head(&builtin.initial_name.to_string());
        return Ok(format!("function {head}() {{ [native code] }}").into());
    }
    require_callable(agent, arguments.this)?;
    Ok("function () { [native code] }".into())
}

/// The text must parse as a NativeFunction, so a name such as `get $&` is written as a computed one.
fn as_method_head(name: &str) -> String {
    let accessor = ["get ", "set "].into_iter().find(|it| name.starts_with(it)).unwrap_or_default();
    let key = &name[accessor.len()..];
    let is_plain = key.starts_with('[') || key.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '$'));
    if is_plain { name.to_owned() } else { format!("{accessor}[{key:?}]") }
}

#[spec(builtin, "Function.prototype [ %Symbol.hasInstance% ]", "sec-function.prototype-%symbol.hasinstance%")]
fn has_instance(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    ordinary_has_instance(agent, arguments.this, &arguments[0]).map(Value::from)
}

fn mark_as_forwarder(function: &crate::model::objects::Object) {
    function.set_flag(crate::model::objects::Flags::FORWARDS_CALL, true);
}
