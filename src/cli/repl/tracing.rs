//! The trace that `.trace` turns on and off.

use std::cell::RefCell;
use std::io::{self, Stdout};
use std::rc::Rc;

use ref262::Agent;
use ref262::explain::{Trace, TraceOptions};
use ref262::observe::{Control, Event, Observer};

use crate::cli::trace::wants_colour;

/// It observes from the start, so that code which was entered earlier has all its records too.
#[derive(Clone, Default)]
pub struct Tracing(Rc<RefCell<Option<Trace<Stdout>>>>);

impl Tracing {
    /// Answers whether it is now on.
    pub fn toggle(&self) -> bool {
        let options = TraceOptions { colour: wants_colour(), ..TraceOptions::default() };
        self.0.replace_with(|trace| trace.is_none().then(|| Trace::new(io::stdout(), options))).is_none()
    }

    pub fn is_on(&self) -> bool {
        self.0.borrow().is_some()
    }
}

impl Observer for Tracing {
    fn observe(&mut self, event: &Event<'_>, agent: &Agent) -> Control {
        self.0.borrow_mut().as_mut().map_or(Control::Continue, |trace| trace.observe(event, agent))
    }
}
