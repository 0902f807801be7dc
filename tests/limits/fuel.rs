//! Steps, time and interrupts.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ref262::host::ModuleLoader;
use ref262::observe::{Control, Event};
use ref262::{Agent, Error, Halt, Limits, Mode, Source, Value};

use crate::{MODES, check_halts, evaluate, fuel};

const ENDLESS_PROGRAMS: [&str; 10] = [
    "for (;;) try { for (;;); } finally { continue; }",
    "(function f() { 'use strict'; return f(); })()",
    "(function f() { try { f(); } finally { f(); } })()",
    "/(a*)*b/.test('a'.repeat(60) + 'cb')",
    "Array.prototype.indexOf.call(huge, 1)",
    "(function f() { queueMicrotask(f); })()",
    "(function f() { process.nextTick(f); })()",
    "(async () => { for (;;) try { await 0; } catch {} })()",
    "Promise.resolve({ then(resolve) { resolve(this); } })",
    "(function f() { setTimeout(f); for (let n = 0; n < 1000; n++); })()",
];

#[test]
fn each_limit_stops_each_endless_program() {
    let timeout = Limits { timeout: Some(Duration::from_millis(30)), ..Limits::default() };
    for program in ENDLESS_PROGRAMS {
        check_halts(&fuel(50_000), program, Halt::StepLimit);
        check_halts(&timeout, program, Halt::TimeLimit);
    }
}

#[test]
fn another_thread_can_interrupt_each_endless_program() {
    for program in ENDLESS_PROGRAMS {
        let flag = Arc::new(AtomicBool::new(false));
        let limits = Limits { interrupt: Some(flag.clone()), ..Limits::default() };
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(20));
            flag.store(true, Ordering::Relaxed);
        });
        check_halts(&limits, program, Halt::Stopped);
    }
}

#[test]
fn a_slow_observer_does_not_put_off_an_interrupt() {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = Limits { interrupt: Some(flag.clone()), ..Limits::default() };
    let observer = move |event: &Event<'_>, _: &Agent| {
        flag.store(event.step >= 50, Ordering::Relaxed);
        Control::Continue
    };
    let mut agent = Agent::builder().limits(limits).observer(observer).build();
    let result = agent.evaluate_script("test.js", &"var n = 1;".repeat(500));
    assert!(matches!(result, Err(Error::Halted(Halt::Stopped))) && agent.step() < 60, "{}", agent.step());
}

#[test]
fn an_interrupt_is_noticed_while_compiling() {
    let limits = Limits { interrupt: Some(Arc::new(AtomicBool::new(true))), ..Limits::default() };
    let mut agent = Agent::builder().limits(limits).build();
    // Compiling all of it would end in an error of its own.
    let program = format!("{} {}1", "a;".repeat(5000), "1 ** ".repeat(70_000));
    assert!(matches!(Agent::new().evaluate_script("test.js", &program), Err(Error::Syntax { .. })));
    assert!(matches!(agent.evaluate_script("test.js", &program), Err(Error::Halted(Halt::Stopped))));
}

#[test]
fn an_agent_can_go_on_without_the_jobs_that_a_halt_left() {
    let flag = Arc::new(AtomicBool::new(false));
    let mut agent = Agent::builder().limits(Limits { interrupt: Some(flag.clone()), ..Limits::default() }).build();
    let raised = flag.clone();
    let interrupt = move |_: &mut Agent, _: &ref262::objects::Arguments<'_>| {
        raised.store(true, Ordering::Relaxed);
        Ok(Value::Undefined)
    };
    agent.define_function("interrupt", 0, interrupt).unwrap();
    let program = "function f() { interrupt(); queueMicrotask(f); } queueMicrotask(f); queueMicrotask(f);";
    assert!(matches!(agent.evaluate_script("test.js", program), Err(Error::Halted(Halt::Stopped))));
    flag.store(false, Ordering::Relaxed);
    agent.discard_jobs();
    assert_eq!(agent.evaluate_script("test.js", "1 + 1").unwrap().as_number(), Some(2.0));
}

#[test]
fn work_that_grows_with_its_operand_burns_fuel() {
    let keys = "var o = {}; for (let n = 0; n < 2000; n++) o['k' + n] = 1;";
    let chain = "var o = {}; for (let n = 0; n < 2000; n++) o = Object.create(o);";
    for (setup, work) in [
        (keys, "Object.setPrototypeOf(o, {})"),
        (chain, "for (var key in o);"),
        ("var f = Object.bind(...Array(2000))", "f()"),
    ] {
        check_halts(&fuel(40_000), &format!("{setup}; for (let n = 0; n < 500; n++) {work};"), Halt::StepLimit);
    }
}

#[test]
fn code_with_no_loop_and_no_call_is_stopped_too() {
    let program = format!("var s = 'a'.repeat(1 << 20), t = 'a'.repeat(1 << 20); {}", "s === t;".repeat(100));
    check_halts(&fuel(200_000), &program, Halt::StepLimit);
}

#[test]
fn every_long_loop_burns_fuel() {
    for method in ["indexOf", "lastIndexOf", "join", "reverse", "shift", "unshift", "sort", "fill", "includes"] {
        let argument = if method == "sort" { "" } else { "1" };
        check_halts(&fuel(5000), &format!("Array.prototype.{method}.call(huge, {argument})"), Halt::StepLimit);
    }
    for statement in [
        "Array.from(endless)",
        "Array.from({ length: 4e9 })",
        "new Map(endless)",
        "Object.fromEntries(endless)",
        "Promise.all(endless)",
        "Promise.race(endless)",
        "endless.drop(Infinity).next()",
        "endless.forEach(Object)",
        "JSON.stringify(Array(4e9))",
        "JSON.stringify({}, Array(4e9))",
        "({}).isPrototypeOf(loop)",
        "loop.__lookupGetter__('missing')",
    ] {
        check_halts(&fuel(5000), statement, Halt::StepLimit);
    }
}

#[test]
fn comparing_long_strings_burns_fuel() {
    let program = "var s = 'a'.repeat(1 << 20), t = 'a'.repeat(1 << 20); for (let n = 0; n < 1000; n++) s === t;";
    let limits = Limits { max_steps: Some(3_000_000), ..Limits::default() };
    assert_eq!(evaluate(Mode::Optimized, limits, program.to_owned()), Err(Halt::StepLimit));
}

#[test]
fn searching_a_long_prototype_chain_burns_fuel() {
    let program =
        "var o = {}; for (let n = 0; n < 2000; n++) o = Object.create(o); for (let n = 0; n < 500; n++) o['a' + n];";
    let limits = Limits { max_steps: Some(100_000), ..Limits::default() };
    assert_eq!(evaluate(Mode::Optimized, limits, program.to_owned()), Err(Halt::StepLimit));
}

#[test]
fn laying_out_a_wide_graph_burns_fuel() {
    let graph = "let node = {}; for (let n = 0; n < 12; n++) node = { a: node, b: node, c: node };";
    check_halts(&fuel(2000), &format!("{graph} console.dir(node, {{ depth: 12 }})"), Halt::StepLimit);
}

/// Each module is `export *` from the one with the next lower number, and has a name of its own.
struct Stars;

impl ModuleLoader for Stars {
    fn resolve(&self, specifier: &str, _: Option<&str>) -> Result<String, String> {
        Ok(specifier.to_owned())
    }

    fn load(&self, url: &str) -> Result<Source, String> {
        let below = url.parse::<u32>().unwrap().checked_sub(1).map(|below| format!("export * from '{below}';"));
        Ok(Source::new(url, format!("export var name{url}; {}", below.unwrap_or_default())))
    }
}

#[test]
fn resolving_star_exports_burns_fuel() {
    for mode in MODES {
        let import = |limits| {
            let mut agent = Agent::builder().mode(mode).limits(limits).module_loader(Stars).build();
            agent.evaluate_module("main.mjs", "import * as all from '200';").map(drop)
        };
        assert!(import(Limits::default()).is_ok());
        assert!(matches!(import(fuel(20_000)), Err(Error::Halted(Halt::StepLimit))), "{mode:?}");
    }
}
