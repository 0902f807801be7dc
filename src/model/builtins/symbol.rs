//! Symbol objects (20.4).

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{computed, getter, link, method, prototype, symbol_method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::objects::wrapper::unwrap_primitive;
use crate::model::operations;
use crate::model::operations::same_value;
use crate::model::types::{Abrupt, Attributes, Completion, JsString, Symbol, Value, WellKnown, name};

macro_rules! well_known {
    ($name:literal, $symbol:ident) => {
        computed($name, |_| WellKnown::$symbol.symbol().into()).with(Attributes::empty())
    };
}

/// <https://tc39.es/ecma262/#sec-properties-of-the-symbol-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "Symbol",
    0,
    construct,
    &[
        prototype(&PROTOTYPE),
        method("for", 1, symbol_for),
        method("keyFor", 1, key_for),
        well_known!("asyncDispose", AsyncDispose),
        well_known!("asyncIterator", AsyncIterator),
        well_known!("dispose", Dispose),
        well_known!("hasInstance", HasInstance),
        well_known!("isConcatSpreadable", IsConcatSpreadable),
        well_known!("iterator", Iterator),
        well_known!("match", Match),
        well_known!("matchAll", MatchAll),
        well_known!("replace", Replace),
        well_known!("search", Search),
        well_known!("species", Species),
        well_known!("split", Split),
        well_known!("toPrimitive", ToPrimitive),
        well_known!("toStringTag", ToStringTag),
        well_known!("unscopables", Unscopables),
    ],
);

/// <https://tc39.es/ecma262/#sec-properties-of-the-symbol-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Symbol.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        getter("description", description),
        method("toString", 0, to_string),
        method("valueOf", 0, value_of),
        symbol_method(WellKnown::ToPrimitive, 1, to_primitive).with(Attributes::CONFIGURABLE),
        to_string_tag("Symbol"),
    ],
);

/// <https://tc39.es/ecma262/#sec-globalsymbolregistry-records>
#[derive(Default)]
struct GlobalSymbolRegistry {
    symbols: RefCell<FxHashMap<JsString, Symbol>>,
    charge: Charge,
}
traced!(GlobalSymbolRegistry { symbols });

#[spec(builtin, "Symbol", "sec-symbol-description")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    if arguments.new_target.is_some() {
        return Err(agent.not_a_constructor("Symbol"));
    }
    let description =
        (!arguments[0].is_undefined()).then(|| operations::to_string(agent, &arguments[0])).transpose()?;
    Ok(Symbol::new(description).into())
}

#[spec(builtin, "Symbol.for", "sec-symbol.for")]
fn symbol_for(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let key = operations::to_string(agent, &arguments[0])?;
    Ok(registered_symbol(agent, key).into())
}

pub(crate) fn registered_symbol(agent: &Agent, key: JsString) -> Symbol {
    let registry = agent.record::<GlobalSymbolRegistry>();
    let mut symbols = registry.symbols.borrow_mut();
    registry.charge.set(symbols.capacity() * size_of::<(JsString, Symbol)>());
    symbols.entry(key.clone()).or_insert_with(|| Symbol::new(Some(key))).clone()
}

#[spec(builtin, "Symbol.keyFor", "sec-symbol.keyfor")]
fn key_for(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Value::Symbol(symbol) = &arguments[0] else { return Err(not_a_symbol(agent, &arguments[0])) };
    Ok(key_for_symbol(agent, symbol).map_or(Value::Undefined, Value::String))
}

#[spec(operation, "KeyForSymbol", "sec-keyforsymbol")]
pub(crate) fn key_for_symbol(agent: &Agent, symbol: &Symbol) -> Option<JsString> {
    // A registered symbol's description is its key, so only one record can be the symbol's.
    let key = symbol.description()?;
    let registered = agent.record::<GlobalSymbolRegistry>().symbols.borrow().get(key)?.clone();
    same_value(agent, &registered.into(), &symbol.clone().into()).then(|| key.clone())
}

#[spec(builtin, "get Symbol.prototype.description", "sec-symbol.prototype.description")]
fn description(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(this_symbol_value(agent, arguments.this)?.description().cloned().map_or(Value::Undefined, Value::String))
}

#[spec(builtin, "Symbol.prototype.toString", "sec-symbol.prototype.tostring")]
fn to_string(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    symbol_descriptive_string(agent, &this_symbol_value(agent, arguments.this)?).map(Value::String)
}

#[spec(operation, "SymbolDescriptiveString", "sec-symboldescriptivestring")]
pub(crate) fn symbol_descriptive_string(agent: &Agent, symbol: &Symbol) -> Completion<JsString> {
    agent.concatenate(&[
        &name!("Symbol(").into(),
        &symbol.description().cloned().unwrap_or_default(),
        &name!(")").into(),
    ])
}

#[spec(builtin, "Symbol.prototype.valueOf", "sec-symbol.prototype.valueof")]
fn value_of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    this_symbol_value(agent, arguments.this).map(Value::Symbol)
}

#[spec(builtin, "Symbol.prototype [ %Symbol.toPrimitive% ]", "sec-symbol.prototype-%symbol.toprimitive%")]
fn to_primitive(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    this_symbol_value(agent, arguments.this).map(Value::Symbol)
}

#[spec(operation, "ThisSymbolValue", "sec-thissymbolvalue")]
fn this_symbol_value(agent: &Agent, value: &Value) -> Completion<Symbol> {
    match unwrap_primitive(value) {
        Some(Value::Symbol(symbol)) => Ok(symbol),
        _ => Err(not_a_symbol(agent, value)),
    }
}

fn not_a_symbol(agent: &Agent, value: &Value) -> Abrupt {
    agent.type_error(format_args!("{value} is not a symbol"))
}
