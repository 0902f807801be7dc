//! Which host a program was written for.

use super::{HostKind, Parsed};

impl HostKind {
    /// [`HostKind::Node`] for a program that only Node could run, and otherwise [`HostKind::Mixed`].
    pub fn for_program(program: &Parsed) -> HostKind {
        if program.source().name().ends_with(".cjs") { HostKind::Node } else { HostKind::Mixed }
    }
}
