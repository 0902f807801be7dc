//! Keeps a rare path from slowing the usual one.

/// Does `work` in a function of its own. The result comes back through a place of its own too: if it shared one with the
/// usual path's result, that could not stay in registers.
#[inline(always)]
pub(crate) fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    #[cold]
    #[inline(never)]
    fn fill<T>(result: &mut Option<T>, work: impl FnOnce() -> T) {
        *result = Some(work());
    }

    let mut result = None;
    fill(&mut result, work);
    result.expect("it has just been filled")
}
