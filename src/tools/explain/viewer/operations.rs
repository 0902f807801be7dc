//! The specification's operations and the values of expressions, filed under the statement that they are for.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::ground::syntax::tree::Span;
use crate::hosts::{AgentBuilder, Error};
use crate::model::execution::{Agent, ExecutionContext, Location};
use crate::tools::explain::words;
use crate::tools::observe::{Control, Detail, Event, EventRecord, Op, Reason, WithOperations, cut, line_excerpt};

/// A statement has no more rows than this, and all of them together no more than that.
const MOST_ROWS_EACH: usize = 2_000;
const MOST_ROWS: usize = 40_000;
const LONGEST_TEXT: usize = 160;

/// Every operation within some steps of a run.
#[derive(Default, Serialize)]
pub struct Operations {
    first: u64,
    last: u64,
    passages: Vec<Passage>,
    /// Each step from which the run is in another passage, and which.
    switches: Vec<(u64, usize)>,
}

/// One run of a statement, of a loop's head or of an arrow function's expression, or the work of a job.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Passage {
    title: String,
    rows: Vec<Row>,
    is_cut: bool,
    /// The context whose source it is, and where in that.
    #[serde(skip)]
    owner: Option<(u32, Span)>,
    /// How many of its operations have not been left yet.
    #[serde(skip)]
    open: usize,
}

#[derive(Serialize)]
struct Row {
    step: u64,
    /// How many operations are open around it.
    depth: usize,
    #[serde(flatten)]
    what: What,
    /// `→ 3`, or `throws TypeError #4`.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum What {
    Operation {
        name: String,
        given: String,
        clause: String,
        /// Where the running context is, if that is in the passage's own source.
        at: Option<u32>,
    },
    /// With its offsets in UTF-16 code units.
    Expression { text: String, start: u32, end: u32 },
    /// The first passage of a function that is called.
    Body { text: String },
}

#[derive(Default)]
struct Filing {
    operations: Operations,
    rows: usize,
    /// By context: its passage, and the passage and the row of each operation that is open in it.
    passage_of: FxHashMap<Option<u32>, usize>,
    open: FxHashMap<Option<u32>, Vec<(usize, Option<usize>)>>,
}

impl Operations {
    /// Those of the run that `run` makes with the builder that it is given. If they are very many, they end sooner.
    pub fn of(steps: RangeInclusive<u64>, run: impl FnOnce(AgentBuilder) -> Result<(), Error>) -> Operations {
        let filing = Rc::new(RefCell::new(Filing::default()));
        let (first, shared) = (*steps.start(), filing.clone());
        let observer = move |event: &Event<'_>, agent: &Agent| {
            let filing = &mut *shared.borrow_mut();
            if event.step > *steps.end() || filing.rows >= MOST_ROWS {
                filing.operations.passages.iter_mut().for_each(|passage| passage.is_cut |= passage.open > 0);
                return Control::Stop;
            }
            if event.step >= first {
                filing.file(event, agent);
            }
            Control::Continue
        };
        // How the run ends is the survey's to tell.
        drop(run(Agent::builder().observer(WithOperations(observer))));
        Operations { first, ..filing.take().operations }
    }
}

fn quoted(location: &Location, span: Span) -> String {
    let text = location.source.text().get(span.range()).unwrap_or_default();
    let words = text[..text.floor_char_boundary(4 * LONGEST_TEXT)].split_whitespace();
    cut(words.collect::<Vec<_>>().join(" "), LONGEST_TEXT / 2)
}

impl Filing {
    fn file(&mut self, event: &Event<'_>, agent: &Agent) {
        let running = agent.running_context().map(ExecutionContext::id);
        let passage = self.passage_for(event, agent);
        self.operations.last = event.step;
        let record = || EventRecord::new(event, agent);
        let result = |record: &EventRecord| record.value.as_ref().map(|value| cut(format!("→ {value}"), LONGEST_TEXT));
        match event.detail {
            Detail::Enter(activation, _) => {
                let name = words::operation(activation.operation.name, activation.operation.closure);
                let given =
                    record().details.operation.map(|it| cut(words::operands(&it), LONGEST_TEXT)).unwrap_or_default();
                let is_own = self.operations.passages[passage].owner.is_some_and(|(owner, _)| Some(owner) == running);
                let at = agent.location().filter(|_| is_own).map(|at| at.source.utf16_offset(at.offset));
                let what = What::Operation { name, given, clause: activation.operation.clause.to_owned(), at };
                let row = self.add(passage, event.step, what, None);
                self.operations.passages[passage].open += 1;
                self.open.entry(running).or_default().push((passage, row));
            }
            Detail::Leave(activation, _) => {
                let Some((passage, row)) = self.open.get_mut(&activation.context).and_then(Vec::pop) else { return };
                let (record, passage) = (record(), &mut self.operations.passages[passage]);
                let thrown = record
                    .details
                    .operation
                    .as_ref()
                    .and_then(|it| it.thrown.as_ref())
                    .map(|it| format!("throws {it}"));
                let tail_call =
                    (record.details.reason == Some(Reason::TailCall)).then(|| "makes way for a tail call".to_owned());
                passage.open -= 1;
                row.into_iter().for_each(|row| {
                    passage.rows[row].result = thrown.clone().or(tail_call.clone()).or(result(&record))
                });
            }
            Detail::Expression { span, .. } => {
                let Some(at) = agent.location() else { return };
                let [start, end] = [span.start, span.end].map(|offset| at.source.utf16_offset(offset));
                self.add(
                    passage,
                    event.step,
                    What::Expression { text: quoted(&at, span), start, end },
                    result(&record()),
                );
            }
            _ if self.operations.switches.last().is_some_and(|(_, last)| *last == passage) => {}
            _ => self.operations.switches.push((event.step, passage)),
        }
    }

    fn add(&mut self, passage: usize, step: u64, what: What, result: Option<String>) -> Option<usize> {
        let passage = &mut self.operations.passages[passage];
        if passage.rows.len() == MOST_ROWS_EACH {
            passage.is_cut = true;
            return None;
        }
        self.rows += 1;
        passage.rows.push(Row { step, depth: passage.open, what, result });
        Some(passage.rows.len() - 1)
    }

    /// A context works for the passage beneath it until it starts on source code of its own.
    fn passage_for(&mut self, event: &Event<'_>, agent: &Agent) -> usize {
        let context = agent.running_context();
        let id = context.map(ExecutionContext::id);
        let below = || agent.stack().iter().nth_back(1).map(ExecutionContext::id);
        let current = self.passage_of.get(&id).or_else(|| self.passage_of.get(&below())).copied();
        let own = current.and_then(|it| self.operations.passages[it].owner).filter(|(owner, _)| Some(*owner) == id);
        let location = context.and_then(ExecutionContext::location);
        let body = context.and_then(ExecutionContext::expression_body).filter(|_| event.op == Op::BeginExecution);
        let whole_line = |at: &Location| (format!("line {}: {}", at.position().line, line_excerpt(at)), line_span(at));
        let begun = match (event.detail, &location, body) {
            (Detail::Statement { span, is_idle: false, .. }, Some(at), _) => {
                Some((format!("line {}: {}", at.position().line, quoted(at, span)), span))
            }
            (Detail::Statement { span, .. }, Some(at), _) => Some((whole_line(at).0, span)),
            (.., Some(body)) => {
                Some((whole_line(&body).0, context.and_then(|it| Some(it.code.as_ref()?.span)).unwrap_or_default()))
            }
            (Detail::Job { job, .. }, ..) if event.op == Op::RunJob => {
                Some((format!("job {} ({})", job.id(), job.kind()), Span::default()))
            }
            // The head of a loop comes round again, with no statement to announce it.
            (_, Some(at), _)
                if event.op == Op::ResolveBinding
                    && own.is_some_and(|(_, span)| !(span.start..span.end).contains(&at.offset)) =>
            {
                Some(whole_line(at))
            }
            (_, at, _) if current.is_none() => {
                Some(at.as_ref().map_or_else(|| ("the host".to_owned(), Span::default()), whole_line))
            }
            _ => None,
        };
        let passage = begun.map_or(current.unwrap_or_default(), |(title, span)| {
            if let Some(caller) = current.filter(|_| own.is_none() && location.is_some()) {
                self.add(caller, event.step, What::Body { text: title.clone() }, None);
            }
            let (owner, is_cut) = (id.map(|id| (id, span)), false);
            self.operations.passages.push(Passage { title, rows: Vec::new(), is_cut, owner, open: 0 });
            self.operations.passages.len() - 1
        });
        self.passage_of.insert(id, passage);
        passage
    }
}

fn line_span(at: &Location) -> Span {
    let line = at.source.line_text(at.position().line);
    let start = line.as_ptr().addr().saturating_sub(at.source.text().as_ptr().addr()) as u32;
    Span { start, end: start.saturating_add(line.len() as u32) }
}
