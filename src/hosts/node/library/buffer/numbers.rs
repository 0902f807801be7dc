//! `readUInt8`, `writeDoubleBE` and the like.

use std::ops::Range;

use super::{bytes_argument, length_of};
use crate::hosts::node::library::arguments::number_argument;
use crate::hosts::node::library::errors::{Code, invalid_type, out_of_range};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::view::View;
use crate::model::operations::to_number;
use crate::model::types::element_type::ElementType;
use crate::model::types::{Completion, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) number: Number,
    /// In bytes, unless the caller gives it.
    pub(super) width: Option<usize>,
    pub(super) is_big_endian: bool,
}

/// A table with these rows, and a method to read and one to write each layout.
macro_rules! with_numbers {
    (@rows $($row:expr,)* ; $($name:literal $number:ident $width:expr;)*) => {
        &[
            $($row,)*
            with_numbers!(@method "read", read, "UInt8", "", Unsigned, Some(1), false),
            with_numbers!(@method "read", read, "Uint8", "", Unsigned, Some(1), false),
            with_numbers!(@method "read", read, "Int8", "", Signed, Some(1), false),
            with_numbers!(@method "write", write, "UInt8", "", Unsigned, Some(1), false),
            with_numbers!(@method "write", write, "Uint8", "", Unsigned, Some(1), false),
            with_numbers!(@method "write", write, "Int8", "", Signed, Some(1), false),
            $(
                with_numbers!(@method "read", read, $name, "LE", $number, $width, false),
                with_numbers!(@method "read", read, $name, "BE", $number, $width, true),
                with_numbers!(@method "write", write, $name, "LE", $number, $width, false),
                with_numbers!(@method "write", write, $name, "BE", $number, $width, true),
            )*
        ]
    };
    (@method $verb:literal, $steps:ident, $name:literal, $order:literal, $number:ident, $width:expr, $big:literal) => {
        export(concat!($verb, $name, $order), 0, |agent, arguments| {
            let layout = numbers::Layout { number: numbers::Number::$number, width: $width, is_big_endian: $big };
            numbers::$steps(agent, arguments, layout)
        })
    };
    ($($row:expr,)*) => {
        with_numbers!(@rows $($row,)* ;
            "UInt" Unsigned None; "Uint" Unsigned None; "Int" Signed None;
            "UInt16" Unsigned Some(2); "Uint16" Unsigned Some(2); "Int16" Signed Some(2);
            "UInt32" Unsigned Some(4); "Uint32" Unsigned Some(4); "Int32" Signed Some(4);
            "BigUInt64" Unsigned Some(8); "BigUint64" Unsigned Some(8); "BigInt64" Signed Some(8);
            "Float" Float Some(4); "Double" Float Some(8);
        )
    };
}
pub(super) use with_numbers;

impl Layout {
    fn width(self, agent: &Agent, given: &Value) -> Completion<usize> {
        self.width.map_or_else(|| bounded(agent, given, "byteLength", 1, 6), Ok)
    }

    fn place(self, agent: &Agent, view: &View, offset: &Value, width: usize) -> Completion<Range<usize>> {
        let offset = if offset.is_undefined() && self.width.is_some() { &0.into() } else { offset };
        number_argument(agent, offset, "offset")?;
        let outside = || Code::BufferOutOfBounds.throw(agent, "Attempt to access memory outside buffer bounds");
        let start = bounded(agent, offset, "offset", 0, length_of(view).checked_sub(width).ok_or_else(outside)?)?;
        Ok(start..start + width)
    }
}

fn bounded(agent: &Agent, value: &Value, name: &str, least: usize, most: usize) -> Completion<usize> {
    match number_argument(agent, value, name)? {
        number if number.floor() != number => Err(out_of_range(agent, name, "an integer", value)),
        number if (least as f64..=most as f64).contains(&number) => Ok(number as usize),
        _ => Err(out_of_range(agent, name, &format!(">= {least} and <= {most}"), value)),
    }
}

pub(super) fn read(agent: &mut Agent, arguments: &Arguments<'_>, layout: Layout) -> Completion<Value> {
    let (view, width) = (bytes_argument(agent, arguments.this, "this")?, layout.width(agent, &arguments[1])?);
    let (place, mut bytes) = (layout.place(agent, view, &arguments[0], width)?, [0; 8]);
    view.with_bytes(|all| bytes[..width].copy_from_slice(&all[place]));
    if layout.is_big_endian {
        bytes[..width].reverse();
    }
    let (bits, unused) = (u64::from_le_bytes(bytes), 64 - 8 * width);
    Ok(match (layout.number, width) {
        (Number::Float, 4) => ElementType::Float32.decode(bits),
        (Number::Float, _) => ElementType::Float64.decode(bits),
        (Number::Unsigned, 8) => ElementType::BigUint64.decode(bits),
        (Number::Signed, 8) => ElementType::BigInt64.decode(bits),
        (Number::Unsigned, _) => bits.into(),
        (Number::Signed, _) => ((bits << unused).cast_signed() >> unused).into(),
    })
}

pub(super) fn write(agent: &mut Agent, arguments: &Arguments<'_>, layout: Layout) -> Completion<Value> {
    let (view, width) = (bytes_argument(agent, arguments.this, "this")?, layout.width(agent, &arguments[2])?);
    let bits = match (layout.number, width) {
        (Number::Float, 4) => (to_number(agent, &arguments[0])? as f32).to_bits().into(),
        (Number::Float, _) => to_number(agent, &arguments[0])?.to_bits(),
        (number, _) => integer_bits(agent, &arguments[0], number == Number::Signed, width)?,
    };
    let (place, mut bytes) = (layout.place(agent, view, &arguments[1], width)?, bits.to_le_bytes());
    if layout.is_big_endian {
        bytes[..width].reverse();
    }
    view.with_bytes(|all| all[place.clone()].copy_from_slice(&bytes[..width]));
    Ok(place.end.into())
}

fn integer_bits(agent: &mut Agent, value: &Value, is_signed: bool, width: usize) -> Completion<u64> {
    let power = 8 * width - usize::from(is_signed);
    let (least, most) = (if is_signed { -(1i128 << power) } else { 0 }, (1i128 << power) - 1);
    let (integer, value) = match value {
        Value::BigInt(big) if width == 8 => {
            (i128::try_from(&**big).ok().filter(|it| (least..=most).contains(it)), value.clone())
        }
        _ if width == 8 => return Err(invalid_type(agent, "value", "of type bigint", value)),
        _ => {
            let number = to_number(agent, value)?;
            (
                (number.is_nan() || (least as f64..=most as f64).contains(&number)).then_some(number as i128),
                number.into(),
            )
        }
    };
    integer.map(|integer| integer as u64).ok_or_else(|| {
        let suffix = if width == 8 { "n" } else { "" };
        let bound = format!("2{suffix} ** {power}{suffix}");
        let range = match (width, is_signed) {
            (..=4, _) => format!(">= {least} and <= {most}"),
            (_, true) => format!(">= -({bound}) and < {bound}"),
            (_, false) => format!(">= 0{suffix} and < {bound}"),
        };
        out_of_range(agent, "value", &range, &value)
    })
}
