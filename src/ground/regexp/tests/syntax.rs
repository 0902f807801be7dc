//! The grammar of patterns and its early errors.

use crate::ground::regexp::syntax::MAX_NESTING;
use crate::ground::regexp::validate;
use crate::ground::text::{JsString, Units};

fn check(pattern: &str, flags: &str) -> Result<(), String> {
    validate(JsString::from(pattern).units(), JsString::from(flags).units()).map_err(|error| error.to_string())
}

#[track_caller]
fn accepts(flags: &str, patterns: &[&str]) {
    for pattern in patterns {
        assert_eq!(check(pattern, flags), Ok(()), "/{pattern}/{flags}");
    }
}

#[track_caller]
fn refuses(flags: &str, patterns: &[&str], cause: &str) {
    for pattern in patterns {
        let result = check(pattern, flags);
        assert!(result.as_ref().is_err_and(|message| message.contains(cause)), "/{pattern}/{flags}: {result:?}");
    }
}

#[test]
fn a_message_names_the_cause_and_the_code_unit() {
    let expected = "Invalid regular expression: a range starts above its end (at index 3 of the pattern)";
    assert_eq!(check("😀[z-a]", "u").unwrap_err(), expected);
}

#[test]
fn flags_are_known_and_distinct() {
    accepts("yvsmigd", &[""]);
    refuses("x", &[""], "not one of the flags");
    refuses("gig", &[""], "repeated");
    refuses("uv", &[""], "cannot be combined");
}

#[test]
fn brackets_must_pair() {
    refuses("", &["(", "(?:a", "(?<=(a)"], "lacks its ')'");
    refuses("", &["a)", "())"], "closes no group");
    refuses("v", &["[", "[[a]", r"[\]"], "lacks its ']'");
    refuses("u", &["]", "{", "}", "a{1", "a{,1}"], "must be escaped");
}

#[test]
fn a_quantifier_needs_an_atom_and_ordered_bounds() {
    refuses("", &["*", "a**", "a|+", "^*", r"\b?", "{1}", "a{1}{2,}", "(?<=a)*"], "nothing to repeat");
    refuses("u", &["(?=a)*"], "nothing to repeat");
    refuses("", &["a{2,1}", "a{10,09}", "a{99999999999999999999,99999999999999999998}"], "minimum is above");
    accepts("", &["a{0002,10}?", "a{99999999999999999999}"]);
}

#[test]
fn annex_b_applies_only_without_a_unicode_flag() {
    let patterns = [r"\a", r"\c", r"[\c_]", r"\01", r"\8", r"\x1", r"\u12", r"\k", r"\p", r"[\d-x]", r"\-", r"[\B]"];
    accepts("", &patterns);
    refuses("u", &patterns, "");
    refuses("v", &patterns, "");
    refuses("", &["\\", "[\\"], "nothing to escape");
}

#[test]
fn a_group_name_makes_backslash_k_a_reference() {
    accepts("", &[r"\k<a>", r"\k<a>(?<a>)", r"(?<=\k)"]);
    refuses("", &[r"(?<a>)\k", r"[\k](?<a>)", r"(?<a>)\k<a"], r"\k is not valid");
    refuses("", &[r"(?<a>)\k<b>"], "no group b");
}

#[test]
fn a_group_name_is_an_identifier_in_every_mode() {
    for flags in ["", "u"] {
        accepts(flags, &["(?<$_1>)", "(?<𝒜>)", r"(?<\u{1d49c}>)\k<\ud835\udc9c>", "(?<a\u{200c}\u{200d}>)"]);
        refuses(flags, &["(?<>)", "(?<1>)", "(?<a", "(?<😀>)", r"(?<\u{d835}\u{dc9c}>)", r"(?<a\x41>)"], "identifier");
    }
}

#[test]
fn groups_share_a_name_only_across_alternatives() {
    accepts("", &["(?<a>)|(?<a>)", "((?<a>)|(?<a>))|(?<a>)"]);
    refuses("", &["(?<a>)(?<a>)", "(?<a>|(?<a>))", "((?<a>)|b)(c|(?<a>))", "(?<a>)|(?<a>)(?<a>)"], "two groups");
}

#[test]
fn each_modifier_appears_at_most_once() {
    accepts("", &["(?ims:)", "(?-ims:)", "(?i-:)", "(?i-m:)"]);
    refuses("", &["(?ii:)", "(?i-i:)", "(?-mm:)"], "repeated");
    refuses("", &["(?-:)"], "add or remove");
    refuses("", &["(?g:)", "(?i)", "(?I:)", "(?"], "no known kind");
}

#[test]
fn property_names_are_matched_exactly() {
    let known = ["L", "gc=Letter", "digit", "space", "WSpace", "Any", "sc=Qaai", "scx=Zzzz", "sc=Hrkt", "sc=Sidetic"];
    let unknown =
        ["", "letter", "Is_L", "Latin", "Script", "sc=latin", "sc=Zxxx", "sc=Seal", "ASCII=Y", " L", "Hyphen"];
    known.iter().for_each(|name| accepts("u", &[&format!(r"\p{{{name}}}")]));
    unknown.iter().for_each(|name| refuses("u", &[&format!(r"\p{{{name}}}")], "not a known"));
    refuses("u", &[r"\p{RGI_Emoji}"], "needs the flag 'v'");
}

#[test]
fn set_operations_do_not_mix_without_nesting() {
    accepts("v", &["[]", "[a&&b&&c]", r"[\w--\d--[a-c]]", r"[a-z\q{|ab}[^x]]", r"[\&\-&]", "[^^]"]);
    refuses(
        "v",
        &["[a&&b--c]", "[ab&&c]", "[a-c--b]", "[a&&&b]", "[a&&]", "[(]", "[a-]", "[!!]"],
        "under the flag 'v'",
    );
}

#[test]
fn a_class_that_may_contain_strings_cannot_be_negated() {
    accepts("v", &[r"[^\q{a|b}]", r"[^\q{ab}&&a]", r"[^a--\q{ab}]"]);
    refuses("v", &[r"[^\q{}]", r"[[^\q{ab}--\q{ab}]]", r"\P{RGI_Emoji}", r"[^\p{Basic_Emoji}]"], "negated");
}

#[test]
fn a_pattern_may_hold_nul_and_lone_surrogates() {
    let range = |first, last| validate(Units::Utf16(&[0x5B, first, 0x2D, last, 0x5D]), Units::Latin1(b"u"));
    assert!(range(0, 0xD800).is_ok() && range(0xD800, 0xDC00).is_ok());
    assert!(range(0xDC00, 0xD800).is_err());
    refuses("", &["[😀-😁]"], "starts above");
}

#[test]
fn nesting_is_limited_and_needs_little_stack() {
    let nested = |(open, close): (&str, &str), depth| open.repeat(depth) + &close.repeat(depth);
    let run = move || {
        for brackets in [("(", ")*"), ("(?<=a|", ")"), ("[", "b]"), ("[^", "]")] {
            accepts("v", &[&nested(brackets, MAX_NESTING)]);
            refuses("v", &[&nested(brackets, MAX_NESTING + 1), &nested(brackets, 100_000)], "nested more than 256");
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn an_oversized_pattern_is_refused_by_name() {
    assert!(check(&"x".repeat(4_000_001), "").unwrap_err().contains("longer than 4,000,000"));
    assert!(check(&r"\p{L}".repeat(10_001), "u").unwrap_err().contains("10,000 property escapes"));
}
