//! A state as text or as a graph.

mod graph;
mod graph_formats;

mod objects;
mod selection;
mod text;

use std::fmt;

pub use graph_formats::GraphFormat;

use self::selection::Selection;
use super::View;
use crate::tools::observe::State;

/// A way to lay out a state. The default is what a state displays as.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rendering {
    /// How contexts are drawn in text. A graph always has the specification's records.
    pub view: View,
    /// Leaves nothing out. Otherwise a deep stack, a huge record and a large heap are cut short, with a line to say so.
    pub in_full: bool,
    /// Gives the number of the step, which changes whenever an event is added before it.
    pub with_step: bool,
}

impl Rendering {
    /// The state as text, with nothing in it that a terminal would obey.
    pub fn text(self, state: &State) -> String {
        text::render(&Selection::new(state, self.in_full), self)
    }

    /// The state as a graph.
    pub fn graph(self, state: &State, format: GraphFormat) -> String {
        graph_formats::render(&Selection::new(state, self.in_full), format)
    }
}

impl fmt::Display for State {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&Rendering::default().text(self))
    }
}
