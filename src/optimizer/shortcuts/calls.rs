//! Calls that set up less.

use std::mem::take;

use crate::model::builtins;
use crate::model::bytecode::Code;
use crate::model::environment::{DeclarativeRecord, Environment, FunctionRecord, Record};
use crate::model::execution::Agent;
use crate::model::machine::{Frame, THIS_AT};
use crate::model::objects::Object;
use crate::model::objects::function::EcmaScriptFunction;
use crate::model::types::{Completion, Value};
use crate::optimizer::EntryRecord;

/// Counts a call, and makes its record with the bindings in place. The inner `None` is a call that needs no record.
#[inline(always)]
pub(crate) fn local_environment(
    code: &Code,
    agent: &Agent,
    object: &Object,
    function: &EcmaScriptFunction,
    new_target: &Option<Object>,
) -> Option<Option<Environment>> {
    code.notes.calls.set(code.notes.calls.get() + 1);
    let EntryRecord::Prepared(layout) = &code.notes.entry_record else { return Some(None) };
    let record =
        FunctionRecord::new(DeclarativeRecord::with_layout(agent, layout.clone()), object.clone(), new_target.clone());
    Some(Some(Environment::new(Record::Function(record), Some(function.environment.clone()))))
}

#[inline(always)]
pub(crate) fn take_register(agent: &mut Agent, register: usize) -> Option<Value> {
    Some(take(&mut agent.stack.registers[register]))
}

/// The `f` of `f.call(this, ...)`, whose own frame is already in place, one register further on.
#[inline(never)]
pub(crate) fn target_of_call(agent: &mut Agent, forwarder: &Object, frame: Frame) -> Option<Object> {
    let is_call = agent.realm().is_intrinsic(forwarder, &builtins::function::CALL);
    let target = &mut agent.stack.registers[frame.base + THIS_AT];
    if is_call && frame.count > 0 && target.as_callable().is_some() { take(target).into_object() } else { None }
}

/// A new object with room for as many properties as the last instance came to have.
#[inline]
pub(crate) fn roomy_instance(agent: &Agent, new_target: &Object, prototype: &Object) -> Option<Completion<Value>> {
    let size = new_target.as_function()?.code.notes.instance_size.get();
    Some(Ok(Object::with_capacity(agent, prototype.clone(), size.into()).into()))
}

#[inline]
pub(crate) fn note_instance_size(agent: &Agent, this: &Value) -> Option<()> {
    const MOST: usize = 64;
    let class = agent.stack.running().new_target.as_ref()?.as_function()?;
    class.code.notes.instance_size.set(this.as_object()?.slot_count().min(MOST) as u8);
    Some(())
}

/// Most functions are never constructors, so a `prototype` is made when something asks for it.
#[inline(always)]
pub(crate) fn leave_prototype_unmade(_: &Agent) -> Option<()> {
    Some(())
}

/// Nothing can see a new function before it has its `length` and `name`, so they can be stored directly.
#[inline(always)]
pub(crate) fn may_define_at_once(_: &Agent) -> Option<()> {
    Some(())
}
