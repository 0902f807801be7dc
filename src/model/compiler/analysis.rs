//! What the literal pass finds out: each scope, its bindings, and what each use of a name resolves to.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::budget::Budget;
use crate::ground::syntax::tree::{
    Element, Expression, ExpressionKind, Pattern, Span, Statement, StatementKind, VariableKind,
};
use crate::model::bytecode::Role;
use crate::model::compiler::vocabulary::{Access, BindingKind, Purpose};
use crate::model::environment::BindingFlags;
use crate::model::types::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScopeId(pub(crate) u32);

impl ScopeId {
    pub(crate) const ROOT: ScopeId = ScopeId(0);
}

/// Which record a scope stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    Global,
    /// All the records around eval code, about which nothing is known.
    Eval,
    Module,
    Function(Role),
    Declarative(Purpose),
    With,
}

pub(crate) struct Scope {
    pub(crate) kind: ScopeKind,
    pub(crate) span: Span,
    pub(crate) outer: Option<ScopeId>,
    /// The outermost scope of the same script, module, eval or function.
    pub(crate) body: ScopeId,
    pub(crate) bindings: IndexMap<Name, Binding, FxBuildHasher>,
    /// A direct eval inside can reach every binding by name.
    pub(crate) is_seen_by_eval: bool,
    /// A sloppy direct eval can add a `var` to it.
    pub(crate) is_extensible: bool,
    /// Its record must exist even if it has no binding there, as for a `using` declaration.
    pub(crate) needs_record: bool,
    /// For a function: whether `this` is used, and whether through the record, as an arrow function does.
    pub(crate) uses_this: bool,
    pub(crate) shares_this: bool,
    /// For a function: whether it, or an arrow function in it, has the name `arguments`.
    pub(crate) names_arguments: bool,
    /// The bindings before `arguments` are aliased by it.
    pub(crate) has_mapped_arguments: bool,
    /// For a report: the offset up to which its statements can call nothing.
    pub(crate) quiet_until: u32,
}

pub(crate) struct Binding {
    pub(crate) kind: BindingKind,
    pub(crate) flags: BindingFlags,
    /// The name in its first declaration.
    pub(crate) span: Span,
    /// The uses, by index, that are sure to come after its initialization if they are in the same body.
    pub(crate) initialized_for: std::ops::Range<u32>,
    pub(crate) is_used: bool,
    /// Whether a nested function uses it.
    pub(crate) is_captured: bool,
    /// Where each assignment names it, ascending.
    pub(crate) writes: Vec<u32>,
    /// Whether some use may find it uninitialized, or assign to it though it is immutable.
    pub(crate) may_fail: bool,
    /// Whether some use deletes it, or comes to it only past a `with` or an eval.
    pub(crate) is_sought_by_name: bool,
}

pub(crate) struct Use {
    pub(crate) scope: ScopeId,
    pub(crate) name: Name,
    /// `None` where an algorithm uses the binding, and no name in the source does.
    pub(crate) span: Option<Span>,
    pub(crate) kind: Access,
}

/// What ResolveBinding will find.
pub(crate) struct Resolution {
    /// The nearest scope that declares the name, or else the root.
    pub(crate) scope: ScopeId,
    /// Whether a `with` or an eval on the way may bind the name first.
    pub(crate) is_dynamic: bool,
}

#[derive(Default)]
pub(crate) struct Analysis {
    pub(crate) scopes: Vec<Scope>,
    /// In the order of evaluation, as far as that is a straight line.
    pub(crate) uses: Vec<Use>,
    /// Whether it is for `scopes`, and so also notes what no run needs.
    pub(crate) is_for_report: bool,
    /// Where each method of a class starts, for a report.
    pub(crate) class_methods: FxHashSet<u32>,
}

impl Binding {
    pub(crate) fn is_lexical(&self) -> bool {
        matches!(self.kind, BindingKind::Let | BindingKind::Const | BindingKind::Using | BindingKind::Class)
    }
}

impl Scope {
    pub(super) fn new(kind: ScopeKind, span: Span, outer: Option<ScopeId>, body: ScopeId) -> Scope {
        Scope {
            kind,
            span,
            outer,
            body,
            bindings: IndexMap::default(),
            is_seen_by_eval: false,
            is_extensible: false,
            needs_record: matches!(kind, ScopeKind::Module | ScopeKind::With),
            uses_this: false,
            shares_this: false,
            names_arguments: false,
            has_mapped_arguments: false,
            quiet_until: 0,
        }
    }

    /// Whether the search for `this` ends here.
    pub(crate) fn has_this_binding(&self) -> bool {
        !matches!(self.kind, ScopeKind::Function(Role::Arrow) | ScopeKind::Declarative(_) | ScopeKind::With)
    }

    /// Notes how many of the scope's first statements only declare functions and plain values.
    pub(super) fn note_quiet_start(&mut self, statements: &[Statement]) {
        use ExpressionKind::{BigInt, Boolean, Function, Null, Number, RegExp, String};
        let is_plain = |value: &Expression| match &value.kind {
            ExpressionKind::Array(elements) => elements.is_empty(),
            ExpressionKind::Object(properties) => properties.is_empty(),
            kind => matches!(kind, Null | Boolean(_) | Number(_) | BigInt(_) | String(_) | RegExp { .. } | Function(_)),
        };
        let binds_plainly =
            |it: &Element| matches!(it.target, Pattern::Identifier(_)) && it.initializer.iter().all(is_plain);
        let quiet = statements.iter().take_while(|statement| match &statement.kind {
            StatementKind::Variables(it) => {
                matches!(it.kind, VariableKind::Let | VariableKind::Const) && it.declarators.iter().all(binds_plainly)
            }
            StatementKind::Expression(value) => is_plain(value),
            kind => matches!(kind, StatementKind::Function(_)),
        });
        self.quiet_until = quiet.last().map_or(0, |statement| statement.span.end);
    }
}

impl std::ops::Index<ScopeId> for Analysis {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0 as usize]
    }
}

impl std::ops::IndexMut<ScopeId> for Analysis {
    fn index_mut(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.scopes[id.0 as usize]
    }
}

impl Analysis {
    /// `innermost`, and then each scope around it.
    pub(crate) fn chain(&self, innermost: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(innermost), |&scope| self[scope].outer)
    }

    pub(crate) fn look_up(&self, from: ScopeId, name: &Name) -> Resolution {
        let mut is_dynamic = false;
        for id in self.chain(from) {
            let scope = &self[id];
            is_dynamic |= scope.kind == ScopeKind::Eval;
            if scope.bindings.contains_key(name) {
                return Resolution { scope: id, is_dynamic };
            }
            is_dynamic |= scope.kind == ScopeKind::With || (scope.is_extensible && scope.kind != ScopeKind::Global);
        }
        Resolution { scope: ScopeId::ROOT, is_dynamic }
    }

    /// Matches each use with its binding, once every scope is complete. Answers whether the budget lasted.
    pub(crate) fn resolve(&mut self, budget: &Budget<'_>) -> bool {
        for index in 0..self.uses.len() {
            if !budget.allows_more() {
                return false;
            }
            let used = &self.uses[index];
            let Resolution { scope, is_dynamic } = self.look_up(used.scope, &used.name);
            let is_captured = self[scope].body != self[used.scope].body;
            let Some(binding) = self.scopes[scope.0 as usize].bindings.get_mut(&used.name) else { continue };
            let writes = matches!(used.kind, Access::Write | Access::ReadWrite);
            binding.is_used = true;
            binding.is_captured |= is_captured;
            binding.writes.extend(used.span.filter(|_| writes).map(|span| span.start));
            binding.may_fail |= !binding.initialized_for.contains(&(index as u32))
                || (writes && !binding.flags.contains(BindingFlags::MUTABLE));
            binding.is_sought_by_name |= is_dynamic || used.kind == Access::Delete;
        }
        let bindings = self.scopes.iter_mut().flat_map(|scope| scope.bindings.values_mut());
        bindings.for_each(|binding| binding.writes.sort_unstable());
        true
    }
}
