//! Any bytes give a program or a report, and a program gets through every stage that does not run it.
#![no_main]

use std::io;
use std::rc::Rc;

use libfuzzer_sys::fuzz_target;
use ref262::explain::Listing;
use ref262::host::read_source;
use ref262::scopes::Scopes;
use ref262::syntax::tree::Goal;
use ref262::syntax::{estree, tokens};
use ref262::{Mode, Parsed};

fn go_through_the_stages(program: &Parsed) {
    let (source, tree) = (program.source(), program.tree());
    let tokens = tokens(source, tree.goal).expect("a program has tokens");
    assert!(tokens.is_sorted_by(|token, next| token.span.end <= next.span.start), "tokens overlap");
    assert!(tokens.iter().all(|token| source.text().get(token.span.range()).is_some()));
    serde_json::to_writer(io::sink(), &estree(tree, source)).expect("a tree is JSON");
    Scopes::of(program).expect("a small program has scopes").to_string();
    for mode in [Mode::Literal, Mode::Optimized] {
        let listings = Listing::of(source, tree, mode).expect("a small program compiles");
        assert!(listings.iter().all(|listing| !listing.to_string().is_empty()));
    }
}

fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = read_source("fuzz.js", bytes).map(Rc::new) else { return };
    for goal in [Goal::Script, Goal::Module] {
        match Parsed::new(source.clone(), goal) {
            Ok(program) => go_through_the_stages(&program),
            Err(error) => assert!(error.report().contains("SyntaxError")),
        }
    }
});
