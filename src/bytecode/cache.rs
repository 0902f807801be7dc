//! Inline caches. Each remembers only where a literal lookup ended, and a miss does that lookup again.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::environment::{BindingFlags, Environment, EnvironmentData, GlobalRecord};
use crate::heap::WeakGc;
use crate::objects::shape::Shape;
use crate::objects::{Flags, Object, ObjectData, Slot, prototype_epoch};
use crate::types::{Attributes, Name, PropertyKey, Value, key};

/// How many shapes one site remembers.
const MAX_ENTRIES: usize = 4;

/// One place in the code that reads, assigns to or defines a named property.
pub(crate) struct PropertySite {
    pub(crate) key: PropertyKey,
    pub(crate) is_length: bool,
    entries: RefCell<Vec<CacheEntry>>,
    /// Counts misses once the site is full, so that a site with many shapes seldom pays for a refill.
    overflows: Cell<u8>,
}

struct CacheEntry {
    shape: Rc<Shape>,
    slot: u32,
    place: Place,
}

/// An `epoch` is the [`prototype_epoch`] at which the chain was as the entry assumes.
enum Place {
    Own,
    Inherited {
        holder: WeakGc<ObjectData>,
        epoch: u64,
    },
    Absent {
        epoch: u64,
    },
    /// A write adds the key, and leads to `next`. A definition does not depend on the chain.
    Added {
        next: Rc<Shape>,
        epoch: Option<u64>,
    },
}

#[inline(always)]
fn data(slots: &[Slot], slot: u32) -> Option<Value> {
    if let Slot::Data(value) = slots.get(slot as usize)? { Some(value.clone()) } else { None }
}

fn shape_of(object: &Object) -> Rc<Shape> {
    object.0.storage.borrow().properties.shape().clone()
}

/// Whether the object's shape alone says whether it has `key`.
fn goes_by_shape(object: &Object, key: &PropertyKey) -> bool {
    match object.as_exotic() {
        Some(exotic) => exotic.is_ordinary_for(key),
        None => object.as_array().is_none() || key != key!("length"),
    }
}

/// Where `key` is among the prototypes of `object`, which are watched from now on. The outer `None` is "cannot say".
fn find_inherited(object: &Object, key: &PropertyKey) -> Option<Option<(Object, usize, Attributes)>> {
    for ancestor in std::iter::successors(object.prototype(), Object::prototype) {
        goes_by_shape(&ancestor, key).then_some(())?;
        ancestor.set_flag(Flags::WATCHED, true);
        if let Some((slot, bits)) = shape_of(&ancestor).find(key) {
            return Some(Some((ancestor, slot, Attributes::from_bits_retain(bits))));
        }
    }
    Some(None)
}

impl PropertySite {
    pub(crate) fn new(key: PropertyKey) -> Self {
        PropertySite { is_length: &key == key!("length"), key, entries: RefCell::default(), overflows: Cell::new(0) }
    }

    /// The value of the data property, on a hit.
    #[inline(always)]
    pub(crate) fn read(&self, object: &Object) -> Option<Value> {
        let storage = object.0.storage.borrow();
        let entries = self.entries.borrow();
        let entry = entries.iter().find(|entry| Rc::ptr_eq(&entry.shape, storage.properties.shape()))?;
        match &entry.place {
            Place::Own => data(storage.properties.slots(), entry.slot),
            Place::Inherited { holder, epoch } if *epoch == prototype_epoch() => {
                data(holder.upgrade()?.storage.borrow().properties.slots(), entry.slot)
            }
            Place::Absent { epoch } if *epoch == prototype_epoch() => Some(Value::Undefined),
            _ => None,
        }
    }

    /// Stores the value, and answers whether that was a hit.
    #[inline(always)]
    pub(crate) fn write(&self, object: &Object, value: &Value) -> bool {
        let properties = &mut object.0.storage.borrow_mut().properties;
        let entries = self.entries.borrow();
        let Some(entry) = entries.iter().find(|entry| Rc::ptr_eq(&entry.shape, properties.shape())) else {
            return false;
        };
        match &entry.place {
            Place::Own => match &mut properties.slots_mut()[entry.slot as usize] {
                Slot::Data(stored) => *stored = value.clone(),
                _ => return false,
            },
            Place::Added { next, epoch }
                if object.has_flag(Flags::EXTENSIBLE) && epoch.is_none_or(|at| at == prototype_epoch()) =>
            {
                object.note_layout_change();
                properties.grow_into(next.clone(), Slot::Data(value.clone()));
            }
            _ => return false,
        }
        true
    }

    /// Prepares for the next read from an object like this one.
    pub(crate) fn learn_read(&self, object: &Object) {
        self.learn(object, |shape| {
            if let Some((slot, _)) = shape.find(&self.key) {
                return Some((slot, Place::Own));
            }
            // A dictionary could gain the key without changing its shape.
            (!shape.is_dictionary()).then_some(())?;
            let epoch = prototype_epoch();
            Some(match find_inherited(object, &self.key)? {
                Some((holder, slot, _)) => (slot, Place::Inherited { holder: holder.0.downgrade(), epoch }),
                None => (0, Place::Absent { epoch }),
            })
        });
    }

    /// Prepares for the next assignment to an object like this one, which has not been assigned to yet.
    pub(crate) fn learn_write(&self, object: &Object) {
        self.learn(object, |shape| match shape.find(&self.key) {
            Some((slot, bits)) => {
                Attributes::from_bits_retain(bits).contains(Attributes::WRITABLE).then_some((slot, Place::Own))
            }
            None => {
                let inherited = find_inherited(object, &self.key)?;
                inherited.is_none_or(|(_, _, attributes)| attributes.contains(Attributes::WRITABLE)).then_some(())?;
                self.addition(shape, Some(prototype_epoch()))
            }
        });
    }

    /// Prepares for the next definition in an object literal like this one.
    pub(crate) fn learn_definition(&self, object: &Object) {
        self.learn(object, |shape| shape.find(&self.key).is_none().then(|| self.addition(shape, None))?);
    }

    fn addition(&self, shape: &Rc<Shape>, epoch: Option<u64>) -> Option<(usize, Place)> {
        let next = (!shape.is_dictionary()).then(|| shape.adding(&self.key, Attributes::all().bits()))?;
        (!next.is_dictionary()).then_some((0, Place::Added { next, epoch }))
    }

    fn learn(&self, object: &Object, find: impl FnOnce(&Rc<Shape>) -> Option<(usize, Place)>) {
        let shape = shape_of(object);
        let mut entries = self.entries.borrow_mut();
        entries.retain(|entry| !Rc::ptr_eq(&entry.shape, &shape));
        if entries.len() == MAX_ENTRIES {
            self.overflows.set(self.overflows.get().wrapping_add(1));
            if !self.overflows.get().is_multiple_of(16) {
                return;
            }
            entries.remove(0);
        }
        if goes_by_shape(object, &self.key)
            && let Some((slot, place)) = find(&shape)
        {
            entries.reserve_exact(1);
            entries.push(CacheEntry { shape, slot: slot as u32, place });
        }
    }
}

/// One place in the code that reads or assigns to a name that only the global record can have.
pub(crate) struct GlobalSite {
    pub(crate) name: Name,
    place: RefCell<GlobalPlace>,
}

enum GlobalPlace {
    Unknown,
    /// Such a binding is never deleted or shadowed.
    Lexical {
        record: WeakGc<EnvironmentData>,
        slot: u32,
    },
    /// A later `let` that shadows the property gives the global object a new shape.
    Property {
        global: WeakGc<ObjectData>,
        shape: Rc<Shape>,
        slot: u32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

impl GlobalSite {
    pub(crate) fn new(name: Name) -> Self {
        GlobalSite { name, place: RefCell::new(GlobalPlace::Unknown) }
    }

    /// Hands the stored value to `access`, on a hit.
    #[inline(always)]
    pub(crate) fn with_value<T>(&self, access: impl FnOnce(&mut Value) -> T) -> Option<T> {
        match &*self.place.borrow() {
            GlobalPlace::Unknown => None,
            GlobalPlace::Lexical { record, slot } => {
                let record = Environment(record.upgrade()?);
                let mut bindings = record.declarative()?.bindings.borrow_mut();
                bindings.slots_mut()[*slot as usize].as_mut().map(access)
            }
            GlobalPlace::Property { global, shape, slot } => {
                let global = global.upgrade()?;
                let properties = &mut global.storage.borrow_mut().properties;
                Rc::ptr_eq(properties.shape(), shape).then_some(())?;
                if let Slot::Data(value) = &mut properties.slots_mut()[*slot as usize] {
                    Some(access(value))
                } else {
                    None
                }
            }
        }
    }

    pub(crate) fn learn(&self, global: &GlobalRecord, access: Access) {
        let object = &global.object_record().binding_object;
        let shape = shape_of(object);
        let found = match global.declarative_record().find(&self.name) {
            Some((slot, flags)) => {
                let place = GlobalPlace::Lexical { record: global.parts().1.0.downgrade(), slot: slot as u32 };
                Some((place, flags.contains(BindingFlags::MUTABLE)))
            }
            None => shape.find(&(&self.name).into()).map(|(slot, bits)| {
                let place =
                    GlobalPlace::Property { global: object.0.downgrade(), shape: shape.clone(), slot: slot as u32 };
                (place, Attributes::from_bits_retain(bits).contains(Attributes::WRITABLE))
            }),
        };
        let usable = found.filter(|(_, writable)| *writable || access == Access::Read);
        self.place.replace(usable.map_or(GlobalPlace::Unknown, |(place, _)| place));
    }
}
