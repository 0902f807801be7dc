//! The record methods that each kind of declaration instantiation calls, in order, and what programs see of them.

use std::cell::RefCell;
use std::rc::Rc;

use ref262::environment::Deletable;
use ref262::host::ModuleLoader;
use ref262::observe::{Control, Detail, Event, Op};
use ref262::{Agent, Parsed, Source};

use crate::{MODES, assert_prints};

/// What the first `op` does before any statement runs.
///
/// A `/` stands wherever the next step is on another record. `+x` creates a mutable binding, `+x?` a deletable one and
/// `+x!` an immutable one. `x:v` initializes, `x=v` assigns, `var x` and `function x` make globals.
fn steps_of(op: Op, text: &str) -> String {
    let steps = Rc::new(RefCell::new(Vec::new()));
    let (sink, mut has_begun, mut last_record) = (steps.clone(), false, None);
    let observer = move |event: &Event<'_>, _: &Agent| {
        has_begun |= event.op == op;
        let name = event.name.map(ToString::to_string).unwrap_or_default();
        let value =
            event.value.map(|it| if it.as_object().is_some() { it.type_of().to_string() } else { it.to_string() });
        let deletable = if matches!(event.detail, Detail::Deletable(Deletable::Yes)) { "?" } else { "" };
        let step = match event.op {
            _ if !has_begun => return Control::Continue,
            Op::Statement => return Control::Stop,
            Op::NewDeclarativeEnvironment => "new".to_owned(),
            Op::SetVariableEnvironment => "VariableEnvironment".to_owned(),
            Op::SetLexicalEnvironment => "LexicalEnvironment".to_owned(),
            Op::CreateMutableBinding => format!("+{name}{deletable}"),
            Op::CreateImmutableBinding => format!("+{name}!"),
            Op::InitializeBinding => format!("{name}:{}", value.unwrap()),
            Op::SetMutableBinding => format!("{name}={}", value.unwrap()),
            Op::CreateGlobalVarBinding => format!("var {name}"),
            Op::CreateGlobalFunctionBinding => format!("function {name}{deletable}"),
            _ => return Control::Continue,
        };
        let has_moved = last_record.replace(event.environment).is_some_and(|last| last != event.environment);
        sink.borrow_mut().push(if has_moved { format!("/ {step}") } else { step });
        Control::Continue
    };
    let program = Parsed::script_or_module(Source::new("test.js", text)).unwrap();
    Agent::builder().observer(observer).build().evaluate(&program).expect_err("a statement stops it");
    steps.take().join(" ").replace("undefined", "_")
}

#[test]
fn a_call_binds_parameters_then_vars_then_lexical_names_then_functions() {
    let cases = [
        (
            "(a, b) { var a, c; let d; const e = 0; function f() {} }",
            "+a +b +arguments arguments:object a:1 b:2 +c c:_ +f f:_ / new LexicalEnvironment +d +e! / f=function",
        ),
        (
            "(a) { 'use strict'; var c; class d {} { function g() {} } }",
            "+a +arguments! arguments:object a:1 +c c:_ +d",
        ),
        ("(a, a) { ; }", "+a a:_ +arguments arguments:object a=1 a=2 / new LexicalEnvironment"),
        ("(arguments, ...r) { var arguments; }", "+arguments +r arguments:1 r:object / new LexicalEnvironment"),
        ("() { let arguments; }", "new LexicalEnvironment +arguments"),
        ("() { function arguments() {} }", "+arguments arguments:_ / new LexicalEnvironment / arguments=function"),
        (
            "(a) { var v; { function a() {} function g() {} function v() {} function arguments() {} } }",
            "+a +arguments arguments:object a:1 +v v:_ +g g:_ / new LexicalEnvironment",
        ),
        (
            "(arguments) { function f() {} function g() {} function f() {} }",
            "+arguments arguments:1 +f f:_ +g g:_ / new LexicalEnvironment / g=function f=function",
        ),
        (
            "(a, b, c = 3) { var a, d; function b() {} let arguments; }",
            "new LexicalEnvironment +a +b +c +arguments arguments:object a:1 b:2 c:3 \
          / new VariableEnvironment +a a:1 +d d:_ +b b:_ LexicalEnvironment / new LexicalEnvironment +arguments / b=function",
        ),
        (
            "(a = 0) { { function arguments() {} } }",
            "new LexicalEnvironment +a +arguments arguments:object a:1 / new VariableEnvironment LexicalEnvironment / new LexicalEnvironment",
        ),
    ];
    for (function, expected) in cases {
        assert_eq!(steps_of(Op::FunctionDeclarationInstantiation, &format!("(function {function})(1, 2)")), expected);
    }
    assert_eq!(
        steps_of(Op::FunctionDeclarationInstantiation, "'use strict'; ((a = 1) => { let b; })()"),
        "+a a:1 / new VariableEnvironment LexicalEnvironment +b"
    );
}

#[test]
fn a_block_initializes_its_functions_and_nothing_else() {
    assert_eq!(
        steps_of(Op::BlockDeclarationInstantiation, "{ let a; function f() {} const b = 0; var c; function f() {} }"),
        "+a +f f:function +b! f=function LexicalEnvironment"
    );
}

#[test]
fn a_module_creates_each_var_once_and_its_functions_lexically() {
    assert_eq!(
        steps_of(
            Op::InitializeEnvironment,
            "let a; var b; export function f() {} { var b; } export default 0; const c = 0;"
        ),
        "+b b:_ +a +f f:function +*default* +c!"
    );
}

struct Counter;

impl ModuleLoader for Counter {
    fn resolve(&self, specifier: &str, _: Option<&str>) -> Result<String, String> {
        Ok(specifier.to_owned())
    }

    fn load(&self, url: &str) -> Result<Source, String> {
        Ok(Source::new(url, "export let n = 1; export function bump() { n++; }"))
    }
}

#[test]
fn linking_binds_each_import_live_and_refuses_a_missing_one() {
    for mode in MODES {
        let mut agent = Agent::builder().mode(mode).module_loader(Counter).build();
        let text = "import { n, bump } from 'c'; import * as all from 'c'; bump(); export default n * 10 + all.n;";
        let exports = agent.evaluate_module("main.mjs", text).unwrap();
        assert_eq!(agent.get(&exports, "default").unwrap().as_number(), Some(22.0));
        for text in ["import { missing } from 'c';", "export { missing } from 'c';"] {
            let error = agent.evaluate_module(text, text).unwrap_err().to_string();
            assert_eq!(error, r#"SyntaxError: The module "c" does not provide an export named "missing""#);
        }
    }
}

#[test]
fn a_script_puts_vars_and_functions_on_the_global_object() {
    assert_eq!(
        steps_of(
            Op::GlobalDeclarationInstantiation,
            "var v, v, f; let a; const b = 0; function f() {} { function g() {} function v() {} }"
        ),
        "var g / +g g=_ g:_ / +a +b! / function f var v / +v v=_ v:_"
    );
}

#[test]
fn what_sloppy_eval_code_adds_can_be_deleted() {
    let code = "var v, p; let a; function f() {} function q() {} { function g() {} function v() {} }";
    let steps = |text: &str| steps_of(Op::EvalDeclarationInstantiation, &text.replace("CODE", code));
    assert_eq!(steps("((p, q) => eval('CODE'))()"), "+g? g:_ / +a / +f? f:function q=function +v? v:_");
    assert_eq!(steps("'use strict'; eval('CODE')"), "+a +f? f:function +q? q:function +v? v:_ +p? p:_");
    assert_eq!(
        steps("var p; eval('CODE')"),
        "var g / +g? g=_ g:_ / +a / function f? function q? var v / +v? v=_ v:_ / var p"
    );
}

/// Runs `earlier` and then `later` in one realm, and gives the value of `later` or its error.
fn after(earlier: &str, later: &str) -> String {
    let [literal, optimized] = MODES.map(|mode| {
        let mut agent = Agent::builder().mode(mode).build();
        agent.evaluate_script("earlier.js", earlier).unwrap();
        let result = agent.evaluate_script("later.js", later).map(|value| value.to_string());
        result.unwrap_or_else(|error| format!("{error} at {}", error.location().unwrap().position().column))
    });
    assert_eq!(literal, optimized);
    literal
}

#[test]
fn a_declaration_is_checked_against_what_the_records_already_hold() {
    const CLOSED: &str = "Object.preventExtensions(globalThis)";
    const CLASH: &str = "Uncaught SyntaxError: 'x' has already been declared at 5";
    const NO_VAR: &str = "Uncaught TypeError: Cannot declare the global variable 'x' at 5";
    const NO_FUNCTION: &str = "Uncaught TypeError: Cannot declare the global function 'x' at 1";
    let cases = [
        ("let x", "let x", CLASH),
        ("var x", "let x", CLASH),
        ("let x", "var x", CLASH),
        ("let x", "eval('var x')", CLASH),
        ("", "{ let x; eval('var x') }", CLASH),
        ("", "((x = eval('var x')) => {})()", CLASH),
        ("let x", "'use strict'; eval('var x = 1; x')", "1"),
        ("", "try { throw 1 } catch (x) { eval('var x = 2; x') }", "2"),
        ("", "with ({ x: 1 }) eval('var x; x')", "1"),
        ("let x", "(() => eval('var x = 1; x'))()", "1"),
        ("eval('var x'); function f() { return x } f(); f()", "let x = 2; f()", "2"),
        (CLOSED, "var x", NO_VAR),
        (CLOSED, "eval('var x')", NO_VAR),
        (CLOSED, "function x() {}", NO_FUNCTION),
        (CLOSED, "eval('function x() {}')", NO_FUNCTION),
        (CLOSED, "var Math; Math.abs(-1)", "1"),
    ];
    for (earlier, later, expected) in cases {
        assert_eq!(after(earlier, later), expected, "{earlier}; {later}");
    }
}

#[test]
fn a_function_in_a_block_is_also_a_var_only_where_nothing_is_in_the_way() {
    const CHECK: &str = "+(globalThis.x === undefined) + 2 * (x === 1)";
    for declaration in ["{ function x() {} }", "eval('{ function x() {} }');"] {
        assert_eq!(after("", &format!("{declaration} x.length")), "0");
        assert_eq!(after("let x = 1", &format!("{declaration} {CHECK}")), "3");
        // An inherited setter would hear of an assignment that should not be made.
        let closed =
            "var calls = 0; Object.prototype.__defineSetter__('x', () => calls++); Object.preventExtensions(this)";
        assert_eq!(after(closed, &format!("{declaration} calls")), "0");
    }
    assert_eq!(after("", &format!("{{ let x = 1; eval('{{ function x() {{}} }}'); {CHECK} }}")), "3");
}

#[test]
fn arguments_aliases_the_parameters_only_of_a_sloppy_function_with_a_simple_list() {
    let cases = [
        ("(a) { a = 9; log(arguments[0]); arguments[0] = 8; log(a); }", "9 8"),
        ("(a) { 'use strict'; a = 9; log(arguments[0]); }", "1"),
        ("(a, ...r) { a = 9; log(arguments[0]); log(r[0]); }", "1 2"),
        ("(...r) { log(r.length); }", "2"),
        ("(a, a) { a = 9; log(arguments[0]); log(arguments[1]); }", "1 9"),
        ("(a, [b] = [], c = b, ...r) { log(a); log(r.length); }", "TypeError"),
        ("(a, b, c = b, ...r) { log(c); log(r.length); log(arguments.length); }", "2 0 2"),
        ("(a, b, f = () => a) { var a; log(a); a = 9; log(f()); }", "1 1"),
        ("({ length = 5 }, b) { log(length + b); (() => log(arguments.length))(); }", "7 2"),
    ];
    for (function, expected) in cases {
        assert_prints(
            &format!("(function {function})(1, 2)"),
            &expected.split(' ').map(str::to_owned).collect::<Vec<_>>(),
        );
    }
}
