use crate::{Outcome, Project};

fn repl(input: &str) -> Outcome {
    Project::new(&[("lib.mjs", "export default 1; export const b = 2")]).pipe(input, &["repl"])
}

#[test]
fn an_entry_may_span_lines_and_its_declarations_last() {
    repl("function f() {\n  return `a\nb`\n}\nf()\n{ a: 1 }\n").prints("undefined\n'a\\nb'\n{ a: 1 }\n");
}

#[test]
fn an_error_does_not_end_the_session() {
    let outcome = repl("missing\n1 1\n2\n");
    outcome.fails(0, "ReferenceError");
    outcome.fails(0, "SyntaxError");
    assert_eq!(outcome.stdout, "2\n");
}

#[test]
fn an_entry_may_await() {
    let input = "const { a } = await { a: f() }; function f() { return 1 } class C {}\n[a, f(), C]
        await (new Promise((resolve) => setTimeout(resolve, 1, 'late')))\nPromise.resolve(await 2);\n";
    repl(input).prints("undefined\n[ 1, 1, [class C] ]\n'late'\nPromise { 2 }\n");
}

#[test]
fn an_entry_may_import() {
    repl("import a, { b } from './lib.mjs'\na + b\n").prints("undefined\n3\n");
}

#[test]
fn input_that_ends_inside_an_entry_is_an_error() {
    repl("if (1) {\n").fails(1, "SyntaxError");
}

#[test]
fn a_long_entry_ends_where_its_brackets_do_or_with_the_input() {
    let lines = "{ x: 1, y: 2 },\n".repeat(4000);
    repl(&format!("var all = [\n{lines}]\nall.length\n")).prints("undefined\n4000\n");
    repl(&format!("['(',\n{lines}].length\n")).prints("4001\n");
}

#[test]
fn a_mistake_whose_message_quotes_an_unfinished_one_is_reported_at_once() {
    let outcome = repl("var x; export { x as 'never closed', x as 'never closed' }\n2\n");
    outcome.fails(0, "SyntaxError");
    assert_eq!(outcome.stdout, "2\n");
}

#[test]
fn a_debugger_statement_gives_a_prompt_in_its_context() {
    let input = "function f(n) {\n  debugger;\n  return n;\n}\nf(1)\nn += 41\n({\n})\n.next\n.stack\n.frame C2\ntypeof n\n.continue\ntypeof n\n";
    let paused = "Paused in C3 f at [repl 1]:2:3\n  debugger;\n42\n{}\nPaused in C3 f at [repl 1]:3:3\n  return n;\n";
    let outside = "C3 f at [repl 1]:3:3\nC2 (script) at [repl 2]:1:1\nPaused in C2 (script) at [repl 2]:1:1\n  f(1)\n'undefined'\n";
    repl(input).prints(&format!("undefined\n{paused}{outside}42\n'undefined'\n"));
}

#[test]
fn a_move_ends_with_its_entry() {
    repl("debugger\n.next\n1\n").prints("Paused in C1 (script) at [repl 1]:1:1\n  debugger\nundefined\n1\n");
}
