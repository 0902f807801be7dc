//! A reference model of ECMAScript.

#![forbid(unsafe_code)]

mod heap;
mod native_stack;
pub mod regexp;
pub mod syntax;
pub mod types;
