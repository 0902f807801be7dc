//! The layout of a text trace: a margin for line numbers, and a bar for each context that is open.

use std::fmt::Write;

use crate::tools::explain::words;

/// Past this many bars, the depth is given as a number.
const MOST_BARS: usize = 16;
/// In a tree of operations, each run of this many bars is given as a number, and the rest are drawn.
const BARS_PER_FOLD: usize = 24;

/// What a line is about, which decides its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Source,
    Context,
    Suspension,
    Binding,
    Job,
    Output,
    Error,
    Quiet,
    Operation,
    Expression,
}

impl Tone {
    /// The parameters of a Select Graphic Rendition sequence.
    fn code(self) -> &'static str {
        match self {
            Tone::Source => "1",
            Tone::Context => "36",
            Tone::Suspension => "35",
            Tone::Binding => "32",
            Tone::Job => "33",
            Tone::Output => "1;34",
            Tone::Error => "31",
            Tone::Quiet => "2",
            Tone::Operation => "0",
            Tone::Expression => "32",
        }
    }
}

/// A line that is written only if something below it is.
pub(super) struct Heading {
    pub(super) tone: Tone,
    pub(super) line: Option<u32>,
    pub(super) text: String,
}

struct Frame {
    title: Heading,
    /// Such as the phase or the statement that the context is in.
    subtitle: Option<Heading>,
}

#[derive(Default)]
pub(super) struct Page {
    colour: bool,
    /// What has been written and not yet taken.
    pub(super) text: String,
    frames: Vec<Frame>,
    /// How many of the frames, from the outermost, have had their titles written.
    shown: usize,
}

impl Page {
    pub(super) fn new(colour: bool) -> Page {
        Page { colour, ..Page::default() }
    }

    fn write(&mut self, bars: usize, heading: &Heading) {
        self.write_after(heading, |out| {
            (0..bars.min(MOST_BARS)).for_each(|_| *out += "│ ");
            if bars > MOST_BARS {
                let _ = write!(out, "[{bars}] ");
            }
        });
    }

    /// Writes a line of a tree, where the shape must still show at any depth.
    pub(super) fn write_nested(&mut self, depth: usize, heading: &Heading) {
        self.write_after(heading, |out| {
            let bars = depth % BARS_PER_FOLD;
            if depth > bars {
                let _ = write!(out, "[{}] ", depth - bars);
            }
            (0..bars).for_each(|_| *out += "│ ");
        });
    }

    fn write_after(&mut self, Heading { tone, line, text }: &Heading, indent: impl FnOnce(&mut String)) {
        let out = &mut self.text;
        let (dim, style, reset) = if self.colour { ("\x1b[2m", tone.code(), "\x1b[0m") } else { ("", "", "") };
        *out += dim;
        match line {
            Some(line) => drop(write!(out, "{line:>4} ")),
            None => *out += "     ",
        }
        indent(out);
        if self.colour {
            let _ = write!(out, "{reset}\x1b[{style}m");
        }
        out.extend([&words::one_line(text), reset, "\n"]);
    }

    /// Writes the headings that have been waiting.
    pub(super) fn reveal(&mut self) {
        let mut frames = std::mem::take(&mut self.frames);
        for (depth, frame) in frames.iter_mut().enumerate().skip(self.shown.saturating_sub(1)) {
            if depth >= self.shown {
                self.write(depth, &frame.title);
            }
            frame.subtitle.take().inspect(|subtitle| self.write(depth + 1, subtitle));
        }
        (self.shown, self.frames) = (frames.len(), frames);
    }

    pub(super) fn line(&mut self, tone: Tone, text: String) {
        self.reveal();
        self.write(self.frames.len(), &Heading { tone, line: None, text });
    }

    /// A line that is no reason to show the innermost frame, as output is none to show `console.log`.
    pub(super) fn line_outside(&mut self, hidden: usize, tone: Tone, text: String) {
        let inner = self.frames.split_off(self.frames.len().saturating_sub(hidden).max(self.shown));
        self.line(tone, text);
        self.frames.extend(inner);
    }

    pub(super) fn open(&mut self, tone: Tone, text: String) {
        self.frames.push(Frame { title: Heading { tone, line: None, text: format!("┌ {text}") }, subtitle: None });
    }

    pub(super) fn subtitle(&mut self, heading: Option<Heading>) {
        if let Some(frame) = self.frames.last_mut() {
            frame.subtitle = heading;
        }
    }

    /// Ends the innermost frame, with a line if its title was written. Answers whether it was.
    pub(super) fn close(&mut self, tone: Tone, text: impl FnOnce() -> String) -> bool {
        let was_shown = self.frames.pop().is_some() && self.shown > self.frames.len();
        if was_shown {
            self.shown = self.frames.len();
            self.write(self.shown, &Heading { tone, line: None, text: format!("└ {}", text()) });
        }
        was_shown
    }
}
