//! RegExp objects (22.2).

use crate::execution::Agent;
use crate::objects::Object;
use crate::types::{Completion, Value};

pub(crate) fn reg_exp_create(agent: &mut Agent, _pattern: &Value, _flags: &Value) -> Completion<Object> {
    Err(agent.type_error("RegExp objects are not implemented yet"))
}
