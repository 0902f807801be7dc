//! The place where the grammar gave up, and the tokens around it.

use pest::iterators::Pairs;

use crate::ground::syntax::error::SyntaxError;
use crate::ground::syntax::grammar::{Rule, match_length};
use crate::ground::syntax::nodes::{Node, is_trivia};
use crate::ground::syntax::source::is_line_terminator;
use crate::ground::syntax::tree::Span;

pub(super) struct Site<'a> {
    text: &'a str,
    offset: usize,
    previous_end: usize,
    /// Outermost first.
    pub enclosing: &'a [Node<'a>],
    pub expected: Rule,
    /// The offending token. Empty at the end, at a template, or where no token can be read.
    pub found: &'a str,
}

impl<'a> Site<'a> {
    pub(super) fn new(matches: Pairs<'a, Rule>, path: &'a [Node<'a>]) -> Site<'a> {
        let text = matches.get_input();
        let (enclosing, expected, offset) = match path {
            [enclosing @ .., expected, unparsed] => (enclosing, expected.rule, unparsed.span.start as usize),
            _ => (path, Rule::ExpectedStatement, 0),
        };
        let rest = &text[offset..];
        let found = &rest[..match_length(Rule::CommonToken, rest).unwrap_or(0)];
        let mut previous_end = text[..offset].trim_end().len();
        for comment in matches.flatten().rev().filter(|pair| is_trivia(pair.as_rule())).map(|pair| pair.as_span()) {
            if comment.start() < previous_end && previous_end <= comment.end() {
                previous_end = text[..comment.start()].trim_end().len();
            }
        }
        Site { text, offset, previous_end, enclosing, expected, found }
    }

    /// The text from the offending token on.
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// The text up to the end of the token before.
    pub(super) fn before(&self) -> &'a str {
        &self.text[..self.previous_end]
    }

    /// The token before, if it is a word, and otherwise `""`.
    pub(super) fn previous_word(&self) -> (Span, &'a str) {
        let before = self.before();
        let start = before.trim_end_matches(is_word_character).len();
        let is_property = before[..start].ends_with(['.', '#']) && !before[..start].ends_with("...");
        let start = if is_property { before.len() } else { start };
        (Span { start: start as u32, end: before.len() as u32 }, &before[start..])
    }

    pub(super) fn is_on_new_line(&self) -> bool {
        self.text[self.previous_end..self.offset].contains(is_line_terminator)
    }

    /// Whether the offending token is a name, a keyword or a number.
    pub(super) fn found_word(&self) -> bool {
        self.found.starts_with(is_word_character)
    }

    pub(super) fn found_reserved_word(&self) -> bool {
        match_length(Rule::IdentifierName, self.found).is_some() && match_length(Rule::Identifier, self.found).is_none()
    }

    pub(super) fn parent(&self) -> Option<Node<'a>> {
        self.enclosing.last().copied()
    }

    pub(super) fn is_directly_in(&self, rules: &[Rule]) -> bool {
        self.parent().is_some_and(|parent| rules.contains(&parent.rule))
    }

    pub(super) fn is_directly_in_braces(&self) -> bool {
        self.is_directly_in(&[Rule::Block, Rule::ObjectLiteral, Rule::ClassBody, Rule::CaseBlock])
    }

    /// The span of `prefix`, which starts at the offending token.
    pub(super) fn span_of(&self, prefix: &str) -> Span {
        Span { start: self.offset as u32, end: (self.offset + prefix.len()) as u32 }
    }

    pub(super) fn error(&self, message: impl Into<String>) -> SyntaxError {
        let span = self.span_of(self.found);
        if self.rest().trim_start().is_empty() {
            SyntaxError::unfinished(span, message)
        } else {
            SyntaxError::new(span, message)
        }
    }
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}
