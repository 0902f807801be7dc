//! The tokens of a program (clause 12).

use pest::Parser;
use serde::Serialize;

use super::Source;
use super::error::{Result, SyntaxError};
use super::grammar::{self, Grammar, Rule};
use super::nodes::is_trivia;
use super::tree::{Goal, Span};

/// An input element other than white space and comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// Which production of the lexical grammar it matches.
    pub kind: TokenKind,
    /// Where it is written.
    pub span: Span,
}

/// The kinds of token. Words that are keywords only in some places, such as `let` and `await`, are identifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "named after the grammar's productions")]
#[non_exhaustive]
pub enum TokenKind {
    Identifier,
    ReservedWord,
    PrivateIdentifier,
    Punctuator,
    NumericLiteral,
    StringLiteral,
    RegularExpressionLiteral,
    NoSubstitutionTemplate,
    TemplateHead,
    TemplateMiddle,
    TemplateTail,
}

/// Lists the tokens of a source that matches the grammar. Early errors are not looked for.
///
/// <https://tc39.es/ecma262/#sec-ecmascript-language-lexical-grammar>
pub fn tokens(source: &Source, goal: Goal) -> Result<Vec<Token>> {
    let text = source.text();
    let matches = grammar::match_goal(text, goal)?;
    grammar::accept(matches.clone())?;

    // Only the syntactic grammar can tell where comments, regular expressions and templates are.
    let mut tokens = Vec::new();
    let mut done = 0;
    for pair in matches.flatten() {
        let (start, end) = (pair.as_span().start() as u32, pair.as_span().end() as u32);
        let token = match pair.as_rule() {
            Rule::RegularExpressionLiteral => {
                Some(Token { kind: TokenKind::RegularExpressionLiteral, span: Span { start, end } })
            }
            Rule::TemplateCharacters => Some(template_token(text, start, end)),
            rule if is_trivia(rule) => None,
            _ => continue,
        };
        let span = token.map_or(Span { start, end }, |token| token.span);
        push_common_tokens(text, Span { start: done, end: span.start }, &mut tokens)?;
        tokens.extend(token);
        done = span.end;
    }
    push_common_tokens(text, Span { start: done, end: text.len() as u32 }, &mut tokens)?;
    Ok(tokens)
}

/// Widens a template's characters by their delimiters.
fn template_token(text: &str, start: u32, end: u32) -> Token {
    let is_backtick = |offset: u32| text.as_bytes()[offset as usize] == b'`';
    let (kind, closer) = match (is_backtick(start - 1), is_backtick(end)) {
        (true, true) => (TokenKind::NoSubstitutionTemplate, "`"),
        (true, false) => (TokenKind::TemplateHead, "${"),
        (false, false) => (TokenKind::TemplateMiddle, "${"),
        (false, true) => (TokenKind::TemplateTail, "`"),
    };
    Token { kind, span: Span { start: start - 1, end: end + closer.len() as u32 } }
}

fn push_common_tokens(text: &str, stretch: Span, tokens: &mut Vec<Token>) -> Result<()> {
    let pairs = Grammar::parse(Rule::CommonTokens, &text[stretch.range()])
        .map_err(|_| SyntaxError::new(stretch, "this text cannot be divided into tokens"))?;
    for pair in pairs {
        let kind = match pair.as_rule() {
            Rule::Identifier => TokenKind::Identifier,
            Rule::IdentifierName => TokenKind::ReservedWord,
            Rule::PrivateIdentifier => TokenKind::PrivateIdentifier,
            Rule::NumericLiteral => TokenKind::NumericLiteral,
            Rule::StringLiteral => TokenKind::StringLiteral,
            Rule::Punctuator => TokenKind::Punctuator,
            _ => continue,
        };
        let (start, end) = (pair.as_span().start() as u32, pair.as_span().end() as u32);
        tokens.push(Token { kind, span: Span { start: stretch.start + start, end: stretch.start + end } });
    }
    Ok(())
}
