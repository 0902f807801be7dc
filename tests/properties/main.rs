//! The rules of scope, as properties of generated programs. No oracle here shares code with the model.

mod causes;
mod conflicts;
mod dead_zone;
mod generators;
mod hoisting;
mod instantiation;
mod modes;
mod pausing;
mod peer;
mod programs;
mod record_rules;
mod records;
mod renaming;
mod scopes;
mod strategies;

use std::cell::RefCell;
use std::rc::Rc;

use proptest::test_runner::{Config, RngSeed};
use ref262::host::Stream;
use ref262::syntax::tree::Goal;
use ref262::{Agent, AgentBuilder, Error, Halt, Limits, Mode, Parsed, Source};

const MODES: [Mode; 2] = [Mode::Literal, Mode::Optimized];

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` widen the search.
fn seeded(cases: u32) -> Config {
    let is_set = |variable| std::env::var_os(variable).is_some();
    let chosen = Config { failure_persistence: None, max_shrink_iters: 2000, ..Config::default() };
    Config {
        cases: if is_set("PROPTEST_CASES") { chosen.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { chosen.rng_seed } else { RngSeed::Fixed(262) },
        ..chosen
    }
}

fn parse(text: &str) -> Parsed {
    Parsed::new(Source::new("generated.js", text), Goal::Script).unwrap_or_else(|error| panic!("{error:?}"))
}

/// Far more than a bounded program takes. It is there so that a run that goes astray fails instead of hanging.
const MAX_STEPS: u64 = 5_000_000;

/// What `scripts` and their jobs print after the prelude, with the class of each uncaught error.
fn try_run(builder: AgentBuilder, max_steps: u64, scripts: &[&Parsed]) -> Result<Vec<String>, Halt> {
    thread_local!(static PRELUDE: Parsed = parse(programs::PRELUDE));
    let lines = Rc::new(RefCell::new(Vec::new()));
    let sink = lines.clone();
    let output = move |_: Stream, text: &str| {
        sink.borrow_mut().push(text.to_owned());
        Ok(())
    };
    let limits = Limits { max_steps: Some(max_steps), ..Limits::default() };
    let mut agent = builder.deterministic(true).limits(limits).output(output).build();
    let (program, preludes) = scripts.split_last().unwrap();
    PRELUDE.with(|prelude| agent.evaluate(prelude)).unwrap();
    preludes.iter().for_each(|prelude| drop(agent.evaluate(prelude).unwrap()));
    let log = agent.global("log").unwrap();
    let mut result = agent.evaluate(program).and_then(|_| agent.run_event_loop());
    while let Err(error) = result {
        result = match error {
            Error::Halted(halt) => return Err(halt),
            Error::UnsettledAwait(_) => agent.call(&log, &log, &["unsettled".into()]),
            _ => agent.call(&log, &log, std::slice::from_ref(&error.thrown().unwrap().value)),
        }
        .and_then(|_| agent.run_event_loop());
    }
    Ok(lines.take())
}

/// As [`try_run`], for bounded programs, which must end.
fn run_with(builder: AgentBuilder, scripts: &[&Parsed]) -> Vec<String> {
    thread_local!(static BOUNDS: Parsed = parse(programs::BOUNDS));
    let result = BOUNDS.with(|bounds| try_run(builder, MAX_STEPS, &[&[bounds], scripts].concat()));
    result.unwrap_or_else(|halt| panic!("the run halted: {halt:?}"))
}

fn run(mode: Mode, program: &Parsed) -> Vec<String> {
    run_with(Agent::builder().mode(mode), &[program])
}

/// Fails unless the two texts print the same. The first runs literally, and the second in both modes.
fn assert_equivalent(original: &str, changed: &str) {
    let (expected, program) = (run(Mode::Literal, &parse(original)), parse(changed));
    for mode in MODES {
        assert_eq!(run(mode, &program), expected, "in {mode:?} mode:\n{original}\n\nbecame\n\n{changed}");
    }
}

fn assert_prints(text: &str, expected: &[String]) {
    let program = parse(text);
    for mode in MODES {
        assert_eq!(run(mode, &program), expected, "in {mode:?} mode:\n{text}");
    }
}
