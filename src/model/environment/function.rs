//! Function Environment Records (9.1.1.3).

use std::cell::RefCell;

use super::{BindingFault, DeclarativeRecord};
use crate::ground::heap::traced;
use crate::model::bytecode::Role;
use crate::model::events::{Event, Op, method, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{Completion, Value, name};

/// The outermost record of one call: a declarative record that also knows `this`, `super` and `new.target`.
///
/// <https://tc39.es/ecma262/#sec-function-environment-records>
pub struct FunctionRecord {
    /// The bindings, with the methods that this record inherits.
    pub declarative: DeclarativeRecord,
    /// `None` until it is initialized.
    this_value: RefCell<Option<Value>>,
    /// \[\[FunctionObject]].
    pub function_object: Object,
    /// \[\[NewTarget]], unless it is undefined.
    pub new_target: Option<Object>,
}
traced!(FunctionRecord { declarative, this_value, function_object, new_target });

/// \[\[ThisBindingStatus]].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ThisBindingStatus {
    /// An arrow function, which has no `this` of its own.
    Lexical,
    /// `this` has its value.
    Initialized,
    /// `this` has no value yet, as in a derived constructor before `super()`.
    Uninitialized,
}

impl FunctionRecord {
    #[inline]
    pub(crate) fn new(declarative: DeclarativeRecord, function_object: Object, new_target: Option<Object>) -> Self {
        FunctionRecord { declarative, this_value: RefCell::default(), function_object, new_target }
    }

    /// \[\[ThisBindingStatus]].
    pub fn this_binding_status(&self) -> ThisBindingStatus {
        match &*self.this_value.borrow() {
            Some(_) => ThisBindingStatus::Initialized,
            None if self.function_object.as_function().is_some_and(|function| function.code.role == Role::Arrow) => {
                ThisBindingStatus::Lexical
            }
            None => ThisBindingStatus::Uninitialized,
        }
    }

    /// Looks at \[\[ThisValue]], if it is initialized, without an event.
    #[inline]
    pub fn this_value(&self) -> Option<Value> {
        self.this_value.borrow().clone()
    }

    /// Gives `this` its value, once.
    #[spec(operation, "BindThisValue", "sec-bindthisvalue")]
    pub fn bind_this_value(&self, agent: &Agent, value: Value) -> Completion<()> {
        if self.this_value.borrow().is_some() {
            return Err(agent.binding_error(BindingFault::SuperCalledTwice, &name!("this")));
        }
        self.this_value.replace(Some(value.clone()));
        agent.emit(|| {
            Event::new(Op::BindThisValue, "sec-bindthisvalue").environment(self.declarative.id()).value(&value)
        });
        Ok(())
    }

    /// Whether the search for `this` ends here, as it does unless the function is an arrow.
    ///
    /// <https://tc39.es/ecma262/#sec-function-environment-records-hasthisbinding>
    #[doc(alias = "HasThisBinding")]
    pub fn has_this_binding(&self) -> bool {
        self.this_binding_status() != ThisBindingStatus::Lexical
    }

    /// Reads `this`, which has a dead zone of its own.
    #[spec(method, "GetThisBinding", "sec-function-environment-records-getthisbinding")]
    pub fn get_this_binding(&self, agent: &Agent) -> Completion<Value> {
        const CLAUSE: &str = "sec-function-environment-records-getthisbinding";
        let value =
            self.this_value().ok_or_else(|| agent.binding_error(BindingFault::ThisBeforeSuper, &name!("this")))?;
        agent.emit(|| Event::new(Op::GetThisBinding, CLAUSE).environment(self.declarative.id()).value(&value));
        Ok(value)
    }

    /// Whether the function is a method.
    ///
    /// <https://tc39.es/ecma262/#sec-function-environment-records-hassuperbinding>
    #[doc(alias = "HasSuperBinding")]
    pub fn has_super_binding(&self) -> bool {
        self.has_this_binding() && self.home_object().is_some()
    }

    /// Where `super.name` looks.
    ///
    /// <https://tc39.es/ecma262/#sec-getsuperbase>
    #[doc(alias = "GetSuperBase")]
    pub fn get_super_base(&self) -> Value {
        self.home_object().map_or(Value::Undefined, |home| home.prototype().map_or(Value::Null, Value::Object))
    }

    pub(super) fn home_object(&self) -> Option<&Object> {
        self.function_object.as_function()?.home_object.get()
    }
}
