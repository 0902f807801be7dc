//! `JSON.stringify` (25.5.4), which writes into one buffer rather than joining partial strings.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{RawJson, create_root};
use crate::model::builtins::growth::Text;
use crate::model::execution::Agent;
use crate::model::objects::error::Cause;
use crate::model::objects::wrapper::unwrap_primitive;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    enumerable_own_keys, get, get_element, get_v, is_array, length_of_array_like, to_number, to_string,
};
use crate::model::types::{Completion, JsString, PropertyKey, Units, Value, key, short_escape};

const MAX_GAP: usize = 10;

/// <https://tc39.es/ecma262/#sec-json-serialization-record>
#[derive(Default)]
struct Serializer {
    replacer: Option<Object>,
    property_list: Option<Rc<[PropertyKey]>>,
    gap: JsString,
    /// The indent is one gap for each of these.
    stack: FxHashSet<Object>,
    out: Text,
}

/// <https://tc39.es/ecma262/#sec-json.stringify>
pub(super) fn stringify(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut state = Serializer { replacer: arguments[1].as_callable().cloned(), ..Serializer::default() };
    if let Value::Object(list) = &arguments[1]
        && !list.is_callable()
        && is_array(agent, &arguments[1])?
    {
        state.property_list = Some(read_property_list(agent, list)?);
    }
    state.gap = match unwrap(agent, arguments[2].clone())? {
        Value::String(space) => space.substring(0..space.len().min(MAX_GAP)),
        space => " ".repeat((space.as_number().unwrap_or(0.0) as usize).min(MAX_GAP)).into(),
    };
    let wrapper = create_root(agent, arguments[0].clone());
    let Some(value) = state.prepare(agent, key!(""), &wrapper)? else { return Ok(Value::Undefined) };
    state.write(agent, &value)?;
    Ok(state.out.finish().into())
}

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
fn unwrap(agent: &mut Agent, value: Value) -> Completion<Value> {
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

impl Serializer {
    /// The first half of SerializeJSONProperty: the value to write, or `None` if it has no JSON form.
    ///
    /// <https://tc39.es/ecma262/#sec-serializejsonproperty>
    #[doc(alias = "SerializeJSONProperty")]
    fn prepare(&self, agent: &mut Agent, key: &PropertyKey, holder: &Object) -> Completion<Option<Value>> {
        let mut value = match key {
            PropertyKey::Index(index) => get_element(agent, holder, (*index).into())?,
            _ => agent.burn(1).and_then(|()| get(agent, holder, key))?,
        };
        if matches!(value, Value::Object(_) | Value::BigInt(_))
            && let Some(to_json) = get_v(agent, &value, key!("toJSON"))?.as_callable()
        {
            value = to_json.call(agent, &value, &[key.into()])?;
        }
        if let Some(replacer) = &self.replacer {
            value = replacer.call(agent, &holder.into(), &[key.into(), value])?;
        }
        let has_no_form = matches!(value, Value::Undefined | Value::Symbol(_)) || value.as_callable().is_some();
        (!has_no_form).then(|| unwrap(agent, value)).transpose()
    }

    /// The second half.
    fn write(&mut self, agent: &mut Agent, value: &Value) -> Completion<()> {
        match value {
            Value::True => self.out.push_ascii(agent, "true"),
            Value::False => self.out.push_ascii(agent, "false"),
            Value::String(string) => self.quote(agent, string.units()),
            Value::Integer(integer) => self.out.push_ascii(agent, itoa::Buffer::new().format(*integer)),
            Value::Float(float) if float.get().is_finite() => {
                self.out.push_ascii(agent, ryu_js::Buffer::new().format(float.get()))
            }
            Value::BigInt(_) => {
                Err(agent.type_error(format_args!("Cannot convert {value} to JSON, which has no BigInt")))
            }
            Value::Object(object) => match object.slots::<RawJson>() {
                Some(RawJson(text)) => self.out.push_units(agent, text.units()),
                None if is_array(agent, value)? => agent.recurse(|agent| self.write_array(agent, object)),
                None => agent.recurse(|agent| self.write_object(agent, object)),
            },
            _ => self.out.push_ascii(agent, "null"),
        }
    }

    /// <https://tc39.es/ecma262/#sec-quotejsonstring>
    /// <https://tc39.es/ecma262/#sec-unicodeescape>
    #[doc(alias = "QuoteJSONString", alias = "UnicodeEscape")]
    fn quote(&mut self, agent: &Agent, mut rest: Units<'_>) -> Completion<()> {
        self.out.push(agent, b'"')?;
        while let Some(at) = rest.iter().position(|unit| matches!(unit, 0..0x20 | 0x22 | 0x5C | 0xD800..0xE000))
            && let Some((code_point, length)) = rest.code_point_at(at)
        {
            self.out.push_units(agent, rest.slice(0..at))?;
            match char::from_u32(code_point) {
                Some('"') => self.out.push_ascii(agent, "\\\""),
                Some(character) if let Some(escape) = short_escape(character) => self.out.push_ascii(agent, escape),
                Some('\u{10000}'..) => self.out.push_units(agent, rest.slice(at..at + length)),
                _ => self.out.push_ascii(agent, &format!("\\u{code_point:04x}")),
            }?;
            rest = rest.slice(at + length..rest.len());
        }
        self.out.push_units(agent, rest)?;
        self.out.push(agent, b'"')
    }

    /// <https://tc39.es/ecma262/#sec-serializejsonobject>
    #[doc(alias = "SerializeJSONObject")]
    fn write_object(&mut self, agent: &mut Agent, object: &Object) -> Completion<()> {
        self.open(agent, object, b'{')?;
        let property_list = self.property_list.clone();
        let own_keys = if property_list.is_some() { Vec::new() } else { enumerable_own_keys(agent, object)? };
        let mut count = 0;
        for key in property_list.as_deref().unwrap_or(&own_keys) {
            let Some(value) = self.prepare(agent, key, object)? else { continue };
            self.begin_member(agent, count)?;
            self.write(agent, &key.into())?;
            self.out.push_ascii(agent, if self.gap.is_empty() { ":" } else { ": " })?;
            self.write(agent, &value)?;
            count += 1;
        }
        self.close(agent, object, b'}', count)
    }

    /// <https://tc39.es/ecma262/#sec-serializejsonarray>
    #[doc(alias = "SerializeJSONArray")]
    fn write_array(&mut self, agent: &mut Agent, array: &Object) -> Completion<()> {
        self.open(agent, array, b'[')?;
        let length = length_of_array_like(agent, array)?;
        for index in 0..length {
            let element = self.prepare(agent, &index.into(), array)?;
            self.begin_member(agent, index)?;
            self.write(agent, &element.unwrap_or(Value::Null))?;
        }
        self.close(agent, array, b']', length)
    }

    fn open(&mut self, agent: &Agent, object: &Object, bracket: u8) -> Completion<()> {
        if !self.stack.insert(object.clone()) {
            return Err(agent
                .type_error(format_args!("Cannot convert a circular structure to JSON: {object} contains itself"))
                .because(Cause::Cycle));
        }
        self.out.push(agent, bracket)
    }

    fn begin_member(&mut self, agent: &Agent, index: u64) -> Completion<()> {
        if index > 0 {
            self.out.push(agent, b',')?;
        }
        self.break_line(agent)
    }

    fn close(&mut self, agent: &Agent, object: &Object, bracket: u8, members: u64) -> Completion<()> {
        self.stack.remove(object);
        if members > 0 {
            self.break_line(agent)?;
        }
        self.out.push(agent, bracket)
    }

    fn break_line(&mut self, agent: &Agent) -> Completion<()> {
        if self.gap.is_empty() {
            return Ok(());
        }
        self.out.push(agent, b'\n')?;
        self.out.push_repeated(agent, self.gap.units(), self.stack.len() as u64)
    }
}
