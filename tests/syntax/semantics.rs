use ref262::syntax::semantics::*;
use ref262::syntax::tree::StatementKind;
use ref262::syntax::{Source, parse_module};

use crate::script;

fn names<'a>(declarations: impl IntoIterator<Item = Declaration<'a>>) -> String {
    declarations.into_iter().flat_map(Declaration::bound_names).map(|it| it.name.to_string()).collect()
}

#[test]
fn functions_are_vars_at_the_top_level_and_lexical_in_blocks() {
    let body =
        script("let [a, { b }] = 0; l: function c() {} class d {} for (var e;;) { var f; function g() { var h } }")
            .body;
    assert_eq!(names(lexically_scoped_declarations(&body)), "abcd");
    assert_eq!(names(var_scoped_declarations(&body)), "ef");
    assert_eq!(names(top_level_lexically_scoped_declarations(&body)), "abd");
    assert_eq!(names(top_level_var_scoped_declarations(&body)), "cef");
}

#[test]
fn a_module_declares_what_it_exports() {
    let body = parse_module(&Source::new("test", "export var a; export const b = 0; export default 0")).unwrap().body;
    assert_eq!(names(lexically_scoped_declarations(&body)), "b*default*");
    assert_eq!(names(var_scoped_declarations(&body)), "a");
}

#[test]
fn a_block_level_function_is_hoisted_where_a_var_could_stand() {
    for (text, hoisted) in [
        ("function a() {} { function b() {} function* c() {} } if (0) function d() {}", "bd"),
        ("let a; { function a() {} }", ""),
        ("{ function a() {} { function a() {} } }", "a"),
        ("for (let a;;) { function a() {} function b() {} }", "b"),
        ("try {} catch (a) { { function a() {} } } try {} catch ([b]) { { function b() {} } }", "a"),
        ("switch (0) { case 0: function a() {} { function b() {} } default: let b }", "a"),
    ] {
        let body = script(text).body;
        assert_eq!(names(block_level_functions(&body).into_iter().map(Declaration::Function)), hoisted, "{text}");
    }
}

#[test]
fn parameter_lists_report_their_shape() {
    for (list, expected) in [
        ("a, b", (true, false, 2)),
        ("a, ...b", (false, false, 1)),
        ("[a], b = 0, c", (false, true, 1)),
        ("{ [a]: b }", (false, true, 1)),
    ] {
        let body = script(&format!("function f({list}) {{}}")).body;
        let StatementKind::Function(function) = &body[0].kind else { panic!() };
        let parameters = &function.parameters;
        assert_eq!(
            (parameters.is_simple(), parameters.contains_expression(), parameters.expected_argument_count()),
            expected
        );
    }
}
