//! How deep calls go, and what happens past that.

use crate::{assert_gives, assert_throws};

#[test]
fn runaway_recursion_throws_a_range_error_that_can_be_caught() {
    let setup = "function nest(wrap, value) { for (let i = 0; i < 30000; i++) value = wrap(value); return value; }
        var cycle = []; cycle.push(cycle);";
    for statement in include_str!("runaway_recursion.js").lines().filter(|line| !line.starts_with("//")) {
        assert_throws(&format!("{setup} {statement}"), "RangeError: Maximum call stack");
    }
}

#[test]
fn plain_recursion_goes_ten_thousand_calls_deep() {
    assert_gives("function sum(n) { return n && n + sum(n - 1); } sum(10000)", "50005000");
}
