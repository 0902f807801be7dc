//! Each instruction that only optimized code has, done in full. So the inner loop is never more than a faster way.

use super::Heat;
use super::fast_cases::jumps_to_skip;
use crate::model::bytecode::{Count, Instruction, Number, Register};
use crate::model::environment::{BindingFault, DeclarativeRecord, Environment};
use crate::model::machine::{Flow, Step, enter_environment, execute_in, set_lexical_environment};
use crate::model::operations::apply_binary_operator;
use crate::model::types::{Completion, PropertyKey, Value};
use crate::optimizer::LayoutIndex;
use crate::optimizer::caches::Access;

#[inline(always)]
pub(crate) fn execute_optimized(step: &mut Step<'_>, instruction: Instruction) -> Completion<Flow> {
    use Instruction::*;
    match instruction {
        BinaryInteger { operator, to, left, right, .. } => {
            step.apply(to, left, |agent, left| apply_binary_operator(agent, left, operator, &right.into()))?;
        }
        JumpIfCompareInteger { operator, left, right, is, target, .. } => {
            step.jump_if_compare(left, operator, &i32::from(right).into(), is, target)?;
        }
        JumpIfEqualsNull { value, is, target } => step.jump_if(step.get(value).equals_null() == is, target)?,
        JumpInto { value, lowest, count } => {
            step.agent.stack.running_mut().pc += jumps_to_skip(&step.get(value), lowest, count) as u32;
        }

        EnterRecord { layout, for_catch } => enter_record(step, layout, for_catch),
        CopyRecord => copy_record(step),
        GetSlot { to, hops, slot } => step.set(to, initialized_value(step, hops, slot)?),
        SetSlot { hops, slot, value } => initialized_value(step, hops, slot).map(|_| store(step, hops, slot, value))?,
        InitializeSlot { hops, slot, value } => store(step, hops, slot, value),
        GetGlobal { to, global, strict, or_undefined } => {
            let site = &step.code.notes.globals[global.0 as usize];
            site.learn(step.agent.realm().global_record(), Access::Read);
            let read = if or_undefined { Step::get_name_or_undefined } else { Step::get_name };
            read(step, to, &site.name, strict)?;
        }
        SetGlobal { global, value, strict } => {
            let site = &step.code.notes.globals[global.0 as usize];
            site.learn(step.agent.realm().global_record(), Access::Write);
            let reference = step.agent.resolve_binding(&site.name, None, strict)?;
            step.write(reference, value)?;
        }
        LoadSharedThis { to } => step.set(to, step.agent.resolve_this_binding()?),
        LoadNewTarget { to } => {
            step.set(to, step.agent.stack.running().new_target.as_ref().map_or(Value::Undefined, Value::from));
        }

        specialized => return execute_in(step.agent, step.code, &specialized.generic(Heat::NEVER)),
    }
    Ok(Flow::Continue)
}

fn enter_record(step: &mut Step<'_>, layout: LayoutIndex, for_catch: bool) {
    let outer = step.agent.stack.running_mut().lexical_environment.take();
    let record = DeclarativeRecord::with_layout(step.agent, step.code.notes.layouts[layout.0 as usize].clone());
    enter_environment(step.agent, Environment::of_declarative(record, outer, for_catch));
}

fn copy_record(step: &mut Step<'_>) {
    let last = step.innermost();
    // If no closure has kept the record, a copy could not be told from it.
    if let Some(record) = last.declarative().filter(|_| last.0.handle_count() > 2) {
        let bindings = record.bindings.borrow();
        let copy = DeclarativeRecord::with_layout(step.agent, bindings.shape().clone());
        copy.bindings.borrow_mut().slots_mut().clone_from_slice(bindings.slots());
        set_lexical_environment(step.agent, Some(Environment::of_declarative(copy, last.outer().cloned(), false)));
    }
}

/// The value in a slot, or the error for its dead zone.
fn initialized_value(step: &Step<'_>, hops: Count, Number(slot): Number) -> Completion<Value> {
    let environment = step.environment_at(hops);
    let record = environment.declarative();
    record.and_then(|record| record.value_in(slot as usize)).ok_or_else(|| {
        let entry = record.and_then(|record| record.bindings.borrow().shape().entry(slot as usize));
        let name = if let Some((PropertyKey::Name(name), _)) = entry { name } else { "".into() };
        step.agent.binding_error(BindingFault::Uninitialized, &name)
    })
}

fn store(step: &Step<'_>, hops: Count, Number(slot): Number, value: Register) {
    step.environment_at(hops).declarative().inspect(|record| record.store(slot as usize, step.get(value)));
}
