//! `ref262 completions`.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;

use super::failure::Failure;

#[derive(Args)]
pub struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

impl Completions {
    pub fn execute(self, whole: &Command) -> Result<(), Failure> {
        // clap_complete would offer hidden commands too.
        let visible = whole.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
        let mut command = Command::new("ref262").version(env!("CARGO_PKG_VERSION")).subcommands(visible);
        // It panics if it cannot write, as it cannot to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "ref262", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
