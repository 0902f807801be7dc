//! Announces the methods of records that only answer a question.
//!
//! Those methods are public and take no agent, so each has a twin here that does. Their steps are beside their record.

use super::{
    DeclarativeRecord, Environment, FunctionRecord, GlobalRecord, ModuleRecord, ObjectRecord, PrivateEnvironment,
    Record,
};
use crate::model::events::{SpecValue, method, operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::types::{Completion, Name, PrivateName, Value};

shown_as! {
    DeclarativeRecord, ObjectRecord => |record| SpecValue::Environment(record.id());
    FunctionRecord, ModuleRecord => |record| &record.declarative;
    GlobalRecord => |record| SpecValue::Environment(record.id);
    PrivateEnvironment => |record| text(format_args!("P{}", record.id()));
    super::IsWithEnvironment => |it| *it == super::IsWithEnvironment::Yes;
}

#[inline]
pub(crate) fn has_this_binding(agent: &Agent, environment: &Environment) -> bool {
    match environment.record() {
        Record::Declarative(record) => declarative_has_this_binding(agent, record),
        Record::Object(record) => object_has_this_binding(agent, record),
        Record::Function(record) => function_has_this_binding(agent, record),
        Record::Global(record) => global_has_this_binding(agent, record),
        Record::Module(record) => module_has_this_binding(agent, record),
    }
}

#[spec(method, "HasThisBinding", "sec-declarative-environment-records-hasthisbinding")]
#[inline(always)]
fn declarative_has_this_binding(agent: &Agent, record: &DeclarativeRecord) -> bool {
    record.has_this_binding()
}

#[spec(method, "HasThisBinding", "sec-object-environment-records-hasthisbinding")]
#[inline(always)]
fn object_has_this_binding(agent: &Agent, record: &ObjectRecord) -> bool {
    record.has_this_binding()
}

#[spec(method, "HasThisBinding", "sec-function-environment-records-hasthisbinding")]
#[inline(always)]
fn function_has_this_binding(agent: &Agent, record: &FunctionRecord) -> bool {
    record.has_this_binding()
}

#[spec(method, "HasThisBinding", "sec-global-environment-records-hasthisbinding")]
#[inline(always)]
fn global_has_this_binding(agent: &Agent, record: &GlobalRecord) -> bool {
    record.has_this_binding()
}

#[spec(method, "HasThisBinding", "sec-module-environment-records-hasthisbinding")]
#[inline(always)]
fn module_has_this_binding(agent: &Agent, record: &ModuleRecord) -> bool {
    record.has_this_binding()
}

#[inline]
pub(crate) fn has_super_binding(agent: &Agent, environment: &Environment) -> bool {
    match environment.record() {
        Record::Declarative(record) => declarative_has_super_binding(agent, record),
        Record::Object(record) => object_has_super_binding(agent, record),
        Record::Function(record) => function_has_super_binding(agent, record),
        Record::Global(record) => global_has_super_binding(agent, record),
        Record::Module(record) => declarative_has_super_binding(agent, &record.declarative),
    }
}

#[spec(method, "HasSuperBinding", "sec-declarative-environment-records-hassuperbinding")]
#[inline(always)]
fn declarative_has_super_binding(agent: &Agent, record: &DeclarativeRecord) -> bool {
    record.has_super_binding()
}

#[spec(method, "HasSuperBinding", "sec-object-environment-records-hassuperbinding")]
#[inline(always)]
fn object_has_super_binding(agent: &Agent, record: &ObjectRecord) -> bool {
    record.has_super_binding()
}

#[spec(method, "HasSuperBinding", "sec-function-environment-records-hassuperbinding")]
#[inline(always)]
fn function_has_super_binding(agent: &Agent, record: &FunctionRecord) -> bool {
    record.has_super_binding()
}

#[spec(method, "HasSuperBinding", "sec-global-environment-records-hassuperbinding")]
#[inline(always)]
fn global_has_super_binding(agent: &Agent, record: &GlobalRecord) -> bool {
    record.has_super_binding()
}

#[inline]
pub(crate) fn with_base_object(agent: &Agent, environment: &Environment) -> Value {
    match environment.record() {
        Record::Declarative(record) => declarative_with_base_object(agent, record),
        Record::Object(record) => object_with_base_object(agent, record),
        Record::Global(record) => global_with_base_object(agent, record),
        Record::Function(record) => declarative_with_base_object(agent, &record.declarative),
        Record::Module(record) => declarative_with_base_object(agent, &record.declarative),
    }
}

#[spec(method, "WithBaseObject", "sec-declarative-environment-records-withbaseobject")]
#[inline(always)]
fn declarative_with_base_object(agent: &Agent, record: &DeclarativeRecord) -> Value {
    record.with_base_object()
}

#[spec(method, "WithBaseObject", "sec-object-environment-records-withbaseobject")]
#[inline(always)]
fn object_with_base_object(agent: &Agent, record: &ObjectRecord) -> Value {
    record.with_base_object()
}

#[spec(method, "WithBaseObject", "sec-global-environment-records-withbaseobject")]
#[inline(always)]
fn global_with_base_object(agent: &Agent, record: &GlobalRecord) -> Value {
    record.with_base_object()
}

#[spec(operation, "GetSuperBase", "sec-getsuperbase")]
pub(crate) fn get_super_base(agent: &mut Agent, record: &FunctionRecord) -> Completion<Value> {
    let Some(home) = record.home_object() else { return Ok(Value::Undefined) };
    home.get_prototype_of(agent).map(Value::object_or_null)
}

#[spec(operation, "ResolvePrivateIdentifier", "sec-resolve-private-identifier")]
pub(crate) fn resolve_private_identifier<'a>(
    agent: &Agent,
    environment: &'a PrivateEnvironment,
    identifier: &Name,
) -> Option<&'a PrivateName> {
    environment.resolve_private_identifier(identifier)
}
