//! `call`, `apply`, bound functions and spread arguments, which only rearrange a call's registers before its target runs.

use std::mem::take;

use smallvec::SmallVec;

use super::entering::{admit_call, require};
use crate::model::builtins::function::CALL;
use crate::model::bytecode::CallFlags;
use crate::model::execution::Agent;
use crate::model::machine::{ARGUMENTS_AT, Frame, THIS_AT};
use crate::model::objects::bound_function::BoundFunction;
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::{Value, key};
use crate::optimizer::shortcuts::elements::plain_element;

/// A longer list of arguments is left to the model, which pays for it.
const MAX_MOVED: usize = 32;

/// Admits the call that the one in `frame` comes down to, and gives its function and frame.
#[inline(never)]
pub(super) fn admit_target(
    agent: &Agent,
    registers: &mut Vec<Value>,
    frame: Frame,
    flags: CallFlags,
) -> Option<(Object, Frame)> {
    let forwarder = registers[frame.base].as_object()?.clone();
    let forwarded = match forwarder.kind() {
        _ if flags.contains(CallFlags::SPREAD) => with_list(agent, registers, frame),
        ObjectKind::Builtin(builtin) if builtin.realm.is_intrinsic(&forwarder, &CALL) => {
            in_place(agent, registers, shifted(frame)?)
        }
        ObjectKind::Builtin(_) => with_list(agent, registers, shifted(frame)?),
        _ => bound(agent, registers, frame, forwarder.slots()?),
    }?;
    registers[frame.base].set(Value::Undefined);
    Some(forwarded)
}

/// The frame of `f` in `f.call(this, ...)` is already in place, one register further on.
fn shifted(frame: Frame) -> Option<Frame> {
    Some(Frame { base: frame.base + 1, count: frame.count.checked_sub(1)? })
}

fn in_place(agent: &Agent, registers: &mut [Value], frame: Frame) -> Option<(Object, Frame)> {
    let [target, this, ..] = &mut registers[frame.base..] else { return None };
    admit_call(agent, target.as_object()?, this)?;
    Some((take(target).into_object()?, frame))
}

/// For a frame whose one argument is the list of the real ones.
fn with_list(agent: &Agent, registers: &mut Vec<Value>, frame: Frame) -> Option<(Object, Frame)> {
    let [target, this, list] = &mut registers[frame.base..frame.arguments().end] else { return None };
    let mut arguments = SmallVec::<[Value; 8]>::new();
    if !list.is_nullish() {
        let list = list.as_object()?;
        for index in 0..plain_length(list).filter(|&length| length <= MAX_MOVED)? {
            arguments.push(plain_element(list, index)?);
        }
    }
    admit_call(agent, target.as_object()?, this)?;
    list.set(Value::Undefined);
    let (target, frame) = (take(target).into_object()?, Frame { count: arguments.len(), ..frame });
    require(registers, frame.arguments().end);
    registers[frame.arguments()].swap_with_slice(&mut arguments);
    Some((target, frame))
}

/// LengthOfArrayLike, if that runs no JavaScript.
fn plain_length(list: &Object) -> Option<usize> {
    if let Some(length) = list.as_array() {
        return Some(length.get() as usize);
    }
    let Value::Integer(length) = list.own_data_value(key!("length"))? else { return None };
    length.try_into().ok()
}

fn bound(agent: &Agent, registers: &mut Vec<Value>, frame: Frame, function: &BoundFunction) -> Option<(Object, Frame)> {
    let BoundFunction { target, this, arguments, .. } = function;
    (arguments.len() <= MAX_MOVED).then(|| admit_call(agent, target, this))??;
    let longer = Frame { count: frame.count + arguments.len(), ..frame };
    require(registers, longer.arguments().end);
    frame.arguments().rev().for_each(|register| registers.swap(register, register + arguments.len()));
    registers[frame.base + THIS_AT].set(this.clone());
    registers[frame.base + ARGUMENTS_AT..].iter_mut().zip(arguments).for_each(|(it, value)| it.set(value.clone()));
    Some((target.clone(), longer))
}
