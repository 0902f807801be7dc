//! Evaluates a script and a module, and reports an error: `cargo run --example evaluate`.

use ref262::{Agent, Error, Value};

fn main() -> Result<(), Error> {
    let mut agent = Agent::new();

    let sum = agent.evaluate_script("sum.js", "const add = (a, b) => a + b; add(1, 2)")?;
    assert_eq!(sum.as_number(), Some(3.0));

    let add = agent.global("add")?;
    println!("{}", agent.call(&add, &Value::Undefined, &["ref".into(), 262.into()])?);

    let exports = agent.evaluate_module("late.mjs", "export let n = 1; setTimeout(() => n++);")?;
    agent.run_event_loop()?;
    assert_eq!(agent.get(&exports, "n")?.as_number(), Some(2.0));

    if let Err(error) = agent.evaluate_script("early.js", "total++; let total;") {
        println!("{}", error.report());
    }
    Ok(())
}
