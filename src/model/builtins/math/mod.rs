//! The Math object (21.3). The approximated functions come from `pxfm`, which rounds correctly on every target.
//! Where a clause spells out IEEE 754's cases for NaN, the zeros and the infinities, the library does them.

mod exact;

use std::f64::consts;

use smallvec::SmallVec;

use self::exact::{ExactSum, root_of_squares};
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{constant, method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::operations::{IteratorKind, get_iterator, number, require_object_coercible, to_number, to_uint32};
use crate::model::types::{Completion, Value};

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

#[spec(builtin, "Math.abs", "sec-math.abs")]
fn abs(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(n.abs().into())
}

#[spec(builtin, "Math.acos", "sec-math.acos")]
fn acos(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_acos(n).into())
}

#[spec(builtin, "Math.acosh", "sec-math.acosh")]
fn acosh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_acosh(n).into())
}

#[spec(builtin, "Math.asin", "sec-math.asin")]
fn asin(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_asin(n).into())
}

#[spec(builtin, "Math.asinh", "sec-math.asinh")]
fn asinh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_asinh(n).into())
}

#[spec(builtin, "Math.atan", "sec-math.atan")]
fn atan(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_atan(n).into())
}

#[spec(builtin, "Math.atanh", "sec-math.atanh")]
fn atanh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_atanh(n).into())
}

#[spec(builtin, "Math.cbrt", "sec-math.cbrt")]
fn cbrt(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_cbrt(n).into())
}

#[spec(builtin, "Math.cos", "sec-math.cos")]
fn cos(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_cos(n).into())
}

#[spec(builtin, "Math.cosh", "sec-math.cosh")]
fn cosh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_cosh(n).into())
}

#[spec(builtin, "Math.exp", "sec-math.exp")]
fn exp(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_exp(n).into())
}

#[spec(builtin, "Math.expm1", "sec-math.expm1")]
fn expm1(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_expm1(n).into())
}

#[spec(builtin, "Math.f16round", "sec-math.f16round")]
fn f16round(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(float16::f16::from_f64(n).to_f64().into())
}

#[spec(builtin, "Math.fround", "sec-math.fround")]
fn fround(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(f64::from(n as f32).into())
}

#[spec(builtin, "Math.log", "sec-math.log")]
fn log(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_log(n).into())
}

#[spec(builtin, "Math.log10", "sec-math.log10")]
fn log10(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_log10(n).into())
}

#[spec(builtin, "Math.log1p", "sec-math.log1p")]
fn log1p(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_log1p(n).into())
}

#[spec(builtin, "Math.log2", "sec-math.log2")]
fn log2(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_log2(n).into())
}

#[spec(builtin, "Math.sign", "sec-math.sign")]
fn sign(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(if n == 0.0 { n } else { n.signum() }.into())
}

#[spec(builtin, "Math.sin", "sec-math.sin")]
fn sin(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_sin(n).into())
}

#[spec(builtin, "Math.sinh", "sec-math.sinh")]
fn sinh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_sinh(n).into())
}

#[spec(builtin, "Math.sqrt", "sec-math.sqrt")]
fn sqrt(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(n.sqrt().into())
}

#[spec(builtin, "Math.tan", "sec-math.tan")]
fn tan(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_tan(n).into())
}

#[spec(builtin, "Math.tanh", "sec-math.tanh")]
fn tanh(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(pxfm::f_tanh(n).into())
}

#[spec(builtin, "Math.atan2", "sec-math.atan2")]
fn atan2(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(pxfm::f_atan2(to_number(agent, &arguments[0])?, to_number(agent, &arguments[1])?).into())
}

#[spec(builtin, "Math.ceil", "sec-math.ceil")]
fn ceil(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(n.ceil().into())
}

#[spec(builtin, "Math.clz32", "sec-math.clz32")]
fn clz32(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(to_uint32(agent, &arguments[0])?.leading_zeros().into())
}

#[spec(builtin, "Math.floor", "sec-math.floor")]
fn floor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(n.floor().into())
}

#[spec(builtin, "Math.hypot", "sec-math.hypot")]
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

#[spec(builtin, "Math.imul", "sec-math.imul")]
fn imul(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let a = to_uint32(agent, &arguments[0])?;
    let b = to_uint32(agent, &arguments[1])?;
    Ok(a.wrapping_mul(b).cast_signed().into())
}

#[spec(builtin, "Math.max", "sec-math.max")]
fn max(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    agent.burn(arguments.values.len() as u64 / 8)?;
    let mut highest = f64::NEG_INFINITY;
    // The clause's two loops are one here, so it goes on converting after a NaN.
    for argument in arguments.values {
        let number = to_number(agent, argument)?;
        if number.is_nan() || number > highest || (number == highest && highest.is_sign_negative()) {
            highest = number;
        }
    }
    Ok(highest.into())
}

#[spec(builtin, "Math.min", "sec-math.min")]
fn min(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    agent.burn(arguments.values.len() as u64 / 8)?;
    let mut lowest = f64::INFINITY;
    // The clause's two loops are one here, so it goes on converting after a NaN.
    for argument in arguments.values {
        let number = to_number(agent, argument)?;
        if number.is_nan() || number < lowest || (number == lowest && number.is_sign_negative()) {
            lowest = number;
        }
    }
    Ok(lowest.into())
}

#[spec(builtin, "Math.pow", "sec-math.pow")]
fn pow(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let base = to_number(agent, &arguments[0])?;
    let exponent = to_number(agent, &arguments[1])?;
    Ok(number::exponentiate(agent, base, exponent).into())
}

#[spec(builtin, "Math.random", "sec-math.random")]
fn random(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(agent.hooks().random().into())
}

#[spec(builtin, "Math.round", "sec-math.round")]
fn round(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    // Adding 0.5 first would round twice.
    Ok((n.floor() + f64::from(n - n.floor() >= 0.5)).copysign(n).into())
}

#[spec(builtin, "Math.sumPrecise", "sec-math.sumprecise")]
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

#[spec(builtin, "Math.trunc", "sec-math.trunc")]
fn trunc(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let n = to_number(agent, &arguments[0])?;
    Ok(n.trunc().into())
}
