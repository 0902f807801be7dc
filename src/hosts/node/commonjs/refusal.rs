//! Why a module cannot be had, with the `code` that Node gives that reason.

use crate::model::builtins::error::{PROTOTYPE, TYPE_ERROR_PROTOTYPE};
use crate::model::execution::{Agent, Location};
use crate::model::types::{Abrupt, Attributes, key};

/// The message may quote paths and specifiers, and never the contents of a file.
#[derive(Clone)]
pub(super) struct Refusal {
    pub(super) code: &'static str,
    pub(super) message: String,
}

const TYPE_ERRORS: &[&str] = &[
    "ERR_IMPORT_ATTRIBUTE_MISSING",
    "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE",
    "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED",
    "ERR_INVALID_ARG_TYPE",
    "ERR_INVALID_ARG_VALUE",
    "ERR_INVALID_MODULE_SPECIFIER",
    "ERR_PACKAGE_IMPORT_NOT_DEFINED",
    "ERR_UNKNOWN_FILE_EXTENSION",
];

impl Refusal {
    pub(super) fn new(code: &'static str, message: impl Into<String>) -> Refusal {
        Refusal { code, message: message.into() }
    }

    pub(super) fn throw(self, agent: &Agent) -> Abrupt {
        self.throw_at(agent, None)
    }

    pub(super) fn throw_at(self, agent: &Agent, location: Option<Location>) -> Abrupt {
        let prototype = if TYPE_ERRORS.contains(&self.code) { &TYPE_ERROR_PROTOTYPE } else { &PROTOTYPE };
        let abrupt = agent.throw_error_at(prototype, &self.message, location);
        if let Some(error) = abrupt.thrown().and_then(|thrown| thrown.value.as_object()) {
            error.store_value(key!("code"), self.code, Attributes::all());
        }
        abrupt
    }
}
