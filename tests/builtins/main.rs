//! What the built-ins must do beyond the reach of test262: shortcuts, errors and collection.

mod arrays;
mod collections;
mod errors;
mod modes;
mod weak;

use ref262::{Agent, Limits, Mode};

const MODES: [Mode; 2] = [Mode::Literal, Mode::Optimized];

/// `random(n)` gives a whole number below `n`, from a fixed seed.
const RANDOM: &str = "var seed = 1; function random(n) { seed = seed * 48271 % 2147483647; return seed % n; }";

fn agent(mode: Mode, limits: Limits) -> Agent {
    Agent::builder().mode(mode).limits(limits).test262(true).deterministic(true).build()
}

/// Runs each script and then the event loop, in both modes, and checks the last script's value as a string.
#[track_caller]
fn check_within(limits: &Limits, scripts: &[&str], expected: &str) {
    check_in(&MODES, limits, scripts, expected);
}

/// Checks what only an optimized run can do with so little fuel.
#[track_caller]
fn check_optimized(max_steps: u64, scripts: &[&str], expected: &str) {
    check_in(&[Mode::Optimized], &fuel(max_steps), scripts, expected);
}

#[track_caller]
fn check_in(modes: &[Mode], limits: &Limits, scripts: &[&str], expected: &str) {
    for &mode in modes {
        let mut agent = agent(mode, limits.clone());
        let mut result = String::new();
        for script in scripts {
            let value = agent.evaluate_script("test.js", script).unwrap_or_else(|error| panic!("{script}: {error}"));
            result = agent.to_string(&value).unwrap().to_string();
            drop(value);
            agent.run_event_loop().unwrap();
        }
        assert_eq!(result, expected, "in {mode:?} mode: {scripts:?}");
    }
}

#[track_caller]
fn check(scripts: &[&str], expected: &str) {
    check_within(&Limits::default(), scripts, expected);
}

fn fuel(max_steps: u64) -> Limits {
    Limits { max_steps: Some(max_steps), ..Limits::default() }
}

fn memory(mebibytes: usize) -> Limits {
    Limits { max_memory: mebibytes << 20, ..Limits::default() }
}
