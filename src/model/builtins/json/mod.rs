//! The JSON object (25.5).

pub(crate) mod parser;
pub(crate) mod quoting;
mod reviver;
pub(crate) mod serializer;

use self::parser::{Records, parse_json};
use self::reviver::{Snapshot, create_json_parse_record, internalize_json_property};
use crate::ground::heap::traced;
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::{ordinary_object, ordinary_object_create};
use crate::model::objects::{Arguments, InternalSlots, ObjectKind, SlotView};
use crate::model::operations::{
    IntegrityLevel, create_data_property_or_throw, if_callable, set_integrity_level, to_string,
};
use crate::model::types::{Certain, Completion, JsString, Value, key};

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
pub(crate) struct RawJson(pub(crate) JsString);
traced!(RawJson {});

impl InternalSlots for RawJson {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![("IsRawJSON", SlotView::Value(Value::Undefined))]
    }
}

#[spec(builtin, "JSON.isRawJSON", "sec-json.israwjson")]
fn is_raw_json(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments[0].as_object().is_some_and(|object| object.slots::<RawJson>().is_some()).into())
}

#[spec(builtin, "JSON.parse", "sec-json.parse")]
fn parse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let text = to_string(agent, &arguments[0])?;
    let wanted = if arguments[1].as_callable().is_some() { Records::Keep } else { Records::Omit };
    let (unfiltered, mut records) = parse_json(agent, &text, wanted)?;
    let Some(reviver) = if_callable(agent, &arguments[1]) else { return Ok(unfiltered) };
    let root = ordinary_object(agent);
    create_data_property_or_throw(agent, &root, key!(""), unfiltered.clone()).certainly();
    let outermost = records.len() - 1;
    create_json_parse_record(agent, &mut records, outermost, key!(""), unfiltered)?;
    let snapshot = Snapshot { text: &text, records: &records };
    internalize_json_property(agent, &root, key!(""), reviver, records.last(), &snapshot)
}

#[spec(builtin, "JSON.rawJSON", "sec-json.rawjson")]
fn raw_json(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let text = to_string(agent, &arguments[0])?;
    let can_delimit =
        |unit: Option<u16>| matches!(unit.map(u8::try_from), Some(Ok(b'a'..=b'z' | b'0'..=b'9' | b'"' | b'-')));
    if !can_delimit(text.units().iter().next()) || !can_delimit(text.units().iter().next_back()) {
        return Err(agent.syntax_error("Raw JSON must be one primitive value, with no white space around it"));
    }
    parse_json(agent, &text, Records::Omit)?;
    let object = ordinary_object_create(agent, None, ObjectKind::slots(RawJson(text.clone())));
    create_data_property_or_throw(agent, &object, key!("rawJSON"), text.into()).certainly();
    set_integrity_level(agent, &object, IntegrityLevel::Frozen)?;
    Ok(object.into())
}
