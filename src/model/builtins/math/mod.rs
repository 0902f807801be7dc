//! The Math object (21.3). The approximated functions come from `pxfm`, which rounds correctly on every target.

mod exact;

use std::f64::consts;

use smallvec::SmallVec;

use self::exact::{ExactSum, root_of_squares};
use crate::model::execution::intrinsic::{constant, method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::operations::{IteratorKind, get_iterator, require_object_coercible, to_int32, to_number};
use crate::model::types::{Completion, Value, number};

/// <https://tc39.es/ecma262/#sec-math-object>
pub(crate) static MATH: Intrinsic = Intrinsic::object(
    "Math",
    &[
        constant("E", consts::E),
        constant("LN10", consts::LN_10),
        constant("LN2", consts::LN_2),
        constant("LOG10E", consts::LOG10_E),
        constant("LOG2E", consts::LOG2_E),
        constant("PI", consts::PI),
        constant("SQRT1_2", consts::FRAC_1_SQRT_2),
        constant("SQRT2", consts::SQRT_2),
        method("abs", 1, abs),
        method("acos", 1, acos),
        method("acosh", 1, acosh),
        method("asin", 1, asin),
        method("asinh", 1, asinh),
        method("atan", 1, atan),
        method("atan2", 2, atan2),
        method("atanh", 1, atanh),
        method("cbrt", 1, cbrt),
        method("ceil", 1, ceil),
        method("clz32", 1, clz32),
        method("cos", 1, cos),
        method("cosh", 1, cosh),
        method("exp", 1, exp),
        method("expm1", 1, expm1),
        method("f16round", 1, f16round),
        method("floor", 1, floor),
        method("fround", 1, fround),
        method("hypot", 2, hypot),
        method("imul", 2, imul),
        method("log", 1, log),
        method("log10", 1, log10),
        method("log1p", 1, log1p),
        method("log2", 1, log2),
        method("max", 2, max),
        method("min", 2, min),
        method("pow", 2, pow),
        method("random", 0, random),
        method("round", 1, round),
        method("sign", 1, sign),
        method("sin", 1, sin),
        method("sinh", 1, sinh),
        method("sqrt", 1, sqrt),
        method("sumPrecise", 1, sum_precise),
        method("tan", 1, tan),
        method("tanh", 1, tanh),
        method("trunc", 1, trunc),
        to_string_tag("Math"),
    ],
);

#[inline]
fn apply(agent: &mut Agent, arguments: &Arguments<'_>, function: impl Fn(f64) -> f64) -> Completion<Value> {
    Ok(function(to_number(agent, &arguments[0])?).into())
}

/// As [`apply`], for a function that leaves an integer as it is.
#[inline]
fn apply_rounding(agent: &mut Agent, arguments: &Arguments<'_>, function: impl Fn(f64) -> f64) -> Completion<Value> {
    if let Value::Integer(integer) = arguments[0] {
        Ok(Value::Integer(integer))
    } else {
        apply(agent, arguments, function)
    }
}

/// Converts every argument, even after the result is certain.
#[inline]
fn fold(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    empty: f64,
    combine: impl Fn(f64, f64) -> f64,
) -> Completion<Value> {
    agent.burn(arguments.values.len() as u64 / 8)?;
    let result = arguments
        .values
        .iter()
        .try_fold(empty, |so_far, next| to_number(agent, next).map(|next| combine(so_far, next)));
    result.map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-math.abs>
fn abs(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, f64::abs)
}

/// <https://tc39.es/ecma262/#sec-math.acos>
fn acos(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_acos)
}

/// <https://tc39.es/ecma262/#sec-math.acosh>
fn acosh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_acosh)
}

/// <https://tc39.es/ecma262/#sec-math.asin>
fn asin(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_asin)
}

/// <https://tc39.es/ecma262/#sec-math.asinh>
fn asinh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_asinh)
}

/// <https://tc39.es/ecma262/#sec-math.atan>
fn atan(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_atan)
}

/// <https://tc39.es/ecma262/#sec-math.atanh>
fn atanh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_atanh)
}

/// <https://tc39.es/ecma262/#sec-math.cbrt>
fn cbrt(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_cbrt)
}

/// <https://tc39.es/ecma262/#sec-math.cos>
fn cos(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_cos)
}

/// <https://tc39.es/ecma262/#sec-math.cosh>
fn cosh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_cosh)
}

/// <https://tc39.es/ecma262/#sec-math.exp>
fn exp(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_exp)
}

/// <https://tc39.es/ecma262/#sec-math.expm1>
fn expm1(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_expm1)
}

/// <https://tc39.es/ecma262/#sec-math.f16round>
fn f16round(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, |x| float16::f16::from_f64(x).to_f64())
}

/// <https://tc39.es/ecma262/#sec-math.fround>
fn fround(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, |x| (x as f32).into())
}

/// <https://tc39.es/ecma262/#sec-math.log>
fn log(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_log)
}

/// <https://tc39.es/ecma262/#sec-math.log10>
fn log10(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_log10)
}

/// <https://tc39.es/ecma262/#sec-math.log1p>
fn log1p(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_log1p)
}

/// <https://tc39.es/ecma262/#sec-math.log2>
fn log2(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_log2)
}

/// <https://tc39.es/ecma262/#sec-math.sign>
fn sign(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, |x| if x == 0.0 { x } else { x.signum() })
}

/// <https://tc39.es/ecma262/#sec-math.sin>
fn sin(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_sin)
}

/// <https://tc39.es/ecma262/#sec-math.sinh>
fn sinh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_sinh)
}

/// <https://tc39.es/ecma262/#sec-math.sqrt>
fn sqrt(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, f64::sqrt)
}

/// <https://tc39.es/ecma262/#sec-math.tan>
fn tan(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_tan)
}

/// <https://tc39.es/ecma262/#sec-math.tanh>
fn tanh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply(agent, arguments, pxfm::f_tanh)
}

/// <https://tc39.es/ecma262/#sec-math.atan2>
fn atan2(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(pxfm::f_atan2(to_number(agent, &arguments[0])?, to_number(agent, &arguments[1])?).into())
}

/// <https://tc39.es/ecma262/#sec-math.ceil>
fn ceil(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply_rounding(agent, arguments, f64::ceil)
}

/// <https://tc39.es/ecma262/#sec-math.clz32>
fn clz32(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(to_int32(agent, &arguments[0])?.leading_zeros().into())
}

/// <https://tc39.es/ecma262/#sec-math.floor>
fn floor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply_rounding(agent, arguments, f64::floor)
}

/// <https://tc39.es/ecma262/#sec-math.hypot>
fn hypot(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    agent.burn(arguments.values.len() as u64)?;
    let sides: SmallVec<[f64; 4]> =
        arguments.values.iter().map(|side| to_number(agent, side)).collect::<Completion<_>>()?;
    let length = match sides[..] {
        _ if sides.iter().any(|side| side.is_infinite()) => f64::INFINITY,
        _ if sides.iter().any(|side| side.is_nan()) => f64::NAN,
        [x, y] => pxfm::f_hypot(x, y),
        _ => root_of_squares(&sides),
    };
    Ok(length.into())
}

/// <https://tc39.es/ecma262/#sec-math.imul>
fn imul(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(to_int32(agent, &arguments[0])?.wrapping_mul(to_int32(agent, &arguments[1])?).into())
}

/// <https://tc39.es/ecma262/#sec-math.max>
fn max(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let is_higher =
        |next: f64, highest: f64| next.is_nan() || next > highest || (next == highest && highest.is_sign_negative());
    fold(agent, arguments, f64::NEG_INFINITY, |highest, next| if is_higher(next, highest) { next } else { highest })
}

/// <https://tc39.es/ecma262/#sec-math.min>
fn min(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let is_lower =
        |next: f64, lowest: f64| next.is_nan() || next < lowest || (next == lowest && next.is_sign_negative());
    fold(agent, arguments, f64::INFINITY, |lowest, next| if is_lower(next, lowest) { next } else { lowest })
}

/// <https://tc39.es/ecma262/#sec-math.pow>
fn pow(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(number::exponentiate(to_number(agent, &arguments[0])?, to_number(agent, &arguments[1])?).into())
}

/// <https://tc39.es/ecma262/#sec-math.random>
fn random(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    Ok(agent.hooks().random().into())
}

/// <https://tc39.es/ecma262/#sec-math.round>
fn round(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    // Adding 0.5 first would round twice.
    apply_rounding(agent, arguments, |x| (x.floor() + f64::from(x - x.floor() >= 0.5)).copysign(x))
}

/// <https://tc39.es/ecma262/#sec-math.sumprecise>
fn sum_precise(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, &arguments[0], "add up")?;
    let mut items = get_iterator(agent, &arguments[0], IteratorKind::Sync)?;
    let mut sum = ExactSum::new();
    while let Some(next) = items.step_value(agent)? {
        agent.burn(1)?;
        let Some(number) = next.as_number() else {
            let error = agent.type_error(format_args!("Math.sumPrecise adds only numbers, not {next}"));
            return Err(items.close_abruptly(agent, error));
        };
        sum.add(number);
    }
    Ok(sum.total().into())
}

/// <https://tc39.es/ecma262/#sec-math.trunc>
fn trunc(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    apply_rounding(agent, arguments, f64::trunc)
}
