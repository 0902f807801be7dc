//! The instructions, and the cases of instructions, that can neither throw nor run other code.
//!
//! They need only the registers and the running context, which this loop borrows once. It hands anything else
//! back, to be done in full.

use std::mem;

use crate::bytecode::{Code, Count, Instruction, Number, Register};
use crate::environment::{DeclarativeRecord, Environment};
use crate::execution::{Agent, ExecutionContext};
use crate::objects::Object;
use crate::operations::{bitwise_operation, equals_null, is_strictly_equal, number_operation, to_boolean};
use crate::syntax::tree::BinaryOperator as Operator;
use crate::types::{JsString, Value};

/// Assigns without calling the destructor of a value that has none.
#[inline(always)]
pub(super) fn put(place: &mut Value, value: Value) {
    let old = mem::replace(place, value);
    if matches!(old, Value::String(_) | Value::Symbol(_) | Value::BigInt(_) | Value::Object(_)) {
        drop(old);
    } else {
        mem::forget(old);
    }
}

/// Runs until an instruction needs more, and gives that instruction.
#[inline(always)]
pub(super) fn run(agent: &mut Agent) -> Instruction {
    let Agent { stack, registers, meter, .. } = agent;
    let Some(context @ ExecutionContext { code: Some(_), .. }) = stack.last_mut() else {
        unreachable!("the machine is entered only for a context that has code")
    };
    let (pc, instruction) = run_in(context, &mut registers[context.base as usize..], meter.fuel.get_mut());
    context.pc = pc as u32;
    instruction
}

#[inline(always)]
fn run_in(context: &ExecutionContext, registers: &mut [Value], fuel: &mut i64) -> (usize, Instruction) {
    let mut pc = context.pc as usize;
    let Some(code) = context.code.as_deref() else { return (pc, Instruction::CheckLimits) };
    let instructions = code.instructions.as_slice();
    loop {
        let instruction = &instructions[pc];
        pc += 1;

        macro_rules! r {
            ($register:expr) => {
                registers[usize::from($register)]
            };
        }
        /// The value of the fast case, or else leaves the instruction to the caller.
        macro_rules! fast {
            ($result:expr) => {
                match $result {
                    Some(value) => value,
                    None => return (pc, *instruction),
                }
            };
        }
        macro_rules! set {
            ($register:expr, $value:expr) => {{
                let value = $value;
                put(&mut r!($register), value);
            }};
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    let is_backward = ($target.0 as usize) < pc;
                    pc = $target.0 as usize;
                    if is_backward {
                        *fuel -= 1;
                        if *fuel < 0 {
                            return (pc, Instruction::CheckLimits);
                        }
                    }
                }
            };
        }

        match *instruction {
            Instruction::Move { to, from } => set!(to, r!(from).clone()),
            Instruction::LoadUndefined { to, count } => {
                (to..to + count.0).for_each(|to: Register| set!(to, Value::Undefined))
            }
            Instruction::LoadNull { to } => set!(to, Value::Null),
            Instruction::LoadBoolean { to, value } => set!(to, value.into()),
            Instruction::LoadInteger { to, value } => set!(to, value.into()),
            Instruction::LoadConstant { to, constant } => set!(to, code.constants[constant.0 as usize].clone()),
            Instruction::LoadNewTarget { to } => {
                set!(to, context.new_target.as_ref().map_or(Value::Undefined, Value::from))
            }

            Instruction::Binary { operator, to, left, right } => {
                set!(to, fast!(binary(&r!(left), operator, &r!(right))))
            }
            Instruction::BinaryInteger { operator, to, left, right } => {
                set!(to, fast!(binary(&r!(left), operator, &mem::ManuallyDrop::new(right.into()))));
            }
            Instruction::Not { to, value } => set!(to, (!to_boolean(&r!(value))).into()),
            Instruction::Typeof { to, value } => set!(to, r!(value).type_of().into()),
            Instruction::Negate { to, value } => set!(to, (-fast!(r!(value).as_number())).into()),
            Instruction::ToNumber { to, value } | Instruction::ToNumeric { to, value } => {
                fast!(r!(value).as_number());
                set!(to, r!(value).clone());
            }
            Instruction::Increment { to, value, by } => {
                set!(to, fast!(binary(&r!(value), Operator::Add, &mem::ManuallyDrop::new(i32::from(by).into()))));
            }

            Instruction::Jump { target } => jump_if!(true, target),
            Instruction::JumpIf { value, is, target } => jump_if!(to_boolean(&r!(value)) == is, target),
            Instruction::JumpIfUndefined { value, is, target } => jump_if!(r!(value).is_undefined() == is, target),
            Instruction::JumpIfNullish { value, is, target } => jump_if!(r!(value).is_nullish() == is, target),
            Instruction::JumpIfEqualsNull { value, is, target } => jump_if!(equals_null(&r!(value)) == is, target),
            Instruction::JumpIfCompare { operator, left, right, is, target } => {
                jump_if!(fast!(compare(&r!(left), operator, &r!(right))) == is, target);
            }
            Instruction::JumpIfCompareInteger { operator, left, right, is, target } => {
                let right = mem::ManuallyDrop::new(i32::from(right).into());
                jump_if!(fast!(compare(&r!(left), operator, &right)) == is, target);
            }

            Instruction::GetSlot { to, hops, slot } => {
                set!(to, fast!(fast!(record(context, hops)).value_in(slot.0 as usize)))
            }
            Instruction::SetSlot { hops, slot: Number(slot), value } => {
                let mut bindings = fast!(record(context, hops)).bindings.borrow_mut();
                put(fast!(&mut bindings.slots_mut()[slot as usize]), r!(value).clone());
            }
            Instruction::InitializeSlot { hops, slot, value } => {
                fast!(record(context, hops)).store(slot.0 as usize, r!(value).clone())
            }
            Instruction::GetGlobal { to, global, .. } => {
                set!(to, fast!(code.globals[global.0 as usize].with_value(|it| it.clone())))
            }
            Instruction::SetGlobal { global, value, .. } => {
                fast!(code.globals[global.0 as usize].with_value(|it| put(it, r!(value).clone())));
            }

            Instruction::GetProperty { to, object, property } => {
                set!(to, fast!(get_property(context, code, &r!(object), property.0)))
            }
            Instruction::SetProperty { object, property, value, .. }
            | Instruction::DefineProperty { object, property, value } => {
                let object = fast!(r!(object).as_object());
                fast!(code.properties[property.0 as usize].write(object, &r!(value)).then_some(()));
            }
            Instruction::GetElement { to, object, key } => {
                set!(to, fast!(get_element(&r!(object), fast!(index(&r!(key))))))
            }
            Instruction::SetElement { object, key, value, .. } => {
                fast!(set_element(fast!(r!(object).as_object()), fast!(index(&r!(key))), &r!(value)));
            }
            Instruction::ToPropertyKey { to, key, .. } => {
                fast!(r!(key).as_object().is_none().then_some(()));
                set!(to, r!(key).clone());
            }
            _ => return (pc, *instruction),
        }
    }
}

#[inline(always)]
pub(super) fn outwards(innermost: &Environment, hops: Count) -> Option<&Environment> {
    (0..hops.0).try_fold(innermost, |environment, _| environment.outer())
}

#[inline(always)]
fn record(context: &ExecutionContext, hops: Count) -> Option<&DeclarativeRecord> {
    outwards(context.lexical_environment.as_ref()?, hops)?.declarative()
}

#[inline(always)]
fn binary(left: &Value, operator: Operator, right: &Value) -> Option<Value> {
    if let (&Value::Integer(x), &Value::Integer(y)) = (left, right) {
        match operator {
            Operator::Add => return Some(x.wrapping_add(y).into()),
            Operator::Subtract => return Some(x.wrapping_sub(y).into()),
            // A zero from either of these might be -0, which only a double can hold.
            Operator::Multiply => {
                if let Some(product) = x.checked_mul(y).filter(|&product| product != 0 || (x | y) >= 0) {
                    return Some(product.into());
                }
            }
            Operator::Remainder if x >= 0 && y > 0 => return Some(Value::Integer(x % y)),
            Operator::Divide | Operator::Remainder | Operator::Exponentiate => {}
            _ => {
                return bitwise_operation(x as i32, operator, y as i32)
                    .map(Value::Integer)
                    .or_else(|| compared(left, operator, right));
            }
        }
        return number_operation(x as f64, operator, y as f64).map(Value::from);
    }
    match (left.as_number(), right.as_number(), operator) {
        (Some(x), Some(y), Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide) => {
            number_operation(x, operator, y).map(Value::float)
        }
        _ => other_binary(left, operator, right),
    }
}

#[inline(never)]
fn other_binary(left: &Value, operator: Operator, right: &Value) -> Option<Value> {
    if let (Value::String(left), Operator::Add, Value::String(right)) = (left, operator, right) {
        return left.concat(right).map(Value::String);
    }
    let numbers = left.as_number().zip(right.as_number());
    numbers
        .and_then(|(x, y)| number_operation(x, operator, y))
        .map(Value::from)
        .or_else(|| compared(left, operator, right))
}

#[inline(never)]
fn compared(left: &Value, operator: Operator, right: &Value) -> Option<Value> {
    compare(left, operator, right).map(Value::from)
}

#[inline(always)]
fn compare(left: &Value, operator: Operator, right: &Value) -> Option<bool> {
    #[inline(always)]
    fn numbers<T: PartialOrd>(x: T, operator: Operator, y: T) -> Option<bool> {
        Some(match operator {
            Operator::Less => x < y,
            Operator::LessOrEqual => x <= y,
            Operator::Greater => x > y,
            Operator::GreaterOrEqual => x >= y,
            Operator::LooselyEqual | Operator::StrictlyEqual => x == y,
            Operator::LooselyUnequal | Operator::StrictlyUnequal => x != y,
            _ => return None,
        })
    }
    match (left, operator, right) {
        (Value::Integer(x), _, Value::Integer(y)) => numbers(x, operator, y),
        (_, Operator::StrictlyEqual, _) => Some(is_strictly_equal(left, right)),
        (_, Operator::StrictlyUnequal, _) => Some(!is_strictly_equal(left, right)),
        _ => numbers(left.as_number()?, operator, right.as_number()?),
    }
}

#[inline(always)]
fn get_property(context: &ExecutionContext, code: &Code, base: &Value, site: u32) -> Option<Value> {
    let site = &code.properties[site as usize];
    match base {
        Value::Object(object) => match object.as_array() {
            Some(length) if site.is_length => Some(length.get().into()),
            _ => site.read(object),
        },
        Value::String(string) if site.is_length => Some(string.len().into()),
        Value::String(_) => site.read(&context.realm().intrinsic(&crate::builtins::string::PROTOTYPE)),
        _ => None,
    }
}

#[inline(always)]
fn index(key: &Value) -> Option<usize> {
    match key {
        Value::Integer(integer) => usize::try_from(*integer).ok(),
        Value::Float(float) => Some(float.get() as usize).filter(|&index| index as f64 == float.get()),
        _ => None,
    }
}

#[inline(always)]
fn get_element(base: &Value, index: usize) -> Option<Value> {
    match base {
        Value::Object(object) if object.as_exotic().is_none() => {
            object.0.storage.borrow().elements.dense_value(index).cloned()
        }
        Value::String(string) => Some(JsString::from_unit(string.units().get(index)?).into()),
        _ => None,
    }
}

#[inline(always)]
fn set_element(object: &Object, index: usize, value: &Value) -> Option<()> {
    object.as_exotic().is_none().then_some(())?;
    if let Some(element) = object.0.storage.borrow_mut().elements.dense_value_mut(index) {
        put(element, value.clone());
        return Some(());
    }
    add_element(object, index, value)
}

/// Fills a hole of an array, or appends to it, if no prototype could have a say.
#[inline(never)]
fn add_element(array: &Object, index: usize, value: &Value) -> Option<()> {
    let length = array.as_growable_array()?;
    let mut prototypes = std::iter::successors(array.prototype(), Object::prototype);
    prototypes.all(|it| it.as_exotic().is_none() && it.0.storage.borrow().elements.is_empty()).then_some(())?;
    array.0.storage.borrow_mut().elements.edit_dense(|elements| {
        if index == elements.len() {
            elements.push_back(None);
        }
        *elements.get_mut(index)? = Some(value.clone());
        length.set(length.get().max(index as u32 + 1));
        Some(())
    })?
}
