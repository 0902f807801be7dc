//! Iteration statements (14.7).

use super::Compiler;
use super::control::Control;
use super::patterns::Binder;
use super::statements::dispose_kind;
use crate::ground::syntax::semantics::Declaration;
use crate::ground::syntax::tree::{
    Expression, For, ForHead, ForInOf, ForInitializer, IterationKind, Span, Statement, VariableKind, Variables,
};
use crate::model::bytecode::{Instruction, Label, Register};
use crate::model::compiler::vocabulary::{BindingKind, Purpose};
use crate::model::door::ask_optimizer;
use crate::model::events::Op;
use crate::model::operations::IteratorKind;
use crate::model::types::Name;

impl Compiler<'_> {
    fn continuable(&mut self, labels: Vec<Name>, compile: impl FnOnce(&mut Self)) {
        let target = self.new_label();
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

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-forloopevaluation>
    #[doc(alias = "ForLoopEvaluation")]
    pub(super) fn for_loop(&mut self, parts: &For, span: Span, labels: Vec<Name>) {
        let run = |this: &mut Self, copies| {
            this.for_body(parts.test.as_ref(), parts.update.as_ref(), &parts.body, copies, labels)
        };
        match &parts.initializer {
            Some(ForInitializer::Variables(variables)) if variables.kind != VariableKind::Var => {
                self.enter_loop_environment(variables, span, None);
                self.disposing_afterwards(dispose_kind(variables), |this| {
                    this.variables(variables);
                    run(this, variables.kind == VariableKind::Let);
                });
                return self.leave_environment();
            }
            Some(ForInitializer::Variables(variables)) => self.variables(variables),
            Some(ForInitializer::Expression(expression)) => self.effect(expression),
            None => {}
        }
        run(self, false);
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

    /// With `copies_bindings`, each iteration gets its own record. The test comes last, so a turn takes one jump.
    ///
    /// <https://tc39.es/ecma262/#sec-forbodyevaluation>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-whileloopevaluation>
    #[doc(alias = "ForBodyEvaluation", alias = "WhileLoopEvaluation")]
    pub(super) fn for_body(
        &mut self,
        test: Option<&Expression>,
        increment: Option<&Expression>,
        body: &Statement,
        copies_bindings: bool,
        labels: Vec<Name>,
    ) {
        let (head, before_test) = (self.offset, self.new_label());
        let copy =
            ask_optimizer!(compiling::per_iteration_copy(self)).unwrap_or(Instruction::CreatePerIterationEnvironment);
        let copy = (copies_bindings && self.has_record(self.scope)).then_some(copy);
        copy.inspect(|&copy| self.emit(copy));
        self.jump(before_test);
        let top = self.label_here();
        self.continuable(labels, |this| this.statement(body));
        copy.inspect(|&copy| self.at(head).emit(copy));
        increment.inspect(|increment| self.effect(increment));
        self.place(before_test);
        match test {
            Some(test) => self.jump_if(test, true, top),
            None => self.at(head).jump(top),
        }
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-forinofloopevaluation>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-forin-div-ofbodyevaluation-lhs-stmt-iterator-lhskind-labelset>
    #[doc(alias = "ForInOfLoopEvaluation", alias = "ForIn/OfBodyEvaluation")]
    pub(super) fn for_in_of_loop(&mut self, parts: &ForInOf, span: Span, labels: Vec<Name>) {
        let kind = if parts.kind == IterationKind::AsyncIterate { IteratorKind::Async } else { IteratorKind::Sync };
        let (record, value, on_done) = (self.temporaries(3), self.temporary(), self.new_label());
        self.for_in_of_head(parts, value);
        let turns = |this: &mut Self| {
            let top = this.label_here();
            this.at(parts.subject.span.start);
            match parts.kind {
                IterationKind::Enumerate => {
                    this.emit(Instruction::NextPropertyKey { to: value, iterator: record, on_done })
                }
                IterationKind::Iterate => this.emit(Instruction::IteratorStepValue { to: value, record, on_done }),
                IterationKind::AsyncIterate => this.async_iterator_step_value(value, record, on_done),
            }
            this.continuable(labels, |this| this.with_temporaries(|this| this.for_in_of_iteration(parts, span, value)));
            this.at(span.start).jump(top);
        };
        self.at(parts.subject.span.start);
        if parts.kind == IterationKind::Enumerate {
            self.emit(Instruction::EnumerateObjectProperties { to: record, value });
            turns(self);
        } else {
            self.quote_next(parts.subject.span);
            self.emit(Instruction::GetIterator { record, value, kind });
            self.try_finally(turns, |this, completion| this.iterator_close(record, kind, completion));
        }
        self.place(on_done);
    }

    /// Evaluates the subject, with the loop's own names in their dead zone.
    ///
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-forinofheadevaluation>
    /// <https://tc39.es/ecma262/#sec-initializers-in-forin-statement-heads>
    #[doc(alias = "ForIn/OfHeadEvaluation")]
    fn for_in_of_head(&mut self, parts: &ForInOf, to: Register) {
        let mut uninitialized = Vec::new();
        match &parts.head {
            ForHead::Variables(variables) if variables.kind == VariableKind::Var => self.variables(variables),
            ForHead::Variables(variables) => uninitialized = Declaration::Variables(variables).bound_names(),
            ForHead::Target(_) => {}
        }
        if uninitialized.is_empty() {
            return self.expression(&parts.subject, to);
        }
        self.with_temporaries(|this| {
            this.new_declarative_environment(Purpose::LoopSubject, parts.subject.span);
            uninitialized.iter().for_each(|declared| this.create_mutable_binding(declared, BindingKind::Placeholder));
            this.enter_environment();
            this.expression(&parts.subject, to);
            this.leave_environment();
        });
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
            self.destructure(target, Binder::Assign, value);
            return self.statement(&parts.body);
        };
        self.enter_loop_environment(variables, span, Some(Op::ForDeclarationBindingInstantiation));
        self.disposing_afterwards(dispose_kind(variables), |this| {
            dispose_kind(variables).inspect(|&kind| this.emit(Instruction::AddDisposableResource { value, kind }));
            this.destructure(target, Binder::Initialize, value);
            this.statement(&parts.body);
        });
        self.leave_environment();
    }

    fn async_iterator_step_value(&mut self, to: Register, record: Register, on_done: Label) {
        // An iterator that fails is not closed.
        self.load(record + 2, true);
        self.call_iterator_method(record + 1, record, None, IteratorKind::Async, to);
        self.jump_if_complete(to, on_done);
        self.iterator_value(to);
        self.load(record + 2, false);
    }
}
