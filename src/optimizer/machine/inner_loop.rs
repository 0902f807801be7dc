//! The instructions, and the cases of instructions, that can neither throw nor run other code.
//!
//! They need only the registers and the running context, which this loop borrows once. It pauses for anything else.

use std::mem::ManuallyDrop;

use super::Heat;
use super::fast_cases::{
    binary, compare, compare_numbers, get_element, get_property, index, integer_operation, jumps_to_skip,
    number_operation, private_cache, record, shared_this,
};
use crate::ground::syntax::tree::BinaryOperator as Operator;
use crate::model::bytecode::Instruction::*;
use crate::model::bytecode::{CallFlags, Count, Number, Register};
use crate::model::execution::{Agent, ExecutionContext, Meter, Stack};
use crate::model::machine::is_kind;
use crate::model::types::Value;
use crate::optimizer::shortcuts::elements::store_element;
use crate::optimizer::shortcuts::iteration::next_element;

/// What the loop needs done before it can go on.
pub(super) enum Pause {
    Call {
        to: Register,
        callee: Register,
        count: Count,
        flags: CallFlags,
    },
    Return {
        value: Register,
    },
    /// The last instruction, in full.
    Step,
    OutOfFuel,
    /// The last instruction, in full. It is an operator that is warming up, or whose guess has failed.
    Reconsider,
}

#[inline(always)]
pub(super) fn run(agent: &mut Agent) -> Pause {
    let Agent { stack: Stack { contexts, registers }, meter, .. } = agent;
    let running = contexts.len() - 1;
    let context = &mut contexts[running];
    let (pc, pause) = run_in(context, &mut registers[context.base as usize..], meter);
    context.pc = pc as u32;
    pause
}

#[inline(always)]
fn run_in(context: &ExecutionContext, registers: &mut [Value], meter: &Meter) -> (usize, Pause) {
    let mut pc = context.pc as usize;
    let code = context.code.as_deref().expect("the machine is entered only for a context that has code");
    let instructions = code.instructions.borrow();
    let instructions = instructions.as_slice();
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
                    None => return (pc, Pause::Step),
                }
            };
        }
        macro_rules! set {
            ($register:expr, $value:expr) => {{
                let value = $value;
                r!($register).set(value);
            }};
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    let is_backward = ($target.0 as usize) < pc;
                    pc = $target.0 as usize;
                    if is_backward && meter.spend(1) {
                        return (pc, Pause::OutOfFuel);
                    }
                }
            };
        }
        /// Has a run of a generic operator counted, unless it is to stay generic.
        macro_rules! warm {
            ($heat:expr) => {
                if $heat != Heat::NEVER {
                    return (pc, Pause::Reconsider);
                }
            };
        }
        /// The integer in a register, or else gives up the instruction's guess.
        macro_rules! integer {
            ($register:expr) => {
                match r!($register) {
                    Value::Integer(integer) => integer,
                    _ => return (pc, Pause::Reconsider),
                }
            };
        }
        macro_rules! on_integers {
            ($operator:ident, $to:expr, $left:expr, $right:expr) => {
                set!($to, fast!(integer_operation(integer!($left), Operator::$operator, $right.into())))
            };
        }
        macro_rules! on_numbers {
            ($operator:ident, $to:expr, $left:expr, $right:expr) => {{
                let (Some(x), Some(y)) = (r!($left).as_number(), r!($right).as_number()) else {
                    return (pc, Pause::Reconsider);
                };
                set!($to, Value::float(fast!(number_operation(x, Operator::$operator, y))))
            }};
        }
        macro_rules! jump_on_integers {
            ($operator:ident, $left:expr, $right:expr, $is:expr, $target:expr) => {
                jump_if!(fast!(compare_numbers(integer!($left), Operator::$operator, $right.into())) == $is, $target)
            };
        }

        match *instruction {
            Call { to, callee, count, flags } => return (pc, Pause::Call { to, callee, count, flags }),
            Return { value } => return (pc, Pause::Return { value }),

            Move { to, from } => set!(to, r!(from).clone()),
            LoadUndefined { to, count } => (to..to + count.0).for_each(|to: Register| set!(to, Value::Undefined)),
            LoadNull { to } => set!(to, Value::Null),
            LoadBoolean { to, value } => set!(to, value.into()),
            LoadInteger { to, value } => set!(to, value.into()),
            LoadConstant { to, constant } => set!(to, code.constants[constant.0 as usize].clone()),
            LoadNewTarget { to } => {
                set!(to, context.new_target.as_ref().map_or(Value::Undefined, Value::from))
            }

            Binary { operator, to, left, right, heat } => {
                warm!(heat);
                set!(to, fast!(binary(&r!(left), operator, &r!(right))));
            }
            BinaryInteger { operator, to, left, right, heat } => {
                warm!(heat);
                set!(to, fast!(binary(&r!(left), operator, &ManuallyDrop::new(right.into()))));
            }
            Not { to, value } => set!(to, (!r!(value).is_truthy()).into()),
            Typeof { to, value } => set!(to, r!(value).type_of().into()),
            Negate { to, value } => set!(to, (-fast!(r!(value).as_number())).into()),
            ToNumber { to, value } | ToNumeric { to, value } => {
                fast!(r!(value).as_number());
                set!(to, r!(value).clone());
            }
            Increment { to, value, by } => {
                set!(to, fast!(binary(&r!(value), Operator::Add, &ManuallyDrop::new(i32::from(by).into()))));
            }

            Jump { target } => jump_if!(true, target),
            JumpInto { value, lowest, count } => pc += jumps_to_skip(&r!(value), lowest, count),
            JumpIf { value, is, target } => jump_if!(r!(value).is_truthy() == is, target),
            JumpIfUndefined { value, is, target } => jump_if!(r!(value).is_undefined() == is, target),
            JumpIfNullish { value, is, target } => jump_if!(r!(value).is_nullish() == is, target),
            JumpIfKind { value, kind, is, target } => jump_if!(is_kind(&r!(value), kind) == is, target),
            JumpIfEqualsNull { value, is, target } => jump_if!(r!(value).equals_null() == is, target),
            JumpIfCompare { operator, left, right, is, target, heat } => {
                warm!(heat);
                jump_if!(fast!(compare(&r!(left), operator, &r!(right))) == is, target);
            }
            JumpIfCompareInteger { operator, left, right, is, target, heat } => {
                warm!(heat);
                let right = ManuallyDrop::new(i32::from(right).into());
                jump_if!(fast!(compare(&r!(left), operator, &right)) == is, target);
            }

            GetSlot { to, hops, slot } => {
                set!(to, fast!(fast!(record(context, hops)).value_in(slot.0 as usize)))
            }
            SetSlot { hops, slot: Number(slot), value } => {
                let mut bindings = fast!(record(context, hops)).bindings.borrow_mut();
                fast!(&mut bindings.slots_mut()[slot as usize]).set(r!(value).clone());
            }
            InitializeSlot { hops, slot, value } => {
                fast!(record(context, hops)).store(slot.0 as usize, r!(value).clone())
            }
            GetGlobal { to, global, .. } => {
                set!(to, fast!(code.notes.globals[global.0 as usize].read()))
            }
            SetGlobal { global, value, .. } => {
                fast!(code.notes.globals[global.0 as usize].write(&r!(value)));
            }

            GetProperty { to, object, property } => {
                set!(to, fast!(get_property(context, code, &r!(object), property.0)))
            }
            SetProperty { object, property, value, .. } | DefineProperty { object, property, value } => {
                let object = fast!(r!(object).as_object());
                fast!(fast!(code.notes.properties.get(property.0 as usize)).write(object, &r!(value)));
            }
            GetElement { to, object, key } => {
                set!(to, fast!(get_element(&r!(object), &r!(key))))
            }
            SetElement { object, key, value, .. } => {
                fast!(store_element(fast!(r!(object).as_object()), fast!(index(&r!(key))), &r!(value)));
            }
            IteratorStepValue { to, record, .. } => {
                set!(to, fast!(next_element(context, &registers[usize::from(record)..])))
            }
            ToPropertyKey { to, key, .. } => {
                fast!(r!(key).as_object().is_none().then_some(()));
                set!(to, r!(key).clone());
            }
            GetPrivate { to, object, private } => {
                let cache = fast!(private_cache(context, code, private));
                set!(to, fast!(cache.read(fast!(r!(object).as_object()))));
            }
            SetPrivate { object, private, value } => {
                let cache = fast!(private_cache(context, code, private));
                fast!(cache.write(fast!(r!(object).as_object()), &r!(value)));
            }
            LoadSharedThis { to } => set!(to, fast!(shared_this(context))),

            AddIntegers { to, left, right, .. } => on_integers!(Add, to, left, integer!(right)),
            SubtractIntegers { to, left, right, .. } => on_integers!(Subtract, to, left, integer!(right)),
            MultiplyIntegers { to, left, right, .. } => on_integers!(Multiply, to, left, integer!(right)),
            AndIntegers { to, left, right, .. } => on_integers!(BitwiseAnd, to, left, integer!(right)),
            OrIntegers { to, left, right, .. } => on_integers!(BitwiseOr, to, left, integer!(right)),
            XorIntegers { to, left, right, .. } => on_integers!(BitwiseXor, to, left, integer!(right)),
            AddNumbers { to, left, right, .. } => on_numbers!(Add, to, left, right),
            SubtractNumbers { to, left, right, .. } => on_numbers!(Subtract, to, left, right),
            MultiplyNumbers { to, left, right, .. } => on_numbers!(Multiply, to, left, right),
            DivideNumbers { to, left, right, .. } => on_numbers!(Divide, to, left, right),
            AddConstant { to, left, right, .. } => on_integers!(Add, to, left, right),
            SubtractConstant { to, left, right, .. } => on_integers!(Subtract, to, left, right),
            MultiplyConstant { to, left, right, .. } => on_integers!(Multiply, to, left, right),
            AndConstant { to, left, right, .. } => on_integers!(BitwiseAnd, to, left, right),
            OrConstant { to, left, right, .. } => on_integers!(BitwiseOr, to, left, right),
            LeftShiftConstant { to, left, right, .. } => on_integers!(LeftShift, to, left, right),
            SignedRightShiftConstant { to, left, right, .. } => on_integers!(SignedRightShift, to, left, right),
            UnsignedRightShiftConstant { to, left, right, .. } => on_integers!(UnsignedRightShift, to, left, right),
            JumpIfLess { left, right, is, target, .. } => jump_on_integers!(Less, left, integer!(right), is, target),
            JumpIfLessOrEqual { left, right, is, target, .. } => {
                jump_on_integers!(LessOrEqual, left, integer!(right), is, target)
            }
            JumpIfGreater { left, right, is, target, .. } => {
                jump_on_integers!(Greater, left, integer!(right), is, target)
            }
            JumpIfGreaterOrEqual { left, right, is, target, .. } => {
                jump_on_integers!(GreaterOrEqual, left, integer!(right), is, target)
            }
            JumpIfEqual { left, right, is, target, .. } => {
                jump_on_integers!(StrictlyEqual, left, integer!(right), is, target)
            }
            JumpIfUnequal { left, right, is, target, .. } => {
                jump_on_integers!(StrictlyUnequal, left, integer!(right), is, target)
            }
            JumpIfLessConstant { left, right, is, target, .. } => jump_on_integers!(Less, left, right, is, target),
            JumpIfLessOrEqualConstant { left, right, is, target, .. } => {
                jump_on_integers!(LessOrEqual, left, right, is, target)
            }
            JumpIfGreaterConstant { left, right, is, target, .. } => {
                jump_on_integers!(Greater, left, right, is, target)
            }
            JumpIfGreaterOrEqualConstant { left, right, is, target, .. } => {
                jump_on_integers!(GreaterOrEqual, left, right, is, target)
            }
            JumpIfEqualConstant { left, right, is, target, .. } => {
                jump_on_integers!(StrictlyEqual, left, right, is, target)
            }
            JumpIfUnequalConstant { left, right, is, target, .. } => {
                jump_on_integers!(StrictlyUnequal, left, right, is, target)
            }
            _ => return (pc, Pause::Step),
        }
    }
}
