//! Where a run is to pause, and on what conditions.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::tools::observe::Place;

/// A trigger, and what decides whether it pauses the run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakpoint {
    /// What sets it off.
    pub trigger: Trigger,
    /// An expression that must be truthy in the running context. If it throws, the run pauses and the reason says so.
    pub condition: Option<String>,
    /// Which of the times that the condition holds count.
    pub hits: Option<Hits>,
    /// A message to log in place of pausing. Each `{expression}` in it is replaced by its value.
    pub log: Option<String>,
}

/// What sets a breakpoint off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// The first statement at or after a place is about to run. An arrow function's expression counts as one.
    Place(Place),
    /// A function of the program that has this name has been called, and its parameters are bound.
    Call(String),
    /// The operation that has this name or clause id has been entered. The pause comes before the next instruction.
    Operation(String),
    /// A binding or a property has been written or deleted.
    Write(Target),
    /// Any value has been thrown.
    Throw,
    /// A value has been thrown that nothing catches, or a promise rejected that nothing handles.
    Uncaught,
}

/// What a [`Trigger::Write`] watches. Ids are those of states, and keys are written as there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Target {
    /// The binding of this name in the record that has this id, or else in any.
    Binding(Option<u32>, String),
    /// This property of the object that has this id, or else of any.
    Property(Option<u32>, String),
    /// This property of the global object, which a script's `var` is.
    Global(String),
}

/// Which hits of a breakpoint count, from 1. It parses from `3`, `>3`, `>=3` and `%3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hits {
    /// Just this one.
    Only(u64),
    /// This one, and each later one.
    From(u64),
    /// Each multiple of this.
    Every(u64),
}

impl Hits {
    fn includes(self, hit: u64) -> bool {
        match self {
            Hits::Only(only) => hit == only,
            Hits::From(first) => hit >= first,
            Hits::Every(nth) => hit.is_multiple_of(nth),
        }
    }
}

impl FromStr for Hits {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Hits, Self::Err> {
        let (sign, digits) = text.split_at(text.find(|it: char| it.is_ascii_digit()).unwrap_or_default());
        match (sign.trim(), digits.trim().parse::<u64>()) {
            ("" | "=" | "==" | "===", Ok(hit @ 1..)) => Ok(Hits::Only(hit)),
            (">", Ok(hit)) => Ok(Hits::From(hit.saturating_add(1))),
            (">=", Ok(hit)) => Ok(Hits::From(hit)),
            ("%", Ok(nth @ 1..)) => Ok(Hits::Every(nth)),
            _ => Err("a count of hits is written as 3, >3, >=3 or %3"),
        }
    }
}

impl Breakpoint {
    /// One that always pauses.
    pub fn at(trigger: Trigger) -> Breakpoint {
        Breakpoint { trigger, condition: None, hits: None, log: None }
    }
}

/// A debugger's breakpoints, each with an id.
#[derive(Clone, Default)]
pub struct Breakpoints {
    pub(super) by_id: BTreeMap<u32, Counted>,
    last_id: u32,
    /// Whether any has come or gone since a lookout last took note of them.
    pub(super) have_changed: bool,
}

#[derive(Clone)]
pub(super) struct Counted {
    pub(super) breakpoint: Breakpoint,
    /// The step at which it was first in force, from which its hits count.
    pub(super) since: Option<u64>,
    pub(super) hits: u64,
}

impl Counted {
    /// Counts a hit, and answers whether it is one of those that matter.
    pub(super) fn count(&mut self, step: u64) -> bool {
        let is_counted = self.since.is_none_or(|since| step > since);
        self.hits += u64::from(is_counted);
        self.breakpoint.hits.is_none_or(|hits| is_counted && hits.includes(self.hits))
    }
}

impl Breakpoints {
    /// Gives its id, which is never given again.
    pub fn add(&mut self, breakpoint: Breakpoint) -> u32 {
        (self.last_id, self.have_changed) = (self.last_id + 1, true);
        self.by_id.insert(self.last_id, Counted { breakpoint, since: None, hits: 0 });
        self.last_id
    }

    /// Gives the breakpoint, if there was one with that id.
    pub fn remove(&mut self, id: u32) -> Option<Breakpoint> {
        self.have_changed = true;
        self.by_id.remove(&id).map(|counted| counted.breakpoint)
    }

    /// Each with its id, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Breakpoint)> {
        self.by_id.iter().map(|(id, counted)| (*id, &counted.breakpoint))
    }
}
