//! `URLSearchParams`.
//!
//! <https://url.spec.whatwg.org/#interface-urlsearchparams>

use std::cell::{Cell, RefCell};

use indexmap::IndexMap;
use url::form_urlencoded;

use super::idl::{
    instantiate, operation, optional_usv_string, read_only, require_arguments, sequence, string_value, usv_string,
};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::model::builtins::iterator::{self, result_of_step};
use crate::model::builtins::string::burn_units;
use crate::model::execution::intrinsic::{link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::array_of;
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{
    EntryKind, for_each_value, get, get_iterator_from_method, get_method, has_enumerable_own_property, require_callable,
};
use crate::model::types::{Attributes, Completion, JsString, Value, WellKnown};

/// A byte may become `%` and two digits.
pub(super) const BYTES_PER_ESCAPE: usize = 3;

pub(in crate::hosts) static URL_SEARCH_PARAMS: Intrinsic =
    Intrinsic::constructor("URLSearchParams", 0, construct, &[prototype(&PROTOTYPE)]);

pub(super) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "URLSearchParams.prototype",
    &[
        link("constructor", &URL_SEARCH_PARAMS),
        read_only("size", |agent, arguments| Ok(this_params(agent, arguments)?.list.borrow().len().into())),
        operation("append", 2, append),
        operation("delete", 1, delete),
        operation("get", 1, get_first),
        operation("getAll", 1, get_all),
        operation("has", 1, has),
        operation("set", 2, set),
        operation("sort", 0, sort),
        link("entries", &ENTRIES).with(Attributes::all()),
        operation("forEach", 1, for_each),
        operation("keys", 0, |agent, arguments| iterate(agent, arguments, EntryKind::Key)),
        operation("values", 0, |agent, arguments| iterate(agent, arguments, EntryKind::Value)),
        operation("toString", 0, to_text),
        link("", &ENTRIES).keyed_by(WellKnown::Iterator),
        to_string_tag("URLSearchParams"),
    ],
);

static ENTRIES: Intrinsic = Intrinsic::function(
    "URLSearchParams.prototype.entries",
    0,
    |agent, arguments| iterate(agent, arguments, EntryKind::KeyAndValue),
    &[],
);

static ITERATOR_PROTOTYPE: Intrinsic = Intrinsic::object(
    "URLSearchParamsIteratorPrototype",
    &[operation("next", 0, next), to_string_tag("URLSearchParams Iterator")],
)
.inheriting(&iterator::PROTOTYPE);

type Pair = (String, String);

/// What a pair takes, with room for its escaped form, which [`SearchParams::take_change`] cannot ask for.
fn weight((name, value): &Pair) -> usize {
    size_of::<Pair>() + (name.len() + value.len()).saturating_mul(1 + BYTES_PER_ESCAPE)
}

#[derive(Default)]
pub(in crate::hosts) struct SearchParams {
    list: RefCell<Vec<Pair>>,
    /// Whether the list is ahead of the URL that it belongs to, if there is one.
    has_changed: Cell<bool>,
    weight: Cell<usize>,
    charge: Charge,
}
traced!(SearchParams {});

impl InternalSlots for SearchParams {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let list = self.list.borrow();
        let pairs = list.iter().map(|(name, value)| (name.as_str().into(), value.as_str().into()));
        vec![("SearchParams", SlotView::Entries(pairs.collect()))]
    }

    /// The list also changes through its URL.
    fn describe_own(&self) -> Vec<(&'static str, SlotView)> {
        Vec::new()
    }
}

impl SearchParams {
    fn serialize(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(self.list.borrow().iter()).finish()
    }

    /// The query, if the list has changed since the last call.
    pub(super) fn take_change(&self) -> Option<String> {
        self.has_changed.take().then(|| self.serialize())
    }

    pub(super) fn read_query(&self, agent: &Agent, query: &str) -> Completion<()> {
        self.edit(Vec::clear);
        let read = form_urlencoded::parse(query.as_bytes()).into_owned().try_for_each(|pair| self.push(agent, pair));
        self.has_changed.set(false);
        read
    }

    fn note_change(&self, weight: usize) {
        self.has_changed.set(true);
        self.weight.set(weight);
        self.charge.set(weight);
    }

    fn make_room_for(&self, agent: &Agent, pair: &Pair) -> Completion<usize> {
        let total = self.weight.get().saturating_add(weight(pair));
        if total > JsString::MAX_LENGTH {
            return Err(agent.string_too_long());
        }
        agent.burn(1)?;
        agent.reserve(weight(pair)).map(|()| total)
    }

    fn push(&self, agent: &Agent, pair: Pair) -> Completion<()> {
        self.note_change(self.make_room_for(agent, &pair)?);
        self.list.borrow_mut().push(pair);
        Ok(())
    }

    fn edit(&self, edit: impl FnOnce(&mut Vec<Pair>)) {
        edit(&mut self.list.borrow_mut());
        self.note_change(self.list.borrow().iter().map(weight).sum());
    }

    /// Pays for one look at each pair.
    fn pay_for_pass(&self, agent: &Agent) -> Completion<()> {
        burn_units(agent, self.weight.get())
    }

    fn pair_at(&self, agent: &Agent, index: usize) -> Completion<Option<(Value, Value)>> {
        let Some((name, value)) = self.list.borrow().get(index).cloned() else { return Ok(None) };
        Ok(Some((string_value(agent, &name)?, string_value(agent, &value)?)))
    }
}

fn this_params<'a>(agent: &Agent, arguments: &Arguments<'a>) -> Completion<&'a SearchParams> {
    require_internal_slot(agent, arguments.this, "a URLSearchParams").map(|(_, params)| params)
}

fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    arguments.require_new(agent)?;
    let (params, init) = (SearchParams::default(), &arguments[0]);
    if let Value::Object(object) = init {
        match get_method(agent, init, &WellKnown::Iterator.key())? {
            Some(method) => {
                let pairs = get_iterator_from_method(agent, init, &method)?;
                for_each_value(agent, pairs, |agent, pair| push_sequence(agent, &params, &pair))?;
            }
            None => push_record(agent, &params, object)?,
        }
    } else if let Some(query) = optional_usv_string(agent, init)? {
        params.read_query(agent, query.strip_prefix('?').unwrap_or(&query))?;
    }
    instantiate(agent, arguments, &PROTOTYPE, params)
}

fn push_sequence(agent: &mut Agent, params: &SearchParams, pair: &Value) -> Completion<()> {
    let [name, value] = &sequence(agent, pair)?[..] else {
        return Err(agent.type_error("Each pair must have a name and a value, and nothing more"));
    };
    let pair = (usv_string(agent, name)?, usv_string(agent, value)?);
    params.push(agent, pair)
}

/// Two keys that differ only in their lone surrogates are one name.
///
/// <https://webidl.spec.whatwg.org/#js-record>
fn push_record(agent: &mut Agent, params: &SearchParams, record: &Object) -> Completion<()> {
    let (mut pairs, charge) = (IndexMap::new(), Charge::default());
    for key in record.own_property_keys(agent)? {
        if has_enumerable_own_property(agent, record, &key)? {
            let name = usv_string(agent, &Value::from(&key))?;
            let value = get(agent, record, &key)?;
            let value = usv_string(agent, &value)?;
            charge.add(name.len() + value.len());
            pairs.insert(name, value);
        }
    }
    pairs.into_iter().try_for_each(|pair| params.push(agent, pair))
}

fn given_pair(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Pair> {
    require_arguments(agent, arguments, 2)?;
    Ok((usv_string(agent, &arguments[0])?, usv_string(agent, &arguments[1])?))
}

/// The list, and a test for the pairs that have the given name and, if there is one, `value`.
fn search<'a>(
    agent: &mut Agent,
    arguments: &Arguments<'a>,
    value: &Value,
) -> Completion<(&'a SearchParams, impl Fn(&Pair) -> bool + use<>)> {
    let params = this_params(agent, arguments)?;
    require_arguments(agent, arguments, 1)?;
    let (name, value) = (usv_string(agent, &arguments[0])?, optional_usv_string(agent, value)?);
    params.pay_for_pass(agent)?;
    Ok((params, move |pair: &Pair| pair.0 == name && value.as_ref().is_none_or(|value| pair.1 == *value)))
}

fn append(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let params = this_params(agent, arguments)?;
    let pair = given_pair(agent, arguments)?;
    params.push(agent, pair).map(|()| Value::Undefined)
}

fn delete(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (params, is_meant) = search(agent, arguments, &arguments[1])?;
    params.edit(|list| list.retain(|pair| !is_meant(pair)));
    Ok(Value::Undefined)
}

fn get_first(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (params, is_meant) = search(agent, arguments, Value::UNDEFINED)?;
    params.list.borrow().iter().find(|pair| is_meant(pair)).map_or(Ok(Value::Null), |pair| string_value(agent, &pair.1))
}

fn get_all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (params, is_meant) = search(agent, arguments, Value::UNDEFINED)?;
    let list = params.list.borrow();
    let values = list.iter().filter(|pair| is_meant(pair)).map(|pair| string_value(agent, &pair.1));
    Ok(array_of(agent, values.collect::<Completion<Vec<_>>>()?).into())
}

fn has(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (params, is_meant) = search(agent, arguments, &arguments[1])?;
    Ok(params.list.borrow().iter().any(is_meant).into())
}

fn set(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let params = this_params(agent, arguments)?;
    let pair = given_pair(agent, arguments)?;
    params.make_room_for(agent, &pair)?;
    params.pay_for_pass(agent)?;
    params.edit(|list| {
        let first = list.iter().position(|(name, _)| *name == pair.0).unwrap_or(list.len());
        list.retain(|(name, _)| *name != pair.0);
        list.insert(first, pair);
    });
    Ok(Value::Undefined)
}

fn sort(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let params = this_params(agent, arguments)?;
    let passes = (params.list.borrow().len() + 1).ilog2();
    (0..passes).try_for_each(|_| params.pay_for_pass(agent))?;
    params.edit(|list| list.sort_by(|(left, _), (right, _)| left.encode_utf16().cmp(right.encode_utf16())));
    Ok(Value::Undefined)
}

fn to_text(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    string_value(agent, &this_params(agent, arguments)?.serialize())
}

fn for_each(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (params, callback) = (this_params(agent, arguments)?, require_callable(agent, &arguments[0])?);
    let mut index = 0;
    while let Some((name, value)) = params.pair_at(agent, index)? {
        callback.call(agent, &arguments[1], &[value, name, arguments.this.clone()])?;
        index += 1;
    }
    Ok(Value::Undefined)
}

/// <https://webidl.spec.whatwg.org/#js-default-iterator-object>
struct PairIterator {
    target: Value,
    kind: EntryKind,
    index: Cell<usize>,
}
traced!(PairIterator { target });

impl InternalSlots for PairIterator {}

fn iterate(agent: &mut Agent, arguments: &Arguments<'_>, kind: EntryKind) -> Completion<Value> {
    this_params(agent, arguments)?;
    let iterator = PairIterator { target: arguments.this.clone(), kind, index: Cell::new(0) };
    Ok(Object::inheriting(agent, &ITERATOR_PROTOTYPE, ObjectKind::slots(iterator)).into())
}

fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, iterator) = require_internal_slot::<PairIterator>(agent, arguments.this, "a URLSearchParams Iterator")?;
    let (_, params) = require_internal_slot::<SearchParams>(agent, &iterator.target, "a URLSearchParams")?;
    let pair = params.pair_at(agent, iterator.index.get())?;
    iterator.index.update(|index| index + usize::from(pair.is_some()));
    let entry = pair.map(|(name, value)| iterator.kind.select(agent, name, value));
    Ok(result_of_step(agent, entry))
}
