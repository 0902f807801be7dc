//! The jobs that wait for a turn of the loop. Each sleeps in a lane until its host's loop makes it ready.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Queue, Time};
use crate::ground::heap::traced;
use crate::model::execution::Job;

/// Younger tasks have greater ids.
pub(in crate::hosts) type TaskId = u64;

/// What a sleeping task waits for, and what its rank means.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::hosts) enum Lane {
    /// Its rank is when it is due, with the leeway that a browser gives it.
    Clock,
    /// The browser's next frame, which is its rank.
    Frame,
    /// The check phase.
    Check,
    /// The poll phase of the turn that is its rank.
    Read,
    /// The poll phase. Its rank is its port's age.
    Message,
}

/// Where a task joins the others. A ready one comes with the reason that it will be next.
#[derive(Clone, Copy)]
pub(in crate::hosts) enum Place {
    Asleep(Lane, u64),
    Last(&'static str),
    First(&'static str),
    /// Ahead of the ready tasks that are younger than this id.
    Behind(TaskId, &'static str),
}

pub(in crate::hosts) fn rank_of(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

pub(in crate::hosts) struct Task {
    pub(in crate::hosts) queue: Queue,
    pub(in crate::hosts) job: Job,
    pub(in crate::hosts) due: Option<Time>,
    /// Node keeps a list of timers for each delay.
    pub(in crate::hosts) delay: Duration,
    /// How many timers, each set by the one before, end in this one.
    pub(in crate::hosts) nesting: u32,
    keeps_alive: bool,
    bed: Option<(Lane, u64)>,
}
traced!(Task { job });

impl Task {
    pub(in crate::hosts) fn new(queue: Queue, job: Job) -> Task {
        Task { queue, job, due: None, delay: Duration::ZERO, nesting: 0, keeps_alive: true, bed: None }
    }

    pub(in crate::hosts) fn timed(self, due: Time, delay: Duration, nesting: u32) -> Task {
        Task { due: Some(due), delay, nesting, ..self }
    }

    pub(super) fn due_by_loop(&self) -> Option<Duration> {
        self.due.map(|due| due.by_loop)
    }
}

#[derive(Default)]
pub(in crate::hosts) struct Tasks {
    /// Boxed, so that the table stays small as it doubles.
    all: FxHashMap<TaskId, Box<Task>>,
    sleeping: BTreeSet<(Lane, u64, TaskId)>,
    /// A cancelled task's entry stays until it reaches the front.
    ready: VecDeque<(TaskId, &'static str)>,
    keeping_alive: usize,
    last_id: TaskId,
    /// What `last_id` was when the latest tick or microtask began.
    id_before_microtask: Option<TaskId>,
}
traced!(Tasks { all });

impl Tasks {
    /// An id that is younger than every task so far.
    pub(in crate::hosts) fn new_id(&mut self) -> TaskId {
        self.last_id += 1;
        self.last_id
    }

    pub(super) fn note_microtask(&mut self) {
        self.id_before_microtask = Some(self.last_id);
    }

    pub(in crate::hosts) fn is_from_latest_microtask(&self, id: TaskId) -> bool {
        self.id_before_microtask.is_some_and(|before| id > before)
    }

    pub(super) fn add(&mut self, task: Task, place: Place) -> TaskId {
        let id = self.new_id();
        self.keeping_alive += 1;
        self.all.insert(id, Box::new(task));
        self.put(id, place);
        id
    }

    /// Gives a task that is new or asleep its place.
    pub(in crate::hosts) fn put(&mut self, id: TaskId, place: Place) {
        let Some(task) = self.all.get_mut(&id) else { return };
        if let Some((lane, rank)) = task.bed.take() {
            self.sleeping.remove(&(lane, rank, id));
        }
        match place {
            Place::Asleep(lane, rank) => {
                task.bed = Some((lane, rank));
                self.sleeping.insert((lane, rank, id));
            }
            Place::Last(why) => self.ready.push_back((id, why)),
            Place::First(why) => self.ready.push_front((id, why)),
            Place::Behind(mark, why) => self.ready.insert(self.ready.partition_point(|(it, _)| *it < mark), (id, why)),
        }
    }

    pub(super) fn remove(&mut self, id: TaskId) -> Option<Task> {
        let task = self.all.remove(&id)?;
        if let Some((lane, rank)) = task.bed {
            self.sleeping.remove(&(lane, rank, id));
        }
        self.keeping_alive -= usize::from(task.keeps_alive);
        Some(*task)
    }

    pub(in crate::hosts) fn get(&self, id: TaskId) -> Option<&Task> {
        self.all.get(&id).map(Box::as_ref)
    }

    /// The ranks and ids of a lane's tasks in order, from `rank` on.
    pub(in crate::hosts) fn asleep(&self, lane: Lane, rank: u64) -> impl Iterator<Item = (u64, TaskId)> {
        self.sleeping.range((lane, rank, 0)..=(lane, u64::MAX, TaskId::MAX)).map(|&(_, rank, id)| (rank, id))
    }

    /// Those of a lane whose rank is at most `rank`.
    pub(in crate::hosts) fn ripe(&self, lane: Lane, rank: u64) -> Vec<TaskId> {
        self.asleep(lane, 0).take_while(|(its_rank, _)| *its_rank <= rank).map(|(_, id)| id).collect()
    }

    pub(in crate::hosts) fn wake(&mut self, lane: Lane, rank: u64, why: &'static str) {
        self.ripe(lane, rank).into_iter().for_each(|id| self.put(id, Place::Last(why)));
    }

    /// Makes sleeping tasks run straight after the first ready one.
    pub(in crate::hosts) fn follow_first_with(&mut self, ids: &[TaskId], why: &'static str) {
        let Some(first) = self.ready.pop_front() else { return };
        ids.iter().rev().for_each(|id| self.put(*id, Place::First(why)));
        self.ready.push_front(first);
    }

    pub(in crate::hosts) fn first_due(&self, lane: Lane) -> Option<Time> {
        self.get(self.asleep(lane, 0).next()?.1)?.due
    }

    /// Whether a task waits for nothing but its phase.
    pub(in crate::hosts) fn has_untimed_sleepers(&self) -> bool {
        self.sleeping.last().is_some_and(|(lane, ..)| *lane >= Lane::Check)
    }

    pub(in crate::hosts) fn first_ready(&self) -> Option<(TaskId, &Task, &'static str)> {
        self.ready.iter().find_map(|&(id, why)| Some((id, self.get(id)?, why)))
    }

    /// Forgets what is at the front and would do nothing, so that the loop does not wait for it.
    pub(super) fn drop_obsolete(&mut self) {
        let is_obsolete = |tasks: &Tasks, id| tasks.get(id).is_none_or(|task| task.job.is_obsolete());
        while let Some(&(id, _)) = self.ready.front().filter(|(id, _)| is_obsolete(self, *id)) {
            self.ready.pop_front();
            self.remove(id);
        }
        while let Some(&(.., id)) = self.sleeping.first().filter(|(.., id)| is_obsolete(self, *id)) {
            self.remove(id);
        }
    }

    pub(in crate::hosts) fn keep_alive(&mut self, id: TaskId, keeps_alive: bool) {
        if let Some(task) = self.all.get_mut(&id) {
            self.keeping_alive = self.keeping_alive + usize::from(keeps_alive) - usize::from(task.keeps_alive);
            task.keeps_alive = keeps_alive;
        }
    }

    pub(in crate::hosts) fn is_alive(&self) -> bool {
        self.keeping_alive > 0
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn ready_bytes(&self) -> usize {
        self.ready.len() * size_of::<(TaskId, &str)>()
    }

    /// By when they are due, and then by age.
    pub(super) fn listed(&self) -> Vec<(TaskId, &Task)> {
        let mut tasks: Vec<_> = self.all.iter().map(|(id, task)| (*id, &**task)).collect();
        tasks.sort_unstable_by_key(|(id, task)| (task.due_by_loop(), *id));
        tasks
    }
}
