//! DisposableStack and AsyncDisposableStack objects (27.3 and 27.4), which differ only in how they dispose.

use std::cell::{Cell, RefCell};

use super::promise::async_builtin::{self, AsyncSteps, Progress};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{Trace, Tracer};
use crate::model::execution::intrinsic::{getter, link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::ordinary::{ordinary_create_from_constructor, require_internal_slot};
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{
    DisposableResource, DisposableResourceStack, DisposeKind, create_disposable_resource, require_callable,
};
use crate::model::types::{Completion, Value, WellKnown};

/// <https://tc39.es/ecma262/#sec-properties-of-the-disposablestack-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("DisposableStack", 0, construct::<SYNC>, &[prototype(&PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-disposablestack-prototype-object>
static PROTOTYPE: Intrinsic = Intrinsic::object(
    "DisposableStack.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("adopt", 2, adopt::<SYNC>),
        method("defer", 1, defer::<SYNC>),
        link("dispose", &DISPOSE),
        getter("disposed", disposed::<SYNC>),
        method("move", 0, move_resources::<SYNC>),
        method("use", 1, use_resource::<SYNC>),
        link("", &DISPOSE).keyed_by(WellKnown::Dispose),
        to_string_tag("DisposableStack"),
    ],
);

static DISPOSE: Intrinsic = Intrinsic::function("DisposableStack.prototype.dispose", 0, dispose, &[]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-asyncdisposablestack-constructor>
pub(crate) static ASYNC_CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("AsyncDisposableStack", 0, construct::<ASYNC>, &[prototype(&ASYNC_PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-asyncdisposablestack-prototype-object>
static ASYNC_PROTOTYPE: Intrinsic = Intrinsic::object(
    "AsyncDisposableStack.prototype",
    &[
        link("constructor", &ASYNC_CONSTRUCTOR),
        method("adopt", 2, adopt::<ASYNC>),
        method("defer", 1, defer::<ASYNC>),
        link("disposeAsync", &DISPOSE_ASYNC),
        getter("disposed", disposed::<ASYNC>),
        method("move", 0, move_resources::<ASYNC>),
        method("use", 1, use_resource::<ASYNC>),
        link("", &DISPOSE_ASYNC).keyed_by(WellKnown::AsyncDispose),
        to_string_tag("AsyncDisposableStack"),
    ],
);

static DISPOSE_ASYNC: Intrinsic =
    Intrinsic::function("AsyncDisposableStack.prototype.disposeAsync", 0, dispose_async, &[]);

const SYNC: bool = false;
const ASYNC: bool = true;

#[derive(Default)]
struct Stack<const IS_ASYNC: bool> {
    is_disposed: Cell<bool>,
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

    fn require<'a>(agent: &Agent, this: &'a Value) -> Completion<&'a Self> {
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

    fn add(&self, resource: DisposableResource) {
        let resources = &mut self.resources.borrow_mut().resources;
        resources.push(resource);
        self.charge.set(resources.capacity() * size_of::<DisposableResource>());
    }

    fn add_callback(&self, method: Object) {
        self.add(DisposableResource { value: Value::Undefined, kind: Self::KIND, method: Some(method) });
    }

    /// Marks the stack as disposed. Only the first call gets any resources.
    fn take(&self) -> DisposableResourceStack {
        self.charge.set(0);
        if self.is_disposed.replace(true) { DisposableResourceStack::default() } else { self.resources.take() }
    }
}

/// <https://tc39.es/ecma262/#sec-disposablestack>
/// <https://tc39.es/ecma262/#sec-asyncdisposablestack>
fn construct<const IS_ASYNC: bool>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (new_target, kind) = (arguments.require_new(agent)?, ObjectKind::slots(Stack::<IS_ASYNC>::default()));
    ordinary_create_from_constructor(agent, new_target, Stack::<IS_ASYNC>::prototype(), kind).map(Value::Object)
}

/// <https://tc39.es/ecma262/#sec-disposablestack.prototype.adopt>
/// <https://tc39.es/ecma262/#sec-asyncdisposablestack.prototype.adopt>
fn adopt<const IS_ASYNC: bool>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let stack = Stack::<IS_ASYNC>::require_pending(agent, arguments.this)?;
    let captures = (require_callable(agent, &arguments[1])?.clone(), arguments[0].clone());
    let closure = Behaviour::closure(captures, |agent, (on_dispose, value), _| {
        on_dispose.call(agent, Value::UNDEFINED, std::slice::from_ref(value))
    });
    stack.add_callback(new_builtin_function(agent, closure, 0, ""));
    Ok(arguments[0].clone())
}

/// <https://tc39.es/ecma262/#sec-disposablestack.prototype.defer>
/// <https://tc39.es/ecma262/#sec-asyncdisposablestack.prototype.defer>
fn defer<const IS_ASYNC: bool>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<IS_ASYNC>::require_pending(agent, arguments.this)?
        .add_callback(require_callable(agent, &arguments[0])?.clone());
    Ok(Value::Undefined)
}

/// <https://tc39.es/ecma262/#sec-get-disposablestack.prototype.disposed>
/// <https://tc39.es/ecma262/#sec-get-asyncdisposablestack.prototype.disposed>
fn disposed<const IS_ASYNC: bool>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Stack::<IS_ASYNC>::require(agent, arguments.this)?.is_disposed.get().into())
}

/// <https://tc39.es/ecma262/#sec-disposablestack.prototype.move>
/// <https://tc39.es/ecma262/#sec-asyncdisposablestack.prototype.move>
fn move_resources<const IS_ASYNC: bool>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let resources = RefCell::new(Stack::<IS_ASYNC>::require_pending(agent, arguments.this)?.take());
    let charge = Charge::new(resources.borrow().resources.capacity() * size_of::<DisposableResource>());
    let kind = ObjectKind::slots(Stack::<IS_ASYNC> { is_disposed: Cell::new(false), resources, charge });
    Ok(Object::inheriting(agent, Stack::<IS_ASYNC>::prototype(), kind).into())
}

/// <https://tc39.es/ecma262/#sec-disposablestack.prototype.use>
/// <https://tc39.es/ecma262/#sec-asyncdisposablestack.prototype.use>
fn use_resource<const IS_ASYNC: bool>(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let stack = Stack::<IS_ASYNC>::require_pending(agent, arguments.this)?;
    if let Some(resource) = create_disposable_resource(agent, &arguments[0], Stack::<IS_ASYNC>::KIND)? {
        stack.add(resource);
    }
    Ok(arguments[0].clone())
}

/// <https://tc39.es/ecma262/#sec-disposablestack.prototype.dispose>
fn dispose(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<SYNC>::require(agent, arguments.this)?.take().dispose_resources(agent).map(|_| Value::Undefined)
}

/// <https://tc39.es/ecma262/#sec-asyncdisposablestack.prototype.disposeAsync>
fn dispose_async(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let resources = Stack::<ASYNC>::require(agent, arguments.this).map(Stack::take);
    async_builtin::start(agent, resources)
}

impl AsyncSteps for DisposableResourceStack {
    fn resume(&mut self, agent: &mut Agent, awaited: Completion<Value>) -> Completion<Progress> {
        if let Err(abrupt) = awaited {
            self.fail_with(agent, abrupt.catch()?);
        }
        Ok(self.dispose_resources(agent)?.map_or(Progress::Return(Value::Undefined), Progress::Await))
    }
}
