//! The `eval` function (19.2.1). A direct eval never calls it.

use crate::model::events::{builtin, spec};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::machine::{EvalCall, perform_eval};
use crate::model::objects::Arguments;
use crate::model::types::{Completion, Value};

pub(crate) static EVAL: Intrinsic = Intrinsic::function("eval", 1, eval, &[]);

#[spec(builtin, "eval", "sec-eval-x")]
fn eval(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    perform_eval(agent, &arguments[0], EvalCall::Indirect)
}
