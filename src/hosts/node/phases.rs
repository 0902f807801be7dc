//! The order of Node's loop: timers, poll, check, and round again. `mixed` has it too.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::hosts::event_loop::Next;
use crate::hosts::event_loop::tasks::{Lane, Place, TaskId, Tasks, rank_of};

use crate::hosts::event_loop::time::MILLISECOND;
use crate::hosts::{HostKind, Queue, mixed};

/// A port that keeps getting messages gives way after this many.
const MESSAGES_PER_POLL: u32 = 1000;

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Start,
    Timers,
    /// Ports have their turn from the oldest on. One that is younger than the phase waits for the next.
    Poll {
        began: TaskId,
        port: u64,
        delivered: u32,
    },
    Check,
}

#[derive(Default)]
pub(in crate::hosts) struct Phases {
    phase: Phase,
    polls: u64,
}

impl Phases {
    /// A read that starts now is done at the next poll.
    pub(super) fn place_of_read(&self) -> Place {
        Place::Asleep(Lane::Read, self.polls + 1)
    }

    pub(in crate::hosts) fn next(&mut self, tasks: &mut Tasks, now: Duration, host: HostKind) -> Next {
        while tasks.first_ready().is_none() {
            self.phase = match self.phase {
                Phase::Start | Phase::Timers if !tasks.is_alive() => {
                    self.phase = Phase::Start;
                    return Next::Nothing;
                }
                Phase::Timers => {
                    self.polls += 1;
                    tasks.wake(Lane::Read, self.polls, "the oldest read that is done");
                    Phase::Poll { began: tasks.new_id(), port: 0, delivered: 0 }
                }
                Phase::Poll { began, port, delivered } => {
                    let from = port + u64::from(delivered == MESSAGES_PER_POLL);
                    let message = tasks.asleep(Lane::Message, from).next().filter(|(its_port, _)| *its_port < began);
                    let is_idle = tasks.is_alive() && !tasks.has_untimed_sleepers();
                    if let Some((its_port, id)) = message {
                        tasks.put(id, Place::Last("the oldest message of the port whose turn it is"));
                        Phase::Poll {
                            began,
                            port: its_port,
                            delivered: if its_port == port { delivered + 1 } else { 1 },
                        }
                    } else if let Some(due) = tasks.first_due(Lane::Clock).filter(|due| is_idle && due.by_loop > now) {
                        return Next::Sleep(due);
                    } else {
                        tasks.wake(Lane::Check, 0, "the oldest immediate");
                        Phase::Check
                    }
                }
                Phase::Check => wake_timers(tasks, tasks.ripe(Lane::Clock, rank_of(now)), host),
                Phase::Start => wake_timers(tasks, ripe_at_start(tasks, now, host), host),
            };
        }
        Next::Run(match self.phase {
            Phase::Start | Phase::Timers => "timers",
            Phase::Poll { .. } => "poll",
            Phase::Check => "check",
        })
    }
}

/// Whether a timer with no delay is due as the loop starts is a race. In Node it mostly is, unless it has only just been set.
fn ripe_at_start(tasks: &Tasks, now: Duration, host: HostKind) -> Vec<TaskId> {
    let soon = rank_of(now + if host == HostKind::Node { MILLISECOND } else { mixed::NO_DELAY });
    let is_ripe = |&(rank, id): &(u64, TaskId)| rank <= rank_of(now) || !tasks.is_from_latest_microtask(id);
    tasks.asleep(Lane::Clock, 0).take_while(|(rank, _)| *rank <= soon).filter(is_ripe).map(|(_, id)| id).collect()
}

/// Node has a list of timers for each delay. It takes all that are due from one list before it looks at the next.
fn wake_timers(tasks: &mut Tasks, ripe: Vec<TaskId>, host: HostKind) -> Phase {
    let mut lists = FxHashMap::default();
    let list_of = |(by_due, &id): (usize, &TaskId)| match tasks.get(id) {
        Some(task) if host == HostKind::Node => (*lists.entry(task.delay).or_insert(by_due), by_due),
        _ => (by_due, by_due),
    };
    let mut order: Vec<_> = ripe.iter().enumerate().map(list_of).collect();
    order.sort_unstable();
    let mut earliest_left = usize::MAX;
    let mut overtakes = vec![false; order.len()];
    for (turn, &(_, by_due)) in order.iter().enumerate().rev() {
        overtakes[turn] = earliest_left < by_due;
        earliest_left = earliest_left.min(by_due);
    }
    for ((_, by_due), overtakes) in order.into_iter().zip(overtakes) {
        let why = match tasks.get(ripe[by_due]).map(|task| task.queue) {
            Some(Queue::AnimationFrame) => "the oldest callback of the frame that is due",
            _ if tasks.get(ripe[by_due]).is_some_and(|task| task.nesting == 0) => "the task that was due first",
            _ if overtakes => "the next timer that is due in the list for this delay",
            _ => "the timer that was due first",
        };
        tasks.put(ripe[by_due], Place::Last(why));
    }
    Phase::Timers
}
