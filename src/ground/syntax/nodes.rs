//! pest's matches, copied into a list that is a fifth of the size and cheap to look ahead in.

use pest::Token;
use pest::iterators::Pairs;

use super::error::Result;
use super::grammar::Rule;
use super::limits::{MAX_NESTING, too_deep};
use super::tree::Span;

/// Every match but white space and comments, each one before its descendants.
pub(super) struct ParseTree {
    entries: Vec<Entry>,
    first_unparsed: Option<usize>,
}

struct Entry {
    rule: Rule,
    span: Span,
    descendants: u32,
}

/// One match. Its span may include white space and comments after its last token.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub rule: Rule,
    pub span: Span,
    pub children: Nodes<'a>,
}

/// A cursor over siblings. Past the last one it shows an empty node of the rule `EOI`.
#[derive(Clone, Copy, Default)]
pub(super) struct Nodes<'a>(&'a [Entry]);

pub(super) fn is_trivia(rule: Rule) -> bool {
    matches!(rule, Rule::LineBreaks | Rule::SingleLineDelimitedComment | Rule::RestOfLine | Rule::EOI)
}

impl ParseTree {
    pub(super) fn new(pairs: Pairs<'_, Rule>) -> Result<ParseTree> {
        let tokens = pairs.tokens();
        let mut entries = Vec::with_capacity(tokens.len() / 2);
        let mut open = Vec::new();
        let mut first_unparsed = None;
        for token in tokens {
            match token {
                Token::Start { rule, .. } | Token::End { rule, .. } if is_trivia(rule) => {}
                Token::Start { rule, pos } => {
                    let start = pos.pos() as u32;
                    if open.len() > MAX_NESTING {
                        return Err(too_deep(start));
                    }
                    if rule == Rule::Unparsed {
                        first_unparsed.get_or_insert(entries.len());
                    }
                    open.push(entries.len());
                    entries.push(Entry { rule, span: Span { start, end: start }, descendants: 0 });
                }
                Token::End { pos, .. } => {
                    if let Some(index) = open.pop() {
                        entries[index].span.end = pos.pos() as u32;
                        entries[index].descendants = (entries.len() - index - 1) as u32;
                    }
                }
            }
        }
        Ok(ParseTree { entries, first_unparsed })
    }

    pub(super) fn roots(&self) -> Nodes<'_> {
        Nodes(&self.entries)
    }

    /// The nodes around the first place where the grammar gave up, outermost first, and then that place.
    pub(super) fn path_to_error(&self) -> Option<Vec<Node<'_>>> {
        let error = self.first_unparsed?;
        let enclosing = (0..=error).filter(|&index| index + self.entries[index].descendants as usize >= error);
        Some(enclosing.map(|index| Nodes(&self.entries[index..]).peek()).collect())
    }
}

impl<'a> Nodes<'a> {
    #[inline]
    pub(super) fn rule(self) -> Rule {
        self.0.first().map_or(Rule::EOI, |entry| entry.rule)
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(super) fn peek(mut self) -> Node<'a> {
        self.advance()
    }

    /// The cursor one node further on.
    #[inline]
    pub(super) fn rest(mut self) -> Nodes<'a> {
        self.advance();
        self
    }

    #[inline]
    pub(super) fn advance(&mut self) -> Node<'a> {
        let Some((entry, after)) = self.0.split_first() else {
            return Node { rule: Rule::EOI, span: Span::default(), children: Nodes::default() };
        };
        let (children, siblings) = after.split_at(entry.descendants as usize);
        self.0 = siblings;
        Node { rule: entry.rule, span: entry.span, children: Nodes(children) }
    }

    /// Takes the next node if it is a `rule`.
    #[inline]
    pub(super) fn eat(&mut self, rule: Rule) -> Option<Node<'a>> {
        (self.rule() == rule).then(|| self.advance())
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = Node<'a>> {
        std::iter::from_fn(move || (!self.is_empty()).then(|| self.advance()))
    }
}
