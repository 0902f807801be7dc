//! What an object holds, as serde's sequences and maps.

use std::vec;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Unexpected, Visitor};

use super::reader::Reading;
use super::{Failure, Result};
use crate::hosts::inspect::Kind;
use crate::model::builtins::array_buffer::{ArrayBuffer, require_attached};
use crate::model::builtins::data_view::DataView;
use crate::model::builtins::date::DateValue;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::typed_array::TypedArray;
use crate::model::operations::{enumerable_own_keys, get, get_element, is_array, length_of_array_like};
use crate::model::types::element_type::ElementType;
use crate::model::types::{Completion, PropertyKey, Value, key};

/// A program chooses an array's length, so that is no reason to allocate much.
const LARGEST_HINT: u64 = 4096;

/// What a property that holds `undefined` means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Undefined {
    IsAValue,
    /// So that a struct's field gets its default.
    IsAbsent,
}

pub(super) enum Contents {
    Sequence(Items, u64),
    Map(Pairs),
    Primitive(Value),
    /// Its data, if it has any, is in slots that no Rust type stands for.
    Opaque,
}

pub(super) enum Items {
    /// The object's own, each read when its turn comes.
    Elements,
    Values(Vec<Value>),
    Bytes(Vec<u8>),
}

pub(super) enum Pairs {
    /// The keys of properties, each read when its turn comes.
    Properties(vec::IntoIter<PropertyKey>),
    Entries(vec::IntoIter<(Value, Value)>),
}

impl Pairs {
    fn len(&self) -> usize {
        match self {
            Pairs::Properties(keys) => keys.len(),
            Pairs::Entries(entries) => entries.len(),
        }
    }
}

/// A copy of the bytes of a buffer, a DataView or a Uint8Array.
pub(super) fn bytes_of(agent: &Agent, object: &Object) -> Completion<Option<Vec<u8>>> {
    if let Some(ArrayBuffer(block)) = object.slots() {
        require_attached(agent, block)?;
        return block.to_vec(agent, 0..block.byte_length()).map(Some);
    }
    let array = object.slots::<TypedArray>().filter(|array| array.element_type == ElementType::Uint8);
    let view = array.map(TypedArray::view).or_else(|| Some(&object.slots::<DataView>()?.0));
    view.map(|view| view.block.to_vec(agent, view.require_range(agent)?)).transpose()
}

impl Contents {
    pub(super) fn of(agent: &mut Agent, object: &Object) -> Completion<Contents> {
        let properties = |keys: Vec<PropertyKey>| Contents::Map(Pairs::Properties(keys.into_iter()));
        if let Some(bytes) = bytes_of(agent, object)? {
            let length = bytes.len() as u64;
            return Ok(Contents::Sequence(Items::Bytes(bytes), length));
        }
        if let Some(array) = object.slots::<TypedArray>() {
            return Ok(Contents::Sequence(Items::Elements, array.require_length(agent)? as u64));
        }
        let kind = Kind::of(object);
        if matches!(kind, Kind::Arguments) || is_array(agent, &object.into())? {
            return Ok(Contents::Sequence(Items::Elements, length_of_array_like(agent, object)?));
        }
        Ok(match kind {
            _ if object.is_callable() => Contents::Opaque,
            Kind::Map(entries) => {
                agent.burn(entries.len() as u64)?;
                Contents::Map(Pairs::Entries(entries.into_iter()))
            }
            Kind::Set(values) => {
                let length = values.len() as u64;
                agent.burn(length)?;
                Contents::Sequence(Items::Values(values), length)
            }
            Kind::Wrapper(primitive) => Contents::Primitive(primitive),
            Kind::Literal(text) if object.slots::<DateValue>().is_some_and(DateValue::is_valid) => {
                Contents::Primitive(text.into())
            }
            Kind::Error => {
                let mut keys = vec![key!("name").clone(), key!("message").clone()];
                let mut others = enumerable_own_keys(agent, object)?;
                others.retain(|key| !keys.contains(key));
                keys.append(&mut others);
                properties(keys)
            }
            Kind::Proxy(_) | Kind::Namespace => properties(enumerable_own_keys(agent, object)?),
            _ if object.internal_slots().is_none() => properties(enumerable_own_keys(agent, object)?),
            _ => Contents::Opaque,
        })
    }

    pub(super) fn visit<'de, V: Visitor<'de>>(
        self,
        reading: &mut Reading<'_>,
        object: &Object,
        undefined: Undefined,
        visitor: V,
    ) -> Result<V::Value> {
        match self {
            Contents::Sequence(items, length) => {
                let mut sequence = Sequence { reading, object, items, next: 0, length };
                let data = visitor.visit_seq(&mut sequence)?;
                match sequence.next {
                    wanted if wanted < length => {
                        Err(Failure::new(format_args!("it has {length} elements, and the type takes {wanted}")))
                    }
                    _ => Ok(data),
                }
            }
            Contents::Map(pairs) => visitor.visit_map(Map { reading, object, pairs, undefined, current: None }),
            Contents::Primitive(primitive) => reading.of(primitive).deserialize_any(visitor),
            Contents::Opaque => Err(Failure::invalid_type(Unexpected::Other(&object.to_string()), &visitor)),
        }
    }

    /// Reads `{ Variant: contents }`.
    pub(super) fn visit_variant<'de, V: Visitor<'de>>(
        self,
        reading: &mut Reading<'_>,
        object: &Object,
        visitor: V,
    ) -> Result<V::Value> {
        match self {
            Contents::Map(pairs) if pairs.len() == 1 => {
                let map = Map { reading, object, pairs, undefined: Undefined::IsAValue, current: None };
                visitor.visit_enum(MapAccessDeserializer::new(map))
            }
            _ => Err(Failure::new("a variant of an enum is a string, or an object that has exactly one key")),
        }
    }
}

struct Sequence<'r, 'a> {
    reading: &'r mut Reading<'a>,
    object: &'r Object,
    items: Items,
    next: u64,
    length: u64,
}

impl<'de> SeqAccess<'de> for Sequence<'_, '_> {
    type Error = Failure;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let index = self.next;
        if index == self.length {
            return Ok(None);
        }
        self.next += 1;
        let value = match &self.items {
            Items::Elements => get_element(self.reading.agent, self.object, index)?,
            Items::Values(values) => values[index as usize].clone(),
            Items::Bytes(bytes) => u32::from(bytes[index as usize]).into(),
        };
        self.reading.part(seed, value, false).map(Some).map_err(|failure| failure.under(&index.into()))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.length - self.next).filter(|left| *left <= LARGEST_HINT).map(|left| left as usize)
    }
}

struct Map<'r, 'a> {
    reading: &'r mut Reading<'a>,
    object: &'r Object,
    pairs: Pairs,
    undefined: Undefined,
    /// The key that was given last, and its value.
    current: Option<(Value, Value)>,
}

impl Map<'_, '_> {
    fn next_pair(&mut self) -> Completion<Option<(Value, Value)>> {
        match &mut self.pairs {
            Pairs::Entries(entries) => Ok(entries.next()),
            Pairs::Properties(keys) => {
                keys.next().map(|key| Ok(((&key).into(), get(self.reading.agent, self.object, &key)?))).transpose()
            }
        }
    }
}

impl<'de> MapAccess<'de> for Map<'_, '_> {
    type Error = Failure;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        while let Some((key, value)) = self.next_pair()? {
            if value.is_undefined() && self.undefined == Undefined::IsAbsent {
                continue;
            }
            let is_property_key = matches!(self.pairs, Pairs::Properties(_));
            let data = self.reading.part(seed, key.clone(), is_property_key).map_err(|failure| failure.under(&key))?;
            self.current = Some((key, value));
            return Ok(Some(data));
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (key, value) =
            self.current.take().ok_or_else(|| Failure::new("a type asked for a value before its key"))?;
        self.reading.part(seed, value, false).map_err(|failure| failure.under(&key))
    }
}
