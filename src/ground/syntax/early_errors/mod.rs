//! Early errors: the rules that a program must obey beyond the grammar, checked in one walk over the tree.

mod classes;
mod declarations;
mod expressions;
mod functions;
mod identifiers;
mod labels;
mod literals;
mod modules;
mod scopes;
mod statements;
mod targets;

use rustc_hash::FxHashMap;

use super::EvalContext;
use super::error::Result;
use super::limits::Depth;
use super::tree::{Goal, Program};
use crate::ground::text::Name;

/// What the walk learns besides the absence of errors.
#[derive(Default)]
pub(super) struct Findings {
    pub has_top_level_await: bool,
}

struct Checker<'a> {
    text: &'a str,
    goal: Goal,
    context: Context,
    jumps: labels::JumpTargets,
    scopes: scopes::Scopes,
    /// How many of the enclosing classes declare each private name.
    private_names: FxHashMap<Name, u32>,
    depth: Depth,
    findings: Findings,
}

/// What the enclosing code allows. Handing it down the tree does the work of Contains and its kin in one walk.
///
/// <https://tc39.es/ecma262/#sec-static-semantics-contains>
/// <https://tc39.es/ecma262/#sec-static-semantics-computedpropertycontains>
/// <https://tc39.es/ecma262/#sec-static-semantics-hasdirectsuper>
/// <https://tc39.es/ecma262/#sec-static-semantics-containsarguments>
#[derive(Clone, Copy, Default)]
struct Context {
    strict: bool,
    /// The grammar parameters.
    has_yield: bool,
    has_await: bool,
    has_return: bool,
    /// Names the enclosing construct, if it is one that `yield` and `await` cannot suspend.
    unsuspendable: Option<&'static str>,
    allows_new_target: bool,
    allows_super_property: bool,
    allows_super_call: bool,
    forbids_arguments: bool,
}

pub(super) fn check(program: &Program, text: &str, outside: &EvalContext) -> Result<Findings> {
    let mut checker = Checker {
        text,
        goal: program.goal,
        context: Context {
            strict: program.strict,
            has_await: program.goal == Goal::Module,
            has_return: program.is_commonjs,
            allows_new_target: outside.in_function,
            allows_super_property: outside.in_method,
            allows_super_call: outside.in_derived_constructor,
            forbids_arguments: outside.in_class_field_initializer,
            ..Context::default()
        },
        jumps: labels::JumpTargets::default(),
        scopes: scopes::Scopes::default(),
        private_names: outside.private_names.iter().map(|name| (name.clone(), 1)).collect(),
        depth: Depth::default(),
        findings: Findings::default(),
    };
    match program.goal {
        Goal::Script if program.is_commonjs => checker.in_var_scope(|checker| {
            checker.top_level(&program.body)?;
            program.commonjs_parameters().iter().try_for_each(|parameter| checker.hoist(parameter))
        })?,
        Goal::Script => checker.script(&program.body)?,
        Goal::Module => checker.module(&program.body)?,
    }
    Ok(checker.findings)
}

impl Checker<'_> {
    fn with_context(&mut self, context: Context, check: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outer = std::mem::replace(&mut self.context, context);
        check(self)?;
        self.context = outer;
        Ok(())
    }
}
