//! The stated limits on sizes, and the large programs that are within them.

use crate::{assert_gives, assert_throws, joined};

#[test]
fn a_size_past_its_limit_is_refused_in_clear_words() {
    const STRING: &str = "RangeError: Invalid string length: the limit is";
    const BIGINT: &str = "RangeError: BigInt too large: the limit is";
    for (statement, message) in [
        ("'ab'.repeat(2 ** 40)", STRING),
        ("''.padEnd(2 ** 40)", STRING),
        ("Array(4e9).join()", STRING),
        ("for (var s = 'a'; ; ) s += s", STRING),
        ("Array(2 ** 32)", "RangeError: Invalid array length"),
        ("new Float64Array(2 ** 40)", "RangeError: Cannot make a buffer of"),
        ("new SharedArrayBuffer(2 ** 40)", "RangeError: Cannot make a buffer of"),
        ("BigInt.asUintN(2 ** 40, -1n)", BIGINT),
        ("1n << 2n ** 22n", BIGINT),
        ("7n ** 2n ** 40n", BIGINT),
        ("BigInt('9'.repeat(2e6))", BIGINT),
        ("eval('9'.repeat(13e5) + 'n')", "SyntaxError: the BigInt is too large: the limit is"),
        ("eval('1 ** '.repeat(7e4) + 1)", "SyntaxError: the function holds too many values at once: the limit is"),
        ("'\\u0301\\u0316'.repeat(5e4).localeCompare('')", "RangeError: Cannot compare strings that have so many"),
        ("eval('['.repeat(1e4))", "SyntaxError: the code is nested too deeply: the limit is"),
        ("eval('!'.repeat(100001) + 1)", "SyntaxError: the expression is nested too deeply: the limit is"),
        ("eval('a' + '.a'.repeat(100002))", "SyntaxError: the expression is nested too deeply: the limit is"),
    ] {
        assert_throws(statement, message);
    }
}

#[test]
fn a_numeral_too_large_for_a_bigint_still_compares_rightly() {
    let program = "var most = (1n << 2n ** 22n - 1n), text = '9'.repeat(13e5);
        [most < text, most == text, -most > '-' + text, 7n == '0'.repeat(13e5) + 7].join()";
    assert_gives(program, "true,false,true,true");
}

#[test]
fn a_long_numeral_is_read_exactly() {
    assert_gives("var n = 7n ** 30000n * 10n ** 9000n + 1n; BigInt(String(n)) === n && eval(n + 'n') === n", "true");
}

#[test]
fn a_message_quotes_only_the_start_of_a_long_name() {
    for statement in ["null[name]", "Symbol(name)()", "new (Object.defineProperty(() => {}, 'name', { value: name }))"]
    {
        let program =
            format!("var name = 'a'.repeat(1e6); try {{ {statement} }} catch (e) {{ e.message.length < 2e4 }}");
        assert_gives(&program, "true");
    }
}

#[test]
fn a_run_of_operators_may_be_longer_than_expressions_may_nest() {
    let run = |operator: &str| joined(100_100, operator, |_| "x".to_owned());
    assert_gives(&format!("var x = 1; if ({}) {}", run("&&"), run("-")), "-100098");
    assert_gives(&format!("var x = null; {} ?? 5", run("??")), "5");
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
fn nested_object_literals_leave_registers_for_the_rest() {
    let (call, literal) = (format!("Boolean({}", "1,".repeat(200)), joined(23, ",", |n| format!("k{n}: 1")));
    let nested = format!("{}1{}", format!("{{{literal}, inner:").repeat(2300), "}".repeat(2300));
    assert_gives(&format!("{}{nested}{}", call.repeat(60), ")".repeat(60)), "true");
}
