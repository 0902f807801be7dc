//! Turns the grammar's matches into a syntax tree: groups operators, refines cover grammars and decodes literals.

mod classes;
mod escapes;
mod expressions;
mod functions;
mod literals;
mod modules;
mod names;
mod operators;
mod patterns;
mod statements;

use super::Source;
use super::error::Result;
use super::limits::Depth;
use super::nodes::{Node, Nodes};
use super::tree::{Goal, Program, Span};
use crate::ground::native_stack::with_room;

struct Builder<'s> {
    source: &'s Source,
    strict: bool,
    depth: Depth,
}

pub(super) fn build(source: &Source, goal: Goal, strict: bool, roots: Nodes) -> Result<Program> {
    let mut builder = Builder { source, strict, depth: Depth::default() };
    let body = builder.statements_with_prologue(roots)?;
    let span = Span { start: 0, end: source.text().len() as u32 };
    Ok(Program { span, goal, body, strict: builder.strict, has_top_level_await: false, is_commonjs: false })
}

impl<'s> Builder<'s> {
    fn text(&self, span: Span) -> &'s str {
        &self.source.text()[span.range()]
    }

    /// The span of a node that ends with a semicolon or, if that was inserted, with `last`.
    fn terminated(&self, node: Node, last: Span) -> Span {
        if self.text(node.span).ends_with(';') { node.span } else { node.span.to(last) }
    }

    /// Builds an expression from `nodes`, one level further in.
    fn nested<'n, T>(
        &mut self,
        nodes: &mut Nodes<'n>,
        build: impl FnOnce(&mut Self, &mut Nodes<'n>) -> Result<T>,
    ) -> Result<T> {
        let outer = self.depth;
        self.depth = outer.deeper(nodes.peek().span.start)?;
        let built = with_room(|| build(self, nodes));
        self.depth = outer;
        built
    }

    /// Builds each item of a list. An item may take several nodes.
    fn list<'n, T>(
        &mut self,
        mut nodes: Nodes<'n>,
        mut item: impl FnMut(&mut Self, &mut Nodes<'n>) -> Result<T>,
    ) -> Result<Vec<T>> {
        if nodes.is_empty() {
            return Ok(Vec::new());
        }
        // Most lists have one item, for which a growing `Vec` would reserve four places.
        let mut items = vec![item(self, &mut nodes)?];
        while !nodes.is_empty() {
            items.push(item(self, &mut nodes)?);
        }
        Ok(items)
    }
}
