//! Reads the stack and the running context's records from a copy, in time that does not depend on the heap.

use std::borrow::Cow;

use super::reader::{NodeAtStep, StateReader};
use super::{Contents, Fields, MachineCopy, NodeId};
use crate::tools::observe::{Extent, State};

impl MachineCopy {
    /// A state with the stack, the running context's chain of records and what those import from. It cuts long strings.
    pub(in crate::tools::observe) fn scope_chain(&self, step: u64) -> State {
        let (stack, mut reader) = (self.stack.at(step), StateReader::new(self, step, Extent::Program));
        reader.is_brief = true;
        let named = stack.iter().flat_map(|it| [it.function, it.lexical_environment, it.variable_environment]);
        let mut named: Vec<NodeId> = named.flatten().collect();
        let records = reader.reach_records(stack.iter().rev().find_map(|it| it.lexical_environment), &mut named);
        reader.reach_names(named);

        let mut state = reader.state_with_stack(&stack);
        for node in records {
            if let Some(Fields::Record(fields)) = reader.fields(node) {
                state.environments.push(reader.record(node, fields));
            }
        }
        state.environments.sort_unstable_by_key(|record| record.id);
        state
    }
}

impl StateReader<'_> {
    /// Reads the records from `innermost` outwards, and adds what they hold to `named`.
    fn reach_records(&mut self, innermost: Option<NodeId>, named: &mut Vec<NodeId>) -> Vec<NodeId> {
        let (mut read, mut unvisited) = (Vec::new(), Vec::from_iter(innermost));
        while let Some(id) = unvisited.pop() {
            if self.reached.contains_key(&id) {
                continue;
            }
            let reached = self.read(id, |target, _| named.push(target));
            if let Some(Fields::Record(fields)) = reached.fields.first() {
                let parts = fields.parts.unzip();
                unvisited.extend([fields.outer, fields.binding_object, parts.0, parts.1].into_iter().flatten());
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
            let fields = self.machine.nodes[id as usize].fields.at(self.step);
            if let Some(Fields::Object(fields)) = fields.first() {
                unvisited.extend(fields.prototype.into_iter().chain(fields.constructor));
            }
            self.reached.entry(id).or_insert(NodeAtStep { fields, elements: Cow::default(), members: Cow::default() });
        }
    }
}
