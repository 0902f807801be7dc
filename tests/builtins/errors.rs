use crate::check;

#[test]
fn a_stack_starts_where_the_error_was_made() {
    let script = "class Mine extends Error {}\nfunction make() { return new Mine('m'); }\nmake().stack";
    check(&[script], "Error: m\n    at make (test.js:2:26)\n    at test.js:3:1");
}

#[test]
fn an_assigned_stack_is_not_enumerable() {
    check(&["var e = new Error; e.stack = 'mine'; e.stack + JSON.stringify(e)"], "mine{}");
}

#[test]
fn capture_stack_trace_leaves_out_the_constructor() {
    let script = "function Mine() { this.name = 'Mine'; Error.captureStackTrace(this, Mine); }\nnew Mine().stack";
    check(&[script], "Mine\n    at test.js:2:1");
}

#[test]
fn bad_json_is_reported_with_its_position() {
    let script = "try { JSON.parse('[1, 2 3]'); } catch (e) { e }";
    check(&[script], "SyntaxError: Unexpected '3' in JSON at position 6: expected ',' or ']'");
}

#[test]
fn only_a_sloppy_function_has_a_caller_that_can_be_read() {
    let script = "[function () {}, function () { 'use strict'; }, () => {}, class {}, Object]
        .map(f => { try { return String(f.caller); } catch (e) { return e.name; } })";
    check(&[script], "undefined,TypeError,TypeError,TypeError,TypeError");
}

#[test]
fn a_refused_assignment_gives_a_reason_only_if_it_is_the_real_one() {
    for (statement, ending) in [
        ("({ get x() {} }).x = 1", "#<Object>: it has no setter"),
        ("Object.freeze({ x: 0 }).x = 1", "#<Object>: it is read-only"),
        ("Object.preventExtensions({}).x = 1", "#<Object>: the object is not extensible"),
        ("(5).x = 1", "5: it is not an object"),
        ("({ set x(_) {}, m() { super.x = 1; } }).m()", "#<Object>"),
        ("Object.seal([1, 2]).length = 0", "#<Array>"),
        ("Object.preventExtensions({ __proto__: new Proxy({}, { set: () => false }) }).x = 1", "#<Object>"),
    ] {
        check(
            &[&format!("'use strict'; try {{ {statement} }} catch (error) {{ error.message.split(' of ')[1] }}")],
            ending,
        );
    }
}
