//! Frees a tree of any depth: every cycle among the node types passes through one of these.

use std::mem::{replace, take};

use super::{ArrayPattern, Expression, ExpressionKind, ObjectPattern, Statement, StatementKind};
use crate::ground::native_stack::drop_shallowly;

impl Drop for Expression {
    #[inline]
    fn drop(&mut self) {
        use ExpressionKind::{Identifier, Number, String, This};
        if !matches!(self.kind, This | Identifier(_) | Number(_) | String(_)) {
            drop_shallowly(replace(&mut self.kind, This));
        }
    }
}

impl Drop for Statement {
    fn drop(&mut self) {
        drop_shallowly(replace(&mut self.kind, StatementKind::Empty));
    }
}

impl Drop for ArrayPattern {
    fn drop(&mut self) {
        drop_shallowly((take(&mut self.elements), self.rest.take()));
    }
}

impl Drop for ObjectPattern {
    fn drop(&mut self) {
        drop_shallowly(take(&mut self.properties));
    }
}
