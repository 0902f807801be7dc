//! Compiles quantified atoms. Nothing is unrolled, so a large count costs no space.

use std::ops::Range;

use super::{Compiled, Compiler, atoms};
use crate::ground::regexp::Flags;
use crate::ground::regexp::program::{Address, Instruction, Run};
use crate::ground::regexp::syntax::tree::{Direction, Node, Quantifier, UNBOUNDED};

impl Compiler<'_> {
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-repeatmatcher-abstract-operation>
    #[doc(alias = "RepeatMatcher")]
    pub(super) fn repeat_matcher(
        &mut self,
        atom: &Node,
        quantifier: Quantifier,
        groups: &Range<u32>,
        flags: Flags,
        direction: Direction,
    ) -> Compiled {
        if atoms::is_one_character(atom) {
            let set = atoms::characters(atom, flags);
            return self.emit(Instruction::Run(Box::new(Run { set, quantifier, direction, possessive: false })));
        }
        let start = may_be_empty(atom).then(|| self.new_registers(1));
        let iteration = |this: &mut Self| {
            if let Some(start) = start {
                this.emit(Instruction::SavePosition(start))?;
            }
            if !groups.is_empty() && quantifier.max > 1 {
                this.emit(Instruction::ClearCaptures(2 * groups.start..2 * groups.end))?;
            }
            this.subpattern(atom, flags, direction)
        };
        let fork = |again: Address, exit: Address| match quantifier.greedy {
            true => Instruction::Fork { first: again, second: exit },
            false => Instruction::Fork { first: exit, second: again },
        };
        // The common quantifiers need no count.
        match (quantifier.min, quantifier.max) {
            (1, UNBOUNDED) if start.is_none() => {
                let again = self.here();
                iteration(self)?;
                self.emit(fork(again, self.here() + 1))?;
            }
            (0, max @ (1 | UNBOUNDED)) => {
                let entry = self.reserve()?;
                iteration(self)?;
                if let Some(start) = start {
                    self.emit(Instruction::RequireProgress(start))?;
                }
                if max == UNBOUNDED {
                    self.emit(fork(entry + 1, self.here() + 1))?;
                }
                self.fill(entry, fork(entry + 1, self.here()));
            }
            (min, _) => {
                let count = self.new_registers(1);
                self.emit(Instruction::ResetCount(count))?;
                let repeat = self.reserve()?;
                iteration(self)?;
                self.emit(Instruction::Iterated { count, min, start, repeat })?;
                self.fill(repeat, Instruction::Repeat { count, quantifier, exit: self.here() });
            }
        }
        Ok(())
    }
}

/// False only if `node` always consumes something.
fn may_be_empty(node: &Node) -> bool {
    match node {
        Node::Character(_) | Node::Dot => false,
        Node::Class(class) => class.may_contain_strings(),
        Node::Disjunction(alternatives) => alternatives.iter().any(may_be_empty),
        Node::Alternative(terms) => terms.iter().all(may_be_empty),
        Node::Quantified { atom, quantifier, .. } => quantifier.min == 0 || may_be_empty(atom),
        Node::CapturingGroup { body, .. } | Node::ModifiedGroup { body, .. } => may_be_empty(body),
        Node::Assertion(_) | Node::Lookaround { .. } | Node::Backreference(_) | Node::NamedBackreference(_) => true,
    }
}
