//! What a handler can do while the run stands still.

use std::cell::OnceCell;
use std::ops::Range;

use super::aside::{Evaluation, Owner};
use super::session::Session;
use super::variables::{Item, Row};
use super::{Breakpoints, Frame, Holder, Notice, Reason, Refusal, Target, Variable, live_variables, past_variables};
use crate::model::environment::Environment;
use crate::model::execution::Agent;
use crate::model::objects::typed_array::TypedArray;
use crate::model::types::Value;
use crate::tools::explain::words;
use crate::tools::observe::{
    Extent, HeapObject, LONGEST_IN_EVENT, RecordKind, RecordState, State, ValueState, cut, preview,
};

/// A run that stands still, at its present or at a step of its past.
///
/// Wherever a method takes a context's id, `None` is the topmost context that runs source code.
pub struct Pause<'a> {
    pub(super) agent: &'a mut Agent,
    pub(super) session: &'a mut Session,
    reason: Reason,
    past: Option<(u64, OnceCell<State>)>,
    held: Vec<Item>,
}

impl<'a> Pause<'a> {
    pub(super) fn new(agent: &'a mut Agent, session: &'a mut Session, reason: Reason, past: Option<u64>) -> Pause<'a> {
        Pause { agent, session, reason, past: past.map(|step| (step, OnceCell::new())), held: Vec::new() }
    }

    /// Why it has paused.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// The number of the last event, as in traces.
    pub fn step(&self) -> u64 {
        self.past.as_ref().map_or(self.agent.step(), |(step, _)| *step)
    }

    /// Whether this is a step that the run has already passed, where nothing can be evaluated or changed.
    pub fn is_past(&self) -> bool {
        self.past.is_some()
    }

    /// Changes take effect when the run goes on, or at [`Pause::place_breakpoints`].
    pub fn breakpoints(&mut self) -> &mut Breakpoints {
        &mut self.session.lookout.breakpoints
    }

    /// Tells at once where new breakpoints stand, which the handler would otherwise hear when the run goes on.
    pub fn place_breakpoints(&mut self) -> Vec<Notice> {
        self.session.lookout.refresh(self.agent.step());
        std::mem::take(&mut self.session.lookout.notices)
    }

    fn past_state(&self) -> Option<&State> {
        let (step, state) = self.past.as_ref()?;
        Some(state.get_or_init(|| self.session.history.window().and_then(|it| it.state(*step)).unwrap_or_default()))
    }

    /// All the contexts, records, objects and jobs. It takes time that grows with the heap, and the other methods do not.
    pub fn state(&self) -> Result<State, Refusal> {
        let capture = || State::capture(self.agent, Extent::Program).map_err(|error| Refusal::Other(error.to_string()));
        self.past_state().cloned().map_or_else(capture, Ok)
    }

    /// The stack, topmost first.
    pub fn stack(&self) -> Vec<Frame> {
        match self.session.history.window().zip(self.past_state()) {
            Some((window, state)) => Frame::stack_in(window, state),
            None => {
                let contexts = self.agent.stack().iter().rev().enumerate();
                contexts
                    .filter(|(index, it)| *index == 0 || !it.starts_async_function())
                    .map(|(_, it)| Frame::of(it))
                    .collect()
            }
        }
    }

    /// The generators, async functions and modules that wait off the stack, oldest first.
    pub fn suspended(&self) -> Vec<Frame> {
        match self.past_state() {
            Some(state) => state.suspended.iter().map(Frame::of_copy).collect(),
            None => self.session.lookout.aside.suspended().iter().map(Frame::of).collect(),
        }
    }

    fn chain(&self, context: Option<u32>) -> Result<Vec<Item>, Refusal> {
        let Some(state) = self.past_state() else {
            let context = self.session.lookout.aside.context(context, self.agent)?;
            let innermost = context.as_ref().and_then(|it| it.lexical_environment());
            return Ok(innermost.into_iter().flat_map(Environment::chain).cloned().map(Item::Record).collect());
        };
        let with_id = |id| {
            state
                .stack
                .iter()
                .chain(&state.suspended)
                .find(|it| it.id == id)
                .ok_or("there is no such context at this step")
        };
        let context = context.map(with_id).transpose()?.or(state.running_context());
        Ok(state
            .chain(context.and_then(|it| it.lexical_environment))
            .map(|record| Item::CopiedRecord(record.id))
            .collect())
    }

    /// A context's chain of Environment Records, innermost first. Each is named as `E5 function twice` is.
    pub fn scopes(&mut self, context: Option<u32>) -> Result<Vec<Variable>, Refusal> {
        let scopes = self.chain(context)?.into_iter().map(|record| self.show((String::new(), false, record)));
        Ok(scopes.map(|scope| Variable { name: scope.text.clone(), ..scope }).collect())
    }

    fn copied_object(&self, value: &ValueState) -> Option<&HeapObject> {
        self.past_state()?.object(value.id?)
    }

    fn outline(&self, item: &Item) -> Option<RecordState> {
        match item {
            Item::Record(record) => Some(RecordState::outline(record, self.agent)),
            Item::CopiedRecord(id) => self.past_state()?.environment(*id).cloned(),
            _ => None,
        }
    }

    fn show(&mut self, (name, is_writable, item): Row) -> Variable {
        let (text, kind, elements) = match &item {
            Item::Value(value) => {
                let (brief, object) = (ValueState::brief(value, self.agent), value.as_object());
                let text = if object.is_some() {
                    preview(value, self.agent)
                } else {
                    brief.text + brief.length.map_or("", |_| "…")
                };
                (text, Some(brief.kind), object.map(live_variables::element_count))
            }
            Item::Copy(value) => {
                let elements = self.copied_object(value).map(|object| past_variables::split(object).0.len());
                (cut(format!("{value:#}"), LONGEST_IN_EVENT), Some(value.kind), elements)
            }
            Item::Record(_) | Item::CopiedRecord(_) => {
                (self.outline(&item).as_ref().map(words::record).unwrap_or_default(), None, Some(0))
            }
            Item::Words(text) => (text.clone(), None, None),
            Item::List(rows) => (format!("List({})", rows.len()), None, Some(rows.len())),
            Item::Parts(text, _) => (text.clone(), None, Some(0)),
        };
        let holder = elements.map(|_| {
            self.held.push(item);
            Holder(self.held.len() as u32)
        });
        Variable { name, text, kind, is_writable, holder, elements: elements.unwrap_or_default() }
    }

    /// A result of [`Pause::evaluate`], so that it can be opened.
    pub fn describe(&mut self, value: Value) -> Variable {
        self.show((String::new(), false, Item::Value(value)))
    }

    fn item(&self, Holder(number): Holder) -> Result<&Item, Refusal> {
        self.held.get((number as usize).wrapping_sub(1)).ok_or_else(|| "that is from another pause".into())
    }

    fn member_rows(&self, item: &Item) -> Vec<Row> {
        let past_record = |id| Some(past_variables::bindings(self.past_state()?.environment(id)?, self.past_state()?));
        match item {
            Item::Value(Value::Object(object)) => live_variables::members(object, self.agent),
            Item::Record(record) => live_variables::bindings(record),
            Item::Copy(value) => self.copied_object(value).map(past_variables::members).unwrap_or_default(),
            Item::CopiedRecord(id) => past_record(*id).unwrap_or_default(),
            Item::Parts(_, rows) => rows.to_vec(),
            _ => Vec::new(),
        }
    }

    fn element_rows(&self, item: &Item, range: Range<usize>) -> Vec<Row> {
        match item {
            Item::Value(Value::Object(object)) => live_variables::elements(object, range),
            Item::Copy(value) => {
                let all = self.copied_object(value).map(|object| past_variables::split(object).0).unwrap_or_default();
                all.iter().take(range.end).skip(range.start).map(past_variables::property_row).collect()
            }
            Item::List(rows) => rows.iter().take(range.end).skip(range.start).cloned().collect(),
            _ => Vec::new(),
        }
    }

    /// A record's bindings, or an object's named properties, private elements and slots.
    pub fn members(&mut self, holder: Holder) -> Result<Vec<Variable>, Refusal> {
        Ok(self.member_rows(self.item(holder)?).into_iter().map(|row| self.show(row)).collect())
    }

    /// Some of the numbered things in it. A hole is left out.
    pub fn elements(&mut self, holder: Holder, range: Range<usize>) -> Result<Vec<Variable>, Refusal> {
        Ok(self.element_rows(self.item(holder)?, range).into_iter().map(|row| self.show(row)).collect())
    }

    fn child(&self, item: &Item, name: &str) -> Option<Row> {
        let is_it = |row: &Row| row.0 == name;
        let element = name.parse::<usize>().ok().and_then(|index| {
            let usual = self.element_rows(item, index..index.saturating_add(1)).into_iter().find(is_it);
            usual.or_else(|| self.element_rows(item, 0..index).into_iter().rfind(is_it))
        });
        element.or_else(|| self.member_rows(item).into_iter().find(is_it))
    }

    /// An own or inherited property.
    fn property(&self, item: Item, name: &str) -> Option<Row> {
        const MOST_PROTOTYPES: usize = 64;
        let chain = std::iter::successors(Some(item), |item| Some(self.child(item, "[[Prototype]]")?.2));
        chain.take(MOST_PROTOTYPES).find_map(|item| self.child(&item, name))
    }

    /// The value of a name, or of properties below one as in `list[0].next`. It runs no code, and so works in the past.
    pub fn look_up(&mut self, context: Option<u32>, path: &str) -> Result<Option<Variable>, Refusal> {
        let is_key = |key: &str| !key.is_empty() && key.chars().all(|it| it.is_alphanumeric() || "_$#".contains(it));
        // Only a number between brackets is the key itself.
        let numbered = |part: &'_ str| part.split_once(']').is_some_and(|(digits, _)| digits.parse::<u32>().is_ok());
        let keys: Vec<_> = path.trim().split(['.', '[']).map(|key| key.strip_suffix(']').unwrap_or(key)).collect();
        if !keys.iter().copied().all(is_key) || !path.split('[').skip(1).all(numbered) {
            return Ok(None);
        }
        let chain = self.chain(context)?;
        let built_in = || self.child(&self.child(chain.last()?, "this")?.2, keys[0]);
        let root = chain.iter().find_map(|record| self.child(record, keys[0])).or_else(built_in);
        let found = root.and_then(|root| keys[1..].iter().try_fold(root, |(.., item), key| self.property(item, key)));
        Ok(found.map(|row| self.show(row)))
    }

    fn perform(&mut self, evaluation: &Evaluation) -> Result<Value, Refusal> {
        if self.is_past() {
            return Err(Refusal::Past);
        }
        let Session { lookout, history, .. } = &mut *self.session;
        history.note(evaluation, &lookout.aside.ids);
        lookout.aside.evaluate(evaluation, self.agent).inspect(|value| lookout.aside.results.push(value.clone()))
    }

    /// Runs `code` as a direct eval in that context would. It sends no events, and has [`Debugger::FUEL`](super::Debugger::FUEL) to burn.
    ///
    /// What it changes stays changed, apart from a virtual clock and the random numbers.
    pub fn evaluate(&mut self, context: Option<u32>, code: &str) -> Result<Value, Refusal> {
        self.perform(&Evaluation { context, code: code.to_owned(), store: None })
    }

    /// Evaluates `code` in `context`, and assigns the result to that member or element, as strict code would.
    pub fn assign(&mut self, holder: Holder, name: &str, context: Option<u32>, code: &str) -> Result<Value, Refusal> {
        let item = self.item(holder)?;
        let is_global =
            matches!(item, Item::Value(Value::Object(object)) if object == self.agent.realm().global_object());
        let owner = item.owner().or(is_global.then_some(Owner::Object(None)));
        let owner =
            owner.ok_or("only the program's own records and objects can be changed here. Evaluate an assignment")?;
        self.perform(&Evaluation { context, code: code.to_owned(), store: Some((owner, name.to_owned())) })
    }

    /// What a breakpoint must watch, to pause when that member or element is written.
    pub fn target(&self, holder: Holder, name: &str) -> Result<Target, Refusal> {
        let item = self.item(holder)?;
        let (_, is_writable, _) = self.child(item, name).ok_or("there is nothing of that name")?;
        let (record, name) = (self.outline(item), name.to_owned());
        match (item.owner(), record) {
            _ if !is_writable => Err("it cannot be assigned to".into()),
            _ if matches!(item, Item::Value(Value::Object(it)) if it.slots::<TypedArray>().is_some()) => {
                Err("the bytes of a buffer cannot be watched".into())
            }
            (_, Some(RecordState { kind: RecordKind::Global, declarative_record, .. })) => {
                let lexical = match item {
                    Item::Record(global) => global.as_global().map(|it| Item::Record(it.parts().1.clone())),
                    _ => declarative_record.map(Item::CopiedRecord),
                };
                let is_lexical = lexical.is_some_and(|part| self.child(&part, &name).is_some());
                Ok(if is_lexical { Target::Binding(declarative_record, name) } else { Target::Global(name) })
            }
            (_, Some(RecordState { binding_object: Some(ValueState { id: id @ Some(_), .. }), .. }))
            | (Some(Owner::Object(id)), _) => Ok(Target::Property(id, name)),
            (Some(Owner::Record(id)), _) => Ok(Target::Binding(Some(id), name)),
            (None, _) => Err("only the program's own records and objects can be watched".into()),
        }
    }
}
