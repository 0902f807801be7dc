//! The listeners of one target.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::abort::Signal;
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{Trace, Tracer};
use crate::model::objects::{Object, SlotView};
use crate::model::types::JsString;

/// Its entries in both tables.
const BYTES_PER_LISTENER: usize = 160;

/// An event type, and whether the listener is for the capturing phase.
pub(super) type Group = (JsString, bool);

/// How a listener was added, which decides what it is called with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Dom,
    /// By a property such as `onmessage`. A target has one for each type, which keeps its place when it is replaced.
    Handler,
    /// By `on`, which Node's ports have. It gets the event's data.
    Emitter,
}

#[derive(Clone)]
pub(super) struct Listener {
    pub(super) callback: Object,
    pub(super) style: Style,
    pub(super) once: bool,
    pub(super) passive: bool,
    /// Once this is aborted, the listener counts as removed.
    pub(super) signal: Option<Object>,
}

impl Listener {
    pub(super) fn new(callback: Object, style: Style) -> Listener {
        Listener { callback, style, once: false, passive: false, signal: None }
    }

    /// What makes two listeners of a group the same.
    pub(super) fn identity(&self) -> Option<Object> {
        (self.style != Style::Handler).then(|| self.callback.clone())
    }

    fn is_live(&self) -> bool {
        self.signal.as_ref().and_then(Object::slots::<Signal>).is_none_or(|signal| signal.reason().is_none())
    }
}

#[derive(Default)]
pub(super) struct Listeners {
    in_order: BTreeMap<(Group, u64), Listener>,
    ages: FxHashMap<(Group, Option<Object>), u64>,
    pub(super) next_age: u64,
    charge: Charge,
}

impl Trace for Listeners {
    fn trace(&self, tracer: &mut Tracer) {
        for listener in self.in_order.values() {
            listener.callback.trace(tracer);
            listener.signal.trace(tracer);
        }
        self.ages.keys().for_each(|(_, callback)| callback.trace(tracer));
    }
}

impl Listeners {
    pub(super) fn add(&mut self, group: Group, listener: Listener) {
        let key = (group.clone(), listener.identity());
        let same = self.ages.get(&key).and_then(|age| self.in_order.get_mut(&(group.clone(), *age)));
        match same.filter(|same| same.is_live()) {
            Some(same) => same.callback = listener.callback,
            None => {
                self.remove(&group, listener.identity());
                self.ages.insert(key, self.next_age);
                self.in_order.insert((group, self.next_age), listener);
                self.next_age += 1;
                self.charge.set(self.ages.capacity() * BYTES_PER_LISTENER);
            }
        }
    }

    pub(super) fn remove(&mut self, group: &Group, identity: Option<Object>) {
        if let Some(age) = self.ages.remove(&(group.clone(), identity)) {
            self.in_order.remove(&(group.clone(), age));
        }
    }

    pub(super) fn handler(&self, event_type: &str) -> Option<Object> {
        let group: Group = (event_type.into(), false);
        let age = *self.ages.get(&(group.clone(), None))?;
        Some(self.in_order.get(&(group, age))?.callback.clone())
    }

    /// The oldest listener of a group whose age is at least `from` and below `to`.
    pub(super) fn first(&self, group: &Group, from: u64, to: u64) -> Option<(u64, Listener)> {
        let mut listeners = self.in_order.range((group.clone(), from)..(group.clone(), to.max(from)));
        listeners.find(|(_, listener)| listener.is_live()).map(|((_, age), listener)| (*age, listener.clone()))
    }

    pub(super) fn describe(&self) -> (&'static str, SlotView) {
        let live = self.in_order.iter().filter(|(_, listener)| listener.is_live());
        let entries = live.map(|(((name, _), _), listener)| (name.clone().into(), (&listener.callback).into()));
        ("EventListeners", SlotView::Entries(entries.collect()))
    }
}
