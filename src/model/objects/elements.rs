//! The properties whose keys are array indices.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Deref, DerefMut, Range};

use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{Trace, Tracer};
use crate::ground::rare_paths::out_of_line;
use crate::model::types::{Attributes, Property, PropertyValue, Value};

/// Elements are dense while at least one place in this many is in use, apart from a few places to start with.
const MAX_PLACES_PER_ELEMENT: usize = 8;
const FREE_PLACES: usize = 32;
/// Spare room up to this much is not worth giving back.
const MAX_IDLE_CAPACITY: usize = 1024;

/// Holds nothing, and costs a word, until the first element is added.
#[derive(Default)]
pub(crate) struct Elements(Option<Box<Store>>);

#[derive(Default)]
struct Store {
    /// Writable, enumerable and configurable values from index 0, with `None` for a hole.
    dense: VecDeque<Option<Value>>,
    /// Holds everything instead, once there are large gaps or other attributes.
    sparse: Sparse,
    charge: Charge,
}

/// A map that costs a word while it is empty.
#[derive(Default)]
#[expect(clippy::box_collection, reason = "it is seldom there, and every array pays for its size")]
struct Sparse(Option<Box<BTreeMap<u32, Property>>>);

impl Deref for Sparse {
    type Target = BTreeMap<u32, Property>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        self.0.as_deref().unwrap_or(const { &BTreeMap::new() })
    }
}

impl DerefMut for Sparse {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.0.get_or_insert_default()
    }
}

fn plain_value(property: &Property) -> Option<&Value> {
    property.data_value().filter(|_| property.attributes == Attributes::all())
}

impl Store {
    fn recharge(&self) {
        let dense = self.dense.capacity() * size_of::<Value>();
        self.charge.set(size_of::<Store>() + dense + self.sparse.len() * 2 * size_of::<Property>());
    }

    /// Counts the elements only when the store would have to grow, which it does by doubling.
    fn is_dense_enough_for(&self, index: usize) -> bool {
        index < self.dense.capacity()
            || index < self.dense.iter().flatten().count() * MAX_PLACES_PER_ELEMENT + FREE_PLACES
    }

    fn insert_sparse(&mut self, index: u32, property: Property) {
        let present =
            std::mem::take(&mut self.dense).into_iter().enumerate().filter_map(|(at, value)| Some((at, value?)));
        self.sparse.extend(present.map(|(at, value)| (at as u32, Property::data(value, Attributes::all()))));
        // Checking only at each doubling keeps insertion cheap on average.
        if self.sparse.insert(index, property).is_none() && self.sparse.len().is_power_of_two() {
            self.turn_dense_if_full_enough();
        }
    }

    fn turn_dense_if_full_enough(&mut self) {
        let end = self.sparse.last_key_value().map_or(0, |(&last, _)| last as usize + 1);
        // Twice as full as it must stay, so that it does not turn back and forth.
        if end / (MAX_PLACES_PER_ELEMENT / 2) <= self.sparse.len()
            && self.sparse.values().all(|property| plain_value(property).is_some())
        {
            self.dense.resize(end, None);
            for (index, property) in self.sparse.0.take().into_iter().flat_map(|sparse| *sparse) {
                self.dense[index as usize] = plain_value(&property).cloned();
            }
        }
    }
}

impl Elements {
    pub(crate) fn from_values(values: impl IntoIterator<Item = Value>) -> Self {
        let dense: VecDeque<_> = values.into_iter().map(Some).collect();
        Elements((!dense.is_empty()).then(|| {
            let store = Box::new(Store { dense, ..Store::default() });
            store.recharge();
            store
        }))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_ref().is_none_or(|store| store.dense.is_empty() && store.sparse.is_empty())
    }

    /// The element at `index`, if it is a plain value that is stored densely.
    #[inline(always)]
    pub(crate) fn dense_value(&self, index: usize) -> Option<&Value> {
        self.0.as_ref()?.dense.get(index)?.as_ref()
    }

    #[inline]
    pub(crate) fn dense(&self) -> Option<&VecDeque<Option<Value>>> {
        self.0.as_ref().map(|store| &store.dense)
    }

    #[inline]
    pub(crate) fn dense_value_mut(&mut self, index: usize) -> Option<&mut Value> {
        self.0.as_mut()?.dense.get_mut(index)?.as_mut()
    }

    /// Lets `edit` rearrange the elements, with `None` for a hole, unless they are sparse.
    #[inline]
    pub(crate) fn edit_dense<T>(&mut self, edit: impl FnOnce(&mut VecDeque<Option<Value>>) -> T) -> Option<T> {
        let is_new = self.0.is_none();
        let store = self.0.get_or_insert_default();
        if !store.sparse.is_empty() {
            return None;
        }
        let capacity = store.dense.capacity();
        let result = edit(&mut store.dense);
        if is_new || store.dense.capacity() != capacity {
            store.recharge();
        }
        Some(result)
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: u32) -> Option<Property> {
        match self.dense_value(index as usize) {
            Some(value) => Some(Property::data(value.clone(), Attributes::all())),
            None => {
                let sparse = &self.0.as_ref().filter(|store| !store.sparse.is_empty())?.sparse;
                out_of_line(|| sparse.get(&index).cloned())
            }
        }
    }

    pub(crate) fn insert(&mut self, index: u32, property: Property) {
        let store = self.0.get_or_insert_default();
        let at = index as usize;
        let fits = store.sparse.is_empty() && store.is_dense_enough_for(at);
        match property {
            Property { value: PropertyValue::Data(value), attributes } if fits && attributes == Attributes::all() => {
                if at >= store.dense.len() {
                    store.dense.resize(at + 1, None);
                }
                store.dense[at] = Some(value);
            }
            property => store.insert_sparse(index, property),
        }
        store.recharge();
    }

    pub(crate) fn remove(&mut self, index: u32) {
        let Some(store) = &mut self.0 else { return };
        if let Some(element) = store.dense.get_mut(index as usize) {
            *element = None;
        }
        store.sparse.0.as_mut().map(|sparse| sparse.remove(&index));
    }

    /// Deletes from the end down to `length`, and answers the length at which a permanent element stopped it.
    pub(crate) fn truncate(&mut self, length: u32) -> u32 {
        let Some(store) = &mut self.0 else { return length };
        let permanent = store.sparse.range(length..).rev().find(|(_, property)| !property.is_configurable());
        let length = permanent.map_or(length, |(&index, _)| index + 1);
        store.sparse.0.as_mut().map(|sparse| sparse.split_off(&length));
        store.dense.truncate(length as usize);
        if store.dense.capacity() > MAX_IDLE_CAPACITY.max(store.dense.len() * 4) {
            store.dense.shrink_to_fit();
        }
        store.recharge();
        length
    }

    /// The highest index in use among `indices`.
    pub(crate) fn last_index_in(&self, indices: Range<u32>) -> Option<u32> {
        let store = self.0.as_ref().filter(|_| !indices.is_empty())?;
        let mut dense = indices.start..indices.end.min(store.dense.len() as u32);
        dense
            .rfind(|&index| store.dense[index as usize].is_some())
            .or_else(|| Some(*store.sparse.range(indices).next_back()?.0))
    }

    pub(crate) fn is_sparse(&self) -> bool {
        self.0.as_ref().is_some_and(|store| !store.sparse.is_empty())
    }

    /// How many elements and holes are stored densely.
    pub(crate) fn dense_len(&self) -> usize {
        self.0.as_ref().map_or(0, |store| store.dense.len())
    }

    /// The part of `indices`, which must not be empty, outside which they have no element.
    pub(crate) fn occupied_part(&self, indices: Range<u32>) -> Option<Range<u32>> {
        let store = self.0.as_ref()?;
        if store.sparse.is_empty() {
            return Some(indices.start..indices.end.min(store.dense.len() as u32)).filter(|part| !part.is_empty());
        }
        let mut occupied = store.sparse.range(indices).map(|(&index, _)| index);
        let first = occupied.next()?;
        Some(first..occupied.next_back().unwrap_or(first) + 1)
    }

    /// The indices in use, ascending.
    pub(crate) fn indices(&self) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(|store| {
            let dense = store.dense.iter().enumerate().filter(|(_, value)| value.is_some());
            dense.map(|(index, _)| index as u32).chain(store.sparse.keys().copied())
        })
    }
}

impl Trace for Elements {
    fn trace(&self, tracer: &mut Tracer) {
        if let Some(store) = &self.0 {
            store.dense.trace(tracer);
            store.sparse.values().for_each(|property| property.trace(tracer));
        }
    }
}
