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

const FIRST_KEYS: usize = 6;

/// A word that no other key has while this one is alive. The default is no key's.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Identity(u64);

impl Identity {
    #[inline(always)]
    pub(crate) fn of(key: &PropertyKey) -> Self {
        // An address is even.
        Identity(match key {
            PropertyKey::Index(index) => u64::from(*index) << 1 | 1,
            PropertyKey::Name(name) => name.address() as u64,
            PropertyKey::Symbol(symbol) => symbol.0.address() as u64,
        })
    }

    /// A hash, whose high bits are the best.
    #[inline(always)]
    pub(crate) fn mixed_with(self, shape: *const Shape) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        (self.0 ^ (shape.addr() as u64) << 7).wrapping_mul(GOLDEN_RATIO)
    }

    #[inline(always)]
    fn bit(self) -> u64 {
        1 << (self.mixed_with(std::ptr::null()) >> 58)
    }
}

/// A key, with the attribute bits of its property or binding.
pub(crate) type Entry = (PropertyKey, u8);

/// While an owner has the same shape, each key that it had keeps its slot and attributes.
pub(crate) struct Shape {
    /// Has the [`Identity::bit`] of each key, so that most searches for an absent one end here.
    filter: u64,
    /// A shared shape's first keys and their bits, which a search can then reach without following a pointer.
    first_keys: [Identity; FIRST_KEYS],
    first_bits: [u8; FIRST_KEYS],
    /// A chain of shapes shares one list, and each sees a prefix of it.
    keys: Rc<RefCell<Keys>>,
    /// `None` for a dictionary, which belongs to one owner and grows in place.
    shared: Option<Shared>,
    _charge: Charge,
}

/// An entry that leads to another shape, which keeps the key alive.
type Addition = (Identity, u8);

struct Shared {
    length: u32,
    latest_transition: RefCell<Option<(Addition, Rc<Shape>)>>,
    transitions: RefCell<FxHashMap<Addition, Rc<Shape>>>,
    tree_size: Rc<Cell<u32>>,
}

#[derive(Default)]
struct Keys {
    /// By slot. A dictionary leaves `None` where it deletes.
    entries: Vec<Option<Entry>>,
    slots: FxHashMap<Identity, (u32, u8)>,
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
                self.slots.extend(entry.iter().map(|(key, bits)| (Identity::of(key), (slot as u32, *bits))));
            }
        }
        self.charge.set(size_of::<Keys>() + (self.entries.capacity() + self.slots.capacity()) * size_of::<Entry>());
    }

    #[inline]
    fn find(&self, key: Identity) -> Option<(usize, u8)> {
        if self.entries.len() > MAX_SCANNED_KEYS {
            return self.slots.get(&key).map(|&(slot, bits)| (slot as usize, bits));
        }
        self.entries.iter().enumerate().find_map(|(slot, entry)| {
            entry.as_ref().filter(|(known, _)| Identity::of(known) == key).map(|(_, bits)| (slot, *bits))
        })
    }
}

impl Shape {
    fn new(keys: Rc<RefCell<Keys>>, tree_size: Option<Rc<Cell<u32>>>) -> Rc<Shape> {
        let length = keys.borrow().entries.len() as u32;
        let shared = tree_size.map(|tree_size| {
            tree_size.set(tree_size.get().saturating_add(1));
            Shared { length, latest_transition: RefCell::default(), transitions: RefCell::default(), tree_size }
        });
        let (mut filter, mut first_keys, mut first_bits) =
            (u64::MAX, [Identity::default(); FIRST_KEYS], [0; FIRST_KEYS]);
        if shared.is_some() {
            let entries = &keys.borrow().entries;
            filter = entries.iter().flatten().fold(0, |filter, (key, _)| filter | Identity::of(key).bit());
            for (slot, (key, bits)) in entries.iter().flatten().take(FIRST_KEYS).enumerate() {
                (first_keys[slot], first_bits[slot]) = (Identity::of(key), *bits);
            }
        }
        // As much again goes on its entry among its parent's transitions, or on being a root.
        Rc::new(Shape { filter, first_keys, first_bits, keys, shared, _charge: Charge::new(2 * size_of::<Shape>()) })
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

    #[inline]
    pub(crate) fn slot_count(&self) -> usize {
        self.shared.as_ref().map_or_else(|| self.keys.borrow().entries.len(), |shared| shared.length as usize)
    }

    /// The slot and attribute bits of `key`.
    #[inline(always)]
    pub(crate) fn find(&self, key: &PropertyKey) -> Option<(usize, u8)> {
        self.find_identity(Identity::of(key))
    }

    /// [`Self::find`], for the name of a binding.
    #[inline(always)]
    pub(crate) fn find_name(&self, name: &Name) -> Option<(usize, u8)> {
        self.find_identity(Identity(name.address() as u64))
    }

    #[inline(always)]
    fn find_identity(&self, key: Identity) -> Option<(usize, u8)> {
        if self.filter & key.bit() == 0 {
            return None;
        }
        match self.first_keys.iter().position(|first| *first == key) {
            Some(slot) => Some((slot, self.first_bits[slot])),
            None => self.find_among_all(key),
        }
    }

    #[inline(never)]
    fn find_among_all(&self, key: Identity) -> Option<(usize, u8)> {
        let found = self.keys.borrow().find(key)?;
        self.shared.as_ref().is_none_or(|shared| found.0 < shared.length as usize).then_some(found)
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
    #[inline(always)]
    pub(crate) fn adding(self: &Rc<Self>, key: &PropertyKey, bits: u8) -> Rc<Shape> {
        if let Some(shared) = &self.shared
            && let Some((latest, shape)) = &*shared.latest_transition.borrow()
            && *latest == (Identity::of(key), bits)
        {
            return shape.clone();
        }
        self.adding_another(key, bits)
    }

    #[inline(never)]
    fn adding_another(self: &Rc<Self>, key: &PropertyKey, bits: u8) -> Rc<Shape> {
        let Some(shared) = &self.shared else {
            self.keys.borrow_mut().push((key.clone(), bits));
            return self.clone();
        };
        let addition = (Identity::of(key), bits);
        if shared.length >= MAX_SHARED_KEYS {
            return Shape::dictionary(self.copied_entries().chain([(key.clone(), bits)]));
        }
        let mut transitions = shared.transitions.borrow_mut();
        let shape = transitions.entry(addition).or_insert_with(|| {
            let ends_the_chain = self.keys.borrow().entries.len() == shared.length as usize;
            let keys = if ends_the_chain { self.keys.clone() } else { Keys::from_entries(self.copied_entries()) };
            keys.borrow_mut().push((key.clone(), bits));
            Shape::new(keys, Some(shared.tree_size.clone()))
        });
        shared.latest_transition.replace(Some((addition, shape.clone())));
        shape.clone()
    }

    /// How many more keys the last owner that had this shape came to have, up to a few.
    pub(super) fn keys_likely_to_follow(&self) -> usize {
        const MOST: usize = 12;
        let next = |shape: &Shape| Some(shape.shared.as_ref()?.latest_transition.borrow().as_ref()?.1.clone());
        std::iter::successors(next(self), |shape| next(shape)).take(MOST).count()
    }

    /// A new dictionary in which `slot` has other bits or, with `None`, is deleted.
    pub(super) fn changing(&self, slot: usize, bits: Option<u8>) -> Rc<Shape> {
        let keys = if self.is_dictionary() { self.keys.clone() } else { Keys::from_entries(self.copied_entries()) };
        {
            let keys = &mut *keys.borrow_mut();
            match (keys.entries[slot].take(), bits) {
                (Some((key, _)), Some(bits)) => {
                    keys.slots.entry(Identity::of(&key)).and_modify(|found| found.1 = bits);
                    keys.entries[slot] = Some((key, bits));
                }
                (Some((key, _)), None) => {
                    keys.slots.remove(&Identity::of(&key));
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
    #[inline(always)]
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
