//! `Iterator.zip` and `Iterator.zipKeyed`.

use super::from::{PrimitiveHandling, get_iterator_flattenable};
use super::helper::{HelperSteps, Resumed, Step, create_iterator_from_closure, iterator_close_all};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::model::builtins::growth::append;
use crate::model::events::{Shown, builtin, closure, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::create_array_from_list;
use crate::model::objects::ordinary::ordinary_object_create;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{
    IteratorKind, IteratorRecord, create_data_property_or_throw, get, get_iterator, get_options_object,
    has_enumerable_own_property, require_object,
};
use crate::model::types::{Completion, PropertyKey, Value, key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ZipMode {
    Shortest,
    Longest,
    Strict,
}

/// The arguments of IteratorZip, which its closure captures.
struct Zip {
    /// The open ones are those that are not done.
    iterators: Vec<IteratorRecord>,
    mode: ZipMode,
    /// What stands in for each iterator once it is done. It is `undefined` where this list ends.
    padding: Vec<Value>,
    /// The key for each iterator, if the results are objects rather than arrays.
    keys: Option<Vec<PropertyKey>>,
    charge: Charge,
}
traced!(Zip { iterators, padding });

#[spec(builtin, "Iterator.zip", "sec-iterator.zip")]
pub(super) fn zip(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (mut zip, padding) = Zip::new(agent, arguments)?;
    let mut input = get_iterator(agent, &arguments[0], IteratorKind::Sync)?;
    while let Some(next) = zip.attempt(agent, |agent| input.step_value(agent))? {
        let iterator =
            get_iterator_flattenable(agent, &next, PrimitiveHandling::RejectPrimitives).or_else(|abrupt| {
                let need_closing = std::iter::once(&input).chain(&zip.iterators).collect();
                iterator_close_all(agent, need_closing, Err(abrupt))
            })?;
        zip.append(agent, iterator)?;
    }
    if let Some(padding) = padding {
        zip.padding = zip.attempt(agent, |agent| take_values(agent, &padding.into(), zip.iterators.len()))?;
    }
    Ok(iterator_zip(agent, zip))
}

/// At most `count` values, after which the iterator is closed.
fn take_values(agent: &mut Agent, iterable: &Value, count: usize) -> Completion<Vec<Value>> {
    let mut iterator = get_iterator(agent, iterable, IteratorKind::Sync)?;
    let mut values = Vec::new();
    while values.len() < count {
        let Some(value) = iterator.step_value(agent)? else { return Ok(values) };
        values.push(value);
    }
    iterator.close(agent, Ok(values))
}

#[spec(builtin, "Iterator.zipKeyed", "sec-iterator.zipkeyed")]
pub(super) fn zip_keyed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (mut zip, padding) = Zip::new(agent, arguments)?;
    let (iterables, mut keys) = (require_object(agent, &arguments[0])?, Vec::new());
    for key in iterables.own_property_keys(agent)? {
        let read = |agent: &mut Agent| {
            has_enumerable_own_property(agent, iterables, &key)?.then(|| get(agent, iterables, &key)).transpose()
        };
        if let Some(value) = zip.attempt(agent, read)?.filter(|value| !value.is_undefined()) {
            keys.push(key);
            let iterator = zip
                .attempt(agent, |agent| get_iterator_flattenable(agent, &value, PrimitiveHandling::RejectPrimitives))?;
            zip.append(agent, iterator)?;
        }
    }
    if let Some(padding) = padding {
        zip.padding = zip.attempt(agent, |agent| keys.iter().map(|key| get(agent, &padding, key)).collect())?;
    }
    Ok(iterator_zip(agent, Zip { keys: Some(keys), ..zip }))
}

#[spec(operation, "IteratorZip"(zip.iterators, format!("{:?}", zip.mode).to_lowercase(), zip.padding, text("an Abstract Closure")), "sec-iteratorzip")]
fn iterator_zip(agent: &Agent, zip: Zip) -> Value {
    create_iterator_from_closure(agent, zip)
}

#[spec(closure, "Iterator.zip", "sec-iterator.zip", "finishResults")]
fn finish_as_array(agent: &mut Agent, results: Vec<Value>) -> Object {
    create_array_from_list(agent, results)
}

#[spec(closure, "Iterator.zipKeyed"(results), "sec-iterator.zipkeyed", "finishResults")]
fn finish_as_object(agent: &mut Agent, keys: &[PropertyKey], results: Vec<Value>) -> Completion<Object> {
    let object = ordinary_object_create(agent, None, ObjectKind::Ordinary);
    for (key, result) in keys.iter().zip(results) {
        create_data_property_or_throw(agent, &object, key, result)?;
    }
    Ok(object)
}

impl Zip {
    /// A zip of no iterators yet, and its `padding` option.
    fn new(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<(Zip, Option<Object>)> {
        require_object(agent, &arguments[0])?;
        let options = get_options_object(agent, &arguments[1])?;
        let mode = match get(agent, &options, key!("mode"))? {
            Value::Undefined => ZipMode::Shortest,
            Value::String(mode) if mode == "shortest" => ZipMode::Shortest,
            Value::String(mode) if mode == "longest" => ZipMode::Longest,
            Value::String(mode) if mode == "strict" => ZipMode::Strict,
            other => {
                return Err(
                    agent.type_error(format_args!("The mode must be 'shortest', 'longest' or 'strict', not {other}"))
                );
            }
        };
        let padding = if mode == ZipMode::Longest { get(agent, &options, key!("padding"))? } else { Value::Undefined };
        let padding = (!padding.is_undefined()).then(|| require_object(agent, &padding).cloned()).transpose()?;
        Ok((Zip { iterators: Vec::new(), mode, padding: Vec::new(), keys: None, charge: Charge::default() }, padding))
    }

    fn append(&mut self, agent: &mut Agent, iterator: IteratorRecord) -> Completion<()> {
        append(agent, &mut self.iterators, iterator)?;
        self.charge.set(self.iterators.capacity() * size_of::<(IteratorRecord, Value, PropertyKey)>());
        Ok(())
    }

    /// Closes the open iterators if `steps` throw.
    ///
    /// <https://tc39.es/ecma262/#sec-ifabruptcloseiterators>
    #[doc(alias = "IfAbruptCloseIterators")]
    fn attempt<T: Shown>(&self, agent: &mut Agent, steps: impl FnOnce(&mut Agent) -> Completion<T>) -> Completion<T> {
        steps(agent).or_else(|abrupt| iterator_close_all(agent, self.open_iterators(), Err(abrupt)))
    }

    /// Step 3.b.iii: a value from each iterator, or `None` if the zip ends here.
    fn next_row(&mut self, agent: &mut Agent) -> Completion<Option<Vec<Value>>> {
        let mut row = Vec::with_capacity(self.iterators.len());
        for index in 0..self.iterators.len() {
            let iterator = &mut self.iterators[index];
            match (if iterator.done { None } else { iterator.step_value(agent)? }, self.mode) {
                (Some(value), _) => row.push(value),
                (None, ZipMode::Longest) => row.push(self.padding.get(index).cloned().unwrap_or_default()),
                (None, ZipMode::Shortest) => return Ok(None),
                (None, ZipMode::Strict) if index == 0 && self.rest_are_done(agent)? => return Ok(None),
                (None, ZipMode::Strict) => {
                    return Err(agent.type_error("In strict mode, the iterators must all have the same length"));
                }
            }
        }
        Ok(self.iterators.iter().any(|iterator| !iterator.done).then_some(row))
    }

    fn rest_are_done(&mut self, agent: &mut Agent) -> Completion<bool> {
        for iterator in &mut self.iterators[1..] {
            if iterator.step(agent)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl HelperSteps for Zip {
    #[spec(closure, "IteratorZip"(completion), "sec-iteratorzip", "closure")]
    fn resume(&mut self, agent: &mut Agent, completion: Resumed) -> Completion<Step> {
        let results = if completion == Resumed::Return { Ok(None) } else { self.next_row(agent) };
        let results = match results {
            Ok(Some(results)) => results,
            Ok(None) if self.mode != ZipMode::Shortest && self.open_iterators().is_empty() => return Ok(Step::Return),
            Ok(None) if self.iterators.is_empty() => return Ok(Step::Return),
            end => return iterator_close_all(agent, self.open_iterators(), end.map(|_| Step::Return)),
        };
        let finished = match &self.keys {
            None => finish_as_array(agent, results),
            Some(keys) => finish_as_object(agent, keys, results)?,
        };
        Ok(Step::Yield(finished.into()))
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        self.iterators.iter().filter(|iterator| !iterator.done).collect()
    }
}
