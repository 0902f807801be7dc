//! Resolving a name in a state, as ResolveBinding would.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BindingState, RecordKind, RecordState, State};

/// What ResolveBinding would answer, as far as a state can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup<'a> {
    /// A record has the binding. For a global name that is the global record, and not one of its parts.
    Found {
        /// The id of the record.
        environment: u32,
        /// The binding, or the property that stands for it.
        binding: &'a BindingState,
    },
    /// A record has it as a hidden property of a built-in object, such as `Math`, whose value the state does not hold.
    BuiltIn {
        /// The id of the record.
        environment: u32,
    },
    /// No record has it.
    Unresolvable,
    /// The answer is up to a proxy, a getter or something else that the state does not hold.
    CannotTell,
}

/// What decides an object record's HasBinding, beyond the own properties that the record lists.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct UnlistedBindings {
    /// The id of the object record.
    pub environment: u32,
    /// The properties that its object inherits, other than built-in ones, and an array's `length`.
    pub bindings: Vec<BindingState>,
    /// The names of the built-in properties that its object has or inherits.
    pub built_in: Vec<String>,
    /// The names that `Symbol.unscopables` hides.
    pub hidden: Vec<String>,
    /// The names for which the state cannot tell whether it does.
    pub undecided: Vec<String>,
    /// Whether a proxy or a module namespace answers for every other name.
    pub is_open: bool,
}

/// The names of the built-in globals, for [`State::resolve`].
///
/// They would be the same in nearly every state, so they are left out of its JSON and of comparisons.
#[derive(Clone, Default)]
pub struct BuiltInGlobals(pub(in crate::tools::observe) Option<UnlistedBindings>);

impl PartialEq for BuiltInGlobals {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for BuiltInGlobals {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("BuiltInGlobals").finish_non_exhaustive()
    }
}

impl State {
    /// The binding that [`State::resolve`] finds for `name`, if it finds one and the state holds it.
    pub fn lookup(&self, name: &str) -> Option<&BindingState> {
        if let Lookup::Found { binding, .. } = self.resolve(name) { Some(binding) } else { None }
    }

    /// What the identifier `name` means in the running context or, if there is none, in the global record.
    pub fn resolve(&self, name: &str) -> Lookup<'_> {
        for record in self.running_chain() {
            if let Some(answer) = self.parts(record).find_map(|part| self.ask(record.id, part, name)) {
                return answer;
            }
            if record.outer.is_none() {
                return Lookup::Unresolvable;
            }
        }
        Lookup::CannotTell
    }

    /// The records that [`State::resolve`] asks, innermost first.
    pub(in crate::tools::observe) fn running_chain(&self) -> impl Iterator<Item = &RecordState> {
        let global = || self.environments.iter().find(|record| record.kind == RecordKind::Global).map(|it| it.id);
        self.chain(self.running_context().and_then(|context| context.lexical_environment).or_else(global))
    }

    /// HasBinding, of the record `environment` or a part of it. `None` is its answer no.
    fn ask<'a>(&'a self, environment: u32, part: &'a RecordState, name: &str) -> Option<Lookup<'a>> {
        let found = |binding| Lookup::Found { environment, binding };
        let listed = part.binding(name).map(found);
        if part.kind != RecordKind::Object {
            return listed;
        }
        let Some(unlisted) = self.unlisted.iter().chain(&self.built_in_globals.0).find(|it| it.environment == part.id)
        else {
            return listed.filter(|_| part.is_with_environment == Some(false)).or(Some(Lookup::CannotTell));
        };
        let is_in = |names: &[String]| names.iter().any(|it| it == name);
        if is_in(&unlisted.hidden) {
            return None;
        }
        (is_in(&unlisted.undecided).then_some(Lookup::CannotTell).or(listed))
            .or_else(|| unlisted.bindings.iter().find(|it| it.name == name).map(found))
            .or_else(|| is_in(&unlisted.built_in).then_some(Lookup::BuiltIn { environment }))
            .or(unlisted.is_open.then_some(Lookup::CannotTell))
    }
}
