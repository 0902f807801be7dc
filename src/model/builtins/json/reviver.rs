//! Passes parsed values through the reviver of `JSON.parse`.

use super::parser::ParseRecord;
use crate::model::door::shortcut;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::ordinary::ordinary_object;
use crate::model::operations::{
    call, create_data_property, create_data_property_or_throw, enumerable_own_keys, get, index_to_string, is_array,
    length_of_array_like, same_value,
};
use crate::model::types::{Certain, Completion, JsString, PropertyKey, Value, key};

/// What a record's source range and children point into.
pub(super) struct Snapshot<'a> {
    pub(super) text: &'a JsString,
    pub(super) records: &'a [ParseRecord],
}

/// Completes the record that the parser left at `node`, and those of its parts.
#[spec(
    operation,
    "CreateJSONParseRecord"(text("a Parse Node"), _key, value),
    "sec-createjsonparserecord",
    gives = |()| show(&records[node])
)]
pub(super) fn create_json_parse_record(
    agent: &mut Agent,
    records: &mut [ParseRecord],
    node: usize,
    _key: &PropertyKey,
    value: Value,
) -> Completion<()> {
    shortcut!(json::snapshot_is_taken(agent));
    if let Value::Object(object) = &value {
        let mut record_part = |agent: &mut Agent, key: PropertyKey| {
            let (part, value) = (records[node].children[&key], get(agent, object, &key)?);
            agent.recurse(|agent| create_json_parse_record(agent, records, part, &key, value))
        };
        if is_array(agent, &value)? {
            for index in 0..length_of_array_like(agent, object)? {
                let key = index_to_string(agent, index);
                record_part(agent, key)?;
            }
        } else {
            for key in enumerable_own_keys(agent, object)? {
                record_part(agent, key)?;
            }
        }
    }
    records[node].value = value;
    Ok(())
}

#[spec(operation, "InternalizeJSONProperty"(holder, name, reviver, or_empty(&parse_record)), "sec-internalizejsonproperty")]
pub(super) fn internalize_json_property(
    agent: &mut Agent,
    holder: &Object,
    name: &PropertyKey,
    reviver: &Object,
    parse_record: Option<&ParseRecord>,
    snapshot: &Snapshot<'_>,
) -> Completion<Value> {
    let value = get(agent, holder, name)?;
    let context = ordinary_object(agent);
    let parse_record = parse_record.filter(|record| same_value(agent, &record.value, &value));
    if let Some(record) = parse_record
        && value.as_object().is_none()
    {
        let source = snapshot.text.substring(record.source.clone());
        create_data_property_or_throw(agent, &context, key!("source"), source.into()).certainly();
    }
    if let Value::Object(object) = &value {
        let revise = |agent: &mut Agent, key: PropertyKey| {
            let record = parse_record.and_then(|parent| snapshot.records.get(*parent.children.get(&key)?));
            match agent.recurse(|agent| internalize_json_property(agent, object, &key, reviver, record, snapshot))? {
                Value::Undefined => object.delete(agent, &key),
                new_element => create_data_property(agent, object, &key, new_element),
            }
        };
        if is_array(agent, &value)? {
            for index in 0..length_of_array_like(agent, object)? {
                let key = index_to_string(agent, index);
                revise(agent, key)?;
            }
        } else {
            for key in enumerable_own_keys(agent, object)? {
                revise(agent, key)?;
            }
        }
    }
    call(agent, reviver, &holder.into(), &[name.into(), value, context.into()])
}
