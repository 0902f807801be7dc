//! Array exotic objects (10.4.2).

use std::cell::Cell;
use std::ops::Range;

use super::ordinary::{ordinary_define_own_property, ordinary_get_own_property};
use super::{Elements, Object, ObjectKind};
use crate::model::builtins;
use crate::model::door::{shortcut, tell_optimizer};
use crate::model::events::{method, operation, spec};
use crate::model::execution::Agent;
use crate::model::operations::{
    construct, create_data_property_or_throw, get, get_function_realm, get_species, if_constructor, index_to_string,
    is_array, make_basic_object, require_constructor, same_value, same_value_zero, to_number, to_uint32,
};
use crate::model::types::{
    Abrupt, Attributes, Certain, Completion, Property, PropertyDescriptor, PropertyKey, Value, key,
};

/// An array's `length` property, which lives here rather than in its shape.
#[derive(Default)]
pub(crate) struct ArrayLength {
    value: Cell<u32>,
    /// `None` until ArrayCreate has defined the property.
    writable: Cell<Option<bool>>,
}

impl ArrayLength {
    pub(crate) fn new(length: u32) -> Self {
        ArrayLength { value: Cell::new(length), writable: Cell::new(Some(true)) }
    }

    #[inline]
    pub(crate) fn get(&self) -> u32 {
        self.value.get()
    }

    /// The caller keeps every element's index below the length.
    #[inline]
    pub(crate) fn set(&self, length: u32) {
        self.value.set(length);
    }

    #[inline]
    pub(crate) fn is_writable(&self) -> bool {
        self.writable.get() == Some(true)
    }

    #[inline(always)]
    pub(super) fn property(&self) -> Option<Property> {
        Some(Property::data(self.get(), if self.writable.get()? { Attributes::WRITABLE } else { Attributes::empty() }))
    }

    #[inline]
    pub(super) fn store(&self, property: &Property) {
        self.value.set(length_in(property));
        self.writable.set(Some(property.is_writable()));
    }
}

#[inline]
fn length_in(descriptor: &Property) -> u32 {
    descriptor.data_value().and_then(Value::as_number).unwrap_or(0.0) as u32
}

fn invalid_length(agent: &Agent) -> Abrupt {
    agent.range_error("Invalid array length")
}

#[inline(always)]
fn length_descriptor(agent: &Agent, array: &Object) -> Property {
    ordinary_get_own_property(agent, array, key!("length")).expect("an array has a length")
}

#[spec(method, "[[DefineOwnProperty]]", "sec-array-exotic-objects-defineownproperty-p-desc")]
pub(super) fn define_own_property(
    agent: &mut Agent,
    array: &Object,
    key: &PropertyKey,
    descriptor: PropertyDescriptor,
) -> Completion<bool> {
    if key == key!("length") {
        return array_set_length(agent, array, descriptor);
    }
    // An array index is held as its number, so it needs no ToUint32.
    let &PropertyKey::Index(index) = key else { return ordinary_define_own_property(agent, array, key, descriptor) };
    let length_descriptor = length_descriptor(agent, array);
    let grows = index >= length_in(&length_descriptor);
    if (grows && !length_descriptor.is_writable()) || !ordinary_define_own_property(agent, array, key, descriptor)? {
        return Ok(false);
    }
    if grows {
        let longer = PropertyDescriptor::data(index + 1, length_descriptor.attributes);
        ordinary_define_own_property(agent, array, key!("length"), longer)?;
    }
    Ok(true)
}

#[spec(operation, "ArrayCreate"(length, optional(&prototype)), "sec-arraycreate")]
pub(crate) fn array_create(agent: &mut Agent, length: u64, prototype: Option<Object>) -> Completion<Object> {
    let length = u32::try_from(length).map_err(|_| invalid_length(agent))?;
    let prototype = prototype.unwrap_or_else(|| agent.intrinsic(&builtins::array::PROTOTYPE));
    shortcut!(arrays::ready_made(agent, length, &prototype));
    let array = make_basic_object(agent, Some(prototype), ObjectKind::Array(ArrayLength::default()));
    ordinary_define_own_property(
        agent,
        &array,
        key!("length"),
        PropertyDescriptor::data(length, Attributes::WRITABLE),
    )?;
    Ok(array)
}

#[spec(operation, "ArraySpeciesCreate", "sec-arrayspeciescreate")]
pub(crate) fn array_species_create(agent: &mut Agent, original: &Object, length: u64) -> Completion<Object> {
    if !is_array(agent, &original.into())? {
        return array_create(agent, length, None);
    }
    let mut constructor = get(agent, original, key!("constructor"))?;
    if let Some(candidate) = if_constructor(agent, &constructor) {
        let realm = get_function_realm(agent, candidate)?;
        if realm != *agent.realm()
            && same_value(agent, &constructor, &realm.intrinsic(&builtins::array::CONSTRUCTOR).into())
        {
            constructor = Value::Undefined;
        }
    }
    if let Value::Object(object) = &constructor {
        constructor = Some(get_species(agent, object)?).filter(|it| !it.is_nullish()).unwrap_or_default();
    }
    if constructor.is_undefined() {
        return array_create(agent, length, None);
    }
    let constructor = require_constructor(agent, &constructor)?;
    shortcut!(arrays::construct_plain(agent, constructor, length));
    construct(agent, constructor, &[length.into()], None)
}

#[spec(operation, "ArraySetLength", "sec-arraysetlength")]
fn array_set_length(agent: &mut Agent, array: &Object, mut descriptor: PropertyDescriptor) -> Completion<bool> {
    let define_length =
        |agent: &mut Agent, descriptor| ordinary_define_own_property(agent, array, key!("length"), descriptor);
    let Some(value) = &descriptor.value else { return define_length(agent, descriptor) };
    let (new_length, number_length) = (to_uint32(agent, value)?, to_number(agent, value)?);
    if !same_value_zero(agent, &new_length.into(), &number_length.into()) {
        return Err(invalid_length(agent));
    }
    descriptor.value = Some(new_length.into());
    let old = length_descriptor(agent, array);
    if new_length >= length_in(&old) {
        return define_length(agent, descriptor);
    }
    if !old.is_writable() {
        return Ok(false);
    }
    // The length stays writable until the elements are gone, since one of them may refuse.
    let new_writable = descriptor.writable != Some(false);
    descriptor.writable = descriptor.writable.map(|_| true);
    if !define_length(agent, descriptor.clone())? {
        return Ok(false);
    }
    if let Some(permanent) = delete_elements(agent, array, new_length..length_in(&old))? {
        descriptor.value = Some((permanent + 1).into());
        descriptor.writable = descriptor.writable.map(|_| new_writable);
        return define_length(agent, descriptor).map(|_| false);
    }
    if !new_writable {
        define_length(agent, PropertyDescriptor { writable: Some(false), ..PropertyDescriptor::default() })?;
    }
    Ok(true)
}

/// Step 18 of ArraySetLength: deletes from the top down, and gives the index of the element that refuses, if one does.
fn delete_elements(agent: &mut Agent, array: &Object, mut indices: Range<u32>) -> Completion<Option<u32>> {
    tell_optimizer!(arrays::truncate(agent, array, indices.start));
    let last_in = |indices: &Range<u32>| array.0.storage.borrow().elements.last_index_in(indices.clone());
    while let Some(index) = last_in(&indices) {
        // It cannot halt half way, which would leave elements beyond the length.
        agent.meter.spend(1);
        if !array.delete(agent, &PropertyKey::Index(index))? {
            array.truncate_elements(index + 1);
            return Ok(Some(index));
        }
        indices.end = index;
    }
    array.truncate_elements(indices.start);
    Ok(None)
}

#[spec(operation, "CreateArrayFromList"(values.as_ref()), "sec-createarrayfromlist")]
pub(crate) fn create_array_from_list(agent: &mut Agent, mut values: impl AsRef<[Value]> + AsMut<[Value]>) -> Object {
    fill_new_array(agent, values.as_mut())
}

/// The steps of CreateArrayFromList, which array literals and rest elements also have. It takes the values.
pub(crate) fn fill_new_array(agent: &mut Agent, values: &mut [Value]) -> Object {
    shortcut!(arrays::of_list(agent, values));
    let array = array_create(agent, 0, None).certainly();
    for (n, element) in (0..).zip(values) {
        create_data_property_or_throw(agent, &array, &index_to_string(agent, n), std::mem::take(element)).certainly();
    }
    array
}

/// An array of these values, made with no event, for a host.
pub(crate) fn array_of(agent: &Agent, values: impl IntoIterator<Item = Value>) -> Object {
    let mut length = 0;
    let elements = Elements::from_values(values.into_iter().inspect(|_| length += 1));
    let array = Object::inheriting(agent, &builtins::array::PROTOTYPE, ObjectKind::Array(ArrayLength::new(length)));
    array.0.storage.borrow_mut().elements = elements;
    array
}
