//! What `util` does to functions and classes.

use std::cell::Cell;

use crate::ground::heap::traced;
use crate::hosts::node::library::arguments::{field, function_argument, object_argument, string_argument};
use crate::hosts::node::library::errors::Code;
use crate::hosts::node::library::exports::{closure, global};
use crate::hosts::node::library::module_named;
use crate::hosts::node::library::process::{PROCESS, next_tick};
use crate::model::builtins;
use crate::model::builtins::promise::new_promise_capability;
use crate::model::builtins::symbol::registered_symbol;
use crate::model::execution::intrinsic::getter;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::{Arguments, Flags, Object};
use crate::model::operations::{define_property_or_throw, get, invoke};
use crate::model::types::{Attributes, Completion, PropertyDescriptor, PropertyKey, Symbol, Value, key};

pub(super) static PROMISIFY: Intrinsic =
    Intrinsic::function("util.promisify", 1, promisify, &[getter("custom", |agent, _| Ok(custom(agent).into()))]);

fn custom(agent: &Agent) -> Symbol {
    registered_symbol(agent, "nodejs.util.promisify.custom".into())
}

fn promisify(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (original, custom) = (function_argument(agent, &arguments[0], "original")?, custom(agent).into());
    let chosen = get(agent, original, &custom)?;
    let promisified = if chosen.is_truthy() {
        function_argument(agent, &chosen, "util.promisify.custom")?.clone()
    } else if let Some(timer) = promised_timer(agent, original) {
        timer
    } else {
        let wrapper = closure(agent, original.clone(), call_for_promise);
        imitate(agent, &wrapper, original)?;
        wrapper
    };
    promisified.define_own_property(
        agent,
        &custom,
        PropertyDescriptor::data(&promisified, Attributes::CONFIGURABLE),
    )?;
    Ok(promisified.into())
}

/// The timers take their callback first, and have forms of their own in `timers/promises`.
fn promised_timer(agent: &Agent, function: &Object) -> Option<Object> {
    let name = ["setTimeout", "setImmediate"]
        .into_iter()
        .find(|&it| function.id().is_none() && function.function_name() == it)?;
    agent.intrinsic(module_named("timers/promises")?).peek(&name.into())?.into_object()
}

/// Gives `wrapper` the properties of `original`, among them its name and length.
fn imitate(agent: &mut Agent, wrapper: &Object, original: &Object) -> Completion<()> {
    for key in original.own_property_keys(agent)? {
        agent.burn(1)?;
        if let Some(property) = original.get_own_property(agent, &key)? {
            wrapper.store_property(&key, property);
        }
    }
    Ok(())
}

fn call_for_promise(agent: &mut Agent, original: &Object, arguments: &Arguments<'_>) -> Completion<Value> {
    let capability = new_promise_capability(agent, &agent.intrinsic(&builtins::promise::CONSTRUCTOR))?;
    let (resolve, reject) = capability.functions(agent);
    let callback = closure(agent, (resolve, reject.clone()), |agent, (resolve, reject), arguments| {
        let (settle, outcome) =
            if arguments[0].is_truthy() { (reject, &arguments[0]) } else { (resolve, &arguments[1]) };
        settle.call(agent, Value::UNDEFINED, std::slice::from_ref(outcome))
    });
    if let Err(abrupt) = original.call(agent, arguments.this, &[arguments.values, &[callback.into()]].concat()) {
        reject.call(agent, Value::UNDEFINED, &[abrupt.catch()?])?;
    }
    Ok(capability.promise.into())
}

pub(super) fn callbackify(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let original = function_argument(agent, &arguments[0], "original")?;
    let wrapper = closure(agent, original.clone(), call_with_callback);
    imitate(agent, &wrapper, original)?;
    let length = get(agent, original, key!("length"))?.as_number().unwrap_or_default();
    let name = agent.concatenate(&[&original.function_name(), &"Callbackified".into()])?;
    wrapper.store_value(key!("length"), length + 1.0, Attributes::CONFIGURABLE);
    wrapper.store_value(key!("name"), name, Attributes::CONFIGURABLE);
    Ok(wrapper.into())
}

fn call_with_callback(agent: &mut Agent, original: &Object, arguments: &Arguments<'_>) -> Completion<Value> {
    let (last, values) = arguments.values.split_last().unwrap_or((Value::UNDEFINED, &[]));
    function_argument(agent, last, "last argument")?;
    let callback = invoke(agent, last, key!("bind"), std::slice::from_ref(arguments.this))?;
    let on_fulfilled = closure(agent, callback.clone(), |agent, callback, arguments| {
        next_tick(agent, callback.clone(), &[Value::Null, arguments[0].clone()])
    });
    let on_rejected = closure(agent, callback, |agent, callback, arguments| {
        let mut reason = arguments[0].clone();
        if !reason.is_truthy() {
            let error = Code::FalsyValueRejection.create(agent, "Promise was rejected with falsy value");
            error.store_value(key!("reason"), reason, Attributes::all());
            reason = error.into();
        }
        next_tick(agent, callback.clone(), &[reason])
    });
    let promise = original.call(agent, arguments.this, values)?;
    invoke(agent, &promise, key!("then"), &[on_fulfilled.into(), on_rejected.into()])?;
    Ok(Value::Undefined)
}

pub(super) fn inherits(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let class = function_argument(agent, &arguments[0], "ctor")?;
    if arguments[1].is_nullish() {
        function_argument(agent, &arguments[1], "superCtor")?;
    }
    let inherited = field(agent, &arguments[1], "prototype")?;
    if inherited.is_undefined() {
        object_argument(agent, &inherited, "superCtor.prototype")?;
    }
    let parent = PropertyDescriptor::data(arguments[1].clone(), Attributes::NON_ENUMERABLE);
    define_property_or_throw(agent, class, key!("super_"), parent)?;
    let (own, objects) = (get(agent, class, key!("prototype"))?, global(agent.realm(), "Object"));
    invoke(agent, &objects, key!("setPrototypeOf"), &[own, inherited])?;
    Ok(Value::Undefined)
}

struct Deprecation {
    original: Object,
    /// The arguments of `process.emitWarning`.
    warning: Vec<Value>,
    has_warned: Cell<bool>,
}
traced!(Deprecation { original, warning });

/// Has a property for each code that has been warned of.
static WARNED: Intrinsic = Intrinsic::object("DeprecationCodes", &[]).inheriting_nothing();

pub(super) fn deprecate(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let original = function_argument(agent, &arguments[0], "fn")?;
    if !arguments[2].is_undefined() {
        string_argument(agent, &arguments[2], "code")?;
    }
    let warning = vec![arguments[1].clone(), "DeprecationWarning".into(), arguments[2].clone()];
    let deprecation = Deprecation { original: original.clone(), warning, has_warned: Cell::new(false) };
    let wrapper = new_builtin_function(agent, Behaviour::closure(deprecation, call_deprecated), 0, "deprecated");
    wrapper.set_flag(Flags::CONSTRUCTOR, original.is_constructor());
    wrapper.store_prototype(Some(original.clone()));
    wrapper.store_value(key!("length"), get(agent, original, key!("length"))?, Attributes::CONFIGURABLE);
    Ok(wrapper.into())
}

fn call_deprecated(agent: &mut Agent, deprecation: &Deprecation, arguments: &Arguments<'_>) -> Completion<Value> {
    let (warned, code) = (agent.intrinsic(&WARNED), deprecation.warning[2].as_string().map(PropertyKey::from));
    if !deprecation.has_warned.replace(true) && code.as_ref().is_none_or(|code| warned.peek(code).is_none()) {
        code.inspect(|code| warned.store_value(code, true, Attributes::all()));
        invoke(agent, &agent.intrinsic(&PROCESS).into(), key!("emitWarning"), &deprecation.warning)?;
    }
    match arguments.new_target {
        Some(new_target) => deprecation.original.construct(agent, arguments.values, new_target).map(Value::from),
        None => deprecation.original.call(agent, arguments.this, arguments.values),
    }
}

/// `NODE_DEBUG` would turn a section on, and a program has no environment.
pub(super) fn debuglog(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    let logger = new_builtin_function(agent, Behaviour::Steps(|_, _| Ok(Value::Undefined)), 0, "logger");
    logger.store_value(key!("enabled"), false, Attributes::all());
    Ok(logger.into())
}
