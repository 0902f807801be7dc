//! What a profile needs, beyond the notes that code has anyway.

use std::cell::RefCell;
use std::rc::Rc;

use crate::model::bytecode::{Code, Instruction};
use crate::model::execution::Agent;
use crate::model::types::{Name, Value, name};

#[derive(Default)]
pub(crate) struct Profiler {
    /// Kept alive, since their caches are the record of what happened.
    pub(crate) programs: RefCell<Vec<Rc<Code>>>,
    pub(crate) rewrites: Vec<Rewrite>,
}

/// The replacement of one instruction, and the operands that caused it.
pub(crate) struct Rewrite {
    pub(crate) code: Rc<Code>,
    pub(crate) index: usize,
    pub(crate) before: Instruction,
    pub(crate) after: Instruction,
    pub(crate) operand_types: [Name; 2],
}

pub(crate) fn note_program(agent: &Agent, code: &Rc<Code>) -> Option<()> {
    agent.optimizer.profiler.as_ref().map(|profiler| profiler.programs.borrow_mut().push(code.clone()))
}

/// As `typeof`, but it tells how a Number is held.
pub(super) fn operand_type(operand: Value) -> Name {
    match operand {
        Value::Integer(_) => name!("integer"),
        Value::Float(_) => name!("double"),
        Value::Null => name!("null"),
        other => other.type_of(),
    }
}
