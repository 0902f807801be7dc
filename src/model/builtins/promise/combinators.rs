//! `Promise.all`, `allSettled`, `any` and `race`, which differ only in the outcomes that they collect.

use std::cell::{Cell, RefCell};

use super::{PromiseCapability, PromiseState, new_promise_capability};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{Gc, traced};
use crate::model::builtins::error::AGGREGATE_ERROR_PROTOTYPE;
use crate::model::builtins::growth::append;
use crate::model::execution::Agent;
use crate::model::objects::array::array_of;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    IteratorKind, create_non_enumerable_data_property_or_throw, for_each_value, get_iterator, get_v, invoke,
};
use crate::model::types::{Completion, Value, key, name};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Combinator {
    All,
    AllSettled,
    Any,
    Race,
}

/// <https://tc39.es/ecma262/#sec-promise.all>
pub(super) fn all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    combine(agent, arguments, Combinator::All)
}

/// <https://tc39.es/ecma262/#sec-promise.allsettled>
pub(super) fn all_settled(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    combine(agent, arguments, Combinator::AllSettled)
}

/// <https://tc39.es/ecma262/#sec-promise.any>
pub(super) fn any(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    combine(agent, arguments, Combinator::Any)
}

/// <https://tc39.es/ecma262/#sec-promise.race>
pub(super) fn race(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    combine(agent, arguments, Combinator::Race)
}

fn combine(agent: &mut Agent, arguments: &Arguments<'_>, combinator: Combinator) -> Completion<Value> {
    let capability = new_promise_capability(agent, arguments.this)?;
    let result = perform(agent, arguments.this, &arguments[0], &capability, combinator);
    capability.promise_or_rejection(agent, result)
}

/// <https://tc39.es/ecma262/#sec-getpromiseresolve>
#[doc(alias = "GetPromiseResolve")]
fn get_promise_resolve(agent: &mut Agent, constructor: &Value) -> Completion<Object> {
    let resolve = get_v(agent, constructor, key!("resolve"))?;
    resolve
        .as_callable()
        .cloned()
        .ok_or_else(|| agent.not_a_function(format_args!("The 'resolve' property of {constructor}")))
}

/// <https://tc39.es/ecma262/#sec-performpromiseall>
/// <https://tc39.es/ecma262/#sec-performpromiseallsettled>
/// <https://tc39.es/ecma262/#sec-performpromiseany>
/// <https://tc39.es/ecma262/#sec-performpromiserace>
#[doc(alias("PerformPromiseAll", "PerformPromiseAllSettled", "PerformPromiseAny", "PerformPromiseRace"))]
fn perform(
    agent: &mut Agent,
    constructor: &Value,
    iterable: &Value,
    capability: &PromiseCapability,
    combinator: Combinator,
) -> Completion<()> {
    let promise_resolve = get_promise_resolve(agent, constructor)?;
    let iterator = get_iterator(agent, iterable, IteratorKind::Sync)?;
    let (resolve, reject) = capability.functions(agent);
    let finish = if combinator == Combinator::Any { &reject } else { &resolve }.clone();
    let (outcomes, charge) = Default::default();
    let tally = Gc::new(Tally { combinator, finish, outcomes, remaining: Cell::new(1), charge });
    for_each_value(agent, iterator, |agent, next| {
        let next_promise = promise_resolve.call(agent, constructor, &[next])?;
        let index = tally.add_element(agent)?;
        let collect = |state| element_function(agent, Element { tally: tally.clone(), index, state });
        let handlers = match combinator {
            Combinator::All => [collect(PromiseState::Fulfilled), reject.clone()],
            Combinator::AllSettled => [collect(PromiseState::Fulfilled), collect(PromiseState::Rejected)],
            Combinator::Any => [resolve.clone(), collect(PromiseState::Rejected)],
            Combinator::Race => [resolve.clone(), reject.clone()],
        };
        invoke(agent, &next_promise, key!("then"), &handlers.map(Value::Object)).map(drop)
    })?;
    if combinator != Combinator::Race {
        tally.count_down(agent)?;
    }
    Ok(())
}

/// What the element functions of one call share.
struct Tally {
    combinator: Combinator,
    /// The resolving function to call once every outcome is in.
    finish: Object,
    /// An element's functions have been called exactly when it has an outcome here.
    outcomes: RefCell<Vec<Option<Value>>>,
    remaining: Cell<usize>,
    charge: Charge,
}
traced!(Tally { finish, outcomes });

impl Tally {
    fn add_element(&self, agent: &Agent) -> Completion<usize> {
        let mut outcomes = self.outcomes.borrow_mut();
        append(agent, &mut outcomes, None)?;
        self.charge.set(outcomes.capacity() * size_of::<Value>());
        self.remaining.set(self.remaining.get() + 1);
        Ok(outcomes.len() - 1)
    }

    fn count_down(&self, agent: &mut Agent) -> Completion<Value> {
        self.remaining.set(self.remaining.get() - 1);
        if self.remaining.get() > 0 {
            return Ok(Value::Undefined);
        }
        let mut result = array_of(agent, self.outcomes.take().into_iter().flatten());
        if self.combinator == Combinator::Any {
            let errors = std::mem::replace(&mut result, agent.create_error(&AGGREGATE_ERROR_PROTOTYPE));
            create_non_enumerable_data_property_or_throw(agent, &result, key!("errors"), errors.into());
        }
        self.finish.call(agent, Value::UNDEFINED, &[result.into()])
    }
}

struct Element {
    tally: Gc<Tally>,
    index: usize,
    state: PromiseState,
}
traced!(Element { tally });

fn element_function(agent: &Agent, element: Element) -> Object {
    let steps = Behaviour::closure(element, |agent, Element { tally, index, state }, arguments| {
        match tally.outcomes.borrow_mut().get_mut(*index) {
            Some(outcome @ None) if tally.combinator == Combinator::AllSettled => {
                *outcome = Some(describe_outcome(agent, *state, &arguments[0]))
            }
            Some(outcome @ None) => *outcome = Some(arguments[0].clone()),
            _ => return Ok(Value::Undefined),
        }
        tally.count_down(agent)
    });
    new_builtin_function(agent, steps, 1, "")
}

fn describe_outcome(agent: &Agent, state: PromiseState, result: &Value) -> Value {
    let (status, key) = match state {
        PromiseState::Rejected => (name!("rejected"), key!("reason").clone()),
        _ => (name!("fulfilled"), key!("value").clone()),
    };
    Object::plain_with(agent, [(key!("status"), status.into()), (&key, result.clone())]).into()
}
