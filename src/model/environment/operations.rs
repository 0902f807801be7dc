//! Making records, and finding the one that has a name (9.1.2).

use super::{
    DeclarativeRecord, Environment, FunctionRecord, GlobalRecord, IsWithEnvironment, ModuleRecord, ObjectRecord,
    Record, Strictness,
};
use crate::model::events::{Detail, Event, Op, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{Base, Completion, Name, Reference};

/// Asks each record from `environment` outwards whether it has `name`.
#[spec(operation, "GetIdentifierReference", "sec-getidentifierreference")]
#[inline(always)]
pub fn get_identifier_reference(
    agent: &mut Agent,
    environment: Option<&Environment>,
    name: &Name,
    strict: Strictness,
) -> Completion<Reference> {
    for (hops, record) in environment.into_iter().flat_map(Environment::chain).enumerate() {
        agent.meter.spend_on_link(hops);
        if record.has_binding(agent, name)? {
            return Ok(Reference::binding(Base::Environment(record.clone()), name, strict));
        }
    }
    Ok(Reference::binding(Base::Unresolvable, name, strict))
}

fn announce(agent: &Agent, op: Op, clause: &'static str, environment: Environment) -> Environment {
    agent.emit(|| Event::new(op, clause).environment(environment.id()).detail(Detail::Record(&environment)));
    environment
}

/// A declarative record with no bindings.
#[spec(operation, "NewDeclarativeEnvironment"(or_null(&outer)), "sec-newdeclarativeenvironment")]
pub fn new_declarative_environment(agent: &Agent, outer: Option<Environment>) -> Environment {
    declarative_environment(agent, outer, false)
}

/// The same, for the parameter of a `catch`.
#[spec(operation, "NewDeclarativeEnvironment"(or_null(&outer)), "sec-newdeclarativeenvironment")]
pub(crate) fn new_catch_environment(agent: &Agent, outer: Option<Environment>) -> Environment {
    declarative_environment(agent, outer, true)
}

#[inline(always)]
fn declarative_environment(agent: &Agent, outer: Option<Environment>, is_for_catch_clause: bool) -> Environment {
    let environment = Environment::of_declarative(DeclarativeRecord::new(agent), outer, is_for_catch_clause);
    announce(agent, Op::NewDeclarativeEnvironment, "sec-newdeclarativeenvironment", environment)
}

impl Environment {
    /// Reports a global record that was made while there was no realm to observe it in.
    pub(crate) fn announce_global(&self, agent: &Agent) {
        announce(agent, Op::NewGlobalEnvironment, "sec-newglobalenvironment", self.clone());
    }
}

/// A record whose bindings are the properties of `binding_object`.
#[spec(operation, "NewObjectEnvironment"(binding_object, is_with_environment, or_null(&outer)), "sec-newobjectenvironment")]
pub fn new_object_environment(
    agent: &Agent,
    binding_object: Object,
    is_with_environment: IsWithEnvironment,
    outer: Option<Environment>,
) -> Environment {
    let record = ObjectRecord { id: agent.ids.next_environment(), binding_object, is_with_environment };
    announce(
        agent,
        Op::NewObjectEnvironment,
        "sec-newobjectenvironment",
        Environment::new(Record::Object(record), outer),
    )
}

/// The record for a call of `function`. Its outer record is the one that the function closed over.
#[spec(operation, "NewFunctionEnvironment", "sec-newfunctionenvironment")]
pub fn new_function_environment(agent: &Agent, function: &Object, new_target: Option<Object>) -> Environment {
    let record = FunctionRecord::new(DeclarativeRecord::new(agent), function.clone(), new_target);
    let outer = function.as_function().map(|function| function.environment.clone());
    announce(
        agent,
        Op::NewFunctionEnvironment,
        "sec-newfunctionenvironment",
        Environment::new(Record::Function(record), outer),
    )
}

/// The outermost record of a realm.
///
/// <https://tc39.es/ecma262/#sec-newglobalenvironment>
#[doc(alias = "NewGlobalEnvironment")]
pub fn new_global_environment(agent: &Agent, global_object: Object, global_this_value: Object) -> Environment {
    let object_record = new_object_environment(agent, global_object, IsWithEnvironment::No, None);
    let declarative_record = new_declarative_environment(agent, None);
    let record =
        GlobalRecord { id: agent.ids.next_environment(), object_record, declarative_record, global_this_value };
    announce(
        agent,
        Op::NewGlobalEnvironment,
        "sec-newglobalenvironment",
        Environment::new(Record::Global(record), None),
    )
}

/// A module record with no bindings.
#[spec(operation, "NewModuleEnvironment", "sec-newmoduleenvironment")]
pub fn new_module_environment(agent: &Agent, outer: Environment) -> Environment {
    let record = Record::Module(Box::new(ModuleRecord::new(agent)));
    announce(agent, Op::NewModuleEnvironment, "sec-newmoduleenvironment", Environment::new(record, Some(outer)))
}
