//! WeakRef objects (26.1).

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Identity, WeakValue, identity};
use crate::ground::heap::traced;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::{ordinary_create_from_constructor, require_internal_slot};
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-weak-ref-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor("WeakRef", 1, construct, &[prototype(&PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-weak-ref-prototype-object>
static PROTOTYPE: Intrinsic = Intrinsic::object(
    "WeakRef.prototype",
    &[link("constructor", &CONSTRUCTOR), method("deref", 0, deref), to_string_tag("WeakRef")],
);

struct WeakRef {
    target: WeakValue,
}
traced!(WeakRef {});

impl InternalSlots for WeakRef {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![("WeakRefTarget", self.target.get().map_or_else(|| SlotView::Text("empty".to_owned()), SlotView::Value))]
    }
}

/// The agent's \[\[KeptAlive]].
#[derive(Default)]
struct KeptAlive(RefCell<FxHashMap<Identity, Value>>);
traced!(KeptAlive { 0 });

#[spec(operation, "AddToKeptObjects", "sec-addtokeptobjects")]
fn add_to_kept_objects(agent: &Agent, value: &Value) {
    agent.record::<KeptAlive>().0.borrow_mut().extend(identity(value).map(|identity| (identity, value.clone())));
}

pub(super) fn has_kept_objects(agent: &Agent) -> bool {
    !agent.record::<KeptAlive>().0.borrow().is_empty()
}

#[spec(operation, "ClearKeptObjects", "sec-clear-kept-objects")]
pub(super) fn clear_kept_objects(agent: &Agent) {
    agent.record::<KeptAlive>().0.take();
}

#[spec(builtin, "WeakRef", "sec-weak-ref-target")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let (_, target) = WeakValue::require(agent, &arguments[0])?;
    let weak_ref =
        ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::slots(WeakRef { target }))?;
    add_to_kept_objects(agent, &arguments[0]);
    Ok(weak_ref.into())
}

#[spec(builtin, "WeakRef.prototype.deref", "sec-weak-ref.prototype.deref")]
fn deref(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (object, weak_ref) = require_internal_slot(agent, arguments.this, "a WeakRef")?;
    Ok(weak_ref_deref(agent, object, weak_ref))
}

#[spec(operation, "WeakRefDeref"(object), "sec-weakrefderef")]
fn weak_ref_deref(agent: &Agent, object: &Object, weak_ref: &WeakRef) -> Value {
    let Some(target) = weak_ref.target.get() else { return Value::Undefined };
    add_to_kept_objects(agent, &target);
    target
}
