//! The syntax front end, through its public API.

mod depth;
mod early_errors;

mod grammar;
mod messages;
mod output;
mod semantics;
mod source;

use ref262::syntax::tree::Program;
use ref262::syntax::{Source, SyntaxError, parse_module, parse_script};

type Parse = fn(&Source) -> Result<Program, SyntaxError>;

const SCRIPT: Parse = parse_script;
const MODULE: Parse = parse_module;

#[track_caller]
fn script(text: &str) -> Program {
    parse_script(&Source::new("test", text)).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[track_caller]
fn accepts(parse: Parse, texts: &[&str]) {
    for text in texts {
        if let Err(error) = parse(&Source::new("test", *text)) {
            panic!("{text:?}: {error}");
        }
    }
}

/// Each text marks the span of its error with « and », and comes with a part of the message.
#[track_caller]
fn rejects(parse: Parse, cases: &[(&str, &str)]) {
    for (marked, message) in cases {
        let text = marked.replace(['«', '»'], "");
        let Err(error) = parse(&Source::new("test", &text)) else { panic!("{text:?} was accepted") };
        let span = error.span.range();
        let actual = format!("{}«{}»{}", &text[..span.start], &text[span.clone()], &text[span.end..]);
        assert_eq!(actual, *marked, "{error}");
        assert!(error.message.contains(message), "{marked:?}: {error}");
    }
}
