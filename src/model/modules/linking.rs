//! Linking a module's graph (16.2.1.6.1.2).

use super::Module;
use super::cyclic::{Status, get_imported_module};
use super::record::ModuleKind;
use crate::ground::native_stack::with_room;
use crate::model::events::{method, operation, spec};
use crate::model::execution::Agent;
use crate::model::types::Completion;

impl Module {
    pub(crate) fn link(&self, agent: &mut Agent) -> Completion<()> {
        match &self.0.kind {
            ModuleKind::Cyclic(_) => link(agent, self),
            ModuleKind::Synthetic(synthetic) => synthetic.link(agent, self),
        }
    }
}

#[spec(method, "Link", "sec-moduledeclarationlinking")]
fn link(agent: &mut Agent, module: &Module) -> Completion<()> {
    let mut stack = Vec::new();
    let result = inner_module_linking(agent, module, &mut stack, 0);
    if result.is_err() {
        stack.iter().for_each(|required| required.cyclic().status.set(Status::Unlinked));
    }
    result.map(drop)
}

#[spec(operation, "InnerModuleLinking", "sec-InnerModuleLinking")]
fn inner_module_linking(
    agent: &mut Agent,
    module: &Module,
    stack: &mut Vec<Module>,
    mut index: usize,
) -> Completion<usize> {
    let Some(cyclic) = module.as_cyclic() else {
        return module.link(agent).map(|()| index);
    };
    if cyclic.status.get() != Status::Unlinked {
        return Ok(index);
    }
    cyclic.status.set(Status::Linking);
    let module_index = index;
    cyclic.dfs_ancestor_index.set(index);
    index += 1;
    stack.push(module.clone());
    for request in &cyclic.requested_modules {
        let required = get_imported_module(agent, module, request);
        index = with_room(|| inner_module_linking(agent, &required, stack, index))?;
        if let Some(required) = required.as_cyclic().filter(|required| required.status.get() == Status::Linking) {
            cyclic.join_cycle_of(required);
        }
    }
    module.initialize_environment(agent)?;
    if cyclic.dfs_ancestor_index.get() == module_index {
        module.pop_component(stack).iter().for_each(|required| required.cyclic().status.set(Status::Linked));
    }
    Ok(index)
}
