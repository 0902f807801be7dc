//! The one handle type through which the heap is reached.

use std::any::Any;
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::{Rc, Weak};

use super::registry::{self, LeaveDrop};
use super::{Trace, Tracer, bytes};

/// A shared value that may be part of a cycle. Handles are equal when they are the same value.
pub(crate) struct Gc<T: Trace + 'static>(Rc<Node<T>>);

/// A handle that does not keep its value alive.
pub(crate) struct WeakGc<T: Trace + 'static>(Weak<Node<T>>);

/// A handle to a value of any type.
#[derive(Clone)]
pub(crate) struct AnyGc(pub(super) Rc<dyn Managed>);

pub(super) struct Header {
    pub(super) index: Cell<u32>,
    /// Set on garbage, so that no weak handle revives it while its cycle is taken apart.
    pub(super) condemned: Cell<bool>,
    /// Set once a timeline has a copy of the value, and so must hear of each change to it.
    recorded: Cell<bool>,
}

struct Node<T: Trace> {
    header: Header,
    value: T,
    _leave: LeaveDrop,
}

pub(super) trait Managed: Any {
    fn header(&self) -> &Header;
    fn trace_value(&self, tracer: &mut Tracer);
}

impl<T: Trace + 'static> Managed for Node<T> {
    fn header(&self) -> &Header {
        &self.header
    }

    fn trace_value(&self, tracer: &mut Tracer) {
        self.value.trace(tracer);
    }
}

impl<T: Trace> Node<T> {
    /// With the two counts of the `Rc` and the registry's entry.
    const FOOTPRINT: usize = size_of::<Self>() + 4 * size_of::<usize>();
}

impl<T: Trace> Drop for Node<T> {
    #[inline]
    fn drop(&mut self) {
        bytes::refund(Self::FOOTPRINT);
        registry::unregister(self.header.index.get());
        if registry::enter_drop() {
            self.value.trace(&mut Tracer::deferring());
        }
    }
}

impl<T: Trace> Gc<T> {
    #[inline]
    pub(crate) fn new(value: T) -> Self {
        bytes::charge(Node::<T>::FOOTPRINT);
        let header = Header { index: Cell::new(0), condemned: Cell::new(false), recorded: Cell::new(false) };
        let node = Rc::new(Node { header, value, _leave: LeaveDrop });
        node.header.index.set(registry::register(Rc::<Node<T>>::downgrade(&node)));
        Gc(node)
    }

    pub(crate) fn downgrade(&self) -> WeakGc<T> {
        WeakGc(Rc::downgrade(&self.0))
    }

    /// Tells this value from every other one that is alive or weakly held.
    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    /// How many handles to this value there are.
    pub(crate) fn handle_count(&self) -> usize {
        Rc::strong_count(&self.0)
    }

    #[inline]
    pub(crate) fn is_recorded(&self) -> bool {
        self.0.header.recorded.get()
    }

    /// A small number that no other value has while this one is alive.
    pub(crate) fn index(&self) -> u32 {
        self.0.header.index.get()
    }

    pub(crate) fn erase(&self) -> AnyGc {
        AnyGc(self.0.clone())
    }
}

impl<T: Trace> WeakGc<T> {
    #[inline]
    pub(crate) fn upgrade(&self) -> Option<Gc<T>> {
        self.0.upgrade().filter(|node| !node.header.condemned.get()).map(Gc)
    }
}

/// An [`AnyGc`] that does not keep its value alive.
pub(crate) struct WeakAnyGc(Weak<dyn Managed>);

impl WeakAnyGc {
    pub(crate) fn upgrade(&self) -> Option<AnyGc> {
        self.0.upgrade().filter(|node| !node.header().condemned.get()).map(AnyGc)
    }
}

impl AnyGc {
    pub(crate) fn index(&self) -> u32 {
        self.0.header().index.get()
    }

    pub(crate) fn downgrade(&self) -> WeakAnyGc {
        WeakAnyGc(Rc::downgrade(&self.0))
    }

    pub(crate) fn mark_as_recorded(&self) {
        self.0.header().recorded.set(true);
    }

    /// Reports the handles that the value owns.
    pub(crate) fn trace_contents(&self, tracer: &mut Tracer) {
        self.0.trace_value(tracer);
    }

    pub(crate) fn downcast<T: Trace + 'static>(&self) -> Option<Gc<T>> {
        let any: Rc<dyn Any> = self.0.clone();
        any.downcast().ok().map(Gc)
    }
}

impl<T: Trace> Clone for Gc<T> {
    #[inline]
    fn clone(&self) -> Self {
        Gc(self.0.clone())
    }
}

impl<T: Trace> Clone for WeakGc<T> {
    fn clone(&self) -> Self {
        WeakGc(self.0.clone())
    }
}

impl<T: Trace> Deref for Gc<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: Trace> PartialEq for Gc<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: Trace> Eq for Gc<T> {}

impl<T: Trace> Hash for Gc<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.address());
    }
}
