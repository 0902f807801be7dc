//! The four hosts, and the globals that each gives a realm.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{browser, mixed, node, none, test262};
use crate::model::execution::intrinsic::Member;
use crate::model::execution::{Agent, Realm};

/// Whose globals, event loop and ways with modules an agent has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum HostKind {
    /// Node: CommonJS, packages, `process` and the phases of its loop.
    Node,
    /// A browser's window with no document. An uncaught error is reported, and the loop goes on.
    Browser,
    /// The globals of both, apart from CommonJS.
    #[default]
    Mixed,
    /// ECMA-262 and `console`.
    None,
}

impl HostKind {
    /// Every host.
    pub const ALL: &[HostKind] = &[HostKind::Node, HostKind::Browser, HostKind::Mixed, HostKind::None];

    pub(super) fn name(self) -> &'static str {
        match self {
            HostKind::Node => "node",
            HostKind::Browser => "browser",
            HostKind::Mixed => "mixed",
            HostKind::None => "none",
        }
    }

    /// The tables of what it adds to the global object.
    pub(super) fn globals(self) -> &'static [&'static [Member]] {
        match self {
            HostKind::Node => node::GLOBALS,
            HostKind::Browser => browser::GLOBALS,
            HostKind::Mixed => mixed::GLOBALS,
            HostKind::None => none::GLOBALS,
        }
    }
}

/// As `--host` spells it.
impl fmt::Display for HostKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// A new realm that has the host's globals.
pub(super) fn create_realm(agent: &mut Agent) -> Realm {
    let host = agent.host();
    let tables: Vec<_> =
        host.kind.globals().iter().copied().chain(host.has_test262_globals.then_some(test262::GLOBALS)).collect();
    let realm = agent.initialize_host_defined_realm(&tables);
    if agent.host().kind == HostKind::Browser {
        browser::become_window(&realm);
    }
    realm
}
