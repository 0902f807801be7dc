//! A list that remembers what it was at each step: as changes, with a keyframe whenever they outweigh one.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

/// When a list changes. `None` is while its owner is first copied, which has no past worth keeping.
pub(super) type When = Option<u64>;

/// However short the list, this many changes may follow a keyframe.
const MIN_CHANGES: usize = 16;

pub(super) struct VersionedList<T> {
    now: Vec<T>,
    past: Option<Box<Past<T>>>,
}

/// What happens to an item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemChange {
    Added,
    Removed,
}

struct Past<T> {
    changes: Vec<Change>,
    /// What the changes inserted, one after the other.
    items: Vec<T>,
    /// What it would cost to replay the changes since the last keyframe.
    replay_cost: usize,
}

struct Change {
    step: u64,
    at: u32,
    /// [`KEYFRAME`] removes everything.
    removed: u32,
    /// Where its items end.
    end: usize,
}

const KEYFRAME: u32 = u32::MAX;

impl<T> Default for VersionedList<T> {
    fn default() -> Self {
        VersionedList { now: Vec::new(), past: None }
    }
}

impl<T: Clone> Past<T> {
    fn add(&mut self, step: u64, at: usize, removed: u32, inserted: &[T]) {
        self.items.extend_from_slice(inserted);
        self.changes.push(Change { step, at: at as u32, removed, end: self.items.len() });
        self.replay_cost = if removed == KEYFRAME { 0 } else { self.replay_cost + 1 + inserted.len() };
    }

    fn inserted_by(&self, index: usize) -> &[T] {
        &self.items[index.checked_sub(1).map_or(0, |before| self.changes[before].end)..self.changes[index].end]
    }
}

impl<T: Clone + PartialEq> VersionedList<T> {
    pub(super) fn now(&self) -> &[T] {
        &self.now
    }

    pub(super) fn at(&self, step: u64) -> Cow<'_, [T]> {
        let Some(past) = self.past.as_ref().filter(|past| past.changes.last().is_some_and(|last| last.step > step))
        else {
            return Cow::Borrowed(&self.now);
        };
        let end = past.changes.partition_point(|change| change.step <= step);
        let keyframe = past.changes[..end].iter().rposition(|change| change.removed == KEYFRAME).unwrap_or(0);
        // A deque, since a queue is edited at its front.
        let mut items: VecDeque<T> = past.inserted_by(keyframe).iter().cloned().collect();
        for index in keyframe + 1..end {
            let (at, removed) = (past.changes[index].at as usize, past.changes[index].removed as usize);
            let inserted = past.inserted_by(index);
            let overwritten = removed.min(inserted.len());
            items.range_mut(at..at + overwritten).zip(inserted).for_each(|(item, new)| item.clone_from(new));
            items.drain(at + overwritten..at + removed);
            (at..).zip(inserted).skip(overwritten).for_each(|(place, item)| items.insert(place, item.clone()));
        }
        Cow::Owned(items.into())
    }

    /// The steps at which it changed, in order.
    pub(super) fn steps(&self) -> impl Iterator<Item = u64> {
        self.past.iter().flat_map(|past| &past.changes).map(|change| change.step)
    }

    pub(super) fn changes_at(&self, step: u64) -> bool {
        self.past.as_ref().is_some_and(|past| past.changes.binary_search_by_key(&step, |change| change.step).is_ok())
    }

    /// Turns `items` from what the list was before `step` into what it is after it, and gives the first index that may
    /// have changed. `note` is told of each item that comes or goes.
    pub(super) fn advance(
        &self,
        items: &mut Cow<'_, [T]>,
        step: u64,
        mut note: impl FnMut(&T, ItemChange),
    ) -> Option<usize> {
        let past = self.past.as_ref()?;
        let [start, end] = [step - 1, step].map(|step| past.changes.partition_point(|change| change.step <= step));
        let apply = |index: usize| {
            let (Change { at, removed, .. }, inserted) = (&past.changes[index], past.inserted_by(index));
            let (at, items) = (*at as usize, items.to_mut());
            let end = if *removed == KEYFRAME { items.len() } else { at + *removed as usize };
            inserted.iter().for_each(|item| note(item, ItemChange::Added));
            items.splice(at..end, inserted.iter().cloned()).for_each(|item| note(&item, ItemChange::Removed));
            at
        };
        (start..end).map(apply).min()
    }

    /// The memory that it takes, with its past.
    fn bytes(&self) -> usize {
        let past = self.past.as_ref().map_or(0, |past| size_of_val(&*past.items) + size_of_val(&*past.changes));
        size_of_val(&*self.now) + past
    }

    /// Puts `items` in place of `range`, and gives the bytes by which the list has grown.
    pub(super) fn splice(&mut self, when: When, range: Range<usize>, items: Vec<T>) -> usize {
        let before = self.bytes();
        self.change(when, range, items);
        self.bytes().saturating_sub(before)
    }

    /// Only the part that differs is remembered.
    fn change(&mut self, when: When, range: Range<usize>, mut items: Vec<T>) {
        let old = &self.now[range.clone()];
        let head = old.iter().zip(&items).take_while(|(old, new)| old == new).count();
        let tail = old[head..].iter().rev().zip(items[head..].iter().rev()).take_while(|(old, new)| old == new).count();
        let (range, new) = (range.start + head..range.end - tail, head..items.len() - tail);
        if range.is_empty() && new.is_empty() {
            return;
        }
        let Some(step) = when else {
            if self.now.is_empty() {
                items.shrink_to_fit();
                self.now = items;
            } else {
                self.now.splice(range, items.drain(new));
            }
            return;
        };
        let past = self.past.get_or_insert_with(|| {
            let mut past = Past { changes: Vec::new(), items: Vec::new(), replay_cost: 0 };
            past.add(0, 0, KEYFRAME, &self.now);
            Box::new(past)
        });
        let (at, removed, inserted) = (range.start, range.len() as u32, new.len());
        self.now.splice(range, items.drain(new));
        if past.replay_cost + inserted > MIN_CHANGES + 2 * self.now.len() {
            past.add(step, 0, KEYFRAME, &self.now);
        } else {
            past.add(step, at, removed, &self.now[at..at + inserted]);
        }
    }

    pub(super) fn replace(&mut self, when: When, items: Vec<T>) -> usize {
        self.splice(when, 0..self.now.len(), items)
    }
}

#[cfg(test)]
mod tests {
    use super::VersionedList;

    #[test]
    fn every_step_has_the_list_as_it_was() {
        let (mut random, mut list, mut copies) =
            (fastrand::Rng::with_seed(7), VersionedList::default(), vec![Vec::new()]);
        for step in 1..2000 {
            let start = random.usize(..=list.now().len());
            let end = list.now().len().min(start + random.usize(..3));
            list.splice(Some(step), start..end, (0..random.usize(..3)).map(|_| random.u8(..4)).collect());
            copies.push(list.now().to_vec());
        }
        for (step, copy) in copies.iter().enumerate() {
            assert_eq!(*list.at(step as u64), *copy, "step {step}");
        }
        let mut items = list.at(0);
        for (step, copy) in copies.iter().enumerate().skip(1) {
            list.advance(&mut items, step as u64, |_, _| {});
            assert_eq!(*items, *copy, "step {step}");
        }
    }
}
