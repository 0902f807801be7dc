//! Has proptest make the choices behind a program.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::programs::{Choices, Program, Style};

fn choices(depth: u32) -> BoxedStrategy<Choices> {
    let holes = if depth == 0 { Just(Vec::new()).boxed() } else { vec(choices(depth - 1), 0..5).boxed() };
    (any::<u16>(), any::<u32>(), holes).prop_map(|(form, details, holes)| Choices { form, details, holes }).boxed()
}

pub fn programs(style: Style) -> impl Strategy<Value = Program> {
    (0..4, 0..2, vec(choices(6), 1..8))
        .prop_map(move |(strictness, wrapping, holes)| Program::new(style, strictness == 3, wrapping == 1, holes))
}
