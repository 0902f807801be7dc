//! Copies the stack and the queues from the running machine.

use super::copier::{BYTES_PER_LOOKUP, Copier};
use super::{ContextCopy, JobCopy};
use crate::ground::heap::Trace;
use crate::hosts::Queue;
use crate::model::environment::PrivateEnvironment;
use crate::model::execution::{Agent, ExecutionContext, Job};
use crate::model::types::{Name, Value};
use crate::tools::observe::{JobCauseState, PrivateRecordState};
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::time::Duration;

impl Copier {
    pub(super) fn context(&mut self, context: &ExecutionContext, registers: &[Value]) -> ContextCopy {
        context.private_environment().inspect(|record| self.copy_private_records(record));
        let edges = self.edges(|tracer| {
            context.trace(tracer);
            registers.trace(tracer);
        });
        ContextCopy {
            id: context.id(),
            kind: context.kind(),
            is_default_constructor: context.is_default_constructor(),
            phase: context.phase(),
            function: context.function().map(|function| self.node(&function.0)),
            lexical_environment: context.lexical_environment().map(|record| self.node(&record.0)),
            variable_environment: context.variable_environment().map(|record| self.node(&record.0)),
            location: context.location(),
            private_environment: context.private_environment().map(PrivateEnvironment::id),
            edges: edges.into(),
        }
    }

    fn copy_private_records(&mut self, innermost: &PrivateEnvironment) {
        for record in innermost.chain() {
            let Entry::Vacant(entry) = self.machine.private_records.entry(record.id()) else { return };
            let names: Vec<_> = record.names().map(Name::to_string).collect();
            self.bytes += BYTES_PER_LOOKUP + names.iter().map(|name| 2 * size_of_val(name) + name.len()).sum::<usize>();
            entry.insert(PrivateRecordState {
                id: record.id(),
                outer: record.outer().map(PrivateEnvironment::id),
                names,
            });
        }
    }

    /// Copies the contexts from `start` up.
    pub(super) fn copy_stack(&mut self, agent: &Agent, start: usize) {
        let (stack, copied) = (agent.stack(), self.machine.stack.now().len());
        let mut copies = Vec::with_capacity(stack.len() - start);
        for (index, context) in stack.iter().enumerate().skip(start) {
            // A callee's registers start among its caller's.
            let end = stack.get(index + 1).map_or(context.top, |callee| callee.base.min(context.top));
            let registers = agent.stack.registers.get(context.base as usize..end as usize).unwrap_or_default();
            let mut copy = self.context(context, registers);
            // Most changes are to the position alone, and need not keep these twice.
            match self.machine.stack.now().get(index) {
                Some(old) if old.edges == copy.edges => copy.edges = old.edges.clone(),
                _ => self.bytes += size_of_val(&*copy.edges),
            }
            copies.push(copy);
        }
        self.bytes += self.machine.stack.splice(self.now(), start..copied, copies);
    }

    pub(super) fn job(&mut self, job: &Job, due: Option<Duration>) -> Rc<JobCopy> {
        self.bytes += size_of::<JobCopy>() + BYTES_PER_LOOKUP;
        Rc::new(JobCopy {
            id: job.id(),
            kind: job.kind(),
            resumes: job.resumed_context(),
            callback: job.callback().map(|callback| self.node(&callback.0)),
            enqueued_by: job.enqueued_by(),
            enqueued_at: job.enqueued_at().cloned(),
            place: job.place().cloned(),
            cause: JobCauseState::of(job),
            due,
            edges: self.edges(|tracer| job.trace(tracer)),
        })
    }

    pub(super) fn copy_loop_phase(&mut self, agent: &Agent) {
        if self.machine.loop_phase.now().first().copied() != agent.loop_phase() {
            self.bytes += self.machine.loop_phase.replace(self.now(), agent.loop_phase().into_iter().collect());
        }
    }

    pub(super) fn copy_queues(&mut self, agent: &Agent) {
        if !self.has_room_for::<JobCopy>(agent.waiting_job_count()) {
            return;
        }
        let mut queues: [Vec<_>; Queue::ALL.len()] = Default::default();
        agent.each_waiting_job(|waiting| queues[waiting.queue as usize].push(self.job(waiting.job, waiting.due)));
        let when = self.now();
        self.machine.queues.iter_mut().zip(queues).for_each(|(queue, jobs)| self.bytes += queue.replace(when, jobs));
    }
}
