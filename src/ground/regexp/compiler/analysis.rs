//! Finds the attempts that are bound to fail, so that the machine can skip them.

use memchr::memmem::Finder;
use rustc_hash::FxHashSet;

use crate::ground::regexp::filter::Filter;
use crate::ground::regexp::program::{Address, Instruction, Opening};
use crate::ground::regexp::syntax::tree::{Direction, UNBOUNDED};
use crate::ground::regexp::unicode::LINE_TERMINATORS;

/// The filter of each instruction. They start by admitting anything and only narrow, so they are safe after any pass.
pub(super) fn filters(instructions: &[Instruction]) -> Vec<Filter> {
    let mut filters = vec![Filter::ANYTHING; instructions.len()];
    // A second pass carries what the first learned at a loop's start round to its end.
    let loops = instructions.iter().any(|it| matches!(it, Instruction::Fork { .. } | Instruction::Iterated { .. }));
    for _ in 0..=usize::from(loops) {
        for (address, instruction) in instructions.iter().enumerate().rev() {
            filters[address] = filter(instruction, address as Address + 1, |address| filters[address as usize]);
        }
    }
    filters
}

fn filter(instruction: &Instruction, next: Address, at: impl Fn(Address) -> Filter) -> Filter {
    match *instruction {
        Instruction::Literal(ref units) => Filter::of_character(units[0].into()),
        Instruction::Set(ref set, Direction::Forward) => Filter::of_set(set),
        Instruction::Run(ref run) if run.direction == Direction::Forward => {
            Filter::of_set(&run.set).or(if run.quantifier.min == 0 { at(next) } else { Filter::NOTHING })
        }
        Instruction::Strings { ref strings, flags, direction: Direction::Forward } if !flags.ignore_case() => {
            strings.iter().map(|string| Filter::of_character(string[0])).fold(Filter::NOTHING, Filter::or)
        }
        Instruction::InputEnd => Filter::END_OF_INPUT,
        Instruction::LineEnd => {
            LINE_TERMINATORS.into_iter().map(Filter::of_character).fold(Filter::END_OF_INPUT, Filter::or)
        }
        Instruction::Lookaround { negated: false, exit, .. } => at(next).and(at(exit)),
        Instruction::Lookaround { negated: true, exit: target, .. }
        | Instruction::Jump(target)
        | Instruction::Iterated { repeat: target, .. } => at(target),
        Instruction::Fork { first, second } => at(first).or(at(second)),
        Instruction::Repeat { exit, .. } => at(next).or(at(exit)),
        Instruction::InputStart
        | Instruction::LineStart
        | Instruction::WordBoundary { .. }
        | Instruction::SavePosition(_)
        | Instruction::ClearCaptures(_)
        | Instruction::RequireProgress(_)
        | Instruction::ResetCount(_) => at(next),
        Instruction::Set(..)
        | Instruction::Run(_)
        | Instruction::Strings { .. }
        | Instruction::Backreference { .. }
        | Instruction::LookaroundMatched { .. }
        | Instruction::Accept => Filter::ANYTHING,
    }
}

pub(super) fn mark_possessive_runs(instructions: &mut [Instruction], filters: &[Filter]) {
    for (instruction, sequel) in instructions.iter_mut().zip(&filters[1..]) {
        if let Instruction::Run(run) = instruction {
            let overlap = Filter::of_set(&run.set).and(*sequel);
            run.possessive = run.direction == Direction::Forward && overlap == Filter::NOTHING;
        }
    }
}

pub(super) fn opening(instructions: &[Instruction]) -> Opening {
    let address = instructions.iter().take_while(|it| matches!(it, Instruction::SavePosition(_))).count();
    // Only a backreference can tell where the run began.
    let start_matters = || instructions.iter().any(|it| matches!(it, Instruction::Backreference { .. }));
    match &instructions[address] {
        _ if starts_with_input(instructions) => Opening::InputStart,
        Instruction::Literal(units) => {
            let latin1: Vec<u8> = units.iter().map_while(|&unit| u8::try_from(unit).ok()).collect();
            Opening::Literal(units[0], Box::new(Finder::new(&latin1).into_owned()))
        }
        Instruction::Run(run) if run.quantifier.max == UNBOUNDED && !start_matters() => {
            Opening::Run(address as Address)
        }
        _ => Opening::Other,
    }
}

/// Whether each way through the alternatives meets `^` before anything else.
fn starts_with_input(instructions: &[Instruction]) -> bool {
    let (mut unvisited, mut seen) = (vec![0], FxHashSet::default());
    while let Some(address) = unvisited.pop() {
        match instructions[address as usize] {
            Instruction::InputStart => {}
            _ if !seen.insert(address) => {}
            Instruction::SavePosition(_) => unvisited.push(address + 1),
            Instruction::Fork { first, second } => unvisited.extend([second, first]),
            _ => return false,
        }
    }
    true
}
