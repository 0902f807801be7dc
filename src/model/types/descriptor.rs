//! Properties and Property Descriptors.

use super::Value;
use crate::ground::heap::{Trace, Tracer, traced};
use crate::model::objects::Object;

bitflags::bitflags! {
    /// The Boolean attributes of a property.
    ///
    /// <https://tc39.es/ecma262/#sec-property-attributes>
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    // As wide as a pointer, so that a `Property` has no padding. Copying that stalls the processor.
    pub struct Attributes: usize {
        /// \[\[Writable]], which an accessor never has.
        const WRITABLE = 1;
        /// \[\[Enumerable]].
        const ENUMERABLE = 2;
        /// \[\[Configurable]].
        const CONFIGURABLE = 4;
    }
}

impl Attributes {
    /// What built-in methods have.
    pub const NON_ENUMERABLE: Attributes = Attributes::WRITABLE.union(Attributes::CONFIGURABLE);

    /// As a shape keeps them.
    #[inline(always)]
    pub(crate) fn byte(self) -> u8 {
        self.bits() as u8
    }

    #[inline(always)]
    pub(crate) fn from_byte(byte: u8) -> Self {
        Attributes::from_bits_retain(byte.into())
    }
}

/// A property as an object holds it: a fully populated descriptor.
#[derive(Clone, Debug)]
pub struct Property {
    /// The value, or the functions that stand for it.
    pub value: PropertyValue,
    /// The other attributes.
    pub attributes: Attributes,
}
traced!(Property { value });

/// What tells a data property from an accessor property.
#[derive(Clone, Debug)]
pub enum PropertyValue {
    /// \[\[Value]].
    Data(Value),
    /// \[\[Get]] and \[\[Set]].
    Accessor(Accessor),
}

/// A getter and a setter. `None` is `undefined`.
#[derive(Clone, Debug, Default)]
pub struct Accessor {
    /// \[\[Get]].
    pub get: Option<Object>,
    /// \[\[Set]].
    pub set: Option<Object>,
}
traced!(Accessor { get, set });

impl Trace for PropertyValue {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            PropertyValue::Data(value) => value.trace(tracer),
            PropertyValue::Accessor(accessor) => accessor.trace(tracer),
        }
    }
}

impl Property {
    /// A data property.
    #[inline(always)]
    pub fn data(value: impl Into<Value>, attributes: Attributes) -> Self {
        Property { value: PropertyValue::Data(value.into()), attributes }
    }

    /// An accessor property.
    #[inline(always)]
    pub fn accessor(get: Option<Object>, set: Option<Object>, attributes: Attributes) -> Self {
        Property { value: PropertyValue::Accessor(Accessor { get, set }), attributes }
    }

    /// The value of a data property.
    #[inline(always)]
    pub fn data_value(&self) -> Option<&Value> {
        if let PropertyValue::Data(value) = &self.value { Some(value) } else { None }
    }

    /// \[\[Writable]].
    #[inline(always)]
    pub fn is_writable(&self) -> bool {
        self.attributes.contains(Attributes::WRITABLE)
    }

    /// \[\[Enumerable]].
    #[inline(always)]
    pub fn is_enumerable(&self) -> bool {
        self.attributes.contains(Attributes::ENUMERABLE)
    }

    /// \[\[Configurable]].
    #[inline(always)]
    pub fn is_configurable(&self) -> bool {
        self.attributes.contains(Attributes::CONFIGURABLE)
    }
}

/// A description of a property in which any field may be absent.
///
/// <https://tc39.es/ecma262/#sec-property-descriptor-specification-type>
#[derive(Clone, Debug, Default)]
pub struct PropertyDescriptor {
    /// \[\[Value]].
    pub value: Option<Value>,
    /// \[\[Writable]].
    pub writable: Option<bool>,
    /// \[\[Get]]. `Some(None)` is a field that holds `undefined`.
    pub get: Option<Option<Object>>,
    /// \[\[Set]]. `Some(None)` is a field that holds `undefined`.
    pub set: Option<Option<Object>>,
    /// \[\[Enumerable]].
    pub enumerable: Option<bool>,
    /// \[\[Configurable]].
    pub configurable: Option<bool>,
}

impl PropertyDescriptor {
    /// A fully populated data descriptor.
    #[inline(always)]
    pub fn data(value: impl Into<Value>, attributes: Attributes) -> Self {
        Property::data(value, attributes).into()
    }

    /// A descriptor with no field but \[\[Value]].
    #[inline(always)]
    pub(crate) fn value_only(value: Value) -> Self {
        PropertyDescriptor { value: Some(value), ..Self::default() }
    }

    /// Whether it has \[\[Get]] or \[\[Set]].
    #[doc(alias = "IsAccessorDescriptor")]
    #[inline(always)]
    pub fn is_accessor_descriptor(&self) -> bool {
        self.get.is_some() || self.set.is_some()
    }

    /// Whether it has \[\[Value]] or \[\[Writable]].
    #[doc(alias = "IsDataDescriptor")]
    #[inline(always)]
    pub fn is_data_descriptor(&self) -> bool {
        self.value.is_some() || self.writable.is_some()
    }

    /// Whether it is of neither kind.
    #[doc(alias = "IsGenericDescriptor")]
    #[inline(always)]
    pub fn is_generic_descriptor(&self) -> bool {
        !self.is_accessor_descriptor() && !self.is_data_descriptor()
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.is_generic_descriptor() && self.enumerable.is_none() && self.configurable.is_none()
    }

    /// `property`, with each field that this has in place of its own.
    #[inline(always)]
    pub(crate) fn applied_to(self, mut property: Property) -> Property {
        let flags = [
            (Attributes::WRITABLE, self.writable),
            (Attributes::ENUMERABLE, self.enumerable),
            (Attributes::CONFIGURABLE, self.configurable),
        ];
        for (attribute, field) in flags {
            property.attributes.set(attribute, field.unwrap_or(property.attributes.contains(attribute)));
        }
        property.value = match property.value {
            PropertyValue::Data(value) => PropertyValue::Data(self.value.unwrap_or(value)),
            PropertyValue::Accessor(Accessor { get, set }) => {
                PropertyValue::Accessor(Accessor { get: self.get.unwrap_or(get), set: self.set.unwrap_or(set) })
            }
        };
        property
    }
}

impl From<Property> for PropertyDescriptor {
    #[inline(always)]
    fn from(property: Property) -> Self {
        let (enumerable, configurable) = (Some(property.is_enumerable()), Some(property.is_configurable()));
        let writable = Some(property.is_writable());
        let shared = PropertyDescriptor { enumerable, configurable, ..Self::default() };
        match property.value {
            PropertyValue::Data(value) => PropertyDescriptor { value: Some(value), writable, ..shared },
            PropertyValue::Accessor(Accessor { get, set }) => {
                PropertyDescriptor { get: Some(get), set: Some(set), ..shared }
            }
        }
    }
}
