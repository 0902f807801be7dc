//! `JSON.stringify` (25.5.4).

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::RawJson;
use super::quoting::quote_json_string;
use crate::model::builtins::growth::append;
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::error::Cause;
use crate::model::objects::ordinary::ordinary_object;
use crate::model::objects::wrapper::unwrap_primitive;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    call, create_data_property_or_throw, enumerable_own_keys, get, get_element, get_v, index_to_string, is_array,
    is_callable, length_of_array_like, to_integer_or_infinity, to_number, to_string,
};
use crate::model::types::{Abrupt, Certain, Completion, JsString, PropertyKey, Value, key, name};

const MAX_GAP: usize = 10;

/// <https://tc39.es/ecma262/#sec-json-serialization-record>
#[derive(Default)]
pub(crate) struct SerializationRecord {
    replacer_function: Option<Object>,
    pub(crate) property_list: Option<Rc<[PropertyKey]>>,
    pub(crate) gap: JsString,
    pub(crate) stack: FxHashSet<Object>,
    indent: JsString,
}

shown_as! {
    SerializationRecord => |_| text("a JSON Serialization Record");
}

#[spec(builtin, "JSON.stringify", "sec-json.stringify")]
pub(super) fn stringify(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut state = SerializationRecord::default();
    if let Value::Object(replacer) = &arguments[1] {
        if is_callable(agent, replacer) {
            state.replacer_function = Some(replacer.clone());
        } else if is_array(agent, &arguments[1])? {
            state.property_list = Some(read_property_list(agent, replacer)?);
        }
    }
    state.gap = match unwrap(agent, arguments[2].clone())? {
        space @ (Value::Integer(_) | Value::Float(_)) => {
            " ".repeat((to_integer_or_infinity(agent, &space)? as usize).min(MAX_GAP)).into()
        }
        Value::String(space) => space.substring(0..space.len().min(MAX_GAP)),
        _ => JsString::default(),
    };
    shortcut!(json::stringify(agent, &mut state, &arguments[0]));
    let wrapper = ordinary_object(agent);
    create_data_property_or_throw(agent, &wrapper, key!(""), arguments[0].clone()).certainly();
    let text = agent.recurse(|agent| serialize_json_property(agent, &mut state, key!(""), &wrapper))?;
    Ok(text.map_or(Value::Undefined, Value::String))
}

/// Step 5.b.ii of `JSON.stringify`.
fn read_property_list(agent: &mut Agent, list: &Object) -> Completion<Rc<[PropertyKey]>> {
    let mut keys = IndexSet::<PropertyKey, FxBuildHasher>::default();
    for index in 0..length_of_array_like(agent, list)? {
        let item = get_element(agent, list, index)?;
        if let Some(Value::String(_) | Value::Integer(_) | Value::Float(_)) = unwrap_primitive(&item) {
            keys.insert((&to_string(agent, &item)?).into());
        }
    }
    Ok(keys.into_iter().collect())
}

/// The primitive that a wrapper stands for in JSON. Any other value stays as it is.
pub(crate) fn unwrap(agent: &mut Agent, value: Value) -> Completion<Value> {
    if value.as_object().is_none() {
        return Ok(value);
    }
    Ok(match unwrap_primitive(&value) {
        Some(Value::Integer(_) | Value::Float(_)) => to_number(agent, &value)?.into(),
        Some(Value::String(_)) => to_string(agent, &value)?.into(),
        Some(Value::Symbol(_)) | None => value,
        Some(primitive) => primitive,
    })
}

#[spec(operation, "SerializeJSONProperty", "sec-serializejsonproperty")]
fn serialize_json_property(
    agent: &mut Agent,
    state: &mut SerializationRecord,
    key: &PropertyKey,
    holder: &Object,
) -> Completion<Option<JsString>> {
    agent.burn(1)?;
    let value = get(agent, holder, key)?;
    let value = apply_to_json_and_replacer(agent, state, key, holder, value)?;
    if let Value::Object(object) = &value
        && object.slots::<RawJson>().is_some()
    {
        return Ok(get(agent, object, key!("rawJSON"))?.as_string().cloned());
    }
    let value = unwrap(agent, value)?;
    Ok(Some(match &value {
        Value::Null => name!("null").into(),
        Value::True => name!("true").into(),
        Value::False => name!("false").into(),
        Value::String(string) => quote_json_string(agent, string)?,
        Value::Float(float) if !float.get().is_finite() => name!("null").into(),
        Value::Integer(_) | Value::Float(_) => to_string(agent, &value)?,
        Value::BigInt(_) => return Err(refuse_big_int(agent, &value)),
        Value::Object(object) if !is_callable(agent, object) => {
            if is_array(agent, &value)? {
                agent.recurse(|agent| serialize_json_array(agent, state, object))?
            } else {
                agent.recurse(|agent| serialize_json_object(agent, state, object))?
            }
        }
        _ => return Ok(None),
    }))
}

/// Steps 2 and 3 of SerializeJSONProperty.
#[inline]
pub(crate) fn apply_to_json_and_replacer(
    agent: &mut Agent,
    state: &SerializationRecord,
    key: &PropertyKey,
    holder: &Object,
    mut value: Value,
) -> Completion<Value> {
    if matches!(value, Value::Object(_) | Value::BigInt(_)) {
        let to_json = get_v(agent, &value, key!("toJSON"))?;
        if is_callable(agent, &to_json) {
            value = call(agent, &to_json, &value, &[key.into()])?;
        }
    }
    if let Some(replacer) = &state.replacer_function {
        value = call(agent, replacer, &holder.into(), &[key.into(), value])?;
    }
    Ok(value)
}

pub(crate) fn refuse_big_int(agent: &Agent, value: &Value) -> Abrupt {
    agent.type_error(format_args!("Cannot convert {value} to JSON, which has no BigInt"))
}

#[spec(operation, "SerializeJSONObject", "sec-serializejsonobject")]
fn serialize_json_object(agent: &mut Agent, state: &mut SerializationRecord, value: &Object) -> Completion<JsString> {
    state.push_unless_cyclic(agent, value)?;
    let step_back = state.indent.clone();
    state.indent = agent.concatenate(&[&step_back, &state.gap])?;
    let keys = match &state.property_list {
        Some(keys) => keys.clone(),
        None => enumerable_own_keys(agent, value)?.into(),
    };
    let mut partial = Vec::new();
    for key in keys.iter() {
        if let Some(string) = serialize_json_property(agent, state, key, value)?
            && let Value::String(key) = key.into()
        {
            let colon = if state.gap.is_empty() { name!(":") } else { name!(": ") };
            let member = agent.concatenate(&[&quote_json_string(agent, &key)?, &colon.into(), &string])?;
            append(agent, &mut partial, member)?;
        }
    }
    let whole = state.enclose(agent, [name!("{").into(), name!("}").into()], &partial, &step_back)?;
    state.stack.remove(value);
    state.indent = step_back;
    Ok(whole)
}

#[spec(operation, "SerializeJSONArray", "sec-serializejsonarray")]
fn serialize_json_array(agent: &mut Agent, state: &mut SerializationRecord, value: &Object) -> Completion<JsString> {
    state.push_unless_cyclic(agent, value)?;
    let step_back = state.indent.clone();
    state.indent = agent.concatenate(&[&step_back, &state.gap])?;
    let mut partial = Vec::new();
    for index in 0..length_of_array_like(agent, value)? {
        let string = serialize_json_property(agent, state, &index_to_string(agent, index), value)?;
        append(agent, &mut partial, string.unwrap_or_else(|| name!("null").into()))?;
    }
    let whole = state.enclose(agent, [name!("[").into(), name!("]").into()], &partial, &step_back)?;
    state.stack.remove(value);
    state.indent = step_back;
    Ok(whole)
}

impl SerializationRecord {
    /// Steps 1 and 2 of SerializeJSONObject and of SerializeJSONArray.
    pub(crate) fn push_unless_cyclic(&mut self, agent: &Agent, value: &Object) -> Completion<()> {
        if self.stack.insert(value.clone()) {
            return Ok(());
        }
        let error =
            agent.type_error(format_args!("Cannot convert a circular structure to JSON: {value} contains itself"));
        Err(error.because(Cause::Cycle))
    }

    /// Steps 9 and 10 of both.
    fn enclose(
        &self,
        agent: &Agent,
        [open, close]: [JsString; 2],
        partial: &[JsString],
        step_back: &JsString,
    ) -> Completion<JsString> {
        let Some((first, others)) = partial.split_first() else { return agent.concatenate(&[&open, &close]) };
        let line_feed = if self.gap.is_empty() { name!("") } else { name!("\n") }.into();
        let separator = agent.concatenate(&[&name!(",").into(), &line_feed, &self.indent])?;
        let mut properties = first.clone();
        for next in others {
            agent.burn(1)?;
            properties = agent.concatenate(&[&properties, &separator, next])?;
        }
        agent.concatenate(&[&open, &line_feed, &self.indent, &properties, &line_feed, step_back, &close])
    }
}
