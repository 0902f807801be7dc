//! The rules of scope, as properties of generated programs. No oracle here shares code with the model.

mod conflicts;
mod dead_zone;
mod generators;
mod hoisting;
mod instantiation;
mod modes;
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
use ref262::{Agent, AgentBuilder, Error, Limits, Mode, Parsed, Source};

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

/// What `program` prints after the prelude, and then the class of an uncaught error. `None` if it outgrew the limits.
fn run_with(builder: AgentBuilder, program: &Parsed) -> Option<Vec<String>> {
    thread_local!(static PRELUDE: Parsed = parse(programs::PRELUDE));
    let lines = Rc::new(RefCell::new(Vec::new()));
    let sink = lines.clone();
    let output = move |_: Stream, text: &str| {
        sink.borrow_mut().push(text.to_owned());
        Ok(())
    };
    let limits = Limits { max_steps: Some(100_000), ..Limits::default() };
    let mut agent = builder.limits(limits).output(output).build();
    PRELUDE.with(|prelude| agent.evaluate(prelude)).unwrap();
    match agent.evaluate(program) {
        Ok(_) => {}
        Err(Error::Halted(_)) => return None,
        Err(error) => {
            let log = agent.global("log").unwrap();
            agent.call(&log, &log, std::slice::from_ref(&error.thrown().unwrap().value)).ok()?;
        }
    }
    Some(lines.take())
}

fn run(mode: Mode, program: &Parsed) -> Option<Vec<String>> {
    run_with(Agent::builder().mode(mode), program)
}

/// Fails unless the two texts print the same. The first runs literally, and the second in both modes.
fn assert_equivalent(original: &str, changed: &str) {
    let (Some(expected), program) = (run(Mode::Literal, &parse(original)), parse(changed)) else { return };
    for printed in MODES.into_iter().filter_map(|mode| run(mode, &program)) {
        assert_eq!(printed, expected, "\n{original}\n\nbecame\n\n{changed}");
    }
}

fn assert_prints(text: &str, expected: &[String]) {
    let program = parse(text);
    for mode in MODES {
        assert_eq!(run(mode, &program).unwrap(), expected, "in {mode:?} mode:\n{text}");
    }
}
