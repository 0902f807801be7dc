//! Time and chance: the two things that differ from run to run.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant, SystemTime};

use crate::model::execution::Agent;

/// Where the virtual clock starts: 2026-01-01T00:00:00Z.
const VIRTUAL_ORIGIN: Duration = Duration::from_secs(1_767_225_600);
const GAIN_PER_READING: Duration = Duration::from_millis(1);
const SEED: u64 = 262;

pub(super) struct Clock {
    time: Time,
    readings: Cell<u64>,
    generator: RefCell<fastrand::Rng>,
    has_drawn: Cell<bool>,
}

enum Time {
    Real { start: Instant, origin: Duration },
    Virtual { elapsed: Cell<Duration> },
}

pub(super) fn milliseconds(duration: Duration) -> f64 {
    duration.as_nanos() as f64 / 1e6
}

impl Clock {
    pub(super) fn real() -> Self {
        Clock {
            time: Time::Real { start: Instant::now(), origin: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default() },
            readings: Cell::new(0),
            generator: RefCell::default(),
            has_drawn: Cell::new(false),
        }
    }

    pub(super) fn repeatable() -> Self {
        let generator = RefCell::new(fastrand::Rng::with_seed(SEED));
        Clock {
            time: Time::Virtual { elapsed: Cell::default() },
            readings: Cell::new(0),
            generator,
            has_drawn: Cell::new(false),
        }
    }

    /// The time since the agent was made, for the host's own use.
    pub(super) fn elapsed(&self) -> Duration {
        match &self.time {
            Time::Real { start, .. } => start.elapsed(),
            Time::Virtual { elapsed } => elapsed.get(),
        }
    }

    /// The same in milliseconds, for the program. A reading moves the virtual clock, so that a busy-wait ends.
    pub(super) fn read(&self) -> f64 {
        let now = self.elapsed();
        self.readings.update(|readings| readings + 1);
        self.pass_unseen(GAIN_PER_READING);
        milliseconds(now)
    }

    /// When the agent was made, in milliseconds since the epoch.
    pub(super) fn origin(&self) -> f64 {
        milliseconds(if let Time::Real { origin, .. } = self.time { origin } else { VIRTUAL_ORIGIN })
    }

    /// How often the program has read the time.
    pub(super) fn readings(&self) -> u64 {
        self.readings.get()
    }

    /// Moves the virtual clock by time that the real one would have counted by itself.
    pub(super) fn pass_unseen(&self, time: Duration) {
        if let Time::Virtual { elapsed } = &self.time {
            elapsed.update(|elapsed| elapsed.saturating_add(time));
        }
    }

    /// A reading in milliseconds since the epoch.
    pub(super) fn since_epoch(&self) -> f64 {
        match self.time {
            Time::Real { .. } => {
                self.readings.update(|readings| readings + 1);
                milliseconds(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
            }
            Time::Virtual { .. } => milliseconds(VIRTUAL_ORIGIN) + self.read(),
        }
    }

    /// Gets nearer to `time`, blocking for at most `longest` or until the thread is unparked. Answers whether it has come.
    pub(super) fn approach(&self, time: Duration, longest: Duration) -> bool {
        match &self.time {
            Time::Real { start, .. } if start.elapsed() >= time => return true,
            Time::Real { start, .. } => std::thread::park_timeout(time.saturating_sub(start.elapsed()).min(longest)),
            Time::Virtual { elapsed } => elapsed.set(elapsed.get().max(time)),
        }
        self.elapsed() >= time
    }

    pub(super) fn random(&self) -> f64 {
        const BITS: u32 = f64::MANTISSA_DIGITS;
        self.has_drawn.set(true);
        (self.generator.borrow_mut().u64(..) >> (u64::BITS - BITS)) as f64 / (1u64 << BITS) as f64
    }
}

impl Agent {
    /// The time since the agent was made, by its own clock. Asking does not move a virtual one.
    pub(crate) fn elapsed(&self) -> Duration {
        self.host().clock.elapsed()
    }

    /// Runs `work`, and then puts a virtual clock and the random numbers back where they were.
    pub(crate) fn keeping_time<T>(&mut self, work: impl FnOnce(&mut Agent) -> T) -> T {
        let clock = &self.host().clock;
        let (then, readings, generator) = (clock.elapsed(), clock.readings(), clock.generator.borrow().clone());
        let result = work(self);
        let clock = &self.host().clock;
        if let Time::Virtual { elapsed } = &clock.time {
            elapsed.set(then);
        }
        clock.readings.set(readings);
        clock.generator.replace(generator);
        result
    }

    pub(crate) fn has_read_the_clock(&self) -> bool {
        self.host().clock.readings() > 0
    }

    pub(crate) fn has_drawn_random_numbers(&self) -> bool {
        self.host().clock.has_drawn.get()
    }
}
