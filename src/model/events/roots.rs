//! What stays reachable for good, apart from the realm: the host never forgets a module.

use std::cell::RefCell;
use std::rc::Rc;

use crate::ground::heap::AnyGc;
use crate::ground::syntax::Source;
use crate::model::environment::Environment;
use crate::model::execution::Agent;
use crate::model::execution::coroutine::Coroutine;
use crate::model::modules::Module;

/// The record of each module with its source, and the home of each module's context. It only grows.
#[derive(Default)]
pub(crate) struct ModuleRoots(pub(crate) RefCell<Vec<(AnyGc, Option<Rc<Source>>)>>);

pub(crate) fn note_module(agent: &Agent, module: &Module, environment: &Environment) {
    agent.record::<ModuleRoots>().0.borrow_mut().push((environment.0.erase(), Some(module.source().clone())));
}

pub(crate) fn note_module_context(agent: &Agent, home: &Coroutine) {
    agent.record::<ModuleRoots>().0.borrow_mut().push((home.0.erase(), None));
}
