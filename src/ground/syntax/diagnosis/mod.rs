//! Says, in a programmer's words, why the grammar gave up where it did.

mod other_languages;
mod site;

use pest::iterators::Pairs;

use self::site::Site;
use super::error::SyntaxError;
use super::grammar::Rule;
use super::nodes::Node;
use super::source::is_line_terminator;
use super::tree::Span;

/// `path` leads from the outermost node to an `Unparsed` one.
pub(super) fn explain(matches: Pairs<'_, Rule>, path: &[Node]) -> SyntaxError {
    let site = Site::new(matches, path);
    malformed_token(&site)
        .or_else(|| misplaced_keyword(&site))
        .or_else(|| other_languages::recognize(&site))
        .or_else(|| forbidden_line_break(&site))
        .or_else(|| common_slip(&site))
        .unwrap_or_else(|| unexpected_token(&site))
}

/// For `()` with no `=>` after it.
pub(super) fn explain_empty_parentheses(text: &str, span: Span) -> SyntaxError {
    if text[..span.start as usize].ends_with('>') && !text[..span.start as usize].ends_with("=>") {
        return other_languages::typescript(span, "type arguments");
    }
    SyntaxError::new(span, "empty parentheses must be followed by `=>`")
}

fn malformed_token(site: &Site) -> Option<SyntaxError> {
    let rest = site.rest();
    let wants_operand = matches!(site.expected, Rule::ExpectedExpression | Rule::ExpectedStatement);
    let line = site.span_of(rest.split(is_line_terminator).next().unwrap_or(rest));
    if rest.starts_with("/*") {
        return Some(SyntaxError::unfinished(site.span_of("/*"), "this comment is never closed with `*/`"));
    }
    if site.expected == Rule::ExpectedBacktick {
        let start = site.parent()?.span.start;
        return Some(SyntaxError::unfinished(
            Span { start, end: start + 1 },
            "this template is never closed with a backtick",
        ));
    }
    if rest.starts_with('/') && wants_operand && !site.before().ends_with('<') {
        return Some(SyntaxError::new(line, "this regular expression is not closed with `/` on its line"));
    }
    // `.5x` is a bad number, although its `.` is a good token.
    let is_number = rest.strip_prefix('.').unwrap_or(rest).starts_with(|first: char| first.is_ascii_digit());
    if is_number && !site.found.contains(|character: char| character.is_ascii_digit()) {
        let length = rest.find(|next: char| !next.is_alphanumeric() && !"._$".contains(next)).unwrap_or(rest.len());
        return Some(SyntaxError::new(
            site.span_of(&rest[..length]),
            format!("{} is not a valid number", quote(&rest[..length])),
        ));
    }
    if !site.found.is_empty() {
        return None;
    }
    let first = rest.chars().next()?;
    let message = match first {
        '"' | '\'' => {
            return Some(SyntaxError::new(line, format!("this string is not closed with {first} on its line")));
        }
        '`' => return None,
        '\\' => "outside a string, `\\` must start an escape such as `\\u0041`".to_owned(),
        '\0' => {
            "unexpected character U+0000; if the file is UTF-16 with no byte order mark, save it as UTF-8".to_owned()
        }
        '@' => "decorators are not part of this edition of JavaScript".to_owned(),
        '#' if rest.starts_with("#!") => "`#!` is only allowed at the very start of the source".to_owned(),
        '‘' | '’' | '“' | '”' => format!("{first} is a typographic quote: a string needs ' or \""),
        _ if first.is_alphanumeric() || first.is_ascii_graphic() => format!("unexpected character `{first}`"),
        _ => format!("unexpected character U+{:04X}", u32::from(first)),
    };
    Some(SyntaxError::new(site.span_of(&rest[..first.len_utf8()]), message))
}

/// Outside their functions `await` and `yield` are names, so the grammar stumbles only on their operand.
fn misplaced_keyword(site: &Site) -> Option<SyntaxError> {
    let (span, word) = site.previous_word();
    let starts_operand = site.found_word() || site.rest().starts_with(['"', '\'', '{', '!', '~']);
    let wanted_end =
        !matches!(site.expected, Rule::ExpectedExpression | Rule::ExpectedOpenParen | Rule::ExpectedOpenBrace);
    let message = match word {
        "await" if starts_operand && wanted_end => {
            "`await` is only allowed in async functions and at the top level of a module"
        }
        "yield" if starts_operand && wanted_end => "`yield` is only allowed in generator functions",
        _ if site.found == "yield" && site.expected == Rule::ExpectedExpression => {
            return Some(site.error("`yield` needs parentheses around it to be an operand"));
        }
        _ if site.found == "await" && site.expected == Rule::ExpectedExpression => {
            return Some(site.error("`await` needs parentheses around it here"));
        }
        _ => return None,
    };
    Some(SyntaxError::new(span, message))
}

fn forbidden_line_break(site: &Site) -> Option<SyntaxError> {
    match site.previous_word() {
        _ if !site.is_on_new_line() => None,
        _ if site.found == "=>" => Some(site.error("`=>` must be on the same line as the parameters before it")),
        (span, "throw") if site.parent()?.rule == Rule::ThrowStatement => {
            Some(SyntaxError::new(span, "`throw` must be on the same line as the start of its value"))
        }
        _ => None,
    }
}

fn common_slip(site: &Site) -> Option<SyntaxError> {
    let mut enclosing = site.enclosing.iter().rev().map(|node| node.rule);
    let message = match site.found {
        "assert" if site.is_directly_in(&[Rule::ImportDeclaration, Rule::ExportDeclaration]) => {
            "import attributes are written with `with`, not `assert`"
        }
        ":" if enclosing.next() == Some(Rule::ExpressionStatement)
            && enclosing.find(|&rule| rule != Rule::LabelledStatement) == Some(Rule::Block) =>
        {
            "unexpected `:` in a block; an object literal that starts a statement or an arrow's body needs parentheses"
        }
        _ if site.previous_word().1 == "function" && site.is_directly_in(&[Rule::ClassElement]) => {
            return Some(SyntaxError::new(site.previous_word().0, "a method is written without `function`"));
        }
        _ => return None,
    };
    Some(site.error(message))
}

fn unexpected_token(site: &Site) -> SyntaxError {
    let found = match site.rest().chars().next() {
        None => "the end of the input".to_owned(),
        Some('"' | '\'') => "a string".to_owned(),
        Some('`') => "a template".to_owned(),
        Some(_) if site.found_reserved_word() => format!("the reserved word `{}`", site.found),
        Some(_) => quote(site.found),
    };
    let wanted = match site.expected {
        Rule::ExpectedStatement | Rule::ExpectedPropertyName | Rule::ExpectedCase
            if site.rest().is_empty() && !site.before().ends_with('.') && site.is_directly_in_braces() =>
        {
            "`}`"
        }
        Rule::ExpectedExpression => "an expression",
        Rule::ExpectedName => "a name",
        Rule::ExpectedPropertyName => "a property name",
        Rule::ExpectedString => "a string",
        Rule::ExpectedDeclaration => "a declaration, `default`, `{` or `*`",
        Rule::ExpectedSemicolon => "`;`",
        Rule::ExpectedColon => "`:`",
        Rule::ExpectedOpenParen => "`(`",
        Rule::ExpectedCloseParen => "`)`",
        Rule::ExpectedOpenBrace => "`{`",
        Rule::ExpectedCloseBrace => "`}`",
        Rule::ExpectedCloseBracket => "`]`",
        Rule::ExpectedCommaOrParen => "`,` or `)`",
        Rule::ExpectedCommaOrBrace => "`,` or `}`",
        Rule::ExpectedCommaOrBracket => "`,` or `]`",
        Rule::ExpectedWhile => "`while`",
        Rule::ExpectedCatchOrFinally => "`catch` or `finally`",
        Rule::ExpectedCase => "`case`, `default` or `}`",
        Rule::ExpectedFrom => "`from`",
        Rule::ExpectedAs => "`as`",
        _ => "a statement",
    };
    site.error(format!("expected {wanted} but found {found}"))
}

fn quote(token: &str) -> String {
    match token.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}...`", &token[..cut]),
        None => format!("`{token}`"),
    }
}
