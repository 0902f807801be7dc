//! Array exotic objects (10.4.2).

use std::cell::Cell;

use super::{Elements, Object, ObjectKind, ordinary};
use crate::model::builtins;
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::operations::{construct, get, get_function_realm, get_species, is_array, to_number, to_uint32};
use crate::model::types::{Abrupt, Attributes, Completion, Property, PropertyDescriptor, PropertyKey, Value, key};

/// An array's `length` property, which lives here rather than in its shape.
pub(crate) struct ArrayLength {
    value: Cell<u32>,
    writable: Cell<bool>,
}

impl ArrayLength {
    pub(crate) fn new(length: u32) -> Self {
        ArrayLength { value: Cell::new(length), writable: Cell::new(true) }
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
        self.writable.get()
    }

    pub(super) fn property(&self) -> Property {
        Property::data(self.get(), if self.is_writable() { Attributes::WRITABLE } else { Attributes::empty() })
    }
}

fn invalid_length(agent: &Agent) -> Abrupt {
    agent.range_error("Invalid array length")
}

/// <https://tc39.es/ecma262/#sec-arraycreate>
#[doc(alias = "ArrayCreate")]
pub(crate) fn array_create(agent: &Agent, length: u64, prototype: Option<Object>) -> Completion<Object> {
    let length = u32::try_from(length).map_err(|_| invalid_length(agent))?;
    let prototype = prototype.unwrap_or_else(|| agent.intrinsic(&builtins::array::PROTOTYPE));
    Ok(Object::new(agent, Some(prototype), ObjectKind::Array(ArrayLength::new(length))))
}

/// <https://tc39.es/ecma262/#sec-arrayspeciescreate>
#[doc(alias = "ArraySpeciesCreate")]
pub(crate) fn array_species_create(agent: &mut Agent, original: &Object, length: u64) -> Completion<Object> {
    if !is_array(agent, &original.into())? {
        return array_create(agent, length, None);
    }
    let mut constructor = get(agent, original, key!("constructor"))?;
    if let Some(candidate) = constructor.as_constructor() {
        let realm = get_function_realm(agent, candidate)?;
        if realm != *agent.realm() && realm.is_intrinsic(candidate, &builtins::array::CONSTRUCTOR) {
            constructor = Value::Undefined;
        }
    }
    if let Value::Object(object) = &constructor {
        constructor = Some(get_species(agent, object)?).filter(|it| !it.is_nullish()).unwrap_or_default();
    }

    match &constructor {
        Value::Undefined => array_create(agent, length, None),

        Value::Object(constructor) => {
            shortcut!(arrays::construct_plain(agent, constructor, length));
            construct(agent, constructor, &[length.into()])
        }
        _ => Err(agent.not_a_constructor(&constructor)),
    }
}

/// <https://tc39.es/ecma262/#sec-createarrayfromlist>
#[doc(alias = "CreateArrayFromList")]
pub(crate) fn create_array_from_list(agent: &Agent, values: impl IntoIterator<Item = Value>) -> Object {
    let mut length = 0;
    let elements = Elements::from_values(values.into_iter().inspect(|_| length += 1));
    let array = Object::inheriting(agent, &builtins::array::PROTOTYPE, ObjectKind::Array(ArrayLength::new(length)));
    array.0.storage.borrow_mut().elements = elements;
    array
}

/// <https://tc39.es/ecma262/#sec-array-exotic-objects-defineownproperty-p-desc>
pub(super) fn define_own_property(
    agent: &mut Agent,
    array: &Object,
    length: &ArrayLength,
    key: &PropertyKey,
    descriptor: PropertyDescriptor,
) -> Completion<bool> {
    match key {
        PropertyKey::Index(index) => {
            let grows = *index >= length.get();
            if (grows && !length.is_writable()) || !ordinary::define_own_property(agent, array, key, descriptor)? {
                return Ok(false);
            }
            if grows {
                length.set(index + 1);
            }
            Ok(true)
        }
        _ if key == key!("length") => array_set_length(agent, array, length, descriptor),
        _ => ordinary::define_own_property(agent, array, key, descriptor),
    }
}

/// <https://tc39.es/ecma262/#sec-arraysetlength>
#[doc(alias = "ArraySetLength")]
fn array_set_length(
    agent: &mut Agent,
    array: &Object,
    length: &ArrayLength,
    mut descriptor: PropertyDescriptor,
) -> Completion<bool> {
    let mut new_length = None;
    if let Some(value) = &descriptor.value {
        let wrapped = to_uint32(agent, value)?;
        if f64::from(wrapped) != to_number(agent, value)? {
            return Err(invalid_length(agent));
        }
        descriptor.value = Some(wrapped.into());
        new_length = Some(wrapped);
    }
    let Some(property) = ordinary::validate_and_apply_property_descriptor(true, descriptor, Some(length.property()))
    else {
        return Ok(false);
    };
    let new_length = new_length.unwrap_or(length.get());
    let shrinks = new_length < length.get();
    array.touch_elements(new_length.into()..length.get().into());
    length.set(if shrinks { array.0.storage.borrow_mut().elements.truncate(new_length) } else { new_length });
    length.writable.set(property.is_writable());
    Ok(length.get() == new_length)
}
