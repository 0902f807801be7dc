//! A reference model of ECMAScript.

#![forbid(unsafe_code)]

mod builtins;
mod bytecode;
mod compiler;
pub mod environment;
pub mod execution;
mod heap;
mod machine;
pub mod modules;
mod native_stack;
pub mod objects;
pub mod observe;
mod operations;
pub mod regexp;
pub mod syntax;
pub mod types;
