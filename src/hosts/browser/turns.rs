//! The order of a browser's loop. HTML leaves the choice among task queues open, and this is Chromium's: whichever
//! task became ready first.

use std::cell::Cell;
use std::time::Duration;

use super::timers::FRAME;
use crate::hosts::event_loop::tasks::{Lane, Place, Task, TaskId, Tasks, rank_of};
use crate::hosts::event_loop::{self, Next, queues};
use crate::hosts::shared::events::ports;
use crate::hosts::{HostKind, Queue, mixed};
use crate::model::execution::Agent;

const READY_LONGEST: &str = "the task that has been ready longest";
const IN_FRAME: &str = "the oldest callback of this frame";
pub(in crate::hosts) const SAME_EVENT: &str = "the next listener of the same event";

/// How soon a frame comes if there has been none since the display last refreshed.
const PROMPT_FRAME: Duration = Duration::from_micros(500);

#[derive(Default)]
pub(in crate::hosts) struct Turns {
    /// The time of a frame that is due and has not begun, and the callback that stands in line for all of it.
    pending_frame: Cell<Option<(Duration, TaskId)>>,
    first_paint: Cell<FirstPaint>,
    last_frame: Cell<Option<Duration>>,
}

/// A page that is loading has a frame on its way, whether or not the program has asked for one.
#[derive(Clone, Copy, Default)]
enum FirstPaint {
    At(Duration),
    /// It came due during the program, behind the tasks that are older than this id.
    Behind(TaskId, Duration),
    #[default]
    Past,
}

/// Chromium puts a long timer in line as if it were this much later, so that it can wake once for several.
pub(in crate::hosts) fn leeway(delay: Duration) -> Duration {
    Duration::from_millis(if delay >= Duration::from_millis(32) { 8 } else { 0 })
}

/// Adds a task that is ready at once.
pub(in crate::hosts) fn post(agent: &Agent, task: Task, clause: Option<&'static str>) -> TaskId {
    // Another thread posts a frame, on time. A delayed timer is only noticed between tasks.
    let now = event_loop::now(agent).by_loop;
    wake_frame(agent, &mut agent.host().queues.borrow_mut().tasks, now);
    queues::add_task(agent, task, Place::Last(READY_LONGEST), clause)
}

/// In `mixed`, a task of the window's takes its turn among the timers.
pub(super) fn post_in_any_host(agent: &Agent, task: Task) {
    if agent.host().kind == HostKind::Browser {
        post(agent, task, None);
    } else {
        let due = mixed::without_delay(event_loop::now(agent));
        queues::add_task(
            agent,
            task.timed(due, Duration::ZERO, 0),
            Place::Asleep(Lane::Clock, rank_of(due.by_loop)),
            None,
        );
    }
}

/// For the start of a program.
pub(in crate::hosts) fn begin_loading(agent: &Agent) {
    if agent.host().kind == HostKind::Browser {
        agent.host().event_loop.turns.first_paint.set(FirstPaint::At(event_loop::now(agent).by_loop + PROMPT_FRAME));
    }
}

/// When the frame is due that a new callback joins. The display's next refresh is at `refresh`.
pub(super) fn next_frame(agent: &Agent, now: Duration, refresh: Duration) -> Duration {
    let Turns { pending_frame, first_paint, last_frame } = &agent.host().event_loop.turns;
    let asked_for = agent.host().queues.borrow().tasks.first_due(Lane::Frame).map(|due| due.by_loop);
    match (pending_frame.get().map(|(frame, _)| frame).or(asked_for), first_paint.get()) {
        (Some(frame), _) | (None, FirstPaint::At(frame) | FirstPaint::Behind(_, frame)) => frame,
        _ if last_frame.get().is_some_and(|last| last + FRAME >= refresh) => refresh,
        _ => now + PROMPT_FRAME,
    }
}

fn wake_frame(agent: &Agent, tasks: &mut Tasks, now: Duration) {
    let Turns { pending_frame: pending, first_paint, .. } = &agent.host().event_loop.turns;
    if let FirstPaint::At(due) = first_paint.get()
        && due <= now
    {
        first_paint.set(FirstPaint::Behind(tasks.new_id(), due));
    }
    let first = tasks.asleep(Lane::Frame, 0).next().filter(|(rank, _)| *rank <= rank_of(now));
    if let (None, Some((rank, id))) = (pending.get(), first) {
        pending.set(Some((Duration::from_nanos(rank), id)));
        match first_paint.get() {
            FirstPaint::Behind(mark, _) => tasks.put(id, Place::Behind(mark, IN_FRAME)),
            _ => tasks.put(id, Place::Last(IN_FRAME)),
        }
    }
}

pub(in crate::hosts) fn next(agent: &Agent, now: Duration) -> Next {
    let (host, pending) = (agent.host(), &agent.host().event_loop.turns.pending_frame);
    if host.queues.borrow().tasks.first_ready().is_none_or(|(.., why)| why != SAME_EVENT) {
        ports::finish_delivery(agent);
    }
    let tasks = &mut host.queues.borrow_mut().tasks;
    // The callback that stood in line may have been cancelled.
    pending.update(|frame| frame.filter(|(_, id)| tasks.get(*id).is_some()));
    wake_frame(agent, tasks, now);
    host.event_loop.turns.first_paint.set(FirstPaint::Past);
    while tasks.first_due(Lane::Clock).is_some_and(|due| due.by_loop <= now) {
        let first = tasks.asleep(Lane::Clock, 0).next();
        first.inspect(|&(_, id)| tasks.put(id, Place::Last(READY_LONGEST)));
    }
    match tasks.first_ready().map(|(_, task, _)| task.queue) {
        Some(Queue::AnimationFrame) => {
            if let Some((frame, _)) = pending.take() {
                host.event_loop.turns.last_frame.set(Some(frame));
                tasks.follow_first_with(&tasks.ripe(Lane::Frame, rank_of(frame)), IN_FRAME);
            }
            Next::Run("rendering")
        }
        Some(_) => Next::Run("task"),
        None => {
            let sleepers = [Lane::Clock, Lane::Frame].into_iter().filter_map(|lane| tasks.first_due(lane));
            sleepers.min_by_key(|due| due.by_loop).filter(|_| tasks.is_alive()).map_or(Next::Nothing, Next::Sleep)
        }
    }
}
