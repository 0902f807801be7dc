//! Names matter only for which binding they pick out. The programs never print a function's name.

use proptest::prelude::*;

use crate::programs::Style;
use crate::strategies::programs;
use crate::{assert_equivalent, seeded};

proptest! {
    #![proptest_config(seeded(64))]

    /// Only in strict code does the text alone say which binding a name means.
    #[test]
    fn giving_each_binding_a_name_of_its_own_changes_nothing(
        program in programs(Style { always_strict: true, ..Style::default() }),
    ) {
        assert_equivalent(&program.text(), &program.text_without_shadowing());
    }
}
