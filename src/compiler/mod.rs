//! Runtime semantics as bytecode, filed as clauses 13 to 16 are.
//!
//! A program is always compiled literally first, which also finds out how each binding is used. For an optimized
//! run the same code then compiles it again, and each scope picks cheaper instructions from what was found.

pub(crate) mod analysis;
mod assignment;
mod bindings;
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
mod statements;
mod suspension;
mod switch;

use std::rc::Rc;

use analysis::{Analysis, ScopeId};
use emitter::Body;
pub(crate) use functions::name_prefix;

use crate::bytecode::{Code, Role};
use crate::execution::Mode;
use crate::syntax::tree::{Function, Goal, Program};
use crate::syntax::{Source, SyntaxError};

struct Compiler {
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

/// Compiles a Script or a Module.
pub(crate) fn compile(source: &Rc<Source>, program: &Program, mode: Mode) -> Result<Rc<Code>, SyntaxError> {
    run_passes(source, mode, |compiler| compiler.program(program, role_of(program)))
}

/// Compiles eval code, which knows nothing of the records that it will run in.
pub(crate) fn compile_eval(source: &Rc<Source>, program: &Program, mode: Mode) -> Result<Rc<Code>, SyntaxError> {
    run_passes(source, mode, |compiler| compiler.program(program, Role::Eval))
}

/// Compiles what the Function constructor or one of its kin was given.
pub(crate) fn compile_dynamic_function(
    source: &Rc<Source>,
    function: &Function,
    mode: Mode,
) -> Result<Rc<Code>, SyntaxError> {
    run_passes(source, mode, |compiler| compiler.dynamic_function(function))
}

/// What the literal pass finds out about a Script or a Module.
pub(crate) fn analyse(source: &Rc<Source>, program: &Program) -> Result<Analysis, SyntaxError> {
    let mut compiler = Compiler::new(source);
    compiler.analysis.is_for_report = true;
    compiler.program(program, role_of(program));
    compiler.analysis.resolve();
    compiler.error.map_or(Ok(compiler.analysis), Err)
}

fn role_of(program: &Program) -> Role {
    if program.goal == Goal::Module { Role::Module } else { Role::Script }
}

impl Compiler {
    fn new(source: &Rc<Source>) -> Compiler {
        Compiler {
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
}

fn run_passes(
    source: &Rc<Source>,
    mode: Mode,
    pass: impl Fn(&mut Compiler) -> Rc<Code>,
) -> Result<Rc<Code>, SyntaxError> {
    let mut compiler = Compiler::new(source);
    let mut code = pass(&mut compiler);
    if mode == Mode::Optimized && compiler.error.is_none() {
        drop(code);
        compiler.analysis.resolve();
        (compiler.mode, compiler.scope, compiler.scopes_opened) = (mode, ScopeId::ROOT, 0);
        code = pass(&mut compiler);
    }
    compiler.error.map_or(Ok(code), Err)
}
