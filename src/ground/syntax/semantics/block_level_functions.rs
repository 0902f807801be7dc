//! The functions in blocks that sloppy code also binds as `var`s (B.3.2).

use rustc_hash::FxHashMap;

use super::declarations::{lexical_declaration, own_variables};
use super::{Declaration, top_level_lexically_scoped_declarations};
use crate::ground::native_stack::with_room;
use crate::ground::syntax::tree::{
    Function, FunctionKind, Identifier, Pattern, Statement, StatementKind, VariableKind,
};
use crate::ground::text::Name;

/// The plain functions nested in the statements of a sloppy body that could be replaced by a `var` of the same name
/// without an early error, in source order. The caller leaves out those that a parameter's name rules out.
///
/// <https://tc39.es/ecma262/#sec-block-level-function-declarations-web-legacy-compatibility-semantics>
pub fn block_level_functions(body: &[Statement]) -> Vec<&Function> {
    let mut search = Search::default();
    search.within(names_of(top_level_lexically_scoped_declarations(body)), |search| {
        body.iter().for_each(|statement| search.statement(statement.without_labels()));
    });
    search.found
}

#[derive(Default)]
struct Search<'a> {
    /// How many lexical declarations of each name the enclosing scopes hold.
    lexical: FxHashMap<Name, u32>,
    found: Vec<&'a Function>,
}

impl<'a> Search<'a> {
    fn within(&mut self, names: Vec<Identifier>, search: impl FnOnce(&mut Self)) {
        for identifier in &names {
            *self.lexical.entry(identifier.name.clone()).or_default() += 1;
        }
        with_room(|| search(self));
        for identifier in names {
            self.lexical.entry(identifier.name).and_modify(|count| *count -= 1);
        }
    }

    fn block(&mut self, statements: impl Iterator<Item = &'a Statement> + Clone) {
        self.within(names_of(statements.clone().filter_map(lexical_declaration)), |search| {
            for statement in statements.map(Statement::without_labels) {
                match &statement.kind {
                    StatementKind::Function(function) if search.is_hoisted(function) => search.found.push(function),
                    _ => search.statement(statement),
                }
            }
        });
    }

    /// The one declaration allowed is the function's own.
    fn is_hoisted(&self, function: &Function) -> bool {
        function.kind == FunctionKind::Normal
            && function.name.as_ref().is_some_and(|identifier| self.lexical.get(&identifier.name) == Some(&1))
    }

    fn statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Block(block) => self.block(block.body.iter()),
            StatementKind::Switch(switch) => self.block(switch.cases.iter().flat_map(|case| &case.body)),
            // A function that is a whole branch acts as if it had braces around it (B.3.3).
            StatementKind::If { .. } => statement.each_substatement(|branch| self.block(std::iter::once(branch))),
            StatementKind::Try(node) => {
                self.block(node.block.body.iter());
                if let Some(handler) = &node.handler {
                    // A `var` may repeat a catch parameter that is a bare name (B.3.4).
                    let pattern = handler.parameter.as_ref().filter(|it| !matches!(it, Pattern::Identifier(_)));
                    let names = pattern.map(Pattern::bound_names).unwrap_or_default();
                    self.within(names, |search| search.block(handler.body.body.iter()));
                }
                node.finalizer.iter().for_each(|finalizer| self.block(finalizer.body.iter()));
            }
            _ => statement.each_substatement(|body| {
                let head = own_variables(statement).filter(|variables| variables.kind != VariableKind::Var);
                self.within(names_of(head.map(Declaration::Variables)), |search| search.statement(body));
            }),
        }
    }
}

fn names_of<'a>(declarations: impl IntoIterator<Item = Declaration<'a>>) -> Vec<Identifier> {
    declarations.into_iter().flat_map(Declaration::bound_names).collect()
}
