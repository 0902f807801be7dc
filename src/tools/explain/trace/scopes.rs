//! Gathers the events that fill a new record, so that a trace can show the record once, whole.

use rustc_hash::FxHashMap;

use crate::model::bytecode::Mentions;
use crate::model::environment::{Environment, Record};
use crate::model::execution::{Agent, ExecutionContext};
use crate::tools::explain::picture::Picture;
use crate::tools::explain::{View, words};
use crate::tools::observe::{BindingState, EventRecord, Op, RecordKind, RecordState, ValueState, ValueType};

/// A record whose line would be longer than this gets a line for each binding.
const WIDTH: usize = 90;

/// The records that have been made or filled since the last line, oldest first, each with only what is new in it.
#[derive(Default)]
pub(super) struct NewRecords {
    records: Vec<NewRecord>,
    /// Where each binding is in its record.
    places: FxHashMap<(u32, String), usize>,
}

pub(super) struct NewRecord {
    pub(super) record: RecordState,
    /// ` → E6 → E5`: its outer records, as far as the first that a trace has shown.
    outwards: String,
}

/// The record that has this id, among those that the running context can see.
pub(super) fn find_in_scope(id: u32, agent: &Agent) -> Option<Environment> {
    let chain = agent.stack().iter().rev().find_map(ExecutionContext::lexical_environment)?.chain();
    let parts = |record: &Environment| record.as_global().map(|it| [it.parts().0.clone(), it.parts().1.clone()]);
    let mut records = chain.flat_map(|record| parts(record).into_iter().flatten().chain([record.clone()]));
    records.find(|record| record.id() == id)
}

/// The global record hands a `var` or a function on to its object record.
pub(super) fn record_written(event: &EventRecord, agent: &Agent) -> Option<u32> {
    let is_for_object = matches!(event.op, Op::CreateGlobalFunctionBinding | Op::PutValue);
    if is_for_object { Some(agent.realm().global_record().object_record().id()) } else { event.environment }
}

impl NewRecords {
    pub(super) fn add(&mut self, environment: &Environment, agent: &Agent) {
        const MOST_STEPS: usize = 4;
        let mut outwards = String::new();
        for outer in environment.chain().skip(1).take(MOST_STEPS) {
            outwards +=
                &if outer.as_global().is_some() { " → global".to_owned() } else { format!(" → E{}", outer.id()) };
            if !matches!(outer.record(), Record::Declarative(record) if record.bindings.borrow().shape().slot_count() == 0)
            {
                break;
            }
        }
        self.records.push(NewRecord { record: RecordState::outline(environment, agent), outwards });
    }

    pub(super) fn has(&self, id: u32) -> bool {
        self.records.iter().any(|new| new.record.id == id)
    }

    /// Applies an event to the record that has this id.
    pub(super) fn apply(&mut self, id: u32, event: &EventRecord) {
        let Some(record) = self.records.iter_mut().map(|new| &mut new.record).rfind(|record| record.id == id) else {
            return;
        };
        let Some(name) = event.name.clone() else { return record.this_value.clone_from(&event.value) };
        let place = *self.places.entry((id, name.clone())).or_insert(record.bindings.len());
        if place == record.bindings.len() {
            let mutable = !matches!(event.op, Op::CreateImmutableBinding | Op::CreateImportBinding);
            let (deletable, import) = (event.details.deletable == Some(true), event.details.import.as_deref().cloned());
            let value = import.as_ref().map(|_| ValueState {
                kind: ValueType::Opaque,
                text: "…".to_owned(),
                id: None,
                length: None,
            });
            record.bindings.push(BindingState { name, mutable, deletable, value, import });
        }
        if event.value.is_some() {
            record.bindings[place].value.clone_from(&event.value);
        }
    }

    /// Takes them all, apart from one that was made for a context that is only now being pushed.
    pub(super) fn take_except(&mut self, kept: Option<u32>) -> Vec<NewRecord> {
        self.places.retain(|(id, _), _| Some(*id) == kept);
        self.records.extract_if(.., |new| Some(new.record.id) != kept).collect()
    }
}

fn binding_text(binding: &BindingState) -> String {
    match &binding.import {
        Some(import) => format!("{} (import of {} from {})", binding.name, import.name, import.module),
        None => words::binding(binding),
    }
}

/// `E4 function f → global { this = undefined, n = 1 }`, on more lines if it is long.
pub(super) fn record_lines(NewRecord { record, outwards }: &NewRecord, mentions: Mentions) -> Vec<String> {
    let title = format!("{}{outwards}", words::record_or_global_part(record));
    let this = words::this_value(record).filter(|_| mentions.this && record.kind == RecordKind::Function);
    let is_routine = |it: &BindingState| it.name == "arguments" && !mentions.arguments;
    let bindings = record.bindings.iter().filter(|binding| !is_routine(binding)).map(binding_text);
    let items: Vec<_> = this.map(|this| format!("this = {this}")).into_iter().chain(bindings).collect();
    let line = if items.is_empty() { title.clone() } else { format!("{title} {{ {} }}", items.join(", ")) };
    if line.chars().count() <= WIDTH {
        return vec![line];
    }
    [title].into_iter().chain(items.into_iter().map(|item| format!("  {item}"))).collect()
}

/// The running context as `view` draws it, with the bindings that `new` has.
pub(super) fn picture_lines(new: &[NewRecord], view: View, agent: &Agent) -> Vec<String> {
    let Some(context) = agent.running_context() else { return Vec::new() };
    let draw = |record: &Environment| {
        let bindings = new
            .iter()
            .map(|new| &new.record)
            .find(|it| it.id == record.id())
            .map(|it| it.bindings.clone())
            .unwrap_or_default();
        RecordState { bindings, ..RecordState::outline(record, agent) }
    };
    let chain: Vec<_> = context.lexical_environment().into_iter().flat_map(Environment::chain).map(draw).collect();
    let (object, declarative) = agent.realm().global_record().parts();
    let parts = [draw(declarative), draw(object)];
    let picture = Picture {
        chain: chain.iter().collect(),
        variable_environment: context.variable_environment().map(Environment::id),
        global_parts: parts.iter().collect(),
    };
    picture.lines(view, &|record| record.bindings.iter().map(binding_text).collect())
}
