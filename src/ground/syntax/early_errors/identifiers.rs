//! Reserved words (13.1.1).

use std::borrow::Cow;

use super::Checker;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::tree::{Goal, Identifier};

impl<'a> Checker<'a> {
    /// A label, and the part that all identifiers share.
    ///
    /// <https://tc39.es/ecma262/#sec-identifiers-static-semantics-early-errors>
    pub(super) fn identifier(&self, identifier: &Identifier) -> Result<()> {
        let name = self.spelling(identifier);
        let place = match &*name {
            "await" if self.goal == Goal::Module && !self.context.has_await => {
                return fail(
                    identifier.span,
                    "`await` is only allowed in async functions and at the top level of a module",
                );
            }
            "await" if self.goal == Goal::Module => " in a module",
            "await" if self.context.has_await => " in async functions and static blocks",
            "yield" if self.context.has_yield => " in a generator",
            "implements" | "interface" | "let" | "package" | "private" | "protected" | "public" | "static"
            | "yield"
                if self.context.strict =>
            {
                " in strict mode code"
            }
            // The grammar lets these through only when they are escaped, or written as a shorthand or an export.
            "break" | "case" | "catch" | "class" | "const" | "continue" | "debugger" | "default" | "delete" | "do"
            | "else" | "enum" | "export" | "extends" | "false" | "finally" | "for" | "function" | "if" | "import"
            | "in" | "instanceof" | "new" | "null" | "return" | "super" | "switch" | "this" | "throw" | "true"
            | "try" | "typeof" | "var" | "void" | "while" | "with" => "",
            _ => return Ok(()),
        };
        fail(identifier.span, format!("`{name}` is a reserved word{place}, and cannot be used as a name"))
    }

    pub(super) fn reference(&self, identifier: &Identifier) -> Result<()> {
        if self.context.forbids_arguments && identifier.name == "arguments" {
            return fail(identifier.span, "`arguments` is not allowed in a field initializer or a static block");
        }
        self.identifier(identifier)
    }

    /// A name that is being declared or assigned.
    pub(super) fn written_name(&self, identifier: &Identifier) -> Result<()> {
        if self.context.strict && matches!(&*self.spelling(identifier), "eval" | "arguments") {
            let name = &identifier.name;
            return fail(identifier.span, format!("`{name}` cannot be declared or assigned in strict mode code"));
        }
        self.identifier(identifier)
    }

    fn spelling(&self, identifier: &Identifier) -> Cow<'a, str> {
        let written = &self.text[identifier.span.range()];
        if written.len() == identifier.name.len() { written.into() } else { identifier.name.to_string().into() }
    }
}
