//! Finding what a place in the source means, and the step at which a run reaches it for the Nth time.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::is_creation;
use crate::ground::syntax::Source;
use crate::ground::syntax::tree::Span;
use crate::model::bytecode::Code;
use crate::model::events::{Detail, Event, Form, Interest, Op, Piece};
use crate::model::execution::{Agent, ExecutionContext, Exit, Location, Phase};
use crate::model::types::Name;
use crate::tools::causes::{Fact, Log, What};
use crate::tools::observe::Place;

/// How many of a line's names are explained.
const MOST_NAMES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Place(Place),
    /// With the line and the column of its end.
    Range(Place, (u32, u32)),
}

impl Target {
    pub(super) fn place(&self) -> &Place {
        let (Target::Place(place) | Target::Range(place, _)) = self;
        place
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.place().fmt(out)?;
        if let Target::Range(_, (line, column)) = self { write!(out, "-{line}:{column}") } else { Ok(()) }
    }
}

/// Something in the source that can be asked about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Site {
    Use(u32),
    Declaration(u32),
    Piece { span: Span, is_expression: bool },
}

/// A site, at one time that the run reaches it.
#[derive(Clone)]
pub(super) struct Mark {
    site: Site,
    step: u64,
    /// The run's progress when it began, and when it ended.
    pub(super) moments: Vec<u64>,
    /// The context that it is in, unless that has made way for a tail call, and the depth of the stack.
    waits_for: (Option<u32>, usize),
}

/// How well a site fits the target. Less is better.
type Rank = (u8, u32);
const OF_A_USE: u8 = 0;
const OF_A_DECLARATION: u8 = 1;
const OF_A_PIECE: u8 = 2;

struct Candidate {
    rank: Option<Rank>,
    /// For a name, how a message lists it.
    label: Option<String>,
    hits: u64,
    mark: Option<Mark>,
}

/// The target's bytes in one source.
struct Bytes {
    source: Rc<Source>,
    line: Range<u32>,
    start: Option<u32>,
    end: Option<u32>,
}

pub(super) struct Search {
    target: Target,
    hit: u64,
    /// The source that was met last, with the target's bytes if it is in that file.
    last_source: Option<(Rc<Source>, Option<Rc<Bytes>>)>,
    /// Each with the name of its source.
    candidates: IndexMap<(String, Site), Candidate, FxBuildHasher>,
    /// The indices of the candidates whose mark has not ended.
    under_way: Vec<usize>,
    settled_at: Option<u64>,
}

pub(super) struct Missed {
    start: String,
    hint: String,
}

impl Missed {
    /// `limit` says how much of the run was searched, unless that was all.
    pub(super) fn describe(&self, limit: &str) -> String {
        format!("{}{limit}{}", self.start, self.hint)
    }
}

impl Bytes {
    fn of(target: &Target, source: &Rc<Source>) -> Option<Bytes> {
        let line_of = |line: u32| {
            let text = source.line_text(line);
            let start = text.as_ptr().addr().checked_sub(source.text().as_ptr().addr()).filter(|_| !text.is_empty())?;
            Some((start as u32, text))
        };
        let offset_of = |line: u32, column: u32| {
            let ((start, text), mut units) = (line_of(line)?, 0);
            let before = text.chars().take_while(|it| (units += it.len_utf16() as u32, units < column).1);
            Some(start + before.map(char::len_utf8).sum::<usize>() as u32)
        };
        let place = target.place();
        let (start, text) = line_of(place.line).filter(|_| place.is_in(source.name()))?;
        Some(Bytes {
            source: source.clone(),
            line: start..start + text.len() as u32,
            start: place.column.and_then(|column| offset_of(place.line, column)),
            end: if let Target::Range(_, (line, column)) = *target { Some(offset_of(line, column)?) } else { None },
        })
    }

    /// How far a range's end is from a node's. It is often given as the last character's column, or with a semicolon.
    fn slack(&self, end: u32, own: u32) -> Option<u32> {
        let has_semicolon = self.source.text().get(own as usize..end as usize) == Some(";");
        (end == own || end + 1 == own || has_semicolon).then(|| end.abs_diff(own))
    }

    fn rank_of_name(&self, kind: u8, offset: u32, name: &str) -> Option<Rank> {
        let own = offset..offset + name.len() as u32;
        let fits = match (self.start, self.end) {
            (Some(start), Some(end)) => start == own.start && self.slack(end, own.end).is_some(),
            (start, _) => start.is_none_or(|start| own.contains(&start)),
        };
        // In a range, a name competes with the expressions that start with it.
        fits.then(|| self.end.map_or((kind, 0), |end| (OF_A_USE, 2 * end.abs_diff(own.end) + u32::from(kind))))
    }

    fn rank_of_piece(&self, piece: &Piece) -> Option<Rank> {
        let width = |span: Span| span.end - span.start;
        let focus = focus_of(piece, &self.source)?;
        match (self.start, self.end) {
            (Some(start), Some(end)) => (piece.is_expression() && start == piece.span.start)
                .then(|| self.slack(end, piece.span.end))?
                .map(|slack| (OF_A_USE, 2 * slack)),
            (Some(start), None) => (focus.start..focus.end).contains(&start).then(|| (OF_A_PIECE, width(focus))),
            (None, _) => (piece.is_expression() && self.line.contains(&piece.span.start))
                .then(|| (OF_A_PIECE, u32::MAX - width(piece.span))),
        }
    }
}

/// The text that stands for a piece, if that can be asked about other than as a name.
pub(super) fn focus_of(piece: &Piece, source: &Source) -> Option<Span> {
    const KEYWORD: &str = "return";
    let start = piece.span.start;
    match piece.form {
        Form::Name | Form::This => None,
        Form::Return => source.text()[piece.span.range()]
            .starts_with(KEYWORD)
            .then_some(Span { start, end: start + KEYWORD.len() as u32 }),
        form => (piece.is_expression() || form == Form::Property).then_some(piece.focus),
    }
}

/// What a fact does with which name in the source, if it uses or declares one. `this` has no name.
pub(super) fn name_in(fact: Fact<'_>) -> Option<(Op, Option<Name>)> {
    let (offset, code) = (fact.at.as_ref()?.offset, fact.frame().and_then(|frame| frame.code.as_ref()));
    let is_parameter = || matches!(fact.parent().and_then(Fact::form), Some(Form::Parameter(_)));
    match &fact.what {
        What::Use(used) if fact.op != Some(Op::BindingFault) && !is_textless(code, offset, is_parameter()) => {
            Some((Op::ResolveBinding, used.name.clone()))
        }
        What::Binding { event, .. } if is_creation(event.op) && !is_textless(code, offset, true) => {
            Some((event.op, event.name.as_deref().map(Name::from)))
        }
        _ => None,
    }
}

/// CommonJS's parameters have no text, and stand before the first character of the file.
fn is_textless(code: Option<&Rc<Code>>, offset: u32, is_being_bound: bool) -> bool {
    is_being_bound && code.is_some_and(|code| code.wraps_file && offset == code.span.start)
}

impl Search {
    pub(super) const INTEREST: Interest = Interest::of(&[
        Op::ResolveBinding,
        Op::GetThisEnvironment,
        Op::GetBindingValue,
        Op::CreateMutableBinding,
        Op::CreateImmutableBinding,
        Op::CreateImportBinding,
        Op::CreateGlobalFunctionBinding,
        Op::Statement,
        Op::PopContext,
        Op::Evaluate,
    ])
    .with_pieces();

    pub(super) fn new(target: Target, hit: u64) -> Search {
        let (last_source, candidates, under_way, settled_at) = Default::default();
        Search { target, hit, last_source, candidates, under_way, settled_at }
    }

    #[inline]
    fn bytes_in(&mut self, source: &Rc<Source>) -> Option<&Rc<Bytes>> {
        if self.last_source.as_ref().is_none_or(|(last, _)| !Rc::ptr_eq(last, source)) {
            self.last_source = Some((source.clone(), Bytes::of(&self.target, source).map(Rc::new)));
        }
        self.last_source.as_ref()?.1.as_ref()
    }

    /// Gives the candidate's index if this is the hit in question.
    fn count(
        &mut self,
        source: &Source,
        site: Site,
        step: u64,
        make: impl FnOnce() -> (Option<Rank>, Option<String>),
    ) -> Option<usize> {
        let entry = self.candidates.entry((source.name().to_owned(), site));
        let index = entry.index();
        let candidate = entry.or_insert_with(|| {
            let (rank, label) = make();
            Candidate { rank, label, hits: 0, mark: None }
        });
        candidate.hits += 1;
        (candidate.hits == self.hit && candidate.rank.is_some()).then(|| {
            candidate.mark = Some(Mark { site, step, moments: Vec::new(), waits_for: (None, 0) });
            index
        })
    }

    fn meet_name(&mut self, op: Op, name: Option<&Name>, at: &Location, step: u64) -> Option<usize> {
        let bytes = self.bytes_in(&at.source).filter(|bytes| bytes.line.contains(&at.offset))?.clone();
        let name = || name.map_or_else(|| "this".to_owned(), Name::to_string);
        if is_creation(op) {
            let rank = || bytes.rank_of_name(OF_A_DECLARATION, at.offset, &name());
            (name() != "arguments")
                .then(|| self.count(&at.source, Site::Declaration(at.offset), step, || (rank(), None)))?
        } else {
            let label = || format!("{} at column {}", name(), at.position().column);
            let make = || (bytes.rank_of_name(OF_A_USE, at.offset, &name()), Some(label()));
            self.count(&at.source, Site::Use(at.offset), step, make)
        }
    }

    fn meet(&mut self, piece: &Piece, source: &Rc<Source>, step: u64) -> Option<usize> {
        let rank = self.bytes_in(source)?.rank_of_piece(piece)?;
        let site = Site::Piece { span: piece.span, is_expression: piece.is_expression() };
        self.count(source, site, step, || (Some(rank), None))
    }

    pub(super) fn meet_fact(&mut self, fact: Fact<'_>) {
        let Some(at) = &fact.at else { return };
        match &fact.what {
            What::Piece { piece, began } => self.meet(piece, &at.source, *began),
            _ => name_in(fact).and_then(|(op, name)| self.meet_name(op, name.as_ref(), at, fact.step)),
        };
    }

    pub(super) fn meet_piece(&mut self, piece: &Piece, agent: &Agent) {
        let Some(code) = agent.running_context().and_then(|context| context.code.as_ref()) else { return };
        let marked = self.meet(piece, &code.source, agent.step());
        self.begin(marked, agent);
    }

    pub(super) fn meet_event(&mut self, event: &Event<'_>, agent: &Agent) {
        if !self.under_way.is_empty() {
            self.end_marks(event, agent);
        }
        if (is_creation(event.op) || matches!(event.op, Op::ResolveBinding | Op::GetThisEnvironment))
            && let Some((at, context)) = agent.location().zip(agent.running_context())
            && !is_textless(context.code.as_ref(), at.offset, context.phase() == Phase::Creation)
        {
            let marked = self.meet_name(event.op, event.name, &at, event.step);
            self.begin(marked, agent);
        }
    }

    fn begin(&mut self, marked: Option<usize>, agent: &Agent) {
        let Some((index, mark)) = marked.and_then(|index| Some((index, self.candidates[index].mark.as_mut()?))) else {
            return;
        };
        mark.waits_for = (agent.running_context().map(ExecutionContext::id), agent.stack().len());
        mark.moments.push(agent.observation.progress());
        self.under_way.push(index);
        self.settled_at = None;
    }

    fn end_marks(&mut self, event: &Event<'_>, agent: &Agent) {
        let running = agent.running_context().map(ExecutionContext::id);
        self.under_way.retain(|&index| {
            let Some(mark) = &mut self.candidates[index].mark else { return false };
            let (context, depth) = mark.waits_for;
            let has_ended = match (event.detail, mark.site) {
                (Detail::Left(left, Exit::TailCall), _) => {
                    mark.waits_for.0.take_if(|context| *context == left.id());
                    false
                }
                (Detail::Left(left, _), _) => context.map_or(agent.stack().len() < depth, |it| it == left.id()),
                _ if running != context => false,
                (Detail::Expression { span, .. }, Site::Piece { span: own, .. }) => span == own,
                (Detail::Expression { span, .. }, Site::Use(offset)) => span.start == offset,
                _ => event.op == Op::Statement,
            };
            mark.moments.extend(has_ended.then(|| agent.observation.progress()));
            !has_ended
        });
        if self.under_way.is_empty() {
            let best = self.best();
            // A use of the name may yet come, and would be the better answer.
            let is_final =
                |it: &&Candidate| it.mark.as_ref().is_some_and(|it| !matches!(it.site, Site::Declaration(_)));
            self.settled_at = best.iter().any(is_final).then_some(event.step);
        }
    }

    /// The step by which all that was asked about had ended.
    pub(super) fn settled_at(&self) -> Option<u64> {
        self.settled_at
    }

    fn best(&self) -> Vec<&Candidate> {
        let ranked = || self.candidates.iter().filter_map(|((file, _), it)| Some((it.rank?, file, it)));
        let Some((rank, file, first)) = ranked().min_by_key(|(rank, ..)| *rank) else { return Vec::new() };
        if self.target.place().column.is_some() || rank.0 == OF_A_PIECE {
            return vec![first];
        }
        ranked().filter(|it| (it.0, it.1) == (rank, file)).map(|(.., candidate)| candidate).collect()
    }

    pub(super) fn finish(self) -> Result<Vec<Mark>, Missed> {
        let (best, target) = (self.best(), &self.target);
        let mut marks: Vec<Mark> = best.iter().filter_map(|candidate| candidate.mark.clone()).collect();
        marks.sort_by_key(|mark| mark.site.offset());
        marks.truncate(MOST_NAMES);
        let start = match best.iter().map(|candidate| candidate.hits).max() {
            _ if !marks.is_empty() => return Ok(marks),
            Some(1) => format!("{target} is reached only once"),
            Some(hits) => format!("{target} is reached only {hits} times"),
            None if matches!(target, Target::Range(..)) => format!("no expression that is evaluated spans {target}"),
            None => format!("no name, property or operator is evaluated at {target}"),
        };
        let mut names: Vec<_> =
            self.candidates.iter().filter_map(|((_, site), it)| Some((site.offset(), it.label.as_deref()?))).collect();
        names.sort_unstable();
        let names: Vec<_> =
            names.into_iter().take(MOST_NAMES).filter(|_| best.is_empty()).map(|(_, label)| label).collect();
        Err(Missed {
            start,
            hint: if names.is_empty() { String::new() } else { format!("; that line has {}", names.join(", ")) },
        })
    }
}

impl Site {
    fn offset(self) -> u32 {
        let (Site::Use(offset) | Site::Declaration(offset) | Site::Piece { span: Span { start: offset, .. }, .. }) =
            self;
        offset
    }
}

impl Mark {
    pub(super) fn find_in<'a>(&self, log: &'a Log) -> Option<Fact<'a>> {
        log.facts().find(|fact| match (&fact.what, self.site) {
            (What::Use(_), Site::Use(_)) | (What::Binding { .. }, Site::Declaration(_)) => fact.step == self.step,
            (What::Piece { piece, began }, Site::Piece { span, is_expression }) => {
                (*began, piece.span, piece.is_expression()) == (self.step, span, is_expression)
            }
            _ => false,
        })
    }
}
