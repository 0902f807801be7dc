//! The numbers by which events and states name what a run makes.

use std::cell::Cell;

/// Each kind counts from 1, apart from the others.
#[derive(Clone, Default)]
pub(crate) struct Ids {
    object: Cell<u32>,
    environment: Cell<u32>,
    private_environment: Cell<u32>,
    context: Cell<u32>,
    job: Cell<u32>,
}

#[inline]
fn next(counter: &Cell<u32>) -> u32 {
    counter.set(counter.get().wrapping_add(1));
    counter.get()
}

impl Ids {
    /// For what a debugger makes, so that the run's own ids stay as they would have been.
    pub(crate) fn apart() -> Ids {
        let [object, environment, private_environment, context, job] = [1_000_000_000; 5].map(Cell::new);
        Ids { object, environment, private_environment, context, job }
    }

    #[inline]
    pub(crate) fn next_object(&self) -> u32 {
        next(&self.object)
    }

    /// Makes the next object take no id, for one that no program can get hold of. Pass the result to `resume_objects`.
    pub(crate) fn skip_object(&self) -> u32 {
        self.object.replace(u32::MAX)
    }

    pub(crate) fn resume_objects(&self, last: u32) {
        self.object.set(last);
    }

    #[inline]
    pub(crate) fn next_environment(&self) -> u32 {
        next(&self.environment)
    }

    pub(crate) fn next_private_environment(&self) -> u32 {
        next(&self.private_environment)
    }

    #[inline]
    pub(crate) fn next_job(&self) -> u32 {
        next(&self.job)
    }

    /// Contexts count from 0, which the first realm's takes.
    #[inline]
    pub(crate) fn next_context(&self) -> u32 {
        next(&self.context).wrapping_sub(1)
    }
}
