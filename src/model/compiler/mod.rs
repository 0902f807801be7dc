//! Runtime semantics as bytecode, filed as clauses 13 to 16 are.
//!
//! A program is always compiled literally first, which also finds out how each binding is used. For an optimized
//! run the same code then compiles it again, and the optimizer answers with cheaper instructions where it can.

pub(crate) mod analysis;
mod announcing;
mod assignment;
mod bindings;
mod budget;
mod calls;
mod classes;
mod control;
mod emitter;
mod exceptions;
mod expressions;
mod function_instantiation;
mod functions;
mod literals;
mod loops;
mod operators;
mod patterns;
mod programs;
mod scopes;
mod statements;
mod suspension;
mod switch;
pub(crate) mod vocabulary;

use std::rc::Rc;

use crate::ground::syntax::tree::{Function, Goal, Program};
use crate::ground::syntax::{Source, SyntaxError};
use crate::model::bytecode::{Code, Role};
use crate::model::door::{CompilerNotes, optimizer_agrees};
use crate::model::execution::{Agent, Mode};
use crate::model::types::Completion;
use analysis::{Analysis, ScopeId};
use budget::Budget;
use emitter::Body;

pub(crate) use assignment::Reference;
pub(crate) use emitter::append;
pub(crate) use functions::{Naming, name_prefix};
pub(crate) use operators::left_chain;

pub(crate) struct Compiler<'a> {
    pub(crate) budget: Budget<'a>,
    source: Rc<Source>,
    pub(crate) mode: Mode,
    /// Whether an observer or a witness watches the operations of this code.
    is_watched: bool,
    /// Whether it also wants those that are compiled.
    announces_operations: bool,
    has_witness: bool,
    /// Whether anyone listens to the run at all.
    is_observed: bool,
    pub(crate) analysis: Analysis,
    /// What the optimizer has planned for the second pass.
    pub(crate) notes: CompilerNotes,
    /// The innermost scope.
    pub(crate) scope: ScopeId,
    /// How many scopes this pass has opened. Both passes open the same ones in the same order.
    scopes_opened: u32,
    /// The script, module, eval or function that is being compiled.
    pub(crate) body: Body,
    /// Where in the source the next instruction comes from.
    offset: u32,
    /// The first limit of the instruction format that the program has passed.
    error: Option<SyntaxError>,
}

/// Code, or the limit of the instruction format that the program has passed.
type Compiled = Result<Rc<Code>, SyntaxError>;

/// Compiles a Script or a Module.
pub(crate) fn compile(agent: &Agent, source: &Rc<Source>, program: &Program) -> Completion<Compiled> {
    compile_for(agent, source, |compiler| compiler.whole(program))
}

/// Compiles a Script or a Module that will not be run.
pub(crate) fn compile_to_list(source: &Rc<Source>, program: &Program, mode: Mode) -> Compiled {
    Compiler::new(source, Budget::default()).run_passes(mode, |compiler| compiler.whole(program))
}

/// Compiles the statements of a Script as the body of CommonJS's function.
pub(crate) fn compile_commonjs(agent: &Agent, source: &Rc<Source>, program: &Program) -> Completion<Compiled> {
    compile_for(agent, source, |compiler| compiler.commonjs(program))
}

/// Compiles eval code, which knows nothing of the records that it will run in.
pub(crate) fn compile_eval(agent: &Agent, source: &Rc<Source>, program: &Program) -> Completion<Compiled> {
    compile_for(agent, source, |compiler| compiler.program(program, Role::Eval))
}

/// Compiles what the Function constructor or one of its kin was given.
pub(crate) fn compile_dynamic_function(
    agent: &Agent,
    source: &Rc<Source>,
    function: &Function,
) -> Completion<Compiled> {
    compile_for(agent, source, |compiler| compiler.dynamic_function(function))
}

fn compile_for(agent: &Agent, source: &Rc<Source>, pass: impl Fn(&mut Compiler) -> Rc<Code>) -> Completion<Compiled> {
    let compiled = Compiler::new(source, Budget::of(agent)).run_passes(agent.mode(), pass);
    agent.meter.halted().map_or(Ok(compiled), |halt| Err(halt.into()))
}

/// What the literal pass finds out about a Script or a Module.
pub(crate) fn analyse(source: &Rc<Source>, program: &Program) -> Result<Analysis, SyntaxError> {
    let mut compiler = Compiler::new(source, Budget::default());
    compiler.analysis.is_for_report = true;
    compiler.whole(program);
    compiler.analysis.resolve(&compiler.budget);
    compiler.error.map_or(Ok(compiler.analysis), Err)
}

impl<'a> Compiler<'a> {
    fn new(source: &Rc<Source>, budget: Budget<'a>) -> Compiler<'a> {
        Compiler {
            is_watched: budget.agent.is_some_and(Agent::is_watched),
            announces_operations: budget.agent.is_some_and(|agent| agent.observation.wants_every_operation()),
            is_observed: budget.agent.is_some_and(|agent| agent.observation.is_observed()),
            has_witness: budget.agent.is_some_and(|agent| agent.observation.has_witness()),
            budget,
            source: source.clone(),
            mode: Mode::Literal,
            analysis: Analysis::default(),
            notes: CompilerNotes::default(),
            scope: ScopeId::ROOT,
            scopes_opened: 0,
            body: Body::outermost(source),
            offset: 0,
            error: None,
        }
    }

    fn whole(&mut self, program: &Program) -> Rc<Code> {
        match program.goal {
            Goal::Script if program.is_commonjs => self.commonjs(program),
            Goal::Script => self.program(program, Role::Script),
            Goal::Module => self.program(program, Role::Module),
        }
    }

    fn run_passes(mut self, mode: Mode, pass: impl Fn(&mut Compiler) -> Rc<Code>) -> Compiled {
        let mut code = pass(&mut self);
        if self.error.is_none() && optimizer_agrees!(compiling::plan(mode, &mut self)) {
            drop(code);
            (self.mode, self.scope, self.scopes_opened) = (mode, ScopeId::ROOT, 0);
            code = pass(&mut self);
        }
        self.error.map_or(Ok(code), Err)
    }
}
