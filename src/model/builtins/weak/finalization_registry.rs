//! FinalizationRegistry objects (26.2). Only a collection looks for dead targets, so a job costs nothing extra.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Duration;

use super::{Identity, WeakValue, can_be_held_weakly};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{Trace, Tracer, traced};
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{link, method, prototype, to_string_tag};
use crate::model::execution::{
    Agent, Intrinsic, Job, JobCallback, JobSteps, Realm, host_call_job_callback, host_make_job_callback,
};
use crate::model::objects::ordinary::{ordinary_create_from_constructor, require_internal_slot};
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectData, ObjectKind, SlotView};
use crate::model::operations::{require_callable, same_value};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-finalization-registry-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("FinalizationRegistry", 1, construct, &[prototype(&PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-finalization-registry-prototype-object>
static PROTOTYPE: Intrinsic = Intrinsic::object(
    "FinalizationRegistry.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("register", 2, register),
        method("unregister", 1, unregister),
        to_string_tag("FinalizationRegistry"),
    ],
);

struct FinalizationRegistry {
    realm: Realm,
    cleanup_callback: JobCallback,
    cells: RefCell<Cells>,
    /// The object that has these slots, until it is put on the list of those that are due.
    owner: Cell<Option<WeakValue>>,
    due: Rc<DueForCleanup>,
}

/// The agent's registries in which a collection has found a dead target.
#[derive(Default)]
struct DueForCleanup(RefCell<Vec<WeakValue>>);
traced!(DueForCleanup {});

#[derive(Default)]
struct Cells {
    /// Numbered in order of registration.
    by_number: BTreeMap<u64, Registration>,
    by_token: BTreeSet<(Identity, u64)>,
    next_number: u64,
}

struct Registration {
    target: WeakValue,
    held_value: Value,
    unregister_token: Option<(Identity, WeakValue)>,
    _charge: Charge,
}

impl Trace for Cells {
    fn trace(&self, tracer: &mut Tracer) {
        for cell in self.by_number.values() {
            cell.held_value.trace(tracer);
            // This is what asks the collector for a visit when it prunes.
            cell.target.trace_dependent(Value::UNDEFINED, tracer);
        }
    }
}

impl Cells {
    fn remove(&mut self, number: u64) -> Option<Value> {
        let cell = self.by_number.remove(&number)?;
        if let Some((token, _)) = cell.unregister_token {
            self.by_token.remove(&(token, number));
        }
        Some(cell.held_value)
    }

    fn first_empty(&self, from: u64) -> Option<u64> {
        self.by_number.range(from..).find(|(_, cell)| cell.target.is_empty()).map(|(&number, _)| number)
    }
}

impl Trace for FinalizationRegistry {
    fn trace(&self, tracer: &mut Tracer) {
        self.realm.trace(tracer);
        self.cleanup_callback.trace(tracer);
        self.cells.trace(tracer);
        if tracer.is_pruning() && self.cells.try_borrow().is_ok_and(|cells| cells.first_empty(0).is_some()) {
            self.due.0.borrow_mut().extend(self.owner.take());
        }
    }
}

impl InternalSlots for FinalizationRegistry {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let view = |cell: &Registration| (cell.target.get().unwrap_or_default(), cell.held_value.clone());
        vec![
            ("CleanupCallback", SlotView::Value((&self.cleanup_callback.callback).into())),
            ("Cells", SlotView::Entries(self.cells.borrow().by_number.values().map(view).collect())),
        ]
    }
}

/// Lets the next collection that finds a dead target put this registry on the list.
fn watch(object: &Object) {
    if let Some(registry) = object.slots::<FinalizationRegistry>() {
        registry.owner.set(Some(WeakValue::Object(object.0.downgrade())));
    }
}

#[spec(builtin, "FinalizationRegistry", "sec-finalization-registry-cleanup-callback")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let cleanup_callback = host_make_job_callback(agent, require_callable(agent, &arguments[0])?.clone());
    let (cells, owner) = Default::default();
    let slots =
        FinalizationRegistry { realm: agent.realm().clone(), cleanup_callback, cells, owner, due: agent.record() };
    let registry = ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::slots(slots))?;
    watch(&registry);
    Ok(registry.into())
}

fn require_registry<'a>(agent: &Agent, this: &'a Value) -> Completion<&'a FinalizationRegistry> {
    require_internal_slot(agent, this, "a FinalizationRegistry").map(|(_, registry)| registry)
}

#[spec(builtin, "FinalizationRegistry.prototype.register", "sec-finalization-registry.prototype.register")]
fn register(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let registry = require_registry(agent, arguments.this)?;
    let (_, target) = WeakValue::require(agent, &arguments[0])?;
    if same_value(agent, &arguments[0], &arguments[1]) {
        return Err(agent.type_error("The held value cannot be the target, which it would keep alive"));
    }
    let unregister_token = if arguments[2].is_undefined() && !can_be_held_weakly(agent, &arguments[2]) {
        None
    } else {
        Some(WeakValue::require(agent, &arguments[2])?)
    };
    let cells = &mut *registry.cells.borrow_mut();
    cells.by_token.extend(unregister_token.as_ref().map(|(token, _)| (*token, cells.next_number)));
    let _charge = Charge::new(2 * size_of::<Registration>() + size_of::<ObjectData>());
    cells.by_number.insert(
        cells.next_number,
        Registration { target, held_value: arguments[1].clone(), unregister_token, _charge },
    );
    cells.next_number += 1;
    Ok(Value::Undefined)
}

#[spec(builtin, "FinalizationRegistry.prototype.unregister", "sec-finalization-registry.prototype.unregister")]
fn unregister(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let registry = require_registry(agent, arguments.this)?;
    let (token, _) = WeakValue::require(agent, &arguments[0])?;
    let (mut cells, mut removed) = (registry.cells.borrow_mut(), false);
    while let Some(&(_, number)) = cells.by_token.range((token, 0)..=(token, u64::MAX)).next() {
        removed = cells.remove(number).is_some();
    }
    Ok(removed.into())
}

/// <https://tc39.es/ecma262/#sec-host-cleanup-finalization-registry>
#[doc(alias = "HostEnqueueFinalizationRegistryCleanupJob")]
pub(super) fn enqueue_cleanup_jobs(agent: &Agent) {
    for object in agent.record::<DueForCleanup>().0.take().iter().filter_map(|registry| registry.get()?.into_object()) {
        let realm = object.slots::<FinalizationRegistry>().map(|registry| registry.realm.clone());
        agent.hooks().enqueue_timeout_job(agent, Job::new(agent, realm, CleanupJob(object)), Duration::ZERO);
    }
}

struct CleanupJob(Object);
traced!(CleanupJob { 0 });

impl JobSteps for CleanupJob {
    fn kind(&self) -> &'static str {
        "finalization"
    }

    fn callback(&self) -> Option<Object> {
        self.0.slots::<FinalizationRegistry>().map(|registry| registry.cleanup_callback.callback.clone())
    }

    fn run(self: Box<Self>, agent: &mut Agent) -> Completion<()> {
        cleanup_finalization_registry(agent, &self.0)
    }
}

#[spec(operation, "CleanupFinalizationRegistry", "sec-cleanup-finalization-registry")]
fn cleanup_finalization_registry(agent: &mut Agent, object: &Object) -> Completion<()> {
    let Some(registry) = object.slots::<FinalizationRegistry>() else { return Ok(()) };
    watch(object);
    let mut number = 0;
    loop {
        let Some(empty) = registry.cells.borrow().first_empty(number) else { return Ok(()) };
        number = empty;
        let held_value = registry.cells.borrow_mut().remove(number);
        host_call_job_callback(agent, &registry.cleanup_callback, Value::UNDEFINED, held_value.as_slice())?;
    }
}
