//! Array methods that work on the stored elements as a whole.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::Range;

use super::elements::{growable_length, has_only_stored_elements};
use crate::model::builtins::array::CONSTRUCTOR;
use crate::model::builtins::array::array_like::{ArrayLike, Holes, Walk};
use crate::model::builtins::array::sorting::merge_sort;
use crate::model::execution::Agent;
use crate::model::objects::array::{ArrayLength, array_create, array_of};
use crate::model::objects::{Object, ObjectKind};
use crate::model::operations::to_string;
use crate::model::types::{Completion, Value};

pub(crate) use super::holes::{join_sparse, skip_facing_holes, skip_holes, skip_holes_that_move_onto_holes};

/// `None` is a hole. Holes at the end may not be stored at all.
type Stored = VecDeque<Option<Value>>;

#[inline(always)]
pub(crate) fn length(_: &Agent, object: &Object) -> Option<Completion<u64>> {
    Some(Ok(object.as_array()?.get().into()))
}

/// Setting an array's `length` to what it is already.
#[inline(always)]
pub(crate) fn keep_length(_: &Agent, object: &Object, length: u64) -> Option<Completion<()>> {
    object.as_array().filter(|current| current.is_writable() && u64::from(current.get()) == length).map(|_| Ok(()))
}

#[inline]
pub(crate) fn construct_plain(agent: &mut Agent, constructor: &Object, length: u64) -> Option<Completion<Object>> {
    agent.realm().is_intrinsic(constructor, &CONSTRUCTOR).then(|| array_create(agent, length, None))
}

/// Lets `edit` rearrange the elements, of which it needs the first `reach` to be stored, and sets the length.
#[inline]
fn edit<T>(array: &ArrayLike, reach: u64, new_length: u64, edit: impl FnOnce(&mut Stored) -> T) -> Option<T> {
    let length = growable_length(&array.object).filter(|length| u64::from(length.get()) == array.length)?;
    let new_length = u32::try_from(new_length).ok().filter(|_| has_only_stored_elements(&array.object))?;
    let edited = array.object.edit_dense(|elements| (elements.len() as u64 >= reach).then(|| edit(elements)))?;
    edited.inspect(|_| length.set(new_length))
}

#[inline]
pub(crate) fn push(agent: &Agent, array: &ArrayLike, items: &[Value]) -> Option<Completion<Value>> {
    let length = array.length + items.len() as u64;
    edit(array, array.length, length, |elements| items.iter().for_each(|item| elements.push_back(Some(item.clone()))))?;
    Some(agent.burn(items.len() as u64).map(|()| length.into()))
}

#[inline]
pub(crate) fn pop(_: &Agent, array: &ArrayLike) -> Option<Completion<Value>> {
    Some(Ok(edit(array, array.length, array.length - 1, Stored::pop_back)?.flatten().unwrap_or_default()))
}

#[inline]
pub(crate) fn shift(_: &Agent, array: &ArrayLike) -> Option<Completion<Value>> {
    Some(Ok(edit(array, 1, array.length - 1, Stored::pop_front)?.flatten().unwrap_or_default()))
}

pub(crate) fn unshift(agent: &Agent, array: &ArrayLike, items: &[Value]) -> Option<Completion<Value>> {
    let length = array.length + items.len() as u64;
    edit(array, 0, length, |elements| items.iter().rev().for_each(|item| elements.push_front(Some(item.clone()))))?;
    Some(agent.burn(items.len() as u64).map(|()| length.into()))
}

/// What is left to do once `result` has the deleted elements.
pub(crate) fn splice(
    agent: &Agent,
    array: &ArrayLike,
    deleted: &Range<u64>,
    items: &[Value],
    result: &Object,
) -> Option<Completion<Value>> {
    let length = array.length - (deleted.end - deleted.start) + items.len() as u64;
    let stored_range = deleted.start as usize..deleted.end as usize;
    let moved = edit(array, deleted.end, length, |elements| splice_stored(elements, stored_range, items))?;
    Some(agent.burn(moved as u64).map(|()| result.into()))
}

/// Moves whichever end is shorter, and gives the amount of work that this took.
fn splice_stored(elements: &mut Stored, deleted: Range<usize>, items: &[Value]) -> usize {
    let replaced = items.len().min(deleted.len());
    let (at, inserted) = (deleted.start + replaced, &items[replaced..]);
    elements.range_mut(deleted.start..at).zip(items).for_each(|(element, item)| *element = Some(item.clone()));
    if items.len() == deleted.len() {
        return replaced;
    }
    elements.drain(at..deleted.end);
    if !inserted.is_empty() {
        elements.rotate_left(at);
        elements.extend(inserted.iter().cloned().map(Some));
        elements.rotate_right(at + inserted.len());
    }
    items.len() + at.min(elements.len() - at) / 16
}

pub(crate) fn reverse(agent: &Agent, array: &ArrayLike) -> Option<Completion<Value>> {
    edit(array, array.length, array.length, |elements| elements.make_contiguous().reverse())?;
    Some(agent.burn(array.length).map(|()| (&array.object).into()))
}

/// `Array(n).fill(value)`.
pub(crate) fn fill_empty(
    agent: &Agent,
    array: &Object,
    indices: &Range<u64>,
    value: &Value,
) -> Option<Completion<Value>> {
    growable_length(array).filter(|length| indices.start == 0 && indices.end <= length.get().into())?;
    (array.has_no_elements() && has_only_stored_elements(array)).then(|| {
        pay_for_elements(agent, indices.end)?;
        array.edit_dense(|elements| elements.resize(indices.end as usize, Some(value.clone())));
        Ok(array.into())
    })
}

fn pay_for_elements(agent: &Agent, count: u64) -> Completion<()> {
    agent.burn(count)?;
    agent.reserve((count as usize).saturating_mul(size_of::<Value>()))
}

/// Copies in one go the plain elements that `indices` begins with, if `target` ends at `start`. Gives their number.
pub(crate) fn append_run(
    agent: &Agent,
    source: &Object,
    indices: &Range<u64>,
    target: &Object,
    start: u64,
) -> Option<Completion<u64>> {
    let length = growable_length(target).filter(|_| source != target && source.as_exotic().is_none())?;
    let stored = indices.end.min(source.dense_len() as u64).saturating_sub(indices.start);
    let count = stored.min(u64::from(u32::MAX).saturating_sub(start));
    (count > 0 && target.dense_len() as u64 == start).then_some(())?;
    if let Err(halt) = pay_for_elements(agent, count) {
        return Some(Err(halt));
    }
    let copy = |from: &Stored, to: &mut Stored| {
        to.reserve(count as usize);
        let run = from.range(indices.start as usize..(indices.start + count) as usize).take_while(|it| it.is_some());
        to.extend(run.cloned());
        length.set(length.get().max(to.len() as u32));
        Ok(to.len() as u64 - start)
    };
    source.read_dense(|from| target.edit_dense(|to| copy(from, to)))?
}

/// The index of the next element that `matches`. It scans what is stored densely, and passes over runs of holes.
#[inline]
pub(crate) fn position(
    agent: &mut Agent,
    walk: &mut Walk<'_>,
    matches: impl Fn(&Value) -> bool,
) -> Option<Completion<Option<u64>>> {
    walk.object.as_exotic().is_none().then(|| {
        agent.burn(pass_mismatches(walk, &matches))?;
        while let Some((index, value)) = walk.next(agent)? {
            if matches(&value) {
                return Ok(Some(index));
            }
            if walk.holes == Holes::ReadThrough && !matches(Value::UNDEFINED) {
                skip_holes(agent, walk.object, &mut walk.indices, walk.direction);
            }
        }
        Ok(None)
    })
}

/// Moves the walk past the dense elements that do not match, and gives their number.
#[inline]
fn pass_mismatches(walk: &mut Walk<'_>, matches: impl Fn(&Value) -> bool) -> u64 {
    let (mut rest, mut passed) = (walk.indices.clone(), 0);
    walk.object.read_dense(|elements| {
        let element = |index: u64| elements.get(usize::try_from(index).ok()?)?.as_ref();
        while walk.direction.take(&mut rest).and_then(element).is_some_and(|value| !matches(value)) {
            walk.indices = rest.clone();
            passed += 1;
        }
    });
    passed
}

/// The default order, with each item converted only once.
pub(crate) fn sort_by_text(
    agent: &mut Agent,
    items: &mut Vec<Value>,
    comparator: Option<&Object>,
) -> Option<Completion<Vec<Value>>> {
    let converts_silently = |item: &Value| !matches!(item, Value::Object(_) | Value::Symbol(_) | Value::Undefined);
    (comparator.is_none() && items.iter().all(converts_silently)).then(|| {
        let with_key = |item: Value| agent.burn(1).and_then(|()| Ok((to_string(agent, &item)?.into(), item)));
        let keyed: Vec<(Value, Value)> = take(items).into_iter().map(with_key).collect::<Completion<_>>()?;
        let sorted = merge_sort(agent, keyed, |agent, (x, _), (y, _)| {
            agent.burn(1).map(|()| x.as_string().cmp(&y.as_string()))
        })?;
        Ok(sorted.into_iter().map(|(_, item)| item).collect())
    })
}

/// Deletes the elements that a shorter length leaves out, all at once.
pub(crate) fn truncate(_: &Agent, array: &Object, length: u32) -> Option<()> {
    array.truncate_elements(length);
    Some(())
}

/// ArrayCreate, with the length in place from the start.
#[inline]
pub(crate) fn ready_made(agent: &Agent, length: u32, prototype: &Object) -> Option<Completion<Object>> {
    Some(Ok(Object::new(agent, Some(prototype.clone()), ObjectKind::Array(ArrayLength::new(length)))))
}

/// CreateArrayFromList, with the elements in place from the start.
#[inline]
pub(crate) fn of_list(agent: &Agent, values: &mut [Value]) -> Option<Object> {
    Some(array_of(agent, values.iter_mut().map(std::mem::take)))
}
