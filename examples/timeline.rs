//! Records a run, steps backwards from its error, and asks why it failed: `cargo run --example timeline`.

use ref262::explain::Answer;
use ref262::observe::{Direction, Timeline};
use ref262::{Error, Parsed, Source};

fn main() -> Result<(), Error> {
    let text = "let size = 1;\nsize *= 2;\n{\n  size += 1;\n  let size;\n}";
    let (timeline, error) = Timeline::record(&Parsed::script_or_module(Source::new("size.js", text))?);

    let mut cursor = timeline.cursor();
    cursor.seek(timeline.len());
    while let Some(state) = cursor.statement(Direction::Backward).then(|| cursor.state()).flatten() {
        let size = state.lookup("size").and_then(|binding| binding.value.as_ref());
        let size = size.map_or("uninitialized", |value| &value.text);
        println!("step {}: size is {size} before `{}`", state.step, state.excerpt.as_deref().unwrap_or_default());
    }
    if let Some(error) = error {
        println!("\n{}", Answer::for_error(&timeline, &error));
    }
    Ok(())
}
