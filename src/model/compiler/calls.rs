//! Calls, `new`, `super()` and `import()` (13.3), and which calls are in tail position (15.10).

use super::Compiler;
use super::announcing::operation;
use super::assignment::Reference;
use super::emitter::append;
use crate::ground::syntax::tree::{Argument, Expression, ExpressionKind as Kind, MemberProperty, Span, Template};
use crate::model::bytecode::{
    CallFlags, Count, Gathering, Instruction, Part, ReferenceParts, Register, Site, TemplateIndex, TemplateSite,
};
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

/// What is called, once it has been evaluated.
struct Callee {
    /// The function. The next register has its `this`, if the flags say so.
    function: Register,
    flags: CallFlags,
    reference: Option<ReferenceParts>,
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
        let mut evaluated = self.callee(callee, function);
        if optional {
            self.end_chain_if_nullish(function);
        } else if matches!(&callee.without_parentheses().kind, Kind::Identifier(identifier) if identifier.name == "eval")
        {
            self.note_direct_eval();
            evaluated.flags |= CallFlags::EVAL;
            evaluated.flags.set(CallFlags::STRICT, self.body.strict == Strictness::Strict);
        }
        self.evaluate_call(span, callee, evaluated, to, |this| this.argument_list(arguments));
    }

    fn callee(&mut self, callee: &Expression, function: Register) -> Callee {
        let (inner, this_value) = (callee.without_parentheses(), function + 1);
        let mut evaluated = Callee { function, flags: CallFlags::empty(), reference: None };
        self.with_temporaries(|this| match &inner.kind {
            Kind::Identifier(identifier) if !this.is_watched => {
                this.at(identifier.span.start).note_name(identifier, Access::Read);
                if !optimizer_agrees!(compiling::read(this, &identifier.name, function)) {
                    let (name, strict) = (this.name_index(&identifier.name), this.body.strict);
                    this.emit(Instruction::GetNameAndThis { to: function, name, strict });
                    evaluated.flags = CallFlags::THIS;
                }
            }
            Kind::Identifier(_) | Kind::Member { .. } | Kind::SuperMember(_) => {
                this.begin_reference(callee);
                let reference = this.reference_using(inner, Access::Read, inner.span.end, Some(this_value));
                if optimizer_agrees!(compiling::get_callee(this, &reference, function)) {
                    return evaluated.flags = CallFlags::THIS;
                }
                this.get_value(&reference, function);
                if let Reference::Named { object, .. }
                | Reference::Keyed { object, .. }
                | Reference::Private { object, .. }
                | Reference::Super { parts: object, .. } = reference
                {
                    this.copy(this_value, object);
                }
                this.announce_value(callee, function);
                (evaluated.flags, evaluated.reference) = (CallFlags::THIS, this.parts_of(&reference));
            }
            Kind::OptionalChain(chain) => this.optional_chain(
                |this| evaluated.flags = this.callee(chain, function).flags,
                |this| this.load_undefined(function),
            ),
            _ => this.expression(callee, function),
        });
        evaluated
    }

    /// Evaluates the arguments into the next registers.
    ///
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-argumentlistevaluation>
    #[doc(alias = "ArgumentListEvaluation")]
    fn argument_list(&mut self, arguments: &[Argument]) -> (Count, CallFlags) {
        if arguments.len() > MAX_REGISTER_ARGUMENTS || arguments.iter().any(|argument| argument.spread.is_some()) {
            let array = self.temporary();
            self.array_literal(arguments.iter().map(Some), Gathering::List, array);
            return (Count(1), CallFlags::SPREAD);
        }
        for argument in arguments {
            self.value(&argument.value);
        }
        (Count(arguments.len() as u16), CallFlags::empty())
    }

    /// The instruction does the steps from 4 on.
    fn evaluate_call(
        &mut self,
        span: Span,
        source: &Expression,
        callee: Callee,
        to: Register,
        argument_list: impl FnOnce(&mut Self) -> (Count, CallFlags),
    ) {
        let Callee { function, mut flags, reference } = callee;
        // A direct eval is no EvaluateCall, and only the instruction can tell whether this is one.
        let is_announced = !flags.contains(CallFlags::EVAL);
        let is_tail_call = self.body.tail_calls.contains(&span);
        if is_announced {
            self.enter_operation(operation("EvaluateCall", "sec-evaluatecall"), |_| {
                let reference = reference.clone().map_or(Part::Value(function), Part::Reference);
                vec![
                    Part::Value(function),
                    reference,
                    Part::Source(Span { start: source.span.end, ..span }),
                    Part::of(is_tail_call),
                ]
            });
        }
        if let Some(reference) = reference.filter(|_| self.is_watched) {
            let site = self.site(Site::Callee { reference, is_announced });
            self.emit(Instruction::ThisOfCall { to: function + 1, site });
        }
        let (count, spread) = argument_list(self);
        flags.set(CallFlags::TAIL, is_tail_call);
        self.quote_next(source.span);
        self.at(call_offset(source))
            .emit_call(Instruction::Call { to, callee: function, count, flags: flags | spread }, to);
        if is_announced {
            self.leave_operation(|_| Part::Value(to));
        }
    }

    /// Emits a Call or a Construct, whose result goes to `to`.
    pub(super) fn emit_call(&mut self, instruction: Instruction, to: Register) {
        self.emit(instruction);
        self.emit_if_watched(Instruction::LeaveCall { value: to });
    }

    /// <https://tc39.es/ecma262/#sec-tagged-templates-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-substitutionevaluation>
    pub(super) fn tagged_template(&mut self, span: Span, tag: &Expression, template: &Template, to: Register) {
        let function = self.call_registers(to);
        let callee = self.callee(tag, function);
        let (cooked, raw) = template.strings.iter().map(|string| (string.cooked.clone(), string.raw.clone())).unzip();
        let site = TemplateIndex(append(
            &mut self.body.code.templates,
            TemplateSite { offset: template.span.start, cooked, raw },
        ));
        self.evaluate_call(span, tag, callee, to, |this| {
            let strings = this.temporary();
            this.emit(Instruction::GetTemplateObject { to: strings, template: site });
            for substitution in &template.substitutions {
                this.value(substitution);
            }
            (Count(this.mark().register - strings), CallFlags::empty())
        });
    }

    /// <https://tc39.es/ecma262/#sec-new-operator-runtime-semantics-evaluation>
    pub(super) fn evaluate_new(&mut self, span: Span, callee: &Expression, arguments: &[Argument], to: Register) {
        self.enter_operation(operation("EvaluateNew", "sec-evaluatenew"), |_| {
            let list = Span { start: callee.span.end, ..span };
            vec![
                Part::Source(callee.span),
                if list.start == list.end { Part::word("empty") } else { Part::Source(list) },
            ]
        });
        let constructor = self.call_registers(to);
        self.expression(callee, constructor);
        let (count, flags) = self.argument_list(arguments);
        self.quote_next(callee.span);
        self.at(span.start).emit_call(Instruction::Construct { to, callee: constructor, count, flags }, to);
        self.leave_operation(|_| Part::Value(to));
    }

    pub(super) fn super_call(&mut self, span: Span, arguments: &[Argument], to: Register) {
        self.require_this_environment();
        let constructor = self.call_registers(to);
        self.emit(Instruction::GetNewTarget { to: constructor + 1 });
        self.emit(Instruction::GetSuperConstructor { to: constructor });
        let (count, flags) = self.argument_list(arguments);
        let flags = flags | CallFlags::THIS;
        self.at(span.start).emit_call(Instruction::Construct { to, callee: constructor, count, flags }, to);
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
        self.enter_operation(operation("EvaluateImportCall", "sec-evaluate-import-call"), |_| {
            std::iter::once(specifier).chain(options).map(|operand| Part::Source(operand.span)).collect()
        });
        self.expression(specifier, to);
        let options_value = self.temporary();
        match options {
            Some(options) => self.expression(options, options_value),
            None => self.load_undefined(options_value),
        }
        self.at(span.start).emit(Instruction::EvaluateImportCall { to, specifier: to, options: options_value });
        self.leave_operation(|_| Part::Value(to));
    }
}
