//! Floor 1, the model: the clauses of ECMA-262, filed as the text files them.
//!
//! They call each other freely, as the text does. Of the floors above they know only the host's hooks and the
//! observer that takes their events. The optimizer stands beside them, behind [`door`].

pub(crate) mod builtins;
pub(crate) mod bytecode;
pub(crate) mod compiler;
pub(crate) mod door;
pub(crate) mod environment;
pub(crate) mod events;
pub(crate) mod execution;
pub(crate) mod machine;
pub(crate) mod modules;
pub(crate) mod objects;
pub(crate) mod operations;
pub(crate) mod types;
