//! Declarative Environment Records (9.1.1.1).

use std::cell::RefCell;
use std::rc::Rc;

use super::{BindingFault, Deletable, Strictness};
use crate::ground::heap::{Trace, Tracer};
use crate::model::events::{Detail, Event, Op, method, spec};
use crate::model::execution::Agent;
use crate::model::objects::shape::Shape;
use crate::model::objects::table::Table;
use crate::model::operations::DisposableResourceStack;
use crate::model::types::{Completion, Name, PropertyKey, Value};

/// Holds the bindings of declarations directly.
///
/// <https://tc39.es/ecma262/#sec-declarative-environment-records>
pub struct DeclarativeRecord {
    id: u32,
    /// The one record that a `var` in eval code may shadow (B.3.4).
    pub(crate) is_for_catch_clause: bool,
    /// The shape has each binding's name and flags. Its slot is `None` until it is initialized.
    pub(crate) bindings: RefCell<Table<Option<Value>>>,
    /// \[\[DisposableResourceStack]], made by the first `using` declaration.
    pub(crate) resources: RefCell<Option<Box<DisposableResourceStack>>>,
}

impl Trace for DeclarativeRecord {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_cell(&self.bindings, Table::clear);
        self.resources.trace(tracer);
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct BindingFlags: u8 {
        const MUTABLE = 1;
        const DELETABLE = 2;
        /// An assignment to this immutable binding throws even in sloppy code.
        const STRICT = 4;
        const INDIRECT = 8;
    }
}

/// A binding as it is at one moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Binding {
    /// The name that it binds.
    pub name: Name,
    /// `None` while it is uninitialized.
    pub value: Option<Value>,
    /// Whether it can be assigned to.
    pub mutable: bool,
    /// Whether `delete` can remove it.
    pub deletable: bool,
}

fn key_of(name: &Name) -> PropertyKey {
    PropertyKey::Name(name.clone())
}

impl DeclarativeRecord {
    /// A record that starts with the uninitialized bindings of `layout`.
    #[inline]
    pub(crate) fn with_layout(agent: &Agent, layout: Rc<Shape>) -> Self {
        let room = layout.slot_count();
        DeclarativeRecord {
            id: agent.ids.next_environment(),
            is_for_catch_clause: false,
            bindings: RefCell::new(Table::with_room(layout, room)),
            resources: RefCell::default(),
        }
    }

    pub(super) fn new(agent: &Agent) -> Self {
        DeclarativeRecord::with_layout(agent, agent.empty_layout())
    }

    /// The number that states and traces know this record by.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Looks at a binding, without an event.
    pub fn binding(&self, name: &Name) -> Option<Binding> {
        let (slot, flags) = self.find(name)?;
        let (mutable, deletable) = (flags.contains(BindingFlags::MUTABLE), flags.contains(BindingFlags::DELETABLE));
        Some(Binding { name: name.clone(), value: self.value_in(slot), mutable, deletable })
    }

    /// Looks at every binding, in order of creation.
    pub fn bindings(&self) -> Vec<Binding> {
        let shape = self.bindings.borrow().shape().clone();
        let binding = |(_, (key, _))| if let PropertyKey::Name(name) = key { self.binding(&name) } else { None };
        shape.entries().filter_map(binding).collect()
    }

    #[inline(always)]
    pub(crate) fn find(&self, name: &Name) -> Option<(usize, BindingFlags)> {
        let (slot, bits) = self.bindings.borrow().shape().find_name(name)?;
        Some((slot, BindingFlags::from_bits_retain(bits)))
    }

    #[inline(always)]
    pub(crate) fn value_in(&self, slot: usize) -> Option<Value> {
        Some(self.bindings.borrow().slots().get(slot)?.as_ref()?.clone())
    }

    #[inline]
    pub(crate) fn store(&self, slot: usize, value: Value) {
        self.bindings.borrow_mut().slots_mut()[slot] = Some(value);
    }

    /// The specification asserts that the name is new. If a caller breaks that, the old binding stays.
    pub(super) fn create(&self, name: &Name, flags: BindingFlags) {
        if self.find(name).is_none() {
            self.bindings.borrow_mut().add(&key_of(name), flags.bits(), None);
        }
    }

    fn event<'a>(&self, op: Op, clause: &'static str, name: &'a Name) -> Event<'a> {
        Event::new(op, clause).environment(self.id).name(name)
    }

    /// Whether this record binds `name`.
    #[spec(method, "HasBinding", "sec-declarative-environment-records-hasbinding-n")]
    #[inline(always)]
    pub fn has_binding(&self, agent: &Agent, name: &Name) -> bool {
        let found = self.find(name).is_some();
        agent.emit(|| {
            self.event(Op::HasBinding, "sec-declarative-environment-records-hasbinding-n", name).answer(found)
        });
        found
    }

    /// Adds an uninitialized binding that can be assigned to.
    #[spec(method, "CreateMutableBinding", "sec-declarative-environment-records-createmutablebinding-n-d")]
    pub fn create_mutable_binding(&self, agent: &Agent, name: &Name, deletable: Deletable) {
        const CLAUSE: &str = "sec-declarative-environment-records-createmutablebinding-n-d";
        let mut flags = BindingFlags::MUTABLE;
        flags.set(BindingFlags::DELETABLE, deletable == Deletable::Yes);
        self.create(name, flags);
        agent.emit(|| self.event(Op::CreateMutableBinding, CLAUSE, name).detail(Detail::Deletable(deletable)));
    }

    /// Adds an uninitialized binding that will keep its first value.
    #[spec(method, "CreateImmutableBinding", "sec-declarative-environment-records-createimmutablebinding-n-s")]
    pub fn create_immutable_binding(&self, agent: &Agent, name: &Name, strict: Strictness) {
        const CLAUSE: &str = "sec-declarative-environment-records-createimmutablebinding-n-s";
        self.create(name, if strict == Strictness::Strict { BindingFlags::STRICT } else { BindingFlags::empty() });
        agent.emit(|| self.event(Op::CreateImmutableBinding, CLAUSE, name));
    }

    /// Gives a binding its first value, which ends its temporal dead zone.
    #[spec(method, "InitializeBinding", "sec-declarative-environment-records-initializebinding-n-v")]
    pub fn initialize_binding(&self, agent: &Agent, name: &Name, value: Value) {
        const CLAUSE: &str = "sec-declarative-environment-records-initializebinding-n-v";
        if let Some((slot, _)) = self.find(name) {
            self.store(slot, value.clone());
            agent.emit(|| self.event(Op::InitializeBinding, CLAUSE, name).value(&value));
        }
    }

    /// Assigns to a binding, enforcing the temporal dead zone and immutability.
    #[spec(method, "SetMutableBinding", "sec-declarative-environment-records-setmutablebinding-n-v-s")]
    pub fn set_mutable_binding(&self, agent: &Agent, name: &Name, value: Value, strict: Strictness) -> Completion<()> {
        const CLAUSE: &str = "sec-declarative-environment-records-setmutablebinding-n-v-s";
        let Some((slot, flags)) = self.find(name) else {
            // A var that eval declared can be deleted between resolution and assignment.
            if strict == Strictness::Strict {
                return Err(agent.binding_error(BindingFault::NotDefined, name));
            }
            self.create_mutable_binding(agent, name, Deletable::Yes);
            self.initialize_binding(agent, name, value);
            return Ok(());
        };
        if self.bindings.borrow().slots()[slot].is_none() && !flags.contains(BindingFlags::INDIRECT) {
            return Err(agent.binding_error(BindingFault::Uninitialized, name));
        }
        if flags.contains(BindingFlags::MUTABLE) {
            self.store(slot, value.clone());
            agent.emit(|| self.event(Op::SetMutableBinding, CLAUSE, name).value(&value));
        } else if strict == Strictness::Strict || flags.contains(BindingFlags::STRICT) {
            return Err(agent.binding_error(BindingFault::AssignmentToConstant, name));
        }
        Ok(())
    }

    /// Reads a binding, enforcing the temporal dead zone.
    #[spec(method, "GetBindingValue", "sec-declarative-environment-records-getbindingvalue-n-s")]
    #[inline(always)]
    pub fn get_binding_value(&self, agent: &Agent, name: &Name, _strict: Strictness) -> Completion<Value> {
        const CLAUSE: &str = "sec-declarative-environment-records-getbindingvalue-n-s";
        let (slot, _) = self.find(name).ok_or_else(|| agent.binding_error(BindingFault::NotDefined, name))?;
        let value = self.value_in(slot).ok_or_else(|| agent.binding_error(BindingFault::Uninitialized, name))?;
        agent.emit(|| self.event(Op::GetBindingValue, CLAUSE, name).value(&value));
        Ok(value)
    }

    /// Removes a binding if it was created deletable, and answers whether it is gone.
    #[spec(method, "DeleteBinding", "sec-declarative-environment-records-deletebinding-n")]
    pub fn delete_binding(&self, agent: &Agent, name: &Name) -> bool {
        let Some((slot, flags)) = self.find(name) else { return true };
        let deleted = flags.contains(BindingFlags::DELETABLE);
        if deleted {
            self.bindings.borrow_mut().remove(slot);
        }
        agent.emit(|| {
            self.event(Op::DeleteBinding, "sec-declarative-environment-records-deletebinding-n", name).answer(deleted)
        });
        deleted
    }

    /// Never.
    ///
    /// <https://tc39.es/ecma262/#sec-declarative-environment-records-hasthisbinding>
    #[doc(alias = "HasThisBinding")]
    pub fn has_this_binding(&self) -> bool {
        false
    }

    /// Never.
    ///
    /// <https://tc39.es/ecma262/#sec-declarative-environment-records-hassuperbinding>
    #[doc(alias = "HasSuperBinding")]
    pub fn has_super_binding(&self) -> bool {
        false
    }

    /// Always `undefined`.
    ///
    /// <https://tc39.es/ecma262/#sec-declarative-environment-records-withbaseobject>
    #[doc(alias = "WithBaseObject")]
    pub fn with_base_object(&self) -> Value {
        Value::Undefined
    }
}
