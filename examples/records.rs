//! Uses Environment Records by their specification names, with no source text: `cargo run --example records`.

use ref262::environment::{Deletable, Strictness, get_identifier_reference, new_declarative_environment};
use ref262::{Agent, Error};

fn main() -> Result<(), Error> {
    let (agent, x) = (&mut Agent::new(), &"x".into());
    let outer = new_declarative_environment(agent, None);
    outer.create_mutable_binding(agent, x, Deletable::No)?;
    outer.initialize_binding(agent, x, "outer".into())?;

    // An inner binding hides the outer one from the moment that it is created.
    let inner = new_declarative_environment(agent, Some(outer));
    inner.create_immutable_binding(agent, x, Strictness::Strict)?;
    let mut reference = get_identifier_reference(agent, Some(&inner), x, Strictness::Strict)?;
    println!("{}", reference.get_value(agent).expect_err("it is in its dead zone"));

    inner.initialize_binding(agent, x, "inner".into())?;
    println!("{}", reference.get_value(agent)?);
    println!("{}", reference.put_value(agent, 0.into()).expect_err("it is immutable"));
    Ok(())
}
