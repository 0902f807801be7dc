//! Random patterns match as they do in regress, an independent engine.

use crate::ground::regexp::{Anchoring, Flags, Matcher};
use crate::ground::text::{JsString, Units};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const ATOMS: &[&str] = &["a", "b", "A", "é", "ж", ".", r"\w", r"\W", r"\s", "[ab]", "[^a]", r"[a-c\d]", r"\n"];
const ASSERTIONS: &[&str] = &["^", "$", r"\b", r"\B", ""];
const QUANTIFIERS: &[&str] = &["", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,2}?", "{2,}"];

fn pattern() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        5 => (select(ATOMS), select(QUANTIFIERS)).prop_map(|(atom, quantifier)| format!("{atom}{quantifier}")),
        1 => select(ASSERTIONS).prop_map(String::from),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            3 => prop::collection::vec(inner.clone(), 2..4).prop_map(|terms| terms.concat()),
            1 => prop::collection::vec(inner.clone(), 2..4).prop_map(|alternatives| alternatives.join("|")),
            3 => (select(&["(", "(", "(?:", "(?i:", "(?ms-i:"][..]), inner.clone(), select(QUANTIFIERS))
                .prop_map(|(open, body, quantifier)| format!("{open}{body}){quantifier}")),
            1 => (select(&["(?=", "(?!", "(?<=", "(?<!"][..]), inner).prop_map(|(open, body)| format!("{open}{body})")),
        ]
    })
}

fn compile(pattern: &str, flags: &str) -> Option<Matcher> {
    Matcher::compile(JsString::from(pattern).units(), Flags::parse(Units::Latin1(flags.as_bytes())).unwrap()).ok()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(262),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn captures_agree_with_regress(
        pattern in pattern(),
        flags in select(&["", "i", "m", "s", "u", "imu"][..]),
        input in "[aaabbA1 \nÉж😀]{0,8}",
    ) {
        let utf16: Vec<u16> = input.encode_utf16().collect();
        let oracle = regress::Regex::with_flags(&pattern, flags).unwrap();
        let expected = match flags.contains('u') {
            true => oracle.find_from_utf16(&utf16, 0).next(),
            false => oracle.find_from_ucs2(&utf16, 0).next(),
        };
        let expected = expected.map(|found| found.groups().collect::<Vec<_>>());
        let matcher = compile(&pattern, flags).unwrap();
        for units in [Units::Utf16(&utf16), JsString::from(input.as_str()).units()] {
            let found = matcher.find(units, 0, Anchoring::Search, &mut |_| true).unwrap();
            prop_assert_eq!(&found.map(|captures| captures.iter().collect::<Vec<_>>()), &expected);
        }
    }

    #[test]
    fn whatever_validates_compiles_and_runs(
        pattern in r"[-()\[\]{}|\\^$.*+?<>=!:&,a-ckpqux0-2😀\x00]{0,10}",
        flags in select(&["", "iu", "v"][..]),
    ) {
        let text = JsString::from(pattern.as_str());
        let matcher = compile(&pattern, flags);
        prop_assert_eq!(matcher.is_some(), crate::ground::regexp::validate(text.units(), Units::Latin1(flags.as_bytes())).is_ok());
        if let Some(matcher) = matcher {
            prop_assert!(matcher.find(text.units(), 0, Anchoring::Search, &mut |_| true).is_ok());
        }
    }
}
