//! Reads the stack and the running context's records from a mirror, in time that does not depend on the heap.

use std::borrow::Cow;

use super::projection::{Projection, Reached};
use super::{Contents, Head, Mirror, NodeId};
use crate::tools::observe::{Extent, State};

impl Mirror {
    /// A state with the stack, the running context's chain of records and what those import from. It cuts long strings.
    pub(in crate::tools::observe) fn scope_chain(&self, step: u64) -> State {
        let (stack, mut view) = (self.stack.at(step), Projection::new(self, step, Extent::Program));
        view.is_brief = true;
        let named = stack.iter().flat_map(|it| [it.function, it.lexical_environment, it.variable_environment]);
        let mut named: Vec<NodeId> = named.flatten().collect();
        let records = view.reach_records(stack.iter().rev().find_map(|it| it.lexical_environment), &mut named);
        view.reach_names(named);

        let mut state = view.state_with_stack(&stack);
        for node in records {
            if let Some(Head::Record(head)) = view.head(node) {
                state.environments.push(view.record(node, head));
            }
        }
        state.environments.sort_unstable_by_key(|record| record.id);
        state
    }
}

impl Projection<'_> {
    /// Reads the records from `innermost` outwards, and adds what they hold to `named`.
    fn reach_records(&mut self, innermost: Option<NodeId>, named: &mut Vec<NodeId>) -> Vec<NodeId> {
        let (mut read, mut unvisited) = (Vec::new(), Vec::from_iter(innermost));
        while let Some(id) = unvisited.pop() {
            if self.reached.contains_key(&id) {
                continue;
            }
            let reached = self.read(id, |target, _| named.push(target));
            if let Some(Head::Record(head)) = reached.head.first() {
                let parts = head.parts.unzip();
                unvisited.extend([head.outer, head.binding_object, parts.0, parts.1].into_iter().flatten());
            }
            unvisited.extend(reached.members().filter_map(|member| match &member.contents {
                Contents::Import(target) => self.module_record(&target.0),
                _ => None,
            }));
            self.reached.insert(id, reached);
            read.push(id);
        }
        read
    }

    /// Reads only as much of each node as it takes to name it.
    fn reach_names(&mut self, mut unvisited: Vec<NodeId>) {
        let mut visited = rustc_hash::FxHashSet::default();
        while let Some(id) = unvisited.pop() {
            if !visited.insert(id) {
                continue;
            }
            let head = self.mirror.nodes[id as usize].head.at(self.step);
            if let Some(Head::Object(head)) = head.first() {
                unvisited.extend(head.prototype.into_iter().chain(head.constructor));
            }
            self.reached.entry(id).or_insert(Reached { head, elements: Cow::default(), members: Cow::default() });
        }
    }
}
