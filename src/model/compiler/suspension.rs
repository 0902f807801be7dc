//! `yield`, `yield*` (15.5.5) and the iterator operations that may have to await.

use super::Compiler;
use super::control::{Exit, PendingCompletion};
use crate::ground::syntax::tree::{Expression, FunctionKind, Span};
use crate::model::bytecode::{CallFlags, CertainError, Count, Instruction, Label, Register};
use crate::model::execution::coroutine::ResumptionKind;
use crate::model::operations::IteratorKind;
use crate::model::types::{Name, name};

impl Compiler<'_> {
    /// <https://tc39.es/ecma262/#sec-getgeneratorkind>
    #[doc(alias = "GetGeneratorKind")]
    fn generator_kind(&self) -> IteratorKind {
        if self.body.code.kind == FunctionKind::AsyncGenerator { IteratorKind::Async } else { IteratorKind::Sync }
    }

    fn await_if_async(&mut self, kind: IteratorKind, value: Register) {
        if kind == IteratorKind::Async {
            self.emit(Instruction::Await { to: value, value });
        }
    }

    fn jump_on_resumption(&mut self, received: Register, kind: ResumptionKind, is: bool, target: Label) {
        self.jump_on_kind(received + 1, kind as i16, is, target);
    }

    /// <https://tc39.es/ecma262/#sec-generator-function-definitions-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-yield>
    #[doc(alias = "Yield")]
    pub(super) fn yield_expression(&mut self, span: Span, argument: Option<&Expression>, to: Register) {
        match argument {
            Some(argument) => self.expression(argument, to),
            None => self.load_undefined(to),
        }
        let (received, normal, thrown) = (self.temporaries(2), self.new_label(), self.new_label());
        self.at(span.start);
        if self.generator_kind() == IteratorKind::Async {
            self.emit(Instruction::Await { to, value: to });
            self.async_generator_yield(received, to);
        } else {
            self.emit(Instruction::GeneratorYield { received, value: to, is_result: false });
        }
        self.jump_on_resumption(received, ResumptionKind::Normal, true, normal);
        self.jump_on_resumption(received, ResumptionKind::Throw, true, thrown);
        self.exit(Exit::Return(received));
        self.place(thrown);
        self.emit(Instruction::Throw { value: received });
        self.place(normal);
        self.copy(to, received);
    }

    /// <https://tc39.es/ecma262/#sec-asyncgeneratorunwrapyieldresumption>
    #[doc(alias = "AsyncGeneratorUnwrapYieldResumption")]
    fn async_generator_yield(&mut self, received: Register, value: Register) {
        let end = self.new_label();
        self.emit(Instruction::AsyncGeneratorYield { received, value });
        self.jump_on_resumption(received, ResumptionKind::Return, false, end);
        self.try_catch(
            received,
            |this| this.emit(Instruction::Await { to: received, value: received }),
            |this| this.load(received + 1, ResumptionKind::Throw as i32),
        );
        self.place(end);
    }

    /// Hands each completion that resumes this generator to the inner iterator, until that is done.
    pub(super) fn yield_star(&mut self, span: Span, argument: &Expression, result: Register) {
        let kind = self.generator_kind();
        let (record, received, method) = (self.temporaries(3), self.temporaries(2), self.temporary());
        let [not_normal, not_thrown, call, inner_is_done, no_throw, no_return, end] =
            [(); 7].map(|()| self.new_label());
        self.expression(argument, result);
        self.quote_next(argument.span);
        self.at(span.start).emit(Instruction::GetIterator { record, value: result, kind });
        self.load_undefined(received);
        self.load(received + 1, ResumptionKind::Normal as i32);

        let top = self.label_here();
        self.jump_on_resumption(received, ResumptionKind::Normal, false, not_normal);
        self.copy(method, record + 1);
        self.jump(call);
        self.place(not_normal);
        self.jump_on_resumption(received, ResumptionKind::Throw, false, not_thrown);
        self.get_method_or_jump(method, record, &name!("throw"), no_throw);
        self.jump(call);
        self.place(not_thrown);
        self.get_method_or_jump(method, record, &name!("return"), no_return);

        self.place(call);
        self.call_iterator_method(method, record, Some(received), kind, result);
        self.jump_if_complete(result, inner_is_done);
        if kind == IteratorKind::Async {
            self.iterator_value(result);
            self.async_generator_yield(received, result);
        } else {
            self.emit(Instruction::GeneratorYield { received, value: result, is_result: true });
        }
        self.jump(top);

        self.place(no_throw);
        self.close_normally(record, kind);
        self.emit(Instruction::ThrowError { error: CertainError::IteratorHasNoThrow });

        self.place(no_return);
        self.await_if_async(kind, received);
        self.exit(Exit::Return(received));

        self.place(inner_is_done);
        self.iterator_value(result);
        self.jump_on_resumption(received, ResumptionKind::Return, false, end);
        self.exit(Exit::Return(result));
        self.place(end);
    }

    fn get_method_or_jump(&mut self, to: Register, object: Register, name: &Name, if_missing: Label) {
        let name = self.name_index(name);
        self.emit(Instruction::GetMethod { to, object, name });
        self.emit(Instruction::JumpIfUndefined { value: to, is: true, target: if_missing });
    }

    /// Calls `next`, `throw` or `return`, and leaves an iterator result in `to`.
    pub(super) fn call_iterator_method(
        &mut self,
        method: Register,
        iterator: Register,
        argument: Option<Register>,
        kind: IteratorKind,
        to: Register,
    ) {
        self.with_temporaries(|this| {
            let callee = this.temporaries(3);
            this.copy(callee, method);
            this.copy(callee + 1, iterator);
            argument.inspect(|&argument| this.copy(callee + 2, argument));
            this.emit(Instruction::Call {
                to,
                callee,
                count: Count(argument.is_some().into()),
                flags: CallFlags::THIS,
            });
        });
        self.await_if_async(kind, to);
        self.emit(Instruction::RequireIteratorResult { value: to });
    }

    pub(super) fn jump_if_complete(&mut self, result: Register, target: Label) {
        self.with_temporaries(|this| {
            let (done, property) = (this.temporary(), this.property_site(&name!("done")));
            this.emit(Instruction::GetProperty { to: done, object: result, property });
            this.emit(Instruction::JumpIf { value: done, is: true, target });
        });
    }

    /// Replaces an iterator result with its value.
    pub(super) fn iterator_value(&mut self, result: Register) {
        let property = self.property_site(&name!("value"));
        self.emit(Instruction::GetProperty { to: result, object: result, property });
    }

    /// Closes an iterator that is not done. A pending throw wins over anything that closing throws.
    ///
    /// <https://tc39.es/ecma262/#sec-asynciteratorclose>
    #[doc(alias = "AsyncIteratorClose")]
    pub(super) fn iterator_close(&mut self, record: Register, kind: IteratorKind, completion: PendingCompletion) {
        let close_quietly = |this: &mut Self| match kind {
            IteratorKind::Sync => this.emit(Instruction::IteratorClose { record, after_throw: true }),
            IteratorKind::Async => {
                let ignored = this.temporary();
                this.try_catch(ignored, |this| this.close_normally(record, kind), |_| {});
            }
        };
        self.branch_on_throw(completion, close_quietly, |this| this.close_normally(record, kind));
    }

    fn close_normally(&mut self, record: Register, kind: IteratorKind) {
        if kind == IteratorKind::Sync {
            return self.emit(Instruction::IteratorClose { record, after_throw: false });
        }
        let (method, end) = (self.temporary(), self.new_label());
        self.emit(Instruction::JumpIf { value: record + 2, is: true, target: end });
        self.get_method_or_jump(method, record, &name!("return"), end);
        self.call_iterator_method(method, record, None, kind, method);
        self.place(end);
    }
}
