//! From a pattern's text to its tree, with the early errors (22.2.1).

mod classes;
mod groups;
mod source;
mod terms;
pub(super) mod tree;

use pest::Parser;
use pest::iterators::Pairs;

use self::grammar::{Grammar, Rule};
use self::source::Source;
use self::terms::Builder;
use self::tree::Pattern;
use super::Flags;
use super::error::{Mistake, RegExpError};
use crate::ground::text::Units;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/regexp.pest"]
    pub(super) struct Grammar;
}

type Pair<'a> = pest::iterators::Pair<'a, Rule>;
type Parsed<T> = Result<T, RegExpError>;

/// How deep a pattern's groups and classes may nest.
pub(super) const MAX_NESTING: usize = 256;

// Compiling burns no fuel, so these bound its time and memory. The first also keeps the number of groups below 2³² - 1.
const MAX_LENGTH: usize = 4_000_000;
const MAX_PROPERTY_ESCAPES: usize = 10_000;

/// Runs `work` with enough native stack to parse, walk and drop the tree of `pattern`.
pub(super) fn with_room_for<T>(pattern: Units<'_>, work: impl FnOnce() -> T) -> T {
    const BYTES_PER_LEVEL: usize = if cfg!(debug_assertions) { 16 << 10 } else { 4 << 10 };
    let brackets = pattern.iter().filter(|&unit| unit == u16::from(b'(') || unit == u16::from(b'['));
    let room = (128 << 10) + brackets.take(MAX_NESTING).count() * BYTES_PER_LEVEL;
    stacker::maybe_grow(room, 2 * room, work)
}

/// <https://tc39.es/ecma262/#sec-parsepattern-annexb>
#[doc(alias = "ParsePattern")]
pub(super) fn parse_pattern(pattern: Units<'_>, flags: Flags) -> Parsed<Pattern> {
    if pattern.len() > MAX_LENGTH {
        return Err(Mistake::TooLarge("is longer than 4,000,000 code units").into());
    }
    let source = Source::new(pattern, flags);
    let goal = match (flags.unicode_sets(), flags.unicode()) {
        (true, _) => Rule::unicode_sets_pattern,
        (_, true) => Rule::unicode_pattern,
        _ => Rule::bmp_pattern,
    };
    let mut pairs = parse_text(&source, goal)?;
    // The second goal differs only in what it makes of `\k`.
    if goal == Rule::bmp_pattern && source.text().contains("\\k") && count(&pairs, Rule::GroupName) > 0 {
        pairs = parse_text(&source, Rule::named_bmp_pattern)?;
    }
    if pattern.len() > MAX_PROPERTY_ESCAPES && count(&pairs, Rule::PropertyEscape) > MAX_PROPERTY_ESCAPES {
        return Err(Mistake::TooLarge("has more than 10,000 property escapes").into());
    }
    Builder::new(&source, flags, count(&pairs, Rule::CapturingGroup) as u32).pattern(next(&mut pairs))
}

fn parse_text(source: &Source, goal: Rule) -> Parsed<Pairs<'_, Rule>> {
    // The grammar accepts every text, so pest fails only at a limit of its own.
    let pairs = Grammar::parse(goal, source.text()).map_err(|_| Mistake::TooLarge("needs more stack than there is"))?;
    match pairs.clone().flatten().find_map(|pair| Some(source.error(mistake(&pair)?, &pair))) {
        Some(error) => Err(error),
        None => Ok(pairs),
    }
}

fn mistake(pair: &Pair<'_>) -> Option<Mistake> {
    let character = |index| pair.as_str().chars().nth(index);
    Some(match pair.as_rule() {
        Rule::InvalidClassSet => Mistake::InvalidClassSet(character(0)?),
        Rule::InvalidEscape => character(1).map_or(Mistake::TrailingBackslash, Mistake::InvalidEscape),
        Rule::InvalidGroup => Mistake::InvalidGroup,
        Rule::InvalidGroupName => Mistake::InvalidGroupName,
        Rule::LoneBracket => Mistake::LoneBracket(character(0)?),
        Rule::NothingToRepeat => Mistake::NothingToRepeat,
        Rule::TooDeep => Mistake::TooDeep,
        Rule::UnmatchedParenthesis => Mistake::UnmatchedParenthesis,
        Rule::UnterminatedClass => Mistake::UnterminatedClass,
        Rule::UnterminatedGroup => Mistake::UnterminatedGroup,
        _ => return None,
    })
}

/// <https://tc39.es/ecma262/#sec-countleftcapturingparenswithin>
fn count(pairs: &Pairs<'_, Rule>, rule: Rule) -> usize {
    pairs.clone().flatten().filter(|pair| pair.as_rule() == rule).count()
}

/// The next pair, where the grammar requires one.
fn next<'a>(pairs: &mut Pairs<'a, Rule>) -> Pair<'a> {
    pairs.next().expect("the grammar requires this part")
}

/// The next pair, if `rule` made it.
fn optional<'a>(pairs: &mut Pairs<'a, Rule>, rule: Rule) -> Option<Pair<'a>> {
    pairs.peek().filter(|pair| pair.as_rule() == rule).and_then(|_| pairs.next())
}

/// The value of some digits, or `u32::MAX` if that is less.
fn number(digits: &str, radix: u32) -> u32 {
    u32::from_str_radix(digits, radix).unwrap_or(u32::MAX)
}
