//! Which host a program was written for.

use std::rc::Rc;

use memchr::memmem;
use rustc_hash::FxHashSet;

use super::loader::is_for_node;
use super::search::{Node, search};
use super::{HostKind, ModuleLoader, Parsed};
use crate::ground::syntax::Source;
use crate::ground::syntax::semantics::{Declaration, lexically_scoped_declarations, var_scoped_declarations};
use crate::ground::syntax::tree::{
    ClassElementKind, Export, Expression, ExpressionKind, ForHead, ForInitializer, FunctionBody, Goal, Identifier,
    Pattern, Statement, StatementKind, UnaryOperator,
};

const COMMONJS_NAMES: [&str; 3] = ["require", "module", "exports"];

impl HostKind {
    /// [`HostKind::Node`] for a program that only Node could run, and otherwise [`HostKind::Mixed`].
    ///
    /// That is one whose name ends in `.cjs`, one that imports a package or a `node:` module, and one that uses
    /// `require`, `module` or `exports` without declaring it and never tests one of them with `typeof`.
    pub fn for_program(program: &Parsed) -> HostKind {
        let needs_node = program.source().name().ends_with(".cjs")
            || imports_of(program).iter().any(|specifier| is_for_node(specifier))
            || relies_on_commonjs(program);
        if needs_node { HostKind::Node } else { HostKind::Mixed }
    }

    /// [`HostKind::for_program`], and also [`HostKind::Node`] if the program's imports lead, at any depth, to a
    /// package, a `node:` module or a `.cjs` file. It passes over a file that would take more than `max_memory` to parse.
    pub fn for_project(entry: &Parsed, loader: &dyn ModuleLoader, max_memory: usize) -> HostKind {
        let parsed_imports = |source: &Rc<Source>| {
            let fits = source.parsing_bytes() <= max_memory;
            let module = fits.then(|| Parsed::new(source.clone(), Goal::Module).ok()).flatten();
            module.as_ref().map(imports_of).unwrap_or_default()
        };
        // Files are parsed only to confirm what a glance at their text has found.
        let needs_node = HostKind::for_program(entry) == HostKind::Node
            || leads_to_node(entry, loader, apparent_imports) && leads_to_node(entry, loader, parsed_imports);
        if needs_node { HostKind::Node } else { HostKind::Mixed }
    }
}

fn leads_to_node(entry: &Parsed, loader: &dyn ModuleLoader, imports: impl Fn(&Rc<Source>) -> Vec<String>) -> bool {
    let mut seen = FxHashSet::default();
    let mut unvisited = vec![(entry.source().name().to_owned(), imports_of(entry))];
    while let Some((referrer, specifiers)) = unvisited.pop() {
        if specifiers.iter().any(|specifier| is_for_node(specifier) || specifier.ends_with(".cjs")) {
            return true;
        }
        let urls = specifiers.iter().filter_map(|specifier| loader.resolve(specifier, Some(&referrer)).ok());
        let new_code = urls.filter(|url| !url.ends_with(".json") && seen.insert(url.clone()));
        let sources = new_code.filter_map(|url| loader.load(&url).ok()).map(Rc::new);
        unvisited.extend(sources.map(|source| (source.name().to_owned(), imports(&source))));
    }
    false
}

/// The quoted text after each `from` and `import`, even in a comment or a string.
fn apparent_imports(source: &Rc<Source>) -> Vec<String> {
    let text = source.text();
    let ends = ["from", "import"]
        .into_iter()
        .flat_map(|word| memmem::find_iter(text.as_bytes(), word).map(|start| start + word.len()));
    let quoted_at = |end: usize| {
        let rest = text[end..].trim_start().trim_start_matches('(').trim_start().strip_prefix(['"', '\''])?;
        Some(rest.split_once(['"', '\''])?.0.to_owned())
    };
    ends.filter_map(quoted_at).collect()
}

/// The specifiers of its declarations, and of each `import()` of a string literal.
fn imports_of(program: &Parsed) -> Vec<String> {
    let declared = program.tree().body.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Import(import) => Some(&import.from),
        StatementKind::Export(export) => match &**export {
            Export::All { from, .. } | Export::Named { from: Some(from), .. } => Some(from),
            _ => None,
        },
        _ => None,
    });
    let mut specifiers: Vec<_> = declared.map(|from| from.specifier.to_string()).collect();
    let visit = |node: Node<'_>, ()| {
        if let Node::Expression(Expression { kind: ExpressionKind::ImportCall { specifier, .. }, .. }) = node
            && let ExpressionKind::String(specifier) = &specifier.kind
        {
            specifiers.push(specifier.to_string());
        }
    };
    search(program, &["import"], || (), visit);
    specifiers
}

pub(super) fn relies_on_commonjs(program: &Parsed) -> bool {
    let (mut is_used, mut is_tested) = (false, false);
    let visit = |node: Node<'_>, declared: Declared| {
        match node {
            Node::Name(name) => is_used |= declared.leaves_free(name),
            Node::Expression(Expression { kind: ExpressionKind::Unary { operator, operand }, .. }) => {
                if let (UnaryOperator::Typeof, ExpressionKind::Identifier(name)) =
                    (operator, &operand.without_parentheses().kind)
                {
                    is_tested |= declared.leaves_free(name);
                }
            }
            _ => {}
        }
        declared.inside(node)
    };
    search(program, &COMMONJS_NAMES, || Declared::at_top_level(&program.tree().body), visit);
    is_used && !is_tested
}

/// Which of [`COMMONJS_NAMES`] the program has declared around some place.
#[derive(Clone, Copy, Default)]
struct Declared([bool; 3]);

impl Declared {
    fn index_of(identifier: &Identifier) -> Option<usize> {
        COMMONJS_NAMES.iter().position(|name| identifier.name == *name)
    }

    fn leaves_free(self, identifier: &Identifier) -> bool {
        Declared::index_of(identifier).is_some_and(|index| !self.0[index])
    }

    fn with<'a>(mut self, names: impl IntoIterator<Item = &'a Identifier>) -> Declared {
        names.into_iter().filter_map(Declared::index_of).for_each(|index| self.0[index] = true);
        self
    }

    fn with_all<'a>(self, declarations: impl IntoIterator<Item = Declaration<'a>>) -> Declared {
        declarations.into_iter().fold(self, |declared, declaration| declared.with(&declaration.bound_names()))
    }

    fn at_top_level(body: &[Statement]) -> Declared {
        let imported = body.iter().flat_map(|statement| match &statement.kind {
            StatementKind::Import(import) => &import.specifiers[..],
            _ => &[],
        });
        let declared = Declared::default().with(imported.map(|specifier| &specifier.local));
        declared.with_all(var_scoped_declarations(body)).with_all(lexically_scoped_declarations(body))
    }

    fn inside(self, node: Node<'_>) -> Declared {
        match node {
            Node::Block(_, body) => self.with_all(lexically_scoped_declarations(body)),
            Node::Catch(catch) => self.with(&catch.parameter.as_ref().map(Pattern::bound_names).unwrap_or_default()),
            Node::Class(class) => class.elements.iter().fold(self.with(&class.name), |declared, element| {
                let ClassElementKind::StaticBlock(body) = &element.kind else { return declared };
                declared.with_all(var_scoped_declarations(body))
            }),
            Node::Function(function) => {
                let body = if let FunctionBody::Block(block) = &function.body { &block.body[..] } else { &[] };
                let declared = self.with(&function.name).with(&function.parameters.bound_names());
                declared.with_all(var_scoped_declarations(body))
            }
            Node::Statement(statement) => self.with_all(match &statement.kind {
                StatementKind::For(node) if let Some(ForInitializer::Variables(head)) = &node.initializer => {
                    vec![Declaration::Variables(head)]
                }
                StatementKind::ForInOf(node) if let ForHead::Variables(head) = &node.head => {
                    vec![Declaration::Variables(head)]
                }
                StatementKind::Switch(switch) => {
                    switch.cases.iter().flat_map(|case| lexically_scoped_declarations(&case.body)).collect()
                }
                _ => Vec::new(),
            }),
            Node::Expression(_) | Node::Pattern(_) | Node::Name(_) => self,
        }
    }
}
