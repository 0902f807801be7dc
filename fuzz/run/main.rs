//! A generated program ends within its limits, prints the same in both modes, and can be observed.
//!
//! To see the program behind an input, set `SHOW=1`.
#![no_main]

mod builtin_calls;
#[allow(dead_code)]
#[path = "../../tests/properties/programs/mod.rs"]
mod programs;

use std::cell::RefCell;
use std::rc::Rc;

use libfuzzer_sys::arbitrary::Unstructured;
use libfuzzer_sys::fuzz_target;
use programs::{Choices, Program, Style};
use ref262::explain::Camera;
use ref262::host::Stream;
use ref262::syntax::tree::Goal;
use ref262::{Agent, AgentBuilder, Error, Limits, Mode, Parsed, Source};

const OBSERVED_STEPS: u64 = 2_000;

fn choices(bytes: &mut Unstructured<'_>, depth: u32) -> Vec<Choices> {
    let count = if depth == 0 { 0 } else { bytes.int_in_range(0..=4).unwrap_or(0) };
    let one = |_| {
        let (form, details) = bytes.arbitrary().unwrap_or_default();
        Choices { form, details, holes: choices(bytes, depth - 1) }
    };
    (0..count).map(one).collect()
}

fn about_scopes(bytes: &mut Unstructured<'_>) -> String {
    let (hot_loops, strict, in_function) = bytes.arbitrary().unwrap_or_default();
    Program::new(Style { hot_loops, unbounded: true, ..Style::default() }, strict, in_function, choices(bytes, 7))
        .text()
}

/// What the scripts print, and how they end.
fn run(builder: AgentBuilder, scripts: &[Parsed]) -> (Vec<String>, Result<(), Error>) {
    let lines = Rc::new(RefCell::new(Vec::new()));
    let sink = lines.clone();
    let output = move |_: Stream, text: &str| {
        // The frames of a stack are the one thing in which the modes may differ.
        sink.borrow_mut().push(if text.contains("  at ") { "a stack".to_owned() } else { text.to_owned() });
        Ok(())
    };
    let limits = Limits { max_steps: Some(30_000), max_memory: 16 << 20, ..Limits::default() };
    let mut agent = builder.deterministic(true).test262(true).can_block(false).limits(limits).output(output).build();
    let result = scripts.iter().try_for_each(|script| agent.evaluate(script).map(drop));
    let result = result.and_then(|()| agent.run_event_loop());
    (lines.take(), result)
}

fuzz_target!(|bytes: &[u8]| {
    let bytes = &mut Unstructured::new(bytes);
    let kind: u8 = bytes.arbitrary().unwrap_or(0);
    let (prelude, text) = match kind % 4 {
        0 => (programs::PRELUDE, about_scopes(bytes)),
        _ => (builtin_calls::PRELUDE, builtin_calls::program(bytes)),
    };
    if std::env::var_os("SHOW").is_some() {
        println!("{prelude}\n{text}");
    }
    let parse = |text| Parsed::new(Source::new("fuzz.js", text), Goal::Script).expect("the generator writes programs");
    let scripts = [parse(prelude), parse(&text)];

    let [literal, optimized] = [Mode::Literal, Mode::Optimized].map(|mode| run(Agent::builder().mode(mode), &scripts));
    let ending = |result: &Result<(), Error>| result.as_ref().err().map(|error| error.report().is_empty());
    if ![&literal, &optimized].iter().any(|(_, result)| matches!(result, Err(Error::Halted(_)))) {
        assert_eq!((&literal.0, ending(&literal.1)), (&optimized.0, ending(&optimized.1)), "the modes differ");
    }

    if kind >= 224 {
        let camera = Camera::new(OBSERVED_STEPS);
        let (printed, result) = run(Agent::builder().observer(camera.clone()), &scripts);
        assert!(literal.0.starts_with(&printed), "observing changes the run");
        serde_json::to_writer(std::io::sink(), &camera.finish(result.as_ref().err())).expect("a recording is JSON");
    }
});
