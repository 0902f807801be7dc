//! Where a debugger would stop in a run, and which call each stop is in. It is small enough to keep for a long run.

mod moves;

use std::rc::Rc;

pub use moves::Move;
use rustc_hash::FxHashMap;

use crate::ground::syntax::Source;
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Exit, Location, Phase};
use crate::tools::observe::{Detail, Event, Op};

/// The clause that pushes the copy of an async function's context.
pub(crate) const ASYNC_FUNCTION_START: &str = "sec-async-functions-abstract-operations-async-function-start";

/// An index into one of a course's lists.
type Index = u32;

#[derive(Default)]
pub(crate) struct Course {
    /// The statements that do something, the turns of loops, and the bodies that are only an expression.
    stops: Vec<Stop>,
    /// Those, and the steps at which a call begins or ends, a context or a job moves, or a value is thrown or caught.
    key_steps: Vec<u64>,
    stays: Vec<Stay>,
    /// Each lasts until the next.
    stretches: Vec<Stretch>,
    sources: Vec<Rc<Source>>,
    /// Whether the run was followed to its end. If not, what has not happened yet may still.
    pub(crate) is_complete: bool,
    /// The first step from which Over and Out can be told, in a course that starts late.
    is_known_from: u64,

    /// One for each context on the stack, above one for the host.
    stack: Vec<Frame>,
    /// The last stay and the last stop of each context that is suspended.
    suspended: FxHashMap<u32, (Index, Option<Index>)>,
    halted_tail_calls: usize,
    /// The stays that the throw under way has ended.
    unwound: Vec<Index>,
}

struct Stop {
    step: u64,
    source: Index,
    offset: u32,
    stay: Index,
    /// The stops before and after it in the same context.
    previous: Option<Index>,
    next: Option<Index>,
}

/// One stay on the stack of a context that runs source code.
#[derive(Default)]
struct Stay {
    /// The stop whose statement called or resumed it, or the start of its job.
    called_at: Option<u64>,
    /// Whether source code is running beneath it, and whether that called it with nothing in between.
    has_caller: bool,
    is_called_directly: bool,
    /// Whether its context ran before the first step that was followed.
    has_unknown_past: bool,
    first_stop: Option<Index>,
    /// When it left the stack. After a tail call that is when the callee did, and after a throw when that was caught.
    left: Option<u64>,
    /// When the source code beneath it was on top again.
    returned: Option<u64>,
    /// Why it left the stack alive, if it did.
    suspension: Option<Suspension>,
    resumed_as: Option<Index>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Suspension {
    Await,
    Other,
}

/// Steps in which the same source code is topmost, at the same stop.
#[derive(Clone, Copy)]
struct Stretch {
    step: u64,
    stay: Option<Index>,
    stop: Option<Index>,
    /// The stay that has just ended and its last stop, while the code that it goes back to is not on top yet.
    just_left: Option<(Index, Option<Index>)>,
}

#[derive(Default)]
struct Frame {
    /// A built-in, a job and the context that only starts an async function have none.
    stay: Option<Index>,
    stop: Option<Index>,
    /// The index of the nearest frame that has a stay, from this one down.
    nearest_code: Option<usize>,
    /// What a context that is pushed above it was called at.
    calling_at: Option<u64>,
    /// The stays above it that have made way for a tail call, and those that wait for it to be on top again.
    replaced: Vec<Index>,
    returning: Vec<Index>,
}

/// Where the run stops at this event, if it does.
pub(crate) fn stop_of(event: &Event<'_>, agent: &Agent) -> Option<Location> {
    match event.detail {
        Detail::Statement { is_idle, is_turn, .. } if is_turn || !is_idle => agent.location(),
        _ if event.op == Op::BeginExecution => agent.running_context()?.expression_body(),
        _ => None,
    }
}

fn is_key_step(event: &Event<'_>, agent: &Agent) -> bool {
    match event.detail {
        Detail::Entered(context) => event.op == Op::ResumeContext || context.is_default_constructor(),
        Detail::Left(context, Exit::Start(_)) => context.kind() != ContextKind::Module,
        Detail::Left(context, _) => context.code.is_some() || context.is_default_constructor(),
        Detail::Job { .. } => true,
        _ if event.op == Op::BeginExecution => {
            agent.running_context().is_some_and(|it| it.kind() != ContextKind::Module)
        }
        _ => matches!(event.op, Op::Throw | Op::Catch),
    }
}

impl Course {
    /// The kinds of event that it needs.
    pub(crate) const OPS: [Op; 11] = [
        Op::PushContext,
        Op::PopContext,
        Op::SuspendContext,
        Op::ResumeContext,
        Op::BeginExecution,
        Op::Statement,
        Op::EnqueueJob,
        Op::CancelJob,
        Op::RunJob,
        Op::Throw,
        Op::Catch,
    ];

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.stops)
            + size_of_val(&*self.key_steps)
            + size_of_val(&*self.stays)
            + size_of_val(&*self.stretches)
    }

    /// The longest chain of tail calls that was under way when the run was halted.
    pub(crate) fn tail_calls_under_way(&self) -> usize {
        self.stack.iter().map(|frame| frame.replaced.len()).fold(self.halted_tail_calls, usize::max)
    }

    pub(crate) fn follow(&mut self, event: &Event<'_>, agent: &Agent) {
        let step = event.step;
        if self.stack.is_empty() {
            self.join(event, agent);
        }
        let stop = stop_of(event, agent);
        if stop.is_some() || is_key_step(event, agent) {
            self.key_steps.push(step);
        }
        match (stop, event.detail) {
            (Some(location), _) => self.stop_at(step, location),
            (_, Detail::Entered(_)) if event.clause == Some(ASYNC_FUNCTION_START) && self.stack.len() > 1 => {
                self.copy_top()
            }
            (_, Detail::Entered(context)) => self.enter(step, context, event.op == Op::ResumeContext),
            (_, Detail::Left(context, exit)) => self.leave(step, context, exit),
            _ if event.op == Op::RunJob => {
                self.unwound.clear();
                self.stack[0].calling_at = Some(step);
            }
            _ if event.op == Op::Catch => self.regain_control(step),
            _ => {}
        }
    }

    /// Starts from the stack as it was before `event`.
    fn join(&mut self, event: &Event<'_>, agent: &Agent) {
        self.stack.push(Frame::default());

        let (pushed, popped) = match event.detail {
            Detail::Entered(_) => (1, None),
            Detail::Left(context, _) => (0, Some(context)),
            _ => (0, None),
        };
        for context in agent.stack()[..agent.stack().len() - pushed].iter().chain(popped) {
            let is_copy = context.extras.as_ref().is_some_and(|it| it.coroutine.is_some());
            let starter = agent.stack().get(self.stack.len().wrapping_sub(2)).filter(|it| it.starts_async_function());
            if is_copy && starter.is_some() { self.copy_top() } else { self.enter(event.step, context, true) }
        }
        // What has just come back to a built-in or to the context that started an async function is not known, nor
        // whether a context that is being set up will wait before its first stop.
        let is_under_way = |it: &ExecutionContext| it.code.is_some() && it.phase() == Phase::Execution;
        let is_known = agent.running_context().is_some_and(|it| is_under_way(it) && !it.starts_async_function());
        self.is_known_from = if is_known || event.step == 1 { event.step } else { u64::MAX };
    }

    fn top(&mut self) -> &mut Frame {
        let top = self.stack.len() - 1;
        &mut self.stack[top]
    }

    fn begin_stretch(&mut self, step: u64, just_left: Option<(Index, Option<Index>)>) {
        let code = self.top().nearest_code.map(|index| &self.stack[index]);
        let stretch = Stretch { step, stay: code.and_then(|it| it.stay), stop: code.and_then(|it| it.stop), just_left };
        self.stretches.pop_if(|last| last.step == step);
        self.stretches.push(stretch);
    }

    fn stop_at(&mut self, step: u64, Location { source, offset }: Location) {
        self.regain_control(step);
        self.is_known_from = self.is_known_from.min(step);
        let (index, Frame { stay: Some(stay), stop: previous, .. }) = (self.stops.len() as Index, &*self.top()) else {
            return;
        };
        let (stay, previous) = (*stay, *previous);
        if self.sources.last().is_none_or(|last| !Rc::ptr_eq(last, &source)) {
            self.sources.push(source);
        }
        self.stops.push(Stop { step, source: self.sources.len() as Index - 1, offset, stay, previous, next: None });
        previous.into_iter().for_each(|previous| self.stops[previous as usize].next = Some(index));
        self.stays[stay as usize].first_stop.get_or_insert(index);
        (self.top().stop, self.top().calling_at) = (Some(index), Some(step));
        self.begin_stretch(step, None);
    }

    /// The topmost code goes on, so whatever a throw has unwound ends here.
    fn regain_control(&mut self, step: u64) {
        for stay in std::mem::take(&mut self.unwound) {
            (self.stays[stay as usize].left, self.stays[stay as usize].returned) = (Some(step), Some(step));
        }
        self.end_replaced(step);
    }

    fn end_replaced(&mut self, step: u64) -> Vec<Index> {
        let replaced = std::mem::take(&mut self.top().replaced);
        replaced.iter().for_each(|&stay| self.stays[stay as usize].left = Some(step));
        replaced
    }

    fn enter(&mut self, step: u64, context: &ExecutionContext, has_run_before: bool) {
        let (index, below) = (self.stack.len(), &*self.top());
        let (nearest_code, calling_at, is_called_directly) =
            (below.nearest_code, below.calling_at, below.stay.is_some());
        if context.code.is_none() {
            return self.stack.push(Frame { nearest_code, calling_at, ..Frame::default() });
        }
        let (stay, earlier) = (self.stays.len() as Index, self.suspended.remove(&context.id()));
        let has_unknown_past = earlier.map_or(has_run_before, |(it, _)| self.stays[it as usize].has_unknown_past);
        let has_caller = nearest_code.is_some();
        self.stays.push(Stay {
            called_at: calling_at,
            has_caller,
            is_called_directly,
            has_unknown_past,
            ..Stay::default()
        });
        earlier.into_iter().for_each(|(earlier, _)| self.stays[earlier as usize].resumed_as = Some(stay));
        let stop = earlier.and_then(|(_, stop)| stop);
        let calling_at = stop.map(|stop| self.stops[stop as usize].step).or(calling_at.filter(|_| !has_unknown_past));
        self.stack.push(Frame { stay: Some(stay), stop, nearest_code: Some(index), calling_at, ..Frame::default() });
        self.begin_stretch(step, None);
    }

    /// The body of an async function runs in a copy of its context, which takes the stay over.
    fn copy_top(&mut self) {
        let (index, below) = (self.stack.len(), self.stack[self.stack.len() - 2].nearest_code);
        let starter = self.top();
        let (stay, stop, calling_at) = (starter.stay.take(), starter.stop.take(), starter.calling_at);
        starter.nearest_code = below;
        self.stack.push(Frame { stay, stop, nearest_code: Some(index), calling_at, ..Frame::default() });
    }

    fn leave(&mut self, step: u64, context: &ExecutionContext, exit: Exit<'_>) {
        let Some(frame) = (self.stack.len() > 1).then(|| self.stack.pop()).flatten() else { return };
        if let Exit::TailCall = exit {
            let top = self.top();
            top.replaced.extend(frame.stay.into_iter().chain(frame.replaced));
            top.calling_at = frame.calling_at;
            return self.begin_stretch(step, None);
        }
        let mut ended = self.end_replaced(step);
        if let Exit::Halt = exit {
            self.halted_tail_calls = self.halted_tail_calls.max(ended.len());
        }
        ended.extend(frame.stay);
        let suspension = match exit {
            Exit::Await(_) => Some(Suspension::Await),
            Exit::Yield(_) | Exit::Start(_) => Some(Suspension::Other),
            _ => None,
        };
        if let Some(stay) = frame.stay {
            (self.stays[stay as usize].left, self.stays[stay as usize].suspension) = (Some(step), suspension);
            self.suspended.extend(suspension.map(|_| (context.id(), (stay, frame.stop))));
        }
        if let Exit::Throw(_) = exit {
            self.unwound.extend(&ended)
        } else {
            self.unwound.clear()
        }

        let top = self.stack.len() - 1;
        if let Some(index) = self.stack[top].nearest_code {
            self.stack[index].returning.extend(ended);
        }
        let is_back = self.stack[top].stay.is_some();
        if is_back {
            let own = self.stack[top].stop.map(|stop| self.stops[stop as usize].step);
            self.stack[top].calling_at = own.or(self.stack[top].calling_at);
            let returning = std::mem::take(&mut self.stack[top].returning);
            returning.into_iter().for_each(|stay| self.stays[stay as usize].returned = Some(step));
        }
        if is_back || frame.stay.is_some() {
            self.begin_stretch(step, frame.stay.filter(|_| !is_back).map(|stay| (stay, frame.stop)));
        }
    }
}
