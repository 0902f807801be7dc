//! One instruction, done in full. A literal run does every instruction here.

use std::rc::Rc;

use super::suspension::await_value;
use super::{Flow, call_instructions, calls};
use crate::model::bytecode::{CallFlags, CertainError, Code, Count, Instruction, Label, NameIndex, Register};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::operations::{
    apply_binary_operator, bitwise_not, iterator_complete, iterator_value, require_object_coercible, step_numeric,
    to_boolean, to_number, to_numeric, to_string, unary_minus,
};
use crate::model::types::{Abrupt, Attributes, Completion, JsString, Name, Thrown, Value};
use crate::model::{door, modules};

/// The running context, as an instruction sees it.
pub(crate) struct Step<'a> {
    pub(crate) agent: &'a mut Agent,
    pub(crate) code: &'a Code,
    base: usize,
}

/// Does the running context's instructions, until one of them may have put another context on top.
#[inline(always)]
pub(super) fn advance(agent: &mut Agent) -> Completion<Flow> {
    let Some(code) = agent.stack.running().code.clone() else { return Ok(Flow::Continue) };
    match execute_stretch(agent, &code)? {
        Stop::After(flow) => Ok(flow),
        Stop::ToCall { to, callee, count, flags } => call(agent, to, callee, count, flags),
    }
}

enum Stop {
    After(Flow),
    /// A call can enter the loop again, so it is made once the loop's large frame has left the native stack.
    ToCall {
        to: Register,
        callee: Register,
        count: Count,
        flags: CallFlags,
    },
}

#[inline(never)]
fn execute_stretch(agent: &mut Agent, code: &Code) -> Completion<Stop> {
    let mut step = Step { base: agent.stack.running().base as usize, agent, code };
    // Only the optimizer rewrites instructions, and it has a loop of its own.
    let instructions = code.instructions.borrow();
    loop {
        step.agent.pause_if_asked(None)?;
        let pc = &mut step.agent.stack.running_mut().pc;
        let instruction = &instructions[*pc as usize];
        *pc += 1;
        // Work on long strings uses up the fuel even in code that has no loop or call.
        step.agent.burn(0)?;
        if let Instruction::Call { to, callee, count, flags } = *instruction {
            return Ok(Stop::ToCall { to, callee, count, flags });
        }
        match step.execute(instruction)? {
            Flow::Next => {}
            flow => return Ok(Stop::After(flow)),
        }
    }
}

/// Does the instruction that the running context has just passed.
#[inline]
pub(crate) fn execute_last(agent: &mut Agent) -> Completion<Flow> {
    agent.burn(0)?;
    let context = agent.stack.running();
    let Some(code) = context.code.as_ref().map(Rc::clone) else { return Ok(Flow::Continue) };
    let instruction = code.instruction(context.pc as usize - 1);
    execute_in(agent, &code, &instruction)
}

#[inline(never)]
pub(crate) fn execute_in(agent: &mut Agent, code: &Code, instruction: &Instruction) -> Completion<Flow> {
    Step { base: agent.stack.running().base as usize, agent, code }.execute(instruction)
}

#[inline(never)]
fn call(agent: &mut Agent, to: Register, callee: Register, count: Count, flags: CallFlags) -> Completion<Flow> {
    call_instructions::call_instruction(agent, to, callee, count, flags)
}

impl<'a> Step<'a> {
    #[inline(always)]
    pub(crate) fn get(&self, register: Register) -> Value {
        self.agent.stack.registers[self.base + usize::from(register)].clone()
    }

    /// The value of a temporary that will not be read again.
    #[inline]
    pub(crate) fn take(&mut self, register: Register) -> Value {
        std::mem::take(&mut self.agent.stack.registers[self.base + usize::from(register)])
    }

    /// The object that earlier instructions have left in the register.
    #[inline]
    pub(crate) fn object(&self, register: Register) -> Object {
        self.get(register).into_object().expect("the compiler puts an object there")
    }

    #[inline]
    pub(crate) fn set(&mut self, register: Register, value: impl Into<Value>) {
        self.agent.stack.registers[self.base + usize::from(register)].set(value.into());
    }

    /// Sets `to` to what `operation` makes of the value in `from`.
    #[inline(always)]
    pub(crate) fn apply<T: Into<Value>>(
        &mut self,
        to: Register,
        from: Register,
        operation: impl FnOnce(&mut Agent, &Value) -> Completion<T>,
    ) -> Completion<()> {
        let value = self.get(from);
        let result = operation(self.agent, &value)?;
        self.set(to, result);
        Ok(())
    }

    /// Sets `to` to what `operation` gives.
    #[inline]
    fn compute<T: Into<Value>>(
        &mut self,
        to: Register,
        operation: impl FnOnce(&mut Self) -> Completion<T>,
    ) -> Completion<()> {
        operation(self).map(|result| self.set(to, result))
    }

    fn concatenate(&mut self, to: Register, left: Register, right: &JsString) -> Completion<()> {
        self.apply(to, left, |agent, left| {
            agent.concatenate(&[left.as_string().unwrap_or(&JsString::default()), right])
        })
    }

    pub(crate) fn name(&self, index: NameIndex) -> &'a Name {
        &self.code.names[index.0 as usize]
    }

    pub(crate) fn jump(&mut self, target: Label) -> Completion<()> {
        if target.0 < self.agent.stack.running().pc {
            self.agent.burn(1)?;
        }
        self.agent.stack.running_mut().pc = target.0;
        Ok(())
    }

    pub(crate) fn jump_if(&mut self, condition: bool, target: Label) -> Completion<()> {
        if condition { self.jump(target) } else { Ok(()) }
    }

    #[inline(always)]
    fn execute(&mut self, instruction: &Instruction) -> Completion<Flow> {
        use Instruction::*;
        match *instruction {
            Move { to, from } => self.set(to, self.get(from)),
            LoadUndefined { to, count } => (to..to + count.0).for_each(|to| self.set(to, Value::Undefined)),
            LoadNull { to } => self.set(to, Value::Null),
            LoadBoolean { to, value } => self.set(to, value),
            LoadInteger { to, value } => self.set(to, value),
            LoadConstant { to, constant } => self.set(to, self.code.constants[constant.0 as usize].clone()),

            Binary { operator, to, left, right, .. } => {
                let right = self.get(right);
                self.apply(to, left, |agent, left| apply_binary_operator(agent, left, operator, &right))?;
            }
            JumpIfCompare { operator, left, right, is, target, .. } => {
                self.jump_if_compare(left, operator, &self.get(right), is, target)?
            }
            Not { to, value } => self.set(to, !to_boolean(self.agent, &self.get(value))),
            Typeof { to, value } => self.set(to, self.get(value).type_of()),
            Negate { to, value } => self.apply(to, value, unary_minus)?,
            BitwiseNot { to, value } => self.apply(to, value, bitwise_not)?,
            ToNumber { to, value } => self.apply(to, value, to_number)?,
            ToNumeric { to, value } => self.apply(to, value, to_numeric)?,
            Increment { to, value, by } => self.apply(to, value, |agent, old| match old {
                Value::Integer(_) | Value::Float(_) | Value::BigInt(_) => step_numeric(agent, old, by),
                unconverted => to_numeric(agent, unconverted).and_then(|old| step_numeric(agent, &old, by)),
            })?,
            Concatenate { to, left, right } => {
                let right = self.get(right);
                let text = to_string(self.agent, &right)?;
                self.concatenate(to, left, &text)?
            }
            AppendText { to, text } => self.concatenate(
                to,
                to,
                &self.code.constants[text.0 as usize].as_string().cloned().unwrap_or_default(),
            )?,

            Jump { target } => self.jump(target)?,
            JumpIf { value, is, target } => self.jump_if(to_boolean(self.agent, &self.get(value)) == is, target)?,
            JumpIfTrue { value, target } => self.jump_if(matches!(self.get(value), Value::True), target)?,
            JumpIfUndefined { value, is, target } => self.jump_if(self.get(value).is_undefined() == is, target)?,
            JumpIfNullish { value, is, target } => self.jump_if(self.get(value).is_nullish() == is, target)?,
            JumpIfKind { value, kind, is, target } => self.jump_if(is_kind(&self.get(value), kind) == is, target)?,
            Return { value } => return self.return_value(value),
            Throw { value } => return Err(self.agent.throw(self.get(value))),
            Rethrow { value } => {
                let thrown_at = &self.agent.stack.running_mut().extras_mut().thrown_at;
                let location = thrown_at.iter().find(|(register, _)| *register == value).and_then(|(_, at)| at.clone());
                return Err(Thrown { value: self.get(value), location }.into());
            }
            ThrowError { error } => return Err(self.certain_error(error)),

            Statement { statement, free } => self.begin_statement(statement, free)?,
            Progress => self.agent.observation.note_progress(),
            BeginLoop { statement } => _ = self.note_statement(statement),
            Announce { op } => self.announce(op),
            Caught { value } => self.announce_catch(value),
            EnterOperation { site } | LeaveOperation { site } => self.announce_site(site, None),
            Evaluated { .. } | Note { .. } if !self.agent.observation.wants_pieces() => self.skip_pieces(),
            Evaluated { site, value } => self.announce_site(site, Some(value)),
            Note { site } => self.announce_site(site, None),
            LeaveCall { value } => self.leave_call(value),
            LeaveBody { value } => {
                super::announcing::leave_body(self.agent, self.agent.stack.running().id, &self.get(value))
            }
            ThisOfCall { to, site } => self.this_of_call(to, site),

            NewDeclarativeEnvironment { for_catch } => self.new_declarative_environment(for_catch),
            EnterEnvironment => self.enter_environment(),
            ForgetEnvironment => self.agent.stack.running_mut().extras_mut().fresh_environment = None,
            LeaveEnvironment => super::bindings::leave_environment(self.agent),
            StepOutOfEnvironment => self.step_out_of_environment(),
            SetVariableEnvironment => self.set_variable_environment(),
            NewObjectEnvironment { object } => self.enter_with(object)?,
            CreatePerIterationEnvironment => self.create_per_iteration_environment()?,

            CreateMutableBinding { name } => self.create_mutable_binding(name)?,
            CreateImmutableBinding { name, strict } => {
                self.innermost().create_immutable_binding(self.agent, self.name(name), strict)?
            }
            InitializeBinding { hops, name, value } => self.initialize_binding(hops, name, value)?,
            SetMutableBinding { hops, name, value } => self.set_mutable_binding(hops, name, value)?,
            GetBindingValue { to, hops, name } => self.get_binding_value(to, hops, name)?,
            SetHoistedFunction { index, value } => self.set_hoisted_function(index, value)?,
            AddDisposableResource { value, kind } => self.add_disposable_resource(value, kind)?,
            DisposeResources { to, on_done } => self.dispose_resources(to, on_done)?,
            NoteDisposalError { error } => self.note_disposal_error(error),

            ResolveBinding { reference, name, strict } => self.resolve_binding(reference, name, strict)?,
            GetValue { to, reference } => self.get_value(to, reference)?,
            PutValue { reference, value } => self.put_value(reference, value)?,
            InitializeReferencedBinding { reference, value } => self.initialize_referenced_binding(reference, value)?,
            GetName { to, name, strict } => self.get_name(to, self.name(name), strict)?,
            GetNameOrUndefined { to, name, strict } => self.get_name_or_undefined(to, self.name(name), strict)?,
            GetNameAndThis { to, name, strict } => self.get_name_and_this(to, self.name(name), strict)?,
            DeleteName { to, name } => self.delete_name(to, name)?,

            ResolveThisBinding { to } => self.set(to, self.agent.resolve_this_binding()?),
            GetThisBinding { to } => self.set(to, self.agent.get_this_environment().get_this_binding(self.agent)?),
            GetNewTarget { to } => self.set(to, self.agent.get_new_target().map_or(Value::Undefined, Value::Object)),

            GetProperty { to, object, property } => self.get_property(to, object, property)?,
            SetProperty { object, property, value, strict } => self.set_property(object, property, value, strict)?,
            GetElement { to, object, key } => self.read(to, self.element_reference(object, key, self.code.strict))?,
            SetElement { object, key, value, strict } => {
                self.write(self.element_reference(object, key, strict), value)?
            }
            DeleteElement { to, object, key, strict } => {
                let deleted = self.element_reference(object, key, strict).delete(self.agent)?;
                self.set(to, deleted);
            }
            ToPropertyKey { to, key, base } => self.convert_key(to, key, base)?,
            GetPrivate { to, object, private } => {
                self.read(to, self.make_private_reference(object, private, Attributes::empty()))?
            }
            SetPrivate { object, private, value } => {
                self.write(self.make_private_reference(object, private, Attributes::WRITABLE), value)?
            }
            HasPrivate { to, object, name } => self.has_private(to, object, name)?,
            GetSuperBase { to } => self.compute(to, Self::get_super_base)?,
            GetSuper { to, parts } => self.read(to, self.super_reference(parts, self.code.strict))?,
            SetSuper { parts, value, strict } => self.write(self.super_reference(parts, strict), value)?,
            GetV { to, object, key } => self.get_v(to, object, key)?,
            GetMethod { to, object, name } => self.get_method(to, object, name)?,
            RequireObjectCoercible { value } => self.require_destructurable(value)?,

            NewObject { to, capacity } => self.new_object(to, capacity),
            NewArray { to, first, count, kind } => self.new_array(to, first, count, kind),
            AppendElement { array, value, kind } => self.append_element(array, value, kind)?,
            AppendAll { array, iterable, kind } => self.append_all(array, iterable, kind)?,
            DefineProperty { object, property, value } => self.define_property(object, property, value)?,
            DefineElement { object, key, value } => self.define_element(object, key, value)?,
            SetPrototype { object, prototype } => self.set_prototype(object, prototype),
            CopyDataProperties { object, source, excluded } => self.copy_data_properties(object, source, excluded)?,
            RegExpCreate { to, pattern, flags } => {
                let flags = self.get(flags);
                self.apply(to, pattern, |agent, pattern| {
                    crate::model::builtins::regexp::reg_exp_create(agent, pattern, &flags)
                })?;
            }
            GetTemplateObject { to, template } => self.compute(to, |step| step.get_template_object(template))?,

            InstantiateFunction { to, function, key } => self.instantiate_function(to, function, key)?,
            DefineMethod { object, key, function, kind, enumerable } => {
                self.define_method(object, key, function, kind, enumerable)?
            }
            CreateArgumentsObject { to } => self.create_arguments_object(to)?,
            CreateRestArray { to, start } => self.create_rest_array(to, start),
            NewPrivateEnvironment { class } => self.new_private_environment(class),
            EnterPrivateEnvironment { class } => self.enter_private_environment(class),
            LeavePrivateEnvironment => self.leave_private_environment(),
            ResolvePrivateIdentifier { to, name } => self.set(to, self.private_name(self.name(name)).0),
            CreateClassPrototype { to, class } => self.create_class_prototype(to, class)?,
            CreateClassConstructor { to, class } => self.create_class_constructor(to, class)?,
            DefinePrivateMethod { class, placement, key, function, kind } => {
                self.define_private_method(class, placement, key, function, kind)?
            }
            DefineField { class, placement, parts } => self.define_field(class, placement, parts)?,
            InitializeStaticElements { class } => self.initialize_static_elements(class)?,

            Call { to, callee, count, flags } => return call(self.agent, to, callee, count, flags),
            Construct { to, callee, count, flags } => {
                return call_instructions::construct_instruction(self.agent, to, callee, count, flags);
            }
            GetSuperConstructor { to } => self.compute(to, Self::get_super_constructor)?,
            BindThisValue { value } => self.bind_this_value(value)?,
            EvaluateImportCall { to, specifier, options } => {
                let options = self.get(options);
                self.apply(to, specifier, |agent, specifier| {
                    modules::evaluate_import_call(agent, specifier, &options)
                })?;
            }
            GetImportMeta { to } => self.apply(to, to, |agent, _| modules::import_meta(agent))?,

            GetIterator { record, value, kind } => self.get_iterator(record, value, kind)?,
            IteratorStepValue { to, record, on_done } => self.iterator_step_value(to, record, on_done)?,
            NextValue { to, record, on_done } => self.next_value(to, record, on_done)?,
            IteratorComplete { to, result } => {
                let result = self.object(result);
                self.compute(to, |step| iterator_complete(step.agent, &result))?
            }
            IteratorValue { to, result } => {
                let result = self.object(result);
                self.compute(to, |step| iterator_value(step.agent, &result))?
            }
            IteratorStep { record } => self.with_iterator(record, |agent, iterator| iterator.step(agent)).map(drop)?,
            IteratorToArray { to, record } => self.iterator_to_array(to, record)?,
            IteratorClose { record, pending } => self.iterator_close(record, pending)?,
            RequireIteratorResult { value } => {
                crate::model::operations::require_iterator_result(self.agent, self.get(value)).map(drop)?
            }
            EnumerateObjectProperties { to, value } => self.enumerate_object_properties(to, value),
            NextPropertyKey { to, iterator, on_done } => self.next_property_key(to, iterator, on_done)?,

            GeneratorStart => return self.start_generator(),
            NewPromiseCapability { capability } => self.new_promise_capability(capability)?,
            AsyncFunctionStart { capability } => return self.start_async_function(capability),
            ReturnRejectedPromise { capability, reason } => return self.return_rejected_promise(capability, reason),
            SuspendModule => return Ok(self.suspend_module()),
            GeneratorYield { value, is_result, .. } => return Ok(self.yield_to_caller(value, is_result)),
            AsyncGeneratorYield { received, value } => return self.async_generator_yield(received, value),
            Await { value, .. } => {
                let value = self.take(value);
                return await_value(self.agent, value);
            }

            #[cfg(not(feature = "model-only"))]
            other => return door::execute_optimized(self, other),
        }
        Ok(Flow::Next)
    }

    /// Several often stand in a row, and each costs a turn of the loop.
    #[inline(always)]
    fn skip_pieces(&mut self) {
        let (instructions, pc) = (self.code.instructions.borrow(), &mut self.agent.stack.running_mut().pc);
        let is_of_piece = |it: &&Instruction| matches!(it, Instruction::Evaluated { .. } | Instruction::Note { .. });
        *pc += instructions[*pc as usize..].iter().take_while(is_of_piece).count() as u32;
    }

    /// Kept apart, so that its locals are not on the native stack for every other instruction.
    #[inline(never)]
    fn return_value(&mut self, value: Register) -> Completion<Flow> {
        calls::return_instruction(self.agent, value)
    }

    /// The source text that an error of this instruction quotes, if it has one that is short enough.
    pub(super) fn quoted_text(&self) -> Option<&'a str> {
        self.code.quoted_text(self.agent.stack.running().pc - 1)
    }

    pub(crate) fn jump_if_compare(
        &mut self,
        left: Register,
        operator: crate::ground::syntax::tree::BinaryOperator,
        right: &Value,
        is: bool,
        target: Label,
    ) -> Completion<()> {
        let left = self.get(left);
        let result = apply_binary_operator(self.agent, &left, operator, right)?;
        self.jump_if(to_boolean(self.agent, &result) == is, target)
    }

    /// RequireObjectCoercible, with a message that quotes the pattern.
    fn require_destructurable(&self, value: Register) -> Completion<()> {
        let pattern = || self.quoted_text().unwrap_or("properties");
        let what = std::fmt::from_fn(|out| write!(out, "destructure {} from", pattern()));
        require_object_coercible(self.agent, &self.get(value), what)
    }

    fn certain_error(&self, error: CertainError) -> Abrupt {
        match error {
            CertainError::AssignmentToCall => self.agent.reference_error("Cannot assign to the result of a call"),
            CertainError::DeleteOfSuper => self.agent.reference_error("Cannot delete a property of 'super'"),
            CertainError::IteratorHasNoThrow => {
                self.agent.type_error("The iterator of this 'yield*' has no 'throw' method")
            }
        }
    }
}

#[inline(always)]
pub(crate) fn is_kind(value: &Value, kind: i16) -> bool {
    matches!(value, Value::Integer(held) if *held == i64::from(kind))
}
