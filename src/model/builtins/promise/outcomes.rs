//! What the element functions of one `Promise.all`, `allSettled` or `any` share.

use std::cell::{Cell, RefCell};

use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{Gc, traced};
use crate::model::builtins::growth::append;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{Completion, Value};

/// The list of values or of errors, and how many are still missing.
pub(super) struct Outcomes {
    list: RefCell<Vec<Option<Value>>>,
    remaining_elements_count: Cell<usize>,
    /// The resolving function to call once none is missing.
    pub(super) settle: Object,
    charge: Charge,
}
traced!(Outcomes { list, settle });

/// One place in the list. The functions that hold it are \[\[AlreadyCalled]] once it is filled.
#[derive(Clone)]
pub(super) struct Element {
    pub(super) outcomes: Gc<Outcomes>,
    index: usize,
}
traced!(Element { outcomes });

impl Outcomes {
    /// The count starts at one, which stands for the iteration, so it cannot reach zero until that has ended.
    pub(super) fn new(settle: Object) -> Gc<Self> {
        let (list, charge) = Default::default();
        Gc::new(Outcomes { list, remaining_elements_count: Cell::new(1), settle, charge })
    }

    pub(super) fn append_element(outcomes: &Gc<Self>, agent: &Agent) -> Completion<Element> {
        let mut list = outcomes.list.borrow_mut();
        append(agent, &mut list, None)?;
        outcomes.charge.set(list.capacity() * size_of::<Value>());
        Ok(Element { outcomes: outcomes.clone(), index: list.len() - 1 })
    }

    pub(super) fn count_up(&self) {
        self.remaining_elements_count.update(|count| count + 1);
    }

    /// Gives the list when the count reaches zero.
    pub(super) fn count_down(&self) -> Option<Vec<Value>> {
        self.remaining_elements_count.update(|count| count - 1);
        (self.remaining_elements_count.get() == 0).then(|| self.list.take().into_iter().flatten().collect())
    }
}

impl Element {
    pub(super) fn is_already_called(&self) -> bool {
        !matches!(self.outcomes.list.borrow().get(self.index), Some(None))
    }

    pub(super) fn fill(&self, outcome: Value) {
        self.outcomes.list.borrow_mut()[self.index] = Some(outcome);
    }
}
