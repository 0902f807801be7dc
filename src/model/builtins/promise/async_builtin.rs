//! Built-in async functions. Rust code cannot be suspended, so their steps are state machines, and have no context.

use std::cell::RefCell;

use super::{CONSTRUCTOR, PromiseCapability, perform_promise_then, promise_resolve};
use crate::ground::heap::{Gc, Trace, traced};
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::types::{Completion, Value};

/// Where the steps have stopped.
pub(crate) enum Progress {
    Await(Value),
    Return(Value),
}

shown_as! {
    Progress => |progress| match progress {
        Progress::Await(_) => text("a suspension, for the Await that follows"),
        Progress::Return(value) => show(value),
    };
}

pub(crate) trait AsyncSteps: Trace + 'static {
    /// Goes on from the last Await, whose outcome this is.
    fn resume(&mut self, agent: &mut Agent, awaited: Completion<Value>) -> Completion<Progress>;
}

struct Suspended {
    steps: Box<dyn AsyncSteps>,
    capability: PromiseCapability,
}
traced!(Suspended { steps, capability });

type Home = Gc<RefCell<Option<Suspended>>>;

/// The promise for a function's result. `begin` does its steps as far as the first Await, and gives the rest.
pub(crate) fn start<Rest: AsyncSteps>(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    begin: fn(&mut Agent, &Arguments<'_>) -> Completion<(Progress, Rest)>,
) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let promise = capability.promise.clone();
    match begin(agent, arguments) {
        Ok((progress, rest)) => go_on(agent, Suspended { steps: Box::new(rest), capability }, Ok(progress))?,
        Err(abrupt) => capability.reject(agent, abrupt.catch()?)?,
    }
    Ok(promise.into())
}

fn go_on(agent: &mut Agent, function: Suspended, mut progress: Completion<Progress>) -> Completion<()> {
    let mut function = Some(function);
    while let Some(Suspended { capability, .. }) = &function {
        match progress {
            Ok(Progress::Await(value)) => match (await_value(agent, value, &mut function), &mut function) {
                (Err(abrupt), Some(function)) => progress = function.steps.resume(agent, Err(abrupt)),
                (result, _) => return result,
            },
            Ok(Progress::Return(value)) => return capability.resolve(agent, value),
            Err(abrupt) => return capability.reject(agent, abrupt.catch()?),
        }
    }
    Ok(())
}

/// Takes `function` to resume it later, unless this throws.
#[spec(operation, "Await"(value), "await", gives = |()| text("a suspension"))]
fn await_value(agent: &mut Agent, value: Value, function: &mut Option<Suspended>) -> Completion<()> {
    let promise = promise_resolve(agent, &agent.intrinsic(&CONSTRUCTOR), value)?;
    let home = Home::new(RefCell::new(function.take()));
    let on_fulfilled = create_builtin_function(agent, Behaviour::closure(home.clone(), fulfilled), 1, "");
    let on_rejected = create_builtin_function(agent, Behaviour::closure(home, rejected), 1, "");
    perform_promise_then(agent, &promise, &on_fulfilled.into(), &on_rejected.into(), None);
    Ok(())
}

fn fulfilled(agent: &mut Agent, home: &Home, arguments: &Arguments<'_>) -> Completion<Value> {
    wake(agent, home, Ok(arguments[0].clone()))
}

fn rejected(agent: &mut Agent, home: &Home, arguments: &Arguments<'_>) -> Completion<Value> {
    wake(agent, home, Err(agent.throw(arguments[0].clone())))
}

fn wake(agent: &mut Agent, home: &Home, awaited: Completion<Value>) -> Completion<Value> {
    if let Some(mut function) = home.take() {
        let progress = function.steps.resume(agent, awaited);
        go_on(agent, function, progress)?;
    }
    Ok(Value::Undefined)
}
