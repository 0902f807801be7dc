//! The syntax tree. Cover grammars are already refined, and every tree is free of early errors.
#![allow(missing_docs, reason = "nodes and fields are named after the grammar's productions")]

mod drop;
mod expression;
mod function;
mod module;
mod pattern;
mod productions;
mod spelling;
mod statement;

pub use expression::*;
pub use function::*;
pub use module::*;
pub use pattern::*;
pub use statement::*;

use crate::ground::text::Name;

/// Byte offsets into a source's UTF-8 text, without the white space and comments around the node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// For indexing the source's text.
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A name with its escapes decoded. A private name includes its `#`.
#[derive(Clone, Debug)]
pub struct Identifier {
    pub span: Span,
    pub name: Name,
}

/// A Script or a Module.
#[derive(Debug)]
#[non_exhaustive]
pub struct Program {
    pub span: Span,
    pub goal: Goal,
    pub body: Vec<Statement>,
    pub strict: bool,
    /// Whether a module awaits outside any function, by `await`, `for await` or `await using`.
    pub has_top_level_await: bool,
    /// Whether this Script was checked as the body of a function that has [`COMMONJS_PARAMETERS`].
    pub is_commonjs: bool,
}

/// What Node passes to the function that it makes of a CommonJS module.
pub const COMMONJS_PARAMETERS: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

impl Program {
    /// [`COMMONJS_PARAMETERS`] as nodes. They have no text, and stand before the first character.
    pub(crate) fn commonjs_parameters(&self) -> [Identifier; 5] {
        let span = Span { start: self.span.start, end: self.span.start };
        COMMONJS_PARAMETERS.map(|name| Identifier { span, name: name.into() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Script,
    Module,
}
