//! What the compiler makes and the machine runs.

pub(crate) mod cache;
mod code;
mod instruction;
mod listing;
mod operand;

pub(crate) use code::*;
pub(crate) use instruction::Instruction;
pub use listing::{ListedInstruction, Listing};
pub(crate) use operand::*;
