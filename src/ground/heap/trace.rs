//! How a value shows the collector the handles that it owns.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;

use super::{Gc, Tracer};

/// Reports each handle that a value owns, once. A handle left out only leaks; never trace through an `Rc`.
pub(crate) trait Trace {
    fn trace(&self, tracer: &mut Tracer);
}

/// Implements [`Trace`] from the list of fields that hold handles: `traced!(Pair { left, right });`.
macro_rules! traced {
    ($type:ty { $($field:tt),* $(,)? }) => {
        impl $crate::ground::heap::Trace for $type {
            #[inline]
            fn trace(&self, _tracer: &mut $crate::ground::heap::Tracer) {
                $($crate::ground::heap::Trace::trace(&self.$field, _tracer);)*
            }
        }
    };
}
pub(crate) use traced;

impl<T: Trace> Trace for Gc<T> {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self);
    }
}

/// Every cycle passes through something mutable, so this is where the collector cuts it.
impl<T: Trace + Default> Trace for RefCell<T> {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_cell(self, std::mem::take);
    }
}

impl<T: Trace> Trace for Option<T> {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        if let Some(value) = self {
            value.trace(tracer);
        }
    }
}

/// The collector cannot cut a cycle here, so the cycle must also pass through a `RefCell`.
impl<T: Trace> Trace for OnceCell<T> {
    fn trace(&self, tracer: &mut Tracer) {
        if let Some(value) = self.get() {
            value.trace(tracer);
        }
    }
}

impl<T: Trace + ?Sized> Trace for Box<T> {
    fn trace(&self, tracer: &mut Tracer) {
        (**self).trace(tracer);
    }
}

impl<T: Trace> Trace for [T] {
    fn trace(&self, tracer: &mut Tracer) {
        self.iter().for_each(|item| item.trace(tracer));
    }
}

impl<T: Trace> Trace for Vec<T> {
    fn trace(&self, tracer: &mut Tracer) {
        self.as_slice().trace(tracer);
    }
}

impl<T: Trace> Trace for VecDeque<T> {
    fn trace(&self, tracer: &mut Tracer) {
        self.iter().for_each(|item| item.trace(tracer));
    }
}

/// Only the values: a key that is a handle needs an implementation of its own.
impl<K, V: Trace, S> Trace for std::collections::HashMap<K, V, S> {
    fn trace(&self, tracer: &mut Tracer) {
        self.values().for_each(|value| value.trace(tracer));
    }
}

impl<A: Trace, B: Trace> Trace for (A, B) {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
        self.1.trace(tracer);
    }
}

traced!(() {});
