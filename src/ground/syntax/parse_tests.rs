//! The ways into the parser that only the model uses.

use super::tree::{ExpressionKind, FunctionKind, StatementKind};
use super::{EvalContext, Source, parse_dynamic_function, parse_eval, parse_module};
use crate::ground::text::{JsString, Units};

#[test]
fn eval_code_may_use_what_its_caller_may() {
    let none = EvalContext::default;
    let parses = |text, context: &EvalContext| parse_eval(&Source::new("eval", text), context).is_ok();
    for (text, context) in [
        ("new.target", EvalContext { in_function: true, ..none() }),
        ("() => super.a", EvalContext { in_method: true, ..none() }),
        ("super()", EvalContext { in_derived_constructor: true, ..none() }),
        ("this.#a", EvalContext { private_names: vec!["#a".into()], ..none() }),
    ] {
        assert!(parses(text, &context) && !parses(text, &none()), "{text}");
    }
    for (text, context) in [
        ("with (a) ;", EvalContext { strict: true, ..none() }),
        ("arguments", EvalContext { in_class_field_initializer: true, ..none() }),
    ] {
        assert!(!parses(text, &context) && parses(text, &none()), "{text}");
    }
}

#[test]
fn eval_code_keeps_lone_surrogates() {
    let text = JsString::from(Units::Utf16(&[0x27, 0xD83D, 0xDE00, 0xD800, 0x5C, 0x6E, 0x27]));
    let source = Source::from_js_string("eval", &text);
    let program = parse_eval(&source, &EvalContext::default()).unwrap();
    let StatementKind::Expression(literal) = &program.body[0].kind else { panic!() };
    let ExpressionKind::String(value) = &literal.kind else { panic!() };
    assert_eq!(value.units(), Units::Utf16(&[0xD83D, 0xDE00, 0xD800, 0x0A]));
    assert_eq!(source.slice(literal.span), text);
}

#[test]
fn a_dynamic_function_has_the_assembled_text() {
    let (source, function) =
        parse_dynamic_function(FunctionKind::AsyncGenerator, &"é, b // c".into(), &"yield await b".into()).unwrap();
    assert_eq!(source.slice(function.span), "async function* anonymous(é, b // c\n) {\nyield await b\n}");
    assert_eq!(function.parameters.elements.len(), 2);
}

#[test]
fn the_parts_of_a_dynamic_function_are_valid_alone() {
    for (parameters, body) in
        [("/*", "*/ ) {"), ("a) { if (b", "}"), ("", "} function f() {"), ("a = `", "`) {"), ("a", "let a")]
    {
        assert!(parse_dynamic_function(FunctionKind::Normal, &parameters.into(), &body.into()).is_err(), "{body}");
    }
}

#[test]
fn top_level_await_is_any_await_outside_functions() {
    let awaits = |text| parse_module(&Source::new("test", text)).unwrap().has_top_level_await;
    assert!(
        ["{ await a }", "for await (a of b) ;", "await using a = b", "class A { [await b]() {} }"]
            .into_iter()
            .all(awaits)
    );
    assert!(!["async () => await a", "async function f() { class A { [await b]() {} } }"].into_iter().any(awaits));
}
