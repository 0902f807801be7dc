//! Recording the uses of names and of `this`, and the lives of bindings.

use super::log::Node;
use super::properties::is_similar;
use super::{End, Holder, Id, NameUse, Notebook, Seen, What};
use crate::model::environment::{BindingFault, DeclarativeRecord, Environment};
use crate::model::events::{Detail, Event, Op};
use crate::model::execution::Agent;
use crate::model::types::{Name, PropertyKey, Value};
use crate::tools::observe::{EventRecord, RecordKind, RecordState};

/// How many records beyond a name's own are searched for others of that name.
const MOST_OUTER_RECORDS: usize = 64;

fn key_of(name: Option<&Name>) -> Option<PropertyKey> {
    name.cloned().map(PropertyKey::Name)
}

/// The part of `environment` that has `name`, and its value there. This runs no JavaScript.
fn look_up(environment: &Environment, name: &Name) -> Option<(u32, Option<Value>)> {
    let declarative = declarative_part(environment)?;
    declarative.binding(name).map(|binding| (declarative.id(), binding.value)).or_else(|| {
        let global = environment.as_global()?;
        let value = global.global_this_value.own_data_value(&PropertyKey::Name(name.clone()))?;
        Some((global.parts().0.id(), Some(value)))
    })
}

fn declarative_part(environment: &Environment) -> Option<&DeclarativeRecord> {
    environment.as_global().map_or(environment, |global| global.parts().1).declarative()
}

/// A name in scope that `name` may be a slip for, or `this.name` for a method.
fn similar_name(name: &Name, agent: &Agent) -> Option<String> {
    const MOST_NAMES: usize = 2_000;
    let this = agent
        .lexical_environment()
        .chain()
        .find(|it| it.has_this_binding())
        .and_then(|it| it.as_function()?.this_value());
    if this.and_then(|this| this.into_object()?.peek(&name.into())).is_some() {
        return Some(format!("this.{name}"));
    }
    let declared = agent.lexical_environment().chain().take(MOST_OUTER_RECORDS).flat_map(|environment| {
        let record = declarative_part(environment);
        let bindings =
            record.filter(|record| record.bindings.borrow().shape().slot_count() <= MOST_NAMES).map(|it| it.bindings());
        bindings.into_iter().flatten().filter(|binding| binding.value.is_some()).map(|binding| binding.name.to_string())
    });
    let global = Some(agent.realm().global_object()).filter(|global| global.slot_count() <= MOST_NAMES);
    let globals = global.into_iter().flat_map(|global| global.stored_keys()).map(|key| key.to_string());
    let wanted = name.to_string();
    declared.chain(globals).find(|other| is_similar(&wanted, other))
}

impl Notebook {
    pub(super) fn record_binding_event(&mut self, event: &Event<'_>, agent: &Agent) {
        match event.op {
            Op::ResolveBinding | Op::GetThisEnvironment => self.record_use(event, agent),
            Op::GetBindingValue | Op::GetThisBinding => self.record_read(event, agent),
            Op::BindingFault => self.record_fault(event, agent),
            Op::BeginExecution => self.running(agent).during = None,
            Op::InitializeEnvironment => {
                self.know(agent.lexical_environment(), agent);
                if let Some(record) = self.log.records.get_mut(&agent.lexical_environment().id()) {
                    record.module = agent.location().map(|at| at.source.name().to_owned());
                }
                self.running(agent).during = Some(event.op);
            }
            Op::GlobalDeclarationInstantiation
            | Op::FunctionDeclarationInstantiation
            | Op::EvalDeclarationInstantiation
            | Op::BlockDeclarationInstantiation
            | Op::ForDeclarationBindingInstantiation
            | Op::CreatePerIterationEnvironment => self.running(agent).during = Some(event.op),
            Op::CreateMutableBinding
            | Op::CreateImmutableBinding
            | Op::CreateImportBinding
            | Op::CreateGlobalFunctionBinding
            | Op::NewFunctionEnvironment
            | Op::InitializeBinding
            | Op::BindThisValue
            | Op::SetMutableBinding
            | Op::DeleteBinding
            | Op::PutValue => self.record_change_of_binding(event, agent),
            _ => {}
        }
    }

    /// Notes the outline of each record from `environment` outwards.
    fn know(&mut self, environment: &Environment, agent: &Agent) {
        for environment in environment.chain() {
            if self.log.records.contains_key(&environment.id()) {
                return;
            }
            let outline = RecordState::outline(environment, agent);
            if let Some((object, declarative)) = outline.object_record.zip(outline.declarative_record) {
                let (binding_object, is_with_environment) = (outline.this_value.clone(), Some(false));
                let kind = RecordKind::Object;
                let part =
                    RecordState { id: object, kind, binding_object, is_with_environment, ..RecordState::default() };
                self.log.records.insert(object, part);
                self.log.records.insert(declarative, RecordState { id: declarative, ..RecordState::default() });
            }
            self.snapshots.bytes += 2 * size_of::<RecordState>();
            self.log.records.insert(environment.id(), outline);
        }
    }

    /// The one operand of a maker is then the id of the record that its function closes over.
    pub(super) fn note_closure(&mut self, maker: Id, function: &Value, agent: &Agent) {
        let Some(environment) = function.as_object().and_then(|it| it.as_function()).map(|it| &it.environment) else {
            return;
        };
        self.know(environment, agent);
        if let What::Operation(performed) = &mut self.log[maker].what {
            performed.operands = vec![Seen::Small(environment.id().into())];
        }
    }

    /// `found` is the id of the record that ResolveBinding or GetThisEnvironment gave.
    fn add_use(&mut self, event: &Event<'_>, found: Option<u32>, agent: &Agent) -> Id {
        let innermost = agent.lexical_environment();
        self.know(innermost, agent);
        let mut outwards = innermost.chain().skip_while(|environment| Some(environment.id()) != found);
        let (mut holder, mut shadows) = (found, Vec::new());
        if let Some((environment, name)) = outwards.next().zip(event.name) {
            if let Some(global) = environment.as_global() {
                holder = Some(look_up(environment, name).map_or(global.parts().0.id(), |(part, _)| part));
            }
            for (record, value) in outwards.take(MOST_OUTER_RECORDS).filter_map(|outer| look_up(outer, name)) {
                shadows.push((record, value.map(|value| self.snapshots.take(&value, agent))));
            }
        }
        let used =
            NameUse { name: event.name.cloned(), clause: event.clause, innermost: innermost.id(), holder, shadows };
        self.add(What::Use(Box::new(used)), Some(event.op), agent)
    }

    fn record_use(&mut self, event: &Event<'_>, agent: &Agent) {
        let id = self.add_use(event, event.environment, agent);
        let offset = self.log[id].at.as_ref().map(|at| at.offset);
        self.running(agent).uses.extend(offset.map(|offset| (offset, id)));
    }

    /// Joins `id` to the use that stands at the same place.
    pub(super) fn link_to_use(&mut self, id: Id, agent: &Agent) {
        let offset = self.log[id].at.as_ref().map(|at| at.offset);
        if let Some(&(_, used)) = self.running(agent).uses.iter().rfind(|(at, _)| Some(*at) == offset) {
            (self.log[id].link, self.log[used].link) = (Some(used), Some(id));
        }
    }

    fn record_read(&mut self, event: &Event<'_>, agent: &Agent) {
        let record = event.environment.unwrap_or_default();
        let read = What::Read { clause: event.clause, record, name: event.name.cloned() };
        let id = self.add(read, Some(event.op), agent);
        self.set_value(id, event.value, agent);
        self.log[id].link = self.log.histories.of(Holder::Record(record), key_of(event.name).as_ref()).last().copied();
        if event.op == Op::GetThisBinding {
            self.link_use_of_this(id, agent);
        }
    }

    fn link_use_of_this(&mut self, id: Id, agent: &Agent) {
        let is_this = |used: &Id| self.log.fact(*used).as_use().is_some_and(|used| used.name.is_none());
        let last = self.stack.last().and_then(|running| running.uses.last()).map(|(_, used)| *used);
        if let Some(used) = last.filter(is_this).filter(|&used| self.log[used].step + 1 == agent.step()) {
            self.log[used].link = Some(id);
        }
    }

    fn record_fault(&mut self, event: &Event<'_>, agent: &Agent) {
        let (Detail::Fault(fault), Some(name)) = (event.detail, event.name) else { return };
        if fault == BindingFault::AlreadyDeclared {
            let holder = agent.lexical_environment().chain().find(|it| look_up(it, name).is_some());
            let used = self.add_use(event, holder.map(Environment::id), agent);
            self.log[used].link = Some(self.log.next_id());
        }
        let similar = (fault == BindingFault::NotDefined).then(|| similar_name(name, agent)).flatten();
        let id = self.add(What::Fault { fault, name: name.clone(), similar }, Some(event.op), agent);
        self.link_use_of_this(id, agent);
    }

    /// The record whose history an event belongs to. The global record, or PutValue with none, acts for the global object.
    fn holder_of(event: &Event<'_>, agent: &Agent) -> Holder {
        let for_global_object = matches!(event.op, Op::CreateGlobalFunctionBinding | Op::PutValue);
        let record = event.environment.filter(|_| !for_global_object);
        Holder::Record(record.unwrap_or_else(|| agent.realm().global_record().parts().0.id()))
    }

    fn record_change_of_binding(&mut self, event: &Event<'_>, agent: &Agent) {
        let running = self.running(agent);
        let (during, innermost) = (running.during, running.innermost());
        // A parameter's default value can make bindings of its own.
        let is_own = innermost.is_none_or(|id| !self.log.fact(id).is_expression());
        let during = during.filter(|_| event.name.is_some() && is_own);
        let during = during.or((event.op == Op::CreateImportBinding).then_some(Op::InitializeEnvironment));
        let what = What::Binding { event: Box::new(EventRecord::new(event, agent)), during };
        self.snapshots.bytes += size_of::<EventRecord>();
        let id = self.add(what, Some(event.op), agent);
        self.set_value(id, event.value, agent);
        // An object record tells of an assignment that its object has refused.
        let before = self.log.fact(id).earlier().next();
        let is_refused = before.is_some_and(|it| it.is("[[Set]]") && it.value().is_some_and(Seen::is_false));
        if !is_refused && !matches!(event.detail, Detail::Answer(false)) {
            self.log.histories.add((Self::holder_of(event, agent), key_of(event.name)), id);
        }
        if event.op == Op::DeleteBinding {
            self.link_to_use(id, agent);
        } else if event.op == Op::BindThisValue {
            self.link_use_of_this(id, agent);
            let record = agent.lexical_environment().chain().find(|it| Some(it.id()) == event.environment);
            if let Some(record) = record.filter(|record| self.log.records.contains_key(&record.id())) {
                self.log.records.insert(record.id(), RecordState::outline(record, agent));
            }
        }
    }

    /// For an assignment in a stretch that is not recorded.
    #[inline]
    pub(super) fn note_assignment(&mut self, event: &Event<'_>, agent: &Agent) {
        let cell = (Holder::Record(event.environment.unwrap_or_default()), || key_of(event.name));
        let make = || {
            Node::new(What::Binding { event: Box::new(EventRecord::new(event, agent)), during: None }, None, 0, None)
        };
        let Some(node) = self.add_unrecorded(cell, false, agent, make) else { return };
        node.op = Some(event.op);
        if let Some(number @ (Value::Integer(_) | Value::Float(_))) = event.value {
            node.end = End::Gave(Seen::Small(number.clone()));
        }
        if let What::Binding { event: record, .. } = &mut node.what {
            (record.op, record.clause) = (event.op, event.clause.map(Into::into));
            (record.context, record.depth) = (agent.running_context().map(|it| it.id()), agent.stack().len() as u32);
        }
    }
}
