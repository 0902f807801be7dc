//! The handle to an Environment Record of any kind, and the methods that every kind has.

use std::fmt;

use super::{DeclarativeRecord, FunctionRecord, GlobalRecord, ModuleRecord, ObjectRecord};
use crate::ground::heap::{Gc, Trace, Tracer, traced};
use crate::ground::rare_paths::out_of_line;
use crate::model::execution::Agent;
use crate::model::types::{Completion, Name, Value};

/// An Environment Record. Handles are equal when they are the same record, and cloning one is cheap.
///
/// <https://tc39.es/ecma262/#sec-the-environment-record-type-hierarchy>
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Environment(pub(crate) Gc<EnvironmentData>);
traced!(Environment { 0 });

pub(crate) struct EnvironmentData {
    pub(crate) record: Record,
    pub(crate) outer: Option<Environment>,
}
traced!(EnvironmentData { record, outer });

/// The five kinds of Environment Record.
pub enum Record {
    /// For a block, a loop, a class, eval code and the like.
    Declarative(DeclarativeRecord),
    /// For `with`, and for the global object.
    Object(ObjectRecord),
    /// For a call.
    Function(FunctionRecord),
    /// For all the scripts of a realm.
    Global(GlobalRecord),
    /// For a module.
    Module(Box<ModuleRecord>),
}

impl Trace for Record {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Record::Declarative(record) => record.trace(tracer),
            Record::Object(record) => record.trace(tracer),
            Record::Function(record) => record.trace(tracer),
            Record::Global(record) => record.trace(tracer),
            Record::Module(record) => record.trace(tracer),
        }
    }
}

/// Whether code, a reference or an immutable binding is strict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// A failed assignment is silent.
    Sloppy,
    /// A failed assignment throws.
    Strict,
}

impl From<bool> for Strictness {
    fn from(strict: bool) -> Self {
        if strict { Strictness::Strict } else { Strictness::Sloppy }
    }
}

/// Whether `delete` can remove a binding, as it can those that eval code declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deletable {
    /// It lasts as long as its record.
    No,
    /// It can be removed.
    Yes,
}

/// A record, by which of the three sets of binding methods it has.
enum Methods<'a> {
    Declarative(&'a DeclarativeRecord),
    Object(&'a ObjectRecord),
    Global(&'a GlobalRecord),
}

impl Environment {
    #[inline]
    pub(crate) fn new(record: Record, outer: Option<Environment>) -> Self {
        Environment(Gc::new(EnvironmentData { record, outer }))
    }

    #[inline]
    pub(crate) fn of_declarative(
        mut record: DeclarativeRecord,
        outer: Option<Environment>,
        is_for_catch_clause: bool,
    ) -> Self {
        record.is_for_catch_clause = is_for_catch_clause;
        Environment::new(Record::Declarative(record), outer)
    }

    /// The record, by its kind.
    #[inline]
    pub fn record(&self) -> &Record {
        &self.0.record
    }

    /// \[\[OuterEnv]].
    #[inline]
    pub fn outer(&self) -> Option<&Environment> {
        self.0.outer.as_ref()
    }

    /// This record, and then each outer one.
    pub fn chain(&self) -> impl Iterator<Item = &Environment> {
        std::iter::successors(Some(self), |environment| environment.outer())
    }

    /// The number that states and traces know this record by.
    pub fn id(&self) -> u32 {
        match self.methods() {
            Methods::Declarative(record) => record.id(),
            Methods::Object(record) => record.id,
            Methods::Global(record) => record.id,
        }
    }

    #[inline]
    fn methods(&self) -> Methods<'_> {
        match self.record() {
            Record::Declarative(record) => Methods::Declarative(record),
            Record::Function(record) => Methods::Declarative(&record.declarative),
            Record::Module(record) => Methods::Declarative(&record.declarative),
            Record::Object(record) => Methods::Object(record),
            Record::Global(record) => Methods::Global(record),
        }
    }

    /// The declarative record that this is, as a function or module record also is.
    #[inline(always)]
    pub fn declarative(&self) -> Option<&DeclarativeRecord> {
        // Not by `methods`, whose five cases would jump by a table at each use of a closure's variable.
        match self.record() {
            Record::Function(record) => Some(&record.declarative),
            Record::Declarative(record) => Some(record),
            _ => out_of_line(|| self.as_module().map(|record| &record.declarative)),
        }
    }

    /// The function record, if this is one.
    #[inline]
    pub fn as_function(&self) -> Option<&FunctionRecord> {
        if let Record::Function(record) = self.record() { Some(record) } else { None }
    }

    /// The global record, if this is one.
    #[inline]
    pub fn as_global(&self) -> Option<&GlobalRecord> {
        if let Record::Global(record) = self.record() { Some(record) } else { None }
    }

    /// The module record, if this is one.
    pub fn as_module(&self) -> Option<&ModuleRecord> {
        if let Record::Module(record) = self.record() { Some(record) } else { None }
    }

    /// Whether this record binds `name`.
    #[doc(alias = "HasBinding")]
    #[inline(always)]
    pub fn has_binding(&self, agent: &mut Agent, name: &Name) -> Completion<bool> {
        match self.methods() {
            Methods::Declarative(record) => Ok(record.has_binding(agent, name)),
            Methods::Object(record) => record.has_binding(agent, name),
            Methods::Global(record) => record.has_binding(agent, name),
        }
    }

    /// Adds a binding that can be assigned to.
    #[doc(alias = "CreateMutableBinding")]
    pub fn create_mutable_binding(&self, agent: &mut Agent, name: &Name, deletable: Deletable) -> Completion<()> {
        match self.methods() {
            Methods::Declarative(record) => record.create_mutable_binding(agent, name, deletable),
            Methods::Object(record) => record.create_mutable_binding(agent, name, deletable)?,
            Methods::Global(record) => record.create_mutable_binding(agent, name, deletable)?,
        }
        Ok(())
    }

    /// Adds a binding that will keep its first value. No program asks this of an object record, which throws.
    ///
    /// <https://tc39.es/ecma262/#sec-object-environment-records-createimmutablebinding-n-s>
    #[doc(alias = "CreateImmutableBinding")]
    pub fn create_immutable_binding(&self, agent: &mut Agent, name: &Name, strict: Strictness) -> Completion<()> {
        match self.methods() {
            Methods::Declarative(record) => record.create_immutable_binding(agent, name, strict),
            Methods::Object(_) => {
                return Err(agent.type_error("An Object Environment Record has no immutable bindings"));
            }
            Methods::Global(record) => record.create_immutable_binding(agent, name, strict)?,
        }
        Ok(())
    }

    /// Gives a binding its first value.
    #[doc(alias = "InitializeBinding")]
    pub fn initialize_binding(&self, agent: &mut Agent, name: &Name, value: Value) -> Completion<()> {
        match self.methods() {
            Methods::Declarative(record) => record.initialize_binding(agent, name, value),
            Methods::Object(record) => record.initialize_binding(agent, name, value)?,
            Methods::Global(record) => record.initialize_binding(agent, name, value)?,
        }
        Ok(())
    }

    /// Assigns to a binding.
    #[doc(alias = "SetMutableBinding")]
    pub fn set_mutable_binding(
        &self,
        agent: &mut Agent,
        name: &Name,
        value: Value,
        strict: Strictness,
    ) -> Completion<()> {
        match self.methods() {
            Methods::Declarative(record) => record.set_mutable_binding(agent, name, value, strict),
            Methods::Object(record) => record.set_mutable_binding(agent, name, value, strict),
            Methods::Global(record) => record.set_mutable_binding(agent, name, value, strict),
        }
    }

    /// Reads a binding.
    #[doc(alias = "GetBindingValue")]
    #[inline(always)]
    pub fn get_binding_value(&self, agent: &mut Agent, name: &Name, strict: Strictness) -> Completion<Value> {
        let declarative = match self.record() {
            Record::Declarative(record) => record,
            Record::Function(record) => &record.declarative,
            Record::Object(record) => return record.get_binding_value(agent, name, strict),
            Record::Global(record) => return record.get_binding_value(agent, name, strict),
            Record::Module(record) => return record.get_binding_value(agent, name, strict),
        };
        declarative.get_binding_value(agent, name, strict)
    }

    /// Removes a binding if it can be removed, and answers whether it is gone. Module code cannot ask for this.
    ///
    /// <https://tc39.es/ecma262/#sec-module-environment-records-deletebinding-n>
    #[doc(alias = "DeleteBinding")]
    pub fn delete_binding(&self, agent: &mut Agent, name: &Name) -> Completion<bool> {
        match self.methods() {
            Methods::Declarative(record) => Ok(record.delete_binding(agent, name)),
            Methods::Object(record) => record.delete_binding(agent, name),
            Methods::Global(record) => record.delete_binding(agent, name),
        }
    }

    /// Whether the search for `this` ends here.
    #[doc(alias = "HasThisBinding")]
    #[inline]
    pub fn has_this_binding(&self) -> bool {
        match self.record() {
            Record::Declarative(record) => record.has_this_binding(),
            Record::Object(record) => record.has_this_binding(),
            Record::Function(record) => record.has_this_binding(),
            Record::Global(record) => record.has_this_binding(),
            Record::Module(record) => record.has_this_binding(),
        }
    }

    /// Reads `this`. No program asks this of a record that has none, which throws.
    ///
    /// <https://tc39.es/ecma262/#sec-declarative-environment-records-getthisbinding>
    /// <https://tc39.es/ecma262/#sec-object-environment-records-getthisbinding>
    #[doc(alias = "GetThisBinding")]
    pub fn get_this_binding(&self, agent: &Agent) -> Completion<Value> {
        match self.record() {
            Record::Function(record) if record.has_this_binding() => record.get_this_binding(agent),
            Record::Global(record) => Ok(record.get_this_binding(agent)),
            Record::Module(record) => Ok(record.get_this_binding(agent)),
            _ => Err(agent.type_error("This Environment Record has no 'this' binding")),
        }
    }

    /// Whether `super.name` can be used here.
    #[doc(alias = "HasSuperBinding")]
    pub fn has_super_binding(&self) -> bool {
        match self.record() {
            Record::Declarative(record) => record.has_super_binding(),
            Record::Object(record) => record.has_super_binding(),
            Record::Function(record) => record.has_super_binding(),
            Record::Global(record) => record.has_super_binding(),
            Record::Module(record) => record.declarative.has_super_binding(),
        }
    }

    /// The `this` of a function that is called by a name found here.
    #[doc(alias = "WithBaseObject")]
    pub fn with_base_object(&self) -> Value {
        match self.methods() {
            Methods::Declarative(record) => record.with_base_object(),
            Methods::Object(record) => record.with_base_object(),
            Methods::Global(record) => record.with_base_object(),
        }
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Environment #{}", self.id())
    }
}
