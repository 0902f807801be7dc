//! Parsing takes linear time. pest's call limit is global, so this test has a process to itself.

use std::num::NonZeroUsize;

use ref262::syntax::{Source, parse_script};

const CALLS_PER_BYTE: usize = 400;

/// What opens and closes a level of nesting, or a link of a chain.
const LEVELS: [(&str, &str); 24] = [
    ("(", ")"),
    ("(a = ", ") => 1"),
    ("async (a = ", ") => 1"),
    ("async (", ")"),
    ("a => ", ""),
    ("async a => ", ""),
    ("[", "]"),
    ("[a = ", "] = b"),
    ("({ a = ", " } = b)"),
    ("({ [", "]: a })"),
    ("({ get [", "]() {} })"),
    ("(class { static async *[", "]() {} })"),
    ("(class { a = ", " })"),
    ("(class extends (", ") {})"),
    ("`${", "}`"),
    ("a?.(", ",)"),
    ("new ", ""),
    ("a = ", ""),
    ("a ? b : ", ""),
    ("a + ", ""),
    ("(function* (a) { for (var b = yield ", " in c) ; })"),
    ("(() => { for (", " of a) ; })"),
    ("(() => { if (a) b; else if (c) d: ", " })"),
    ("(() => { switch (a) { case b: let c = ", " } })"),
];

fn fits(text: &str, calls_per_byte: usize) -> bool {
    pest::set_call_limit(NonZeroUsize::new(text.len() * calls_per_byte));
    !parse_script(&Source::new("test", text)).is_err_and(|error| error.message.contains("call limit"))
}

#[test]
fn the_work_per_byte_is_bounded_on_valid_and_invalid_input() {
    assert!(!fits("f(a, b)", 1), "the limit has no effect");
    let long_gap = format!("a{}", "\n// comment".repeat(400));
    let stray_token = format!("{long_gap}\nb");
    for (open, close) in LEVELS {
        for depth in [30, 500] {
            for middle in ["a", "", "a b", "a +", "@", "'", &long_gap, &stray_token] {
                for closed in [depth, depth / 2, 0] {
                    let text = [&open.repeat(depth), middle, &close.repeat(closed)].concat();
                    assert!(fits(&text, CALLS_PER_BYTE), "{depth} of {open:?}, {closed} closed, around {middle:.9}");
                }
            }
        }
    }
}
