//! Where in the source and in the bytecode each step is.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ground::syntax::Source;
use crate::ground::syntax::tree::Span;
use crate::model::bytecode::Code;
use crate::model::execution::{Agent, ExecutionContext, Location};
use crate::tools::observe::{Detail, Event, Op};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub(super) source: usize,
    /// It is empty where only the start is known.
    pub(super) span: Span,
    /// The code that is running there and its current instruction. A job's place, or a context's last, has none.
    pub(super) instruction: Option<(usize, u32)>,
    /// Whether it is a statement that begins a turn of a loop.
    pub(super) is_turn: bool,
}

#[derive(Default)]
pub(super) struct Spots {
    /// By name and text, since all eval code has one name. Each with whether it is CommonJS.
    pub(super) sources: IndexMap<(String, String), (Rc<Source>, bool)>,
    /// The index of each source by its address, which its handle keeps from being used again.
    known: FxHashMap<*const Source, (usize, Rc<Source>)>,
    pub(super) codes: IndexMap<*const Code, Rc<Code>, FxBuildHasher>,
    pub(super) distinct: IndexSet<Option<Spot>, FxBuildHasher>,
    /// For each step, an index into `distinct`.
    pub(super) by_step: Vec<u32>,
}

fn point(offset: u32) -> Span {
    Span { start: offset, end: offset }
}

impl Spots {
    /// Gives the length of the source that the event is in, if that is new.
    pub(super) fn follow(&mut self, event: &Event<'_>, agent: &Agent) -> usize {
        let sources_before = self.sources.len();
        let running = agent.stack().iter().rfind(|context| context.code.is_some());
        let spot = match (running, event.detail) {
            // The call that started an async function has no place of its own in the body.
            (Some(context), Detail::Left(body, _)) if context.starts_async_function() => self.spot_in(body, event),
            (Some(context), _) => self.spot_in(context, event),
            (None, Detail::Left(context, _)) if context.code.is_some() => {
                context.location().map(|it| self.idle_spot(&it))
            }
            (None, Detail::Job { job, .. }) if event.op == Op::RunJob => job.place().map(|it| self.idle_spot(it)),
            _ => self.last().map(|last| Spot { instruction: None, ..last }),
        };
        self.by_step.push(self.distinct.insert_full(spot).0 as u32);
        self.sources.get_index(sources_before).map_or(0, |((_, text), _)| text.len())
    }

    fn last(&self) -> Option<Spot> {
        self.distinct[*self.by_step.last()? as usize]
    }

    /// The spot of the step that has this many before it in the recording.
    pub(super) fn at(&self, index: usize) -> Option<Spot> {
        self.distinct[*self.by_step.get(index)? as usize]
    }

    pub(super) fn index_of(&self, source: &Rc<Source>) -> Option<usize> {
        self.known.get(&Rc::as_ptr(source)).map(|(index, _)| *index)
    }

    fn source_index(&mut self, source: &Rc<Source>, is_commonjs: bool) -> usize {
        let insert = || {
            let key = (source.name().to_owned(), source.text().to_owned());
            (self.sources.insert_full(key, (source.clone(), is_commonjs)).0, source.clone())
        };
        self.known.entry(Rc::as_ptr(source)).or_insert_with(insert).0
    }

    fn idle_spot(&mut self, at: &Location) -> Spot {
        Spot { source: self.source_index(&at.source, false), span: point(at.offset), instruction: None, is_turn: false }
    }

    fn spot_in(&mut self, context: &ExecutionContext, event: &Event<'_>) -> Option<Spot> {
        let code = context.code.as_ref()?;
        let (span, is_turn) = match (event.detail, code.expression_body()) {
            (Detail::Statement { span, is_turn, .. }, _) => (span, is_turn),
            (_, Some(start)) if event.op == Op::BeginExecution => (Span { start, end: code.span.end }, false),
            _ => (point(context.location()?.offset), false),
        };
        let entry = self.codes.entry(Rc::as_ptr(code));
        let instruction = Some((entry.index(), context.pc.saturating_sub(1)));
        entry.or_insert_with(|| code.clone());
        Some(Spot { source: self.source_index(&code.source, code.wraps_file), span, instruction, is_turn })
    }
}
