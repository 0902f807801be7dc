//! Directive prologues (11.2.1).

use crate::ground::syntax::tree::{Expression, ExpressionKind, Span, Statement, StatementKind};

/// The text between the quotes, if the statement is a lone string literal.
pub(in crate::ground::syntax) fn directive<'t>(statement: &Statement, text: &'t str) -> Option<&'t str> {
    match &statement.kind {
        StatementKind::Expression(Expression { span, kind: ExpressionKind::String(_) }) => {
            text.get(span.start as usize + 1..span.end as usize - 1)
        }
        _ => None,
    }
}

/// Where a body says `"use strict"`, if it does.
///
/// <https://tc39.es/ecma262/#sec-directive-prologues-and-the-use-strict-directive>
/// <https://tc39.es/ecma262/#sec-static-semantics-functionbodycontainsusestrict>
/// <https://tc39.es/ecma262/#sec-static-semantics-concisebodycontainsusestrict>
/// <https://tc39.es/ecma262/#sec-static-semantics-asyncconcisebodycontainsusestrict>
/// <https://tc39.es/ecma262/#sec-scriptisstrict>
#[doc(alias = "FunctionBodyContainsUseStrict")]
pub(in crate::ground::syntax) fn use_strict_directive(body: &[Statement], text: &str) -> Option<Span> {
    let mut prologue = body.iter().map_while(|statement| Some((statement.span, directive(statement, text)?)));
    prologue.find(|&(_, directive)| directive == "use strict").map(|(span, _)| span)
}
