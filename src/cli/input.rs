//! The programs that a command reads.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::Args;
use ref262::host::{HostKind, read_source, source_name};
use ref262::syntax::tree::Goal;
use ref262::{Error, Parsed, Source};

use super::failure::Failure;
use super::runner::MemoryOption;

#[derive(Args)]
pub struct Input {
    /// A file, or - for standard input. A .mjs file is a Module, a .cjs file CommonJS; any other is a Script, unless it parses only as a Module
    #[arg(value_name = "FILE", required_unless_present = "eval")]
    pub files: Vec<PathBuf>,
    /// Take CODE as the program, after any files
    #[arg(short, long, value_name = "CODE", allow_hyphen_values = true)]
    eval: Option<String>,
    /// Read the last program as a Script
    #[arg(long, conflicts_with = "module")]
    script: bool,
    /// Read the last program as a Module
    #[arg(long)]
    module: bool,
}

/// A program that has been read but not parsed.
pub struct Text {
    pub source: Rc<Source>,
    /// `None` leaves it to the name and the text.
    goal: Option<Goal>,
}

impl Text {
    pub fn read(path: &Path, memory: MemoryOption) -> Result<Text, Failure> {
        Text::new(read(path)?, None, memory)
    }

    fn new(source: Source, goal: Option<Goal>, memory: MemoryOption) -> Result<Text, Failure> {
        memory.admit(&source).map(|()| Text { source: source.into(), goal })
    }

    pub fn parse(&self) -> Result<Parsed, Error> {
        self.parse_for(None)
    }

    pub fn parse_for(&self, host: Option<HostKind>) -> Result<Parsed, Error> {
        let source = self.source.clone();
        match (self.goal, host) {
            (Some(goal), host) => Parsed::with_goal_for_host(source, goal, host.unwrap_or_default()),
            (None, Some(host)) => Parsed::for_host(source, host),
            (None, None) => Parsed::by_name(source),
        }
    }
}

impl Input {
    /// Reads each program when the iterator gets to it.
    pub fn each(&self, memory: MemoryOption) -> impl Iterator<Item = Result<Text, Failure>> {
        let count = self.files.len() + usize::from(self.eval.is_some());
        let chosen = self.script.then_some(Goal::Script).or(self.module.then_some(Goal::Module));
        let code = self.eval.iter().map(|code| Ok(Source::new("[eval]", code)));
        self.files
            .iter()
            .map(|path| read(path))
            .chain(code)
            .enumerate()
            .map(move |(index, source)| Text::new(source?, chosen.filter(|_| index + 1 == count), memory))
    }

    pub fn read_all(&self, memory: MemoryOption) -> Result<Vec<Text>, Failure> {
        self.each(memory).collect()
    }

    /// For a command that takes a single program.
    pub fn read_one(&self, memory: MemoryOption) -> Result<Text, Failure> {
        let [text] =
            self.read_all(memory)?.try_into().map_err(|_| Failure::Usage("give one file, or -e".to_owned()))?;
        Ok(text)
    }
}

pub fn read(path: &Path) -> Result<Source, Failure> {
    let name = if path == "-" { "[stdin]".to_owned() } else { source_name(path) };
    let source = if path == "-" {
        read_source(&name, io::stdin())
    } else if path.is_dir() {
        Err(io::Error::other("it is a folder, not a file"))
    } else {
        File::open(path).and_then(|file| read_source(&name, file))
    };
    source.map_err(|error| Failure::Usage(format!("cannot read {name}: {error}")))
}
