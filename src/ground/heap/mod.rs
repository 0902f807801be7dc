//! Reference-counted handles, the cycle collector, and the counts of bytes in use and of work done.
//!
//! A handle held by Rust code is a root just by being counted, so nothing else needs rooting.

pub(crate) mod bytes;
mod collector;

mod handle;
mod registry;
mod trace;
pub(crate) mod work;

pub(crate) use collector::{Tracer, collect_cycles, collection_is_due, handles_in};
pub(crate) use handle::{AnyGc, Gc, WeakAnyGc, WeakGc};
pub(crate) use trace::{Trace, traced};
