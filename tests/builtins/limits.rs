use ref262::{Error, Halt, Limits};

use crate::{MODES, agent, check, fuel, memory};

const ENDLESS: &str = "var endless = Iterator.from({ next: Object.bind(null, { value: [1, 2] }) }),
    huge = { length: 2 ** 53 - 2 }, loop = new Proxy({}, { getPrototypeOf: () => loop });";

#[track_caller]
fn check_halts(limits: &Limits, statement: &str, expected: Halt) {
    for mode in MODES {
        let script = format!("{ENDLESS} try {{ {statement} }} catch {{}}");
        let result = agent(mode, limits.clone()).evaluate_script("test.js", &script);
        assert!(matches!(result, Err(Error::Halted(halt)) if halt == expected), "{statement}: {result:?}");
    }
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
fn a_string_that_would_be_too_long_is_a_range_error() {
    check(&["try { Array(4e9).join(); } catch (e) { e.name }"], "RangeError");
}

#[test]
fn recursion_that_is_too_deep_is_a_range_error() {
    let setup = "function nest(wrap, value) { for (let i = 0; i < 30000; i++) value = wrap(value); return value; }
        var cycle = []; cycle.push(cycle);";
    for statement in [
        "JSON.parse(Array(1e5).join('['))",
        "JSON.parse('[0, 0]', function () { this[1] = cycle; })",
        "JSON.stringify(nest(x => [x], 0))",
        "cycle.flat(Infinity)",
        "cycle.join()",
        "nest(x => new Proxy(x, {}), {}).key",
        "nest(x => x.map(Object), [1].values()).next()",
    ] {
        check(&[setup, &format!("try {{ {statement}; }} catch (e) {{ e.name }}")], "RangeError");
    }
}
