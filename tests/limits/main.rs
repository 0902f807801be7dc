//! What no program gets away with, through the library and on a thread with a small stack.

mod agents;
mod entries;
mod fuel;
mod memory;
mod recursion;
mod sizes;

use ref262::{Agent, Error, Halt, Limits, Mode};

const MODES: [Mode; 2] = [Mode::Optimized, Mode::Literal];

const ENDLESS: &str = "var endless = Iterator.from({ next: Object.bind(null, { value: [1, 2] }) }),
    huge = { length: 2 ** 53 - 2 }, loop = new Proxy({}, { getPrototypeOf: () => loop });";

fn fuel(max_steps: u64) -> Limits {
    Limits { max_steps: Some(max_steps), ..Limits::default() }
}

fn memory(mebibytes: usize) -> Limits {
    Limits { max_memory: mebibytes << 20, ..Limits::default() }
}

/// The completion value as text, or the halt.
fn evaluate(mode: Mode, limits: Limits, program: String) -> Result<String, Halt> {
    let run = move || {
        let mut agent = Agent::builder().mode(mode).limits(limits).build();
        match agent.evaluate_script("test.js", &program).and_then(|value| agent.run_event_loop().map(|()| value)) {
            Ok(value) => Ok(value.as_string().map_or_else(|| value.to_string(), ToString::to_string)),
            Err(Error::Halted(halt)) => Err(halt),
            Err(other) => panic!("{other}"),
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap()
}

#[track_caller]
fn assert_gives(program: &str, expected: &str) {
    for mode in MODES {
        let result = evaluate(mode, Limits::default(), program.to_owned());
        assert_eq!(result.as_deref(), Ok(expected), "{mode:?}: {program:.200}");
    }
}

/// The error's name and message must start with `expected`.
#[track_caller]
fn assert_throws(statement: &str, expected: &str) {
    let length = expected.len();
    assert_gives(&format!("try {{ {statement} }} catch (error) {{ String(error).slice(0, {length}) }}"), expected);
}

#[track_caller]
fn check_halts(limits: &Limits, statement: &str, expected: Halt) {
    for mode in MODES {
        let script = format!("{ENDLESS} try {{ {statement} }} catch {{}}");
        assert_eq!(evaluate(mode, limits.clone(), script), Err(expected), "{mode:?}: {statement:.200}");
    }
}

fn joined(count: usize, separator: &str, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join(separator)
}
