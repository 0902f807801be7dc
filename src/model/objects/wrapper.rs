//! Objects that wrap a primitive, among them String exotic objects (10.4.3).

use super::defining::is_compatible_property_descriptor;
use super::ordinary::{ordinary_define_own_property, ordinary_get_own_property};
use super::{Exotic, InternalSlots, Object, ObjectKind, SlotView};
use crate::ground::heap::traced;
use crate::model::events::{method, operation, spec};
use crate::model::execution::Agent;
use crate::model::operations::{
    canonical_numeric_index_string, define_property_or_throw, index_to_string, make_basic_object,
};
use crate::model::types::{Attributes, Completion, JsString, Property, PropertyDescriptor, PropertyKey, Value, key};

/// \[\[BooleanData]], \[\[NumberData]], \[\[SymbolData]] or \[\[BigIntData]].
pub(crate) struct PrimitiveData(pub(crate) Value);
traced!(PrimitiveData { 0 });

impl InternalSlots for PrimitiveData {
    fn builtin_tag(&self) -> &'static str {
        match self.0 {
            Value::False | Value::True => "Boolean",
            Value::Integer(_) | Value::Float(_) => "Number",
            _ => "Object",
        }
    }

    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let name = match self.0 {
            Value::False | Value::True => "BooleanData",
            Value::Symbol(_) => "SymbolData",
            Value::BigInt(_) => "BigIntData",
            _ => "NumberData",
        };
        vec![(name, SlotView::Value(self.0.clone()))]
    }
}

/// \[\[StringData]].
pub(crate) struct StringData(pub(crate) JsString);
traced!(StringData {});

/// The primitive that `value` is or wraps.
pub(crate) fn unwrap_primitive(value: &Value) -> Option<Value> {
    let Value::Object(object) = value else { return Some(value.clone()) };
    let string = || object.slots::<StringData>().map(|data| data.0.clone().into());
    object.slots::<PrimitiveData>().map(|data| data.0.clone()).or_else(string)
}

#[spec(operation, "StringCreate", "sec-stringcreate")]
pub(crate) fn string_create(agent: &mut Agent, value: JsString, prototype: Object) -> Completion<Object> {
    let length = PropertyDescriptor::data(value.len(), Attributes::empty());
    let string = make_basic_object(agent, Some(prototype), ObjectKind::exotic(StringData(value)));
    define_property_or_throw(agent, &string, key!("length"), length)?;
    Ok(string)
}

/// The "new String object" of ToObject, which calls nothing to make it.
pub(crate) fn new_string_object(id: u32, value: JsString, prototype: Object) -> Object {
    let length = value.len();
    let object = Object::with_id(id, Some(prototype), ObjectKind::exotic(StringData(value)));
    object.store_value(key!("length"), length, Attributes::empty());
    object
}

impl StringData {
    #[spec(operation, "StringGetOwnProperty"(object, key), "sec-stringgetownproperty")]
    fn string_get_own_property(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
    ) -> Completion<Option<Property>> {
        if key.is_symbol() {
            return Ok(None);
        }
        let index = canonical_numeric_index_string(agent, key)?
            .filter(|index| index.is_sign_positive() && *index == *index as usize as f64);
        let unit = index.and_then(|index| self.0.units().get(index as usize));
        Ok(unit.map(|unit| Property::data(JsString::from_unit(unit), Attributes::ENUMERABLE)))
    }
}

impl InternalSlots for StringData {
    fn builtin_tag(&self) -> &'static str {
        "String"
    }

    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![("StringData", SlotView::Value(self.0.clone().into()))]
    }
}

impl Exotic for StringData {
    fn is_ordinary_for(&self, _key: &PropertyKey) -> bool {
        true
    }

    #[spec(method, "[[GetOwnProperty]]", "sec-string-exotic-objects-getownproperty-p")]
    fn get_own_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Option<Property>> {
        match ordinary_get_own_property(agent, object, key) {
            None => self.string_get_own_property(agent, object, key),
            own => Ok(own),
        }
    }

    #[spec(method, "[[DefineOwnProperty]]", "sec-string-exotic-objects-defineownproperty-p-desc")]
    fn define_own_property(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        match self.string_get_own_property(agent, object, key)? {
            None => ordinary_define_own_property(agent, object, key, descriptor),
            current => {
                Ok(is_compatible_property_descriptor(agent, object.allows_new_properties(), descriptor, current))
            }
        }
    }

    #[spec(method, "[[OwnPropertyKeys]]", "sec-string-exotic-objects-ownpropertykeys")]
    fn own_property_keys(&self, agent: &mut Agent, object: &Object) -> Completion<Vec<PropertyKey>> {
        agent.reserve(self.0.len().saturating_mul(size_of::<PropertyKey>()))?;
        Ok((0..self.0.len() as u64).map(|index| index_to_string(agent, index)).chain(object.stored_keys()).collect())
    }
}
