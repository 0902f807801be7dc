//! The trace that `.trace` turns on and off.

use std::cell::RefCell;
use std::io::{self, Stdout};
use std::rc::Rc;

use ref262::Agent;
use ref262::explain::{Level, Trace, TraceOptions};
use ref262::observe::{Control, Event, Observer};

use crate::cli::trace::wants_colour;

/// It observes from the start, so that code which was entered earlier has all its records too.
#[derive(Clone, Default)]
pub struct Tracing(Rc<RefCell<Option<Trace<Stdout>>>>);

impl Tracing {
    /// Turns it on at a level, or with no level on or off. Answers whether it is now on.
    pub fn switch(&self, level: Option<Level>) -> bool {
        let options = TraceOptions { level, colour: wants_colour(), ..TraceOptions::default() };
        self.0.replace_with(|trace| (trace.is_none() || level.is_some()).then(|| Trace::new(io::stdout(), options)));
        self.is_on()
    }

    pub fn is_on(&self) -> bool {
        self.0.borrow().is_some()
    }
}

impl Observer for Tracing {
    fn observe(&mut self, event: &Event<'_>, agent: &Agent) -> Control {
        self.0.borrow_mut().as_mut().map_or(Control::Continue, |trace| trace.observe(event, agent))
    }

    /// The agent asks only once, and `.trace spec` can come at any time.
    fn watches_operations(&self) -> bool {
        true
    }
}
