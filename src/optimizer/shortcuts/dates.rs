//! Parts of a date that the text works out several times over.

use crate::model::builtins::date::calendar::split;
use crate::model::builtins::date::zone::offset_of_local;
use crate::model::execution::Agent;

#[inline]
pub(crate) fn month(_: &Agent, tv: i64) -> Option<i64> {
    Some(split(tv)[1])
}

#[inline]
pub(crate) fn date(_: &Agent, tv: i64) -> Option<i64> {
    Some(split(tv)[2])
}

/// UTC, without taking the time apart and putting it together again.
#[inline]
pub(crate) fn utc(_: &Agent, t: f64) -> Option<f64> {
    Some(t - offset_of_local(t as i64) as f64)
}
