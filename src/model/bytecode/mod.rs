//! What the compiler makes and the machine runs.

pub(crate) mod cache;
mod code;
mod instruction;
mod operand;
mod specialization;

pub(crate) use code::*;
pub(crate) use instruction::Instruction;
pub(crate) use operand::*;
pub(crate) use specialization::{Guess, Heat};
