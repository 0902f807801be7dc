//! Loading, linking and evaluating modules (16.2).

use std::cell::RefCell;

use crate::environment::Environment;
use crate::heap::{Gc, traced};

/// A Module Record.
#[derive(Clone)]
pub struct Module(Gc<RefCell<Option<Environment>>>);
traced!(Module { 0 });

impl Module {
    /// \[\[Environment]], once the module is linked.
    pub fn environment(&self) -> Option<Environment> {
        self.0.borrow().clone()
    }
}

pub(crate) fn evaluate_import_call(
    agent: &mut crate::execution::Agent,
    _specifier: &crate::types::Value,
    _options: &crate::types::Value,
) -> crate::types::Completion<crate::types::Value> {
    Err(agent.type_error("not implemented yet"))
}

pub(crate) fn import_meta(agent: &mut crate::execution::Agent) -> crate::types::Completion<crate::types::Value> {
    Err(agent.type_error("not implemented yet"))
}
