//! Prints each change to a binding as it happens: `cargo run --example events`.

use ref262::observe::{Control, Event, Op};
use ref262::{Agent, Error};

fn main() -> Result<(), Error> {
    let observer = |event: &Event<'_>, agent: &Agent| {
        if let (Op::InitializeBinding | Op::SetMutableBinding, Some(name), Some(value), Some(place)) =
            (event.op, event.name, event.value, agent.location())
        {
            println!("{place}: {} gives {name} the value {value}", event.op.as_str());
        }
        Control::Continue
    };
    let mut agent = Agent::builder().observer(observer).build();
    agent.evaluate_script("sum.js", "let sum = 0;\nfor (const n of [1, 2])\n  sum += n;")?;
    Ok(())
}
