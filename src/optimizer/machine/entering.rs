//! Pushing and popping the context of a call, when nobody listens and nothing can fail.
//!
//! Each function declines before it has changed anything, and the model's \[\[Call]] or \[\[Construct]] then runs.

use std::mem::take;

use super::forwarding;
use crate::model::bytecode::{CallFlags, Count, Instruction, Register, Role};
use crate::model::environment::{Environment, Strictness};
use crate::model::execution::{
    Agent, ContextKind, ExecutionContext, Extras, MAX_CONTEXTS, Mode, Owner, Phase, ReturnTo,
};
use crate::model::machine::{ARGUMENTS_AT, Frame, THIS_AT};
use crate::model::objects::function::EcmaScriptFunction;
use crate::model::objects::{Arguments, Flags, Object, ObjectKind};
use crate::model::types::{Certain, Value, key};
use crate::optimizer::caches::PropertySite;
use crate::optimizer::shortcuts::calls::{has_no_instance_elements, local_environment, note_instance_size};
use crate::optimizer::shortcuts::{bare_calls, leaves};

/// The operands of Call and of Construct.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) to: Register,
    pub(super) callee: Register,
    pub(super) count: Count,
    pub(super) flags: CallFlags,
}

impl Call {
    pub(super) const NONE: Call = Call { to: 0, callee: 0, count: Count(0), flags: CallFlags::empty() };

    #[inline(always)]
    fn frame(self, caller: &ExecutionContext) -> Frame {
        Frame { base: caller.base as usize + usize::from(self.callee), count: self.count.0.into() }
    }
}

/// A call that a built-in or an operation makes, and that has been admitted.
pub(super) struct FromRust<'a> {
    pub(super) function: &'a Object,
    pub(super) this: &'a Value,
    pub(super) arguments: &'a [Value],
}

impl FromRust<'_> {
    #[inline(never)]
    pub(super) fn enter(&self, agent: &mut Agent, registers: &mut Vec<Value>) {
        let entry = self.function.as_function().map(|function| &function.code.entry).filter(|it| !it.keeps_arguments);
        let wanted = entry.map_or(usize::MAX, |entry| entry.parameter_count.into());
        let frame = Frame { base: agent.stack.register_top(), count: self.arguments.len().min(wanted) };
        require(registers, frame.arguments().end);
        registers[frame.base + THIS_AT].set(self.this.clone());
        registers[frame.arguments()].iter_mut().zip(self.arguments).for_each(|(it, value)| it.set(value.clone()));
        enter(agent, registers, self.function.clone(), frame, None, ReturnTo::Native);
    }
}

/// Pays for one more context, if there is room for it and no check is due.
#[inline(always)]
fn admit(agent: &Agent) -> Option<()> {
    (agent.stack.len() < MAX_CONTEXTS && !agent.observation.is_observed()).then(|| agent.meter.try_spend())?
}

/// Pays for a call, if [`enter`] can make it.
#[inline(always)]
pub(super) fn admit_call(agent: &Agent, function: &Object, this: &Value) -> Option<()> {
    let code = &function.as_function()?.code;
    let needs_wrapper = || code.strict == Strictness::Sloppy && this.as_object().is_none() && !this.is_nullish();
    (code.notes.is_callable_in_loop && !(code.entry.binds_this && needs_wrapper())).then(|| admit(agent))?
}

#[inline(always)]
pub(super) fn call(agent: &mut Agent, registers: &mut Vec<Value>, call: Call) -> Option<()> {
    let caller = agent.stack.running();
    let (mut frame, mut return_to) = (call.frame(caller), ReturnTo::Register(call.to));
    let [callee, this, ..] = &mut registers[frame.base..] else { return None };
    let is_tail_call = call.flags.contains(CallFlags::TAIL) && caller.new_target.is_none();
    let function = callee.as_object()?;
    let function = if function.as_function().is_some() && !call.flags.contains(CallFlags::SPREAD) {
        admit_call(agent, function, this)?;
        take(callee).into_object()?
    } else if matches!(function.kind(), ObjectKind::Builtin(_)) && !function.has_flag(Flags::FORWARDS_CALL) {
        return call_builtin(agent, registers, frame, call);
    } else {
        let target;
        (target, frame) = forwarding::admit_target(agent, registers, frame, call.flags)?;
        target
    };
    if is_tail_call {
        let caller = agent.stack.running();
        let (moved, top) =
            (Frame { base: caller.base as usize, ..frame }, frame.arguments().end.max(caller.top as usize));
        (THIS_AT..ARGUMENTS_AT + frame.count)
            .for_each(|offset| registers.swap(moved.base + offset, frame.base + offset));
        release(&mut registers[moved.arguments().end..top]);
        (frame, return_to) = (moved, caller.return_to);
        pop(agent);
    }
    enter(agent, registers, function, frame, None, return_to);
    Some(())
}

#[inline(never)]
fn call_builtin(agent: &mut Agent, registers: &mut [Value], frame: Frame, call: Call) -> Option<()> {
    let window = &mut registers[frame.base..frame.arguments().end];
    let [Value::Object(function), this, values @ ..] = window else { return None };
    (!call.flags.contains(CallFlags::SPREAD)).then_some(())?;
    let result = bare_calls::call(agent, &Arguments { this, values, new_target: None, function })?;
    release(window);
    registers[agent.stack.running().base as usize + usize::from(call.to)].set(result);
    Some(())
}

#[inline(never)]
pub(super) fn call_setter(agent: &mut Agent, registers: &mut Vec<Value>) -> Option<()> {
    let Instruction::SetProperty { object, property, value, .. } = super::last_instruction(agent)? else { return None };
    let caller = agent.stack.running();
    let [this, value] = [object, value].map(|register| registers[caller.base as usize + usize::from(register)].clone());
    let setter = PropertySite::of(caller.code.as_ref()?, property).setter(this.as_object()?)?;
    call_accessor(agent, registers, setter, this, Some(value), ReturnTo::Nowhere)
}

#[inline(never)]
pub(super) fn call_getter(agent: &mut Agent, registers: &mut Vec<Value>) -> Option<()> {
    let (Instruction::GetProperty { to, object, property } | Instruction::GetCallee { to, object, property }) =
        super::last_instruction(agent)?
    else {
        return None;
    };
    let caller = agent.stack.running();
    let this = registers[caller.base as usize + usize::from(object)].clone();
    let getter = PropertySite::of(caller.code.as_ref()?, property).getter(this.as_object()?)?;
    if let ObjectKind::Builtin(builtin) = getter.kind() {
        let result = leaves::call(builtin, &this, &[])?;
        registers[caller.base as usize + usize::from(to)].set(result);
        return Some(());
    }
    call_accessor(agent, registers, getter, this, None, ReturnTo::Register(to))
}

#[inline(always)]
fn call_accessor(
    agent: &mut Agent,
    registers: &mut Vec<Value>,
    accessor: Object,
    this: Value,
    assigned: Option<Value>,
    return_to: ReturnTo,
) -> Option<()> {
    admit_call(agent, &accessor, &this)?;
    let frame = Frame { base: agent.stack.register_top(), count: assigned.is_some().into() };
    require(registers, frame.arguments().end);
    registers[frame.base + THIS_AT].set(this);
    if let Some(value) = assigned {
        registers[frame.base + ARGUMENTS_AT].set(value);
    }
    enter(agent, registers, accessor, frame, None, return_to);
    Some(())
}

#[inline(never)]
pub(super) fn construct(agent: &mut Agent, registers: &mut Vec<Value>, call: Call) -> Option<()> {
    let frame = call.frame(agent.stack.running());
    let [callee, this, ..] = &mut registers[frame.base..] else { return None };
    let constructor = callee.as_constructor().filter(|_| !call.flags.contains(CallFlags::SPREAD))?;
    let function = constructor.as_function().filter(|function| function.code.mode == Mode::Optimized)?;
    let new_target = if call.flags.contains(CallFlags::THIS) { this.as_object()? } else { constructor }.clone();
    if function.code.role == Role::DerivedConstructor {
        admit(agent)?;
        this.set(Value::Undefined);
    } else {
        has_no_instance_elements(agent, function)?;
        let size = new_target.as_function()?.code.notes.instance_size.get();
        let prototype = new_target.own_data_value(key!("prototype"))?.into_object()?;
        admit(agent)?;
        this.set(Object::with_capacity(agent, prototype, size.into()).into());
    }
    let constructor = take(callee).into_object()?;
    enter(agent, registers, constructor, frame, Some(new_target), ReturnTo::Register(call.to));
    Some(())
}

/// PrepareForOrdinaryCall and OrdinaryCallBindThis, for a call that has been admitted.
#[inline(always)]
pub(super) fn enter(
    agent: &mut Agent,
    registers: &mut Vec<Value>,
    object: Object,
    frame: Frame,
    new_target: Option<Object>,
    return_to: ReturnTo,
) {
    let Some(function) = object.as_function() else { return };
    let code = function.code.clone();
    let top = frame.base + usize::from(code.register_count);
    require(registers, top);
    let extras = code.entry.keeps_arguments.then(|| Extras::with_arguments(&registers[frame.arguments()]));
    let declared = usize::from(code.entry.parameter_count);
    if frame.count != declared {
        let unmatched = frame.count.min(declared)..frame.count.max(declared);
        registers[frame.base + ARGUMENTS_AT..][unmatched].iter_mut().for_each(|it| it.set(Value::Undefined));
    }
    let record = local_environment(&code, agent, &object, function, &new_target).flatten();
    if code.entry.binds_this {
        bind_this(agent, function, &mut registers[frame.base + THIS_AT], record.as_ref());
    }
    let lexical_environment = Some(record.as_ref().unwrap_or(&function.environment).clone());
    let (id, private_environment) = (agent.ids.next_context(), function.private_environment.clone());
    agent.stack.push(
        #[inline(always)]
        || ExecutionContext {
            id,
            kind: ContextKind::Function,
            phase: Phase::Creation,
            owner: Owner::Function(object),
            lexical_environment,
            variable_environment: record,
            private_environment,
            code: Some(code),
            pc: 0,
            base: frame.base as u32,
            top: top as u32,
            scope_depth: 0,
            return_to,
            new_target,
            extras,
        },
    );
}

#[inline(always)]
fn bind_this(agent: &Agent, function: &EcmaScriptFunction, this: &mut Value, record: Option<&Environment>) {
    if this.is_nullish() && function.code.strict == Strictness::Sloppy {
        this.set((&function.origin.realm().global_record().global_this_value).into());
    }
    if let Some(record) = record.and_then(Environment::as_function)
        && !matches!(function.code.role, Role::Arrow | Role::DerivedConstructor)
    {
        record.bind_this_value(agent, this.clone()).certainly();
    }
}

/// The Return instruction. The inner option is the result, if it is Rust that waits for it.
#[inline(always)]
pub(super) fn leave(agent: &mut Agent, registers: &mut [Value], value: Register) -> Option<Option<Value>> {
    let context = agent.stack.running();
    (!agent.observation.is_observed()).then_some(())?;
    let (window, return_to) = (&mut registers[context.base as usize..context.top as usize], context.return_to);
    let result = match &context.new_target {
        Some(class) if window[usize::from(value)].as_object().is_none() => instance(context, class, window, value)?,
        _ => take(&mut window[usize::from(value)]),
    };
    release(window);
    pop(agent);
    let ReturnTo::Register(to) = return_to else { return Some((return_to == ReturnTo::Native).then_some(result)) };
    registers[agent.stack.running().base as usize + usize::from(to)].set(result);
    Some(None)
}

/// What `new` gives for a constructor that returns no object.
#[inline(never)]
fn instance(context: &ExecutionContext, class: &Object, window: &mut [Value], returned: Register) -> Option<Value> {
    let this = if context.code.as_ref()?.role == Role::DerivedConstructor {
        window[usize::from(returned)].is_undefined().then(|| super::access::shared_this(context))??
    } else {
        take(&mut window[THIS_AT])
    };
    note_instance_size(class, &this);
    Some(this)
}

#[inline(always)]
pub(super) fn require(registers: &mut Vec<Value>, top: usize) {
    if registers.len() < top {
        super::inner_loop::grow(registers, top);
    }
}

/// A number that stays in a free register keeps nothing alive.
#[inline(always)]
fn release(registers: &mut [Value]) {
    registers.iter_mut().filter(|it| it.holds_handle()).for_each(|it| it.set(Value::Undefined));
}

/// Drops the running context field by field, which unlike its destructor is done in line.
#[inline(always)]
fn pop(agent: &mut Agent) {
    #[inline(always)]
    fn let_go<T>(field: Option<T>) {
        if let Some(held) = field {
            drop(held);
        }
    }
    let Some(context) = agent.stack.contexts.pop() else { return };
    let ExecutionContext {
        owner,
        lexical_environment,
        variable_environment,
        private_environment,
        code,
        new_target,
        extras,
        ..
    } = context;
    let_go(lexical_environment);
    let_go(variable_environment);
    let_go(private_environment);
    let_go(code);
    let_go(new_target);
    let_go(extras);
    match owner {
        Owner::Function(function) => drop(function),
        other => drop(other),
    }
}
