//! What the compiler makes and the machine runs.

mod code;
mod instruction;
mod operand;
mod watched;

pub(crate) use code::*;
pub(crate) use instruction::Instruction;
pub(crate) use operand::*;

pub(crate) use watched::*;
