//! The operations on objects (7.3) that are about functions.

use super::{AnyValue, get, get_v, if_callable, instanceof_operator, require_constructor, require_object, same_value};
use crate::model::door::shortcut;
use crate::model::events::{operation, spec};
use crate::model::execution::{Agent, Realm};
use crate::model::objects::bound_function::BoundFunction;
use crate::model::objects::proxy::Proxy;
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::{Completion, PropertyKey, Value, WellKnown, key};

#[spec(operation, "Call", "sec-call")]
#[inline]
pub(crate) fn call(
    agent: &mut Agent,
    function: &impl AnyValue,
    this: &Value,
    arguments: &[Value],
) -> Completion<Value> {
    let Some(function) = if_callable(agent, function) else { return Err(agent.not_a_function(function)) };
    function.call(agent, this, arguments)
}

#[spec(operation, "Construct"(constructor, arguments, optional(&new_target)), "sec-construct")]
pub(crate) fn construct(
    agent: &mut Agent,
    constructor: &Object,
    arguments: &[Value],
    new_target: Option<&Object>,
) -> Completion<Object> {
    constructor.construct(agent, arguments, new_target.unwrap_or(constructor))
}

#[spec(operation, "Invoke", "sec-invoke")]
pub(crate) fn invoke(agent: &mut Agent, value: &Value, key: &PropertyKey, arguments: &[Value]) -> Completion<Value> {
    let function = get_v(agent, value, key)?;
    // Call would throw as well, but could not say which property it was.
    if function.as_callable().is_none() {
        return Err(agent.not_a_function(format_args!("The '{key}' property of {value}")));
    }
    call(agent, &function, value, arguments)
}

#[spec(operation, "OrdinaryHasInstance", "sec-ordinaryhasinstance")]
pub(crate) fn ordinary_has_instance(agent: &mut Agent, constructor: &Value, instance: &Value) -> Completion<bool> {
    let Some(constructor) = if_callable(agent, constructor) else { return Ok(false) };
    if let Some(bound) = constructor.slots::<BoundFunction>() {
        return agent.recurse(|agent| instanceof_operator(agent, instance, &(&bound.target).into()));
    }
    let Some(mut instance) = instance.as_object().cloned() else { return Ok(false) };
    let prototype = get(agent, constructor, key!("prototype"))?;
    if prototype.as_object().is_none() {
        return Err(agent.type_error(format_args!("The prototype of {constructor} is not an object")));
    }
    while let Some(parent) = instance.get_prototype_of(agent)? {
        if same_value(agent, &prototype, &(&parent).into()) {
            return Ok(true);
        }
        agent.burn(1)?;
        instance = parent;
    }
    Ok(false)
}

pub(crate) fn get_species(agent: &mut Agent, constructor: &Object) -> Completion<Value> {
    shortcut!(objects::usual_species(agent, constructor));
    get(agent, constructor, &WellKnown::Species.key())
}

#[spec(operation, "SpeciesConstructor", "sec-speciesconstructor")]
pub(crate) fn species_constructor(
    agent: &mut Agent,
    object: &Object,
    default_constructor: Object,
) -> Completion<Object> {
    let constructor = get(agent, object, key!("constructor"))?;
    if constructor.is_undefined() {
        return Ok(default_constructor);
    }
    let species = get_species(agent, require_object(agent, &constructor)?)?;
    if species.is_nullish() {
        return Ok(default_constructor);
    }
    require_constructor(agent, &species).cloned()
}

#[spec(operation, "GetFunctionRealm", "sec-getfunctionrealm")]
pub(crate) fn get_function_realm(agent: &Agent, function: &Object) -> Completion<Realm> {
    let mut object = function.clone();
    // A loop, since bound functions and proxies can wrap each other to any depth.
    loop {
        object = match (object.kind(), object.slots::<BoundFunction>(), object.slots::<Proxy>()) {
            (ObjectKind::Function(function), ..) => return Ok(function.origin.realm().clone()),
            (ObjectKind::Builtin(function), ..) => return Ok(function.realm.clone()),
            (_, Some(bound), _) => bound.target.clone(),
            (_, _, Some(proxy)) => proxy.validate_non_revoked_proxy(agent, &object)?.0,
            _ => return Ok(agent.realm().clone()),
        };
    }
}
