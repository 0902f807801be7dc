//! Where a hoisted declaration stands in its function makes no difference.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::programs::{Program, Style};
use crate::strategies::programs;
use crate::{assert_equivalent, seeded};

fn functions() -> impl Strategy<Value = Program> {
    programs(Style { reserves_d: true, ..Style::default() })
}

fn assert_movable(program: &Program, declaration: &str, top_level_only: bool, place: Index) {
    let place = place.index(program.gaps(top_level_only));
    assert_equivalent(
        &program.text_with(declaration, top_level_only, 0),
        &program.text_with(declaration, top_level_only, place),
    );
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_bare_var_can_move_anywhere_in_its_function(program in functions(), place: Index) {
        assert_movable(&program, "var d;", false, place);
    }

    #[test]
    fn a_function_declaration_can_move_along_the_top_level_of_its_function(program in functions(), place: Index) {
        assert_movable(&program, "function d() { return [a, b, c].map(log); }", true, place);
    }
}
