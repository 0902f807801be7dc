//! The `switch` statement (14.12).

use super::Compiler;
use super::announcing::operation;
use crate::ground::syntax::semantics::{Declaration, lexically_scoped_declarations};
use crate::ground::syntax::tree::{BinaryOperator, Expression, Switch};
use crate::model::bytecode::{Instruction, Label, Part, Register};
use crate::model::door::{Heat, optimizer_agrees, shortcut};

impl Compiler<'_> {
    /// <https://tc39.es/ecma262/#sec-switch-statement-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-caseblockevaluation>
    #[doc(alias = "CaseBlockEvaluation")]
    pub(super) fn switch_statement(&mut self, switch: &Switch) {
        let tests = || switch.cases.iter().map(|case| case.test.as_ref());
        let value = self.operand(&switch.discriminant, tests().flatten().next_back().map_or(0, |test| test.span.end));
        let declarations: Vec<_> = switch.cases.iter().map(|case| lexically_scoped_declarations(&case.body)).collect();
        self.in_block(switch.block_span, &declarations.concat(), |this| {
            let end = this.new_label();
            let labels: Vec<_> = tests().map(|_| this.new_label()).collect();
            let default = tests().zip(&labels).find(|(test, _)| test.is_none()).map_or(end, |(_, &label)| label);
            let clauses: Vec<_> =
                tests().zip(labels.iter().copied()).filter_map(|(test, label)| Some((test?, label))).collect();
            if !optimizer_agrees!(compiling::jump_by_table(this, value, &clauses, default)) {
                for (test, label) in clauses {
                    this.with_temporaries(|this| this.case_clause_is_selected(test, value, label));
                }
            }
            this.jump(default);
            for ((case, label), declared) in switch.cases.iter().zip(labels).zip(&declarations) {
                this.place(label);
                this.statement_list(&case.body);
                for declaration in declared.iter().filter(|it| !matches!(it, Declaration::Function(_))) {
                    this.note_declarations_skipped(&declaration.bound_names());
                }
            }
            this.place(end);
        });
    }

    /// Jumps to `target` if it is.
    fn case_clause_is_selected(&mut self, test: &Expression, input: Register, target: Label) {
        shortcut!(compiling::jump_if_selected(self, input, test, target));
        self.enter_operation(operation("CaseClauseIsSelected", "sec-runtime-semantics-caseclauseisselected"), |_| {
            vec![Part::Source(test.span), Part::Value(input)]
        });
        let value = self.value(test);
        // `===` passes its right operand first.
        let (operator, heat) = (BinaryOperator::StrictlyEqual, Heat::default());
        self.at(test.span.start).emit(Instruction::Binary { operator, to: value, left: value, right: input, heat });
        self.leave_operation(|_| Part::Value(value));
        self.emit(Instruction::JumpIfTrue { value, target });
    }
}
