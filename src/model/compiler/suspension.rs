//! `yield`, `yield*` (15.5.5) and the iterator operations that may have to await.

use super::Compiler;
use super::announcing::operation;
use super::control::{Exit, PendingCompletion};
use crate::ground::syntax::tree::{Expression, FunctionKind, Span};
use crate::model::bytecode::{CallFlags, CertainError, Count, Instruction, Label, Part, Register};
use crate::model::execution::coroutine::ResumptionKind;
use crate::model::operations::IteratorKind;
use crate::model::types::{Name, name};

impl Compiler<'_> {
    fn get_generator_kind(&mut self) -> IteratorKind {
        let kind =
            if self.body.code.kind == FunctionKind::AsyncGenerator { IteratorKind::Async } else { IteratorKind::Sync };
        self.enter_operation(operation("GetGeneratorKind", "sec-getgeneratorkind"), |_| Vec::new());
        self.leave_operation(|_| Part::of(kind));
        kind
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
    pub(super) fn yield_expression(&mut self, span: Span, argument: Option<&Expression>, to: Register) {
        match argument {
            Some(argument) => self.expression(argument, to),
            None => self.load_undefined(to),
        }
        let (received, normal, thrown) = (self.temporaries(2), self.new_label(), self.new_label());
        self.at(span.start).yield_value(to, received);
        self.jump_on_resumption(received, ResumptionKind::Normal, true, normal);
        self.jump_on_resumption(received, ResumptionKind::Throw, true, thrown);
        self.exit(Exit::Return(received));
        self.place(thrown);
        self.emit(Instruction::Throw { value: received });
        self.place(normal);
        self.copy(to, received);
    }

    /// Leaves the completion that resumes the generator in the two registers from `received`.
    fn yield_value(&mut self, value: Register, received: Register) {
        self.enter_operation(operation("Yield", "sec-yield"), |_| vec![Part::Value(value)]);
        if self.get_generator_kind() == IteratorKind::Async {
            self.emit(Instruction::Await { to: value, value });
            self.async_generator_yield(received, value);
        } else {
            self.emit(Instruction::GeneratorYield { received, value, is_result: false });
        }
        self.leave_operation(|_| Part::Resumption(received));
    }

    fn async_generator_yield(&mut self, received: Register, value: Register) {
        self.enter_operation(operation("AsyncGeneratorYield", "sec-asyncgeneratoryield"), |_| vec![Part::Value(value)]);
        self.emit(Instruction::AsyncGeneratorYield { received, value });
        self.async_generator_unwrap_yield_resumption(received);
        self.leave_operation(|_| Part::Resumption(received));
    }

    fn async_generator_unwrap_yield_resumption(&mut self, received: Register) {
        self.enter_operation(
            operation("AsyncGeneratorUnwrapYieldResumption", "sec-asyncgeneratorunwrapyieldresumption"),
            |_| vec![Part::Resumption(received)],
        );
        let end = self.new_label();
        self.jump_on_resumption(received, ResumptionKind::Return, false, end);
        self.try_catch(
            received,
            |this| this.emit(Instruction::Await { to: received, value: received }),
            |this| this.load(received + 1, ResumptionKind::Throw as i32),
        );
        self.place(end);
        self.leave_operation(|_| Part::Resumption(received));
    }

    /// Hands each completion that resumes this generator to the inner iterator, until that is done.
    pub(super) fn yield_star(&mut self, span: Span, argument: &Expression, result: Register) {
        let kind = self.get_generator_kind();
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
            self.emit(Instruction::IteratorValue { to: result, result });
            self.async_generator_yield(received, result);
        } else {
            self.emit(Instruction::GeneratorYield { received, value: result, is_result: true });
        }
        self.jump(top);

        self.place(no_throw);
        self.iterator_close(record, kind, None);
        self.emit(Instruction::ThrowError { error: CertainError::IteratorHasNoThrow });

        self.place(no_return);
        self.await_if_async(kind, received);
        self.exit(Exit::Return(received));

        self.place(inner_is_done);
        self.emit(Instruction::IteratorValue { to: result, result });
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
            let count = Count(argument.is_some().into());
            this.emit_call(Instruction::Call { to, callee, count, flags: CallFlags::THIS | CallFlags::PLAIN }, to);
        });
        self.await_if_async(kind, to);
        self.emit(Instruction::RequireIteratorResult { value: to });
    }

    pub(super) fn jump_if_complete(&mut self, result: Register, target: Label) {
        self.with_temporaries(|this| {
            let done = this.temporary();
            this.emit(Instruction::IteratorComplete { to: done, result });
            this.emit(Instruction::JumpIfTrue { value: done, target });
        });
    }

    /// Closes an iterator that is not done. With no `completion`, that is a normal one.
    pub(super) fn iterator_close(
        &mut self,
        record: Register,
        kind: IteratorKind,
        completion: Option<PendingCompletion>,
    ) {
        if kind == IteratorKind::Sync {
            return self.emit(Instruction::IteratorClose { record, pending: completion.map(|it| it.kind) });
        }
        let end = self.new_label();
        self.emit(Instruction::JumpIfTrue { value: record + 2, target: end });
        self.async_iterator_close(record, completion);
        self.place(end);
    }

    fn async_iterator_close(&mut self, record: Register, completion: Option<PendingCompletion>) {
        let shown = || completion.map_or_else(|| Part::word("empty"), |it| Part::Pending(it.kind));
        self.enter_operation(operation("AsyncIteratorClose", "sec-asynciteratorclose"), |_| {
            vec![Part::Iterator(record), shown()]
        });
        let call_return = |this: &mut Self| {
            let (method, end) = (this.temporary(), this.new_label());
            this.get_method_or_jump(method, record, &name!("return"), end);
            this.call_iterator_method(method, record, None, IteratorKind::Async, method);
            this.place(end);
        };
        // A pending throw wins over anything that closing throws.
        let call_quietly = |this: &mut Self| {
            let ignored = this.temporary();
            this.try_catch(ignored, call_return, |_| {});
        };
        match completion {
            Some(completion) => self.branch_on_throw(completion, call_quietly, call_return),
            None => call_return(self),
        }
        self.leave_operation(|_| shown());
    }
}
