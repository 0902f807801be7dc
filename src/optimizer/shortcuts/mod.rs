//! Quicker ways to what an operation or a built-in gives. Each declines, with `None`, wherever a program could tell.

pub(crate) mod arrays;
pub(crate) mod bare_calls;
pub(crate) mod buffers;
pub(crate) mod calls;
pub(crate) mod conversions;
pub(crate) mod dates;
pub(crate) mod elements;
mod holes;
pub(crate) mod iteration;
pub(crate) mod json;
pub(crate) mod leaves;
pub(crate) mod modules;
pub(crate) mod objects;
pub(crate) mod promises;
pub(crate) mod properties;
pub(crate) mod regexps;
pub(crate) mod strings;
pub(crate) mod typed_arrays;
mod unmodified;
