//! The slots and the steps that both kinds of stack have.

use std::cell::{Cell, RefCell};

use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{Trace, Tracer};
use crate::model::builtins::promise::async_builtin::Progress;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::ordinary::{ordinary_create_from_constructor, require_internal_slot};
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{
    DisposableResource, DisposableResourceStack, DisposeKind, add_disposable_resource, require_callable,
};
use crate::model::types::{Completion, Value};

use super::{ASYNC_CONSTRUCTOR, ASYNC_PROTOTYPE, CONSTRUCTOR, PROTOTYPE};

pub(super) const SYNC: bool = false;
pub(super) const ASYNC: bool = true;

#[derive(Default)]
pub(super) struct Stack<const IS_ASYNC: bool> {
    pub(super) is_disposed: Cell<bool>,
    resources: RefCell<DisposableResourceStack>,
    charge: Charge,
}

impl<const IS_ASYNC: bool> Trace for Stack<IS_ASYNC> {
    fn trace(&self, tracer: &mut Tracer) {
        self.resources.trace(tracer);
    }
}

impl<const IS_ASYNC: bool> InternalSlots for Stack<IS_ASYNC> {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let state = if self.is_disposed.get() { "disposed" } else { "pending" };
        let values = self.resources.borrow().resources.iter().map(|resource| resource.value.clone()).collect();
        vec![
            (if IS_ASYNC { "AsyncDisposableState" } else { "DisposableState" }, SlotView::Text(state.to_owned())),
            ("DisposableResourceStack", SlotView::List(values)),
        ]
    }
}

impl<const IS_ASYNC: bool> Stack<IS_ASYNC> {
    const KIND: DisposeKind = if IS_ASYNC { DisposeKind::Async } else { DisposeKind::Sync };

    fn prototype() -> &'static Intrinsic {
        if IS_ASYNC { &ASYNC_PROTOTYPE } else { &PROTOTYPE }
    }

    pub(super) fn require<'a>(agent: &Agent, this: &'a Value) -> Completion<&'a Self> {
        let expected = if IS_ASYNC { "an AsyncDisposableStack" } else { "a DisposableStack" };
        require_internal_slot(agent, this, expected).map(|(_, stack)| stack)
    }

    fn require_pending<'a>(agent: &Agent, this: &'a Value) -> Completion<&'a Self> {
        let stack = Self::require(agent, this)?;
        if stack.is_disposed.get() {
            Err(agent.reference_error("This stack has already been disposed"))
        } else {
            Ok(stack)
        }
    }

    pub(super) fn construct(agent: &mut Agent, new_target: &Object) -> Completion<Object> {
        ordinary_create_from_constructor(agent, new_target, Self::prototype(), ObjectKind::slots(Self::default()))
    }

    pub(super) fn adopt(agent: &mut Agent, arguments: &Arguments<'_>, closure: AdoptedClosure) -> Completion<Value> {
        let stack = Self::require_pending(agent, arguments.this)?;
        let (value, on_dispose) = (&arguments[0], require_callable(agent, &arguments[1])?);
        let function =
            create_builtin_function(agent, Behaviour::closure((value.clone(), on_dispose.clone()), closure), 0, "");
        add_disposable_resource(
            agent,
            |resource| stack.append(resource),
            Value::UNDEFINED,
            Self::KIND,
            Some(function),
        )?;
        Ok(value.clone())
    }

    pub(super) fn defer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
        let stack = Self::require_pending(agent, arguments.this)?;
        let on_dispose = require_callable(agent, &arguments[0])?.clone();
        add_disposable_resource(
            agent,
            |resource| stack.append(resource),
            Value::UNDEFINED,
            Self::KIND,
            Some(on_dispose),
        )?;
        Ok(Value::Undefined)
    }

    pub(super) fn move_resources(agent: &mut Agent, this: &Value) -> Completion<Value> {
        let stack = Self::require_pending(agent, this)?;
        let constructor = agent.intrinsic(if IS_ASYNC { &ASYNC_CONSTRUCTOR } else { &CONSTRUCTOR });
        let object = Self::construct(agent, &constructor)?;
        let new_stack = object.slots::<Self>().expect("it has just been made");
        stack.take().resources.into_iter().for_each(|resource| new_stack.append(resource));
        Ok(object.into())
    }

    pub(super) fn use_resource(agent: &mut Agent, this: &Value, value: &Value) -> Completion<Value> {
        let stack = Self::require_pending(agent, this)?;
        add_disposable_resource(agent, |resource| stack.append(resource), value, Self::KIND, None)?;
        Ok(value.clone())
    }

    pub(super) fn dispose(agent: &mut Agent, this: &Value) -> Completion<(Progress, DisposableResourceStack)> {
        let stack = Self::require(agent, this)?;
        if stack.is_disposed.get() {
            return Ok((Progress::Return(Value::Undefined), DisposableResourceStack::default()));
        }
        let mut resources = stack.take();
        Ok((resources.dispose_resources(agent)?, resources))
    }

    fn append(&self, resource: DisposableResource) {
        let resources = &mut self.resources.borrow_mut().resources;
        resources.push(resource);
        self.charge.set(resources.capacity() * size_of::<DisposableResource>());
    }

    /// Marks the stack as disposed, and gives its resources.
    fn take(&self) -> DisposableResourceStack {
        self.charge.set(0);
        self.is_disposed.set(true);
        self.resources.take()
    }
}

type AdoptedClosure = fn(&mut Agent, &(Value, Object), &Arguments<'_>) -> Completion<Value>;
