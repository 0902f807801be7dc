//! Each instruction that only optimized code has, done in full. So the inner loop is never more than a faster way.

use super::Heat;
use super::operators::jumps_to_skip;
use crate::model::bytecode::{Count, Instruction, Number, Register};
use crate::model::environment::{BindingFault, DeclarativeRecord, Environment};
use crate::model::execution::Agent;
use crate::model::machine::{Flow, Step, enter_environment, execute_in, set_lexical_environment};
use crate::model::operations::apply_binary_operator;
use crate::model::types::{Completion, PropertyKey, Value};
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
        JumpIfNull { value, is, target } => step.jump_if(matches!(step.get(value), Value::Null) == is, target)?,
        JumpIfText { value, text, is, target } => {
            step.jump_if(step.get(value).strictly_equals(&step.code.constants[text.0 as usize]) == is, target)?
        }
        JumpIfTypeof { value, answer, is, target } => step.jump_if(answer.is_of(&step.get(value)) == is, target)?,
        GetCallee { to, object, property } => {
            step.set(to + 1, step.get(object));
            step.get_property(to, to + 1, property)?;
        }
        JumpInto { value, lowest, count } => {
            step.agent.stack.running_mut().pc += jumps_to_skip(&step.get(value), lowest, count) as u32;
        }

        NewObjectWith { to, first, keys } => {
            let (site, first) = (
                &step.code.notes.literals[keys.0 as usize],
                step.agent.stack.running().base as usize + usize::from(first),
            );
            let object =
                super::with_registers(step.agent, |agent, registers| site.instantiate(agent, &mut registers[first..]));
            step.set(to, object);
        }

        EnterRecord { .. } => _ = enter_record(step.agent),
        CopyRecord => copy_record(step.agent),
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

#[inline(never)]
pub(super) fn enter_record(agent: &mut Agent) -> Option<()> {
    let Instruction::EnterRecord { layout, for_catch } = super::last_instruction(agent)? else { return None };
    let context = agent.stack.running_mut();
    let layout = context.code.as_ref()?.notes.layouts[layout.0 as usize].clone();
    let outer = context.lexical_environment.take();
    enter_environment(
        agent,
        Environment::of_declarative(DeclarativeRecord::with_layout(agent, layout), outer, for_catch),
    );
    Some(())
}

#[inline(never)]
pub(super) fn copy_record(agent: &mut Agent) {
    let last = agent.lexical_environment();
    // If no closure has kept the record, a copy could not be told from it.
    let Some(record) = last.declarative().filter(|_| last.0.handle_count() > 1) else { return };
    let copy = DeclarativeRecord::with_layout(agent, record.bindings.borrow().shape().clone());
    copy.bindings.borrow_mut().slots_mut().clone_from_slice(record.bindings.borrow().slots());
    set_lexical_environment(agent, Some(Environment::of_declarative(copy, last.outer().cloned(), false)));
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
