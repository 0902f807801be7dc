//! The entry points: ParseText for each goal symbol.

use std::mem::replace;

use super::error::{Result, fail};
use super::tree::{Function, FunctionBody, FunctionKind, Goal, Program, Span, StatementKind};
use super::{Source, builder, early_errors, grammar};
use crate::ground::text::{JsString, Name, StringBuilder};

/// What the code around a direct `eval` allows. The default suits an indirect one.
#[derive(Clone, Debug, Default)]
pub(crate) struct EvalContext {
    /// The caller is strict mode code.
    pub(crate) strict: bool,
    /// Allows `new.target`.
    pub(crate) in_function: bool,
    /// Allows `super.name`.
    pub(crate) in_method: bool,
    /// Allows `super()`.
    pub(crate) in_derived_constructor: bool,
    /// Forbids `arguments`.
    pub(crate) in_class_field_initializer: bool,
    /// The private names of the enclosing classes, each with its `#`.
    pub(crate) private_names: Vec<Name>,
}

/// Parses a Script.
///
/// <https://tc39.es/ecma262/#sec-parse-script>
pub fn parse_script(source: &Source) -> Result<Program> {
    parse_text(source, Goal::Script, &EvalContext::default())
}

/// Parses a Module.
///
/// <https://tc39.es/ecma262/#sec-parsemodule>
pub fn parse_module(source: &Source) -> Result<Program> {
    parse_text(source, Goal::Module, &EvalContext { strict: true, ..EvalContext::default() })
}

/// Parses a CommonJS module: the text of a Script, with the early errors of a function's body.
pub(crate) fn parse_commonjs(source: &Source) -> Result<Program> {
    let program = Program { is_commonjs: true, ..build(source, Goal::Script, false)? };
    early_errors::check(&program, source.text(), &EvalContext { in_function: true, ..EvalContext::default() })?;
    Ok(program)
}

/// Parses the argument of `eval`.
///
/// <https://tc39.es/ecma262/#sec-performeval>
pub(crate) fn parse_eval(source: &Source, context: &EvalContext) -> Result<Program> {
    parse_text(source, Goal::Script, context)
}

/// Assembles and parses the text of `new Function(parameters, body)` and its kin. The function is named `anonymous`,
/// which it must not bind.
///
/// <https://tc39.es/ecma262/#sec-createdynamicfunction>
pub(crate) fn parse_dynamic_function(
    kind: FunctionKind,
    parameters: &JsString,
    body: &JsString,
) -> Result<(Source, Function)> {
    let mut text = StringBuilder::default();
    text.push_str(match kind {
        FunctionKind::Normal => "function",
        FunctionKind::Generator => "function*",
        FunctionKind::Async => "async function",
        FunctionKind::AsyncGenerator => "async function*",
    });
    text.push_str(" anonymous(");
    text.push_units(parameters.units());
    text.push_str("\n) ");
    let body_start = text.units().len();
    text.push_str("{\n");
    text.push_units(body.units());
    text.push_str("\n}");
    let source = Source::from_js_string("anonymous", &text.finish());

    // Each part is valid alone exactly if the body's braces are the ones that were added here.
    let mut program = parse_script(&source)?;
    let first = program.body.first_mut().map(|statement| replace(&mut statement.kind, StatementKind::Empty));
    match first {
        Some(StatementKind::Function(function)) => match &function.body {
            FunctionBody::Block(block) if source.utf16_offset(block.span.start) as usize != body_start => {
                fail(block.span, "the parameters are not a parameter list by themselves")
            }
            _ if function.span.end != program.span.end => {
                fail(Span { start: function.span.end - 1, end: function.span.end }, "unexpected `}` in the body")
            }
            _ => Ok((source, *function)),
        },
        _ => fail(program.span, "the parameters and body do not make a function"),
    }
}

/// <https://tc39.es/ecma262/#sec-parsetext>
#[doc(alias = "ParseText")]
fn parse_text(source: &Source, goal: Goal, context: &EvalContext) -> Result<Program> {
    let mut program = build(source, goal, context.strict)?;
    program.has_top_level_await = early_errors::check(&program, source.text(), context)?.has_top_level_await;
    Ok(program)
}

fn build(source: &Source, goal: Goal, strict: bool) -> Result<Program> {
    let matches = grammar::match_goal(source.text(), goal)?;
    builder::build(source, goal, strict, grammar::accept(matches)?.roots())
}
