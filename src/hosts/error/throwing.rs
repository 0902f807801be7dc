//! From a completion to an error, and back.

use super::{Error, ErrorLocation, Exception};
use crate::ground::heap::traced;
use crate::model::builtins::error::{PROTOTYPE, SYNTAX_ERROR_PROTOTYPE};
use crate::model::execution::Agent;
use crate::model::objects::{InternalSlots, Object, ObjectKind};
use crate::model::types::{Abrupt, Attributes, Halt, Thrown, key};

/// An error that has no value to throw yet. Making one takes an agent, which `?` does not have, so the error travels
/// in a stand-in object as far as the end of the native function.
struct Carried(Error);
traced!(Carried {});

impl InternalSlots for Carried {}

fn carried_by(abrupt: &Abrupt) -> Option<Error> {
    Some(abrupt.thrown()?.value.as_object()?.slots::<Carried>()?.0.clone())
}

/// What a native function throws when its steps end in `abrupt`.
pub(in crate::hosts) fn throw_if_carried(agent: &Agent, abrupt: Abrupt) -> Abrupt {
    carried_by(&abrupt).map_or(abrupt, |error| error.throw(agent))
}

impl Error {
    /// This error as a completion, which is what `?` makes of it in a native function.
    ///
    /// An exception is thrown again as the very same value, and a halt stays a halt. A syntax error becomes a
    /// SyntaxError, an exception from another thread an Error with its name and message, and the rest a TypeError.
    pub fn throw(self, agent: &Agent) -> Abrupt {
        self.original().unwrap_or_else(|| match (&self, self.exception()) {
            (Error::Syntax { error, .. }, _) => {
                agent.throw_error_at(&SYNTAX_ERROR_PROTOTYPE, error, self.location().map(ErrorLocation::to_location))
            }
            (_, Some(exception)) => {
                let error = agent.create_error(&PROTOTYPE);
                let message = exception.message().map_or_else(|| exception.to_string(), str::to_owned);
                error.store_value(key!("message"), message, Attributes::NON_ENUMERABLE);
                if let Some(name) = exception.name() {
                    error.store_value(key!("name"), name, Attributes::NON_ENUMERABLE);
                }
                agent.throw(error)
            }
            (_, None) => agent.type_error(&self),
        })
    }

    /// The completion that this was made from, if there was one and this thread has it.
    fn original(&self) -> Option<Abrupt> {
        if let Error::Halted(halt) = self { Some((*halt).into()) } else { self.thrown().map(Abrupt::from) }
    }
}

impl From<Error> for Abrupt {
    fn from(error: Error) -> Self {
        error.original().unwrap_or_else(|| {
            let message = error.to_string();
            let stand_in = Object::with_id(0, None, ObjectKind::slots(Carried(error)));
            stand_in.store_value(key!("message"), message, Attributes::all());
            Thrown { value: stand_in.into(), location: None }.into()
        })
    }
}

impl From<Abrupt> for Error {
    fn from(abrupt: Abrupt) -> Self {
        carried_by(&abrupt).unwrap_or_else(|| match abrupt.thrown() {
            Some(thrown) => Error::Uncaught(Exception::new(thrown.clone())),
            None => Error::Halted(abrupt.halt().unwrap_or(Halt::Stopped)),
        })
    }
}
