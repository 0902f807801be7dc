//! Prints where each of a debugger's moves leads from every step of a script, and what has been printed by then.
//!
//!     cargo run --example moves -- program.js

use ref262::observe::{Direction, Move, Timeline};
use ref262::{Parsed, Source};
use serde_json::json;

fn main() -> anyhow::Result<()> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "examples/tickets.js".to_owned());
    let program = Parsed::script_or_module(Source::new(&path, std::fs::read_to_string(&path)?))?;
    let (timeline, _error) = Timeline::record(&program);
    let mut cursor = timeline.cursor();
    for step in timeline.steps() {
        cursor.seek(step);
        let target = |how, direction| {
            let mut moved = cursor;
            moved.go(how, direction).then(|| moved.step())
        };
        let both_ways = |how| [Direction::Forward, Direction::Backward].map(|direction| target(how, direction));
        let output = cursor.state().map(|state| state.output);
        println!(
            "{}",
            json!({ "step": step, "over": both_ways(Move::Over), "out": both_ways(Move::Out), "output": output })
        );
    }
    Ok(())
}
