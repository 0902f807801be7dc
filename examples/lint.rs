//! A linter for reads in the dead zone, in a few lines: `cargo run --example lint`.

use ref262::scopes::{DeadZone, Scopes};
use ref262::{Error, Parsed, Source};

fn main() -> Result<(), Error> {
    let text = "let size = 1;\nfunction grow() {\n  let size = size + 1;\n}";
    let scopes = Scopes::of(&Parsed::script_or_module(Source::new("grow.js", text))?)?;
    for reference in scopes.references.iter().filter(|reference| reference.dead_zone == DeadZone::Must) {
        let Some(binding) = scopes.binding_of(reference) else { continue };
        println!(
            "{}: `{}` is the {} at {}, which has no value yet",
            reference.range, binding.name, binding.kind, binding.range
        );
    }
    Ok(())
}
