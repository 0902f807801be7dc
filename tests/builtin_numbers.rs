//! Numeric built-ins, against exact arithmetic.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use ref262::syntax::tree::Goal;
use ref262::{Agent, Parsed, Source};

fn number(expression: &str) -> f64 {
    let script = Parsed::new(Source::new("test", expression), Goal::Script).unwrap();
    Agent::new().evaluate(&script).unwrap().as_number().unwrap()
}

fn two_to_the(power: i32) -> f64 {
    f64::from_bits((1023 + power as u64) << 52)
}

#[test]
fn approximated_functions_give_the_nearest_number_and_keep_their_special_cases() {
    let mut agent = Agent::new();
    let wrong = agent.evaluate_script("math-values.js", include_str!("math-values.js")).unwrap();
    assert_eq!(agent.to_string(&wrong).unwrap().to_string(), "");
}

#[test]
fn a_precise_sum_is_rounded_once() {
    assert_eq!(number("Math.sumPrecise([-3764])"), -3764.0);
    assert_eq!(number("Math.sumPrecise([2 ** 53, 1, 5e-324])"), 9_007_199_254_740_994.0);
    assert_eq!(number("Math.sumPrecise([1e308, 1e308, -1e308, -1e308, -5e-324])"), -5e-324);
}

#[test]
fn a_hypotenuse_neither_drifts_nor_overflows() {
    assert_eq!(number("Math.hypot(1, 1, 1, 1)"), 2.0);
    assert_eq!(number("Math.hypot(3 * 2 ** 1000, 4 * 2 ** 1000) / 2 ** 1000"), 5.0);
    assert_eq!(number("Math.hypot(3 * 5e-324, 4 * 5e-324) / 5e-324"), 5.0);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(262), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_precise_sum_is_the_nearest_to_the_exact_one(terms in prop::collection::vec((any::<i32>(), 0..100), 1..8)) {
        let terms: Vec<f64> = terms.into_iter().map(|(factor, power)| f64::from(factor) * two_to_the(power)).collect();
        let exact: BigInt = terms.iter().map(|&term| BigInt::from_f64(term).unwrap()).sum();
        prop_assert_eq!(number(&format!("Math.sumPrecise({terms:?})")), exact.to_f64().unwrap());
    }

    #[test]
    fn a_whole_number_is_read_back_from_any_radix(size in 1.0..2.0, power in 0..1023, radix in 2..=36) {
        // Radix 10 turns to exponents.
        prop_assume!(radix != 10);
        let whole = f64::trunc(size * two_to_the(power));
        prop_assert_eq!(number(&format!("parseInt(({whole:?}).toString({radix}), {radix})")), whole);
    }
}
