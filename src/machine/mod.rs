//! The instruction loop.

use crate::execution::Agent;
use crate::execution::coroutine::{Coroutine, Resumption};
use crate::objects::Object;
use crate::types::{Completion, Value};

pub(crate) fn call(agent: &mut Agent, _: &Object, _: &Value, _: &[Value]) -> Completion<Value> {
    Err(agent.type_error("not implemented yet"))
}

pub(crate) fn construct(agent: &mut Agent, _: &Object, _: &[Value], _: &Object) -> Completion<Value> {
    Err(agent.type_error("not implemented yet"))
}

pub(crate) fn resume_after_await(agent: &mut Agent, _: &Coroutine, _: Resumption) -> Completion<()> {
    Err(agent.type_error("not implemented yet"))
}

pub(crate) fn script_evaluation(agent: &mut Agent, _: &std::rc::Rc<crate::bytecode::Code>) -> Completion<Value> {
    Err(agent.type_error("not implemented yet"))
}

pub(crate) fn instantiate_module(
    agent: &mut Agent,
    _: crate::execution::Origin,
    _: &std::rc::Rc<crate::bytecode::Code>,
    _: &crate::environment::Environment,
) -> Completion<Coroutine> {
    Err(agent.type_error("not implemented yet"))
}

pub(crate) fn execute_module(
    agent: &mut Agent,
    _: &Coroutine,
    _: Option<crate::builtins::promise::PromiseCapability>,
) -> Completion<()> {
    Err(agent.type_error("not implemented yet"))
}
