//! Iteration statements (14.7).

use super::Compiler;
use super::announcing::operation;
use super::control::Control;
use super::patterns::Binder;
use super::statements::dispose_kind;
use crate::ground::syntax::semantics::Declaration;
use crate::ground::syntax::tree::{
    Expression, For, ForHead, ForInOf, ForInitializer, Identifier, IterationKind, Span, Statement, VariableKind,
    Variables,
};
use crate::model::bytecode::{Instruction, Label, Part, Register};
use crate::model::compiler::vocabulary::{BindingKind, Purpose};
use crate::model::door::{ask_optimizer, optimizer_agrees};
use crate::model::events::shown::words::{list, variant_word};
use crate::model::events::{Form, Op};
use crate::model::operations::IteratorKind;
use crate::model::types::Name;

fn names(identifiers: &[Identifier]) -> Part {
    Part::Fixed(list(identifiers.iter().map(|identifier| &identifier.name)))
}

fn iterator_kind(parts: &ForInOf) -> IteratorKind {
    if parts.kind == IterationKind::AsyncIterate { IteratorKind::Async } else { IteratorKind::Sync }
}

/// The iterator of a `for`-`in` has no record around it.
fn iterator_part(parts: &ForInOf, record: Register) -> Part {
    if parts.kind == IterationKind::Enumerate { Part::Enumerator(record) } else { Part::Iterator(record) }
}

impl Compiler<'_> {
    fn continuable(&mut self, labels: Vec<Name>, compile: impl FnOnce(&mut Self)) {
        let target = self.new_label();
        self.body.is_turn_next = true;
        self.within(Control::Continue { labels, target }, compile);
        self.place(target);
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-loopevaluation>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-dowhileloopevaluation>
    #[doc(alias = "DoWhileLoopEvaluation")]
    pub(super) fn do_while_loop(&mut self, body: &Statement, test: &Expression, labels: Vec<Name>) {
        let top = self.label_here();
        self.continuable(labels, |this| this.statement(body));
        self.jump_if(test, true, top);
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-whileloopevaluation>
    #[doc(alias = "WhileLoopEvaluation")]
    pub(super) fn while_loop(&mut self, test: &Expression, body: &Statement, labels: Vec<Name>) {
        self.repeat_while(Some(test), |this| this.continuable(labels, |this| this.statement(body)));
    }

    /// The "Repeat" of a loop that begins each turn with its test.
    fn repeat_while(&mut self, test: Option<&Expression>, turn: impl FnOnce(&mut Self)) {
        let (top, start, end) = (self.label_here(), self.position(), self.new_label());
        test.inspect(|test| self.jump_if(test, false, end));
        let (place, tested, body) = (self.offset, start..self.position(), self.label_here());
        turn(self);
        if !optimizer_agrees!(compiling::repeat_test(self, &tested, body)) {
            self.at(place).jump(top);
        }
        self.at(place).place(end);
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-forloopevaluation>
    #[doc(alias = "ForLoopEvaluation")]
    pub(super) fn for_loop(&mut self, parts: &For, span: Span, labels: Vec<Name>) {
        let run = |this: &mut Self, per_iteration_bindings: &[Identifier]| {
            this.for_body_evaluation(parts, per_iteration_bindings, labels)
        };
        match &parts.initializer {
            Some(ForInitializer::Variables(variables)) if variables.kind != VariableKind::Var => {
                self.enter_loop_environment(variables, span, None);
                self.disposing_afterwards(dispose_kind(variables), |this| {
                    this.variables(variables);
                    let lets = Declaration::Variables(variables).bound_names();
                    run(this, if variables.kind == VariableKind::Let { &lets } else { &[] });
                });
                return self.leave_environment();
            }
            Some(ForInitializer::Variables(variables)) => self.variables(variables),
            Some(ForInitializer::Expression(expression)) => self.effect(expression),
            None => {}
        }
        run(self, &[]);
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-fordeclarationbindinginstantiation>
    #[doc(alias = "ForDeclarationBindingInstantiation")]
    fn enter_loop_environment(&mut self, variables: &Variables, span: Span, announced: Option<Op>) {
        let declaration = Declaration::Variables(variables);
        self.at(variables.span.start).new_declarative_environment(Purpose::Loop, span);
        announced.inspect(|&op| self.emit_for_observers(Instruction::Announce { op }));
        declaration.bound_names().iter().for_each(|declared| self.create_lexical_binding(declared, declaration));
        self.enter_environment();
    }

    /// `iterationResult` is the register `body.completion`, which only a script or an eval has. `reset_completion` made it
    /// undefined when the statement began (step 1). A statement in the body stores its value there, and one whose value is
    /// empty leaves it alone. That is step 3.d, and the UpdateEmpty of 3.c.
    fn for_body_evaluation(&mut self, parts: &For, per_iteration_bindings: &[Identifier], labels: Vec<Name>) {
        let (head, test, increment) = (self.offset, parts.test.as_ref(), parts.update.as_ref());
        self.enter_loop_operation(operation("ForBodyEvaluation", "sec-forbodyevaluation"), |_| {
            let (test, increment) = (Part::source_or_empty(test), Part::source_or_empty(increment));
            vec![test, increment, Part::Source(parts.body.span), names(per_iteration_bindings), Part::of(&labels)]
        });
        self.create_per_iteration_environment(per_iteration_bindings);
        // Step 3, whose test is 3.a.
        self.repeat_while(test, |this| {
            // Steps 3.b and 3.c. `continue` jumps to the end of this, and any other abrupt completion out of the loop.
            this.continuable(labels, |this| this.statement(&parts.body));
            // Steps 3.e and 3.f.
            this.at(head).create_per_iteration_environment(per_iteration_bindings);
            increment.inspect(|increment| this.effect(increment));
        });
        self.leave_operation(Self::iteration_result);
    }

    fn create_per_iteration_environment(&mut self, bindings: &[Identifier]) {
        if bindings.is_empty() {
            self.enter_operation(
                operation("CreatePerIterationEnvironment", "sec-createperiterationenvironment"),
                |_| vec![names(bindings)],
            );
            self.leave_operation(|_| Part::word("unused"));
        } else if self.has_record(self.scope) {
            self.emit(
                ask_optimizer!(compiling::per_iteration_copy(self))
                    .unwrap_or(Instruction::CreatePerIterationEnvironment),
            );
        }
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-forinofloopevaluation>
    /// <https://tc39.es/ecma262/#sec-initializers-in-forin-statement-heads>
    #[doc(alias = "ForInOfLoopEvaluation")]
    pub(super) fn for_in_of_loop(&mut self, parts: &ForInOf, span: Span, labels: Vec<Name>) {
        let (record, value) = (self.temporaries(3), self.temporary());
        let mut uninitialized = Vec::new();
        match &parts.head {
            ForHead::Variables(variables) if variables.kind == VariableKind::Var => self.variables(variables),
            ForHead::Variables(variables) => uninitialized = Declaration::Variables(variables).bound_names(),
            ForHead::Target(_) => {}
        }
        let on_break = self.new_label();
        self.for_in_of_head_evaluation(&uninitialized, parts, value, record, on_break);
        self.for_in_of_body_evaluation(parts, span, record, value, labels);
        self.place(on_break);
    }

    /// Evaluates the subject into `value`, with the loop's own names in their dead zone, and makes its iterator.
    fn for_in_of_head_evaluation(
        &mut self,
        uninitialized: &[Identifier],
        parts: &ForInOf,
        value: Register,
        record: Register,
        on_break: Label,
    ) {
        let subject = &parts.subject;
        self.enter_operation(
            operation("ForIn/OfHeadEvaluation", "sec-runtime-semantics-forinofheadevaluation"),
            |_| vec![names(uninitialized), Part::Source(subject.span), Part::Fixed(variant_word(parts.kind))],
        );
        self.with_temporaries(|this| {
            if uninitialized.is_empty() {
                return this.expression(subject, value);
            }
            this.new_declarative_environment(Purpose::LoopSubject, subject.span);
            uninitialized.iter().for_each(|declared| this.create_mutable_binding(declared, BindingKind::Placeholder));
            this.enter_environment();
            this.expression(subject, value);
            this.leave_environment();
        });
        self.at(subject.span.start);
        if parts.kind == IterationKind::Enumerate {
            let has_properties = self.new_label();
            self.emit(Instruction::JumpIfNullish { value, is: false, target: has_properties });
            if self.announces_operations {
                self.emit_leave(Part::text("a break completion"));
            }
            self.jump(on_break);
            self.place(has_properties);
            self.emit(Instruction::EnumerateObjectProperties { to: record, value });
        } else {
            self.quote_next(subject.span);
            self.emit(Instruction::GetIterator { record, value, kind: iterator_kind(parts) });
        }
        self.leave_operation(|_| iterator_part(parts, record));
    }

    fn for_in_of_body_evaluation(
        &mut self,
        parts: &ForInOf,
        span: Span,
        record: Register,
        value: Register,
        labels: Vec<Name>,
    ) {
        self.enter_loop_operation(
            operation(
                "ForIn/OfBodyEvaluation",
                "sec-runtime-semantics-forin-div-ofbodyevaluation-lhs-stmt-iterator-lhskind-labelset",
            ),
            |_| {
                let (lhs, lhs_kind) = match &parts.head {
                    ForHead::Target(target) => (target.span(), "assignment"),
                    ForHead::Variables(it) if it.kind == VariableKind::Var => (it.declarators[0].span, "var-binding"),
                    ForHead::Variables(it) => (it.span, "lexical-binding"),
                };
                let kind = Part::word(if parts.kind == IterationKind::Enumerate { "enumerate" } else { "iterate" });
                let (lhs, statement) = (Part::Source(lhs), Part::Source(parts.body.span));
                let always =
                    [lhs, statement, iterator_part(parts, record), kind, Part::word(lhs_kind), Part::of(&labels)];
                always
                    .into_iter()
                    .chain((parts.kind == IterationKind::AsyncIterate).then(|| Part::word("async")))
                    .collect()
            },
        );
        let on_done = self.new_label();
        let turns = |this: &mut Self| {
            let top = this.label_here();
            this.at(parts.subject.span.start).next_value(parts.kind, value, record, on_done);
            this.continuable(labels, |this| this.with_temporaries(|this| this.for_in_of_iteration(parts, span, value)));
            this.at(span.start).jump(top);
        };
        if parts.kind == IterationKind::Enumerate {
            turns(self);
        } else {
            self.try_finally(turns, |this, status| this.iterator_close(record, iterator_kind(parts), Some(status)));
        }
        self.place(on_done);
        self.leave_operation(Self::iteration_result);
    }

    /// Steps 8.a to 8.f of ForIn/OfBodyEvaluation.
    fn next_value(&mut self, kind: IterationKind, to: Register, record: Register, on_done: Label) {
        match kind {
            IterationKind::Enumerate => self.emit(Instruction::NextPropertyKey { to, iterator: record, on_done }),
            IterationKind::Iterate => {
                self.emit(
                    ask_optimizer!(compiling::next_value(self, to, record, on_done))
                        .unwrap_or(Instruction::NextValue { to, record, on_done }),
                )
            }
            IterationKind::AsyncIterate => {
                // An iterator that fails is not closed.
                self.load(record + 2, true);
                self.call_iterator_method(record + 1, record, None, IteratorKind::Async, to);
                self.jump_if_complete(to, on_done);
                self.emit(Instruction::IteratorValue { to, result: to });
                self.load(record + 2, false);
            }
        }
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-fordeclarationbindinginitialization>
    /// <https://tc39.es/ecma262/#sec-for-in-and-for-of-statements-runtime-semantics-evaluation>
    #[doc(alias = "ForDeclarationBindingInitialization")]
    fn for_in_of_iteration(&mut self, parts: &ForInOf, span: Span, value: Register) {
        let (target, lexical) = match &parts.head {
            ForHead::Target(target) => (target, None),
            ForHead::Variables(it) => (&it.declarators[0].target, Some(it).filter(|it| it.kind != VariableKind::Var)),
        };
        let Some(variables) = lexical else {
            self.piece(Form::LoopValue, target.span(), |this| this.destructure(target, Binder::Assign, value));
            return self.statement(&parts.body);
        };
        self.enter_loop_environment(variables, span, Some(Op::ForDeclarationBindingInstantiation));
        self.disposing_afterwards(dispose_kind(variables), |this| {
            dispose_kind(variables).inspect(|&kind| this.emit(Instruction::AddDisposableResource { value, kind }));
            this.piece(Form::LoopValue, target.span(), |this| this.destructure(target, Binder::Initialize, value));
            this.statement(&parts.body);
        });
        self.leave_environment();
    }
}
