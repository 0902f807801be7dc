//! The instructions, and the cases of instructions, that can neither throw nor run other code.
//!
//! They change only the registers and the heap, so this loop borrows the running context once. It pauses for anything else.

use std::mem::ManuallyDrop;

use super::Heat;
use super::access::{
    bind_this, define_property, get_element, get_method, get_property, get_super, private_cache, record, set_element,
    set_other_property, shared_this, this_record,
};
use super::entering;
use super::operators::{
    append, arithmetic, binary, bitwise_operation, compare, compare_numbers, integer_operation, is_truthy,
    jumps_to_skip, low_bits, strictly_equal,
};
use crate::ground::syntax::tree::BinaryOperator as Operator;
use crate::model::bytecode::Instruction::*;
use crate::model::bytecode::{CallFlags, Code, Number, Register};
use crate::model::execution::{Agent, ExecutionContext};
use crate::model::machine::{ARGUMENTS_AT, is_kind};
use crate::model::objects::ObjectKind;
use crate::model::objects::function::{EcmaScriptFunction, new_function};
use crate::model::operations::IteratorKind;
use crate::model::types::Value;
use crate::optimizer::caches::PropertySite;
use crate::optimizer::shortcuts::iteration::{array_iterator, needs_no_closing, next_element};
use crate::optimizer::shortcuts::{arrays, leaves, objects};

/// Code with no more registers than this names each by a byte, which needs no check against a window of this size.
const NARROW_WINDOW: usize = 256;
/// In WebAssembly a second copy of the loop is no faster, and a page would download it.
const HAS_NARROW_LOOP: bool = !cfg!(target_family = "wasm");

/// What the loop needs done before it can go on. It has no fields, and so stays in a register of the processor.
#[derive(Clone, Copy)]
pub(super) enum Pause {
    Call,
    Construct,
    Return,
    /// A read of a property that holds no plain value.
    Getter,
    /// The same, for an assignment.
    Setter,
    EnterRecord,
    LeaveRecord,
    CopyRecord,
    /// The last instruction, in full.
    Step,
    OutOfFuel,
    /// The last instruction, in full. It is an operator that is warming up, or whose guess has failed.
    Reconsider,
}

/// Leaves in `call` the operands of a call or a return.
#[inline(always)]
pub(super) fn run(agent: &mut Agent, registers: &mut Vec<Value>, call: &mut entering::Call) -> Pause {
    let context = agent.stack.running();
    let code = context.code.as_deref().expect("the machine is entered only for a context that has code");
    let (pc, pause) =
        match registers.get_mut(context.base as usize..).and_then(<[Value]>::first_chunk_mut::<NARROW_WINDOW>) {
            Some(window) if HAS_NARROW_LOOP && usize::from(code.register_count) <= NARROW_WINDOW => {
                run_in::<true>(agent, context, code, window, call)
            }
            _ => {
                let mut own = entering::Call::NONE;
                let stop = run_wide(agent, context, code, registers, &mut own);
                (call.to, call.callee, call.count, call.flags) = (own.to, own.callee, own.count, own.flags);
                stop
            }
        };
    agent.stack.running_mut().pc = pc as u32;
    pause
}

#[inline(never)]
fn run_wide(
    agent: &Agent,
    context: &ExecutionContext,
    code: &Code,
    registers: &mut Vec<Value>,
    call: &mut entering::Call,
) -> (usize, Pause) {
    if registers.len() < context.base as usize + NARROW_WINDOW {
        grow(registers, context.top as usize);
    }
    run_in::<false>(agent, context, code, &mut registers[context.base as usize..], call)
}

/// Makes room for the registers up to `top`, and for a narrow window above them.
#[cold]
pub(super) fn grow(registers: &mut Vec<Value>, top: usize) {
    registers.resize(top + NARROW_WINDOW, Value::Undefined);
}

#[inline(always)]
fn run_in<const IS_NARROW: bool>(
    agent: &Agent,
    context: &ExecutionContext,
    code: &Code,
    registers: &mut [Value],
    call: &mut entering::Call,
) -> (usize, Pause) {
    let sites = PropertySite::all_of(code);
    let mut pc = context.pc as usize;
    let instructions = code.instructions.borrow();
    let instructions = instructions.as_slice();
    loop {
        let instruction = &instructions[pc];
        pc += 1;

        macro_rules! r {
            ($register:expr) => {
                registers[if IS_NARROW { usize::from($register as u8) } else { usize::from($register) }]
            };
        }
        /// The value of the fast case, or else leaves the instruction to the caller.
        macro_rules! fast {
            ($result:expr) => {
                fast!($result, Pause::Step)
            };
            ($result:expr, $pause:expr) => {
                match $result {
                    Some(value) => value,
                    None => {
                        std::hint::cold_path();
                        return (pc, $pause);
                    }
                }
            };
        }
        macro_rules! site {
            ($property:expr) => {
                &sites[$property.0 as usize]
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
                    if is_backward && agent.meter.spend(1) {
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
        /// What an operand is guessed to be, or else gives up the guess.
        macro_rules! guessed {
            ($result:expr) => {
                fast!($result, Pause::Reconsider)
            };
        }
        macro_rules! integer {
            ($register:expr) => {
                guessed!(if let Value::Integer(integer) = r!($register) { Some(integer) } else { None })
            };
        }
        macro_rules! number {
            ($register:expr) => {
                guessed!(r!($register).as_number())
            };
        }
        macro_rules! bits {
            ($register:expr) => {
                guessed!(low_bits(&r!($register)))
            };
        }
        macro_rules! constant {
            ($integer:expr) => {
                *ManuallyDrop::new(Value::from(i32::from($integer)))
            };
        }
        macro_rules! on_integers {
            ($operator:ident, $to:expr, $left:expr, $right:expr) => {
                set!($to, fast!(integer_operation(integer!($left), Operator::$operator, $right.into())))
            };
        }
        macro_rules! on_bits {
            ($operator:ident, $to:expr, $left:expr, $right:expr) => {
                set!($to, Value::Integer(fast!(bitwise_operation(bits!($left), Operator::$operator, $right))))
            };
        }
        macro_rules! on_numbers {
            ($operator:ident, $to:expr, $left:expr, $right:expr) => {
                set!($to, guessed!(arithmetic(&r!($left), Operator::$operator, &$right)))
            };
        }
        macro_rules! jump_on {
            ($left:expr, $operator:ident, $right:expr, $is:expr, $target:expr) => {
                jump_if!(fast!(compare_numbers($left, Operator::$operator, $right.into())) == $is, $target)
            };
        }

        match *instruction {
            Call { to, callee, count, flags } => {
                if !flags.contains(CallFlags::THIS) {
                    set!(callee + 1, Value::Undefined);
                }
                if let Value::Object(function) = &r!(callee)
                    && let ObjectKind::Builtin(builtin) = function.kind()
                    && !flags.contains(CallFlags::SPREAD)
                    && let arguments = &registers[usize::from(callee) + ARGUMENTS_AT..][..count.0.into()]
                    && let Some(result) = leaves::call(builtin, &r!(callee + 1), arguments)
                {
                    set!(to, result);
                    if agent.meter.spend(1) {
                        return (pc, Pause::OutOfFuel);
                    }
                } else {
                    *call = entering::Call { to, callee, count, flags };
                    return (pc, Pause::Call);
                }
            }
            Construct { to, callee, count, flags } => {
                *call = entering::Call { to, callee, count, flags };
                return (pc, Pause::Construct);
            }
            EnterRecord { .. } => return (pc, Pause::EnterRecord),
            LeaveEnvironment => return (pc, Pause::LeaveRecord),
            CopyRecord => return (pc, Pause::CopyRecord),
            Return { value } => {
                call.to = value;
                return (pc, Pause::Return);
            }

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
                set!(to, fast!(binary(agent, &r!(left), operator, &r!(right))));
            }
            BinaryInteger { operator, to, left, right, heat } => {
                warm!(heat);
                set!(to, fast!(binary(agent, &r!(left), operator, &constant!(right))));
            }
            Not { to, value } => set!(to, (!is_truthy(&r!(value))).into()),
            BitwiseNot { to, value } => set!(to, (!fast!(low_bits(&r!(value)))).into()),
            Typeof { to, value } => set!(to, r!(value).type_of().into()),
            Negate { to, value } => set!(to, (-fast!(r!(value).as_number())).into()),
            ToNumber { to, value } | ToNumeric { to, value } => {
                fast!(r!(value).as_number());
                set!(to, r!(value).clone());
            }
            Increment { to, value, by } => set!(to, fast!(arithmetic(&r!(value), Operator::Add, &constant!(by)))),
            Concatenate { to, left, right } => set!(to, fast!(append(fast!(r!(left).as_string()), &r!(right)))),
            AppendText { to, text } => {
                set!(to, fast!(append(fast!(r!(to).as_string()), &code.constants[text.0 as usize])))
            }
            RequireObjectCoercible { value } => fast!((!r!(value).is_nullish()).then_some(())),

            NewObject { to, capacity } => set!(to, fast!(objects::roomy_literal(agent, capacity.0.into())).into()),
            NewObjectWith { to, first, keys } => {
                set!(to, code.notes.literals[keys.0 as usize].instantiate(agent, &mut registers[first.into()..]).into())
            }
            NewArray { to, first, count, .. } => {
                set!(to, fast!(arrays::of_list(agent, &mut registers[usize::from(first)..][..count.0.into()])).into())
            }
            InstantiateFunction { to, function, key: None } => {
                set!(to, fast!(closure(agent, context, &code.functions[function.0 as usize])))
            }

            Jump { target } => jump_if!(true, target),
            JumpInto { value, lowest, count } => pc += jumps_to_skip(&r!(value), lowest, count),
            JumpIf { value, is, target } => jump_if!(is_truthy(&r!(value)) == is, target),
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
                jump_if!(fast!(compare(&r!(left), operator, &constant!(right))) == is, target);
            }
            JumpIfNull { value, is, target } => jump_if!(matches!(r!(value), Value::Null) == is, target),
            JumpIfTypeof { value, answer, is, target } => jump_if!(answer.is_of(&r!(value)) == is, target),
            JumpIfText { value, text, is, target } => {
                jump_if!((r!(value).as_string() == code.constants[text.0 as usize].as_string()) == is, target)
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
                set!(to, fast!(get_property(agent, code, site!(property), &r!(object), property), Pause::Getter))
            }
            GetCallee { to, object, property } => {
                if object != to + 1 {
                    set!(to + 1, r!(object).clone());
                }
                set!(to, fast!(get_method(agent, code, site!(property), &r!(object), property), Pause::Getter))
            }
            SetProperty { object, property, value, .. } => {
                let object = fast!(r!(object).as_object());
                if site!(property).write_own(object, &r!(value)).is_none() {
                    fast!(set_other_property(code, site!(property), object, property, &r!(value)), Pause::Setter);
                }
            }
            DefineProperty { object, property, value } => {
                fast!(define_property(site!(property), fast!(r!(object).as_object()), &r!(value)))
            }
            GetElement { to, object, key } => set!(to, fast!(get_element(&r!(object), &r!(key)))),
            SetElement { object, key, value, .. } => {
                fast!(set_element(fast!(r!(object).as_object()), &r!(key), &r!(value)))
            }
            GetIterator { record, value, kind: IteratorKind::Sync } => {
                let (iterator, next) = fast!(array_iterator(agent, &r!(value)));
                set!(record, iterator);
                set!(record + 1, next);
                set!(record + 2, Value::False);
            }
            IteratorStepValue { to, record, on_done } => {
                let element = fast!(next_element(agent, &registers[usize::from(record)..]));
                let is_done = element.is_none();
                set!(record + 2, is_done.into());
                set!(to, element.unwrap_or_default());
                jump_if!(is_done, on_done);
            }
            IteratorClose { record, pending: None } => {
                fast!(needs_no_closing(agent, &registers[usize::from(record)..]))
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
            LoadSharedThis { to } | GetThisBinding { to } => set!(to, fast!(shared_this(context))),
            GetNewTarget { to } => set!(to, fast!(fast!(this_record(context)).new_target.as_ref()).into()),
            GetSuperConstructor { to } => {
                set!(to, fast!(fast!(this_record(context)).function_object.prototype()).into())
            }
            BindThisValue { value } => fast!(bind_this(agent, context, &r!(value))),
            GetSuperBase { to } => set!(to, fast!(this_record(context)).get_super_base()),
            GetSuper { to, parts } => set!(to, fast!(get_super(agent, &r!(parts + 2), &r!(parts + 1)))),

            AddIntegers { to, left, right, .. } => on_integers!(Add, to, left, integer!(right)),
            AddConstant { to, left, right, .. } => on_integers!(Add, to, left, right),
            SubtractIntegers { to, left, right, .. } => on_integers!(Subtract, to, left, integer!(right)),
            SubtractConstant { to, left, right, .. } => on_integers!(Subtract, to, left, right),
            MultiplyIntegers { to, left, right, .. } => on_integers!(Multiply, to, left, integer!(right)),
            MultiplyConstant { to, left, right, .. } => on_integers!(Multiply, to, left, right),
            RemainderIntegers { to, left, right, .. } => on_integers!(Remainder, to, left, integer!(right)),
            RemainderConstant { to, left, right, .. } => on_integers!(Remainder, to, left, right),
            AndIntegers { to, left, right, .. } => on_bits!(BitwiseAnd, to, left, bits!(right)),
            AndConstant { to, left, right, .. } => on_bits!(BitwiseAnd, to, left, right),
            OrIntegers { to, left, right, .. } => on_bits!(BitwiseOr, to, left, bits!(right)),
            OrConstant { to, left, right, .. } => on_bits!(BitwiseOr, to, left, right),
            XorIntegers { to, left, right, .. } => on_bits!(BitwiseXor, to, left, bits!(right)),
            XorConstant { to, left, right, .. } => on_bits!(BitwiseXor, to, left, right),
            LeftShiftIntegers { to, left, right, .. } => on_bits!(LeftShift, to, left, bits!(right)),
            LeftShiftConstant { to, left, right, .. } => on_bits!(LeftShift, to, left, right),
            SignedRightShiftIntegers { to, left, right, .. } => on_bits!(SignedRightShift, to, left, bits!(right)),
            SignedRightShiftConstant { to, left, right, .. } => on_bits!(SignedRightShift, to, left, right),
            UnsignedRightShiftIntegers { to, left, right, .. } => on_bits!(UnsignedRightShift, to, left, bits!(right)),
            UnsignedRightShiftConstant { to, left, right, .. } => on_bits!(UnsignedRightShift, to, left, right),
            AddNumbers { to, left, right, .. } => on_numbers!(Add, to, left, r!(right)),
            AddNumberConstant { to, left, right, .. } => on_numbers!(Add, to, left, constant!(right)),
            SubtractNumbers { to, left, right, .. } => on_numbers!(Subtract, to, left, r!(right)),
            SubtractNumberConstant { to, left, right, .. } => on_numbers!(Subtract, to, left, constant!(right)),
            MultiplyNumbers { to, left, right, .. } => on_numbers!(Multiply, to, left, r!(right)),
            MultiplyNumberConstant { to, left, right, .. } => on_numbers!(Multiply, to, left, constant!(right)),
            DivideNumbers { to, left, right, .. } => on_numbers!(Divide, to, left, r!(right)),
            DivideNumberConstant { to, left, right, .. } => on_numbers!(Divide, to, left, constant!(right)),
            JumpIfLess { left, right, is, target, .. } => jump_on!(integer!(left), Less, integer!(right), is, target),
            JumpIfLessConstant { left, right, is, target, .. } => jump_on!(integer!(left), Less, right, is, target),
            JumpIfLessOrEqual { left, right, is, target, .. } => {
                jump_on!(integer!(left), LessOrEqual, integer!(right), is, target)
            }
            JumpIfLessOrEqualConstant { left, right, is, target, .. } => {
                jump_on!(integer!(left), LessOrEqual, right, is, target)
            }
            JumpIfGreater { left, right, is, target, .. } => {
                jump_on!(integer!(left), Greater, integer!(right), is, target)
            }
            JumpIfGreaterConstant { left, right, is, target, .. } => {
                jump_on!(integer!(left), Greater, right, is, target)
            }
            JumpIfGreaterOrEqual { left, right, is, target, .. } => {
                jump_on!(integer!(left), GreaterOrEqual, integer!(right), is, target)
            }
            JumpIfGreaterOrEqualConstant { left, right, is, target, .. } => {
                jump_on!(integer!(left), GreaterOrEqual, right, is, target)
            }
            JumpIfEqual { left, right, is, target, .. } => {
                jump_on!(integer!(left), StrictlyEqual, integer!(right), is, target)
            }
            JumpIfEqualConstant { left, right, is, target, .. } => {
                jump_on!(integer!(left), StrictlyEqual, right, is, target)
            }
            JumpIfUnequal { left, right, is, target, .. } => {
                jump_on!(integer!(left), StrictlyUnequal, integer!(right), is, target)
            }
            JumpIfUnequalConstant { left, right, is, target, .. } => {
                jump_on!(integer!(left), StrictlyUnequal, right, is, target)
            }
            JumpIfLessNumber { left, right, is, target, .. } => {
                jump_on!(number!(left), Less, number!(right), is, target)
            }
            JumpIfLessOrEqualNumber { left, right, is, target, .. } => {
                jump_on!(number!(left), LessOrEqual, number!(right), is, target)
            }
            JumpIfGreaterNumber { left, right, is, target, .. } => {
                jump_on!(number!(left), Greater, number!(right), is, target)
            }
            JumpIfGreaterOrEqualNumber { left, right, is, target, .. } => {
                jump_on!(number!(left), GreaterOrEqual, number!(right), is, target)
            }
            JumpIfSame { left, right, is, target, .. } => {
                jump_if!(fast!(strictly_equal(&r!(left), &r!(right))) == is, target)
            }
            JumpIfOther { left, right, is, target, .. } => {
                jump_if!(fast!(strictly_equal(&r!(left), &r!(right))) != is, target)
            }
            IsSame { to, left, right, .. } => set!(to, fast!(strictly_equal(&r!(left), &r!(right))).into()),
            IsOther { to, left, right, .. } => set!(to, (!fast!(strictly_equal(&r!(left), &r!(right)))).into()),
            _ => return (pc, Pause::Step),
        }
    }
}

#[inline(never)]
fn closure(agent: &Agent, context: &ExecutionContext, code: &std::rc::Rc<Code>) -> Option<Value> {
    context.extras.as_ref().is_none_or(|extras| extras.fresh_environment.is_none()).then_some(())?;
    let (environment, origin) = (context.lexical_environment.clone()?, context.origin()?.clone());
    Some(
        new_function(agent, EcmaScriptFunction::new(code, environment, context.private_environment.clone(), origin))
            .into(),
    )
}
