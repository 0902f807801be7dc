use serde_json::{Value, json};

use crate::{Project, ref262};

fn json_of(command: &str, code: &str) -> Value {
    serde_json::from_str(&ref262(&[command, "--format", "json", "-e", code]).stdout).unwrap()
}

#[test]
fn check_reports_every_bad_file_and_runs_none() {
    let project = Project::new(&[("good.js", "console.log(1)"), ("a.js", "let a, a"), ("b.js", "1 +")]);
    project.run(&["check", "good.js"]).prints("");
    let outcome = project.run(&["check", "a.js", "good.js", "b.js"]);
    outcome.fails(1, "a.js:1:8\n 1 | let a, a\n   |        ^\nSyntaxError: ");
    outcome.fails(1, "b.js:1:4");
}

#[test]
fn tokens_have_places_in_code_units() {
    let expected = json!({ "kind": "Punctuator", "text": ";", "line": 1, "column": 5, "start": 4, "end": 5 });
    assert_eq!(json_of("tokens", "'😀';")[1], expected);
    ref262(&["tokens", "-e", "/a/"]).prints("1:1      RegularExpressionLiteral /a/\n");
}

#[test]
fn the_tree_is_an_outline_or_estree() {
    assert_eq!(json_of("ast", "a")["body"][0]["expression"]["name"], "a");
    let outline = ref262(&["ast", "-e", "[]"]).stdout;
    let expected = "Program 0..2\n  body: \n    - ExpressionStatement 0..2\n      expression: ArrayExpression 0..2\n        elements: []\n";
    assert!(outline.starts_with(expected), "{outline}");
}

#[test]
fn bytecode_lists_the_script_and_then_each_function() {
    let listings = json_of("bytecode", "function f() {}");
    assert_eq!([&listings[0]["role"], &listings[1]["name"]], ["Script", "f"]);
    let listed = |mode: &[&str]| ref262(&[&["bytecode", "-e", "{ let a; }"], mode].concat()).stdout;
    assert!(listed(&["--literal"]).len() > listed(&[]).len());
}
