//! A tree of JSON values, and the log of its changes. Whoever replays the log needs to know nothing of what it holds.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

/// A cell's number. The root is 0.
pub(super) type Cell = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub(super) enum Key {
    Field(&'static str),
    Index(usize),
}

#[derive(Default, Serialize)]
pub(super) struct Cells {
    /// The parent and the key of each cell from 1 on. A parent comes before its children.
    cells: IndexSet<(Cell, Key), FxBuildHasher>,
    /// JSON texts, numbered from 1.
    values: IndexSet<String, FxBuildHasher>,
    /// Pairs of a cell and its new value, where 0 empties it.
    pub(super) changes: Vec<usize>,
    #[serde(skip)]
    value_bytes: usize,
}

impl Cells {
    pub(super) fn child(&mut self, parent: Cell, key: Key) -> Cell {
        self.cells.insert_full((parent, key)).0 + 1
    }

    /// About how long it is as JSON.
    pub(super) fn bytes(&self) -> usize {
        self.value_bytes + 5 * self.changes.len() + 16 * self.cells.len()
    }

    /// The cell of the item that has this id, in a list at the root.
    pub(super) fn entry(&mut self, list: &'static str, id: u32) -> Cell {
        let list = self.child(0, Key::Field(list));
        self.child(list, Key::Index(id as usize))
    }

    pub(super) fn set<T: Serialize + PartialEq>(&mut self, cell: Cell, old: Option<&T>, new: Option<&T>) {
        self.set_as(cell, old, new, |new| new);
    }

    /// If the value has changed, the cell gets what `card` makes of it.
    pub(super) fn set_as<'a, T: PartialEq, Card: Serialize>(
        &mut self,
        cell: Cell,
        old: Option<&T>,
        new: Option<&'a T>,
        card: impl FnOnce(&'a T) -> Card,
    ) {
        if old == new {
            return;
        }
        let value = new.and_then(|new| serde_json::to_string(&card(new)).ok()).map_or(0, |text| {
            let length = text.len();
            let (index, is_new) = self.values.insert_full(text);
            self.value_bytes += if is_new { length } else { 0 };
            index + 1
        });
        self.changes.extend([cell, value]);
    }

    /// Calls `set` for each item of a list that differs. The slices start at the list's index `from`.
    pub(super) fn set_items<T: PartialEq>(
        &mut self,
        (list, from): (Cell, usize),
        (old, new): (&[T], &[T]),
        mut set: impl FnMut(&mut Cells, Cell, Option<&T>, Option<&T>),
    ) {
        for index in (0..old.len().max(new.len())).filter(|&index| old.get(index) != new.get(index)) {
            let cell = self.child(list, Key::Index(from + index));
            set(self, cell, old.get(index), new.get(index));
        }
    }

    /// [`Cells::set_items`] for the list in a field.
    pub(super) fn set_field<T: Serialize + PartialEq>(
        &mut self,
        parent: Cell,
        name: &'static str,
        lists: (&[T], &[T]),
    ) {
        if lists.0 != lists.1 {
            let list = self.child(parent, Key::Field(name));
            self.set_items((list, 0), lists, Cells::set);
        }
    }
}
