//! The errors that bindings cause.

use crate::model::builtins::error::{REFERENCE_ERROR_PROTOTYPE, SYNTAX_ERROR_PROTOTYPE, TYPE_ERROR_PROTOTYPE};
use crate::model::events::{Detail, Event, Op};
use crate::model::execution::Agent;
use crate::model::objects::error::Cause;
use crate::model::types::{Abrupt, Name};

/// What went wrong with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum BindingFault {
    /// No record has it.
    NotDefined,
    /// It was used in its temporal dead zone.
    Uninitialized,
    /// It is immutable.
    AssignmentToConstant,
    /// A second declaration clashes with it.
    AlreadyDeclared,
    /// `this` was used before `super()` returned.
    ThisBeforeSuper,
    /// `super()` returned for a second time.
    SuperCalledTwice,
}

impl Agent {
    #[cold]
    pub(crate) fn binding_error(&self, fault: BindingFault, name: &Name) -> Abrupt {
        self.emit(|| Event::uncited(Op::BindingFault).name(name).detail(Detail::Fault(fault)));
        let (prototype, message) = match fault {
            BindingFault::NotDefined => (&REFERENCE_ERROR_PROTOTYPE, format!("{name} is not defined")),
            BindingFault::Uninitialized => {
                (&REFERENCE_ERROR_PROTOTYPE, format!("Cannot access '{name}' before initialization"))
            }
            BindingFault::AssignmentToConstant => (&TYPE_ERROR_PROTOTYPE, format!("Assignment to constant '{name}'")),
            BindingFault::AlreadyDeclared => (&SYNTAX_ERROR_PROTOTYPE, format!("'{name}' has already been declared")),
            BindingFault::ThisBeforeSuper => (
                &REFERENCE_ERROR_PROTOTYPE,
                "A derived constructor must call super() before it uses 'this' or returns".to_owned(),
            ),
            BindingFault::SuperCalledTwice => {
                (&REFERENCE_ERROR_PROTOTYPE, "super() may be called only once".to_owned())
            }
        };
        self.throw_error(prototype, &message).because(Cause::Binding {
            fault,
            name: name.clone(),
            host: self.hooks().name(),
        })
    }
}
