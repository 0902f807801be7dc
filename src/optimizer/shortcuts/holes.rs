//! Passing over runs of holes, so that a sparse array costs what it holds.

use std::ops::Range;

use super::elements::has_only_stored_elements;
use crate::model::builtins::array::array_like::{ArrayLike, Direction};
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

fn skip(indices: &mut Range<u64>, count: u64, direction: Direction) -> Option<()> {
    match direction {
        Direction::Ascending => indices.start += count,
        Direction::Descending => indices.end -= count,
    }
    Some(())
}

pub(crate) fn skip_holes(_: &Agent, object: &Object, indices: &mut Range<u64>, direction: Direction) -> Option<()> {
    skip(indices, holes_ahead(object, indices, direction)?, direction)
}

pub(crate) fn skip_holes_that_move_onto_holes(
    _: &Agent,
    object: &Object,
    from: &mut Range<u64>,
    destination: impl Fn(u64) -> u64,
    direction: Direction,
) -> Option<()> {
    let moving = holes_ahead(object, from, direction)?;
    skip(
        from,
        moving.min(holes_ahead(object, &(destination(from.start)..destination(from.end)), direction)?),
        direction,
    )
}

/// For `reverse`, whose next pair is the first of `lowers` and the index below `upper`.
pub(crate) fn skip_facing_holes(_: &Agent, object: &Object, lowers: &mut Range<u64>, upper: u64) -> Option<()> {
    let above = holes_ahead(object, lowers, Direction::Ascending)?;
    skip(lowers, above.min(holes_ahead(object, &(0..upper), Direction::Descending)?), Direction::Ascending)
}

pub(crate) fn join_sparse(
    agent: &mut Agent,
    array: &ArrayLike,
    separator: &JsString,
    convert: impl Fn(&mut Agent, &Value) -> Completion<JsString>,
) -> Option<Completion<Value>> {
    (array.object.as_exotic().is_none() && (array.object.dense_len() as u64) < array.length).then(|| {
        let (mut result, mut indices, mut separators) = (Text::default(), 0..array.length, 0);
        while let Some(index) = indices.next() {
            let element = get_element(agent, &array.object, index)?;
            if !element.is_nullish() {
                result.push_repeated(agent, separator.units(), index - std::mem::replace(&mut separators, index))?;
                let string = convert(agent, &element)?;
                result.push_units(agent, string.units())?;
            }
            skip_holes(agent, &array.object, &mut indices, Direction::Ascending);
        }
        result.push_repeated(agent, separator.units(), array.length - 1 - separators)?;
        Ok(result.finish().into())
    })
}
