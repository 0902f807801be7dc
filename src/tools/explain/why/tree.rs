//! Every operation of one expression, from a run of its own.

use std::cell::RefCell;
use std::rc::Rc;

use super::question::Run;
use crate::ground::syntax::tree::Span;
use crate::model::events::{Control, Detail, Event, Note, Op, Witness};
use crate::model::execution::{Agent, Exit};
use crate::tools::causes::{Fact, What};
use crate::tools::explain::words;
use crate::tools::observe::{EventRecord, WithOperations};

/// A tree ends after this many events.
const MOST_EVENTS: usize = 20_000;

struct Gathering {
    span: Span,
    began: u64,
    /// The context that evaluates it and the depth of the stack, once it has begun.
    start: Option<(u32, usize)>,
    is_suspended: bool,
    has_made_way: bool,
    events: Vec<EventRecord>,
}

/// `fact` is an expression, or the use of a name in one.
pub(super) fn events_of(fact: Fact<'_>, run: Run<'_>) -> Vec<EventRecord> {
    let Some(What::Piece { piece, began }) =
        std::iter::once(fact).chain(fact.parent()).find(|it| it.piece().is_some()).map(|it| &it.node().what)
    else {
        return Vec::new();
    };
    let gathering = Gathering {
        span: piece.span,
        began: *began,
        start: None,
        is_suspended: false,
        has_made_way: false,
        events: Vec::new(),
    };
    let gathering = Rc::new(RefCell::new(gathering));
    let shared = gathering.clone();
    let observer = move |event: &Event<'_>, agent: &Agent| shared.borrow_mut().gather(event, agent);
    drop(run(Agent::builder().witness(gathering.clone()).observer(WithOperations(observer))));
    std::mem::take(&mut gathering.borrow_mut().events)
}

impl Gathering {
    fn gather(&mut self, event: &Event<'_>, agent: &Agent) -> Control {
        let Some((context, depth)) = self.start else { return Control::Continue };
        let is_running = agent.running_context().is_some_and(|running| running.id() == context);
        let (is_inside, is_last) = match event.detail {
            Detail::Left(left, exit) if left.id() == context => {
                self.is_suspended = event.op == Op::SuspendContext;
                self.has_made_way = matches!(exit, Exit::TailCall);
                (true, !self.is_suspended && !self.has_made_way)
            }
            Detail::Entered(entered) if entered.id() == context => (std::mem::take(&mut self.is_suspended), false),
            _ if self.is_suspended => (false, false),
            Detail::Expression { span, .. } => (true, is_running && span == self.span),
            Detail::Statement { .. } if is_running => (false, true),
            // The function that a tail call went to has returned.
            Detail::Left(_, exit) if self.has_made_way => {
                (true, agent.stack().len() < depth && !matches!(exit, Exit::TailCall))
            }
            _ => (true, false),
        };
        self.events.extend(is_inside.then(|| EventRecord::new(event, agent)));
        if is_last || self.events.len() >= MOST_EVENTS { Control::Stop } else { Control::Continue }
    }
}

impl Witness for Gathering {
    fn observe(&mut self, _: &Event<'_>, _: &Agent) {}

    fn note(&mut self, note: Note<'_>, agent: &Agent) {
        let is_it = matches!(note, Note::Begin(piece) if piece.span == self.span && agent.step() == self.began);
        if is_it && self.start.is_none() {
            self.start = agent.running_context().map(|context| (context.id(), agent.stack().len()));
        }
    }
}

/// A line for each operation and each expression's value, indented by what is open around it.
pub(super) fn lines(events: &[EventRecord]) -> Vec<String> {
    const DEEPEST: usize = 30;
    // The lines of the operations that are open, each of which gets its result when it is left.
    let (mut lines, mut open): (Vec<String>, Vec<usize>) = Default::default();
    for event in events {
        let indent = "  ".repeat(1 + open.len().min(DEEPEST));
        let value = event.value.as_ref().map(|value| format!(" → {value}")).unwrap_or_default();
        match (event.op, event.details.operation.as_deref(), event.details.expression.as_deref()) {
            (Op::Enter, Some(entered), _) => {
                open.push(lines.len());
                let name = words::operation(&entered.operation, entered.closure.as_deref());
                lines.push(format!("{indent}{name}({})", words::operands(entered)));
            }
            (Op::Leave, Some(left), _) => {
                let result = left.thrown.as_ref().map_or(value, |thrown| format!(" throws {thrown}"));
                open.pop().into_iter().for_each(|line| lines[line] += &result);
            }
            (_, _, Some(it)) => lines.push(format!(
                "{indent}{} at {}:{}{value}",
                it.production,
                event.line.unwrap_or_default(),
                event.column.unwrap_or_default()
            )),
            _ => {}
        }
    }
    lines.extend((events.len() >= MOST_EVENTS).then(|| format!("  … cut after {MOST_EVENTS} events")));
    lines
}
