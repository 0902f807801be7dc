//! Takes the state before a line, as a snapshot test would: `cargo run --example state`.

use ref262::observe::MomentError;
use ref262::{Moment, State};

fn main() -> Result<(), MomentError> {
    let text = "function greet(name) {\n  const greeting = 'Hello, ' + name;\n  return greeting;\n}\ngreet('Ada');";
    let state = State::of_script(text, Moment::line(2))?;
    println!("{state}");
    println!("greeting is initialized: {}", state.lookup("greeting").is_some_and(|binding| binding.value.is_some()));
    Ok(())
}
