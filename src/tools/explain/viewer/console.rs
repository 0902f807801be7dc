//! What a run prints, with the step of each line.

use std::collections::VecDeque;

use serde::Serialize;

use super::fault::Fault;
use crate::hosts::Stream;
use crate::model::execution::Agent;
use crate::tools::observe::{Detail, Event, Op};

/// Of a long output, the viewer has this many calls' worth from the start and from the end.
const FIRST_LINES: usize = 1000;
const LAST_LINES: usize = 200;
/// It has no more characters of one than this.
const LONGEST_LINE: usize = 5000;

/// What one call prints.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Line {
    /// How many calls came before.
    index: u64,
    /// The number of its first line in the output, as `why --output` counts.
    pub(super) number: u64,
    text: String,
    /// It has none if the run was not followed that far step by step.
    pub(super) step: Option<u64>,
    is_for_errors: bool,
    /// The error whose report it is, which a browser prints before it goes on.
    fault: Option<Fault>,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Console {
    pub(super) lines: VecDeque<Line>,
    /// How many calls printed something.
    pub(super) calls: u64,
    #[serde(skip)]
    printed_lines: u64,
    #[serde(skip)]
    last_throw: Option<u64>,
}

/// No more of `text` than the viewer shows.
pub(super) fn abridged(text: &str) -> String {
    text.char_indices().nth(LONGEST_LINE).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

impl Console {
    pub(super) fn follow(&mut self, event: &Event<'_>, agent: &Agent) {
        if event.op == Op::Throw {
            self.last_throw = Some(event.step);
        }
        let Detail::Output(text) = event.detail else { return };
        let fault = agent.error_being_printed().map(|error| {
            let thrown_at = self.last_throw.filter(|_| matches!(error, crate::hosts::Error::Uncaught(_)));
            Fault::of(&error, thrown_at.or(Some(event.step)))
        });
        if self.lines.len() == FIRST_LINES + LAST_LINES {
            self.lines.remove(FIRST_LINES);
        }
        self.lines.push_back(Line {
            index: self.calls,
            number: self.printed_lines + 1,
            text: abridged(text),
            step: Some(event.step),
            is_for_errors: agent.last_stream() == Stream::Error,
            fault,
        });
        self.calls += 1;
        self.printed_lines += text.split('\n').count() as u64;
    }

    /// An optimized run does not count steps as a literal one does, so its lines take theirs from `literal`.
    pub(super) fn take_steps_from(&mut self, literal: &Console) {
        for line in &mut self.lines {
            let found = literal.lines.binary_search_by_key(&line.index, |it| it.index).ok();
            match found.map(|at| &literal.lines[at]).filter(|same| same.text == line.text) {
                Some(same) => *line = same.clone(),
                None => (line.step, line.fault) = (None, line.fault.take().map(|fault| Fault { step: None, ..fault })),
            }
        }
    }
}
