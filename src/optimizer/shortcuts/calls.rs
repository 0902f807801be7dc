//! Calls that set up less.

use std::mem::take;

use smallvec::SmallVec;

use super::leaves;
use crate::model::builtins;
use crate::model::bytecode::{CallFlags, Code, Register};
use crate::model::environment::{DeclarativeRecord, Environment, FunctionRecord, Record};
use crate::model::execution::{Agent, ReturnTo};
use crate::model::machine::{Flow, Frame, THIS_AT, call_in_place, deliver};
use crate::model::objects::builtin_function::BuiltinFunction;
use crate::model::objects::function::EcmaScriptFunction;
use crate::model::objects::ordinary::get_prototype_from_constructor;
use crate::model::objects::{Flags, Object, ObjectKind};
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
fn target_of_call(agent: &mut Agent, forwarder: &Object, frame: Frame) -> Option<Object> {
    let is_call = agent.realm().is_intrinsic(forwarder, &builtins::function::CALL);
    let target = &mut agent.stack.registers[frame.base + THIS_AT];
    if is_call && frame.count > 0 && target.as_callable().is_some() { take(target).into_object() } else { None }
}

/// A new object with room for as many properties as the last instance came to have.
#[inline]
pub(crate) fn roomy_instance(agent: &mut Agent, new_target: &Object) -> Option<Completion<Object>> {
    let size = new_target.as_function()?.code.notes.instance_size.get();
    let prototype = get_prototype_from_constructor(agent, new_target, &builtins::object::PROTOTYPE);
    Some(prototype.map(|prototype| Object::with_capacity(agent, prototype, size.into())))
}

/// Nothing in the code can tell what `this` is.
#[inline(always)]
pub(crate) fn ignores_this(code: &Code) -> Option<()> {
    (!code.entry.binds_this).then_some(())
}

/// ToObject would give it back.
#[inline(always)]
pub(crate) fn is_object(_: &Agent, value: &Value) -> Option<()> {
    value.as_object().map(drop)
}

#[inline(always)]
pub(crate) fn has_no_instance_elements(_: &Agent, function: &EcmaScriptFunction) -> Option<()> {
    function.class.get().is_none_or(|class| class.instance_elements.borrow().is_empty()).then_some(())
}

/// Lets the next instance of `class` start with room for as many properties as this one has.
#[inline]
pub(crate) fn note_instance_size(class: &Object, this: &Value) -> Option<()> {
    const MOST: usize = 64;
    class.as_function()?.code.notes.instance_size.set(this.as_object()?.slot_count().min(MOST) as u8);
    Some(())
}

/// Most functions are never constructors, so a `prototype` is made when something asks for it.
#[inline(always)]
pub(crate) fn leave_prototype_unmade(_: &Agent) -> Option<()> {
    Some(())
}

/// Nothing can see a new function or arguments object before it has its properties, so they can be stored directly.
#[inline(always)]
pub(crate) fn may_define_at_once(_: &Agent) -> Option<()> {
    Some(())
}

/// The Call instruction for a function or a built-in, with no check that cannot fail and no list of arguments.
#[inline(always)]
pub(crate) fn call_directly(
    agent: &mut Agent,
    function: &mut Object,
    frame: &mut Frame,
    to: Register,
    flags: CallFlags,
) -> Option<Completion<Flow>> {
    if flags.intersects(CallFlags::SPREAD | CallFlags::EVAL) {
        return None;
    }
    if function.has_flag(Flags::FORWARDS_CALL)
        && let Some(target) = target_of_call(agent, function, *frame)
    {
        (*function, *frame) = (target, Frame { base: frame.base + 1, count: frame.count - 1 });
        if let ObjectKind::Builtin(builtin) = function.kind()
            && let registers = &agent.stack.registers
            && let Some(result) = leaves::call(builtin, &registers[frame.base + THIS_AT], &registers[frame.arguments()])
        {
            return Some(deliver(agent, ReturnTo::Register(to), agent.burn(1).map(|()| result)));
        }
    }
    match function.kind() {
        ObjectKind::Function(_) => Some(call_in_place(agent, function, *frame, to, flags)),
        ObjectKind::Builtin(builtin) if !function.has_flag(Flags::FORWARDS_CALL) => {
            let result = call_builtin(agent, function, builtin, *frame);
            Some(deliver(agent, ReturnTo::Register(to), result))
        }
        _ => None,
    }
}

#[inline(never)]
fn call_builtin(agent: &mut Agent, function: &Object, builtin: &BuiltinFunction, frame: Frame) -> Completion<Value> {
    let this = take(&mut agent.stack.registers[frame.base + THIS_AT]);
    let call = |agent: &mut Agent, arguments: &[Value]| {
        agent.recurse(|agent| builtin.builtin_call_or_construct(agent, function, &this, arguments, None))
    };
    let registers = &mut agent.stack.registers[frame.arguments()];
    if frame.count > 2 {
        let arguments: SmallVec<[Value; 4]> = registers.iter_mut().map(take).collect();
        return call(agent, &arguments);
    }
    let mut arguments = [Value::Undefined, Value::Undefined];
    arguments.iter_mut().zip(registers).for_each(|(argument, register)| argument.set(take(register)));
    call(agent, &arguments[..frame.count])
}
