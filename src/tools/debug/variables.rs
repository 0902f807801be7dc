//! What a record or an object holds, one level at a time.

use std::rc::Rc;

use serde::Serialize;

use super::aside::Owner;
use crate::model::environment::Environment;
use crate::model::types::Value;
use crate::tools::observe::{ValueState, ValueType};

/// A binding, a property, an internal slot or an Environment Record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Variable {
    /// A key is written as in a state, and a slot in double brackets.
    pub name: String,
    /// Its value in short, or `<uninitialized>`. Finding that runs no JavaScript.
    pub text: String,
    /// The type of its value, if that is a language value.
    #[serde(rename = "type")]
    pub kind: Option<ValueType>,
    /// Whether an assignment could change it.
    pub is_writable: bool,
    /// Where to ask for what is inside it.
    pub holder: Option<Holder>,
    /// How many of the things in there are numbered, and are asked for by range.
    pub elements: usize,
}

/// Stands for something that has variables in it, until the pause ends. It counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Holder(pub u32);

/// A name, whether it can be assigned to, and what it holds.
pub(super) type Row = (String, bool, Item);

#[derive(Clone)]
pub(super) enum Item {
    Value(Value),
    Record(Environment),
    /// These two are in the past.
    Copy(ValueState),
    CopiedRecord(u32),
    Words(String),
    /// The items of a slot, or the parts of an entry or an accessor.
    List(Rc<[Row]>),
    Parts(String, Rc<[Row]>),
}

impl Item {
    pub(super) fn uninitialized() -> Item {
        Item::Words("<uninitialized>".to_owned())
    }

    pub(super) fn list(items: impl Iterator<Item = Item>) -> Item {
        Item::List(items.enumerate().map(|(index, item)| (index.to_string(), false, item)).collect())
    }

    pub(super) fn entry(text: String, key: Item, value: Item) -> Item {
        Item::Parts(text, [("key".to_owned(), false, key), ("value".to_owned(), false, value)].into())
    }

    /// Looking does not call a getter.
    pub(super) fn accessor(get: Option<Item>, set: Option<Item>) -> Item {
        let parts: Rc<[Row]> = [("get", get), ("set", set)]
            .into_iter()
            .filter_map(|(name, it)| Some((name.to_owned(), false, it?)))
            .collect();
        Item::Parts(
            format!("<{}>", Vec::from_iter(parts.iter().map(|(name, ..)| format!("{name}ter"))).join(" and ")),
            parts,
        )
    }

    /// Who it is to a replay, and to a breakpoint.
    pub(super) fn owner(&self) -> Option<Owner> {
        match self {
            Item::Value(value) => value.as_object()?.id().map(|id| Owner::Object(Some(id))),
            Item::Copy(value) => value.id.map(|id| Owner::Object(Some(id))),
            Item::Record(record) => Some(Owner::Record(record.id())),
            Item::CopiedRecord(id) => Some(Owner::Record(*id)),
            _ => None,
        }
    }
}

pub(super) fn slot(name: &str, item: Item) -> Row {
    (format!("[[{name}]]"), false, item)
}
