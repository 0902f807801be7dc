//! How large and how deep source text may be.

use super::error::{Result, SyntaxError, fail};
use super::tree::Span;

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
