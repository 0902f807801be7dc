//! Abrupt completions: `break`, `continue`, `return` and throws, and what must run on their way out.

use super::Compiler;
use crate::model::bytecode::{Handler, Instruction, Label, PENDING_NORMAL, PENDING_THROW, Part, Register};
use crate::model::types::Name;

/// Something that an abrupt completion passes through or ends at.
pub(super) enum Control {
    /// Passing through needs this instruction, as leaving a record does.
    Undo(Instruction),
    /// A `break` with one of these labels ends here, and so does a bare one if this is a loop or `switch`.
    Break {
        labels: Vec<Name>,
        takes_bare: bool,
        target: Label,
    },
    Continue {
        labels: Vec<Name>,
        target: Label,
    },
    /// A handler is waiting, so no call is in tail position.
    Guard,
    /// An operation that is watched, and must be seen to end.
    Operation,
    Finalizer(Finalizer),
}

/// Code that runs however a region is left. The completion waits in two registers meanwhile.
pub(super) struct Finalizer {
    completion: PendingCompletion,
    entry: Label,
    /// The ways out that have been compiled, which the completion's kind counts from [`FIRST_EXIT`].
    exits: Vec<Exit>,
}

#[derive(Clone, Copy)]
pub(super) struct PendingCompletion {
    pub(super) kind: Register,
    /// What was thrown or is being returned.
    pub(super) value: Register,
}

const FIRST_EXIT: i16 = 2;

/// A `break`, `continue` or `return` completion, which is compiled to a jump.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    /// To the label of the control at this index.
    Jump(usize, Label),
    Return(Register),
}

impl Compiler<'_> {
    /// Emits the way from here to the first finalizer that is in the way, or else to the end.
    pub(super) fn exit(&mut self, exit: Exit) {
        let controls = &self.body.controls;
        let floor = if let Exit::Jump(index, _) = exit { index } else { 0 };
        let finalizer =
            controls[floor..].iter().rposition(|it| matches!(it, Control::Finalizer(_))).map(|at| floor + at);
        if let (Exit::Return(value), None) = (exit, finalizer) {
            self.emit_if_watched(Instruction::LeaveBody { value });
            return self.emit(Instruction::Return { value });
        }
        for index in (finalizer.unwrap_or(floor)..controls.len()).rev() {
            match (&self.body.controls[index], exit) {
                (&Control::Undo(instruction), _) => self.emit(instruction),
                (Control::Operation, Exit::Return(value)) => self.emit_leave(Part::Returned(value)),
                (Control::Operation, Exit::Jump(to, _)) => {
                    let is_break = matches!(self.body.controls[to], Control::Break { .. });
                    self.emit_leave(Part::text(if is_break { "a break completion" } else { "a continue completion" }));
                }
                _ => {}
            }
        }
        match (exit, finalizer.map(|index| &mut self.body.controls[index])) {
            (_, Some(Control::Finalizer(finalizer))) => {
                let (completion, entry) = (finalizer.completion, finalizer.entry);
                let onward = if let Exit::Return(_) = exit { Exit::Return(completion.value) } else { exit };
                if !finalizer.exits.contains(&onward) {
                    finalizer.exits.push(onward);
                }
                let index = finalizer.exits.iter().position(|&known| known == onward).unwrap_or_default();
                if let Exit::Return(value) = exit {
                    self.copy(completion.value, value);
                }
                self.load(completion.kind, i32::from(FIRST_EXIT) + index as i32);
                self.jump(entry);
            }
            (Exit::Jump(_, target), _) => self.jump(target),
            (Exit::Return(_), _) => {}
        }
    }

    /// <https://tc39.es/ecma262/#sec-break-statement-runtime-semantics-evaluation>
    pub(super) fn break_statement(&mut self, label: Option<&Name>) {
        self.exit_to(|control| match control {
            Control::Break { labels, takes_bare, target } => {
                label.map_or(*takes_bare, |it| labels.contains(it)).then_some(*target)
            }
            _ => None,
        });
    }

    /// <https://tc39.es/ecma262/#sec-continue-statement-runtime-semantics-evaluation>
    pub(super) fn continue_statement(&mut self, label: Option<&Name>) {
        self.exit_to(|control| match control {
            Control::Continue { labels, target } => label.is_none_or(|it| labels.contains(it)).then_some(*target),
            _ => None,
        });
    }

    fn exit_to(&mut self, target_of: impl Fn(&Control) -> Option<Label>) {
        let mut controls = self.body.controls.iter().enumerate().rev();
        if let Some(exit) = controls.find_map(|(index, control)| Some(Exit::Jump(index, target_of(control)?))) {
            self.exit(exit);
        }
    }

    pub(super) fn within<T>(&mut self, control: Control, compile: impl FnOnce(&mut Self) -> T) -> T {
        self.body.controls.push(control);
        let result = compile(self);
        self.body.controls.pop();
        result
    }

    /// Whether nothing is left to do in this context after a call here returns.
    pub(super) fn nothing_is_pending(&self) -> bool {
        !self.body.controls.iter().any(|control| matches!(control, Control::Guard | Control::Finalizer(_)))
    }

    /// Sends a throw from `start` up to here to `target`, with the records of here.
    pub(super) fn add_handler(&mut self, start: u32, scope_depth: u16, target: Label, exception: Register) {
        let (end, operation_depth) = (self.position(), self.body.operation_depth);
        self.body.code.handlers.push(Handler {
            start,
            end,
            target,
            exception,
            scope_depth,
            operation_depth,
            to_earlier: 0,
        });
    }

    /// Compiles `guarded`, and `handler` for when it throws into `exception`.
    pub(super) fn try_catch(
        &mut self,
        exception: Register,
        guarded: impl FnOnce(&mut Self),
        handler: impl FnOnce(&mut Self),
    ) {
        let (start, on_throw, end) = (self.position(), self.new_label(), self.new_label());
        self.within(Control::Guard, guarded);
        self.add_handler(start, self.body.scope_depth, on_throw, exception);
        self.jump(end);
        self.place(on_throw);
        handler(self);
        self.place(end);
    }

    /// Compiles `guarded`, and `finalize` once for every way out of it.
    pub(super) fn try_finally(
        &mut self,
        guarded: impl FnOnce(&mut Self),
        finalize: impl FnOnce(&mut Self, PendingCompletion),
    ) {
        self.with_temporaries(|this| {
            let completion = PendingCompletion { kind: this.temporary(), value: this.temporary() };
            let (start, on_throw, entry, end) = (this.position(), this.new_label(), this.new_label(), this.new_label());
            this.body.controls.push(Control::Finalizer(Finalizer { completion, entry, exits: Vec::new() }));
            guarded(this);
            let Some(Control::Finalizer(Finalizer { exits, .. })) = this.body.controls.pop() else { return };
            this.add_handler(start, this.body.scope_depth, on_throw, completion.value);
            this.load(completion.kind, i32::from(PENDING_NORMAL));
            this.jump(entry);
            this.place(on_throw);
            this.load(completion.kind, i32::from(PENDING_THROW));

            this.place(entry);
            finalize(this, completion);

            this.jump_on_kind(completion.kind, PENDING_NORMAL, true, end);
            for (kind, exit) in (FIRST_EXIT..=i16::MAX).zip(exits) {
                let other = this.new_label();
                this.jump_on_kind(completion.kind, kind, false, other);
                this.exit(exit);
                this.place(other);
            }
            this.emit(Instruction::Rethrow { value: completion.value });
            this.place(end);
        });
    }

    /// Jumps if whether `register` holds `kind` is as `is` says.
    pub(super) fn jump_on_kind(&mut self, register: Register, kind: i16, is: bool, target: Label) {
        self.emit(Instruction::JumpIfKind { value: register, kind, is, target });
    }

    /// Compiles `on_throw` for when the pending completion is a throw, and `otherwise` for when it is not.
    pub(super) fn branch_on_throw(
        &mut self,
        completion: PendingCompletion,
        on_throw: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let (not_thrown, end) = (self.new_label(), self.new_label());
        self.jump_on_kind(completion.kind, PENDING_THROW, false, not_thrown);
        on_throw(self);
        self.jump(end);
        self.place(not_thrown);
        otherwise(self);
        self.place(end);
    }
}
