//! Function objects (20.2).

use crate::execution::Intrinsic;
use crate::types::Value;

pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::function("Function.prototype", 0, |_, _| Ok(Value::Undefined), &[])
    .inheriting(&super::object::PROTOTYPE);

/// <https://tc39.es/ecma262/#sec-%throwtypeerror%>
pub(crate) static THROW_TYPE_ERROR: Intrinsic = Intrinsic::function(
    "ThrowTypeError",
    0,
    |agent, _| {
        Err(agent.type_error("'caller', 'callee' and 'arguments' cannot be used on a strict function or its arguments"))
    },
    &[],
);
