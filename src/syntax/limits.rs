//! How large and how deep source text may be.

use super::error::{Result, SyntaxError, fail};
use super::tree::Span;
use crate::types::Units;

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
    const BYTES_PER_TOKEN: usize = 128;
    let (mut bytes, mut is_in_word) = (0usize, false);
    for unit in text.iter() {
        let is_letter = u8::try_from(unit).map_or(true, |it| it.is_ascii_alphanumeric() || it == b'_' || it > 0x7F);
        let starts_token = unit > b' '.into() && !(is_letter && is_in_word);
        // Beyond ASCII this stands for time too, since such letters are slow to match.
        let for_itself = match unit {
            ..0x80 => 3,
            0x80..0x100 => 12,
            _ => 36,
        };
        bytes = bytes.saturating_add(for_itself + usize::from(starts_token) * BYTES_PER_TOKEN);
        is_in_word = is_letter;
    }
    bytes
}
