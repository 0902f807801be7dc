//! `postMessage` from the window to itself.

use super::turns;
use crate::hosts::Queue;
use crate::hosts::event_loop::tasks::Task;
use crate::hosts::shared::events::dispatch::Delivery;
use crate::hosts::shared::events::kinds;
use crate::hosts::shared::events::target::handler;
use crate::hosts::shared::web::idl::require_arguments;
use crate::hosts::shared::web::structured_clone::structured_clone;
use crate::model::execution::Agent;
use crate::model::execution::intrinsic::{Member, method};
use crate::model::objects::Arguments;
use crate::model::objects::array::array_of;
use crate::model::types::{Completion, Value};

pub(in crate::hosts) static GLOBALS: &[Member] = &[method("postMessage", 1, post_message), handler!("message")];

fn post_message(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_arguments(agent, arguments, 1)?;
    let (data, window) = (structured_clone(agent, &arguments[0], &arguments[2])?, agent.get_global_object());
    let fields = [data, "null".into(), "".into(), (&window).into(), array_of(agent, []).into()];
    let event = kinds::create(agent, &kinds::MESSAGE, "message", false, fields);
    let job = Delivery::new("postMessage", Queue::Message, window, event).into_job(agent);
    turns::post_in_any_host(agent, Task::new(Queue::Message, job));
    Ok(Value::Undefined)
}
