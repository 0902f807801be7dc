//! The cache of a named property.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::ground::heap::WeakGc;
use crate::model::execution::{Agent, Mode};
use crate::model::objects::shape::Shape;
use crate::model::objects::{Flags, Object, ObjectData, Slot, prototype_epoch};
use crate::model::types::{Attributes, Completion, PropertyKey, Value, key};

/// How many shapes one site remembers.
const MAX_ENTRIES: usize = 4;

/// One place in the code that reads, assigns to or defines a named property.
pub(crate) struct PropertySite {
    pub(crate) key: PropertyKey,
    pub(crate) is_length: bool,
    entries: RefCell<Vec<CacheEntry>>,
    /// Counts misses once the site is full, so that a site with many shapes seldom pays for a refill.
    overflows: Cell<u32>,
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

/// One entry of a cache, for people to read.
pub(crate) enum Remembered {
    Found(String),
    /// From one shape to the next.
    Transition(String, String),
}

pub(super) fn shape_of(object: &Object) -> Rc<Shape> {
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
        PropertySite { is_length: key == *key!("length"), key, entries: RefCell::default(), overflows: Cell::new(0) }
    }

    /// Hands the slot of the property to `read`, on a hit. A missing property reads as undefined.
    #[inline(always)]
    fn with_slot<T>(&self, object: &Object, read: impl FnOnce(&Slot) -> Option<T>) -> Option<T> {
        const MISSING: &Slot = &Slot::Data(Value::Undefined);
        let storage = object.0.storage.borrow();
        let entries = self.entries.borrow();
        let entry = entries.iter().find(|entry| Rc::ptr_eq(&entry.shape, storage.properties.shape()))?;
        match &entry.place {
            Place::Own => read(storage.properties.slots().get(entry.slot as usize)?),
            Place::Inherited { holder, epoch } if *epoch == prototype_epoch() => {
                read(holder.upgrade()?.storage.borrow().properties.slots().get(entry.slot as usize)?)
            }
            Place::Absent { epoch } if *epoch == prototype_epoch() => read(MISSING),
            _ => None,
        }
    }

    /// The value of the data property, on a hit.
    #[inline(always)]
    pub(crate) fn read(&self, object: &Object) -> Option<Value> {
        self.with_slot(
            object,
            #[inline(always)]
            |slot| if let Slot::Data(value) = slot { Some(value.clone()) } else { None },
        )
    }

    /// Get, for when [`Self::read`] has missed.
    pub(crate) fn get(&self, agent: &mut Agent, object: &Object, receiver: &Value) -> Completion<Value> {
        let getter = |slot: &Slot| if let Slot::Accessor(accessor) = slot { accessor.get.clone() } else { None };
        if let Some(getter) = self.with_slot(object, getter) {
            return getter.call(agent, receiver, &[]);
        }
        if agent.mode() == Mode::Optimized {
            self.learn_read(object);
        }
        object.get(agent, &self.key, receiver)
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
                Slot::Data(stored) => stored.set(value.clone()),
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

    /// What each entry remembers, in words, and how often there was no room for another.
    pub(crate) fn describe(&self) -> (Vec<Remembered>, u32) {
        let describe = |entry: &CacheEntry| match &entry.place {
            Place::Own => Remembered::Found(format!("{} has it in slot {}", entry.shape, entry.slot)),
            Place::Inherited { .. } => Remembered::Found(format!("{} inherits it", entry.shape)),
            Place::Absent { .. } => Remembered::Found(format!("{} lacks it", entry.shape)),
            Place::Added { next, .. } => Remembered::Transition(entry.shape.to_string(), next.to_string()),
        };
        (self.entries.borrow().iter().map(describe).collect(), self.overflows.get())
    }

    /// Prepares for the next read from an object like this one.
    fn learn_read(&self, object: &Object) {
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

    /// Prepares for the next use of a private element, which is never inherited or added by assignment.
    pub(crate) fn learn_own(&self, object: &Object, needed: Attributes) {
        self.learn(object, |shape| {
            let (slot, bits) = shape.find(&self.key)?;
            Attributes::from_bits_retain(bits).contains(needed).then_some((slot, Place::Own))
        });
    }

    fn addition(&self, shape: &Rc<Shape>, epoch: Option<u64>) -> Option<(usize, Place)> {
        let next = (!shape.is_dictionary()).then(|| shape.adding(&self.key, Attributes::all().bits()))?;
        (!next.is_dictionary()).then_some((0, Place::Added { next, epoch }))
    }

    fn learn(&self, object: &Object, find: impl FnOnce(&Rc<Shape>) -> Option<(usize, Place)>) {
        let mut entries = self.entries.borrow_mut();
        if entries.len() == MAX_ENTRIES {
            self.overflows.set(self.overflows.get().saturating_add(1));
            if self.overflows.get() > MAX_ENTRIES as u32 && !self.overflows.get().is_multiple_of(64) {
                return;
            }
        }
        let shape = shape_of(object);
        entries.retain(|entry| !Rc::ptr_eq(&entry.shape, &shape));
        if entries.len() == MAX_ENTRIES {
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

/// Get, through a cache that belongs to this place in the Rust code. The key must always be the same.
macro_rules! cached_get {
    ($agent:expr, $object:expr, $key:expr) => {{
        use $crate::model::bytecode::cache::PropertySite;
        thread_local!(static SITE: PropertySite = PropertySite::new($key.clone()));
        let object: &$crate::model::objects::Object = $object;
        SITE.with(|site| site.read(object).map_or_else(|| site.get($agent, object, &object.into()), Ok))
    }};
}
pub(crate) use cached_get;
