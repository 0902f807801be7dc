//! The instructions that step through iterators and through an object's keys.

use super::announcing::Pending;
use super::step::Step;
use crate::model::bytecode::{Label, Register};
use crate::model::execution::Agent;
use crate::model::objects::array::fill_new_array;
use crate::model::objects::for_in::{ForInIterator, enumerate_object_properties};
use crate::model::operations::{
    IteratorKind, IteratorRecord, call, get_iterator_of, iterator_complete, iterator_value, require_iterator_result,
    to_object,
};
use crate::model::types::{Certain, Completion, Value};

impl Step<'_> {
    /// GetIterator, with a message that quotes the expression.
    pub(super) fn iterator_of(&mut self, value: &Value, kind: IteratorKind) -> Completion<IteratorRecord> {
        let (code, index) = (self.code, self.agent.stack.running().pc - 1);
        let subject = std::fmt::from_fn(|out| match code.quoted_text(index) {
            Some(text) => out.write_str(text),
            None => write!(out, "{value}"),
        });
        get_iterator_of(self.agent, value, kind, &subject)
    }

    pub(super) fn get_iterator(&mut self, record: Register, value: Register, kind: IteratorKind) -> Completion<()> {
        let value = self.get(value);
        let IteratorRecord { iterator, next_method, done } = self.iterator_of(&value, kind)?;
        self.set(record, iterator);
        self.set(record + 1, next_method);
        self.set(record + 2, done);
        Ok(())
    }

    /// Has `work` use the Iterator Record in three registers, unless it is done.
    #[inline]
    pub(super) fn with_iterator<T>(
        &mut self,
        record: Register,
        work: impl FnOnce(&mut Agent, &mut IteratorRecord) -> Completion<T>,
    ) -> Completion<Option<T>> {
        if matches!(self.get(record + 2), Value::True) {
            return Ok(None);
        }
        let mut iterator =
            IteratorRecord { iterator: self.object(record), next_method: self.get(record + 1), done: false };
        let result = work(self.agent, &mut iterator);
        self.set(record + 2, iterator.done);
        result.map(Some)
    }

    pub(super) fn iterator_step_value(&mut self, to: Register, record: Register, on_done: Label) -> Completion<()> {
        let next = self.with_iterator(record, |agent, iterator| iterator.step_value(agent))?;
        self.set_or_jump(to, next.flatten(), on_done)
    }

    /// Steps 8.a to 8.f of ForIn/OfBodyEvaluation.
    pub(super) fn next_value(&mut self, to: Register, record: Register, on_done: Label) -> Completion<()> {
        let next = self.with_iterator(record, |agent, iterator| {
            // An iterator that fails, or ends, is not closed.
            iterator.done = true;
            let result = call(agent, &iterator.next_method, &(&iterator.iterator).into(), &[])?;
            let result = require_iterator_result(agent, result)?;
            if iterator_complete(agent, &result)? {
                return Ok(None);
            }
            let value = iterator_value(agent, &result)?;
            iterator.done = false;
            Ok(Some(value))
        })?;
        self.set_or_jump(to, next.flatten(), on_done)
    }

    fn set_or_jump(&mut self, to: Register, value: Option<Value>, on_none: Label) -> Completion<()> {
        let is_none = value.is_none();
        self.set(to, value.unwrap_or_default());
        if is_none { self.jump(on_none) } else { Ok(()) }
    }

    pub(super) fn iterator_to_array(&mut self, to: Register, record: Register) -> Completion<()> {
        let values = self.with_iterator(record, |agent, iterator| iterator.remaining_values(agent))?;
        let array = fill_new_array(self.agent, &mut values.unwrap_or_default());
        self.set(to, array);
        Ok(())
    }

    pub(super) fn iterator_close(&mut self, record: Register, pending: Option<Register>) -> Completion<()> {
        let completion = pending.map_or(Ok(Pending::NORMAL), |pending| self.pending(pending));
        // The instructions that follow pass a pending throw on, from the place where it was thrown.
        let is_throw = completion.is_err();
        match self.with_iterator(record, |agent, iterator| iterator.close(agent, completion)) {
            Err(abrupt) if is_throw => abrupt.catch().map(drop),
            closed => closed.map(drop),
        }
    }

    /// The value is neither undefined nor null.
    pub(super) fn enumerate_object_properties(&mut self, to: Register, value: Register) {
        let object = to_object(self.agent, &self.get(value)).certainly();
        self.set(to, enumerate_object_properties(self.agent, object));
    }

    pub(super) fn next_property_key(&mut self, to: Register, iterator: Register, on_done: Label) -> Completion<()> {
        let next = self.object(iterator).slots::<ForInIterator>().map_or(Ok(None), |it| it.next(self.agent))?;
        self.set_or_jump(to, next.as_ref().map(Value::from), on_done)
    }
}
