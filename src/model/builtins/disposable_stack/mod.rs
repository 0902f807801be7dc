//! DisposableStack and AsyncDisposableStack objects (27.3 and 27.4), which differ only in how they dispose.

mod stack;

use self::stack::{ASYNC, SYNC, Stack};

use crate::model::builtins::promise::async_builtin::{self, Progress};
use crate::model::events::{builtin, closure, spec};
use crate::model::execution::intrinsic::{getter, link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{DisposableResourceStack, call};
use crate::model::types::{Completion, Value, WellKnown};

/// <https://tc39.es/ecma262/#sec-properties-of-the-disposablestack-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("DisposableStack", 0, construct, &[prototype(&PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-disposablestack-prototype-object>
static PROTOTYPE: Intrinsic = Intrinsic::object(
    "DisposableStack.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("adopt", 2, adopt),
        method("defer", 1, defer),
        link("dispose", &DISPOSE),
        getter("disposed", disposed),
        method("move", 0, move_resources),
        method("use", 1, use_resource),
        link("", &DISPOSE).keyed_by(WellKnown::Dispose),
        to_string_tag("DisposableStack"),
    ],
);

static DISPOSE: Intrinsic = Intrinsic::function("DisposableStack.prototype.dispose", 0, dispose, &[]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-asyncdisposablestack-constructor>
pub(crate) static ASYNC_CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("AsyncDisposableStack", 0, async_construct, &[prototype(&ASYNC_PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-asyncdisposablestack-prototype-object>
static ASYNC_PROTOTYPE: Intrinsic = Intrinsic::object(
    "AsyncDisposableStack.prototype",
    &[
        link("constructor", &ASYNC_CONSTRUCTOR),
        method("adopt", 2, async_adopt),
        method("defer", 1, async_defer),
        link("disposeAsync", &DISPOSE_ASYNC),
        getter("disposed", async_disposed),
        method("move", 0, async_move_resources),
        method("use", 1, async_use_resource),
        link("", &DISPOSE_ASYNC).keyed_by(WellKnown::AsyncDispose),
        to_string_tag("AsyncDisposableStack"),
    ],
);

static DISPOSE_ASYNC: Intrinsic =
    Intrinsic::function("AsyncDisposableStack.prototype.disposeAsync", 0, dispose_async, &[]);

#[spec(builtin, "DisposableStack", "sec-disposablestack")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<SYNC>::construct(agent, arguments.require_new(agent)?).map(Value::Object)
}

#[spec(builtin, "DisposableStack.prototype.adopt", "sec-disposablestack.prototype.adopt")]
fn adopt(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<SYNC>::adopt(agent, arguments, dispose_adopted)
}

#[spec(closure, "DisposableStack.prototype.adopt"(), "sec-disposablestack.prototype.adopt", "closure")]
fn dispose_adopted(agent: &mut Agent, captures: &(Value, Object), _arguments: &Arguments<'_>) -> Completion<Value> {
    let (value, on_dispose) = captures;
    call(agent, on_dispose, Value::UNDEFINED, std::slice::from_ref(value))
}

#[spec(builtin, "DisposableStack.prototype.defer", "sec-disposablestack.prototype.defer")]
fn defer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<SYNC>::defer(agent, arguments)
}

#[spec(builtin, "DisposableStack.prototype.dispose", "sec-disposablestack.prototype.dispose")]
fn dispose(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<SYNC>::dispose(agent, arguments.this).map(|_| Value::Undefined)
}

#[spec(builtin, "get DisposableStack.prototype.disposed", "sec-get-disposablestack.prototype.disposed")]
fn disposed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Stack::<SYNC>::require(agent, arguments.this)?.is_disposed.get().into())
}

#[spec(builtin, "DisposableStack.prototype.move", "sec-disposablestack.prototype.move")]
fn move_resources(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<SYNC>::move_resources(agent, arguments.this)
}

#[spec(builtin, "DisposableStack.prototype.use", "sec-disposablestack.prototype.use")]
fn use_resource(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<SYNC>::use_resource(agent, arguments.this, &arguments[0])
}

#[spec(builtin, "AsyncDisposableStack", "sec-asyncdisposablestack")]
fn async_construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<ASYNC>::construct(agent, arguments.require_new(agent)?).map(Value::Object)
}

#[spec(builtin, "AsyncDisposableStack.prototype.adopt", "sec-asyncdisposablestack.prototype.adopt")]
fn async_adopt(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<ASYNC>::adopt(agent, arguments, async_dispose_adopted)
}

#[spec(closure, "AsyncDisposableStack.prototype.adopt"(), "sec-asyncdisposablestack.prototype.adopt", "closure")]
fn async_dispose_adopted(
    agent: &mut Agent,
    captures: &(Value, Object),
    _arguments: &Arguments<'_>,
) -> Completion<Value> {
    let (value, on_dispose) = captures;
    call(agent, on_dispose, Value::UNDEFINED, std::slice::from_ref(value))
}

#[spec(builtin, "AsyncDisposableStack.prototype.defer", "sec-asyncdisposablestack.prototype.defer")]
fn async_defer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<ASYNC>::defer(agent, arguments)
}

fn dispose_async(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    async_builtin::start(agent, arguments, begin_disposing)
}

#[spec(builtin, "AsyncDisposableStack.prototype.disposeAsync", "sec-asyncdisposablestack.prototype.disposeAsync", gives = |(progress, _)| show(progress))]
fn begin_disposing(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<(Progress, DisposableResourceStack)> {
    Stack::<ASYNC>::dispose(agent, arguments.this)
}

#[spec(builtin, "get AsyncDisposableStack.prototype.disposed", "sec-get-asyncdisposablestack.prototype.disposed")]
fn async_disposed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Stack::<ASYNC>::require(agent, arguments.this)?.is_disposed.get().into())
}

#[spec(builtin, "AsyncDisposableStack.prototype.move", "sec-asyncdisposablestack.prototype.move")]
fn async_move_resources(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<ASYNC>::move_resources(agent, arguments.this)
}

#[spec(builtin, "AsyncDisposableStack.prototype.use", "sec-asyncdisposablestack.prototype.use")]
fn async_use_resource(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Stack::<ASYNC>::use_resource(agent, arguments.this, &arguments[0])
}
