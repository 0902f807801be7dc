//! The operations with a breakpoint that one instruction has entered. A run pauses only between instructions, so there
//! can be several, and some may have ended.

use std::collections::VecDeque;
use std::fmt;

/// A built-in can enter millions.
const MOST_LISTED: usize = 6;

#[derive(Default)]
pub(super) struct Entered {
    latest: VecDeque<String>,
    count: u64,
}

impl Entered {
    pub(super) fn add(&mut self, call: String) {
        if self.latest.len() == MOST_LISTED {
            self.latest.pop_front();
        }
        self.latest.push_back(call);
        self.count += 1;
    }
}

impl fmt::Display for Entered {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count > 1 {
            let gap = if self.count > MOST_LISTED as u64 { "\n…" } else { "" };
            writeln!(out, "{} calls have begun since the last instruction, oldest first:{gap}", self.count)?;
        }
        out.write_str(&Vec::from(self.latest.clone()).join("\n"))
    }
}
