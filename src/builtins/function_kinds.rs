//! Generator and async function objects.

use crate::execution::Intrinsic;

pub(crate) static GENERATOR_FUNCTION_PROTOTYPE: Intrinsic = Intrinsic::object("GeneratorFunction.prototype", &[]);
pub(crate) static ASYNC_FUNCTION_PROTOTYPE: Intrinsic = Intrinsic::object("AsyncFunction.prototype", &[]);
pub(crate) static ASYNC_GENERATOR_FUNCTION_PROTOTYPE: Intrinsic =
    Intrinsic::object("AsyncGeneratorFunction.prototype", &[]);

pub(crate) fn create_dynamic_function(
    agent: &mut crate::execution::Agent,
    _: &crate::objects::Arguments<'_>,
    _: crate::syntax::tree::FunctionKind,
) -> crate::types::Completion<crate::types::Value> {
    Err(agent.type_error("not implemented yet"))
}
