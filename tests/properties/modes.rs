//! No program can tell an optimized run from a literal one.

use proptest::prelude::*;
use ref262::Mode;

use crate::programs::{Program, Style};
use crate::strategies::programs;
use crate::{parse, run, seeded};

fn assert_modes_agree(program: &Program) -> Result<(), TestCaseError> {
    let program = parse(&program.text());
    let (literal, optimized) = (run(Mode::Literal, &program), run(Mode::Optimized, &program));
    prop_assume!(literal.is_some() && optimized.is_some());
    prop_assert_eq!(literal, optimized);
    Ok(())
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_modes_agree_on_scopes_and_control_flow(program in programs(Style::default())) {
        assert_modes_agree(&program)?;
    }

    #[test]
    fn the_modes_agree_when_types_and_shapes_change_in_hot_loops(
        program in programs(Style { hot_loops: true, ..Style::default() }),
    ) {
        assert_modes_agree(&program)?;
    }
}
