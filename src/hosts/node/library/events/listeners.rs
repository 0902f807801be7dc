//! The table `_events`, which has a function or an array of functions for each event.

use std::cell::Cell;

use super::{assign, max_listeners};
use crate::ground::heap::traced;
use crate::hosts::inspect::{Options, inspect, inspect_with};
use crate::hosts::node::library::arguments::{function_argument, list_of};
use crate::hosts::node::library::process::PROCESS;
use crate::hosts::node::library::warnings::create_warning;
use crate::model::execution::Agent;
use crate::model::objects::array::array_of;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{
    OnFailure, delete_property_or_throw, get, get_v, invoke, length_of_array_like, set, to_property_key,
};
use crate::model::types::{Attributes, Completion, PropertyKey, Value, key, name};

pub(super) fn clear(agent: &mut Agent, emitter: &Value) -> Completion<Object> {
    let table = Object::new(agent, None, ObjectKind::Ordinary);
    assign(agent, emitter, key!("_events"), &table)?;
    assign(agent, emitter, key!("_eventsCount"), 0)?;
    Ok(table)
}

fn table_of(agent: &mut Agent, emitter: &Value) -> Completion<Option<Object>> {
    Ok(get_v(agent, emitter, key!("_events"))?.into_object())
}

pub(super) fn entry(agent: &mut Agent, emitter: &Value, event: &Value) -> Completion<Option<Object>> {
    let Some(table) = table_of(agent, emitter)? else { return Ok(None) };
    let event = to_property_key(agent, event)?;
    Ok(get(agent, &table, &event)?.into_object())
}

/// A copy, so that a listener can add and remove others.
pub(super) fn registered(agent: &mut Agent, emitter: &Value, event: &Value) -> Completion<Vec<Value>> {
    match entry(agent, emitter, event)? {
        None => Ok(Vec::new()),
        Some(only) if only.is_callable() => Ok(vec![only.into()]),
        Some(list) => list_of(agent, &list.into()),
    }
}

/// The function that was given to `once`, or else the listener itself.
fn unwrapped(agent: &mut Agent, listener: &Value) -> Completion<Value> {
    let inner = get_v(agent, listener, key!("listener"))?;
    Ok(if inner.is_nullish() { listener.clone() } else { inner })
}

fn stands_for(agent: &mut Agent, registered: &Value, listener: &Value) -> Completion<bool> {
    agent.burn(1)?;
    Ok(registered.is_same(listener) || unwrapped(agent, registered)?.is_same(listener))
}

fn announce(agent: &mut Agent, emitter: &Value, change: Value, event: &Value, listener: &Value) -> Completion<()> {
    if entry(agent, emitter, &change)?.is_some() {
        invoke(agent, emitter, key!("emit"), &[change, event.clone(), listener.clone()])?;
    }
    Ok(())
}

fn count_events(agent: &mut Agent, emitter: &Value, change: f64) -> Completion<()> {
    let count = get_v(agent, emitter, key!("_eventsCount"))?.as_number().unwrap_or_default();
    assign(agent, emitter, key!("_eventsCount"), count + change)
}

/// `insert` is the method of arrays that puts the listener in its place.
pub(super) fn add(agent: &mut Agent, arguments: &Arguments<'_>, insert: &PropertyKey) -> Completion<Value> {
    let (emitter, event, listener) = (arguments.this, &arguments[0], &arguments[1]);
    function_argument(agent, listener, "listener")?;
    let announced = unwrapped(agent, listener)?;
    announce(agent, emitter, name!("newListener").into(), event, &announced)?;
    let table = table_of(agent, emitter)?.map_or_else(|| clear(agent, emitter), Ok)?;
    let key = to_property_key(agent, event)?;
    let Some(mut list) = get(agent, &table, &key)?.into_object() else {
        set(agent, &table, &key, listener.clone(), OnFailure::Throw)?;
        count_events(agent, emitter, 1.0)?;
        return Ok(emitter.clone());
    };
    if list.is_callable() {
        list = array_of(agent, [list.into()]);
        set(agent, &table, &key, (&list).into(), OnFailure::Throw)?;
    }
    let count = invoke(agent, &(&list).into(), insert, std::slice::from_ref(listener))?;
    warn_of_leak(agent, emitter, event, &list, count)?;
    Ok(emitter.clone())
}

fn warn_of_leak(agent: &mut Agent, emitter: &Value, event: &Value, list: &Object, count: Value) -> Completion<()> {
    let most = max_listeners(agent, emitter)?;
    let is_over = most.as_number().is_some_and(|most| most > 0.0 && count.as_number() > Some(most));
    if !is_over || get(agent, list, key!("warned"))?.is_truthy() {
        return Ok(());
    }
    set(agent, list, key!("warned"), true.into(), OnFailure::Throw)?;
    let name = event.as_string().map_or_else(|| inspect(event), |name| name.abridged().to_string());
    let target = inspect_with(emitter, Options { levels: 0, ..Options::default() });
    let message = format!(
        "Possible EventEmitter memory leak detected. {count} {name} listeners added to {target}. \
         MaxListeners is {most}. Use emitter.setMaxListeners() to increase limit"
    );
    let warning = create_warning(agent, "MaxListenersExceededWarning", &message);
    for (key, value) in [("emitter", emitter), ("type", event), ("count", &count)] {
        warning.store_value(&key.into(), value.clone(), Attributes::all());
    }
    invoke(agent, &agent.intrinsic(&PROCESS).into(), key!("emitWarning"), &[warning.into()]).map(drop)
}

struct Once {
    emitter: Value,
    event: Value,
    listener: Object,
    has_fired: Cell<bool>,
}
traced!(Once { emitter, event, listener });

pub(super) fn add_once(agent: &mut Agent, arguments: &Arguments<'_>, add: &PropertyKey) -> Completion<Value> {
    let listener = function_argument(agent, &arguments[1], "listener")?;
    let (emitter, event) = (arguments.this.clone(), arguments[0].clone());
    let once = Once { emitter, event, listener: listener.clone(), has_fired: Cell::new(false) };
    let wrapper = new_builtin_function(agent, Behaviour::closure(once, fire_once), 0, "wrapper");
    wrapper.store_value(key!("listener"), listener, Attributes::all());
    invoke(agent, arguments.this, add, &[arguments[0].clone(), wrapper.into()])?;
    Ok(arguments.this.clone())
}

fn fire_once(agent: &mut Agent, once: &Once, arguments: &Arguments<'_>) -> Completion<Value> {
    if once.has_fired.replace(true) {
        return Ok(Value::Undefined);
    }
    invoke(agent, &once.emitter, key!("removeListener"), &[once.event.clone(), arguments.function.into()])?;
    once.listener.call(agent, &once.emitter, arguments.values)
}

pub(super) fn remove(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (emitter, event, listener) = (arguments.this, &arguments[0], &arguments[1]);
    function_argument(agent, listener, "listener")?;
    let removed = match entry(agent, emitter, event)? {
        Some(only) if only.is_callable() && stands_for(agent, &(&only).into(), listener)? => {
            delete_entry(agent, emitter, event)?;
            unwrapped(agent, &only.into())?
        }
        Some(list) if !list.is_callable() && remove_from_list(agent, emitter, event, &list, listener)? => {
            listener.clone()
        }
        _ => return Ok(emitter.clone()),
    };
    announce(agent, emitter, name!("removeListener").into(), event, &removed)?;
    Ok(emitter.clone())
}

fn delete_entry(agent: &mut Agent, emitter: &Value, event: &Value) -> Completion<()> {
    let Some(table) = table_of(agent, emitter)? else { return Ok(()) };
    let event = to_property_key(agent, event)?;
    delete_property_or_throw(agent, &table, &event)?;
    count_events(agent, emitter, -1.0)
}

/// Removes the last that matches.
fn remove_from_list(
    agent: &mut Agent,
    emitter: &Value,
    event: &Value,
    list: &Object,
    listener: &Value,
) -> Completion<bool> {
    let length = length_of_array_like(agent, list)?;
    // The wrappers of `once` leave from the front, and each is in the list only once.
    let is_wrapper =
        listener.as_object().is_some_and(|it| it.as_function().is_none() && it.peek(key!("listener")).is_some());
    if is_wrapper && get(agent, list, &PropertyKey::Index(0))?.is_same(listener) {
        invoke(agent, &list.into(), key!("shift"), &[])?;
    } else {
        let mut indices = (0..length).rev();
        let index = loop {
            let Some(index) = indices.next() else { return Ok(false) };
            let candidate = get(agent, list, &index.into())?;
            if stands_for(agent, &candidate, listener)? {
                break index;
            }
        };
        invoke(agent, &list.into(), key!("splice"), &[index.into(), 1.into()])?;
    }
    if length == 1 {
        delete_entry(agent, emitter, event)?;
    } else if length == 2 {
        let (table, key) = (get_v(agent, emitter, key!("_events"))?, to_property_key(agent, event)?);
        let only = get(agent, list, &PropertyKey::Index(0))?;
        assign(agent, &table, &key, only)?;
    }
    Ok(true)
}

pub(super) fn remove_all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (emitter, removal) = (arguments.this, Value::from("removeListener"));
    let is_watched = entry(agent, emitter, &removal)?.is_some();
    match arguments.values.first() {
        Some(event) if is_watched => {
            for listener in registered(agent, emitter, event)?.into_iter().rev() {
                invoke(agent, emitter, key!("removeListener"), &[event.clone(), listener])?;
            }
        }
        Some(event) if entry(agent, emitter, event)?.is_some() => delete_entry(agent, emitter, event)?,
        Some(_) => {}
        None if is_watched => {
            let others = names(agent, emitter)?.into_iter().filter(|event| !event.is_same(&removal));
            for event in others.chain([removal.clone()]) {
                invoke(agent, emitter, key!("removeAllListeners"), &[event])?;
            }
            clear(agent, emitter)?;
        }
        None => drop(clear(agent, emitter)?),
    }
    Ok(emitter.clone())
}

pub(super) fn listeners(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let all = registered(agent, arguments.this, &arguments[0])?;
    let all: Vec<_> = all.iter().map(|listener| unwrapped(agent, listener)).collect::<Completion<_>>()?;
    Ok(array_of(agent, all).into())
}

pub(super) fn raw_listeners(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let all = registered(agent, arguments.this, &arguments[0])?;
    Ok(array_of(agent, all).into())
}

pub(super) fn count(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut count = 0;
    if arguments[1].is_nullish() {
        if let Some(entry) = entry(agent, arguments.this, &arguments[0])? {
            count = if entry.is_callable() { 1 } else { length_of_array_like(agent, &entry)? };
        }
    } else {
        for candidate in registered(agent, arguments.this, &arguments[0])? {
            count += u64::from(stands_for(agent, &candidate, &arguments[1])?);
        }
    }
    Ok(count.into())
}

fn names(agent: &mut Agent, emitter: &Value) -> Completion<Vec<Value>> {
    let Some(table) = table_of(agent, emitter)? else { return Ok(Vec::new()) };
    Ok(table.own_property_keys(agent)?.iter().map(Value::from).collect())
}

pub(super) fn event_names(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let names = names(agent, arguments.this)?;
    Ok(array_of(agent, names).into())
}
