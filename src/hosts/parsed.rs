//! A source together with its syntax tree.

use std::rc::Rc;

use super::detection::relies_on_commonjs;
use super::{Error, HostKind};
use crate::ground::syntax::semantics::top_level_lexically_scoped_declarations;
use crate::ground::syntax::tree::{COMMONJS_PARAMETERS, Goal, Program};
use crate::ground::syntax::{Source, SyntaxError, parse_commonjs, parse_module, parse_script};
use crate::model::bytecode::Code;
use crate::model::compiler;
use crate::model::execution::Agent;

/// A Script, a Module or CommonJS that is free of early errors. Any number of agents on this thread can evaluate it.
#[derive(Debug)]
pub struct Parsed {
    source: Rc<Source>,
    tree: Program,
    /// Whether only its syntax decided what it is, which a package.json may overrule.
    is_guessed: bool,
}

/// What Node takes a file of code for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    CommonJs,
    Module,
}

impl Format {
    pub(super) fn by_ending(name: &str) -> Option<Format> {
        name.ends_with(".mjs").then_some(Format::Module).or(name.ends_with(".cjs").then_some(Format::CommonJs))
    }
}

type Parser = fn(&Source) -> Result<Program, SyntaxError>;

impl Parsed {
    /// Parses `source` as a Script or as a Module.
    ///
    /// <https://tc39.es/ecma262/#sec-parse-script>
    #[doc(alias = "ParseScript")]
    pub fn new(source: impl Into<Rc<Source>>, goal: Goal) -> Result<Parsed, Error> {
        Parsed::with(source.into(), if goal == Goal::Module { parse_module } else { parse_script })
    }

    /// Parses `source` as a Script, unless it parses only as a Module.
    pub fn script_or_module(source: impl Into<Rc<Source>>) -> Result<Parsed, Error> {
        Parsed::or_as_module(source.into(), parse_script)
    }

    /// A Module if the source's name ends in `.mjs`, CommonJS if it ends in `.cjs`, and otherwise as
    /// [`Parsed::script_or_module`] decides. Text that is neither, as with a top-level `return`, is CommonJS if it
    /// relies on `require`, `module` or `exports`.
    pub fn by_name(source: impl Into<Rc<Source>>) -> Result<Parsed, Error> {
        let source = source.into();
        if let format @ Some(_) = Format::by_ending(source.name()) {
            return Parsed::in_node(source, format);
        }
        Parsed::script_or_module(source.clone()).or_else(|error| {
            let commonjs = Parsed::with(source, parse_commonjs).ok().filter(relies_on_commonjs);
            commonjs.map(|it| Parsed { is_guessed: true, ..it }).ok_or(error)
        })
    }

    /// [`Parsed::by_name`], for a host that is already chosen. In `node`, what is no Module is CommonJS.
    pub fn for_host(source: impl Into<Rc<Source>>, host: HostKind) -> Result<Parsed, Error> {
        let source = source.into();
        match (host, Format::by_ending(source.name())) {
            (HostKind::Node, format) | (_, format @ Some(Format::Module)) => Parsed::in_node(source, format),
            _ => Parsed::script_or_module(source),
        }
    }

    /// [`Parsed::new`], for a host that is already chosen. In `node`, a Script is CommonJS.
    pub fn with_goal_for_host(source: impl Into<Rc<Source>>, goal: Goal, host: HostKind) -> Result<Parsed, Error> {
        match (host, goal) {
            (HostKind::Node, Goal::Script) => Parsed::with(source.into(), parse_commonjs),
            _ => Parsed::new(source, goal),
        }
    }

    /// With no `format`, it is CommonJS unless it parses only as a Module.
    pub(super) fn in_node(source: Rc<Source>, format: Option<Format>) -> Result<Parsed, Error> {
        match format {
            Some(Format::CommonJs) => Parsed::with(source, parse_commonjs),
            Some(Format::Module) => Parsed::with(source, parse_module),
            None => Parsed::or_as_module(source, parse_commonjs),
        }
    }

    fn with(source: Rc<Source>, parse: impl FnOnce(&Source) -> Result<Program, SyntaxError>) -> Result<Parsed, Error> {
        let tree = parse(&source).map_err(|error| Error::syntax(error, &source))?;
        Ok(Parsed { source, tree, is_guessed: false })
    }

    fn or_as_module(source: Rc<Source>, first: Parser) -> Result<Parsed, Error> {
        let parsed = Parsed::with(source, |source| {
            first(source).or_else(|as_script| {
                parse_module(source).map_err(|as_module| likelier_mistake(source, as_script, as_module))
            })
        });
        Ok(Parsed { is_guessed: true, ..parsed? })
    }

    /// The same text as Node would parse it, unless this tree will do. `format` is the one that its package gives it.
    pub(super) fn reparsed_for_node(&self, agent: &Agent, format: Option<Format>) -> Result<Option<Parsed>, Error> {
        let own = if self.is_module() { Format::Module } else { Format::CommonJs };
        if format.is_none_or(|format| format == own) && (self.is_module() || !self.redeclares_a_parameter()) {
            return Ok(None);
        }
        agent.reserve(self.source.parsing_bytes())?;
        Parsed::in_node(self.source.clone(), if self.is_guessed { format } else { Some(own) }).map(Some)
    }

    /// The one thing that a Script may do and CommonJS may not.
    fn redeclares_a_parameter(&self) -> bool {
        let declarations = top_level_lexically_scoped_declarations(&self.tree.body);
        let mut names = declarations.iter().flat_map(|declaration| declaration.bound_names());
        names.any(|declared| COMMONJS_PARAMETERS.iter().any(|parameter| declared.name == *parameter))
    }

    pub(super) fn is_module(&self) -> bool {
        self.tree.goal == Goal::Module
    }

    pub(super) fn is_guessed(&self) -> bool {
        self.is_guessed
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

    /// Compiles a Script or a Module. CommonJS has to be a Script too.
    pub(super) fn compile(&self, agent: &Agent) -> Result<Rc<Code>, Error> {
        if self.tree.is_commonjs {
            agent.reserve(self.source.parsing_bytes())?;
            return Parsed::new(self.source.clone(), Goal::Script)?.compile(agent);
        }
        compiler::compile(agent, &self.source, &self.tree)?.map_err(|error| Error::syntax(error, &self.source))
    }

    pub(super) fn compile_as_commonjs(&self, agent: &Agent) -> Result<Rc<Code>, Error> {
        compiler::compile_commonjs(agent, &self.source, &self.tree)?.map_err(|error| Error::syntax(error, &self.source))
    }
}

/// The author meant a Module if what stops a Script is a word that only a Module may have there.
fn likelier_mistake(source: &Source, as_script: SyntaxError, as_module: SyntaxError) -> SyntaxError {
    let (before, after) = source.text().split_at_checked(as_script.span.start as usize).unwrap_or_default();
    let is_module_syntax =
        ["import", "export", "await"].iter().any(|word| after.starts_with(word) || before.trim_end().ends_with(word));
    if is_module_syntax || as_module.span.start > as_script.span.start { as_module } else { as_script }
}
