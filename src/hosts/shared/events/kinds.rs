//! The kinds of event that carry something.

use super::event::{self, EVENT, EventData};
use super::{option, require};
use crate::hosts::clock::milliseconds;
use crate::hosts::shared::web::idl::{instantiate, read_only};
use crate::model::execution::intrinsic::{link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::array_of;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{to_number, to_string};
use crate::model::types::{Completion, Value};

/// How a field is read from a constructor's options.
#[derive(Clone, Copy)]
enum Type {
    Any,
    Nullable,
    Text,
    Number,
    List,
}

pub(in crate::hosts) struct Kind {
    prototype: &'static Intrinsic,
    fields: &'static [(&'static str, Type)],
}

macro_rules! kinds {
    ($($kind:ident, $constructor:ident, $name:literal { $($field:literal: $type:ident),* })*) => {$(
        pub(in crate::hosts) static $constructor: Intrinsic = Intrinsic::constructor(
            $name,
            1,
            |agent, arguments| construct(agent, arguments, &$kind),
            &[prototype($kind.prototype)],
        )
        .inheriting(&EVENT);

        pub(in crate::hosts) const $kind: Kind = {
            static PROTOTYPE: Intrinsic = Intrinsic::object(
                concat!($name, ".prototype"),
                &[
                    link("constructor", &$constructor),
                    $(read_only($field, |agent, arguments| {
                        Ok(require::<EventData>(agent, arguments.this, "an Event")?.field($field))
                    }),)*
                    to_string_tag($name),
                ],
            )
            .inheriting(&event::PROTOTYPE);
            Kind { prototype: &PROTOTYPE, fields: &[$(($field, Type::$type)),*] }
        };
    )*};
}

kinds! {
    CUSTOM, CUSTOM_EVENT, "CustomEvent" { "detail": Nullable }
    ERROR, ERROR_EVENT, "ErrorEvent" { "message": Text, "filename": Text, "lineno": Number, "colno": Number, "error": Any }
    MESSAGE, MESSAGE_EVENT, "MessageEvent" {
        "data": Nullable, "origin": Text, "lastEventId": Text, "source": Nullable, "ports": List
    }
    REJECTION, REJECTION_EVENT, "PromiseRejectionEvent" { "promise": Any, "reason": Any }
}

pub(super) const PLAIN: Kind = Kind { prototype: &event::PROTOTYPE, fields: &[] };

pub(super) fn construct(agent: &mut Agent, arguments: &Arguments<'_>, kind: &Kind) -> Completion<Value> {
    let mut event = EventData::from_arguments(agent, arguments)?;
    for &(name, of_type) in kind.fields {
        let value = match (option(agent, &arguments[1], &name.into())?, of_type) {
            (Value::Undefined, Type::Nullable) => Value::Null,
            (Value::Undefined, Type::Text) => "".into(),
            (Value::Undefined, Type::Number) => 0.into(),
            (Value::Undefined, Type::List) => array_of(agent, []).into(),
            (value, Type::Text) => to_string(agent, &value)?.into(),
            (value, Type::Number) => to_number(agent, &value)?.into(),
            (value, _) => value,
        };
        event.names.push(name);
        event.values.push(value);
    }
    instantiate(agent, arguments, kind.prototype, event)
}

/// An event that the host fires. `values` are in the order of the kind's fields.
pub(in crate::hosts) fn create(
    agent: &Agent,
    kind: &Kind,
    event_type: &str,
    cancelable: bool,
    values: impl Into<Vec<Value>>,
) -> Object {
    let mut event = EventData::new(event_type.into(), milliseconds(agent.host().clock.elapsed()));
    (event.names, event.values) = (kind.fields.iter().map(|(name, _)| *name).collect(), values.into());
    event.cancelable = cancelable;
    event.is_trusted.set(true);
    Object::inheriting(agent, kind.prototype, ObjectKind::slots(event))
}
