//! What sort of object this is, by its internal slots.

use crate::model::builtins::array_buffer::ArrayBuffer;
use crate::model::builtins::data_view::DataView;
use crate::model::builtins::date::DateValue;
use crate::model::builtins::promise::PromiseData;
use crate::model::builtins::regexp::RegExp;
use crate::model::objects::arguments::{MappedArguments, UnmappedArguments};
use crate::model::objects::error::ErrorData;
use crate::model::objects::proxy::Proxy;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::wrapper::unwrap_primitive;
use crate::model::objects::{Object, SlotView};
use crate::model::types::Value;

pub(in crate::hosts) enum Kind {
    Ordinary,
    Array(u32),
    Arguments,
    Function,
    Error,
    Promise,
    Namespace,
    /// The target, until the proxy is revoked.
    Proxy(Option<Object>),
    Wrapper(Value),
    Map(Vec<(Value, Value)>),
    Set(Vec<Value>),
    SearchParams(Vec<(Value, Value)>),
    /// What a Map Iterator or a Set Iterator has still to give.
    Iterator(Vec<Value>),
    EntryIterator(Vec<(Value, Value)>),
    WeakCollection,
    WeakRef(Value),
    /// The length.
    TypedArray(usize),
    /// An ArrayBuffer, a SharedArrayBuffer or a DataView.
    Binary,
    /// An object that one piece of text stands for, such as a RegExp.
    Literal(String),
}

impl Kind {
    pub(in crate::hosts) fn of(object: &Object) -> Kind {
        if let Some(proxy) = object.slots::<Proxy>() {
            return Kind::Proxy(proxy.target_and_handler.borrow().as_ref().map(|(target, _)| target.clone()));
        }
        if let Some(length) = object.as_array() {
            return Kind::Array(length.get());
        }
        let Some(slots) = object.internal_slots().filter(|_| !object.is_callable()) else {
            return if object.is_callable() { Kind::Function } else { Kind::Ordinary };
        };
        if object.slots::<ErrorData>().is_some() {
            Kind::Error
        } else if object.slots::<PromiseData>().is_some() {
            Kind::Promise
        } else if object.slots::<crate::model::modules::Namespace>().is_some() {
            Kind::Namespace
        } else if let Some(regexp) = object.slots::<RegExp>() {
            Kind::Literal(regexp.literal())
        } else if let Some(date) = object.slots::<DateValue>() {
            Kind::Literal(date.text())
        } else if let Some(array) = object.slots::<TypedArray>() {
            Kind::TypedArray(array.length())
        } else if object.slots::<ArrayBuffer>().is_some() || object.slots::<DataView>().is_some() {
            Kind::Binary
        } else if object.slots::<MappedArguments>().is_some() || object.slots::<UnmappedArguments>().is_some() {
            Kind::Arguments
        } else if let Some(primitive) = unwrap_primitive(&object.into()) {
            Kind::Wrapper(primitive)
        } else {
            slots.describe().into_iter().find_map(Kind::with_slot).unwrap_or(Kind::Ordinary)
        }
    }

    fn with_slot(slot: (&str, SlotView)) -> Option<Kind> {
        Some(match slot {
            ("MapData", SlotView::Entries(entries)) => Kind::Map(entries),
            ("SearchParams", SlotView::Entries(pairs)) => Kind::SearchParams(pairs),
            ("SetData", SlotView::List(values)) => Kind::Set(values),
            ("RemainingEntries", SlotView::List(values)) => Kind::Iterator(values),
            ("RemainingEntries", SlotView::Entries(entries)) => Kind::EntryIterator(entries),
            ("WeakRefTarget", SlotView::Value(target)) => Kind::WeakRef(target),
            ("WeakMapData" | "WeakSetData", _) => Kind::WeakCollection,
            _ => return None,
        })
    }

    /// What stands for the constructor's name where there is no prototype.
    pub(super) fn fallback_name(&self) -> &'static str {
        match self {
            Kind::Array(_) => "Array",
            Kind::Function => "Function",
            Kind::Error => "Error",
            Kind::Promise => "Promise",
            Kind::Namespace => "Module",
            Kind::Map(_) => "Map",
            Kind::Set(_) => "Set",
            _ => "Object",
        }
    }
}
