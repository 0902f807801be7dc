//! Labels, `break` and `continue` (8.3, 14.8.1 and 14.9.1).

use rustc_hash::FxHashMap;

use super::Checker;
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::tree::{Identifier, Span, Statement, StatementKind};
use crate::ground::text::Name;

/// The enclosing statements of the same function.
#[derive(Default)]
pub(super) struct JumpTargets {
    /// Whether each label names a loop.
    labels: FxHashMap<Name, bool>,
    pub loops: u32,
    pub switches: u32,
}

impl Checker<'_> {
    /// Takes a whole run of labels at once.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-containsduplicatelabels>
    #[doc(alias = "ContainsDuplicateLabels")]
    pub(super) fn labelled(&mut self, statement: &Statement) -> Result<()> {
        use StatementKind::{DoWhile, For, ForInOf, While};
        let item = statement.without_labels();
        let is_loop = matches!(item.kind, DoWhile { .. } | While { .. } | For(_) | ForInOf(_));
        for label in labels_of(statement) {
            self.identifier(label)?;
            if self.jumps.labels.insert(label.name.clone(), is_loop).is_some() {
                return fail(label.span, format!("the label `{}` is already in use", label.name));
            }
        }
        self.statement_or_legacy_function(item)?;
        for label in labels_of(statement) {
            self.jumps.labels.remove(&label.name);
        }
        Ok(())
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-containsundefinedbreaktarget>
    #[doc(alias = "ContainsUndefinedBreakTarget")]
    pub(super) fn break_statement(&self, span: Span, label: Option<&Identifier>) -> Result<()> {
        match label {
            Some(label) => self.labels_a_loop(label).map(drop),
            None if self.jumps.loops + self.jumps.switches > 0 => Ok(()),
            None => fail(span, "`break` is only allowed in a loop or a `switch`"),
        }
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-containsundefinedcontinuetarget>
    #[doc(alias = "ContainsUndefinedContinueTarget")]
    pub(super) fn continue_statement(&self, span: Span, label: Option<&Identifier>) -> Result<()> {
        match label {
            Some(label) if !self.labels_a_loop(label)? => {
                fail(label.span, format!("`continue` needs a loop, and `{}` labels something else", label.name))
            }
            None if self.jumps.loops == 0 => fail(span, "`continue` is only allowed in a loop"),
            _ => Ok(()),
        }
    }

    fn labels_a_loop(&self, label: &Identifier) -> Result<bool> {
        self.identifier(label)?;
        match self.jumps.labels.get(&label.name) {
            Some(&is_loop) => Ok(is_loop),
            None => fail(label.span, format!("no enclosing statement has the label `{}`", label.name)),
        }
    }
}

fn labels_of(mut statement: &Statement) -> impl Iterator<Item = &Identifier> {
    std::iter::from_fn(move || match &statement.kind {
        StatementKind::Labelled { label, body } => {
            statement = body;
            Some(label)
        }
        _ => None,
    })
}
