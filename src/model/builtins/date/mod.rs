//! Date objects (21.4).

pub(crate) mod calendar;
mod fields;
mod format;
mod getters;
mod making;
mod parse;
mod prototype;
mod setters;
pub(crate) mod zone;

use std::cell::Cell;

use self::making::{make_date, make_day, make_full_year, make_time, time_clip};
use crate::ground::heap::traced;
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::method;
use crate::model::execution::{Agent, Intrinsic, intrinsic};
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{PreferredType, to_number, to_primitive, to_string};
use crate::model::types::{Completion, JsString, Value};

pub(crate) use self::prototype::PROTOTYPE;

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

#[spec(builtin, "Date", "sec-date")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Some(new_target) = arguments.new_target else {
        return format::to_date_string(agent, Some(agent.hooks().now() as i64)).map(Value::from);
    };
    let time = match arguments.values {
        [] => Some(agent.hooks().now()).filter(|now| now.abs() <= calendar::MAX_TIME).map(|now| now as i64),
        [value] => {
            let tv = match value.as_object().and_then(Object::slots::<DateValue>) {
                Some(date) => date.0.get().map_or(f64::NAN, |tv| tv as f64),
                None => match to_primitive(agent, value, PreferredType::Default)? {
                    Value::String(string) => parse_string(agent, &string)?.map_or(f64::NAN, |tv| tv as f64),
                    primitive => to_number(agent, &primitive)?,
                },
            };
            time_clip(agent, tv)
        }
        _ => {
            let local = date_from_fields(agent, arguments)?;
            let tv = zone::utc(agent, local);
            time_clip(agent, tv)
        }
    };
    ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::slots(DateValue(Cell::new(time))))
        .map(Value::Object)
}

/// ToNumber of an argument, if it was passed.
#[inline]
fn number_if_present(agent: &mut Agent, arguments: &Arguments<'_>, index: usize) -> Completion<Option<f64>> {
    arguments.values.get(index).map(|value| to_number(agent, value)).transpose()
}

/// Steps 5.b to 5.j of the constructor, which are all of `Date.UTC` but its TimeClip.
fn date_from_fields(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<f64> {
    let year = to_number(agent, &arguments[0])?;
    let month = number_if_present(agent, arguments, 1)?.unwrap_or(0.0);
    let date = number_if_present(agent, arguments, 2)?.unwrap_or(1.0);
    let hour = number_if_present(agent, arguments, 3)?.unwrap_or(0.0);
    let min = number_if_present(agent, arguments, 4)?.unwrap_or(0.0);
    let sec = number_if_present(agent, arguments, 5)?.unwrap_or(0.0);
    let ms = number_if_present(agent, arguments, 6)?.unwrap_or(0.0);
    let year = make_full_year(agent, year);
    let day = make_day(agent, year, month, date);
    let time = make_time(agent, hour, min, sec, ms);
    Ok(make_date(agent, day, time))
}

fn parse_string(agent: &Agent, string: &JsString) -> Completion<Option<i64>> {
    agent.reserve(string.len())?;
    agent.burn(string.len() as u64 / 8).map(|()| parse::parse(string.units()))
}

#[spec(builtin, "Date.now", "sec-date.now")]
fn now(agent: &mut Agent, _arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(agent.hooks().now().into())
}

#[spec(builtin, "Date.parse", "sec-date.parse")]
fn parse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = to_string(agent, &arguments[0])?;
    parse_string(agent, &string).map(time_number)
}

#[spec(builtin, "Date.UTC", "sec-date.utc")]
fn utc(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let date = date_from_fields(agent, arguments)?;
    Ok(time_number(time_clip(agent, date)))
}
