//! Deep recursion, generated code and long strings, on a thread with a small stack.

use ref262::{Agent, Error, Halt, Limits, Mode};

/// The completion value as text, or the halt.
fn evaluate(mode: Mode, limits: Limits, program: String) -> Result<String, Halt> {
    let run = move || match Agent::builder().mode(mode).limits(limits).build().evaluate_script("test.js", &program) {
        Ok(value) => Ok(value.to_string()),
        Err(Error::Halted(halt)) => Err(halt),
        Err(other) => panic!("{other}"),
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap()
}

fn assert_gives(program: &str, expected: &str) {
    for mode in [Mode::Optimized, Mode::Literal] {
        assert_eq!(evaluate(mode, Limits::default(), program.to_owned()).as_deref(), Ok(expected), "{mode:?}");
    }
}

fn joined(count: usize, separator: &str, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join(separator)
}

#[test]
fn tail_calls_run_in_constant_memory() {
    let limits = Limits { max_memory: 1 << 20, ..Limits::default() };
    for call in
        ["down(n - 1)", "down.call(null, n - 1)", "down.apply(null, [n - 1])", "bound(n - 1)", "down(...[n - 1])"]
    {
        let program = format!("'use strict'; const down = (n) => n ? {call} : 0, bound = down.bind(); down(25000)");
        for mode in [Mode::Optimized, Mode::Literal] {
            assert_eq!(evaluate(mode, limits.clone(), program.clone()).as_deref(), Ok("0"), "{call}");
        }
    }
}

#[test]
fn plain_recursion_goes_ten_thousand_calls_deep() {
    assert_gives("function sum(n) { return n && n + sum(n - 1); } sum(10000)", "50005000");
}

#[test]
fn runaway_recursion_throws_a_range_error_that_can_be_caught() {
    for program in [
        "(function f() { f(); })()",
        "({ get x() { return this.x; } }).x",
        "function* g() { yield* g(); } g().next()",
        "(function f() { eval('f()'); })()",
        "class C { field = new C(); } new C()",
        "'' + { toString() { return '' + this; } }",
    ] {
        assert_gives(&format!("try {{ {program} }} catch (error) {{ error instanceof RangeError }}"), "true");
    }
}

#[test]
fn long_generated_chains_just_run() {
    assert_gives(&format!("var x = 1; {}", joined(50_000, "+", |_| "x".to_owned())), "50000");
    let arms = joined(5_000, " else ", |n| format!("if (x === {n}) return {n};"));
    assert_gives(&format!("(function (x) {{ {arms} }})(4999)"), "4999");
    assert_gives(&format!("var o = {{ self() {{ return o; }} }}; o{} === o", ".self()".repeat(20_000)), "true");
    assert_gives(&format!("[{}].length", joined(100_000, ",", |n| n.to_string())), "100000");
}

#[test]
fn a_function_may_have_more_bindings_than_there_are_registers() {
    let declarations = joined(70_000, "", |n| format!("let v{n} = {n};"));
    assert_gives(&format!("(function () {{ {declarations} return v1 + v69999; }})()"), "70000");
}

#[test]
fn reading_long_concatenations_counts_against_the_memory_limit() {
    let program = "var s = 'a'.repeat(1 << 22), kept = [];
        for (let n = 0; n < 100; n++) { const t = s + 'b'; t[0]; kept[n] = t; }";
    let limits = Limits { max_memory: 32 << 20, ..Limits::default() };
    assert_eq!(evaluate(Mode::Optimized, limits, program.to_owned()), Err(Halt::MemoryLimit));
}

#[test]
fn comparing_long_strings_burns_fuel() {
    let program = "var s = 'a'.repeat(1 << 20), t = 'a'.repeat(1 << 20); for (let n = 0; n < 1000; n++) s === t;";
    let limits = Limits { max_steps: Some(3_000_000), ..Limits::default() };
    assert_eq!(evaluate(Mode::Optimized, limits, program.to_owned()), Err(Halt::StepLimit));
}

#[test]
fn cycles_through_closures_and_suspended_generators_are_collected() {
    let program = "function* hold(it) { yield it; }
        for (let n = 0; n < 60000; n++) { const o = { get: () => o }; o.held = hold(o); o.held.next(); } 0";
    let limits = Limits { max_memory: 16 << 20, ..Limits::default() };
    assert_eq!(evaluate(Mode::Optimized, limits, program.to_owned()).as_deref(), Ok("0"));
}

#[test]
fn a_long_list_is_dropped_without_recursion() {
    assert_gives("var list; for (let n = 0; n < 100000; n++) list = { list }; list = 0", "0");
}

#[test]
fn integer_keys_cost_what_they_hold() {
    let limits = Limits { max_memory: 8 << 20, ..Limits::default() };
    for program in [
        "var o = {}; for (let n = 0; n < 5000; n++) o[n * n] = 1; 0",
        "var o = []; for (let n = 1; n < 4e9; n = Math.ceil(n * 1.1)) o[n] = 1; 0",
        "var all = []; for (let n = 0; n < 3000; n++) all.push({ 200: 1, 404: 2, 500: 3 }); 0",
        "for (var queue of [{}, []]) for (let n = 0; n < 300000; n++) { queue[n] = n; delete queue[n - 1]; } 0",
    ] {
        assert_eq!(evaluate(Mode::Optimized, limits.clone(), program.to_owned()).as_deref(), Ok("0"), "{program}");
    }
}

#[test]
fn what_internal_slots_hold_counts_against_the_memory_limit() {
    let limits = Limits { max_memory: 8 << 20, ..Limits::default() };
    let many_registers = joined(4000, ",", |n| format!("v{n}"));
    for program in [
        "(function nest(depth) { for (const key in wide) { if (depth) nest(depth - 1); break; } })(200)".to_owned(),
        "for (let n = 0; n < 200; n++) kept.push(Object.bind(null, ...wide))".to_owned(),
        format!("function* g() {{ var {many_registers}; }} for (let n = 0; n < 500; n++) kept.push(g())"),
        "var big = 1n << 800000n; for (let n = 0; n < 300; n++) kept[n] = -big".to_owned(),
    ] {
        let program = format!("var wide = Array(10000).fill(0), kept = []; {program}");
        assert_eq!(
            evaluate(Mode::Optimized, limits.clone(), program.clone()),
            Err(Halt::MemoryLimit),
            "{program:.120}"
        );
    }
}

#[test]
fn searching_a_long_prototype_chain_burns_fuel() {
    let program =
        "var o = {}; for (let n = 0; n < 2000; n++) o = Object.create(o); for (let n = 0; n < 500; n++) o['a' + n];";
    let limits = Limits { max_steps: Some(100_000), ..Limits::default() };
    assert_eq!(evaluate(Mode::Optimized, limits, program.to_owned()), Err(Halt::StepLimit));
}
