//! Typed array methods that work on the bytes where they lie.

use std::ops::Range;

use crate::model::builtins::array::array_like::Direction;
use crate::model::builtins::typed_array::transfer::Run;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::typed_array::{TypedArray, TypedArrayRef};
use crate::model::types::data_block::burn_bytes;
use crate::model::types::element_type::{ElementType, read_bits};
use crate::model::types::{Completion, StringBuilder, Value};

/// How many elements may be converted or moved for a unit of fuel.
const ELEMENTS_PER_FUEL: u64 = 16;

#[inline]
pub(crate) fn length(_: &Agent, array: &TypedArray) -> Option<Completion<Value>> {
    Some(Ok(array.length().into()))
}

#[inline]
pub(crate) fn length_in_bounds(agent: &Agent, array: &TypedArray) -> Option<Completion<u64>> {
    Some(array.require_length(agent).map(|length| length as u64))
}

#[inline]
fn whole_index(index: f64) -> Option<usize> {
    (f64::from(index as u32).to_bits() == index.to_bits()).then_some(index as usize)
}

#[inline]
pub(crate) fn get_element(_: &Agent, array: &TypedArray, index: f64) -> Option<Value> {
    Some(array.read_element(whole_index(index)?).unwrap_or_default())
}

#[inline]
pub(crate) fn set_element(_: &Agent, array: &TypedArray, index: f64, value: &Value) -> Option<Completion<()>> {
    array.write_number(whole_index(index)?, value).then_some(Ok(()))
}

/// It declines where the loop would read what it has written.
pub(crate) fn transfer_values(
    agent: &Agent,
    source: Run<'_>,
    target: Run<'_>,
    count: u64,
    direction: Direction,
) -> Option<Completion<()>> {
    let overtakes = direction == Direction::Ascending
        && source.buffer.block.is_same_memory(target.buffer.block)
        && (source.byte_index + 1..source.byte_index_of(count)).contains(&target.byte_index);
    (!overtakes).then(|| move_values(agent, source, target, count))
}

/// Copies as if through a clone of the source.
fn move_values(agent: &Agent, source: Run<'_>, target: Run<'_>, count: u64) -> Completion<()> {
    let from = source.byte_index..source.byte_index_of(count);
    if count == 0 {
        return Ok(());
    }
    if source.element_type == target.element_type {
        return target.buffer.block.copy_from(agent, target.byte_index, source.buffer.block, from);
    }
    agent.burn(count / ELEMENTS_PER_FUEL)?;
    let copy = source.buffer.block.to_vec(agent, from)?;
    target.buffer.block.with_bytes(|bytes| {
        let bytes = &mut bytes[target.byte_index..];
        for (index, value) in (0..count as usize).map_while(|index| source.element_type.load(&copy, index)).enumerate()
        {
            target.element_type.store(bytes, index, &value);
        }
    });
    Ok(())
}

/// Copies the first `length` elements of `source`, which are there and fit at `offset`.
pub(crate) fn copy(
    agent: &Agent,
    source: &TypedArray,
    target: &TypedArray,
    offset: usize,
    length: u64,
) -> Option<Completion<()>> {
    fn run_from(array: &TypedArray, index: usize) -> Run<'_> {
        let element_type = array.element_type;
        Run { buffer: array.buffer(), byte_index: array.byte_offset() + index * element_type.size(), element_type }
    }
    Some(move_values(agent, run_from(source, 0), run_from(target, offset), length))
}

/// `indices` lies inside the array, and `value` has been converted for it.
pub(crate) fn fill(
    agent: &Agent,
    array: TypedArrayRef<'_>,
    indices: Range<usize>,
    value: &Value,
) -> Option<Completion<Value>> {
    let size = array.element_type.size();
    let fill = |bytes: &mut [u8]| {
        let bytes = &mut bytes[indices.start * size..indices.end * size];
        array.element_type.store(bytes, 0, value);
        let mut filled = size;
        while filled < bytes.len() {
            bytes.copy_within(..filled.min(bytes.len() - filled), filled);
            filled = filled.saturating_mul(2);
        }
        array.object.into()
    };
    Some(burn_bytes(agent, indices.len() * size).map(|()| array.with_bytes(fill)))
}

pub(crate) fn reverse(agent: &Agent, array: TypedArrayRef<'_>, length: usize) -> Option<Completion<Value>> {
    let reverse = |bytes: &mut [u8]| match array.element_type.size() {
        1 => bytes[..length].reverse(),
        2 => bytes.as_chunks_mut::<2>().0[..length].reverse(),
        4 => bytes.as_chunks_mut::<4>().0[..length].reverse(),
        _ => bytes.as_chunks_mut::<8>().0[..length].reverse(),
    };
    Some(
        agent.burn(length as u64 / ELEMENTS_PER_FUEL).map(|()| array.with_bytes(reverse)).map(|()| array.object.into()),
    )
}

/// Sorts the elements of `source` into `target`, which may be the same array.
pub(crate) fn sort(
    agent: &Agent,
    source: &TypedArray,
    target: TypedArrayRef<'_>,
    length: u64,
    comparator: Option<&Object>,
) -> Option<Completion<Value>> {
    comparator.is_none().then_some(())?;
    let sort = |bytes: &mut [u8]| match target.element_type.size() {
        1 => sort_numerically::<1>(bytes, length as usize, target.element_type),
        2 => sort_numerically::<2>(bytes, length as usize, target.element_type),
        4 => sort_numerically::<4>(bytes, length as usize, target.element_type),
        _ => sort_numerically::<8>(bytes, length as usize, target.element_type),
    };
    let copied = copy(agent, source, &target, 0, length)?.and_then(|()| agent.burn(length));
    Some(copied.map(|()| target.with_bytes(sort)).map(|()| target.object.into()))
}

/// `toReversed`, into a new array of the same type and length.
pub(crate) fn copy_reversed(
    agent: &Agent,
    source: &TypedArray,
    target: TypedArrayRef<'_>,
) -> Option<Completion<Value>> {
    match copy(agent, source, &target, 0, target.length() as u64)? {
        Ok(()) => reverse(agent, target, target.length()),
        Err(halt) => Some(Err(halt)),
    }
}

/// `with`, unless a conversion has shrunk the source.
pub(crate) fn copy_with(
    agent: &Agent,
    source: &TypedArray,
    target: TypedArrayRef<'_>,
    index: usize,
    value: &Value,
) -> Option<Completion<Value>> {
    (target.length() <= source.length()).then_some(())?;
    Some(copy(agent, source, &target, 0, target.length() as u64)?.map(|()| {
        target.write_number(index, value);
        target.object.into()
    }))
}

pub(crate) fn write_bytes(_: &Agent, array: &TypedArray, new: &[u8]) -> Option<()> {
    array.with_bytes(|bytes| bytes.get_mut(..new.len()).map(|bytes| bytes.copy_from_slice(new)))
}

pub(crate) fn to_hex(_: &Agent, bytes: &[u8]) -> Option<Completion<Value>> {
    let digits = |byte: &u8| [byte >> 4, byte & 15].map(|nibble| b"0123456789abcdef"[usize::from(nibble)]);
    Some(Ok(StringBuilder::Latin1(bytes.iter().flat_map(digits).collect()).finish().into()))
}

/// Sorts the bytes where they lie, with -0 before +0 and NaN last.
fn sort_numerically<const SIZE: usize>(bytes: &mut [u8], length: usize, element_type: ElementType) {
    let elements = &mut bytes.as_chunks_mut::<SIZE>().0[..length];
    let sign = 1 << (8 * SIZE - 1);
    if matches!(element_type, ElementType::Float16 | ElementType::Float32 | ElementType::Float64) {
        let infinity = element_type.encode(&f64::INFINITY.into());
        elements.sort_unstable_by_key(|element| {
            let bits = read_bits(element);
            let magnitude = bits & !sign;
            if bits & sign == 0 || magnitude > infinity { magnitude.cast_signed() } else { !magnitude.cast_signed() }
        });
    } else {
        let bias = if element_type.is_unsigned() { 0 } else { sign };
        elements.sort_unstable_by_key(|element| read_bits(element) ^ bias);
    }
}
