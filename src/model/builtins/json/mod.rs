//! The JSON object (25.5).

pub(crate) mod parser;
mod reviver;
mod serializer;

use self::parser::{Records, parse_json};
use crate::ground::heap::traced;
use crate::model::execution::intrinsic::{method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{IntegrityLevel, set_integrity_level, to_string};
use crate::model::types::{Attributes, Completion, JsString, Value, key};

/// <https://tc39.es/ecma262/#sec-json-object>
pub(crate) static JSON: Intrinsic = Intrinsic::object(
    "JSON",
    &[
        method("isRawJSON", 1, is_raw_json),
        method("parse", 2, parse),
        method("rawJSON", 1, raw_json),
        method("stringify", 3, serializer::stringify),
        to_string_tag("JSON"),
    ],
);

/// \[\[IsRawJSON]], with the text that the object's frozen `rawJSON` property holds.
struct RawJson(JsString);
traced!(RawJson {});

impl InternalSlots for RawJson {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![("IsRawJSON", SlotView::Value(Value::Undefined))]
    }
}

/// An object that holds `value` under the empty key, to be the `this` of the first call of a reviver or replacer.
fn create_root(agent: &Agent, value: Value) -> Object {
    Object::plain_with(agent, [(key!(""), value)])
}

/// <https://tc39.es/ecma262/#sec-json.israwjson>
fn is_raw_json(_: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments[0].as_object().is_some_and(|object| object.slots::<RawJson>().is_some()).into())
}

/// <https://tc39.es/ecma262/#sec-json.parse>
fn parse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let text = to_string(agent, &arguments[0])?;
    let Some(reviver) = arguments[1].as_callable() else { return Ok(parse_json(agent, &text, Records::Omit)?.0) };
    let (unfiltered, records) = parse_json(agent, &text, Records::Keep)?;
    let root = create_root(agent, unfiltered);
    reviver::Reviver { function: reviver, text: &text, records: &records }.internalize(
        agent,
        &root,
        key!(""),
        records.last(),
    )
}

/// <https://tc39.es/ecma262/#sec-json.rawjson>
fn raw_json(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let text = to_string(agent, &arguments[0])?;
    let can_delimit =
        |unit: Option<u16>| matches!(unit.map(u8::try_from), Some(Ok(b'a'..=b'z' | b'0'..=b'9' | b'"' | b'-')));
    if !can_delimit(text.units().iter().next()) || !can_delimit(text.units().iter().next_back()) {
        return Err(agent.syntax_error("Raw JSON must be one primitive value, with no white space around it"));
    }
    parse_json(agent, &text, Records::Omit)?;
    let object = Object::new(agent, None, ObjectKind::slots(RawJson(text.clone())));
    object.store_value(key!("rawJSON"), text, Attributes::all());
    set_integrity_level(agent, &object, IntegrityLevel::Frozen)?;
    Ok(object.into())
}
