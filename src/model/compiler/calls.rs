//! Calls, `new`, `super()` and `import()` (13.3), and which calls are in tail position (15.10).

use super::Compiler;
use super::assignment::Reference;
use super::emitter::append;
use crate::ground::syntax::tree::{Argument, Expression, ExpressionKind as Kind, MemberProperty, Span, Template};
use crate::model::bytecode::{CallFlags, Count, Instruction, Register, TemplateIndex, TemplateSite};
use crate::model::compiler::vocabulary::Access;
use crate::model::door::optimizer_agrees;
use crate::model::environment::Strictness;

/// A call with more arguments than this passes them in an array.
const MAX_REGISTER_ARGUMENTS: usize = 256;

/// The calls whose result would be the value of `expression`.
///
/// <https://tc39.es/ecma262/#sec-static-semantics-hascallintailposition>
#[doc(alias = "HasCallInTailPosition")]
pub(super) fn calls_in_tail_position(expression: &Expression) -> Vec<Span> {
    let (mut calls, mut unvisited) = (Vec::new(), vec![expression]);
    while let Some(expression) = unvisited.pop() {
        match &expression.kind {
            Kind::Call { .. } | Kind::TaggedTemplate { .. } => calls.push(expression.span),
            Kind::Parenthesized(inner) | Kind::OptionalChain(inner) | Kind::Logical { right: inner, .. } => {
                unvisited.push(inner)
            }
            Kind::Conditional { consequent, alternate, .. } => unvisited.extend([&**consequent, alternate]),
            Kind::Sequence(expressions) => unvisited.extend(expressions.last()),
            _ => {}
        }
    }
    calls
}

/// Where a call is reported: at the name of the method, if it has one.
fn call_offset(callee: &Expression) -> u32 {
    match &callee.kind {
        Kind::Member { property: MemberProperty::Named(name) | MemberProperty::Private(name), .. } => name.span.start,
        _ => callee.span.start,
    }
}

impl Compiler<'_> {
    /// The two registers for a callee and its `this`, with nothing in use above them.
    fn call_registers(&mut self, to: Register) -> Register {
        // Starting at `to` lets a long chain of calls stay in the same few registers.
        if to + 1 == self.mark().register { self.temporary() - 1 } else { self.temporaries(2) }
    }

    /// <https://tc39.es/ecma262/#sec-function-calls-runtime-semantics-evaluation>
    pub(super) fn call_expression(
        &mut self,
        span: Span,
        callee: &Expression,
        arguments: &[Argument],
        optional: bool,
        to: Register,
    ) {
        let function = self.call_registers(to);
        let mut flags = self.callee(callee, function);
        if optional {
            self.end_chain_if_nullish(function);
        } else if matches!(&callee.without_parentheses().kind, Kind::Identifier(identifier) if identifier.name == "eval")
        {
            self.note_direct_eval();
            flags |= CallFlags::EVAL;
            flags.set(CallFlags::STRICT, self.body.strict == Strictness::Strict);
        }
        let (count, spread) = self.argument_list(arguments);
        self.evaluate_call(span, callee, function, count, flags | spread, to);
    }

    /// Evaluates the function into `function`, and its `this`, if it can have one, into the next register.
    fn callee(&mut self, callee: &Expression, function: Register) -> CallFlags {
        let (callee, this_value) = (callee.without_parentheses(), function + 1);
        self.with_temporaries(|this| {
            match &callee.kind {
                Kind::Identifier(identifier) => {
                    this.at(identifier.span.start).note_name(identifier, Access::Read);
                    if optimizer_agrees!(compiling::read(this, &identifier.name, function)) {
                        return CallFlags::empty();
                    }
                    let (name, strict) = (this.name_index(&identifier.name), this.body.strict);
                    this.emit(Instruction::GetNameAndThis { to: function, name, strict });
                }
                Kind::Member { .. } | Kind::SuperMember(_) => {
                    let reference = this.reference_using(callee, Access::Read, callee.span.end, Some(this_value));
                    this.get_value(&reference, function);
                    if let Reference::Named { object, .. }
                    | Reference::Keyed { object, .. }
                    | Reference::Private { object, .. }
                    | Reference::Super { parts: object, .. } = reference
                    {
                        this.copy(this_value, object);
                    }
                }
                Kind::OptionalChain(chain) => {
                    let mut flags = CallFlags::empty();
                    this.optional_chain(
                        |this| flags = this.callee(chain, function),
                        |this| this.load_undefined(function),
                    );
                    return flags;
                }
                _ => {
                    this.expression(callee, function);
                    return CallFlags::empty();
                }
            }
            CallFlags::THIS
        })
    }

    /// Evaluates the arguments into the next registers.
    ///
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-argumentlistevaluation>
    #[doc(alias = "ArgumentListEvaluation")]
    fn argument_list(&mut self, arguments: &[Argument]) -> (Count, CallFlags) {
        if arguments.len() > MAX_REGISTER_ARGUMENTS || arguments.iter().any(|argument| argument.spread.is_some()) {
            let array = self.temporary();
            self.array_literal(arguments.iter().map(Some), array);
            return (Count(1), CallFlags::SPREAD);
        }
        for argument in arguments {
            self.value(&argument.value);
        }
        (Count(arguments.len() as u16), CallFlags::empty())
    }

    /// <https://tc39.es/ecma262/#sec-evaluatecall>
    #[doc(alias = "EvaluateCall")]
    fn evaluate_call(
        &mut self,
        span: Span,
        callee: &Expression,
        function: Register,
        count: Count,
        mut flags: CallFlags,
        to: Register,
    ) {
        flags.set(CallFlags::TAIL, self.body.tail_calls.contains(&span));
        self.quote_next(callee.span);
        self.at(call_offset(callee)).emit(Instruction::Call { to, callee: function, count, flags });
    }

    /// <https://tc39.es/ecma262/#sec-tagged-templates-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-substitutionevaluation>
    pub(super) fn tagged_template(&mut self, span: Span, tag: &Expression, template: &Template, to: Register) {
        let function = self.call_registers(to);
        let flags = self.callee(tag, function);
        let (cooked, raw) = template.strings.iter().map(|string| (string.cooked.clone(), string.raw.clone())).unzip();
        let site = TemplateIndex(append(
            &mut self.body.code.templates,
            TemplateSite { offset: template.span.start, cooked, raw },
        ));
        let strings = self.temporary();
        self.emit(Instruction::GetTemplateObject { to: strings, template: site });
        for substitution in &template.substitutions {
            self.value(substitution);
        }
        let count = Count(self.mark().register - strings);
        self.evaluate_call(span, tag, function, count, flags, to);
    }

    /// <https://tc39.es/ecma262/#sec-new-operator-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-evaluatenew>
    #[doc(alias = "EvaluateNew")]
    pub(super) fn new_expression(&mut self, span: Span, callee: &Expression, arguments: &[Argument], to: Register) {
        let constructor = self.call_registers(to);
        self.expression(callee, constructor);
        let (count, flags) = self.argument_list(arguments);
        self.quote_next(callee.span);
        self.at(span.start).emit(Instruction::Construct { to, callee: constructor, count, flags });
    }

    pub(super) fn super_call(&mut self, span: Span, arguments: &[Argument], to: Register) {
        self.require_this_environment();
        let constructor = self.call_registers(to);
        self.emit(Instruction::GetNewTarget { to: constructor + 1 });
        self.emit(Instruction::GetSuperConstructor { to: constructor });
        let (count, flags) = self.argument_list(arguments);
        self.at(span.start).emit(Instruction::Construct {
            to,
            callee: constructor,
            count,
            flags: flags | CallFlags::THIS,
        });
        self.emit(Instruction::BindThisValue { value: to });
    }

    /// <https://tc39.es/ecma262/#sec-import-call-runtime-semantics-evaluation>
    pub(super) fn import_call(
        &mut self,
        span: Span,
        specifier: &Expression,
        options: Option<&Expression>,
        to: Register,
    ) {
        self.expression(specifier, to);
        let options_value = self.temporary();
        match options {
            Some(options) => self.expression(options, options_value),
            None => self.load_undefined(options_value),
        }
        self.at(span.start).emit(Instruction::EvaluateImportCall { to, specifier: to, options: options_value });
    }
}
