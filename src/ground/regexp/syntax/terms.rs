//! Builds disjunctions, terms and quantifiers.

use super::groups::Groups;
use super::source::Source;
use super::tree::{Assertion, Direction, Node, Pattern, Quantifier, UNBOUNDED};
use super::{Pair, Parsed, Rule, next, number, optional};
use crate::ground::regexp::Flags;
use crate::ground::regexp::error::Mistake;

/// Turns pairs into a tree, and applies the early error rules on the way.
///
/// <https://tc39.es/ecma262/#sec-patterns-static-semantics-early-errors>
pub(super) struct Builder<'a> {
    pub(super) source: &'a Source,
    pub(super) flags: Flags,
    pub(super) groups: Groups<'a>,
    capturing_groups_count: u32,
}

impl<'a> Builder<'a> {
    pub(super) fn new(source: &'a Source, flags: Flags, capturing_groups_count: u32) -> Builder<'a> {
        Builder { source, flags, groups: Groups::default(), capturing_groups_count }
    }

    pub(super) fn pattern(mut self, disjunction: Pair<'a>) -> Parsed<Pattern> {
        let body = self.disjunction(disjunction)?;
        let named_groups = self.groups.finish(self.source)?;
        Ok(Pattern { body, capturing_groups_count: self.capturing_groups_count, named_groups })
    }

    pub(super) fn disjunction(&mut self, pair: Pair<'a>) -> Parsed<Node> {
        let first_group = self.groups.next_number();
        let mut alternatives = Vec::new();
        for alternative in pair.into_inner() {
            self.groups.excluded.push(first_group..self.groups.next_number());
            alternatives.push(self.alternative(alternative)?);
            self.groups.excluded.pop();
        }
        Ok(only_or(alternatives, Node::Disjunction))
    }

    fn alternative(&mut self, pair: Pair<'a>) -> Parsed<Node> {
        let mut terms = Vec::new();
        let mut pairs = pair.into_inner();
        while let Some(pair) = pairs.next() {
            let first_group = self.groups.next_number();
            let mut term = match pair.as_rule() {
                Rule::DecimalEscape => self.decimal_escape(&pair, &mut terms)?,
                _ => self.assertion_or_atom(pair)?,
            };
            if let Some(quantifier) = optional(&mut pairs, Rule::Quantifier) {
                let groups = first_group..self.groups.next_number();
                term = Node::Quantified { atom: Box::new(term), quantifier: self.quantifier(&quantifier)?, groups };
            }
            terms.push(term);
        }
        Ok(only_or(terms, Node::Alternative))
    }

    /// <https://tc39.es/ecma262/#sec-compileatom-annexb>
    fn assertion_or_atom(&mut self, pair: Pair<'a>) -> Parsed<Node> {
        Ok(match pair.as_rule() {
            Rule::Assertion => Node::Assertion(match pair.as_str() {
                "^" => Assertion::Start,
                "$" => Assertion::End,
                "\\b" => Assertion::WordBoundary,
                _ => Assertion::NotWordBoundary,
            }),
            Rule::Lookahead => self.lookaround(pair, Direction::Forward)?,
            Rule::Lookbehind => self.lookaround(pair, Direction::Backward)?,
            Rule::CapturingGroup => self.capturing_group(pair)?,
            Rule::ModifiedGroup => self.modified_group(pair)?,
            Rule::NamedReference => self.named_reference(pair)?,
            Rule::Dot => Node::Dot,
            Rule::CharacterClass | Rule::ClassLetter | Rule::PropertyEscape => Node::Class(self.class(pair)?),
            _ => Node::Character(self.source.character_value(&pair)?),
        })
    }

    fn lookaround(&mut self, pair: Pair<'a>, direction: Direction) -> Parsed<Node> {
        let mut parts = pair.into_inner();
        let negated = optional(&mut parts, Rule::Negation).is_some();
        Ok(Node::Lookaround { direction, negated, body: Box::new(self.disjunction(next(&mut parts))?) })
    }

    /// Annex B reads a number that no group has as an octal or identity escape, and then plain digits. The last of
    /// those atoms is returned, since a quantifier applies to it alone, and the others are added to `terms`.
    ///
    /// <https://tc39.es/ecma262/#sec-patterns-static-semantics-capturing-group-number>
    fn decimal_escape(&self, pair: &Pair<'a>, terms: &mut Vec<Node>) -> Parsed<Node> {
        let digits = pair.as_str();
        if number(digits, 10) <= self.capturing_groups_count {
            return Ok(Node::Backreference(number(digits, 10)));
        }
        if self.flags.has_either_unicode_flag() {
            return Err(self.source.error(Mistake::NoSuchGroup(digits.into()), pair));
        }
        let longest = if digits < "4" { 3 } else { 2 };
        let (octal, plain) = digits.split_at(digits.bytes().take(longest).take_while(|&digit| digit < b'8').count());
        if !octal.is_empty() {
            terms.push(Node::Character(number(octal, 8)));
        }
        terms.extend(plain.bytes().map(|digit| Node::Character(digit.into())));
        Ok(terms.pop().expect("a decimal escape has a digit"))
    }

    /// <https://tc39.es/ecma262/#sec-compilequantifier>
    /// <https://tc39.es/ecma262/#sec-compilequantifierprefix>
    #[doc(alias = "CompileQuantifier", alias = "CompileQuantifierPrefix")]
    fn quantifier(&self, pair: &Pair<'a>) -> Parsed<Quantifier> {
        let mut parts = pair.clone().into_inner();
        let (min, max) = match pair.as_str().as_bytes()[0] {
            b'*' => (0, UNBOUNDED),
            b'+' => (1, UNBOUNDED),
            b'?' => (0, 1),
            _ => {
                let min = next(&mut parts).as_str();
                match optional(&mut parts, Rule::Maximum).map_or(min, |max| max.as_str()) {
                    "" => (number(min, 10), UNBOUNDED),
                    max if magnitude(min) <= magnitude(max) => (number(min, 10), number(max, 10)),
                    _ => return Err(self.source.error(Mistake::QuantifierOutOfOrder, pair)),
                }
            }
        };
        Ok(Quantifier { min, max, greedy: optional(&mut parts, Rule::Lazy).is_none() })
    }
}

/// A key that orders decimal numbers of any length.
fn magnitude(digits: &str) -> (usize, &str) {
    let significant = digits.trim_start_matches('0');
    (significant.len(), significant)
}

fn only_or(nodes: Vec<Node>, combine: fn(Vec<Node>) -> Node) -> Node {
    <[Node; 1]>::try_from(nodes).map_or_else(combine, |[only]| only)
}
