//! What patterns match.

use crate::ground::regexp::syntax::MAX_NESTING;
use crate::ground::regexp::{Anchoring, Captures, Flags, MatchError, Matcher};
use crate::ground::text::{JsString, Units};

fn compile(pattern: &str, flags: &str) -> Matcher {
    let flags = Flags::parse(Units::Latin1(flags.as_bytes())).unwrap();
    Matcher::compile(JsString::from(pattern).units(), flags).unwrap()
}

fn find(matcher: &Matcher, input: Units<'_>, start: usize, anchoring: Anchoring) -> Option<Captures> {
    matcher.find(input, start, anchoring, &mut |_| true).unwrap()
}

/// The captures joined by commas, with `-` for undefined; or "no match".
fn exec(pattern: &str, flags: &str, input: &str) -> String {
    let input = JsString::from(input);
    let Some(captures) = find(&compile(pattern, flags), input.units(), 0, Anchoring::Search) else {
        return NO_MATCH.into();
    };
    let texts = captures.iter().map(|range| range.map_or("-".into(), |range| input.substring(range).to_string()));
    texts.collect::<Vec<String>>().join(",")
}

const NO_MATCH: &str = "no match";

#[track_caller]
fn check(cases: &[(&str, &str, &str, &str)]) {
    for (pattern, flags, input, expected) in cases {
        assert_eq!(exec(pattern, flags, input), *expected, "/{pattern}/{flags} on {input:?}");
    }
}

/// The outcome and the steps taken, if the match may take `fuel` steps.
fn metered(pattern: &str, input: &str, fuel: u64) -> (Result<bool, MatchError>, u64) {
    let mut steps = 0;
    let mut burn = |more| {
        steps += more;
        steps <= fuel
    };
    let result = compile(pattern, "").find(Units::Latin1(input.as_bytes()), 0, Anchoring::Search, &mut burn);
    (result.map(|captures| captures.is_some()), steps)
}

#[test]
fn the_first_choice_that_leads_to_a_match_wins() {
    check(&[
        ("x|xy", "", "xy", "x"),
        ("(x|xy)(z|yz!)", "", "xyz", "xyz,xy,z"),
        (r"(\d{2,3})(\d+?)", "", "12345", "1234,123,4"),
        (r"(?:xy){1,3}?z", "", "xyxyxyxyz", "xyxyxyz"),
    ]);
}

#[test]
fn each_iteration_clears_the_captures_of_its_atom() {
    check(&[("(?:(x)|(y))+", "", "xy", "xy,-,y"), (r"(?:\1(x)){2}", "", "xxx", "xx,x"), (r"(x\1)+", "", "xx", "xx,x")]);
}

#[test]
fn only_a_required_iteration_may_be_empty() {
    check(&[("(x*)*", "", "y", ",-"), ("(x*)+", "", "y", ","), ("(?:|x)?", "", "x", "x"), ("(?=(x))?", "", "x", ",-")]);
}

#[test]
fn nothing_backtracks_into_a_lookaround() {
    check(&[
        (r"^(?=(x+))\1x", "", "xxx", NO_MATCH),
        (r"(?:(?=(x))xy|xz)", "", "xz", "xz,-"),
        (r"(?!(x)y)x", "", "xyx", "x,-"),
    ]);
}

#[test]
fn a_lookbehind_matches_from_right_to_left() {
    check(&[
        (r"(?<=(\w+)(\w+))!", "", "abcd!", "!,a,bcd"),
        (r"(?<=\1(\w))!", "", "ab!cc!", "!,c"),
        (r"(?<=^(.))!", "u", "😀!", "!,😀"),
        (r"(?<=([\q{bc|abc}]))!", "v", "abc!", "!,abc"),
    ]);
}

#[test]
fn a_shared_name_refers_to_the_group_that_took_part() {
    check(&[(r"(?:(?<q>x)|(?<q>y))\k<q>", "", "xyy", "yy,-,y")]);
    let matcher = compile("(?<q>x)|(y)(?<q>z)", "");
    assert_eq!(matcher.group_names(), [Some("q".into()), None, Some("q".into())]);
    assert!(matcher.has_named_groups() && matcher.capture_count() == 3);
}

#[test]
fn modifiers_hold_inside_their_group_only() {
    check(&[
        ("(?i:x)y", "", "XYXy", "Xy"),
        ("(?-i:x)y", "i", "XYxY", "xY"),
        ("(?i:)x|(?i:y)z", "", "XYZYz", "Yz"),
        (r"(x)(?i:\1)", "", "xX", "xX,x"),
        ("(?s:.)(?m:^x)", "", "\nx", "\nx"),
    ]);
}

#[test]
fn ignoring_case_uppercases_unless_a_unicode_flag_folds() {
    check(&[
        ("k", "i", "\u{212A}", NO_MATCH),
        ("k", "iu", "\u{212A}", "\u{212A}"),
        ("S", "i", "ſ", NO_MATCH),
        (r"\b\w", "iu", "ſ", "ſ"),
        (r"\W", "iu", "ſs", NO_MATCH),
        ("ß", "i", "ẞ", NO_MATCH),
        ("ß", "iu", "ẞ", "ẞ"),
        ("\u{1F80}", "i", "\u{1F88}", NO_MATCH),
        ("Ÿ", "i", "ÿ", "ÿ"),
        (r"(𐐀)\1", "iu", "𐐀𐐨", "𐐀𐐨,𐐀"),
    ]);
}

#[test]
fn the_flag_v_folds_before_it_complements() {
    check(&[
        (r"\P{Ll}", "iu", "a", "a"),
        (r"\P{Ll}", "iv", "aA", NO_MATCH),
        (r"[^\P{Ll}]", "iu", "aA", NO_MATCH),
        (r"[^\P{Lu}]", "iv", "a", "a"),
        (r"[\q{ab|b}&&b]", "iv", "aB", "B"),
        (r"[[a-c]--B]+", "iv", "bACb", "AC"),
    ]);
}

#[test]
fn a_class_tries_its_longest_string_first() {
    check(&[
        (r"[\q{xy|xyz|}x]", "v", "xyz", "xyz"),
        (r"([\q{xy|xyz|}x])y", "v", "xyz", "xy,x"),
        (r"([\q{xy|xyz|}x])x", "v", "xyz", "x,"),
        (r"[\q{XY|yz}&&\q{xy}]", "iv", "yzxY", "xY"),
    ]);
}

#[test]
fn each_emoji_belongs_to_its_own_property_of_strings() {
    let kinds = [
        ("Basic_Emoji", "🏽"),
        ("Basic_Emoji", "\u{A9}\u{FE0F}"),
        ("Emoji_Keycap_Sequence", "#\u{FE0F}\u{20E3}"),
        ("RGI_Emoji_Flag_Sequence", "🇳🇴"),
        ("RGI_Emoji_Modifier_Sequence", "👍🏽"),
        ("RGI_Emoji_Tag_Sequence", "🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}"),
        ("RGI_Emoji_ZWJ_Sequence", "👩🏽\u{200D}🚀"),
    ];
    for (kind, emoji) in kinds {
        assert_eq!(exec(r"\p{RGI_Emoji}", "v", emoji), emoji);
        for (other, _) in kinds {
            assert_eq!(exec(&format!(r"^\p{{{other}}}$"), "v", emoji) == emoji, kind == other, "{other} {emoji}");
        }
    }
}

#[test]
fn the_data_is_that_of_unicode_17() {
    check(&[
        (r"\p{sc=Sidetic}", "u", "\u{10940}", "\u{10940}"),
        (r"\p{Assigned}", "u", "\u{3D000}", NO_MATCH),
        ("\u{16EA0}", "iu", "\u{16EBB}", "\u{16EBB}"),
    ]);
    assert_eq!(env!("EMOJI_UNICODE_VERSION"), "17");
}

#[test]
fn annex_b_gives_stray_escapes_a_meaning() {
    check(&[
        (r"\101\400", "", "A 0", "A 0"),
        (r"\18+", "", "\u{1}88", "\u{1}88"),
        (r"\1(x)\2", "", "x\u{2}", "x\u{2},x"),
        (r"\c*[\c1]", "", "\\cc\u{11}", "\\cc\u{11}"),
        (r"[\d-x]+", "", "a1-x", "1-x"),
        (r"\u{2}x{,}", "", "uux{,}", "uux{,}"),
    ]);
}

#[test]
fn a_unicode_pattern_never_splits_a_surrogate_pair() {
    check(&[
        (r"\ud83d|\ude00", "u", "😀", NO_MATCH),
        (r"\B", "u", "x😀x", NO_MATCH),
        (r"^.+.", "u", "😀", NO_MATCH),
        (r"^.+.", "", "😀", "😀"),
        (r"\ud83d\ude00{2}", "u", "😀😀", "😀😀"),
    ]);
    let lone_then_pair = Units::Utf16(&[0xD83D, 0xD83D, 0xDE00]);
    assert!(find(&compile(r"(.)\1", "u"), lone_then_pair, 0, Anchoring::Search).is_none());
    assert_eq!(find(&compile(".", "u"), lone_then_pair, 2, Anchoring::Sticky).unwrap().range(), 1..3);
}

#[test]
fn a_sticky_match_starts_at_the_index_or_not_at_all() {
    let range = |pattern, start, anchoring| {
        find(&compile(pattern, ""), Units::Latin1(b"xyx"), start, anchoring).map(|captures| captures.range())
    };
    assert_eq!(range("x", 1, Anchoring::Search), Some(2..3));
    assert_eq!(range("x", 1, Anchoring::Sticky), None);
    assert_eq!(range("^x", 2, Anchoring::Sticky), None);
    assert_eq!(range("", 3, Anchoring::Sticky), Some(3..3));
    assert_eq!(range("", 4, Anchoring::Search), None);
}

#[test]
fn fuel_stops_a_match_that_would_not_end() {
    for pattern in ["(x+)+y", "(?:){4000000000}", r"(x*)*\1y"] {
        let (result, steps) = metered(pattern, &"x".repeat(64), 100_000);
        assert_eq!(result, Err(MatchError::OutOfFuel));
        assert!(steps < 110_000);
    }
}

#[test]
fn a_search_that_opens_with_a_run_takes_linear_work() {
    for pattern in [".*y", r"(\w+)@", "x*?y"] {
        let (result, steps) = metered(pattern, &"x".repeat(10_000), u64::MAX);
        assert!(result == Ok(false) && steps < 30_000, "{pattern}: {steps}");
    }
}

#[test]
fn too_many_open_choices_are_an_error() {
    assert_eq!(metered("^(?:|){4000000000}", "", u64::MAX).0, Err(MatchError::BacktrackLimit));
    assert_eq!(metered("^(x|xy)*$", &"x".repeat(200_000), u64::MAX).0, Ok(true));
}

#[test]
fn a_large_count_takes_no_space() {
    assert!(compile("(?:(?:xy){1000000}){1000000}", "").heap_size() < 1024);
}

#[test]
fn references_to_a_shared_name_take_linear_space() {
    let size = |count| compile(&r"(?<q>x)\k<q>|".repeat(count), "").heap_size();
    assert!(size(2000) < 11 * size(200));
}

#[test]
fn the_deepest_pattern_compiles_on_a_small_stack() {
    let run = || {
        let groups = "(?:y|".repeat(MAX_NESTING) + "x" + &")+".repeat(MAX_NESTING);
        let classes = "[^".repeat(MAX_NESTING) + "x" + &"]".repeat(MAX_NESTING);
        check(&[(&groups, "", "x", "x"), (&classes, "v", "x", "x")]);
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(run).unwrap().join().unwrap();
}
