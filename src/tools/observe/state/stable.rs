//! A state without what an unrelated line of the program would shift.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::JobCauseState::{Fulfilled, Rejected, Resolved};
use super::{
    BindingState, BuiltInGlobals, ContextState, HeapObject, JobState, OperationState, PrivateRecordState,
    PropertyState, Queues, ReactionState, RecordKind, RecordState, SlotContents, State, UnlistedBindings, ValueState,
    ValueType, find_by_id,
};

/// Each of these is numbered apart from the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Context,
    Record,
    PrivateRecord,
    Object,
    Job,
}

/// Gives each part its new id when it is first named.
#[derive(Default)]
struct Numbering {
    ids: FxHashMap<(Part, u32), u32>,
    counts: FxHashMap<Part, u32>,
    /// The parts that have been named and not yet copied, by their old ids.
    uncopied: VecDeque<(Part, u32)>,
}

impl State {
    /// The same state for a snapshot, whose text and JSON stay the same when an unrelated line is added to the program.
    ///
    /// Ids are numbered by first appearance. The step is 0. Lines, columns, the times of timers and captured stack
    /// traces are left out, and so is whatever no context, job, global or module leads to, such as a script's completion
    /// value. What the program itself computed or printed is kept as it is.
    ///
    /// ```
    /// use ref262::{Moment, State};
    ///
    /// let short = State::of_script("let a = {};\ndebugger;", Moment::line(2))?;
    /// let long = State::of_script("[1, 2].map(x => ({ x }));\nlet a = {};\ndebugger;", Moment::line(3))?;
    /// assert_eq!(short.stable().to_string(), long.stable().to_string());
    /// # Ok::<(), ref262::observe::MomentError>(())
    /// ```
    #[must_use]
    pub fn stable(&self) -> State {
        let mut ids = Numbering::default();
        let mut stable = State {
            version: self.version,
            file: self.file.clone(),
            statement: self.statement.clone(),
            excerpt: self.excerpt.clone(),
            output: self.output.clone(),

            ..State::default()
        };
        for record in self.environments.iter().filter(|it| matches!(it.kind, RecordKind::Global | RecordKind::Module)) {
            // In this order the global record is E3, as it is in every other state.
            for id in [record.object_record, record.declarative_record, Some(record.id)].into_iter().flatten() {
                ids.id(Part::Record, id);
            }
        }
        stable.stack = self.stack.iter().map(|context| ids.context(context)).collect();
        stable.operations = self.operations.iter().map(|operation| ids.operation(operation)).collect();
        for context in self.awaiting_contexts() {
            ids.id(Part::Context, context.id);
        }
        ids.copy_named_parts(self, &mut stable);
        stable.queues =
            Queues::from_each(self.queues.each().map(|(_, jobs)| jobs.iter().map(|job| ids.job(job)).collect()));
        stable.unlisted = self.unlisted.iter().map(|it| ids.unlisted(self, it)).collect();
        stable.built_in_globals = BuiltInGlobals(self.built_in_globals.0.as_ref().map(|it| ids.unlisted(self, it)));
        ids.copy_named_parts(self, &mut stable);
        stable
    }

    /// The suspended contexts that belong to no generator, so that nothing else in a state leads to them.
    fn awaiting_contexts(&self) -> impl Iterator<Item = &ContextState> {
        let slots = self.heap.iter().flat_map(|object| &object.slots);
        let of_generators: FxHashSet<u32> = slots
            .filter_map(|slot| if let SlotContents::Context(id) = slot.contents { Some(id) } else { None })
            .collect();
        self.suspended.iter().filter(move |context| !of_generators.contains(&context.id))
    }
}

impl Numbering {
    fn id(&mut self, part: Part, old: u32) -> u32 {
        *self.ids.entry((part, old)).or_insert_with(|| {
            self.uncopied.push_back((part, old));
            *self.counts.entry(part).and_modify(|count| *count += 1).or_insert(1)
        })
    }

    fn renumber<'a>(&mut self, part: Part, ids: impl IntoIterator<Item = &'a mut Option<u32>>) {
        ids.into_iter().flatten().for_each(|id| *id = self.id(part, *id));
    }

    fn values<'a>(&mut self, values: impl IntoIterator<Item = &'a mut ValueState>) {
        self.renumber(Part::Object, values.into_iter().map(|value| &mut value.id));
    }

    /// Parts are copied in the order in which they were named, which keeps each list sorted by id.
    fn copy_named_parts(&mut self, old: &State, new: &mut State) {
        while let Some((part, id)) = self.uncopied.pop_front() {
            match part {
                Part::Context => {
                    new.suspended.extend(find_by_id(&old.suspended, id, |it| it.id).map(|it| self.context(it)))
                }
                Part::Record => new.environments.extend(old.environment(id).map(|it| self.record(old, it))),
                Part::PrivateRecord => {
                    let record = find_by_id(&old.private_environments, id, |it| it.id);
                    new.private_environments.extend(record.map(|it| self.private_record(it)));
                }
                Part::Object => new.heap.extend(old.object(id).map(|it| self.object(it))),
                Part::Job => {}
            }
        }
    }

    fn context(&mut self, context: &ContextState) -> ContextState {
        let id = self.id(Part::Context, context.id);
        let mut context = ContextState { id, line: None, column: None, ..context.clone() };
        self.renumber(Part::Record, [&mut context.variable_environment, &mut context.lexical_environment]);
        self.renumber(Part::PrivateRecord, [&mut context.private_environment]);
        context
    }

    fn record(&mut self, state: &State, record: &RecordState) -> RecordState {
        let mut new = RecordState { id: self.id(Part::Record, record.id), ..record.clone() };
        self.renumber(Part::Record, [&mut new.outer, &mut new.object_record, &mut new.declarative_record]);
        let fields = [&mut new.function_object, &mut new.binding_object, &mut new.this_value, &mut new.new_target];
        self.values(fields.into_iter().flatten());
        self.bindings(state, record, &mut new.bindings);
        new
    }

    fn bindings(&mut self, state: &State, record: &RecordState, bindings: &mut [BindingState]) {
        for binding in bindings {
            let mut holders =
                state.prototype_chain(record.binding_object.as_ref()).filter_map(|it| state.object(it.id?));
            if binding.name == PropertyState::STACK
                && holders.find_map(|it| it.property(&binding.name)).is_some_and(PropertyState::is_stack_trace)
            {
                binding.value = Some(stack_trace());
            }
            self.values(&mut binding.value);
            self.renumber(Part::Record, binding.import.as_mut().map(|import| &mut import.environment));
        }
    }

    fn unlisted(&mut self, state: &State, unlisted: &UnlistedBindings) -> UnlistedBindings {
        let mut new = UnlistedBindings { environment: self.id(Part::Record, unlisted.environment), ..unlisted.clone() };
        if let Some(record) = state.environment(unlisted.environment) {
            self.bindings(state, record, &mut new.bindings);
        }
        new
    }

    fn private_record(&mut self, record: &PrivateRecordState) -> PrivateRecordState {
        let mut record = PrivateRecordState { id: self.id(Part::PrivateRecord, record.id), ..record.clone() };
        self.renumber(Part::PrivateRecord, [&mut record.outer]);
        record
    }

    fn object(&mut self, object: &HeapObject) -> HeapObject {
        let mut object = HeapObject { id: self.id(Part::Object, object.id), defined_at: None, ..object.clone() };
        for property in &mut object.properties {
            if property.is_stack_trace() {
                property.value = stack_trace();
            }
            self.values([&mut property.value].into_iter().chain(&mut property.get).chain(&mut property.set));
        }
        for slot in &mut object.slots {
            match &mut slot.contents {
                SlotContents::Value(value) => self.values([value]),
                SlotContents::List(values) => self.values(values),
                SlotContents::Entries(entries) => self.values(entries.iter_mut().flat_map(|(key, value)| [key, value])),
                SlotContents::Text(_) => {}
                SlotContents::Reactions(reactions) => {
                    for ReactionState { on_fulfilled, on_rejected, promise, context, place, .. } in reactions {
                        self.values([on_fulfilled, on_rejected, promise].into_iter().flatten());
                        self.renumber(Part::Context, [context]);
                        *place = None;
                    }
                }
                SlotContents::Context(id) => *id = self.id(Part::Context, *id),
                SlotContents::Environment(id) => *id = self.id(Part::Record, *id),
            }
        }
        self.values(&mut object.prototype);
        object
    }

    /// Without its arguments, whose text can have ids in it.
    fn operation(&mut self, operation: &OperationState) -> OperationState {
        let mut operation = operation.clone();
        self.renumber(Part::Context, [&mut operation.context]);
        (operation.details.this, operation.details.new_target, operation.details.arguments) = (None, None, None);
        operation
    }

    fn job(&mut self, job: &JobState) -> JobState {
        let mut job =
            JobState { id: self.id(Part::Job, job.id), enqueued_at: None, place: None, due: None, ..job.clone() };
        self.values(&mut job.callback);
        if let Some(Fulfilled(promise) | Rejected(promise) | Resolved(promise)) = &mut job.cause {
            *promise = self.id(Part::Object, *promise);
        }
        self.renumber(Part::Context, [&mut job.enqueued_by, &mut job.context]);
        job
    }
}

fn stack_trace() -> ValueState {
    ValueState::new(ValueType::Opaque, "(stack trace)")
}
