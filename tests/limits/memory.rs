//! What counts against the limit on memory, and what is given back.

use ref262::observe::{Extent, MomentError, Recorder, TooLarge};
use ref262::{Agent, Error, Halt, Limits, Mode, Moment, State};

use crate::{MODES, assert_gives, check_halts, evaluate, joined, memory};

/// A thousand references to one string, which a state would write out each time.
const LARGE_STATE: &str = "var all = Array(1000).fill('a'.repeat(1 << 20));";

#[test]
fn what_the_host_keeps_counts_against_the_memory_limit() {
    for statement in [
        "for (;;) queueMicrotask(Object)",
        "for (;;) setTimeout(Object)",
        "for (;;) Promise.reject()",
        "for (let target = new EventTarget(), n = 0; ; n++) target.addEventListener(n, Object)",
        "console.table(Array(5000).fill({ text: 'a'.repeat(5000) }))",
        "for (var kept = [], n = 0; n < 40; n++) kept.push(eval(`() => {/*${'a'.repeat(1e5)}*/}`))",
    ] {
        check_halts(&memory(2), statement, Halt::MemoryLimit);
    }
}

#[test]
fn a_concatenation_must_fit_before_it_is_read() {
    check_halts(&memory(2), "var s = 'a'; for (let n = 0; n < 25; n++) s += s;", Halt::MemoryLimit);
    let reads = joined(20, "", |n| format!("var s{n} = s + {n}; s{n}[0];"));
    check_halts(&memory(2), &format!("var s = 'a'.repeat(3e5); {reads}"), Halt::MemoryLimit);
}

#[test]
fn parsing_counts_against_the_memory_limit() {
    for statement in ["eval(';'.repeat(1e5))", "Function(';'.repeat(1e5))", "eval('a => a;'.repeat(5e3))"] {
        check_halts(&memory(4), statement, Halt::MemoryLimit);
    }
    check_halts(&memory(4), &";".repeat(100_000), Halt::MemoryLimit);
}

#[test]
fn weak_map_entries_in_cycles_are_collected() {
    let program =
        "var map = new WeakMap(); for (let n = 0; n < 60000; n++) { const key = {}; map.set(key, { key }); } 0";
    assert_eq!(evaluate(Mode::Optimized, memory(12), program.to_owned()).as_deref(), Ok("0"));
}

#[test]
fn a_state_that_is_too_large_is_refused() {
    assert!(matches!(State::of_script(LARGE_STATE, Moment::End), Err(MomentError::TooLarge)));
    let mut agent = Agent::new();
    agent.evaluate_script("test.js", LARGE_STATE).unwrap();
    assert_eq!(State::capture(&agent, Extent::Program), Err(TooLarge));
}

#[test]
fn a_recording_is_cut_before_it_outgrows_memory() {
    let recorder = Recorder::new();
    let program = "var large = Array(1e6).fill(0); for (;;) var copy = large.slice();";
    let result = Agent::builder().observer(recorder.clone()).build().evaluate_script("test.js", program);
    let timeline = recorder.finish();
    assert!(matches!(result, Err(Error::Halted(Halt::Stopped))) && timeline.is_cut() && timeline.len() < 10_000);
    assert!(timeline.state(5).is_some());
}

#[test]
fn what_a_built_in_allocates_counts_towards_the_memory_limit() {
    for statement in [
        "Array(4e9).fill(0)",
        "Array(4e9).toReversed()",
        "Array(4e9).toSorted()",
        "Array(1e8).join('-')",
        "endless.toArray()",
        "new Set(endless.map((_, i) => i))",
        "Object.groupBy(endless, () => 0)",
        "JSON.stringify(Array(4e9))",
        "for (let a = [0]; ; ) a = a.concat(a)",
    ] {
        check_halts(&memory(2), statement, Halt::MemoryLimit);
    }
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
fn reading_long_concatenations_counts_against_the_memory_limit() {
    let program = "var s = 'a'.repeat(1 << 22), kept = [];
        for (let n = 0; n < 100; n++) { const t = s + 'b'; t[0]; kept[n] = t; }";
    let limits = Limits { max_memory: 32 << 20, ..Limits::default() };
    assert_eq!(evaluate(Mode::Optimized, limits, program.to_owned()), Err(Halt::MemoryLimit));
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
fn long_strings_and_comments_take_little_to_parse() {
    let json = r#"{"a":[1,2,3]},"#.repeat(20_000);
    for program in
        [format!("'{json}'.length"), format!("//# sourceMappingURL={json}\n280000"), format!("/*{json}*/280000")]
    {
        assert_eq!(evaluate(Mode::Optimized, memory(4), program).as_deref(), Ok("280000"));
    }
}

#[test]
fn code_that_looks_like_a_string_or_a_comment_is_still_weighed() {
    let code = "[1,2,3];".repeat(20_000);
    for before in ["/'/;", "/[/*]/;", "`${0}'`;", "//\u{2028}", "'\\\r\n';", "0 /*'*/ / 1;", "<!-- '\n"] {
        assert_eq!(evaluate(Mode::Optimized, memory(4), format!("{before}{code}")), Err(Halt::MemoryLimit), "{before}");
    }
}

#[test]
fn a_string_that_grows_by_one_character_stays_small() {
    let program = "let s = ''; for (let n = 0; n < 200000; n++) s += 'x'; s.length";
    assert_eq!(evaluate(Mode::Optimized, memory(3), program.to_owned()).as_deref(), Ok("200000"));
}

#[test]
fn appending_does_not_copy_a_beginning_that_is_shared() {
    for statement in [
        "kept.push(long + 'a' + 'b')",
        "kept.push(long.slice(0, -1) + 'ab' + 'c')",
        "for (let piece = 0; piece < 100; piece++) kept.push(long += '0123456789012345678901234567890')",
    ] {
        let program = format!(
            "let long = 'x'.repeat(3 * 2 ** 18 - 2), kept = []; for (let n = 0; n < 100; n++) {statement}; 'done'"
        );
        for mode in MODES {
            assert_eq!(evaluate(mode, memory(8), program.clone()).as_deref(), Ok("done"), "{mode:?}: {statement}");
        }
    }
}
