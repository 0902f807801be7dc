//! Objects that wrap a primitive, among them String exotic objects (10.4.3).

use super::{Exotic, InternalSlots, Object, ObjectKind, SlotView, ordinary};
use crate::ground::heap::traced;
use crate::model::execution::Agent;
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

/// <https://tc39.es/ecma262/#sec-stringcreate>
#[doc(alias = "StringCreate")]
pub(crate) fn string_create(id: u32, value: JsString, prototype: Object) -> Object {
    let length = value.len();
    let object = Object::with_id(id, Some(prototype), ObjectKind::exotic(StringData(value)));
    object.store_value(key!("length"), length, Attributes::empty());
    object
}

impl StringData {
    /// <https://tc39.es/ecma262/#sec-stringgetownproperty>
    #[doc(alias = "StringGetOwnProperty")]
    fn string_get_own_property(&self, key: &PropertyKey) -> Option<Property> {
        let PropertyKey::Index(index) = key else { return None };
        let unit = self.0.units().get(*index as usize)?;
        Some(Property::data(JsString::from_unit(unit), Attributes::ENUMERABLE))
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

    /// <https://tc39.es/ecma262/#sec-string-exotic-objects-getownproperty-p>
    fn get_own_property(&self, _agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Option<Property>> {
        Ok(object.stored_property(key).or_else(|| self.string_get_own_property(key)))
    }

    /// <https://tc39.es/ecma262/#sec-string-exotic-objects-defineownproperty-p-desc>
    fn define_own_property(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        match self.string_get_own_property(key) {
            None => ordinary::define_own_property(agent, object, key, descriptor),
            current => {
                Ok(ordinary::is_compatible_property_descriptor(ordinary::is_extensible(object), descriptor, current))
            }
        }
    }

    /// <https://tc39.es/ecma262/#sec-string-exotic-objects-ownpropertykeys>
    fn own_property_keys(&self, agent: &mut Agent, object: &Object) -> Completion<Vec<PropertyKey>> {
        agent.reserve(self.0.len().saturating_mul(size_of::<PropertyKey>()))?;
        Ok((0..self.0.len()).map(PropertyKey::from).chain(object.stored_keys()).collect())
    }
}
