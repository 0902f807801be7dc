//! Passing over runs of holes, so that a sparse array costs what it holds.

use std::ops::Range;

use super::elements::has_only_stored_elements;
use crate::model::builtins::array::array_like::{Direction, Indices};
use crate::model::builtins::growth::Text;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::operations::get_element;
use crate::model::types::{Completion, JsString, Value};

/// How many of `indices`, taken in this direction, are sure to be holes, unless none is.
fn holes_ahead(object: &Object, indices: &Range<u64>, direction: Direction) -> Option<u64> {
    let (start, end) = (u32::try_from(indices.start).ok()?, u32::try_from(indices.end).ok()?);
    (start < end).then_some(())?;
    let count = match (object.occupied_part(start..end), direction) {
        (None, _) => end - start,
        (Some(occupied), Direction::Ascending) => occupied.start - start,
        (Some(occupied), Direction::Descending) => end - occupied.end,
    };
    (count > 0 && has_only_stored_elements(object)).then_some(count.into())
}

fn skip(indices: &mut Indices, count: u64) -> Option<()> {
    match indices.direction {
        Direction::Ascending => indices.range.start += count,
        Direction::Descending => indices.range.end -= count,
    }
    Some(())
}

pub(crate) fn skip_holes(_: &Agent, object: &Object, indices: &mut Indices) -> Option<()> {
    skip(indices, holes_ahead(object, &indices.range, indices.direction)?)
}

pub(crate) fn skip_holes_that_move_onto_holes(
    _: &Agent,
    object: &Object,
    from: &mut Indices,
    destination: impl Fn(u64) -> u64,
) -> Option<()> {
    let moving = holes_ahead(object, &from.range, from.direction)?;
    let to = destination(from.range.start)..destination(from.range.end);
    skip(from, moving.min(holes_ahead(object, &to, from.direction)?))
}

/// For `reverse`, whose next pair is the first of `lowers` and the index below `upper`.
pub(crate) fn skip_facing_holes(_: &Agent, object: &Object, lowers: &mut Indices, upper: u64) -> Option<()> {
    let above = holes_ahead(object, &lowers.range, Direction::Ascending)?;
    skip(lowers, above.min(holes_ahead(object, &(0..upper), Direction::Descending)?))
}

pub(crate) fn join_sparse(
    agent: &mut Agent,
    object: &Object,
    length: u64,
    separator: &JsString,
    convert: impl Fn(&mut Agent, &Value) -> Completion<JsString>,
) -> Option<Completion<Value>> {
    (object.as_exotic().is_none() && (object.dense_len() as u64) < length).then(|| {
        let (mut result, mut indices, mut separators) = (Text::default(), Indices::ascending(0..length), 0);
        while let Some(index) = indices.take() {
            let element = get_element(agent, object, index)?;
            if !element.is_nullish() {
                result.push_repeated(agent, separator.units(), index - std::mem::replace(&mut separators, index))?;
                let string = convert(agent, &element)?;
                result.push_units(agent, string.units())?;
            }
            skip_holes(agent, object, &mut indices);
        }
        result.push_repeated(agent, separator.units(), length - 1 - separators)?;
        Ok(result.finish().into())
    })
}
