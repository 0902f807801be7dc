//! Reads a state from a copy of the machine.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    Contents, ContextCopy, Fields, JobCopy, Key, MachineCopy, Member, NodeId, ObjectFields, SlotPart, ValueCopy,
};
use crate::model::execution::Location;
use crate::model::types::{JsString, Name, PropertyKey, Value};
use crate::tools::observe::state::value::{Form, LONGEST_IN_EVENT, start_of};
use crate::tools::observe::{
    ContextState, Extent, JobState, Position, PrivateRecordState, Queues, State, TooLarge, ValueState, ValueType,
    line_excerpt,
};

/// The nodes that were reachable at one step, as they were then.
pub(super) struct StateReader<'a> {
    pub(super) machine: &'a MachineCopy,
    pub(super) step: u64,
    pub(super) extent: Extent,
    /// Whether long values are cut, as in an event, and whether long names are.
    pub(super) is_brief: bool,
    pub(super) cuts_names: bool,
    /// How many of an object's properties or entries, and of a record's bindings, are listed.
    pub(super) most_items: usize,
    pub(super) most_bindings: usize,
    pub(super) reached: FxHashMap<NodeId, NodeAtStep<'a>>,
}

pub(super) struct NodeAtStep<'a> {
    pub(super) fields: Cow<'a, [Fields]>,
    pub(super) elements: Cow<'a, [Option<ValueCopy>]>,
    pub(super) members: Cow<'a, [Option<Member>]>,
}

impl NodeAtStep<'_> {
    pub(super) fn members(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().flatten()
    }

    /// About how much of a state it becomes, with the JSON or the text that is made of that.
    pub(super) fn state_bytes(&self, slots: &[SlotPart]) -> usize {
        const BYTES_PER_PART: usize = 400;
        let text = |held: &ValueCopy| match held {
            ValueCopy::Primitive(Value::String(string)) => 6 * string.len(),
            // This stands for the time too, which grows faster than the digits.
            ValueCopy::Primitive(Value::BigInt(bigint)) => (bigint.bits() * (1 + bigint.bits().isqrt() / 64)) as usize,
            _ => 0,
        };
        let member = |member: &Member| {
            let key = match &member.key {
                Key::Property(key) => text(&ValueCopy::Primitive(key.into())),
                Key::Entry(key) => text(key),
            };
            key + if let Contents::Value(value) = &member.contents { text(value) } else { 0 }
        };
        let slot = |part: &SlotPart| part.values().map(text).sum();
        let parts =
            self.elements.iter().flatten().map(text).chain(self.members().map(member)).chain(slots.iter().map(slot));
        parts.fold(BYTES_PER_PART, |sum, text| sum.saturating_add(BYTES_PER_PART).saturating_add(text))
    }

    fn binding(&self, name: &Name) -> Option<&Member> {
        self.members().find(|member| matches!(&member.key, Key::Property(PropertyKey::Name(it)) if it == name))
    }
}

impl MachineCopy {
    /// What the event of `step` is about, which is a root for that one step.
    pub(super) fn event_subjects_at(&self, step: u64) -> impl Iterator<Item = NodeId> {
        let first = self.event_subjects.partition_point(|(at, _)| *at < step);
        self.event_subjects[first..].iter().take_while(move |(at, _)| *at == step).map(|(_, subject)| *subject)
    }

    /// The state at `step`, without its statement and output.
    pub(in crate::tools::observe) fn state(&self, step: u64, extent: Extent) -> Result<State, TooLarge> {
        let (stack, queues) = (self.stack.at(step), self.queues.each_ref().map(|queue| queue.at(step)));
        let lasting = self.roots.iter().filter(|(since, _)| *since <= step).map(|(_, root)| *root);
        let mut roots: Vec<_> = lasting.chain(self.event_subjects_at(step)).collect();
        roots.extend(stack.iter().flat_map(|context| context.edges.iter()));
        roots.extend(queues.iter().flat_map(|jobs| jobs.iter()).flat_map(|job| job.targets()));
        let mut reader = StateReader::new(self, step, extent);
        reader.reach(roots)?;

        let (mut state, mut suspended) = (reader.state_with_stack(&stack), Vec::new());
        for (&node, reached) in &reader.reached {
            match reached.fields.first() {
                Some(Fields::Object(fields)) => state.heap.extend(reader.object(node, fields)),
                Some(Fields::Record(fields)) => state.environments.push(reader.record(node, fields)),
                Some(Fields::Suspended(context)) => suspended.push(context),
                Some(Fields::Symbol(_)) | None => {}
            }
        }
        state.heap.sort_unstable_by_key(|object| object.id);
        state.environments.sort_unstable_by_key(|record| record.id);
        suspended.sort_unstable_by_key(|context| context.id);
        state.suspended = suspended.iter().map(|context| reader.context(context)).collect();
        state.private_environments = self.private_records_of(stack.iter().chain(suspended));
        state.queues = Queues::from_each(queues.map(|jobs| jobs.iter().map(|job| reader.job(job)).collect()));
        state.loop_phase =
            self.loop_phase.at(step).first().filter(|_| !stack.is_empty()).map(|&phase| phase.to_owned());
        reader.add_unlisted_bindings(&mut state)?;
        Ok(state)
    }

    fn private_records_of<'a>(&self, contexts: impl Iterator<Item = &'a ContextCopy>) -> Vec<PrivateRecordState> {
        let mut ids = BTreeSet::new();
        for context in contexts {
            let mut next = context.private_environment;
            while let Some(id) = next.filter(|&id| ids.insert(id)) {
                next = self.private_records[&id].outer;
            }
        }
        ids.iter().map(|id| self.private_records[id].clone()).collect()
    }
}

impl<'a> StateReader<'a> {
    pub(super) fn new(machine: &'a MachineCopy, step: u64, extent: Extent) -> Self {
        let (most_items, most_bindings) = (usize::MAX, usize::MAX);
        StateReader {
            machine,
            step,
            extent,
            is_brief: false,
            cuts_names: false,
            most_items,
            most_bindings,
            reached: FxHashMap::default(),
        }
    }

    /// A state that has only the step, the stack and the position.
    pub(super) fn state_with_stack(&self, stack: &[ContextCopy]) -> State {
        let mut state = State { version: State::VERSION, step: self.step, ..State::default() };
        state.stack = stack.iter().map(|context| self.context(context)).collect();
        if let Some(location) = stack.iter().rev().find_map(|context| context.location.as_ref()) {
            let Position { file, line, column } = location.into();
            (state.file, state.line, state.column) = (Some(file), Some(line), Some(column));
            state.excerpt = Some(line_excerpt(location));
        }
        state
    }

    /// A node as it is at this step. `link` gets each node that it keeps alive, with the key if the entry is weak.
    pub(super) fn read(&self, id: NodeId, mut link: impl FnMut(NodeId, Option<NodeId>)) -> NodeAtStep<'a> {
        let (node, step) = (&self.machine.nodes[id as usize], self.step);
        let reached = NodeAtStep {
            fields: node.fields.at(step),
            elements: node.elements.at(step),
            members: node.members.at(step),
        };
        let (edges, elements) = (node.edges.at(step), reached.elements.iter().flatten().filter_map(ValueCopy::node));
        let targets = reached.fields.iter().flat_map(Fields::targets).chain(edges.iter().copied()).chain(elements);
        targets.for_each(|target| link(target, None));
        let is_weak = reached.fields.iter().any(Fields::is_weak);
        reached.members().flat_map(|member| member.targets(is_weak)).for_each(|(target, key)| link(target, key));
        reached
    }

    fn reach(&mut self, mut unvisited: Vec<NodeId>) -> Result<(), TooLarge> {
        // The value of a weak entry is reached once its key is.
        let mut waiting_on_key = FxHashMap::<NodeId, Vec<NodeId>>::default();
        let mut room = State::MAX_BYTES;
        while let Some(id) = unvisited.pop() {
            if self.reached.contains_key(&id) {
                continue;
            }
            unvisited.extend(waiting_on_key.remove(&id).into_iter().flatten());
            let reached = self.read(id, |target, key| match key {
                Some(key) if key != id && !self.reached.contains_key(&key) => {
                    waiting_on_key.entry(key).or_default().push(target);
                }
                _ => unvisited.push(target),
            });
            let slots = self.machine.nodes[id as usize].slots.at(self.step);
            room = room.checked_sub(reached.state_bytes(&slots)).ok_or(TooLarge)?;
            self.reached.insert(id, reached);
        }
        Ok(())
    }

    pub(super) fn name(&self, name: &Name) -> Name {
        let whole = JsString::from(name.clone());
        if self.cuts_names && whole.len() > LONGEST_IN_EVENT {
            return Name::from(format!("{}…", start_of(&whole)).as_str());
        }
        name.clone()
    }

    pub(super) fn fields(&self, node: NodeId) -> Option<&Fields> {
        self.reached.get(&node)?.fields.first()
    }

    pub(super) fn object_fields(&self, node: NodeId) -> Option<&ObjectFields> {
        if let Fields::Object(fields) = self.fields(node)? { Some(fields) } else { None }
    }

    pub(super) fn record_id(&self, node: NodeId) -> Option<u32> {
        if let Fields::Record(fields) = self.fields(node)? { Some(fields.id) } else { None }
    }

    /// `None` for what a weak slot holds and nothing else does.
    pub(super) fn reached_value(&self, held: &ValueCopy) -> Option<ValueState> {
        match held {
            ValueCopy::Primitive(value) if self.is_brief => Some(ValueState::brief_primitive(value)),
            ValueCopy::Primitive(value) => Some(ValueState::primitive(value)),
            ValueCopy::Node(node) => match self.fields(*node)? {
                Fields::Symbol(text) => Some(ValueState::new(ValueType::Symbol, text)),
                Fields::Object(fields) => {
                    let prototypes =
                        std::iter::successors(Some(fields), |fields| self.object_fields(fields.prototype?));
                    let constructor =
                        |fields: &ObjectFields| Some(self.object_fields(fields.constructor?)?.identity.clone());
                    Some(fields.identity.show(prototypes.map(|fields| (fields.identity.clone(), constructor(fields)))))
                }
                Fields::Record(_) | Fields::Suspended(_) => None,
            },
        }
    }

    pub(super) fn value(&self, held: &ValueCopy) -> ValueState {
        self.reached_value(held).unwrap_or_else(|| ValueState::primitive(&Value::Undefined))
    }

    pub(super) fn reference(&self, node: Option<NodeId>) -> Option<ValueState> {
        self.reached_value(&ValueCopy::Node(node?))
    }

    /// `None` while the member is uninitialized.
    pub(super) fn contents(&self, contents: &Contents) -> Option<ValueState> {
        match contents {
            Contents::Value(value) => Some(self.value(value)),
            Contents::Uninitialized => None,
            Contents::Accessor(..) => Some(ValueState::new(ValueType::Opaque, "(accessor)")),
            Contents::Unmade => Some(ValueState::new(ValueType::Opaque, "(not made yet)")),
            Contents::Import(target) => self.value_of_binding(self.module_record(&target.0)?, &target.1),
        }
    }

    pub(super) fn value_of_binding(&self, record: NodeId, name: &Name) -> Option<ValueState> {
        self.contents(&self.reached.get(&record)?.binding(name)?.contents)
    }

    pub(super) fn module_record(&self, start: &Location) -> Option<NodeId> {
        let mut modules = self.machine.modules.iter().filter(|module| module.since <= self.step);
        modules.rfind(|module| std::rc::Rc::ptr_eq(&module.source, &start.source)).map(|module| module.environment)
    }

    pub(super) fn context(&self, context: &ContextCopy) -> ContextState {
        let name = match context.function.and_then(|function| self.object_fields(function)).map(|it| &it.identity.form)
        {
            Some(Form::Function(name) | Form::Class(name)) => name.to_string(),
            _ => String::new(),
        };
        let position = context.location.as_ref().map(Position::from);
        ContextState {
            id: context.id,
            kind: context.kind,
            is_default_constructor: context.is_default_constructor,
            name,
            phase: context.phase,
            lexical_environment: context.lexical_environment.and_then(|record| self.record_id(record)),
            variable_environment: context.variable_environment.and_then(|record| self.record_id(record)),
            private_environment: context.private_environment,
            line: position.as_ref().map(|position| position.line),
            column: position.as_ref().map(|position| position.column),
            file: position.map(|position| position.file),
        }
    }

    pub(super) fn job(&self, job: &JobCopy) -> JobState {
        JobState {
            id: job.id,
            kind: job.kind.to_owned(),
            callback: self.reference(job.callback),
            enqueued_by: job.enqueued_by,
            place: job.place.as_ref().map(Position::from),
            cause: job.cause,
            context: job.resumes,
            enqueued_at: job.enqueued_at.as_ref().map(Position::from),
            due: job.due.map(|due| due.as_millis() as u64),
        }
    }
}
