//! From a value to Rust data.

use num_bigint::BigInt;
use serde::de::{DeserializeSeed, Deserializer, Error as _, Unexpected, Visitor};

use super::contents::{self, Contents, Undefined};
use super::{Failure, MAX_DEPTH, Result, numbers};
use crate::ground::heap::bytes::Charge;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::data_block::burn_bytes;
use crate::model::types::{JsString, Value};

/// What all the parts of one conversion share.
pub(super) struct Reading<'a> {
    pub(super) agent: &'a mut Agent,
    /// The objects that are being read, outermost first.
    open: Vec<Object>,
    /// About what the Rust data takes. A sparse array or a shared part can make that far more than the value takes.
    made: Charge,
}

impl<'a> Reading<'a> {
    pub(super) fn new(agent: &'a mut Agent) -> Self {
        Reading { agent, open: Vec::new(), made: Charge::default() }
    }

    pub(super) fn of(&mut self, value: Value) -> Reader<'_, 'a> {
        Reader { reading: self, value, is_property_key: false }
    }

    /// Counts `bytes` of Rust data against the limit on memory.
    fn pay(&self, bytes: usize) -> Result<()> {
        self.agent.reserve(bytes)?;
        self.made.add(bytes);
        Ok(burn_bytes(self.agent, bytes)?)
    }

    /// Reads an element, a key or a property's value.
    pub(super) fn part<'de, S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
        value: Value,
        is_property_key: bool,
    ) -> Result<S::Value> {
        self.agent.burn(1)?;
        self.pay(size_of::<S::Value>())?;
        seed.deserialize(Reader { reading: self, value, is_property_key })
    }

    /// Runs `work` with room on the native stack, and counts it as one of the agent's nested calls.
    fn deeper<T>(&mut self, work: impl FnOnce(&mut Reading<'_>) -> Result<T>) -> Result<T> {
        let Reading { agent, open, made } = self;
        agent.recurse(|agent| {
            let mut inner = Reading { agent, open: std::mem::take(open), made: std::mem::take(made) };
            let result = work(&mut inner);
            (*open, *made) = (inner.open, inner.made);
            Ok(result)
        })?
    }

    fn inside<T>(&mut self, object: &Object, work: impl FnOnce(&mut Reading<'_>, Contents) -> Result<T>) -> Result<T> {
        if self.open.contains(object) {
            return Err(Failure::new("it is an object that contains itself"));
        }
        if self.open.len() == MAX_DEPTH {
            return Err(Failure::too_deep());
        }
        let contents = Contents::of(self.agent, object)?;
        self.open.push(object.clone());
        let result = self.deeper(|reading| work(reading, contents));
        self.open.pop();
        result
    }

    pub(super) fn text(&self, string: &JsString) -> Result<String> {
        self.pay(string.len())?;
        if let Some(ascii) = string.units().as_ascii() {
            return Ok(ascii.to_owned());
        }
        char::decode_utf16(string.units().iter()).collect::<std::result::Result<_, _>>().map_err(|error| {
            let unit = error.unpaired_surrogate();
            Failure::new(format_args!("the string has the lone surrogate U+{unit:04X}, which Rust's text cannot hold"))
        })
    }
}

pub(super) struct Reader<'r, 'a> {
    reading: &'r mut Reading<'a>,
    value: Value,
    /// A property's key is a string even where it stands for an integer or a boolean.
    is_property_key: bool,
}

impl Reader<'_, '_> {
    /// What a property's key spells, if that is how a `T` is written.
    fn key_as<T: std::str::FromStr + ToString>(&self) -> Option<T> {
        const LONGEST: usize = 40;
        let key = self.value.as_string().filter(|key| self.is_property_key && key.len() <= LONGEST)?.to_string();
        key.parse().ok().filter(|parsed: &T| parsed.to_string() == key)
    }

    fn read<'de, V: Visitor<'de>>(self, visitor: V, undefined: Undefined) -> Result<V::Value> {
        match &self.value {
            Value::Undefined | Value::Null => visitor.visit_unit(),
            Value::False => visitor.visit_bool(false),
            Value::True => visitor.visit_bool(true),
            Value::Integer(integer) => numbers::visit_number(*integer as f64, visitor),
            Value::Float(float) => numbers::visit_number(float.get(), visitor),
            Value::BigInt(bigint) => numbers::visit_bigint(bigint, visitor),
            Value::String(string) => visitor.visit_string(self.reading.text(string)?),
            Value::Symbol(_) => Err(Failure::invalid_type(Unexpected::Other("a symbol"), &visitor)),
            Value::Object(object) => {
                self.reading.inside(object, |reading, contents| contents.visit(reading, object, undefined, visitor))
            }
        }
    }

    fn integer<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match (self.value.as_number(), self.key_as::<BigInt>()) {
            (Some(number), _) => numbers::visit_as_integer(number, visitor),
            (_, Some(key)) => numbers::visit_bigint(&key, visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn float<'de, V: Visitor<'de>>(self, visitor: V, narrow: fn(f64) -> f64) -> Result<V::Value> {
        let key = self.key_as::<BigInt>().map(Value::from);
        match numbers::to_float(key.as_ref().unwrap_or(&self.value), narrow) {
            Some(float) => visitor.visit_f64(float?),
            None => self.deserialize_any(visitor),
        }
    }

    /// Hands the same value to an Option or a newtype, which a recursive type could ask for without end.
    fn unwrapped<T>(self, visit: impl FnOnce(Reader<'_, '_>) -> Result<T>) -> Result<T> {
        let Reader { reading, value, is_property_key } = self;
        reading.deeper(|reading| visit(Reader { reading, value, is_property_key }))
    }
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.integer(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_, '_> {
    type Error = Failure;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.read(visitor, Undefined::IsAValue)
    }

    serde::forward_to_deserialize_any! { char str string unit unit_struct seq tuple tuple_struct map identifier }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.float(visitor, |double| (double as f32).into())
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.float(visitor, |double| double)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.key_as() {
            Some(key) => visitor.visit_bool(key),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_byte_buf(visitor)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Some(object) = self.value.as_object() else { return self.deserialize_any(visitor) };
        match contents::bytes_of(self.reading.agent, object)? {
            Some(bytes) => self.reading.pay(bytes.len()).and_then(|()| visitor.visit_byte_buf(bytes)),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.value.is_nullish() { visitor.visit_none() } else { self.unwrapped(|it| visitor.visit_some(it)) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        self.unwrapped(|it| visitor.visit_newtype_struct(it))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.read(visitor, Undefined::IsAbsent)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match &self.value {
            Value::String(name) => {
                visitor.visit_enum(serde::de::value::StringDeserializer::new(self.reading.text(name)?))
            }
            Value::Object(object) => {
                self.reading.inside(object, |reading, contents| contents.visit_variant(reading, object, visitor))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    /// What the type has no use for is not opened, so it may be a function or lead back to its holder.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }
}
