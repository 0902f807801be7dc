//! The modules that the embedder started and that still wait at a top-level `await`.

use std::cell::RefCell;

use super::promises::outcome;
use super::{Error, ErrorLocation, Exception};
use crate::ground::heap::traced;
use crate::model::modules::Module;
use crate::model::objects::Object;

#[derive(Default)]
pub(super) struct UnfinishedModules {
    waiting: RefCell<Vec<Waiting>>,
}
traced!(UnfinishedModules { waiting });

struct Waiting {
    module: Module,
    evaluated: Object,
    /// Whether the event loop has run dry on it. The embedder may yet settle what it waits for.
    has_stalled: bool,
}
traced!(Waiting { module, evaluated });

impl UnfinishedModules {
    pub(super) fn add(&self, module: Module, evaluated: Object) {
        self.waiting.borrow_mut().push(Waiting { module, evaluated, has_stalled: false });
    }

    /// Forgets those that have finished, as far as the first that has failed.
    pub(super) fn report_finished(&self) -> Result<(), Error> {
        for finished in self.waiting.borrow_mut().extract_if(.., |it| outcome(&it.evaluated).is_some()) {
            if let Some(Err(reason)) = outcome(&finished.evaluated) {
                let thrown = finished.module.evaluation_error();
                return Err(Error::Uncaught(thrown.map_or_else(|| Exception::of_reason(reason), Exception::new)));
            }
        }
        Ok(())
    }

    /// For when the event loop has run dry. No module is reported twice.
    pub(super) fn report_stalled(&self) -> Result<(), Error> {
        let mut waiting = self.waiting.borrow_mut();
        let place = waiting.iter().find(|it| !it.has_stalled).map(|it| it.module.awaiting_at());
        waiting.iter_mut().for_each(|it| it.has_stalled = true);
        place.map_or(Ok(()), |place| Err(Error::UnsettledAwait(place.as_ref().map(ErrorLocation::of))))
    }
}
