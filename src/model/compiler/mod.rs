//! Runtime semantics as bytecode, filed as clauses 13 to 16 are.
//!
//! A program is always compiled literally first, which also finds out how each binding is used. For an optimized
//! run the same code then compiles it again, and each scope picks cheaper instructions from what was found.

pub(crate) mod analysis;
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

use analysis::{Analysis, ScopeId};
use budget::Budget;
use emitter::Body;
pub(crate) use functions::name_prefix;

use crate::ground::syntax::tree::{Function, Goal, Program};
use crate::ground::syntax::{Source, SyntaxError};
use crate::model::bytecode::{Code, Role};
use crate::model::execution::{Agent, Mode};
use crate::model::types::Completion;

struct Compiler<'a> {
    budget: Budget<'a>,
    source: Rc<Source>,
    mode: Mode,
    analysis: Analysis,
    /// The innermost scope.
    scope: ScopeId,
    /// How many scopes this pass has opened. Both passes open the same ones in the same order.
    scopes_opened: u32,
    /// The script, module, eval or function that is being compiled.
    body: Body,
    /// Where in the source the next instruction comes from.
    offset: u32,
    /// The first limit of the instruction format that the program has passed.
    error: Option<SyntaxError>,
}

/// Code, or the limit of the instruction format that the program has passed.
type Compiled = Result<Rc<Code>, SyntaxError>;

/// Compiles a Script or a Module.
pub(crate) fn compile(agent: &Agent, source: &Rc<Source>, program: &Program) -> Completion<Compiled> {
    compile_for(agent, source, |compiler| compiler.program(program, role_of(program)))
}

/// Compiles a Script or a Module that will not be run.
pub(crate) fn compile_to_list(source: &Rc<Source>, program: &Program, mode: Mode) -> Compiled {
    Compiler::new(source, Budget::default()).run_passes(mode, |compiler| compiler.program(program, role_of(program)))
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
    compiler.program(program, role_of(program));
    compiler.analysis.resolve(&compiler.budget);
    compiler.error.map_or(Ok(compiler.analysis), Err)
}

fn role_of(program: &Program) -> Role {
    if program.goal == Goal::Module { Role::Module } else { Role::Script }
}

impl<'a> Compiler<'a> {
    fn new(source: &Rc<Source>, budget: Budget<'a>) -> Compiler<'a> {
        Compiler {
            budget,
            source: source.clone(),
            mode: Mode::Literal,
            analysis: Analysis::default(),
            scope: ScopeId::ROOT,
            scopes_opened: 0,
            body: Body::outermost(source),
            offset: 0,
            error: None,
        }
    }

    fn run_passes(mut self, mode: Mode, pass: impl Fn(&mut Compiler) -> Rc<Code>) -> Compiled {
        let mut code = pass(&mut self);
        if mode == Mode::Optimized && self.error.is_none() && self.analysis.resolve(&self.budget) {
            drop(code);
            (self.mode, self.scope, self.scopes_opened) = (mode, ScopeId::ROOT, 0);
            code = pass(&mut self);
        }
        self.error.map_or(Ok(code), Err)
    }
}
