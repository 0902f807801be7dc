//! The entries of a Map or a Set: a list in order of insertion, with a hash index.
//!
//! Where a clause compares a key with each entry by SameValue, the index finds the entry at once.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::model::builtins::growth::append;
use crate::model::events::{journal, operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::operations::GroupKey;
use crate::model::types::{Completion, Value};

/// Fewer empty entries than this are not worth removing.
const MIN_REMOVED: usize = 16;

#[derive(Default)]
pub(super) struct OrderedTable {
    entries: Vec<Entry>,
    /// The place in `entries` of each key, with its hash.
    index: HashTable<(u32, u32)>,
    next_serial: u64,
    charge: Charge,
}

#[derive(Clone)]
struct Entry {
    /// `None` is ~empty~.
    key: Option<Value>,
    /// In an empty entry, the place of the far end of its run of empty entries, so that a cursor can leap the run.
    /// Only the two ends are kept up to date.
    value: Value,
    /// The index that the entry would have in the specification's list, from which nothing is ever removed.
    serial: u64,
}
traced!(Entry { key, value });
traced!(OrderedTable { entries });

impl Entry {
    #[inline]
    fn far_end_of_gap(&self) -> Option<usize> {
        if let (None, Value::Integer(place)) = (&self.key, &self.value) { Some(*place as usize) } else { None }
    }
}

/// A position in a table, which stays good whatever happens to the table.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    next_serial: u64,
    /// Where that was when last seen.
    place: usize,
}

/// A value that is compared and hashed as a collection's keys are.
pub(super) struct Key<V = Value>(pub(super) V);

impl<V: std::borrow::Borrow<Value>> Hash for Key<V> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.0.borrow() {
            Value::Integer(integer) => integer.hash(state),
            Value::Float(float) if float.get().is_nan() => {}
            Value::Float(float) if float.get() as i64 as f64 == float.get() => (float.get() as i64).hash(state),
            // Swapped, since the low bits of a short fraction are all zero.
            Value::Float(float) => float.get().to_bits().swap_bytes().hash(state),
            Value::String(string) => string.hash(state),
            Value::Symbol(symbol) => symbol.hash(state),
            Value::BigInt(bigint) => bigint.hash(state),
            Value::Object(object) => object.hash(state),
            other => std::mem::discriminant(other).hash(state),
        }
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same_but_for_zeros(&other.0)
    }
}

impl Eq for Key {}

#[spec(operation, "CanonicalizeKeyedCollectionKey", "sec-canonicalizekeyedcollectionkey")]
#[inline(always)]
pub(super) fn canonicalize_keyed_collection_key<'a>(agent: &Agent, key: &'a Value) -> &'a Value {
    canonical(key)
}

#[inline(always)]
fn canonical(key: &Value) -> &Value {
    const ZERO: &Value = &Value::Integer(0);
    if matches!(key, Value::Float(float) if float.get() == 0.0) { ZERO } else { key }
}

shown_as! {
    Key => |key| &key.0;
}

impl GroupKey for Key {
    const COERCION: &'static str = "collection";

    fn coerce(agent: &mut Agent, key: &Value) -> Completion<Self> {
        Ok(Key(canonicalize_keyed_collection_key(agent, key).clone()))
    }
}

#[inline]
fn hash_of(key: &Value) -> u32 {
    FxBuildHasher.hash_one(Key(key)) as u32
}

/// The index reads both ends of a 64-bit hash.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26)
}

#[inline]
fn matcher(entries: &[Entry], key: &Value, hash: u32) -> impl Fn(&(u32, u32)) -> bool {
    move |&(place, known)| {
        known == hash && entries[place as usize].key.as_ref().is_some_and(|it| it.is_same_but_for_zeros(key))
    }
}

impl OrderedTable {
    pub(super) fn len(&self) -> usize {
        self.index.len()
    }

    #[inline]
    fn find(&self, key: &Value, hash: u32) -> Option<usize> {
        self.index.find(spread(hash), matcher(&self.entries, key, hash)).map(|&(place, _)| place as usize)
    }

    #[inline]
    pub(super) fn contains(&self, key: &Value) -> bool {
        self.get(key).is_some()
    }

    /// The index that the key's entry has in the specification's list.
    #[inline]
    pub(super) fn serial_of(&self, key: &Value) -> Option<u64> {
        self.find(key, hash_of(key)).map(|place| self.entries[place].serial)
    }

    #[inline]
    pub(super) fn get(&self, key: &Value) -> Option<&Value> {
        self.find(key, hash_of(key)).map(|place| &self.entries[place].value)
    }

    /// Appends an entry, or replaces the value of the one that has this key.
    #[inline]
    pub(super) fn insert(&mut self, agent: &Agent, key: &Value, value: Value) -> Completion<()> {
        journal::touch_entry(|| canonical(key).clone());
        let hash = hash_of(key);
        if let Some(place) = self.find(key, hash) {
            self.entries[place].value = value;
            return Ok(());
        }
        let place = u32::try_from(self.entries.len()).map_err(|_| agent.range_error("This collection is full"))?;
        append(agent, &mut self.entries, Entry { key: Some(canonical(key).clone()), value, serial: self.next_serial })?;
        self.index.insert_unique(spread(hash), (place, hash), |&(_, hash)| spread(hash));
        self.next_serial += 1;
        self.charge.set(self.bytes());
        Ok(())
    }

    pub(super) fn remove(&mut self, key: &Value) -> bool {
        journal::touch_entry(|| canonical(key).clone());
        let hash = hash_of(key);
        let Ok(found) = self.index.find_entry(spread(hash), matcher(&self.entries, key, hash)) else { return false };
        let ((place, _), _) = found.remove();
        let place = place as usize;
        let far_end = |neighbour: Option<usize>| self.entries.get(neighbour?)?.far_end_of_gap();
        let (first, last) = (far_end(place.checked_sub(1)).unwrap_or(place), far_end(Some(place + 1)).unwrap_or(place));
        self.entries[place].key = None;
        for (at, far_end) in [(place, place), (first, last), (last, first)] {
            self.entries[at].value = far_end.into();
        }
        if self.entries.len() - self.len() > self.len().max(MIN_REMOVED) {
            self.compact();
        }
        true
    }

    pub(super) fn clear(&mut self) {
        let next_serial = self.next_serial;
        *self = OrderedTable { next_serial, ..OrderedTable::default() };
    }

    pub(super) fn copy(&self, agent: &Agent) -> Completion<Self> {
        agent.burn(self.entries.len() as u64)?;
        agent.reserve(self.bytes())?;
        let (entries, index, charge) = (self.entries.clone(), self.index.clone(), Charge::new(self.bytes()));
        Ok(OrderedTable { entries, index, charge, ..*self })
    }

    /// The key and the value of the next entry that is not empty.
    #[inline]
    pub(super) fn advance(&self, cursor: &mut Cursor) -> Option<(&Value, &Value)> {
        let is_passed = |entry: &Entry| entry.serial < cursor.next_serial;
        // Entries only ever move down, so the place is still right if the entry before it has been passed.
        if cursor.place > 0 && !self.entries.get(cursor.place - 1).is_some_and(is_passed) {
            cursor.place = self.entries.partition_point(is_passed);
        }
        let mut place = cursor.place;
        while let Some(far_end) = self.entries.get(place)?.far_end_of_gap() {
            place = place.max(far_end) + 1;
        }
        let entry = &self.entries[place];
        *cursor = Cursor { next_serial: entry.serial + 1, place: place + 1 };
        Some((entry.key.as_ref()?, &entry.value))
    }

    fn compact(&mut self) {
        let count_before =
            |kept: &mut u32, entry: &Entry| Some(std::mem::replace(kept, *kept + u32::from(entry.key.is_some())));
        let new_places: Vec<u32> = self.entries.iter().scan(0, count_before).collect();
        self.index.iter_mut().for_each(|(place, _)| *place = new_places[*place as usize]);
        self.entries.retain(|entry| entry.key.is_some());
        let room = 2 * (self.len() + MIN_REMOVED);
        self.entries.shrink_to(2 * room);
        self.index.shrink_to(room, |&(_, hash)| spread(hash));
        self.charge.set(self.bytes());
    }

    fn bytes(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>() + self.index.capacity() * size_of::<(u32, u32)>()
    }
}
