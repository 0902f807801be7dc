//! Inline caches. Each remembers only where a literal lookup ended, and a miss does that lookup again.

mod global;
mod private;
mod property;

pub(crate) use global::{Access, GlobalSite};
pub(crate) use private::PrivateSite;
pub(crate) use property::{PropertySite, Remembered, cached_get};
