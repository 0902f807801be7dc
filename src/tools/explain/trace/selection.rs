//! Applies a filter to a trace that has operations, where it matters what an event is inside.

use super::Filter;
use crate::model::events::{Activation, Operands, Operation, SpecValue};
use crate::model::execution::Agent;
use crate::model::types::Value;
use crate::tools::observe::{Detail, Event, EventRecord, Op};

pub(super) struct Selection {
    pub(super) filter: Filter,
    /// Follows [`Agent::operations`].
    pub(super) open: Vec<Open>,
}

/// An operation that has been entered. Its `Leave` is judged by this too, so that the two stay a pair.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub(super) operation: Operation,
    /// Whether it is one of [`Filter::within`], or inside one.
    is_within: bool,
    /// Its level, counted from that one if no statement is between them.
    level: u32,
    has_statements: bool,
    /// Whether its place and arguments are ones that the filter asks for.
    is_wanted: bool,
}

impl Selection {
    pub(super) fn new(filter: Filter) -> Self {
        Selection { filter, open: Vec::new() }
    }

    /// Follows the operations that have left or joined the stack with a context, which have no events of their own.
    pub(super) fn catch_up(&mut self, event: &Event<'_>, agent: &Agent) {
        let count = match event.detail {
            Detail::Enter(..) => agent.operation_count() - 1,
            Detail::Leave(..) => agent.operation_count() + 1,
            _ => agent.operation_count(),
        };
        self.open.truncate(count);
        for index in self.open.len()..count {
            match (agent.operation(index), event.detail) {
                (Some(activation), _) | (None, Detail::Leave(&activation, _)) => self.enter(&activation, None, agent),
                (None, _) => {}
            }
        }
    }

    fn enter(&mut self, activation: &Activation, operands: Option<Operands<'_>>, agent: &Agent) {
        let (operation, filter, outer) = (activation.operation, &self.filter, self.open.last());
        let is_inside = outer.is_some_and(|outer| outer.is_within);
        let is_root = !is_inside && is_listed(&operation, &filter.within);
        let level = match outer {
            _ if is_root => 1,
            Some(outer) if is_inside && activation.level > 1 => outer.level + 1,
            _ => activation.level,
        };
        let has_name = |argument: &SpecValue| matches!(argument, SpecValue::Language(Value::String(text)) if filter.names.iter().any(|name| *text == name.as_str()));
        let is_wanted = (is_inside || is_root || filter.within.is_empty())
            && (filter.names.is_empty() || operands.is_some_and(|operands| operands.arguments().iter().any(has_name)))
            && filter.accepts_place_of(agent);
        self.open.push(Open { operation, is_within: is_inside || is_root, level, has_statements: false, is_wanted });
    }

    fn is_too_deep(&self, level: u32) -> bool {
        self.filter.depth.is_some_and(|depth| level > depth)
    }

    /// Whether the `Enter` or the `Leave` of an operation is kept.
    pub(super) fn keeps_operation(&self, open: &Open, op: Op) -> bool {
        !self.is_too_deep(open.level) && self.asks_for(open, op)
    }

    fn asks_for(&self, open: &Open, op: Op) -> bool {
        let Filter { operations, clauses, .. } = &self.filter;
        let is_its_kind = |kind: &Op| *kind == op || kind.as_str() == open.operation.name;
        open.is_wanted
            && (operations.is_empty() && clauses.is_empty()
                || operations.iter().any(is_its_kind)
                || is_listed(&open.operation, clauses))
    }

    /// Takes in an `Enter` or a `Leave`, and gives its operation.
    pub(super) fn follow_operation(&mut self, event: &Event<'_>, agent: &Agent) -> Option<Open> {
        match event.detail {
            Detail::Enter(activation, operands) => {
                self.enter(activation, Some(operands), agent);
                self.open.last().copied()
            }
            Detail::Leave(..) => self.open.pop(),
            _ => None,
        }
    }

    /// Whether any other event is kept.
    pub(super) fn keeps(&mut self, event: &EventRecord) -> bool {
        let innermost = self.open.last_mut();
        let is_within = innermost.as_ref().is_some_and(|open| open.is_within);
        if let Some(open) = innermost {
            open.has_statements |= matches!(event.op, Op::Statement | Op::BeginExecution);
        }
        (is_within || self.filter.within.is_empty()) && self.filter.accepts(event)
    }

    /// Whether what happens now is a step of an operation whose insides the depth cuts.
    pub(super) fn is_cut(&self) -> bool {
        self.open.last().is_some_and(|open| !open.has_statements && self.is_too_deep(open.level + 1))
    }

    /// Whether an event of this kind only says again what the innermost operation does.
    pub(super) fn repeats_operation(&self, op: Op) -> bool {
        self.open.last().is_some_and(|open| open.operation.name == op.as_str() && self.asks_for(open, Op::Enter))
    }
}

fn is_listed(operation: &Operation, names: &[String]) -> bool {
    names.iter().any(|name| name == operation.name || name == operation.clause)
}
