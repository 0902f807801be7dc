//! Date objects (21.4).

mod calendar;
mod format;
mod parse;
mod prototype;
mod zone;

use std::cell::Cell;

use self::calendar::{DEFAULT_FIELDS, Field, join, make_full_year, time_clip};
pub(crate) use self::prototype::PROTOTYPE;
use self::zone::Zone;
use crate::ground::heap::traced;
use crate::model::execution::intrinsic::{self, method};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{PreferredType, to_number, to_primitive, to_string};
use crate::model::types::{Completion, JsString, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-date-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "Date",
    7,
    construct,
    &[intrinsic::prototype(&PROTOTYPE), method("now", 0, now), method("parse", 1, parse), method("UTC", 7, utc)],
);

/// Milliseconds since the epoch, or `None` for an invalid date.
///
/// <https://tc39.es/ecma262/#sec-properties-of-date-instances>
#[derive(Clone)]
pub(crate) struct DateValue(Cell<Option<i64>>);
traced!(DateValue {});

impl DateValue {
    /// The ISO form, or `Invalid Date`.
    pub(crate) fn text(&self) -> String {
        self.0.get().map_or_else(|| format::INVALID.to_owned(), format::iso_string)
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.0.get().is_some()
    }
}

impl InternalSlots for DateValue {
    fn builtin_tag(&self) -> &'static str {
        "Date"
    }

    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![("DateValue", SlotView::Value(time_number(self.0.get())))]
    }
}

fn time_number(time: Option<i64>) -> Value {
    time.map_or(f64::NAN.into(), Value::from)
}

/// <https://tc39.es/ecma262/#sec-date>
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Some(new_target) = arguments.new_target else {
        return Ok(format::to_date_string(agent.hooks().now() as i64).into());
    };
    let time = match arguments.values {
        [] => time_clip(agent.hooks().now()),
        [value] => match value.as_object().and_then(Object::slots::<DateValue>) {
            Some(date) => date.0.get(),
            None => match to_primitive(agent, value, PreferredType::Default)? {
                Value::String(string) => parse_string(agent, &string)?,
                primitive => time_clip(to_number(agent, &primitive)?),
            },
        },
        fields => time_from_fields(agent, fields, Zone::Local)?,
    };
    ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::slots(DateValue(Cell::new(time))))
        .map(Value::Object)
}

fn time_from_fields(agent: &mut Agent, values: &[Value], zone: Zone) -> Completion<Option<i64>> {
    let mut fields = DEFAULT_FIELDS;
    for (field, value) in fields.iter_mut().zip(values) {
        *field = to_number(agent, value)?;
    }
    fields[Field::Year as usize] = make_full_year(fields[Field::Year as usize]);
    Ok(time_clip(zone.utc(join(fields))))
}

fn parse_string(agent: &Agent, string: &JsString) -> Completion<Option<i64>> {
    agent.reserve(string.len())?;
    agent.burn(string.len() as u64 / 8).map(|()| parse::parse(string.units()))
}

/// <https://tc39.es/ecma262/#sec-date.now>
fn now(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    Ok(agent.hooks().now().into())
}

/// <https://tc39.es/ecma262/#sec-date.parse>
fn parse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = to_string(agent, &arguments[0])?;
    parse_string(agent, &string).map(time_number)
}

/// <https://tc39.es/ecma262/#sec-date.utc>
fn utc(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    time_from_fields(agent, arguments.values, Zone::Utc).map(time_number)
}
