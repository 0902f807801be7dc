//! The internal methods of a typed array (10.4.5.1 to 10.4.5.8).

use super::{
    TypedArray, TypedArrayRef, is_typed_array_fixed_length, is_typed_array_out_of_bounds, is_valid_integer_index,
    make_typed_array_with_buffer_witness_record, typed_array_get_element, typed_array_length, typed_array_set_element,
};
use crate::model::builtins::array_buffer::values::Order;
use crate::model::events::{method, spec};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::{
    ordinary_define_own_property, ordinary_delete, ordinary_get, ordinary_get_own_property, ordinary_has_property,
    ordinary_prevent_extensions, ordinary_set,
};
use crate::model::objects::{Exotic, Object};
use crate::model::operations::{
    canonical_numeric_index_string, index_to_string, is_accessor_descriptor, same_value, string_numeric_value,
};
use crate::model::types::{Attributes, Completion, Property, PropertyDescriptor, PropertyKey, Value, number};

impl Exotic for TypedArray {
    fn is_ordinary_for(&self, key: &PropertyKey) -> bool {
        !is_numeric(key)
    }

    #[spec(method, "[[PreventExtensions]]", "sec-typedarray-preventextensions")]
    fn prevent_extensions(&self, agent: &mut Agent, object: &Object) -> Completion<bool> {
        Ok(is_typed_array_fixed_length(agent, TypedArrayRef { object, slots: self })
            && ordinary_prevent_extensions(agent, object))
    }

    #[spec(method, "[[GetOwnProperty]]", "sec-typedarray-getownproperty")]
    fn get_own_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Option<Property>> {
        if !key.is_symbol()
            && let Some(index) = canonical_numeric_index_string(agent, key)?
        {
            let value = typed_array_get_element(agent, TypedArrayRef { object, slots: self }, index);
            return Ok((!value.is_undefined()).then(|| Property::data(value, Attributes::all())));
        }
        Ok(ordinary_get_own_property(agent, object, key))
    }

    #[spec(method, "[[HasProperty]]", "sec-typedarray-hasproperty")]
    fn has_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        if !key.is_symbol()
            && let Some(index) = canonical_numeric_index_string(agent, key)?
        {
            return Ok(is_valid_integer_index(agent, TypedArrayRef { object, slots: self }, index));
        }
        ordinary_has_property(agent, object, key)
    }

    #[spec(method, "[[DefineOwnProperty]]", "sec-typedarray-defineownproperty")]
    fn define_own_property(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        if !key.is_symbol()
            && let Some(index) = canonical_numeric_index_string(agent, key)?
        {
            let array = TypedArrayRef { object, slots: self };
            if !is_valid_integer_index(agent, array, index)
                || descriptor.configurable == Some(false)
                || descriptor.enumerable == Some(false)
                || is_accessor_descriptor(agent, &descriptor)
                || descriptor.writable == Some(false)
            {
                return Ok(false);
            }
            if let Some(value) = &descriptor.value {
                typed_array_set_element(agent, array, index, value)?;
            }
            return Ok(true);
        }
        ordinary_define_own_property(agent, object, key, descriptor)
    }

    #[spec(method, "[[Get]]", "sec-typedarray-get")]
    fn get(&self, agent: &mut Agent, object: &Object, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
        if !key.is_symbol()
            && let Some(index) = canonical_numeric_index_string(agent, key)?
        {
            return Ok(typed_array_get_element(agent, TypedArrayRef { object, slots: self }, index));
        }
        ordinary_get(agent, object, key, receiver)
    }

    #[spec(method, "[[Set]]", "sec-typedarray-set")]
    fn set(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        value: Value,
        receiver: &Value,
    ) -> Completion<bool> {
        if !key.is_symbol()
            && let Some(index) = canonical_numeric_index_string(agent, key)?
        {
            let array = TypedArrayRef { object, slots: self };
            if same_value(agent, &object.into(), receiver) {
                typed_array_set_element(agent, array, index, &value)?;
                return Ok(true);
            }
            if !is_valid_integer_index(agent, array, index) {
                return Ok(true);
            }
        }
        ordinary_set(agent, object, key, value, receiver)
    }

    #[spec(method, "[[Delete]]", "sec-typedarray-delete")]
    fn delete(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        if !key.is_symbol()
            && let Some(index) = canonical_numeric_index_string(agent, key)?
        {
            return Ok(!is_valid_integer_index(agent, TypedArrayRef { object, slots: self }, index));
        }
        ordinary_delete(agent, object, key)
    }

    #[spec(method, "[[OwnPropertyKeys]]", "sec-typedarray-ownpropertykeys")]
    fn own_property_keys(&self, agent: &mut Agent, object: &Object) -> Completion<Vec<PropertyKey>> {
        let witness =
            make_typed_array_with_buffer_witness_record(agent, TypedArrayRef { object, slots: self }, Order::SeqCst);
        let mut keys = Vec::new();
        if !is_typed_array_out_of_bounds(agent, witness) {
            let length = typed_array_length(agent, witness);
            agent.reserve((length as usize).saturating_mul(size_of::<PropertyKey>()))?;
            keys.extend((0..length).map(|index| index_to_string(agent, index)));
        }
        keys.extend(object.stored_keys());
        Ok(keys)
    }
}

/// Whether CanonicalNumericIndexString would give a Number.
#[inline]
fn is_numeric(key: &PropertyKey) -> bool {
    let PropertyKey::Name(name) = key else { return !key.is_symbol() };
    let may_be = matches!(name.units().get(0).map(u8::try_from), Some(Ok(b'0'..=b'9' | b'-' | b'I' | b'N')));
    may_be && (*name == "-0" || number::to_string(string_numeric_value(name.units())) == **name)
}
