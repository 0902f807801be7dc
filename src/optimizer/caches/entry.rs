//! Where the lookup of one key ends, for all objects of one shape.

use std::rc::Rc;

use crate::ground::heap::WeakGc;
use crate::model::execution::Agent;
use crate::model::objects::shape::Shape;
use crate::model::objects::{Epoch, Flags, Object, ObjectData};
use crate::model::types::{Attributes, PropertyKey, Value, key};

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

    pub(super) fn getter(&self, object: &Object) -> Option<Object> {
        match &self.place {
            Place::Own => object.getter_in_slot(self.slot as usize),
            Place::Inherited { holder, epoch } if epoch.lasts() => {
                Object(holder.upgrade()?).getter_in_slot(self.slot as usize)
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
                object.grow_into(next, value);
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
pub(super) fn for_read(agent: &Agent, object: &Object, key: &PropertyKey) -> Option<Entry> {
    let shape = deciding_shape(object, key)?;
    if let Some((slot, _)) = shape.find(key) {
        return Some(Entry { shape, slot: slot as u32, place: Place::Own });
    }
    // A dictionary could gain the key without changing its shape.
    (!shape.is_dictionary()).then_some(())?;
    let epoch = agent.optimizer.epoch();
    Some(match find_inherited(object, key, &epoch)? {
        Some((holder, slot, _)) => {
            Entry { shape, slot: slot as u32, place: Place::Inherited { holder: holder.0.downgrade(), epoch } }
        }
        None => Entry { shape, slot: 0, place: Place::Absent { epoch } },
    })
}

/// For the next assignment to an object like this one, which has not been assigned to yet.
pub(super) fn for_assignment(agent: &Agent, object: &Object, key: &PropertyKey) -> Option<Entry> {
    if object.find_slot(key).is_some() {
        return for_own(object, key, Attributes::WRITABLE);
    }
    let epoch = agent.optimizer.epoch();
    find_inherited(object, key, &epoch)?
        .is_none_or(|(.., attributes)| attributes.contains(Attributes::WRITABLE))
        .then_some(())?;
    for_addition(object, key, Some(epoch))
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
    Some(Entry { shape, slot: 0, place: Place::Added { next, epoch } })
}

/// The object's shape, if that alone says whether it has `key`.
fn deciding_shape(object: &Object, key: &PropertyKey) -> Option<Rc<Shape>> {
    let decides = match object.as_exotic() {
        Some(exotic) => exotic.is_ordinary_for(key),
        None => object.as_array().is_none() || key != key!("length"),
    };
    decides.then(|| object.shape())
}

/// Where `key` is among the prototypes of `object`, for as long as `epoch` lasts. The outer `None` is "cannot say".
fn find_inherited(object: &Object, key: &PropertyKey, epoch: &Epoch) -> Option<Option<(Object, usize, Attributes)>> {
    /// A chain can be made any length, and a cache has no fuel to pay with.
    const MAX_ANCESTORS: usize = 64;
    for (passed, ancestor) in std::iter::successors(object.prototype(), Object::prototype).enumerate() {
        deciding_shape(&ancestor, key).filter(|_| passed < MAX_ANCESTORS)?;
        ancestor.rely_on_keys(epoch);
        if let Some((slot, attributes)) = ancestor.find_slot(key) {
            return Some(Some((ancestor, slot, attributes)));
        }
    }
    Some(None)
}
