//! How large and how deep source text may be.

use super::error::{Result, SyntaxError, fail};
use super::tree::Span;
use crate::ground::text::Units;

/// How deeply the grammar's productions may nest. A bracket takes one level, and a function as an argument takes
/// four. Chains of operators, calls or `else if` take none.
/// WebAssembly runs on its host's stack, which cannot grow, and so has a lower limit.
pub const MAX_NESTING: usize = if cfg!(target_family = "wasm") { 250 } else { 5_000 };

/// How many expressions may stand inside one another, as those of `a.b().c` or `a = b = c` do. A run of operators that
/// group to the left, such as `a + b + c`, counts as one.
pub const MAX_EXPRESSION_DEPTH: usize = if cfg!(target_family = "wasm") { 750 } else { 100_000 };

/// How many expressions a walk over the tree is inside.
#[derive(Clone, Copy, Default)]
pub(super) struct Depth(usize);

impl Depth {
    /// One level further in, at the expression that starts at `offset`.
    pub(super) fn deeper(self, offset: u32) -> Result<Depth> {
        if self.0 == MAX_EXPRESSION_DEPTH {
            let message = format!("the expression is nested too deeply: the limit is {MAX_EXPRESSION_DEPTH} levels");
            return fail(Span { start: offset, end: offset }, message);
        }
        Ok(Depth(self.0 + 1))
    }
}

pub(super) fn too_deep(offset: u32) -> SyntaxError {
    let message = format!("the code is nested too deeply: the limit is {MAX_NESTING} levels of syntax");
    SyntaxError::new(Span { start: offset, end: offset }, message)
}

/// About how much memory it takes to parse `text`. pest cannot be stopped halfway, so this is asked beforehand.
pub(crate) fn parsing_bytes(text: Units<'_>) -> usize {
    let bytes = match text {
        Units::Latin1(units) => weigh(units.iter().map(|&unit| unit.into())),
        Units::Utf16(units) => weigh(units.iter().copied()),
    };
    bytes.try_into().unwrap_or(usize::MAX)
}

fn weigh(units: impl Iterator<Item = u16> + Clone) -> u64 {
    const BYTES_PER_TOKEN: u16 = 128;
    let is_letter = |unit: u16| matches!(unit, 0x30..=0x39 | 0x41..=0x5A | 0x5F | 0x61..=0x7A | 0x80..);
    let weight = |(previous, unit): (u16, u16)| {
        let starts_token = (unit > 0x20) & !(is_letter(previous) & is_letter(unit));
        // Beyond ASCII this stands for time too, since such letters are slow to match.
        let for_itself = 3 + 9 * u16::from(unit >= 0x80) + 24 * u16::from(unit >= 0x100);
        u64::from(for_itself + BYTES_PER_TOKEN * u16::from(starts_token))
    };
    let first = units.clone().take(1).map(|unit| (0, unit));
    first.map(weight).sum::<u64>() + units.clone().zip(units.skip(1)).map(weight).sum::<u64>()
}
