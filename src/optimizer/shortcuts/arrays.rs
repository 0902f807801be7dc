//! Array methods that work on the stored elements as a whole.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::Range;

use super::elements::{add_element, growable_length, has_only_stored_elements, plain_element};
use crate::model::builtins::array::CONSTRUCTOR;
use crate::model::builtins::array::array_like::{Holes, Indices};
use crate::model::builtins::array::searching::NOT_FOUND;
use crate::model::builtins::array::sorting::merge_sort;
use crate::model::execution::Agent;
use crate::model::objects::array::{ArrayLength, array_create, array_of};
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::{Object, ObjectKind};
use crate::model::operations::{get, has_property, to_string};
use crate::model::types::{Completion, Value};

pub(crate) use super::holes::{join_sparse, skip_facing_holes, skip_holes, skip_holes_that_move_onto_holes};

/// `None` is a hole. Holes at the end may not be stored at all.
type Stored = VecDeque<Option<Value>>;

#[inline(always)]
pub(crate) fn length(_: &Agent, object: &Object) -> Option<Completion<u64>> {
    Some(Ok(object.as_array()?.get().into()))
}

#[inline]
pub(crate) fn construct_plain(agent: &mut Agent, constructor: &Object, length: u64) -> Option<Completion<Object>> {
    agent.realm().is_intrinsic(constructor, &CONSTRUCTOR).then(|| array_create(agent, length, None))
}

/// Lets `edit` rearrange the elements, of which it needs the first `reach` to be stored, and sets the length.
#[inline]
fn edit<T>(array: &Object, length: u64, reach: u64, new_length: u64, edit: impl FnOnce(&mut Stored) -> T) -> Option<T> {
    let property = growable_length(array).filter(|property| u64::from(property.get()) == length)?;
    let new_length = u32::try_from(new_length).ok().filter(|_| has_only_stored_elements(array))?;
    let edited = array.edit_dense(|elements| (elements.len() as u64 >= reach).then(|| edit(elements)))?;
    edited.inspect(|_| property.set(new_length))
}

#[inline]
pub(crate) fn push(agent: &Agent, array: &Object, length: u64, items: &[Value]) -> Option<Completion<Value>> {
    let new_length = length + items.len() as u64;
    edit(array, length, length, new_length, |elements| {
        items.iter().for_each(|item| elements.push_back(Some(item.clone())))
    })?;
    Some(agent.burn(items.len() as u64).map(|()| new_length.into()))
}

/// `push` of one item, which gives the new length. The full operation decides whether a long array may grow.
#[inline]
pub(super) fn add_last(array: &Object, item: &Value) -> Option<u32> {
    let length = array.as_array()?.get();
    add_element(array, length as usize, item).map(|()| length + 1)
}

#[inline]
pub(super) fn remove_last(array: &Object) -> Option<Value> {
    let length = array.as_array().filter(|length| length.is_writable())?;
    let is_there =
        |elements: &Stored| elements.len() == length.get() as usize && matches!(elements.back(), Some(Some(_)));
    let last = array.edit_dense(|elements| if is_there(elements) { elements.pop_back()? } else { None })??;
    length.set(length.get() - 1);
    Some(last)
}

#[inline]
pub(super) fn remove_first(array: &Object) -> Option<Value> {
    let length = u64::from(array.as_array()?.get());
    Some(edit(array, length, 1, length.checked_sub(1)?, Stored::pop_front)?.flatten().unwrap_or_default())
}

/// An assignment to the `length` of a dense array.
pub(crate) fn set_length(array: &Object, value: &Value) -> Option<()> {
    let &Value::Integer(new) = value else { return None };
    let (length, new) = (array.as_array().filter(|length| length.is_writable())?, u32::try_from(new).ok()?);
    if new < length.get() {
        (!array.has_sparse_elements()).then(|| array.truncate_elements(new))?;
    }
    length.set(new);
    Some(())
}

#[inline]
pub(crate) fn pop(_: &Agent, array: &Object) -> Option<Completion<Value>> {
    remove_last(array).map(Ok)
}

#[inline]
pub(crate) fn shift(_: &Agent, array: &Object) -> Option<Completion<Value>> {
    remove_first(array).map(Ok)
}

pub(crate) fn unshift(agent: &Agent, array: &Object, length: u64, items: &[Value]) -> Option<Completion<Value>> {
    let new_length = length + items.len() as u64;
    edit(array, length, 0, new_length, |elements| {
        items.iter().rev().for_each(|item| elements.push_front(Some(item.clone())))
    })?;
    Some(agent.burn(items.len() as u64).map(|()| new_length.into()))
}

/// What is left to do once `result` has the deleted elements.
pub(crate) fn splice(
    agent: &Agent,
    array: &Object,
    length: u64,
    deleted: Range<u64>,
    items: &[Value],
    result: &Object,
) -> Option<Completion<Value>> {
    let new_length = length - (deleted.end - deleted.start) + items.len() as u64;
    let stored_range = deleted.start as usize..deleted.end as usize;
    let moved = edit(array, length, deleted.end, new_length, |elements| splice_stored(elements, stored_range, items))?;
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

pub(crate) fn reverse(agent: &Agent, array: &Object, length: u64) -> Option<Completion<Value>> {
    edit(array, length, length, length, |elements| elements.make_contiguous().reverse())?;
    Some(agent.burn(length).map(|()| array.into()))
}

/// `Array(n).fill(value)`, or a fill within what is stored.
pub(crate) fn fill(agent: &Agent, array: &Object, indices: &Range<u64>, value: &Value) -> Option<Completion<Value>> {
    growable_length(array).filter(|length| indices.end <= length.get().into() && has_only_stored_elements(array))?;
    let stored = indices.start as usize..indices.end as usize;
    if indices.start == 0 && array.has_no_elements() {
        return Some(pay_for_elements(agent, indices.end).map(|()| {
            array.edit_dense(|elements| elements.resize(stored.end, Some(value.clone())));
            array.into()
        }));
    }
    (stored.end <= array.dense_len()).then_some(())?;
    array.edit_dense(|elements| elements.range_mut(stored).for_each(|element| *element = Some(value.clone())))?;
    Some(agent.burn(indices.end - indices.start).map(|()| array.into()))
}

fn pay_for_elements(agent: &Agent, count: u64) -> Completion<()> {
    agent.burn(count)?;
    agent.reserve((count as usize).saturating_mul(size_of::<Value>()))
}

/// Copies in one go the plain elements that `indices` begins with, if `target` ends at `start`, and moves past them.
/// It answers only with a halt: the caller's loop does whatever is left.
pub(crate) fn copy_run<T>(
    agent: &Agent,
    source: &Object,
    indices: &mut Indices,
    target: &Object,
    start: u64,
) -> Option<Completion<T>> {
    let length = growable_length(target).filter(|_| source != target && source.as_exotic().is_none())?;
    let first = indices.range.start;
    let stored = indices.range.end.min(source.dense_len() as u64).saturating_sub(first);
    let count = stored.min(u64::from(u32::MAX).saturating_sub(start));
    (count > 0 && target.dense_len() as u64 == start).then_some(())?;
    if let Err(halt) = pay_for_elements(agent, count) {
        return Some(Err(halt));
    }
    let copy = |from: &Stored, to: &mut Stored| {
        to.reserve(count as usize);
        to.extend(from.range(first as usize..(first + count) as usize).take_while(|it| it.is_some()).cloned());
        length.set(length.get().max(to.len() as u32));
        to.len() as u64 - start
    };
    indices.range.start += source.read_dense(|from| target.edit_dense(|to| copy(from, to)))??;
    None
}

/// The same for `with`, which puts `value` at `index`.
pub(crate) fn copy_run_with<T>(
    agent: &Agent,
    source: &Object,
    indices: &mut Indices,
    target: &Object,
    index: u64,
    value: &Value,
) -> Option<Completion<T>> {
    let halt = copy_run(agent, source, indices, target, 0);
    target.overwrite_dense_element(index as usize, value);
    halt
}

pub(crate) fn includes(
    agent: &mut Agent,
    object: &Object,
    indices: &mut Indices,
    wanted: &Value,
) -> Option<Completion<Value>> {
    let found = position(agent, object, indices, Holes::ReadThrough, |element| wanted.is_same_but_for_zeros(element));
    Some(found.map(|index| index.is_some().into()))
}

pub(crate) fn index_of(
    agent: &mut Agent,
    object: &Object,
    indices: &mut Indices,
    wanted: &Value,
) -> Option<Completion<Value>> {
    let found = position(agent, object, indices, Holes::Skip, |element| wanted.strictly_equals(element));
    Some(found.map(|index| index.map_or(NOT_FOUND, Value::from)))
}

/// The index of the next element that `matches`. It scans what is stored densely, and passes over runs of holes.
#[inline]
fn position(
    agent: &mut Agent,
    object: &Object,
    indices: &mut Indices,
    holes: Holes,
    matches: impl Fn(&Value) -> bool,
) -> Completion<Option<u64>> {
    if object.as_exotic().is_none() {
        agent.burn(pass_mismatches(object, indices, &matches))?;
    }
    while let Some(index) = indices.next(agent)? {
        let element = match usize::try_from(index).ok().and_then(|index| plain_element(object, index)) {
            Some(element) => Some(element),
            None if holes == Holes::Skip && !has_property(agent, object, &index.into())? => None,
            None => Some(get(agent, object, &index.into())?),
        };
        match element {
            Some(element) if matches(&element) => return Ok(Some(index)),
            None | Some(Value::Undefined) => _ = skip_holes(agent, object, indices),
            Some(_) => {}
        }
    }
    Ok(None)
}

/// Moves past the dense elements that do not match, and gives their number.
#[inline]
fn pass_mismatches(object: &Object, indices: &mut Indices, matches: impl Fn(&Value) -> bool) -> u64 {
    let (mut rest, mut passed) = (indices.clone(), 0);
    object.read_dense(|elements| {
        let element = |index: u64| elements.get(usize::try_from(index).ok()?)?.as_ref();
        while rest.take().and_then(element).is_some_and(|value| !matches(value)) {
            indices.range = rest.range.clone();
            passed += 1;
        }
    });
    passed
}

/// The default order of `Array.prototype.sort`, with each item converted only once.
pub(crate) fn sort_by_text(
    agent: &mut Agent,
    object: &Object,
    items: &mut Vec<Value>,
    comparator: Option<&Object>,
) -> Option<Completion<Vec<Value>>> {
    let converts_silently = |item: &Value| !matches!(item, Value::Object(_) | Value::Symbol(_) | Value::Undefined);
    let is_by_text = comparator.is_none() && object.slots::<TypedArray>().is_none();
    (is_by_text && items.iter().all(converts_silently)).then(|| {
        let with_key = |item: Value| agent.burn(1).and_then(|()| Ok((to_string(agent, &item)?.into(), item)));
        let keyed: Vec<(Value, Value)> = take(items).into_iter().map(with_key).collect::<Completion<_>>()?;
        let sorted = merge_sort(agent, keyed, |_, (x, _), (y, _)| Ok(x.as_string() < y.as_string()))?;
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
