//! From Rust data to a value.

use serde::Serialize;
use serde::ser::{self, Serializer};

use super::numbers::from_integer;
use super::{Failure, MAX_DEPTH, Result};
use crate::model::builtins::typed_array::constructor_for;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::array::array_create;
use crate::model::objects::typed_array::TypedArray;
use crate::model::operations::{construct, create_data_property_or_throw, create_element, to_property_key};
use crate::model::types::data_block::burn_bytes;
use crate::model::types::element_type::ElementType;
use crate::model::types::{JsString, PropertyKey, Value};

pub(super) struct Writer<'a> {
    agent: &'a mut Agent,
    /// How many arrays and objects are around what it writes.
    depth: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(agent: &'a mut Agent) -> Self {
        Writer { agent, depth: 0 }
    }

    fn write<T: Serialize + ?Sized>(&mut self, data: &T) -> Result<Value> {
        let depth = self.depth;
        self.agent.burn(1)?;
        self.agent.recurse(|agent| Ok(data.serialize(Writer { agent, depth })))?
    }

    fn open(self, object: Object, variant: Option<&'static str>) -> Result<Filling<'a>> {
        let depth = self.depth + 1 + usize::from(variant.is_some());
        if depth > MAX_DEPTH {
            return Err(Failure::too_deep());
        }
        Ok(Filling { writer: Writer { depth, ..self }, object, variant, length: 0, key: None })
    }

    fn open_array(self, variant: Option<&'static str>) -> Result<Filling<'a>> {
        let array = array_create(self.agent, 0, None)?;
        self.open(array, variant)
    }

    fn open_object(self, variant: Option<&'static str>) -> Result<Filling<'a>> {
        let object = Object::plain(self.agent);
        self.open(object, variant)
    }
}

/// An array or an object that is being filled.
pub(super) struct Filling<'a> {
    writer: Writer<'a>,
    object: Object,
    /// The variant of an enum that these are the contents of.
    variant: Option<&'static str>,
    length: u64,
    /// The key whose value comes next.
    key: Option<PropertyKey>,
}

impl Filling<'_> {
    fn locate(&self, failure: Failure, key: Value) -> Failure {
        self.variant.into_iter().fold(failure.under(&key), |failure, variant| failure.under(&variant.into()))
    }

    fn push<T: Serialize + ?Sized>(&mut self, data: &T) -> Result<()> {
        let value = self.writer.write(data).map_err(|failure| self.locate(failure, self.length.into()))?;
        create_element(self.writer.agent, &self.object, self.length, value)?;
        self.length += 1;
        Ok(())
    }

    fn define<T: Serialize + ?Sized>(&mut self, key: &PropertyKey, data: &T) -> Result<()> {
        let value = self.writer.write(data).map_err(|failure| self.locate(failure, key.into()))?;
        Ok(create_data_property_or_throw(self.writer.agent, &self.object, key, value)?)
    }

    fn finish(self) -> Result<Value> {
        Ok(match self.variant {
            Some(variant) => Object::plain_with(self.writer.agent, [(&variant.into(), self.object.into())]).into(),
            None => self.object.into(),
        })
    }
}

macro_rules! primitives {
    ($($method:ident: $type:ty => $convert:expr;)*) => {$(
        fn $method(self, data: $type) -> Result<Value> {
            Ok($convert(data))
        }
    )*};
}

impl<'a> Serializer for Writer<'a> {
    type Ok = Value;
    type Error = Failure;
    type SerializeSeq = Filling<'a>;
    type SerializeTuple = Filling<'a>;
    type SerializeTupleStruct = Filling<'a>;
    type SerializeTupleVariant = Filling<'a>;
    type SerializeMap = Filling<'a>;
    type SerializeStruct = Filling<'a>;
    type SerializeStructVariant = Filling<'a>;

    primitives! {
        serialize_bool: bool => Value::from;
        serialize_i8: i8 => from_integer;
        serialize_i16: i16 => from_integer;
        serialize_i32: i32 => from_integer;
        serialize_i64: i64 => from_integer;
        serialize_i128: i128 => from_integer;
        serialize_u8: u8 => from_integer;
        serialize_u16: u16 => from_integer;
        serialize_u32: u32 => from_integer;
        serialize_u64: u64 => from_integer;
        serialize_u128: u128 => from_integer;
        serialize_f64: f64 => Value::from;
    }

    fn serialize_f32(self, float: f32) -> Result<Value> {
        self.serialize_f64(float.into())
    }

    fn serialize_char(self, character: char) -> Result<Value> {
        self.serialize_str(character.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, text: &str) -> Result<Value> {
        if text.len() > JsString::MAX_LENGTH && text.encode_utf16().count() > JsString::MAX_LENGTH {
            return Err(self.agent.string_too_long().into());
        }
        self.agent.reserve(text.len())?;
        burn_bytes(self.agent, text.len())?;
        Ok(text.into())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value> {
        let constructor = self.agent.intrinsic(constructor_for(ElementType::Uint8));
        let object = construct(self.agent, &constructor, &[bytes.len().into()], None)?;
        if let Some(array) = object.slots::<TypedArray>() {
            array.with_bytes(|target| target.copy_from_slice(bytes));
        }
        Ok(object.into())
    }

    fn serialize_none(self) -> Result<Value> {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(mut self, data: &T) -> Result<Value> {
        self.write(data)
    }

    fn serialize_unit(self) -> Result<Value> {
        Ok(Value::Null)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<Value> {
        Ok(Value::Null)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<Value> {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(mut self, _: &'static str, data: &T) -> Result<Value> {
        self.write(data)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        data: &T,
    ) -> Result<Value> {
        let mut object = self.open_object(None)?;
        object.define(&variant.into(), data)?;
        object.finish()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Filling<'a>> {
        self.open_array(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Filling<'a>> {
        self.open_array(None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Filling<'a>> {
        self.open_array(None)
    }

    fn serialize_tuple_variant(self, _: &'static str, _: u32, variant: &'static str, _: usize) -> Result<Filling<'a>> {
        self.open_array(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Filling<'a>> {
        self.open_object(None)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Filling<'a>> {
        self.open_object(None)
    }

    fn serialize_struct_variant(self, _: &'static str, _: u32, variant: &'static str, _: usize) -> Result<Filling<'a>> {
        self.open_object(Some(variant))
    }
}

/// serde has a trait for each kind of sequence and of struct, and they differ only in their names.
macro_rules! fills {
    ($($trait:ident::$method:ident($($key:ident)?) => $add:ident;)*) => {$(
        impl ser::$trait for Filling<'_> {
            type Ok = Value;
            type Error = Failure;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? data: &T) -> Result<()> {
                self.$add($(&$key.into(),)? data)
            }

            fn end(self) -> Result<Value> {
                self.finish()
            }
        }
    )*};
}

fills! {
    SerializeSeq::serialize_element() => push;
    SerializeTuple::serialize_element() => push;
    SerializeTupleStruct::serialize_field() => push;
    SerializeTupleVariant::serialize_field() => push;
    SerializeStruct::serialize_field(key) => define;
    SerializeStructVariant::serialize_field(key) => define;
}

impl ser::SerializeMap for Filling<'_> {
    type Ok = Value;
    type Error = Failure;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, data: &T) -> Result<()> {
        let key = self.writer.write(data)?;
        if !matches!(key, Value::String(_) | Value::Integer(_) | Value::BigInt(_) | Value::False | Value::True) {
            return Err(Failure::new(format_args!("a key must be a string, an integer or a boolean, and not {key}")));
        }
        self.key = Some(to_property_key(self.writer.agent, &key)?);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, data: &T) -> Result<()> {
        let key = self.key.take().ok_or_else(|| Failure::new("a map gave a value before its key"))?;
        self.define(&key, data)
    }

    fn end(self) -> Result<Value> {
        self.finish()
    }
}
