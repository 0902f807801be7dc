//! Built-in async functions. Rust code cannot be suspended, so their steps are state machines.

use std::cell::RefCell;

use super::{CONSTRUCTOR, PromiseCapability, perform_promise_then, promise_resolve};
use crate::ground::heap::{Gc, Trace, traced};
use crate::model::execution::Agent;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::types::{Completion, Value};

pub(crate) enum Progress {
    Await(Value),
    Return(Value),
}

pub(crate) trait AsyncSteps: Trace + 'static {
    /// Goes on from the last Await, whose outcome this is. The first call is given `undefined`.
    fn resume(&mut self, agent: &mut Agent, awaited: Completion<Value>) -> Completion<Progress>;
}

struct Suspended {
    steps: Box<dyn AsyncSteps>,
    capability: PromiseCapability,
}
traced!(Suspended { steps, capability });

/// The promise for the result of `steps`, which is rejected if they could not even be set up.
pub(crate) fn start(agent: &mut Agent, steps: Completion<impl AsyncSteps>) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    let promise = capability.promise.clone();
    match steps {
        Ok(steps) => run(agent, Suspended { steps: Box::new(steps), capability }, Ok(Value::Undefined))?,
        Err(abrupt) => capability.settle(agent, Err(abrupt))?,
    }
    Ok(promise.into())
}

fn run(agent: &mut Agent, mut function: Suspended, mut awaited: Completion<Value>) -> Completion<()> {
    let promise = loop {
        match function.steps.resume(agent, awaited) {
            Ok(Progress::Await(value)) => match promise_resolve(agent, &agent.intrinsic(&CONSTRUCTOR), value) {
                Ok(promise) => break promise,
                Err(abrupt) => awaited = Err(abrupt),
            },
            Ok(Progress::Return(value)) => return function.capability.resolve(agent, value),
            Err(abrupt) => return function.capability.settle(agent, Err(abrupt)),
        }
    };
    let home = Gc::new(RefCell::new(Some(function)));
    let on_fulfilled =
        Behaviour::closure(home.clone(), |agent, home, arguments| wake(agent, home, Ok(arguments[0].clone())));
    let on_rejected =
        Behaviour::closure(home, |agent, home, arguments| wake(agent, home, Err(agent.throw(arguments[0].clone()))));
    let [on_fulfilled, on_rejected] =
        [on_fulfilled, on_rejected].map(|steps| new_builtin_function(agent, steps, 1, "").into());
    perform_promise_then(agent, &promise, &on_fulfilled, &on_rejected, None);
    Ok(())
}

fn wake(agent: &mut Agent, home: &RefCell<Option<Suspended>>, awaited: Completion<Value>) -> Completion<Value> {
    home.take().map_or(Ok(()), |function| run(agent, function, awaited)).map(|()| Value::Undefined)
}
