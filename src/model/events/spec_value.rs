//! The values of the specification's own types (6.2), as events show them.

use super::shown::Shown;
use crate::model::types::Value;

/// An event has no more of a list than this many items.
const LONGEST_LIST: usize = 32;

/// An argument or a result of an operation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum SpecValue {
    /// A language value. A mathematical value is given as the Number that stands for it.
    Language(Value),
    /// One of the specification's `~words~`, without the tildes.
    Word(String),
    /// A List.
    List(Vec<SpecValue>),
    /// The name of a kind of Record, and its fields without their brackets.
    Record(&'static str, Vec<(&'static str, SpecValue)>),
    /// The id of an Environment Record.
    Environment(u32),
    /// The id of an execution context.
    Context(u32),
    /// Anything else, in words.
    Text(String),
    /// Stands for this many more items, at the end of a long list.
    More(usize),
}

impl SpecValue {
    /// The first items, and then how many more there are.
    pub(crate) fn first_of(items: impl ExactSizeIterator<Item = impl Shown>) -> Vec<SpecValue> {
        let more = items.len().checked_sub(LONGEST_LIST).filter(|more| *more > 0).map(SpecValue::More);
        items.take(LONGEST_LIST).map(|item| item.shown()).chain(more).collect()
    }
}
