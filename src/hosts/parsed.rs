//! A source together with its syntax tree.

use std::rc::Rc;

use super::Error;
use crate::ground::syntax::tree::{Goal, Program};
use crate::ground::syntax::{self, Source, SyntaxError};
use crate::model::bytecode::Code;
use crate::model::compiler;
use crate::model::execution::Agent;

/// A Script or a Module that is free of early errors. Any number of agents on this thread can evaluate it.
#[derive(Debug)]
pub struct Parsed {
    source: Rc<Source>,
    tree: Program,
}

impl Parsed {
    /// Parses `source` as a Script or as a Module.
    ///
    /// <https://tc39.es/ecma262/#sec-parse-script>
    #[doc(alias = "ParseScript")]
    pub fn new(source: impl Into<Rc<Source>>, goal: Goal) -> Result<Parsed, Error> {
        let source = source.into();
        match parse(&source, goal) {
            Ok(tree) => Ok(Parsed { source, tree }),
            Err(error) => Err(Error::syntax(error, &source)),
        }
    }

    /// Parses `source` as a Script, unless it parses only as a Module.
    pub fn script_or_module(source: impl Into<Rc<Source>>) -> Result<Parsed, Error> {
        let source = source.into();
        let tree = parse(&source, Goal::Script).or_else(|as_script| {
            parse(&source, Goal::Module).map_err(|as_module| likelier_mistake(&source, as_script, as_module))
        });
        match tree {
            Ok(tree) => Ok(Parsed { source, tree }),
            Err(error) => Err(Error::syntax(error, &source)),
        }
    }

    /// A Module if the source's name ends in `.mjs`, and otherwise as [`Parsed::script_or_module`] decides.
    pub fn by_name(source: impl Into<Rc<Source>>) -> Result<Parsed, Error> {
        let source = source.into();
        if source.name().ends_with(".mjs") {
            Parsed::new(source, Goal::Module)
        } else {
            Parsed::script_or_module(source)
        }
    }

    /// The text.
    pub fn source(&self) -> &Rc<Source> {
        &self.source
    }

    /// The syntax tree.
    pub fn tree(&self) -> &Program {
        &self.tree
    }

    /// [`Parsed::new`], unless that would take more memory than `agent` has left.
    pub(super) fn within_limits(agent: &Agent, source: Source, goal: Goal) -> Result<Parsed, Error> {
        agent.reserve(source.parsing_bytes())?;
        Parsed::new(source, goal)
    }

    pub(super) fn compile(&self, agent: &Agent) -> Result<Rc<Code>, Error> {
        compiler::compile(agent, &self.source, &self.tree)?.map_err(|error| Error::syntax(error, &self.source))
    }
}

fn parse(source: &Source, goal: Goal) -> Result<Program, SyntaxError> {
    match goal {
        Goal::Script => syntax::parse_script(source),
        Goal::Module => syntax::parse_module(source),
    }
}

/// The author meant a Module if what stops a Script is a word that only a Module may have there.
fn likelier_mistake(source: &Source, as_script: SyntaxError, as_module: SyntaxError) -> SyntaxError {
    let (before, after) = source.text().split_at_checked(as_script.span.start as usize).unwrap_or_default();
    let is_module_syntax =
        ["import", "export", "await"].iter().any(|word| after.starts_with(word) || before.trim_end().ends_with(word));
    if is_module_syntax || as_module.span.start > as_script.span.start { as_module } else { as_script }
}
