use std::cell::RefCell;
use std::rc::Rc;
use std::thread;

use ref262::host::{ConversionError, inspect};
use ref262::observe::{MomentError, TooLarge};
use ref262::syntax::{SyntaxError, SyntaxErrorKind};
use ref262::{Agent, Error, Halt, Limits, Mode, Parsed, Source, Value};

use crate::printed_by;

fn failure_of(script: &str) -> Error {
    Agent::new().evaluate_script("a.js", script).unwrap_err()
}

fn elsewhere<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| scope.spawn(work).join().unwrap())
}

#[test]
fn errors_pass_into_anyhow_and_come_out_again() {
    fn length_of(script: &str) -> anyhow::Result<f64> {
        let mut agent = Agent::new();
        let value = agent.evaluate_script("a.js", script)?;
        let length = agent.get(&value, "length")?;
        Ok(agent.to_number(&length)?)
    }
    fn is_portable<E: std::error::Error + Send + Sync + 'static>(_: Option<E>) {}
    is_portable(None::<MomentError>);
    is_portable(None::<TooLarge>);
    is_portable(None::<SyntaxError>);
    is_portable(None::<ConversionError>);

    assert_eq!(length_of("'four'").unwrap(), 4.0);
    let error = length_of("({ get length() { throw 7 } })").unwrap_err().context("measuring");
    assert_eq!(format!("{error:#}"), "measuring: Uncaught 7");
    assert_eq!(error.downcast_ref::<Error>().unwrap().thrown().unwrap().value.as_number(), Some(7.0));
}

#[test]
fn an_error_is_read_after_its_thread_has_ended() {
    let error = elsewhere(|| failure_of("function f() {\n  throw new RangeError('far');\n}\nf();"));
    let (exception, location) = (error.exception().unwrap(), error.location().unwrap());
    assert_eq!((exception.name(), exception.message()), (Some("RangeError"), Some("far")));
    assert_eq!((location.file(), location.position().line, location.position().column), ("a.js", 2, 3));
    assert_eq!(error.stack().iter().map(ToString::to_string).collect::<Vec<_>>(), ["f (a.js:2:9)", "a.js:4:1"]);
    assert!(error.thrown().is_none());
}

#[test]
fn another_threads_error_does_not_give_this_threads_value() {
    let (ours, theirs) = (failure_of("throw 1"), elsewhere(|| failure_of("throw 2")));
    assert!(theirs.thrown().is_none());
    drop(theirs);
    assert_eq!(ours.thrown().unwrap().value.as_number(), Some(1.0));
}

#[test]
fn a_report_shows_what_the_console_would_on_any_thread() {
    for script in [
        "throw new TypeError('bare')",
        "throw new Error()",
        "throw new Error('')",
        "throw new Error('two\\nlines')",
        "class Unnamed extends Error {}; throw new Unnamed('m')",
        "class Named extends Error { name = 'Named' }; throw new Named('m')",
        "throw Object.assign(new Error('m', { cause: new RangeError('c') }), { code: 5 })",
        "throw new AggregateError([1, 2], 'all')",
        "const o = { map: new Map([[1, [2]]]), date: new Date(0) }; o.o = o; throw o",
        "throw 'text'",
        "throw -0",
        "throw Symbol('s')",
        "{ x; let x }",
    ] {
        let error = failure_of(script);
        let shown = format!("Uncaught {}", inspect(&error.thrown().unwrap().value));
        assert!(error.report().contains(&shown), "{script}: {}", error.report());
        assert_eq!(elsewhere(|| error.report()), error.report());
    }
}

#[test]
fn of_a_large_value_other_threads_get_an_outline() {
    let error = failure_of("throw { code: 5, rows: Array(1000).fill(7) }");
    assert!(error.report().contains("... 900 more items"));
    assert!(elsewhere(|| error.report()).ends_with("Uncaught { code: 5, rows: [Array] }"));
    let error = failure_of("throw Object.assign(new Error('wide'), Array(1000).fill(7))");
    assert!(elsewhere(|| error.report()).ends_with("Uncaught Error: wide\n    at a.js:1:21"));
}

#[test]
fn making_and_reporting_an_error_runs_no_javascript() {
    let mut agent = Agent::new();
    agent.evaluate_script("a.js", "var runs = 0; const spy = () => { runs++ };").unwrap();
    for script in [
        "throw new Proxy({}, new Proxy({}, { get: spy }))",
        "throw Object.defineProperties(new Error, { name: { get: spy }, message: { get: spy }, stack: { get: spy } })",
        "throw { toString: spy, [Symbol.toPrimitive]: spy, get message() { spy() } }",
    ] {
        let error = agent.evaluate_script("b.js", script).unwrap_err();
        assert!(error.report().contains("Uncaught") && error.exception().unwrap().message().is_none());
    }
    assert_eq!(agent.global("runs").unwrap().as_number(), Some(0.0));
}

#[test]
fn a_thrown_value_is_freed_with_the_last_clone_of_its_error() {
    for drops_elsewhere in [false, true] {
        let (mut agent, witness) = (Agent::new(), Rc::new(()));
        let held = witness.clone();
        let function = agent.create_function("held", 0, move |_, _| Ok(Rc::strong_count(&held).into()));
        let error = Error::from(agent.throw(function));
        let last = error.clone();
        drop(error);
        assert_eq!(Rc::strong_count(&witness), 2);
        if drops_elsewhere {
            elsewhere(move || drop(last));
            agent.evaluate_script("a.js", "").unwrap();
        } else {
            drop(last);
        }
        assert_eq!(Rc::strong_count(&witness), 1);
    }
}

#[test]
fn a_thread_that_ends_frees_the_realm_that_its_error_held() {
    let witness = std::sync::Arc::new(());
    let held = witness.clone();
    let error = thread::spawn(move || {
        let mut agent = Agent::new();
        agent.define_function("held", 0, move |_, _| Ok(std::sync::Arc::strong_count(&held).into())).unwrap();
        agent.evaluate_script("a.js", "throw new Error('kept')").unwrap_err()
    });
    assert_eq!(error.join().unwrap().to_string(), "Uncaught Error: kept");
    assert_eq!(std::sync::Arc::strong_count(&witness), 1);
}

#[test]
fn a_question_mark_in_a_native_function_throws_what_the_error_stands_for() {
    let mut agent = Agent::new();
    agent.define_function("read", 1, |agent, it| Ok(agent.get(&it[0], "x")?)).unwrap();
    agent.define_function("byte", 1, |agent, it| Ok(u32::from(agent.from_value::<u8>(&it[0])?).into())).unwrap();
    agent.define_function("parse", 0, |agent, _| Ok(agent.evaluate_script("inner.js", "1 +")?)).unwrap();
    let foreign = elsewhere(|| failure_of("throw new RangeError('far')"));
    agent.define_function("foreign", 0, move |_, _| Err(foreign.clone().into())).unwrap();
    let script = "const caught = f => { try { f() } catch (error) { return error } }, token = {};
        [caught(() => read({ get x() { throw token } })) === token,
         ...[() => byte(256), parse, foreign].map(caught).map(error => `${error.constructor.name} ${error}`)]";
    let results = agent.evaluate_script("a.js", script).unwrap();
    let (is_same, byte, parse, foreign): (bool, String, String, String) = agent.from_value(&results).unwrap();
    assert!(is_same);
    assert_eq!(byte, "TypeError TypeError: Cannot convert value: invalid value: integer `256`, expected u8");
    assert_eq!(parse, "SyntaxError SyntaxError: expected an expression but found the end of the input");
    assert_eq!(foreign, "Error RangeError: far");
}

#[test]
fn an_error_comes_back_from_a_completion_as_it_went_in() {
    let syntax = Error::from(ref262::types::Abrupt::from(failure_of("1 +")));
    assert!(matches!(syntax, Error::Syntax { .. }));
}

#[test]
fn a_halt_passes_through_a_native_function_uncaught() {
    let mut agent = Agent::builder().limits(Limits { max_steps: Some(1000), ..Limits::default() }).build();
    agent.define_function("apply", 1, |agent, it| Ok(agent.call(&it[0], &Value::Undefined, &[])?)).unwrap();
    let result = agent.evaluate_script("a.js", "try { apply(() => { for (;;); }) } catch {}");
    assert!(matches!(result, Err(Error::Halted(Halt::StepLimit))));
}

#[test]
fn a_thrown_value_may_hold_another_error() {
    let (mut agent, inner) = (Agent::new(), RefCell::new(Some(failure_of("throw {}"))));
    let function = agent.create_function("holder", 0, move |_, _| Ok(inner.take().is_some().into()));
    drop(Error::from(agent.throw(function)));
    assert_eq!(failure_of("throw 3").thrown().unwrap().value.as_number(), Some(3.0));
}

#[test]
fn notes_follow_the_fault_and_not_the_message() {
    for mode in [Mode::Literal, Mode::Optimized] {
        let report = |script| Agent::builder().mode(mode).build().evaluate_script("a.js", script).unwrap_err().report();
        assert!(report("x; let x;").contains("note: it is declared at a.js:1:8"));
        assert!(report("const c = 1; c = 2;").contains("note: it is declared at a.js:1:7"));
        assert!(report("(async () => { x; let x; })()").contains("note: it is declared at a.js:1:23"));
        assert!(report("require('fs')").contains("note: `require` is CommonJS"));
        for forged in [
            "throw new ReferenceError('require is not defined')",
            "throw new ReferenceError(\"Cannot access 'x' before initialization\"); let x;",
            "const g = function* () {}(), x = g.throw.bind(g, new ReferenceError(\"Cannot access 'x' before\")); x()",
            "const g = function* () {}(), c = g.throw.bind(g, new TypeError(\"Assignment to constant 'c'\")); c()",
        ] {
            assert!(!report(forged).contains("note:"), "{}", report(forged));
        }
    }
}

#[test]
fn the_console_says_circular_only_of_a_cycle() {
    let script = "const o = {}; o.o = o; console.log('%j', o);
        try { console.log('%j', { toJSON() { throw new Error('circular') } }) } catch { console.log('thrown') }";
    assert_eq!(printed_by(script), ["[Circular]", "thrown"]);
}

#[test]
fn a_syntax_error_says_whether_the_text_is_only_unfinished() {
    let kind_of = |text| match Parsed::script_or_module(Source::new("a.js", text)) {
        Err(Error::Syntax { error, .. }) => error.kind,
        other => panic!("{text}: {other:?}"),
    };
    for text in ["1 +", "f(1,\n", "{ // more\n", "/* a", "`a", "`${1", "if (a)", "class A {", "import {", "a."] {
        assert_eq!(kind_of(text), SyntaxErrorKind::Unfinished, "{text}");
    }
    for text in ["1 + )", "'a\n", "let a; let a", "export { x as 'never closed', x as 'never closed' }; var x"] {
        assert_eq!(kind_of(text), SyntaxErrorKind::Invalid, "{text}");
    }
}
