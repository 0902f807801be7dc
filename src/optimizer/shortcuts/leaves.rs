//! The cases of small built-ins that can neither throw nor call, and so need no context.

use super::unmodified::is_method;
use super::{arrays, properties};
use crate::ground::rare_paths::out_of_line;
use crate::model::builtins::keyed::{Brand, Collection, map, set};
use crate::model::builtins::{array, math, object, string, typed_array};
use crate::model::execution::Intrinsic;
use crate::model::objects::builtin_function::BuiltinFunction;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::{KeyedCollection, Object};
use crate::model::types::number::wrap_to_i32;
use crate::model::types::{JsString, Units, Value};

/// Takes `this` and the arguments. It declines before it changes anything, and the built-in then runs in full.
pub(crate) type Leaf = fn(&Value, &[Value]) -> Option<Value>;

static LEAVES: &[(&Intrinsic, &str, Leaf)] = &[
    (&string::PROTOTYPE, "charCodeAt", |this, values| Some(u32::from(unit_at(this, values)?).into())),
    (&string::PROTOTYPE, "charAt", |this, values| Some(JsString::from_unit(unit_at(this, values)?).into())),
    (&string::PROTOTYPE, "codePointAt", code_point_at),
    (&string::PROTOTYPE, "slice", substring),
    (&string::PROTOTYPE, "substring", substring),
    (&string::CONSTRUCTOR, "fromCharCode", |_, values| {
        Some(JsString::from_unit(wrap_to_i32(one_number(values)?) as u16).into())
    }),
    (&array::PROTOTYPE, "push", push),
    (&array::PROTOTYPE, "pop", |this, _| arrays::remove_last(this.as_object()?)),
    (&array::PROTOTYPE, "shift", |this, _| arrays::remove_first(this.as_object()?)),
    (&array::CONSTRUCTOR, "isArray", |_, values| is_array(values.first()?).map(Value::from)),
    (&object::PROTOTYPE, "hasOwnProperty", |this, values| has_own(this.as_object()?, values.first()?).map(Value::from)),
    (&map::PROTOTYPE, "get", |this, values| entry::<map::Map>(this, values).map(Option::unwrap_or_default)),
    (&map::PROTOTYPE, "has", |this, values| Some(entry::<map::Map>(this, values)?.is_some().into())),
    (&set::PROTOTYPE, "has", |this, values| Some(entry::<set::Set>(this, values)?.is_some().into())),
    (&map::PROTOTYPE, "get size", size::<map::Map>),
    (&set::PROTOTYPE, "get size", size::<set::Set>),
    (&typed_array::PROTOTYPE, "get length", |this, _| Some(this.as_object()?.slots::<TypedArray>()?.length().into())),
    (&math::MATH, "abs", |_, values| on_number(values, i64::abs, f64::abs)),
    (&math::MATH, "floor", |_, values| on_number(values, |whole| whole, f64::floor)),
    (&math::MATH, "ceil", |_, values| on_number(values, |whole| whole, f64::ceil)),
    (&math::MATH, "trunc", |_, values| on_number(values, |whole| whole, f64::trunc)),
    (&math::MATH, "round", |_, values| values.first().filter(|it| matches!(it, Value::Integer(_))).cloned()),
    (&math::MATH, "sqrt", |_, values| Some(one_number(values)?.sqrt().into())),
    (&math::MATH, "fround", |_, values| Some(Value::float(f64::from(one_number(values)? as f32)))),
    (&math::MATH, "imul", |_, values| {
        two_numbers(values).map(|(x, y)| wrap_to_i32(x).wrapping_mul(wrap_to_i32(y)).into())
    }),
    (&math::MATH, "min", |_, values| ordered(values).map(|(lower, _)| lower.clone())),
    (&math::MATH, "max", |_, values| ordered(values).map(|(_, higher)| higher.clone())),
];

/// The result of a call, if the built-in has a leaf for such a case.
#[inline(always)]
pub(crate) fn call(builtin: &BuiltinFunction, this: &Value, values: &[Value]) -> Option<Value> {
    match builtin.notes.leaf.get() {
        Some(leaf) => (*leaf)?(this, values),
        None => out_of_line(|| *builtin.notes.leaf.get_or_init(|| leaf_of(builtin)))?(this, values),
    }
}

fn leaf_of(builtin: &BuiltinFunction) -> Option<Leaf> {
    LEAVES.iter().find(|(owner, name, _)| is_method(builtin, owner, name)).map(|(.., leaf)| *leaf)
}

#[inline(always)]
fn position(value: &Value) -> Option<usize> {
    if let Value::Integer(position) = value { usize::try_from(*position).ok() } else { None }
}

#[inline(always)]
fn units_and_position<'a>(this: &'a Value, values: &[Value]) -> Option<(Units<'a>, usize)> {
    Some((this.as_string()?.flat_units()?, position(values.first()?)?))
}

#[inline(always)]
fn unit_at(this: &Value, values: &[Value]) -> Option<u16> {
    units_and_position(this, values).and_then(|(units, position)| units.get(position))
}

fn code_point_at(this: &Value, values: &[Value]) -> Option<Value> {
    let (units, position) = units_and_position(this, values)?;
    Some(units.code_point_at(position)?.0.into())
}

/// `slice` and `substring` agree on a range that lies inside the string.
fn substring(this: &Value, values: &[Value]) -> Option<Value> {
    const LONGEST: usize = 256;
    let (units, start) = units_and_position(this, values)?;
    let end = values.get(1).map_or(Some(units.len()), position).filter(|&end| end <= units.len())?;
    (end.checked_sub(start)? <= LONGEST).then_some(())?;
    Some(this.as_string()?.substring(start..end).into())
}

fn push(this: &Value, values: &[Value]) -> Option<Value> {
    let [item] = values else { return None };
    arrays::add_last(this.as_object()?, item).map(Value::from)
}

fn is_array(value: &Value) -> Option<bool> {
    value.as_object().map_or(Some(false), |object| object.as_exotic().is_none().then(|| object.as_array().is_some()))
}

fn has_own(object: &Object, key: &Value) -> Option<bool> {
    let key = properties::name_in(key)?;
    properties::shape_decides(object, &key).then(|| object.find_slot(&key).is_some())
}

#[inline(always)]
fn entry<B: Brand>(this: &Value, values: &[Value]) -> Option<Option<Value>> {
    let is_quick = |key: &&Value| !matches!(key, Value::BigInt(_)) && !key.as_string().is_some_and(JsString::is_long);
    Some(this.as_object()?.slots::<Collection<B>>()?.value_of(values.first().filter(is_quick)?))
}

fn size<B: Brand>(this: &Value, _: &[Value]) -> Option<Value> {
    Some(this.as_object()?.slots::<Collection<B>>()?.size().into())
}

#[inline(always)]
fn one_number(values: &[Value]) -> Option<f64> {
    if let [only] = values { only.as_number() } else { None }
}

#[inline(always)]
fn two_numbers(values: &[Value]) -> Option<(f64, f64)> {
    if let [x, y] = values { x.as_number().zip(y.as_number()) } else { None }
}

#[inline(always)]
fn on_number(values: &[Value], on_integer: fn(i64) -> i64, on_double: fn(f64) -> f64) -> Option<Value> {
    match values.first()? {
        Value::Integer(integer) => Some(Value::Integer(on_integer(*integer))),
        other => Some(on_double(other.as_number()?).into()),
    }
}

/// The lower and the higher of two Numbers, unless a NaN or the sign of a zero decides.
#[inline(always)]
fn ordered(values: &[Value]) -> Option<(&Value, &Value)> {
    let (x, y) = two_numbers(values)?;
    if x < y || x.to_bits() == y.to_bits() {
        Some((&values[0], &values[1]))
    } else {
        (y < x).then(|| (&values[1], &values[0]))
    }
}
