//! Runs the pest grammar.

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};
use pest::iterators::Pairs;

use super::diagnosis;
use super::error::{Result, SyntaxError, fail};
use super::limits::too_deep;
use super::nodes::ParseTree;
use super::tree::{Goal, Span};

/// Room for the deepest nesting that is allowed, even unoptimized. Only the pages in use take memory.
/// In WebAssembly it is small enough that pest runs out of it before the host runs out of its own stack.
const DEEP_STACK: usize = match (cfg!(target_family = "wasm"), cfg!(debug_assertions)) {
    (true, _) => 272 << 10,
    (false, true) => 256 << 20,
    (false, false) => 64 << 20,
};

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
    // In WebAssembly, pest can tell how much stack is left only on one that stacker has made.
    let on_this_stack = (!cfg!(target_family = "wasm")).then(attempt).filter(Result::is_ok);
    on_this_stack.unwrap_or_else(|| stacker::grow(DEEP_STACK, attempt))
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
