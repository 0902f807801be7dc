//! Floor 1, the model: the clauses of ECMA-262, filed as the text files them.
//!
//! They call each other freely, as the text does. Of the floors above they know only the host's hooks and the
//! observer that takes their events. The optimizer stands beside them, behind [`door`].

pub(crate) mod builtins;
pub(crate) mod bytecode;
pub(crate) mod compiler;
pub(crate) mod door;
pub mod environment;
pub(crate) mod events;
pub mod execution;
pub(crate) mod machine;
pub mod modules;
pub mod objects;
pub(crate) mod operations;
pub mod types;
