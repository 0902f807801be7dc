//! The library's host: embedding, the event loop and modules.

mod commonjs;
mod conversion;
mod detection;
mod embedding;
mod errors;
mod event_loop;
mod library;
mod modules;
mod secrets;
mod values;
mod web;

use std::cell::RefCell;
use std::rc::Rc;

use ref262::host::Stream;
use ref262::{Agent, AgentBuilder};

type Lines = Rc<RefCell<Vec<String>>>;

/// A deterministic agent, and what it has printed.
fn recording(builder: AgentBuilder) -> (Agent, Lines) {
    let lines = Lines::default();
    let sink = lines.clone();
    let output = move |_: Stream, text: &str| {
        sink.borrow_mut().push(text.to_owned());
        Ok(())
    };
    (builder.deterministic(true).output(output).build(), lines)
}

fn printed_by(script: &str) -> Vec<String> {
    let (mut agent, lines) = recording(Agent::builder());
    agent.evaluate_script("test.js", script).unwrap();
    agent.run_event_loop().unwrap();
    lines.take()
}
