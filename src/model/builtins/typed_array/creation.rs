//! Making typed arrays through a constructor.

use super::transfer::require_same_content_type;
use super::{constructor_for, validate_typed_array};
use crate::model::builtins::array::array_like::Indices;
use crate::model::builtins::array::creation::optional_callable;
use crate::model::builtins::array_buffer::values::Order;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::typed_array::{TypedArrayRef, require_in_bounds, typed_array_length};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::OnFailure::Throw;
use crate::model::operations::{
    call, construct, get, get_iterator_from_method, get_method, index_to_string, length_of_array_like,
    require_constructor, set, species_constructor, to_object,
};
use crate::model::types::{Completion, Value, WellKnown};

#[spec(builtin, "%TypedArray%.from", "sec-%typedarray%.from")]
pub(super) fn from(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let constructor = require_constructor(agent, arguments.this)?;
    let (source, mapper) = (&arguments[0], optional_callable(agent, &arguments[1])?);
    if let Some(using_iterator) = get_method(agent, source, &WellKnown::Iterator.key())? {
        let values = get_iterator_from_method(agent, source, &using_iterator)?.into_list(agent)?;
        let target = typed_array_create_from_constructor(agent, constructor, &[values.len().into()])?;
        for (k, mut value) in (0..).zip(values) {
            let key = index_to_string(agent, k);
            if let Some(mapper) = mapper {
                value = call(agent, mapper, &arguments[2], &[value, k.into()])?;
            }
            set(agent, &target, &key, value, Throw)?;
        }
        return Ok(target.into());
    }
    let array_like = to_object(agent, source)?;
    let length = length_of_array_like(agent, &array_like)?;
    let target = typed_array_create_from_constructor(agent, constructor, &[length.into()])?;
    let mut indices = Indices::ascending(0..length);
    while let Some(k) = indices.next(agent)? {
        let key = index_to_string(agent, k);
        let mut value = get(agent, &array_like, &key)?;
        if let Some(mapper) = mapper {
            value = call(agent, mapper, &arguments[2], &[value, k.into()])?;
        }
        set(agent, &target, &key, value, Throw)?;
    }
    Ok(target.into())
}

#[spec(builtin, "%TypedArray%.of", "sec-%typedarray%.of")]
pub(super) fn of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let constructor = require_constructor(agent, arguments.this)?;
    let target = typed_array_create_from_constructor(agent, constructor, &[arguments.values.len().into()])?;
    for (k, value) in (0..).zip(arguments.values) {
        set(agent, &target, &index_to_string(agent, k), value.clone(), Throw)?;
    }
    Ok(target.into())
}

#[spec(operation, "TypedArrayCreateFromConstructor", "sec-typedarraycreatefromconstructor")]
fn typed_array_create_from_constructor(
    agent: &mut Agent,
    constructor: &Object,
    arguments: &[Value],
) -> Completion<Object> {
    let result = construct(agent, constructor, arguments, None)?.into();
    let witness = validate_typed_array(agent, &result, Order::SeqCst)?;
    if let [argument] = arguments
        && let Some(wanted) = argument.as_number()
    {
        require_in_bounds(agent, witness)?;
        let length = typed_array_length(agent, witness);
        if (length as f64) < wanted {
            return Err(
                agent.type_error(format_args!("{constructor} made {length} elements where {argument} are needed"))
            );
        }
    }
    Ok(witness.array.object.clone())
}

#[spec(operation, "TypedArrayCreateSameType", "sec-typedarray-create-same-type")]
pub(super) fn typed_array_create_same_type(
    agent: &mut Agent,
    exemplar: TypedArrayRef<'_>,
    length: u64,
) -> Completion<Object> {
    let constructor = agent.intrinsic(constructor_for(exemplar.element_type));
    typed_array_create_from_constructor(agent, &constructor, &[length.into()])
}

#[spec(operation, "TypedArraySpeciesCreate", "typedarray-species-create")]
pub(super) fn typed_array_species_create(
    agent: &mut Agent,
    exemplar: TypedArrayRef<'_>,
    arguments: &[Value],
) -> Completion<Object> {
    let default_constructor = agent.intrinsic(constructor_for(exemplar.element_type));
    let constructor = species_constructor(agent, exemplar.object, default_constructor)?;
    let result = typed_array_create_from_constructor(agent, &constructor, arguments)?;
    require_same_content_type(agent, TypedArrayRef::of(&result), exemplar)?;
    Ok(result)
}
