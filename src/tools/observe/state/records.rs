//! Environment Records in a state.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ValueState;
use crate::model::environment::{Environment, Record, ThisBindingStatus};
use crate::model::execution::Agent;
use crate::model::types::Value;

/// The five kinds of Environment Record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum RecordKind {
    /// For a block, a loop, a class, eval code and the like.
    #[default]
    Declarative,
    /// For `with`, and for the global object.
    Object,
    /// For a call.
    Function,
    /// For all the scripts of a realm.
    Global,
    /// For a module.
    Module,
}

/// An Environment Record. The fields after `bindings` are present only in the kinds that have them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RecordState {
    /// Records are numbered in the order in which they are made.
    pub id: u32,
    /// Which of the five it is.
    pub kind: RecordKind,
    /// The id of its OuterEnv.
    pub outer: Option<u32>,
    /// In the order in which they were created. The global record's are in its two parts.
    pub bindings: Vec<BindingState>,
    /// A function record's ThisBindingStatus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub this_binding_status: Option<ThisBindingStatus>,
    /// A function record's ThisValue once it is initialized, or the global record's GlobalThisValue.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub this_value: Option<ValueState>,
    /// A function record's FunctionObject.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function_object: Option<ValueState>,
    /// A function record's NewTarget.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub new_target: Option<ValueState>,
    /// An object record's BindingObject.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub binding_object: Option<ValueState>,
    /// An object record's IsWithEnvironment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub is_with_environment: Option<bool>,
    /// The id of the global record's ObjectRecord.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub object_record: Option<u32>,
    /// The id of the global record's DeclarativeRecord.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub declarative_record: Option<u32>,
    /// The name of a module record's source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
}

/// A binding.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BindingState {
    /// The name that it binds.
    pub name: String,
    /// Whether it can be assigned to.
    pub mutable: bool,
    /// Whether `delete` can remove it.
    pub deletable: bool,
    /// Null while it is uninitialized. An indirect binding shows the value of its target.
    pub value: Option<ValueState>,
    /// The target of an indirect binding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub import: Option<Import>,
}

/// The binding of another module that an import stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Import {
    /// The name of that module's source.
    pub module: String,
    /// The binding's name there.
    pub name: String,
    /// The id of that module's record, once it has one.
    pub environment: Option<u32>,
}

/// A PrivateEnvironment Record. These are numbered apart from Environment Records.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PrivateRecordState {
    /// Its number.
    pub id: u32,
    /// The id of its OuterPrivateEnvironment.
    pub outer: Option<u32>,
    /// The descriptions of its Private Names.
    pub names: Vec<String>,
}

impl RecordKind {
    /// The name that JSON gives it.
    pub fn as_str(self) -> &'static str {
        match self {
            RecordKind::Declarative => "declarative",
            RecordKind::Object => "object",
            RecordKind::Function => "function",
            RecordKind::Global => "global",
            RecordKind::Module => "module",
        }
    }

    pub(crate) fn of(environment: &Environment) -> RecordKind {
        match environment.record() {
            Record::Declarative(_) => RecordKind::Declarative,
            Record::Object(_) => RecordKind::Object,
            Record::Function(_) => RecordKind::Function,
            Record::Global(_) => RecordKind::Global,
            Record::Module(_) => RecordKind::Module,
        }
    }
}

impl RecordState {
    /// The binding of `name` in this record itself.
    pub fn binding(&self, name: &str) -> Option<&BindingState> {
        self.bindings.iter().find(|binding| binding.name == name)
    }

    /// A record's fields, without its bindings.
    pub(crate) fn outline(environment: &Environment, agent: &Agent) -> RecordState {
        let show = |value: Value| Some(ValueState::brief(&value, agent));
        let (kind, outer) = (RecordKind::of(environment), environment.outer().map(Environment::id));
        let mut state = RecordState { id: environment.id(), kind, outer, ..RecordState::default() };
        match environment.record() {
            Record::Declarative(_) | Record::Module(_) => {}
            Record::Object(record) => {
                state.binding_object = show((&record.binding_object).into());
                state.is_with_environment =
                    Some(record.is_with_environment == crate::model::environment::IsWithEnvironment::Yes);
            }
            Record::Function(record) => {
                state.this_binding_status = Some(record.this_binding_status());
                state.this_value = record.this_value().and_then(show);
                state.function_object = show((&record.function_object).into());
                state.new_target = show(record.new_target.as_ref().map_or(Value::Undefined, Value::from));
            }
            Record::Global(record) => {
                state.this_value = show((&record.global_this_value).into());
                state.object_record = Some(record.parts().0.id());
                state.declarative_record = Some(record.parts().1.id());
            }
        }
        state
    }
}
