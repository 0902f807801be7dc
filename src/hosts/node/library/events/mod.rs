//! `events`. An emitter keeps its listeners in ordinary properties, since packages read and copy them.

mod emitting;
mod listeners;
mod waiting;

use super::arguments::{field, number_argument};
use super::errors::{invalid_type, out_of_range};
use super::exports::{export, export_accessor, export_link, export_value, refuse, with_absent};
use crate::model::builtins::symbol::registered_symbol;
use crate::model::execution::intrinsic::{computed, link, prototype};
use crate::model::execution::{Agent, Intrinsic, Realm};
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{OnFailure, get, get_v, has_own_property, require_object, set, to_property_key};
use crate::model::types::{Attributes, Completion, PropertyKey, Symbol, Value, key};

pub(super) static EVENT_EMITTER: Intrinsic = Intrinsic::constructor(
    "EventEmitter",
    1,
    create,
    with_absent!(
        &[
            prototype(&PROTOTYPE).with(Attributes::WRITABLE),
            export("addAbortListener", 2, waiting::add_abort_listener),
            export("once", 2, waiting::once),
            export("on", 2, waiting::on),
            export("getEventListeners", 2, |agent, arguments| ask(agent, arguments, key!("listeners"))),
            export("getMaxListeners", 1, |agent, arguments| ask(agent, arguments, key!("getMaxListeners"))),
            export("listenerCount", 2, |agent, arguments| ask(agent, arguments, key!("listenerCount"))),
            export("setMaxListeners", 0, set_max_listeners_of_all),
            export_link("EventEmitter", &EVENT_EMITTER),
            export_value("errorMonitor", |realm| setting(realm, key!("errorMonitor"))),
            export_value("captureRejections", |_| false.into()),
            export_accessor(
                "captureRejectionSymbol",
                |agent, _| Ok(registered_symbol(agent, emitting::REJECTION.into()).into()),
                |_, _| Ok(Value::Undefined),
            ),
            export_accessor(
                "defaultMaxListeners",
                |agent, _| Ok(setting(agent.realm(), key!("defaultMaxListeners"))),
                |agent, arguments| set_default_max_listeners(agent, &arguments[0], "defaultMaxListeners"),
            ),
        ],
        "events",
        ["EventEmitterAsyncResource"],
    ),
);

pub(super) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "EventEmitter.prototype",
    &[
        link("constructor", &EVENT_EMITTER),
        export_value("_events", |_| Value::Undefined),
        export_value("_eventsCount", |_| 0.into()),
        export_value("_maxListeners", |_| Value::Undefined),
        export("setMaxListeners", 1, set_max_listeners),
        export("getMaxListeners", 0, |agent, arguments| max_listeners(agent, arguments.this)),
        export("emit", 1, emitting::emit),
        export_link("addListener", &ADD_LISTENER),
        export_link("on", &ADD_LISTENER),
        export("prependListener", 2, |agent, arguments| listeners::add(agent, arguments, key!("unshift"))),
        export("once", 2, |agent, arguments| listeners::add_once(agent, arguments, key!("on"))),
        export("prependOnceListener", 2, |agent, it| listeners::add_once(agent, it, key!("prependListener"))),
        export_link("removeListener", &REMOVE_LISTENER),
        export_link("off", &REMOVE_LISTENER),
        export("removeAllListeners", 1, listeners::remove_all),
        export("listeners", 1, listeners::listeners),
        export("rawListeners", 1, listeners::raw_listeners),
        export("listenerCount", 2, listeners::count),
        export("eventNames", 0, listeners::event_names),
    ],
);

static ADD_LISTENER: Intrinsic = Intrinsic::function(
    "EventEmitter.prototype.addListener",
    2,
    |agent, arguments| listeners::add(agent, arguments, key!("push")),
    &[],
);
static REMOVE_LISTENER: Intrinsic =
    Intrinsic::function("EventEmitter.prototype.removeListener", 2, listeners::remove, &[]);

/// What the module keeps to itself, for each realm.
static SETTINGS: Intrinsic = Intrinsic::object(
    "EventEmitterSettings",
    &[
        computed("defaultMaxListeners", |_| 10.into()),
        computed("errorMonitor", |_| Symbol::new(Some("events.errorMonitor".into())).into()),
        computed("shapeMode", |_| Symbol::new(Some("shapeMode".into())).into()),
        computed("kCapture", |_| Symbol::new(Some("kCapture".into())).into()),
    ],
);

fn setting(realm: &Realm, name: &PropertyKey) -> Value {
    realm.intrinsic(&SETTINGS).peek(name).unwrap_or_default()
}

fn own_symbol(agent: &mut Agent, name: &PropertyKey) -> Completion<PropertyKey> {
    to_property_key(agent, &setting(agent.realm(), name))
}

fn assign(agent: &mut Agent, target: &Value, key: &PropertyKey, value: impl Into<Value>) -> Completion<()> {
    set(agent, require_object(agent, target)?, key, value.into(), OnFailure::Throw)
}

/// Old code inherits with `EventEmitter.call(this)`.
fn create(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let emitter = match arguments.new_target {
        Some(class) => ordinary_create_from_constructor(agent, class, &PROTOTYPE, ObjectKind::Ordinary)?,
        None => require_object(agent, arguments.this)?.clone(),
    };
    let this = Value::from(&emitter);
    let has_own_table =
        has_own_property(agent, &emitter, key!("_events"))? && !get(agent, &emitter, key!("_events"))?.is_undefined();
    if !has_own_table {
        listeners::clear(agent, &this)?;
    }
    let most = get(agent, &emitter, key!("_maxListeners"))?;
    assign(agent, &this, key!("_maxListeners"), most)?;
    let mut captures = field(agent, &arguments[0], "captureRejections")?;
    if !captures.is_truthy() {
        captures = get(agent, arguments.function, key!("captureRejections"))?;
    } else if captures.as_boolean().is_none() {
        return Err(invalid_type(agent, "options.captureRejections", "of type boolean", &captures));
    }
    // Nothing reads the first, but a printed emitter shows both.
    for (name, value) in [(key!("shapeMode"), has_own_table.into()), (key!("kCapture"), captures)] {
        let symbol = own_symbol(agent, name)?;
        assign(agent, &this, &symbol, value)?;
    }
    Ok(if arguments.new_target.is_some() { this } else { Value::Undefined })
}

/// Calls a method of the first argument with the others.
fn ask(agent: &mut Agent, arguments: &Arguments<'_>, method: &PropertyKey) -> Completion<Value> {
    let function = emitter_method(agent, &arguments[0], method)?;
    function.call(agent, &arguments[0], arguments.rest(1))
}

fn emitter_method(agent: &mut Agent, emitter: &Value, method: &PropertyKey) -> Completion<Object> {
    if let Some(function) = field(agent, emitter, &method.to_string())?.as_callable() {
        return Ok(function.clone());
    }
    if field(agent, emitter, "addEventListener")?.as_callable().is_some() {
        return Err(refuse(agent, "Counting or listing the listeners of an EventTarget"));
    }
    Err(invalid_type(agent, "emitter", "an instance of EventEmitter or EventTarget", emitter))
}

fn max_listeners(agent: &mut Agent, emitter: &Value) -> Completion<Value> {
    let own = get_v(agent, emitter, key!("_maxListeners"))?;
    Ok(if own.is_undefined() { setting(agent.realm(), key!("defaultMaxListeners")) } else { own })
}

fn require_limit(agent: &Agent, limit: &Value, name: &str) -> Completion<()> {
    if number_argument(agent, limit, name)? >= 0.0 { Ok(()) } else { Err(out_of_range(agent, name, ">= 0", limit)) }
}

fn set_max_listeners(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_limit(agent, &arguments[0], "setMaxListeners")?;
    assign(agent, arguments.this, key!("_maxListeners"), arguments[0].clone())?;
    Ok(arguments.this.clone())
}

fn set_default_max_listeners(agent: &Agent, limit: &Value, name: &str) -> Completion<Value> {
    require_limit(agent, limit, name)?;
    agent.intrinsic(&SETTINGS).store_value(key!("defaultMaxListeners"), limit.clone(), Attributes::all());
    Ok(Value::Undefined)
}

fn set_max_listeners_of_all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if arguments.values.len() == 1 {
        return set_default_max_listeners(agent, &arguments[0], "setMaxListeners");
    }
    for target in arguments.rest(1) {
        // An EventTarget never warns here, so it has no limit to set.
        if field(agent, target, "addEventListener")?.is_undefined() {
            emitter_method(agent, target, key!("setMaxListeners"))?.call(agent, target, &arguments.values[..1])?;
        }
    }
    Ok(Value::Undefined)
}
