//! Comparing values by their contents, for `assert` and `util.isDeepStrictEqual`.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::buffer::all_bytes;
use crate::hosts::inspect::{Kind, inspect};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::typed_array::TypedArray;
use crate::model::operations::{get, has_enumerable_own_property, is_array, is_loosely_equal, length_of_array_like};
use crate::model::types::element_type::ElementType;
use crate::model::types::{Completion, PropertyKey, Value, WellKnown};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strictness {
    Loose,
    Strict,
    /// Strict, but prototypes do not count.
    IgnoringPrototypes,
    /// The same, and the actual value may have more than the expected one.
    Partial,
}

pub(super) fn is_deeply_equal(
    agent: &mut Agent,
    actual: &Value,
    expected: &Value,
    strictness: Strictness,
) -> Completion<bool> {
    Comparison { strictness, open: FxHashSet::default() }.values(agent, actual, expected)
}

pub(super) fn is_loosely_same(agent: &mut Agent, actual: &Value, expected: &Value) -> Completion<bool> {
    Ok(actual.is_same(expected) || is_loosely_equal(agent, actual, expected)?)
}

struct Comparison {
    strictness: Strictness,
    /// The pairs that are being compared. One that is met inside itself is taken to be equal.
    open: FxHashSet<(Object, Object)>,
}

/// What finds a key of a Map or a Set with no search.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Object(Object),
    Key(PropertyKey),
    Primitive(String),
}

impl Identity {
    fn of(value: &Value) -> Identity {
        match value {
            Value::Object(object) => Identity::Object(object.clone()),
            Value::String(text) => Identity::Key(text.into()),
            Value::Symbol(symbol) => Identity::Key(symbol.clone().into()),
            _ => Identity::Primitive(inspect(value)),
        }
    }
}

impl Comparison {
    fn values(&mut self, agent: &mut Agent, actual: &Value, expected: &Value) -> Completion<bool> {
        agent.burn(1 + actual.as_string().map_or(0, |text| text.len() as u64 / 64))?;
        let structure = |value: &Value| value.as_object().filter(|object| !object.is_callable()).cloned();
        match (structure(actual), structure(expected)) {
            (Some(actual), Some(expected)) => {
                let pair = (actual, expected);
                if pair.0 == pair.1 || !self.open.insert(pair.clone()) {
                    return Ok(true);
                }
                let result = agent.recurse(|agent| self.objects(agent, &pair.0, &pair.1));
                self.open.remove(&pair);
                result
            }
            (None, None) if self.strictness == Strictness::Loose => is_loosely_same(agent, actual, expected),
            _ => Ok(actual.is_same(expected)),
        }
    }

    fn objects(&mut self, agent: &mut Agent, actual: &Object, expected: &Object) -> Completion<bool> {
        if self.strictness == Strictness::Strict
            && actual.get_prototype_of(agent)? != expected.get_prototype_of(agent)?
        {
            return Ok(false);
        }
        let tag = WellKnown::ToStringTag.key();
        let is_list = is_array(agent, &actual.into())?;
        if is_list != is_array(agent, &expected.into())?
            || !get(agent, actual, &tag)?.is_same(&get(agent, expected, &tag)?)
        {
            return Ok(false);
        }
        let is_partial_list = is_list && self.strictness == Strictness::Partial;
        let has_same_contents = match is_list {
            true if is_partial_list => self.subsequence(agent, actual, expected)?,
            true => length_of_array_like(agent, actual)? == length_of_array_like(agent, expected)?,
            false => self.slots(agent, actual, expected)?,
        };
        Ok(has_same_contents && self.properties(agent, actual, expected, is_partial_list)?)
    }

    fn slots(&mut self, agent: &mut Agent, actual: &Object, expected: &Object) -> Completion<bool> {
        let entries = |values: Vec<Value>| values.into_iter().map(|value| (value, Value::Undefined)).collect();
        Ok(match (Kind::of(actual), Kind::of(expected)) {
            (Kind::Map(actual), Kind::Map(expected)) => self.unordered(agent, actual, expected)?,
            (Kind::Set(actual), Kind::Set(expected)) => self.unordered(agent, entries(actual), entries(expected))?,
            (Kind::Wrapper(actual), Kind::Wrapper(expected)) => actual.is_same(&expected),
            (Kind::Literal(one), Kind::Literal(other)) => {
                one == other && self.fields(agent, actual, expected, &["lastIndex"])?
            }
            (Kind::Error, Kind::Error) => {
                self.fields(agent, actual, expected, &["message", "name", "cause", "errors"])?
            }
            (Kind::TypedArray(_), Kind::TypedArray(_)) | (Kind::Binary, Kind::Binary) => {
                self.bytes(agent, actual, expected)?
            }
            // What these hold cannot be seen.
            (Kind::WeakCollection | Kind::Promise, _) => false,
            (Kind::Proxy(_), Kind::Ordinary) | (Kind::Ordinary, Kind::Proxy(_)) => true,
            (Kind::Ordinary, Kind::Ordinary) if actual.internal_slots().is_some() => {
                self.fields(agent, actual, expected, &["href"])?
            }
            (one, other) => std::mem::discriminant(&one) == std::mem::discriminant(&other),
        })
    }

    /// Properties that count although they are not enumerable, or not own.
    fn fields(&mut self, agent: &mut Agent, actual: &Object, expected: &Object, names: &[&str]) -> Completion<bool> {
        for &name in names {
            let (one, other) = (get(agent, actual, &name.into())?, get(agent, expected, &name.into())?);
            let is_unasked =
                self.strictness == Strictness::Partial && (other.is_undefined() || other.is_same(&"".into()));
            if !is_unasked && !self.values(agent, &one, &other)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn bytes(&self, agent: &Agent, actual: &Object, expected: &Object) -> Completion<bool> {
        let bytes = |object: &Object| all_bytes(agent, &object.into()).map(Option::unwrap_or_default);
        let (one, other) = (bytes(actual)?, bytes(expected)?);
        let element_type = actual.slots::<TypedArray>().map_or(ElementType::Uint8, |array| array.element_type);
        let (mut ones, mut others) = (one.chunks(element_type.size()), other.chunks(element_type.size()));
        let number = |bytes| element_type.load(bytes, 0).unwrap_or_default();
        Ok(match self.strictness {
            Strictness::Partial => others.all(|wanted| ones.any(|it| it == wanted)),
            Strictness::Loose if one.len() == other.len() => {
                ones.zip(others).all(|(x, y)| number(x).strictly_equals(&number(y)))
            }
            _ => one == other,
        })
    }

    /// Holes are left out.
    fn elements(&self, agent: &mut Agent, array: &Object) -> Completion<Vec<Value>> {
        let indices = self.keys(agent, array)?.into_iter().filter(|key| matches!(key, PropertyKey::Index(_)));
        indices.map(|index| get(agent, array, &index)).collect()
    }

    fn subsequence(&mut self, agent: &mut Agent, actual: &Object, expected: &Object) -> Completion<bool> {
        let mut candidates = self.elements(agent, actual)?.into_iter();
        for wanted in self.elements(agent, expected)? {
            loop {
                let Some(candidate) = candidates.next() else { return Ok(false) };
                if self.values(agent, &candidate, &wanted)? {
                    break;
                }
            }
        }
        Ok(true)
    }

    /// Pairs the entries that have the same key first, and searches only among the rest.
    fn unordered(
        &mut self,
        agent: &mut Agent,
        actual: Vec<(Value, Value)>,
        expected: Vec<(Value, Value)>,
    ) -> Completion<bool> {
        agent.burn((actual.len() + expected.len()) as u64)?;
        agent.reserve(actual.len().saturating_mul(4 * size_of::<(Value, Value)>()))?;
        if actual.len() != expected.len() && self.strictness != Strictness::Partial {
            return Ok(false);
        }
        let places: FxHashMap<_, _> =
            actual.iter().enumerate().map(|(index, (key, _))| (Identity::of(key), index)).collect();
        let (mut is_paired, mut wanted) = (vec![false; actual.len()], Vec::new());
        for entry in &expected {
            match places.get(&Identity::of(&entry.0)) {
                Some(&index) if self.values(agent, &actual[index].1, &entry.1)? => is_paired[index] = true,
                _ => wanted.push(entry),
            }
        }
        let mut left: VecDeque<_> =
            actual.iter().zip(is_paired).filter(|(_, is_paired)| !is_paired).map(|it| it.0).collect();
        for (key, value) in wanted {
            for index in 0.. {
                let Some(candidate) = left.get(index) else { return Ok(false) };
                if self.values(agent, &candidate.0, key)? && self.values(agent, &candidate.1, value)? {
                    left.remove(index);
                    break;
                }
            }
        }
        Ok(true)
    }

    fn keys(&self, agent: &mut Agent, object: &Object) -> Completion<Vec<PropertyKey>> {
        // A typed array's elements are not stored as properties, and have been compared as bytes.
        let all = if object.slots::<TypedArray>().is_some() {
            object.stored_keys()
        } else {
            object.own_property_keys(agent)?
        };
        agent.burn(all.len() as u64)?;
        let mut keys = Vec::new();
        for key in all {
            if !(key.is_symbol() && self.strictness == Strictness::Loose)
                && has_enumerable_own_property(agent, object, &key)?
            {
                keys.push(key);
            }
        }
        Ok(keys)
    }

    fn properties(
        &mut self,
        agent: &mut Agent,
        actual: &Object,
        expected: &Object,
        skips_elements: bool,
    ) -> Completion<bool> {
        let keys = self.keys(agent, expected)?;
        if self.strictness != Strictness::Partial && self.keys(agent, actual)?.len() != keys.len() {
            return Ok(false);
        }
        for key in keys.iter().filter(|key| !(skips_elements && matches!(key, PropertyKey::Index(_)))) {
            if !has_enumerable_own_property(agent, actual, key)? {
                return Ok(false);
            }
            let (one, other) = (get(agent, actual, key)?, get(agent, expected, key)?);
            if !self.values(agent, &one, &other)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
