//! PrivateEnvironment Records (9.2).

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::ground::heap::{Gc, traced};
use crate::model::events::{Detail, Event, Op, operation, spec};
use crate::model::execution::Agent;
use crate::model::types::{Name, PrivateName};

/// The Private Names that one evaluation of a class declares.
///
/// <https://tc39.es/ecma262/#sec-privateenvironment-records>
#[derive(Clone, PartialEq, Eq)]
pub struct PrivateEnvironment(Gc<PrivateRecord>);
traced!(PrivateEnvironment { 0 });

struct PrivateRecord {
    id: u32,
    outer: Option<PrivateEnvironment>,
    names: IndexMap<Name, PrivateName, FxBuildHasher>,
}
traced!(PrivateRecord { outer });

impl PrivateEnvironment {
    /// A record with a new Private Name for each distinct description.
    #[doc(alias = "NewPrivateEnvironment")]
    pub fn new(agent: &Agent, outer: Option<PrivateEnvironment>, descriptions: &[Name]) -> Self {
        new_private_environment(agent, outer, descriptions)
    }

    /// The number that states know this record by. Environment Records are numbered apart from these.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// \[\[OuterPrivateEnvironment]].
    pub fn outer(&self) -> Option<&PrivateEnvironment> {
        self.0.outer.as_ref()
    }

    /// This record, and then each outer one.
    pub fn chain(&self) -> impl Iterator<Item = &PrivateEnvironment> {
        std::iter::successors(Some(self), |environment| environment.outer())
    }

    /// The description of each of \[\[Names]].
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.names.keys()
    }

    /// The Private Name that `identifier` means here.
    ///
    /// <https://tc39.es/ecma262/#sec-resolve-private-identifier>
    #[doc(alias = "ResolvePrivateIdentifier")]
    pub fn resolve_private_identifier(&self, identifier: &Name) -> Option<&PrivateName> {
        self.chain().find_map(|environment| environment.0.names.get(identifier))
    }
}

/// It also makes the Private Names, which ClassDefinitionEvaluation would add next.
#[spec(operation, "NewPrivateEnvironment"(or_null(&outer)), "sec-newprivateenvironment")]
fn new_private_environment(
    agent: &Agent,
    outer: Option<PrivateEnvironment>,
    descriptions: &[Name],
) -> PrivateEnvironment {
    let names = descriptions.iter().map(|description| (description.clone(), PrivateName::new(description))).collect();
    let environment =
        PrivateEnvironment(Gc::new(PrivateRecord { id: agent.ids.next_private_environment(), outer, names }));
    agent.emit(|| {
        Event::new(Op::NewPrivateEnvironment, "sec-newprivateenvironment").detail(Detail::PrivateRecord(&environment))
    });
    environment
}
