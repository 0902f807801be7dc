//! The `switch` statement (14.12).

use super::Compiler;
use crate::ground::syntax::semantics::{Declaration, lexically_scoped_declarations};
use crate::ground::syntax::tree::{BinaryOperator, Switch};
use crate::model::door::optimizer_agrees;

impl Compiler<'_> {
    /// <https://tc39.es/ecma262/#sec-switch-statement-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-caseblockevaluation>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-caseclauseisselected>
    #[doc(alias = "CaseBlockEvaluation", alias = "CaseClauseIsSelected")]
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
                    this.with_temporaries(|this| {
                        this.jump_on_comparison(
                            BinaryOperator::StrictlyEqual,
                            value,
                            test,
                            true,
                            label,
                            test.span.start,
                        );
                    });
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
}
