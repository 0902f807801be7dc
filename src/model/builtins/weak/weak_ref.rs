//! WeakRef objects (26.1).

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Identity, WeakValue};
use crate::ground::heap::traced;
use crate::model::execution::intrinsic::{link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::{ordinary_create_from_constructor, require_internal_slot};
use crate::model::objects::{Arguments, InternalSlots, ObjectKind, SlotView};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-weak-ref-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor("WeakRef", 1, construct, &[prototype(&PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-weak-ref-prototype-object>
static PROTOTYPE: Intrinsic = Intrinsic::object(
    "WeakRef.prototype",
    &[link("constructor", &CONSTRUCTOR), method("deref", 0, deref), to_string_tag("WeakRef")],
);

struct WeakRef {
    identity: Identity,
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

/// <https://tc39.es/ecma262/#sec-addtokeptobjects>
#[doc(alias = "AddToKeptObjects")]
fn add_to_kept_objects(agent: &Agent, identity: Identity, value: &Value) {
    agent.record::<KeptAlive>().0.borrow_mut().insert(identity, value.clone());
}

/// <https://tc39.es/ecma262/#sec-clear-kept-objects>
#[doc(alias = "ClearKeptObjects")]
pub(super) fn clear_kept_objects(agent: &Agent) {
    agent.record::<KeptAlive>().0.take();
}

/// <https://tc39.es/ecma262/#sec-weak-ref-target>
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let (identity, target) = WeakValue::new(agent, &arguments[0])?;
    let weak_ref = ordinary_create_from_constructor(
        agent,
        new_target,
        &PROTOTYPE,
        ObjectKind::slots(WeakRef { identity, target }),
    )?;
    add_to_kept_objects(agent, identity, &arguments[0]);
    Ok(weak_ref.into())
}

/// <https://tc39.es/ecma262/#sec-weak-ref.prototype.deref>
/// <https://tc39.es/ecma262/#sec-weakrefderef>
#[doc(alias = "WeakRefDeref")]
fn deref(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, weak_ref) = require_internal_slot::<WeakRef>(agent, arguments.this, "a WeakRef")?;
    Ok(weak_ref
        .target
        .get()
        .inspect(|target| add_to_kept_objects(agent, weak_ref.identity, target))
        .unwrap_or_default())
}
