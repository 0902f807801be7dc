//! TypedArray exotic objects (10.4.5).

use super::ordinary::{
    ordinary_define_own_property, ordinary_delete, ordinary_get, ordinary_has_property, ordinary_prevent_extensions,
    ordinary_set,
};
use super::view::View;
use super::{Exotic, InternalSlots, Object, ObjectKind, SlotView};
use crate::ground::heap::traced;
use crate::model::execution::Agent;
use crate::model::operations::string_numeric_value;
use crate::model::types::element_type::ElementType;
use crate::model::types::{Attributes, Completion, Property, PropertyDescriptor, PropertyKey, Value, number};

/// How many elements a state shows.
const DESCRIBED_ELEMENTS: usize = 100;
/// Stands for a numeric key that is not an index of any array, such as `-0` or `1.5`.
const NO_INDEX: usize = usize::MAX;

/// <https://tc39.es/ecma262/#sec-properties-of-typedarray-instances>
pub(crate) struct TypedArray {
    pub(crate) view: View,
    /// <https://tc39.es/ecma262/#sec-typedarrayelementtype>
    pub(crate) element_type: ElementType,
}
traced!(TypedArray { view });

impl TypedArray {
    /// <https://tc39.es/ecma262/#sec-typedarraycreate>
    #[doc(alias = "TypedArrayCreate")]
    pub(crate) fn into_object(self, agent: &Agent, prototype: Object) -> Object {
        Object::new(agent, Some(prototype), ObjectKind::exotic(self))
    }

    /// \[\[TypedArrayName]].
    pub(crate) fn name(&self) -> &'static str {
        crate::model::builtins::typed_array::constructor_for(self.element_type).name
    }

    /// Zero if the array is out of bounds.
    ///
    /// <https://tc39.es/ecma262/#sec-typedarraylength>
    #[doc(alias = "TypedArrayLength")]
    #[inline]
    pub(crate) fn length(&self) -> usize {
        self.view.range().map_or(0, |range| range.len() >> self.element_type.size().trailing_zeros())
    }

    /// The length, or a TypeError if the array is out of bounds.
    pub(crate) fn require_length(&self, agent: &Agent) -> Completion<usize> {
        self.view.require_range(agent).map(|_| self.length())
    }

    /// <https://tc39.es/ecma262/#sec-typedarraybytelength>
    #[doc(alias = "TypedArrayByteLength")]
    pub(crate) fn byte_length(&self) -> usize {
        self.length() * self.element_type.size()
    }

    /// Where in the buffer the element at `index` starts.
    pub(crate) fn byte_index(&self, index: usize) -> usize {
        self.view.byte_offset + index * self.element_type.size()
    }

    /// <https://tc39.es/ecma262/#sec-istypedarrayfixedlength>
    #[doc(alias = "IsTypedArrayFixedLength")]
    fn is_fixed_length(&self) -> bool {
        self.view.byte_length.is_some() && (self.view.block.is_fixed_length() || self.view.block.is_shared())
    }

    /// <https://tc39.es/ecma262/#sec-isvalidintegerindex>
    #[doc(alias = "IsValidIntegerIndex")]
    pub(crate) fn is_valid_integer_index(&self, index: usize) -> bool {
        index < self.length()
    }

    /// The element, unless the index is out of range.
    ///
    /// <https://tc39.es/ecma262/#sec-typedarraygetelement>
    #[doc(alias = "TypedArrayGetElement")]
    #[inline]
    pub(crate) fn read_element(&self, index: usize) -> Option<Value> {
        let bytes = self.view.block.own_bytes.borrow();
        match self.view.range_within(bytes.len()) {
            Some(range) if !range.is_empty() => self.element_type.load(&bytes[range], index),
            _ => {
                drop(bytes);
                self.read_slowly(index)
            }
        }
    }

    #[cold]
    fn read_slowly(&self, index: usize) -> Option<Value> {
        self.view.with_bytes(|bytes| self.element_type.load(bytes, index))
    }

    /// Stores a Number or, in an array of them, a BigInt. False if it is anything else or the index is out of range.
    #[inline]
    pub(crate) fn write_number(&self, index: usize, number: &Value) -> bool {
        let mut bytes = self.view.block.own_bytes.borrow_mut();
        match self.view.range_within(bytes.len()) {
            Some(range) if !range.is_empty() => self.element_type.store(&mut bytes[range], index, number).is_some(),
            _ => {
                drop(bytes);
                self.write_slowly(index, number)
            }
        }
    }

    #[cold]
    fn write_slowly(&self, index: usize, number: &Value) -> bool {
        self.view.with_bytes(|bytes| self.element_type.store(bytes, index, number).is_some())
    }

    /// <https://tc39.es/ecma262/#sec-typedarraysetelement>
    #[doc(alias = "TypedArraySetElement")]
    #[inline]
    pub(crate) fn set_element(&self, agent: &mut Agent, index: usize, value: &Value) -> Completion<()> {
        if !self.write_number(index, value) {
            self.write_number(index, &self.element_type.convert(agent, value)?);
        }
        Ok(())
    }
}

/// The index that a key spells, if it is exactly how some Number prints.
///
/// <https://tc39.es/ecma262/#sec-canonicalnumericindexstring>
#[doc(alias = "CanonicalNumericIndexString")]
#[inline]
fn canonical_numeric_index(key: &PropertyKey) -> Option<usize> {
    let name = match key {
        PropertyKey::Index(index) => return Some(*index as usize),
        PropertyKey::Name(name) => name,
        PropertyKey::Symbol(_) => return None,
    };
    if !matches!(u8::try_from(name.units().get(0)?), Ok(b'0'..=b'9' | b'-' | b'I' | b'N')) {
        return None;
    }
    let number = string_numeric_value(name.units());
    let index = if number.is_sign_positive() && number.fract() == 0.0 { number as usize } else { NO_INDEX };
    (*name == "-0" || number::to_string(number) == **name).then_some(index)
}

impl InternalSlots for TypedArray {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let elements = (0..DESCRIBED_ELEMENTS).map_while(|index| self.read_element(index)).collect();
        let mut slots = vec![("TypedArrayName", SlotView::Value(self.name().into()))];
        slots.extend(self.view.describe());
        slots.extend([("ArrayLength", SlotView::Value(self.length().into())), ("Elements", SlotView::List(elements))]);
        slots
    }
}

impl Exotic for TypedArray {
    fn peek_element(&self, _object: &Object, index: usize) -> Option<Value> {
        self.read_element(index)
    }

    fn poke_element(&self, index: usize, value: &Value) -> bool {
        self.write_number(index, value)
    }

    fn is_ordinary_for(&self, key: &PropertyKey) -> bool {
        canonical_numeric_index(key).is_none()
    }

    fn typed_array_length(&self, agent: &Agent) -> Option<Completion<u64>> {
        Some(self.require_length(agent).map(|length| length as u64))
    }

    /// <https://tc39.es/ecma262/#sec-typedarray-preventextensions>
    fn prevent_extensions(&self, agent: &mut Agent, object: &Object) -> Completion<bool> {
        Ok(self.is_fixed_length() && ordinary_prevent_extensions(agent, object))
    }

    /// <https://tc39.es/ecma262/#sec-typedarray-getownproperty>
    fn get_own_property(&self, _agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Option<Property>> {
        Ok(match canonical_numeric_index(key) {
            Some(index) => self.read_element(index).map(|value| Property::data(value, Attributes::all())),
            None => object.stored_property(key),
        })
    }

    /// <https://tc39.es/ecma262/#sec-typedarray-hasproperty>
    fn has_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        match canonical_numeric_index(key) {
            Some(index) => Ok(self.is_valid_integer_index(index)),
            None => ordinary_has_property(agent, object, key),
        }
    }

    /// <https://tc39.es/ecma262/#sec-typedarray-defineownproperty>
    fn define_own_property(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        let Some(index) = canonical_numeric_index(key) else {
            return ordinary_define_own_property(agent, object, key, descriptor);
        };
        let restricts = [descriptor.configurable, descriptor.enumerable, descriptor.writable].contains(&Some(false));
        if !self.is_valid_integer_index(index) || restricts || descriptor.is_accessor_descriptor() {
            return Ok(false);
        }
        descriptor.value.map_or(Ok(()), |value| self.set_element(agent, index, &value)).map(|()| true)
    }

    /// <https://tc39.es/ecma262/#sec-typedarray-get>
    fn get(&self, agent: &mut Agent, object: &Object, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
        match canonical_numeric_index(key) {
            Some(index) => Ok(self.read_element(index).unwrap_or_default()),
            None => ordinary_get(agent, object, key, receiver),
        }
    }

    /// <https://tc39.es/ecma262/#sec-typedarray-set>
    fn set(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        value: Value,
        receiver: &Value,
    ) -> Completion<bool> {
        match canonical_numeric_index(key) {
            Some(index) if receiver.as_object() == Some(object) => {
                self.set_element(agent, index, &value).map(|()| true)
            }
            Some(index) if !self.is_valid_integer_index(index) => Ok(true),
            _ => ordinary_set(agent, object, key, value, receiver),
        }
    }

    /// <https://tc39.es/ecma262/#sec-typedarray-delete>
    fn delete(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        match canonical_numeric_index(key) {
            Some(index) => Ok(!self.is_valid_integer_index(index)),
            None => ordinary_delete(agent, object, key),
        }
    }

    /// <https://tc39.es/ecma262/#sec-typedarray-ownpropertykeys>
    fn own_property_keys(&self, agent: &mut Agent, object: &Object) -> Completion<Vec<PropertyKey>> {
        let length = self.length();
        agent.reserve(length.saturating_mul(size_of::<PropertyKey>()))?;
        Ok((0..length).map(PropertyKey::from).chain(object.stored_keys()).collect())
    }
}
