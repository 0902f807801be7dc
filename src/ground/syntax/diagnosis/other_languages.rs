//! Recognizes TypeScript, JSX and HTML, which people often take for JavaScript.

use super::site::Site;
use crate::ground::syntax::error::SyntaxError;
use crate::ground::syntax::grammar::Rule;
use crate::ground::syntax::tree::Span;

const JSX: &str = "this looks like JSX, which is not JavaScript: compile it first";
const HTML: &str =
    "this looks like HTML, which is not JavaScript: keep only what stands between <script> and </script>";

pub(super) fn recognize(site: &Site) -> Option<SyntaxError> {
    let found = site.span_of(site.found);
    if let Some(construct) = typescript_keyword(site) {
        return Some(typescript(site.previous_word().0, &construct));
    }
    typescript_token(site)
        .map(|construct| typescript(found, construct))
        .or_else(|| is_jsx(site).then(|| site.error(if is_html(site) { HTML } else { JSX })))
}

pub(super) fn typescript(span: Span, construct: &str) -> SyntaxError {
    SyntaxError::new(
        span,
        format!("this looks like TypeScript ({construct}), which is not JavaScript: compile it first"),
    )
}

/// JavaScript reads these words as names, and stumbles on the token after.
fn typescript_keyword(site: &Site) -> Option<String> {
    let (_, word) = site.previous_word();
    let before_name = !site.is_on_new_line() && (site.found_word() || site.found.starts_with(['"', '\'', '#']));
    match word {
        "type" if site.expected == Rule::ExpectedFrom || site.expected == Rule::ExpectedCommaOrBrace && before_name => {
            Some("a type import or export".to_owned())
        }
        "interface" | "type" | "namespace" | "module" | "declare" | "abstract"
            if before_name && site.expected == Rule::ExpectedSemicolon =>
        {
            Some(format!("a declaration with `{word}`"))
        }
        "public" | "private" | "protected" | "readonly" | "override"
            if before_name && site.is_directly_in(&[Rule::ClassElement, Rule::FormalParameters]) =>
        {
            Some(format!("the modifier `{word}`"))
        }
        _ => None,
    }
}

fn typescript_token(site: &Site) -> Option<&'static str> {
    use Rule::*;
    let follows_binding =
        site.is_directly_in(&[FormalParameters, ClassElement, VariableStatement, ForStatement, Catch]);
    let wanted_operand =
        matches!(site.expected, ExpectedExpression | ExpectedStatement | ExpectedName | ExpectedPropertyName);
    let before = site.before();
    Some(match site.found {
        "enum" => "an enum",
        "interface" | "type" | "namespace" | "declare" | "abstract" if site.expected == ExpectedDeclaration => {
            "an exported type"
        }
        "implements" if site.expected == ExpectedOpenBrace => "an `implements` clause",
        "as" | "satisfies" if !wanted_operand && !site.is_directly_in(&[NamedExports, ImportDeclaration]) => {
            "a type assertion"
        }
        ":" if before.ends_with('?') && site.enclosing.iter().any(|node| node.rule == Parenthesized) => {
            "an optional parameter"
        }
        ":" if wanted_operand => return None,
        ":" if follows_binding || site.is_directly_in(&[Parenthesized, Arguments]) && is_in_arrow_head(site) => {
            "a type annotation"
        }
        ":" if before.ends_with(')') && (site.expected == ExpectedOpenBrace || is_in_arrow_head(site)) => {
            "a return type"
        }
        "?" if site.is_directly_in(&[FormalParameters, ClassElement]) => "an optional parameter or field",
        "!" if !wanted_operand
            && site.rest()[1..].starts_with(|next: char| ".[);,:".contains(next) || next.is_whitespace()) =>
        {
            "a non-null assertion"
        }
        "<" if matches!(site.expected, ExpectedOpenParen | ExpectedOpenBrace | ExpectedCommaOrBrace) => {
            "type parameters"
        }
        "<" if site.is_directly_in(&[ClassElement]) => "type parameters",
        "<" if is_in_arrow_head(site) && opens_type_parameters(site.rest()) => "type parameters",
        ">" if site.is_directly_in(&[VariableStatement]) && site.rest()[1..].starts_with('(') => "type arguments",
        "=" if site.expected == ExpectedFrom => "`import` with `=`",
        "]" if before.ends_with('[') && site.rest()[1..].starts_with(['>', ',', '[']) => "type arguments",
        _ => return None,
    })
}

/// Whether an `=>` follows before anything that would end an arrow function's head.
fn is_in_arrow_head(site: &Site) -> bool {
    site.rest().split(';').next().is_some_and(|statement| statement.contains("=>"))
}

/// `<T>(`, `<T,` or `<T extends`.
fn opens_type_parameters(rest: &str) -> bool {
    let after_name = rest[1..].trim_start_matches(char::is_alphanumeric);
    [">(", ",", " extends "].iter().any(|sequel| after_name.starts_with(sequel))
}

fn is_jsx(site: &Site) -> bool {
    site.found == "<"
        && matches!(site.expected, Rule::ExpectedExpression | Rule::ExpectedStatement | Rule::ExpectedSemicolon)
        && site.rest()[1..]
            .starts_with(|next: char| next.is_alphabetic() || next == '>' || next == '!' && is_html(site))
}

/// Whether the tag is one that a page is pasted with.
fn is_html(site: &Site) -> bool {
    let tag = site.rest()[1..].split(|it: char| it.is_whitespace() || it == '>').next().unwrap_or_default();
    ["script", "html", "head", "body", "!doctype"].iter().any(|known| tag.eq_ignore_ascii_case(known))
}
