//! What `Enter`, `Leave` and `Evaluate` add to an event's record.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ValueState;
use crate::model::events::{Activation, Operands};
use crate::model::execution::Agent;

/// The fields of `Enter` and `Leave`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OperationDetails {
    /// The title of the operation's clause.
    pub operation: Cow<'static, str>,
    /// For steps that the clause set aside to run later, its name for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closure: Option<Cow<'static, str>>,
    /// 1 if a statement or the host performs it, 2 if one of those operations does, and so on.
    pub level: u32,
    /// The object or record whose method it is, or the `this` value of a built-in that is called without `new`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub this: Option<ValueState>,
    /// NewTarget, for a built-in that is called with `new`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub new_target: Option<ValueState>,
    /// What it is entered with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Vec<ValueState>>,
    /// What it threw.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thrown: Option<ValueState>,
}

/// The fields of `Evaluate`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ExpressionDetails {
    /// The production of the expression.
    pub production: Cow<'static, str>,
    /// The line on which it ends.
    pub end_line: u32,
    /// The column just after its end.
    pub end_column: u32,
}

impl OperationDetails {
    pub(super) fn of(activation: &Activation) -> Self {
        let Activation { operation, level, .. } = *activation;
        let (operation, closure) = (operation.name.into(), operation.closure.map(Cow::from));
        OperationDetails { operation, closure, level, this: None, new_target: None, arguments: None, thrown: None }
    }

    pub(crate) fn entered(activation: &Activation, operands: Operands<'_>, agent: &Agent) -> Self {
        OperationDetails {
            this: operands.receiver().map(|receiver| ValueState::of_spec(&receiver, agent)),
            new_target: operands.new_target().map(|target| ValueState::brief(&target, agent)),
            arguments: Some(operands.arguments().iter().map(|argument| ValueState::of_spec(argument, agent)).collect()),
            ..OperationDetails::of(activation)
        }
    }
}
