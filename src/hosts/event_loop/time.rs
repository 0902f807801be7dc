//! The time by which timers are put in order. It follows the clock, without the clock's noise.

use std::time::Duration;

use crate::hosts::clock::Clock;

pub(in crate::hosts) const MILLISECOND: Duration = Duration::from_millis(1);
/// A shorter pause may be the machine's doing, and must not reorder timers that are set side by side.
const NOISE: Duration = Duration::from_millis(10);
/// How much time may go uncounted within one task, in pauses that each look like noise.
const LAG_WITHIN_TASK: Duration = Duration::from_millis(40);
/// A program that reads the clock this often is waiting on purpose, however briefly.
const READINGS_OF_A_BUSY_WAIT: u64 = 4;

/// One moment, counted from the start of the run in two ways.
#[derive(Clone, Copy, Default)]
pub(in crate::hosts) struct Time {
    /// This decides the order.
    pub(in crate::hosts) by_loop: Duration,
    /// This decides how long to wait.
    pub(in crate::hosts) by_clock: Duration,
}

impl Time {
    pub(in crate::hosts) fn after(self, delay: Duration) -> Time {
        Time { by_loop: self.by_loop.saturating_add(delay), by_clock: self.by_clock.saturating_add(delay) }
    }
}

#[derive(Default)]
pub(in crate::hosts) struct LoopTime {
    last: Time,
    readings: u64,
}

impl LoopTime {
    /// The present, for a task that sets a timer.
    pub(in crate::hosts) fn now(&mut self, clock: &Clock) -> Time {
        self.follow(clock, LAG_WITHIN_TASK)
    }

    /// The present, for the loop as it picks a task.
    pub(super) fn between_tasks(&mut self, clock: &Clock) -> Duration {
        let now = self.follow(clock, NOISE);
        self.readings = clock.readings();
        now.by_loop
    }

    fn follow(&mut self, clock: &Clock, greatest_lag: Duration) -> Time {
        let by_clock = clock.elapsed();
        let pause = by_clock.saturating_sub(self.last.by_clock);
        self.last.by_clock = by_clock;
        if pause >= NOISE || clock.readings() - self.readings >= READINGS_OF_A_BUSY_WAIT {
            self.readings = clock.readings();
            self.count(pause);
        }
        self.last.by_loop = self.last.by_loop.max(by_clock.saturating_sub(greatest_lag));
        self.last
    }

    fn count(&mut self, pause: Duration) {
        self.last.by_loop = self.last.by_loop.saturating_add(pause).min(self.last.by_clock).max(self.last.by_loop);
    }

    /// Counts a millisecond for tasks that were each too short to notice, or they would hold back timers for ever.
    pub(super) fn count_short_tasks(&mut self, clock: &Clock) {
        clock.pass_unseen(MILLISECOND);
        self.follow(clock, NOISE);
        self.count(MILLISECOND);
    }

    /// After a wait until `due`. What the wait overshot is noise.
    pub(super) fn reach(&mut self, due: Duration, clock: &Clock) {
        self.last = Time { by_loop: self.last.by_loop.max(due), by_clock: clock.elapsed() };
    }
}
