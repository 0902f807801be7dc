//! The programs that a command runs, and their host.

use clap::Args;
use ref262::host::{FileLoader, HostKind};
use ref262::{Error, Parsed};

use super::choices::Host;
use super::failure::Failure;
use super::input::{Input, Text};
use super::runner::MemoryOption;

#[derive(Args, Clone, Copy, Default)]
pub struct HostOption {
    /// Whose globals, event loop and modules to use [default: node for a program that only Node could run, else mixed]
    #[arg(long, value_enum, value_name = "NAME")]
    host: Option<Host>,
}

impl HostOption {
    pub fn chosen(self) -> Option<HostKind> {
        self.host.map(Into::into)
    }
}

pub struct Programs {
    /// A syntax error waits for its turn, since the programs before it still run.
    pub parsed: Vec<Result<Parsed, Error>>,
    pub host: HostKind,
}

impl Programs {
    pub fn read(input: &Input, host: HostOption, memory: MemoryOption) -> Result<Programs, Failure> {
        Ok(Programs::of(&input.read_all(memory)?, host.chosen(), memory))
    }

    pub fn of(texts: &[Text], host: Option<HostKind>, memory: MemoryOption) -> Programs {
        let parsed: Vec<_> = texts.iter().map(|text| text.parse_for(host)).collect();
        let usual = || entry_of(&parsed).map(|it| HostKind::for_project(it, &FileLoader, memory.bytes()));
        Programs { host: host.or_else(usual).unwrap_or_default(), parsed }
    }

    /// The last program, if it parses.
    pub fn entry(&self) -> Option<&Parsed> {
        entry_of(&self.parsed)
    }
}

fn entry_of(parsed: &[Result<Parsed, Error>]) -> Option<&Parsed> {
    parsed.last()?.as_ref().ok()
}
