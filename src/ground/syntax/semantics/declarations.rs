//! Which declarations belong to which scope (8.2).

use crate::ground::native_stack::with_room;
use crate::ground::syntax::tree::{
    Class, Export, ForHead, ForInitializer, Function, Span, Statement, StatementKind, VariableKind, Variables,
};

/// A node that declares names.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Declaration<'a> {
    /// `var`, `let`, `const`, `using` or `await using`.
    Variables(&'a Variables),
    /// A function of any of the four kinds.
    Function(&'a Function),
    /// A class.
    Class(&'a Class),
    /// `export default` with an expression.
    DefaultExpression(Span),
}

impl Declaration<'_> {
    /// Whether the bindings are immutable.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-isconstantdeclaration>
    #[doc(alias = "IsConstantDeclaration")]
    pub fn is_constant(self) -> bool {
        use VariableKind::{AwaitUsing, Const, Using};
        matches!(self, Declaration::Variables(Variables { kind: Const | Using | AwaitUsing, .. }))
    }
}

/// The declarations that a block, a case clause or a module binds lexically, functions included.
///
/// <https://tc39.es/ecma262/#sec-static-semantics-lexicallyscopeddeclarations>
#[doc(alias = "LexicallyScopedDeclarations")]
pub fn lexically_scoped_declarations(statements: &[Statement]) -> Vec<Declaration<'_>> {
    statements.iter().filter_map(lexical_declaration).collect()
}

/// The lexical declarations of a script or a function body, where functions count as `var`s.
///
/// <https://tc39.es/ecma262/#sec-static-semantics-toplevellexicallyscopeddeclarations>
#[doc(alias = "TopLevelLexicallyScopedDeclarations")]
pub fn top_level_lexically_scoped_declarations(statements: &[Statement]) -> Vec<Declaration<'_>> {
    let declarations = statements.iter().filter_map(lexical_declaration);
    declarations.filter(|declaration| !matches!(declaration, Declaration::Function(_))).collect()
}

/// The `var` declarations at any depth, short of nested functions.
///
/// <https://tc39.es/ecma262/#sec-static-semantics-varscopeddeclarations>
#[doc(alias = "VarScopedDeclarations")]
pub fn var_scoped_declarations(statements: &[Statement]) -> Vec<Declaration<'_>> {
    let mut found = Vec::new();
    statements.iter().for_each(|statement| collect_vars(statement, &mut found));
    found
}

/// The `var` declarations of a script or a function body, and the functions that stand directly in it.
///
/// <https://tc39.es/ecma262/#sec-static-semantics-toplevelvarscopeddeclarations>
#[doc(alias = "TopLevelVarScopedDeclarations")]
pub fn top_level_var_scoped_declarations(statements: &[Statement]) -> Vec<Declaration<'_>> {
    let mut found = Vec::new();
    for statement in statements {
        match &statement.without_labels().kind {
            StatementKind::Function(function) => found.push(Declaration::Function(function)),
            _ => collect_vars(statement, &mut found),
        }
    }
    found
}

/// <https://tc39.es/ecma262/#sec-static-semantics-declarationpart>
pub(in crate::ground::syntax) fn lexical_declaration(statement: &Statement) -> Option<Declaration<'_>> {
    match &statement.without_labels().kind {
        StatementKind::Variables(variables) if variables.kind != VariableKind::Var => {
            Some(Declaration::Variables(variables))
        }
        StatementKind::Function(function) => Some(Declaration::Function(function)),
        StatementKind::Class(class) => Some(Declaration::Class(class)),
        StatementKind::Export(export) => match &**export {
            Export::Declaration(declaration) => lexical_declaration(declaration),
            Export::DefaultFunction(function) => Some(Declaration::Function(function)),
            Export::DefaultClass(class) => Some(Declaration::Class(class)),
            Export::DefaultExpression(_) => Some(Declaration::DefaultExpression(statement.span)),
            Export::Named { .. } | Export::All { .. } => None,
        },
        _ => None,
    }
}

/// The variables that a statement declares itself, or in its head if it is a loop.
pub(super) fn own_variables(statement: &Statement) -> Option<&Variables> {
    match &statement.kind {
        StatementKind::Variables(variables) => Some(variables),
        StatementKind::For(node) => match &node.initializer {
            Some(ForInitializer::Variables(variables)) => Some(variables),
            _ => None,
        },
        StatementKind::ForInOf(node) => match &node.head {
            ForHead::Variables(variables) => Some(variables),
            ForHead::Target(_) => None,
        },
        _ => None,
    }
}

fn collect_vars<'a>(statement: &'a Statement, found: &mut Vec<Declaration<'a>>) {
    let vars = own_variables(statement).filter(|variables| variables.kind == VariableKind::Var);
    found.extend(vars.map(Declaration::Variables));
    statement.each_substatement(|inner| with_room(|| collect_vars(inner, found)));
}
