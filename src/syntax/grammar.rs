//! Runs the pest grammar.

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};
use pest::iterators::Pairs;

use super::diagnosis;
use super::error::{Result, SyntaxError, fail};
use super::nodes::ParseTree;
use super::tree::{Goal, Span};

/// How deeply the grammar's productions may nest. A bracket takes one level, and a function as an argument takes
/// four. Chains of operators, calls or `else if` take none.
/// WebAssembly runs on its host's stack, which cannot grow, and so has a lower limit.
pub const MAX_NESTING: usize = if cfg!(target_family = "wasm") { 400 } else { 5_000 };

/// Room for [`MAX_NESTING`] levels, even unoptimized. Only the pages in use take memory.
const DEEP_STACK: usize = if cfg!(debug_assertions) { 256 << 20 } else { 64 << 20 };

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/lexical.pest"]
#[grammar = "../grammar/errors.pest"]
#[grammar = "../grammar/expressions.pest"]
#[grammar = "../grammar/statements.pest"]
#[grammar = "../grammar/functions.pest"]
#[grammar = "../grammar/modules.pest"]
pub(super) struct Grammar;

/// Accepts the matches of a goal symbol, or explains where they stop short.
pub(super) fn accept(matches: Pairs<'_, Rule>) -> Result<ParseTree> {
    let tree = ParseTree::new(matches.clone())?;
    match tree.path_to_error() {
        Some(path) => Err(diagnosis::explain(matches, &path)),
        None => Ok(tree),
    }
}

/// Matches `text` against a goal symbol.
pub(super) fn match_goal(text: &str, goal: Goal) -> Result<Pairs<'_, Rule>> {
    if i32::try_from(text.len()).is_err() {
        return fail(Span::default(), "the source text is longer than the limit of 2 GiB");
    }
    let rule = if goal == Goal::Module { Rule::Module } else { Rule::Script };
    // The goals match any text, so pest fails only on reaching one of its own limits.
    let attempt = || Grammar::parse(rule, text).map_err(limit_error);
    attempt().or_else(|_| stacker::grow(DEEP_STACK, attempt))
}

pub(super) fn too_deep(offset: u32) -> SyntaxError {
    let message = format!("the code is nested too deeply: the limit is {MAX_NESTING} levels of syntax");
    SyntaxError::new(Span { start: offset, end: offset }, message)
}

fn limit_error(error: Error<Rule>) -> SyntaxError {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    match error.variant {
        // Whoever embeds the library may have set pest's process-wide call limit.
        ErrorVariant::CustomError { message } if message.contains("call limit") => {
            SyntaxError { message, ..too_deep(offset as u32) }
        }
        _ => too_deep(offset as u32),
    }
}

/// The length of what `rule` matches at the start of `text`.
pub(super) fn match_length(rule: Rule, text: &str) -> Option<usize> {
    Some(Grammar::parse(rule, text).ok()?.as_str().len())
}
