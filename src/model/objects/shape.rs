//! Shapes: which key lives in which slot, shared by the objects or records that were built alike.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ground::heap::bytes::Charge;
use crate::model::types::{Name, PropertyKey};

/// Past this many keys, an owner is being used as a dictionary and gets a shape to itself.
const MAX_SHARED_KEYS: u32 = 128;
/// Up to this many keys, a scan beats a hash table.
const MAX_SCANNED_KEYS: usize = 8;
/// A tree that has grown this large is abandoned, so that made-up keys cannot pile up shapes.
const MAX_TREE_SIZE: u32 = 50_000;

/// A key, with the attribute bits of its property or binding.
pub(crate) type Entry = (PropertyKey, u8);

/// While an owner has the same shape, each key that it had keeps its slot and attributes.
pub(crate) struct Shape {
    /// A chain of shapes shares one list, and each sees a prefix of it.
    keys: Rc<RefCell<Keys>>,
    /// `None` for a dictionary, which belongs to one owner and grows in place.
    shared: Option<Shared>,
    _charge: Charge,
}

struct Shared {
    length: u32,
    latest_transition: RefCell<Option<(Entry, Rc<Shape>)>>,
    transitions: RefCell<FxHashMap<Entry, Rc<Shape>>>,
    tree_size: Rc<Cell<u32>>,
}

#[derive(Default)]
struct Keys {
    /// By slot. A dictionary leaves `None` where it deletes.
    entries: Vec<Option<Entry>>,
    slots: FxHashMap<PropertyKey, u32>,
    deleted: usize,
    charge: Charge,
}

impl Keys {
    fn from_entries(entries: impl Iterator<Item = Entry>) -> Rc<RefCell<Keys>> {
        let mut keys = Keys::default();
        entries.for_each(|entry| keys.push(entry));
        Rc::new(RefCell::new(keys))
    }

    fn push(&mut self, entry: Entry) {
        self.entries.push(Some(entry));
        if self.entries.len() > MAX_SCANNED_KEYS {
            let first_unlisted = if self.entries.len() == MAX_SCANNED_KEYS + 1 { 0 } else { self.entries.len() - 1 };
            for (slot, entry) in self.entries.iter().enumerate().skip(first_unlisted) {
                self.slots.extend(entry.iter().map(|(key, _)| (key.clone(), slot as u32)));
            }
        }
        self.charge.set(size_of::<Keys>() + (self.entries.capacity() + self.slots.capacity()) * size_of::<Entry>());
    }

    #[inline]
    fn find(&self, key: &PropertyKey) -> Option<(usize, u8)> {
        let slot = if self.entries.len() > MAX_SCANNED_KEYS {
            *self.slots.get(key)? as usize
        } else {
            self.entries.iter().position(|entry| entry.as_ref().is_some_and(|entry| entry.0 == *key))?
        };
        Some((slot, self.entries[slot].as_ref()?.1))
    }
}

impl Shape {
    fn new(keys: Rc<RefCell<Keys>>, tree_size: Option<Rc<Cell<u32>>>) -> Rc<Shape> {
        let length = keys.borrow().entries.len() as u32;
        let shared = tree_size.map(|tree_size| {
            tree_size.set(tree_size.get().saturating_add(1));
            Shared { length, latest_transition: RefCell::default(), transitions: RefCell::default(), tree_size }
        });
        // As much again goes on its entry among its parent's transitions, or on being a root.
        Rc::new(Shape { keys, shared, _charge: Charge::new(2 * size_of::<Shape>()) })
    }

    /// The root of a new tree, which starts with `entries`.
    pub(crate) fn root(entries: impl Iterator<Item = Entry>) -> Rc<Shape> {
        Shape::new(Keys::from_entries(entries), Some(Rc::default()))
    }

    pub(crate) fn dictionary(entries: impl Iterator<Item = Entry>) -> Rc<Shape> {
        Shape::new(Keys::from_entries(entries), None)
    }

    pub(crate) fn is_dictionary(&self) -> bool {
        self.shared.is_none()
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.shared.as_ref().map_or_else(|| self.keys.borrow().entries.len(), |shared| shared.length as usize)
    }

    /// The slot and attribute bits of `key`.
    #[inline]
    pub(crate) fn find(&self, key: &PropertyKey) -> Option<(usize, u8)> {
        let found = self.keys.borrow().find(key)?;
        self.shared.as_ref().is_none_or(|shared| found.0 < shared.length as usize).then_some(found)
    }

    /// [`Self::find`], for the name of a binding.
    #[inline(always)]
    pub(crate) fn find_name(&self, name: &Name) -> Option<(usize, u8)> {
        match &self.shared {
            Some(shared) if shared.length as usize <= MAX_SCANNED_KEYS => {
                self.keys.borrow().entries[..shared.length as usize].iter().enumerate().find_map(|(slot, entry)| {
                    match entry {
                        Some((PropertyKey::Name(known), bits)) if known == name => Some((slot, *bits)),
                        _ => None,
                    }
                })
            }
            _ => self.find(&PropertyKey::Name(name.clone())),
        }
    }

    pub(crate) fn entry(&self, slot: usize) -> Option<Entry> {
        self.keys.borrow().entries.get(slot)?.clone()
    }

    /// Each slot in use, in order of creation.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, Entry)> {
        (0..self.slot_count()).filter_map(|slot| Some((slot, self.entry(slot)?)))
    }

    /// Whether some key has any of these attribute bits.
    pub(crate) fn any_has(&self, bits: u8) -> bool {
        self.keys.borrow().entries[..self.slot_count()].iter().flatten().any(|entry| entry.1 & bits != 0)
    }

    fn copied_entries(&self) -> impl Iterator<Item = Entry> {
        self.entries().map(|(_, entry)| entry)
    }

    /// The shape that has one more key, in the next slot.
    pub(crate) fn adding(self: &Rc<Self>, key: &PropertyKey, bits: u8) -> Rc<Shape> {
        let Some(shared) = &self.shared else {
            self.keys.borrow_mut().push((key.clone(), bits));
            return self.clone();
        };
        if let Some((latest, shape)) = &*shared.latest_transition.borrow()
            && latest.0 == *key
            && latest.1 == bits
        {
            return shape.clone();
        }
        let entry = (key.clone(), bits);
        if shared.length >= MAX_SHARED_KEYS {
            return Shape::dictionary(self.copied_entries().chain([entry]));
        }
        let mut transitions = shared.transitions.borrow_mut();
        let shape = transitions.entry(entry.clone()).or_insert_with(|| {
            let ends_the_chain = self.keys.borrow().entries.len() == shared.length as usize;
            let keys = if ends_the_chain { self.keys.clone() } else { Keys::from_entries(self.copied_entries()) };
            keys.borrow_mut().push(entry.clone());
            Shape::new(keys, Some(shared.tree_size.clone()))
        });
        shared.latest_transition.replace(Some((entry, shape.clone())));
        shape.clone()
    }

    /// A new dictionary in which `slot` has other bits or, with `None`, is deleted.
    pub(super) fn changing(&self, slot: usize, bits: Option<u8>) -> Rc<Shape> {
        let keys = if self.is_dictionary() { self.keys.clone() } else { Keys::from_entries(self.copied_entries()) };
        {
            let keys = &mut *keys.borrow_mut();
            match (keys.entries[slot].take(), bits) {
                (Some((key, _)), Some(bits)) => keys.entries[slot] = Some((key, bits)),
                (Some((key, _)), None) => {
                    keys.slots.remove(&key);
                    keys.deleted += 1;
                }
                (None, _) => {}
            }
        }
        Shape::new(keys, None)
    }

    pub(super) fn is_mostly_deleted(&self) -> bool {
        let keys = self.keys.borrow();
        keys.deleted > MAX_SCANNED_KEYS && keys.deleted * 2 > keys.entries.len()
    }
}

/// The empty shapes for the objects that inherit from one prototype, one for each class of object.
///
/// Equal shapes thus mean an equal prototype and equal internal methods, which is all that a cache checks.
#[derive(Default)]
pub(crate) struct RootShapes(RefCell<Vec<(TypeId, Rc<Shape>)>>);

thread_local! {
    /// For the objects that have no prototype to keep their shapes.
    pub(super) static ORPHAN_SHAPES: RootShapes = RootShapes::default();
}

/// Lets go of the shapes that belong to no agent. Objects that have one keep it.
pub(crate) fn forget_orphan_shapes() {
    let _ = ORPHAN_SHAPES.try_with(|shapes| shapes.0.take());
}

impl RootShapes {
    #[inline]
    pub(crate) fn for_class(&self, class: TypeId) -> Rc<Shape> {
        let is_usable =
            |shape: &Shape| shape.shared.as_ref().is_some_and(|shared| shared.tree_size.get() < MAX_TREE_SIZE);
        if let Some((_, shape)) = self.0.borrow().iter().find(|(known, shape)| *known == class && is_usable(shape)) {
            return shape.clone();
        }
        self.plant(class)
    }

    #[cold]
    fn plant(&self, class: TypeId) -> Rc<Shape> {
        let shape = Shape::root(std::iter::empty());
        let mut roots = self.0.borrow_mut();
        roots.retain(|(known, _)| *known != class);
        roots.push((class, shape.clone()));
        shape
    }
}

/// Its first few keys, as `{x, y}`.
impl std::fmt::Display for Shape {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const SHOWN: usize = 8;
        let mut keys: Vec<String> = self.entries().take(SHOWN).map(|(_, (key, _))| key.to_string()).collect();
        keys.extend((self.slot_count() > SHOWN).then(|| format!("and {} more", self.slot_count() - SHOWN)));
        write!(out, "{{{}}}", keys.join(", "))
    }
}
