//! JSON that is written into one buffer, with no partial strings, and read with no second pass.

use crate::model::builtins::growth::Text;
use crate::model::builtins::json::RawJson;
use crate::model::builtins::json::quoting::push_quoted;
use crate::model::builtins::json::serializer::{
    SerializationRecord, apply_to_json_and_replacer, refuse_big_int, unwrap,
};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::operations::{enumerable_own_keys, get, get_element, is_array, length_of_array_like};
use crate::model::types::{Completion, JsString, PropertyKey, Units, Value, key};

/// Nothing runs between ParseJSON and CreateJSONParseRecord, so the parser may note each value as it makes it.
#[inline(always)]
pub(crate) fn snapshot_at_once(_: &Agent, value: &Value) -> Option<Value> {
    Some(value.clone())
}

#[inline(always)]
pub(crate) fn snapshot_is_taken(_: &Agent) -> Option<Completion<()>> {
    Some(Ok(()))
}

pub(crate) fn unicode_escape(_: &Agent, code_unit: u16) -> Option<Completion<JsString>> {
    let digit = |shift: u16| b"0123456789abcdef"[usize::from(code_unit >> shift & 15)];
    Some(Ok(Units::Latin1(&[b'\\', b'u', digit(12), digit(8), digit(4), digit(0)]).into()))
}

/// `JSON.stringify` from step 10.
pub(crate) fn stringify(
    agent: &mut Agent,
    state: &mut SerializationRecord,
    value: &Value,
) -> Option<Completion<Value>> {
    let wrapper = Object::plain_with(agent, [(key!(""), value.clone())]);
    let mut writer = Writer { state, out: Text::default() };
    Some(writer.prepare(agent, key!(""), &wrapper).and_then(|value| match value {
        Some(value) => writer.write(agent, &value).map(|()| writer.out.finish().into()),
        None => Ok(Value::Undefined),
    }))
}

/// The indent is one gap for each object on the stack.
struct Writer<'a> {
    state: &'a mut SerializationRecord,
    out: Text,
}

impl Writer<'_> {
    /// The value to write, or `None` if it has no JSON form. That must be known before its key is written.
    fn prepare(&self, agent: &mut Agent, key: &PropertyKey, holder: &Object) -> Completion<Option<Value>> {
        let value = match key {
            PropertyKey::Index(index) => get_element(agent, holder, (*index).into())?,
            _ => agent.burn(1).and_then(|()| get(agent, holder, key))?,
        };
        let value = apply_to_json_and_replacer(agent, self.state, key, holder, value)?;
        let has_no_form = matches!(value, Value::Undefined | Value::Symbol(_)) || value.as_callable().is_some();
        (!has_no_form).then(|| unwrap(agent, value)).transpose()
    }

    fn write(&mut self, agent: &mut Agent, value: &Value) -> Completion<()> {
        match value {
            Value::True => self.out.push_ascii(agent, "true"),
            Value::False => self.out.push_ascii(agent, "false"),
            Value::String(string) => push_quoted(agent, &mut self.out, string.units()),
            Value::Integer(integer) => self.out.push_ascii(agent, itoa::Buffer::new().format(*integer)),
            Value::Float(float) if float.get().is_finite() => {
                self.out.push_ascii(agent, ryu_js::Buffer::new().format(float.get()))
            }
            Value::BigInt(_) => Err(refuse_big_int(agent, value)),
            Value::Object(object) => match object.slots::<RawJson>() {
                Some(RawJson(text)) => self.out.push_units(agent, text.units()),
                None if is_array(agent, value)? => agent.recurse(|agent| self.write_array(agent, object)),
                None => agent.recurse(|agent| self.write_object(agent, object)),
            },
            _ => self.out.push_ascii(agent, "null"),
        }
    }

    fn write_object(&mut self, agent: &mut Agent, object: &Object) -> Completion<()> {
        self.open(agent, object, b'{')?;
        let property_list = self.state.property_list.clone();
        let own_keys = if property_list.is_some() { Vec::new() } else { enumerable_own_keys(agent, object)? };
        let mut count = 0;
        for key in property_list.as_deref().unwrap_or(&own_keys) {
            let Some(value) = self.prepare(agent, key, object)? else { continue };
            self.begin_member(agent, count)?;
            self.write(agent, &key.into())?;
            self.out.push_ascii(agent, if self.state.gap.is_empty() { ":" } else { ": " })?;
            self.write(agent, &value)?;
            count += 1;
        }
        self.close(agent, object, b'}', count)
    }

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
        self.state.push_unless_cyclic(agent, object)?;
        self.out.push(agent, bracket)
    }

    fn begin_member(&mut self, agent: &Agent, index: u64) -> Completion<()> {
        if index > 0 {
            self.out.push(agent, b',')?;
        }
        self.break_line(agent)
    }

    fn close(&mut self, agent: &Agent, object: &Object, bracket: u8, members: u64) -> Completion<()> {
        self.state.stack.remove(object);
        if members > 0 {
            self.break_line(agent)?;
        }
        self.out.push(agent, bracket)
    }

    fn break_line(&mut self, agent: &Agent) -> Completion<()> {
        if self.state.gap.is_empty() {
            return Ok(());
        }
        self.out.push(agent, b'\n')?;
        self.out.push_repeated(agent, self.state.gap.units(), self.state.stack.len() as u64)
    }
}
