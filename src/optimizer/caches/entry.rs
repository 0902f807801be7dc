//! Where the lookup of one key ends, for all objects of one shape.

use std::rc::Rc;

use crate::ground::heap::WeakGc;
use crate::model::objects::shape::Shape;
use crate::model::objects::{Epoch, Flags, Object, ObjectData};
use crate::model::types::{Accessor, Attributes, PropertyKey, Value};
use crate::optimizer::shortcuts::properties::shape_decides;

pub(super) struct Entry {
    shape: Rc<Shape>,
    slot: u32,
    place: Place,
}

/// While an `epoch` lasts, the prototypes are as the entry assumes.
enum Place {
    Own,
    Inherited {
        holder: WeakGc<ObjectData>,
        epoch: Epoch,
    },
    Absent {
        epoch: Epoch,
    },
    /// A write adds the key, and leads to `next`. A definition does not depend on the prototypes.
    Added {
        next: Rc<Shape>,
        epoch: Option<Epoch>,
    },
}

/// An entry, for people to read.
pub(crate) enum Remembered {
    Found(String),
    /// From one shape to the next.
    Transition(String, String),
}

impl Entry {
    #[inline(always)]
    pub(super) fn is_for(&self, shape: *const Shape) -> bool {
        Rc::as_ptr(&self.shape) == shape
    }

    /// The shape and the slot, if the property is the object's own.
    pub(super) fn as_own(&self) -> Option<(*const Shape, u32)> {
        matches!(self.place, Place::Own).then_some((Rc::as_ptr(&self.shape), self.slot))
    }

    #[inline]
    pub(super) fn is_current(&self) -> bool {
        match &self.place {
            Place::Own | Place::Added { epoch: None, .. } => true,
            Place::Inherited { epoch, .. } | Place::Absent { epoch } | Place::Added { epoch: Some(epoch), .. } => {
                epoch.lasts()
            }
        }
    }

    /// The value of the data property. A missing property reads as undefined.
    #[inline(always)]
    pub(super) fn read(&self, object: &Object) -> Option<Value> {
        match &self.place {
            Place::Own => object.value_in_slot(self.slot as usize),
            Place::Inherited { holder, epoch } if epoch.lasts() => {
                Object(holder.upgrade()?).value_in_slot(self.slot as usize)
            }
            Place::Absent { epoch } if epoch.lasts() => Some(Value::Undefined),
            _ => None,
        }
    }

    pub(super) fn accessor(&self, object: &Object, pick: fn(&Accessor) -> Option<Object>) -> Option<Object> {
        match &self.place {
            Place::Own => object.accessor_in_slot(self.slot as usize, pick),
            Place::Inherited { holder, epoch } if epoch.lasts() => {
                Object(holder.upgrade()?).accessor_in_slot(self.slot as usize, pick)
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn write(&self, object: &Object, value: &Value) -> Option<()> {
        match &self.place {
            Place::Own => object.overwrite_slot(self.slot as usize, value),
            Place::Added { next, epoch }
                if object.has_flag(Flags::EXTENSIBLE) && epoch.as_ref().is_none_or(Epoch::lasts) =>
            {
                object.grow_into(next, self.slot as usize, value);
                Some(())
            }
            _ => None,
        }
    }

    pub(super) fn describe(&self) -> Remembered {
        let Entry { shape, slot, place } = self;
        match place {
            Place::Own => Remembered::Found(format!("{shape} has it in slot {slot}")),
            Place::Inherited { .. } => Remembered::Found(format!("{shape} inherits it")),
            Place::Absent { .. } => Remembered::Found(format!("{shape} lacks it")),
            Place::Added { next, .. } => Remembered::Transition(shape.to_string(), next.to_string()),
        }
    }
}

/// For the next read from an object like this one.
pub(super) fn for_read(object: &Object, key: &PropertyKey) -> Option<Entry> {
    let shape = deciding_shape(object, key)?;
    if let Some((slot, _)) = shape.find(key) {
        return Some(Entry { shape, slot: slot as u32, place: Place::Own });
    }
    // A dictionary could gain the key without changing its shape.
    (!shape.is_dictionary()).then_some(())?;
    let epoch = epoch_above(object);
    Some(match find_inherited(object, key)? {
        Some((holder, slot, _)) => {
            Entry { shape, slot: slot as u32, place: Place::Inherited { holder: holder.0.downgrade(), epoch } }
        }
        None => Entry { shape, slot: 0, place: Place::Absent { epoch } },
    })
}

/// For the next assignment to an object like this one, which has not been assigned to yet.
pub(super) fn for_assignment(object: &Object, key: &PropertyKey) -> Option<Entry> {
    if object.find_slot(key).is_some() {
        return for_own(object, key, Attributes::WRITABLE);
    }
    let epoch = epoch_above(object);
    match find_inherited(object, key)? {
        // Such an entry writes nothing, but may lead to a setter.
        Some((.., attributes)) if !attributes.contains(Attributes::WRITABLE) => for_read(object, key),
        _ => for_addition(object, key, Some(epoch)),
    }
}

/// For the next definition in an object literal like this one.
pub(super) fn for_definition(object: &Object, key: &PropertyKey) -> Option<Entry> {
    object.find_slot(key).is_none().then(|| for_addition(object, key, None))?
}

/// For an own property or a private element that has the `needed` attributes.
pub(super) fn for_own(object: &Object, key: &PropertyKey, needed: Attributes) -> Option<Entry> {
    let (slot, _) = object.find_slot(key).filter(|(_, attributes)| attributes.contains(needed))?;
    Some(Entry { shape: deciding_shape(object, key)?, slot: slot as u32, place: Place::Own })
}

fn for_addition(object: &Object, key: &PropertyKey, epoch: Option<Epoch>) -> Option<Entry> {
    let shape = deciding_shape(object, key).filter(|shape| !shape.is_dictionary())?;
    let next = Some(shape.adding(key, Attributes::all().byte())).filter(|next| !next.is_dictionary())?;
    Some(Entry { slot: shape.slot_count() as u32, shape, place: Place::Added { next, epoch } })
}

/// The object's shape, if that alone says whether it has `key`.
fn deciding_shape(object: &Object, key: &PropertyKey) -> Option<Rc<Shape>> {
    shape_decides(object, key).then(|| object.shape())
}

/// Lasts while the prototypes of `object` keep their keys.
fn epoch_above(object: &Object) -> Epoch {
    object.with_prototype(|prototype| prototype.map(Object::epoch).unwrap_or_default())
}

/// Where `key` is among the prototypes of `object`. The outer `None` is "cannot say".
fn find_inherited(object: &Object, key: &PropertyKey) -> Option<Option<(Object, usize, Attributes)>> {
    for (passed, ancestor) in std::iter::successors(object.prototype(), Object::prototype).enumerate() {
        (passed < Epoch::MAX_ANCESTORS && shape_decides(&ancestor, key)).then_some(())?;
        if let Some((slot, attributes)) = ancestor.find_slot(key) {
            return Some(Some((ancestor, slot, attributes)));
        }
    }
    Some(None)
}
