//! The order of a browser's loop. HTML leaves the choice among task queues open, and this is Chromium's: whichever
//! task became ready first.

use std::cell::Cell;
use std::time::Duration;

use crate::hosts::Queue;
use crate::hosts::event_loop::tasks::{Lane, Place, Task, TaskId, Tasks, rank_of};
use crate::hosts::event_loop::{self, Next, queues};
use crate::hosts::shared::events::ports;
use crate::model::execution::Agent;

const READY_LONGEST: &str = "the task that has been ready longest";
const IN_FRAME: &str = "the oldest callback of this frame";
pub(in crate::hosts) const SAME_EVENT: &str = "the next listener of the same event";

#[derive(Default)]
pub(in crate::hosts) struct Turns {
    /// The time of a frame that is due and has not begun, and the callback that stands in line for all of it.
    pending_frame: Cell<Option<(Duration, TaskId)>>,
}

/// Adds a task that is ready at once.
pub(in crate::hosts) fn post(agent: &Agent, task: Task, clause: Option<&'static str>) -> TaskId {
    // Another thread posts a frame, on time. A delayed timer is only noticed between tasks.
    let now = event_loop::now(agent).by_loop;
    wake_frame(agent, &mut agent.host().queues.borrow_mut().tasks, now);
    queues::add_task(agent, task, Place::Last(READY_LONGEST), clause)
}

/// The frame that a new callback would join, if one is overdue.
pub(super) fn overdue_frame(agent: &Agent, now: Duration) -> Option<Duration> {
    let first = agent.host().queues.borrow().tasks.first_due(Lane::Frame).map(|due| due.by_loop);
    agent.host().event_loop.turns.pending_frame.get().map(|(frame, _)| frame).or(first.filter(|due| *due <= now))
}

fn wake_frame(agent: &Agent, tasks: &mut Tasks, now: Duration) {
    let pending = &agent.host().event_loop.turns.pending_frame;
    let first = tasks.asleep(Lane::Frame, 0).next().filter(|(rank, _)| *rank <= rank_of(now));
    if let (None, Some((rank, id))) = (pending.get(), first) {
        pending.set(Some((Duration::from_nanos(rank), id)));
        tasks.put(id, Place::Last(IN_FRAME));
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
    tasks.wake(Lane::Clock, rank_of(now), READY_LONGEST);
    match tasks.first_ready().map(|(_, task, _)| task.queue) {
        Some(Queue::AnimationFrame) => {
            if let Some((frame, _)) = pending.take() {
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
