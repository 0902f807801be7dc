//! Loading, linking and evaluating modules (16.2).
//!
//! The algorithms recurse as the specification's do, on a native stack that grows with the depth of the graph.

mod async_evaluation;
mod cyclic;
mod dynamic;
mod entries;
mod evaluation;
mod exports;
mod linking;
mod loading;
mod namespace;
mod record;
mod request;
mod source_text;
mod synthetic;

pub(crate) use cyclic::get_imported_module;
pub(crate) use dynamic::{evaluate_import_call, import_meta};
pub(crate) use evaluation::Obstacle;
pub(crate) use namespace::Namespace;
pub use record::Module;
pub(crate) use record::ModuleFields;
pub(crate) use request::ModuleRequest;
pub(crate) use synthetic::{EvaluationSteps, create_default_export_synthetic_module, parse_json_module};

use std::fmt::Display;

use crate::model::builtins::promise::{PromiseData, PromiseState, host_promise_rejection_tracker};
use crate::model::execution::{Agent, Intrinsic, Location, RejectionOperation, StackFrame};
use crate::model::objects::error::ErrorData;
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::{Abrupt, Attributes, key};

impl Agent {
    /// Throws an error about a place in code that is not running, such as an import declaration.
    pub(crate) fn throw_error_at(
        &self,
        prototype: &'static Intrinsic,
        message: &dyn Display,
        location: Option<Location>,
    ) -> Abrupt {
        let place = location.map(|it| StackFrame { location: Some(it), ..StackFrame::default() });
        let stack = place.into_iter().chain(self.frames()).collect();
        let error = Object::inheriting(self, prototype, ObjectKind::slots(ErrorData::new(stack)));
        error.store_value(key!("message"), message.to_string(), Attributes::NON_ENUMERABLE);
        self.throw(error)
    }

    /// For a promise whose outcome Rust code reads, in place of a reaction.
    pub(crate) fn mark_as_handled(&self, promise: &Object) {
        if let Some(data) = promise.slots::<PromiseData>()
            && !data.is_handled.replace(true)
            && data.state.get() == PromiseState::Rejected
        {
            host_promise_rejection_tracker(self, promise, RejectionOperation::Handle);
        }
    }
}
