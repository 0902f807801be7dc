//! `ref262 tokens`, `ast`, `scopes` and `bytecode`.

mod outline;

use std::io::{self, BufWriter, Write};

use clap::Args;
use ref262::explain::Listing;
use ref262::host::printable;
use ref262::scopes::Scopes;
use ref262::syntax::{self, Position, TokenKind};
use ref262::{Error, Mode, Parsed};
use serde::Serialize;

use super::Format;
use super::failure::Failure;
use super::input::Input;
use super::runner::MemoryOption;

#[derive(Args)]
pub struct Stage {
    #[command(flatten)]
    input: Input,
    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    memory: MemoryOption,
}

/// Offsets count UTF-16 code units and a byte order mark, as in ESTree.
#[derive(Serialize)]
struct Token<'a> {
    kind: TokenKind,
    text: &'a str,
    line: u32,
    column: u32,
    start: u32,
    end: u32,
}

type Out<'a> = BufWriter<io::StdoutLock<'a>>;

impl Stage {
    fn parse(&self) -> Result<Parsed, Failure> {
        Ok(self.input.read_one(self.memory)?.parse()?)
    }

    fn print(&self, json: &impl Serialize, text: impl FnOnce(&mut Out<'_>) -> io::Result<()>) -> Result<(), Failure> {
        let mut out = BufWriter::new(io::stdout().lock());
        match self.format {
            Format::Text => text(&mut out)?,
            Format::Json => {
                serde_json::to_writer(&mut out, json).map_err(io::Error::from).and_then(|()| writeln!(out))?
            }
        }
        Ok(out.flush()?)
    }

    pub fn tokens(self) -> Result<(), Failure> {
        let program = self.parse()?;
        let source = program.source();
        let tokens = syntax::tokens(source, program.tree().goal);
        let tokens = tokens.map_err(|error| Error::syntax(error, source))?;
        let describe = |syntax::Token { kind, span, .. }| {
            let Position { line, column } = source.position(span.start);
            let (start, end) = (source.file_offset(span.start), source.file_offset(span.end));
            Token { kind, text: &source.text()[span.range()], line, column, start, end }
        };
        let tokens: Vec<_> = tokens.into_iter().map(describe).collect();
        self.print(&tokens, |out| {
            tokens.iter().try_for_each(|Token { kind, text, line, column, .. }| {
                let (place, kind) = (format!("{line}:{column}"), format!("{kind:?}"));
                writeln!(out, "{place:<8} {kind:<24} {}", printable(text).replace('\n', "\\n"))
            })
        })
    }

    pub fn bytecode(self, mode: Mode) -> Result<(), Failure> {
        let program = self.parse()?;
        let listings = Listing::of(program.source(), program.tree(), mode);
        let listings = listings.map_err(|error| Error::syntax(error, program.source()))?;
        self.print(&listings, |out| listings.iter().try_for_each(|listing| writeln!(out, "{listing}")))
    }

    pub fn scopes(self) -> Result<(), Failure> {
        let scopes = Scopes::of(&self.parse()?)?;
        self.print(&scopes, |out| write!(out, "{scopes}"))
    }

    pub fn ast(self) -> Result<(), Failure> {
        let program = self.parse()?;
        let tree = syntax::estree(program.tree(), program.source()).with_lone_surrogates();
        self.print(&tree, |out| outline::write(out, &tree.without_locations()))
    }
}
