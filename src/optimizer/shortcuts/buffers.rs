//! Making and moving buffers, and the accesses of a DataView that convert nothing.

use std::ops::Range;
use std::rc::Rc;

use crate::model::builtins::array_buffer::values::RawBytes;
use crate::model::builtins::array_buffer::{CONSTRUCTOR, create_buffer};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::view::View;
use crate::model::types::data_block::{DataBlock, require_byte_length};
use crate::model::types::element_type::ElementType;
use crate::model::types::{Completion, Value};

/// AllocateArrayBuffer, for a fixed length and the usual constructor.
#[inline]
pub(crate) fn allocate_plain(
    agent: &Agent,
    constructor: &Object,
    length: u64,
    max: Option<u64>,
) -> Option<Completion<Object>> {
    let is_plain = max.is_none() && agent.realm().is_intrinsic(constructor, &CONSTRUCTOR);
    is_plain.then(|| Ok(create_buffer(agent, Rc::new(DataBlock::create(agent, length, None)?))))
}

/// ArrayBufferCopyAndDetach, with no copy.
pub(crate) fn move_bytes(
    agent: &Agent,
    block: &DataBlock,
    length: u64,
    max: Option<u64>,
) -> Option<Completion<Object>> {
    max.is_none_or(|max| length <= max).then(|| {
        block.resize(agent, require_byte_length(agent, length)?)?;
        Ok(create_buffer(agent, Rc::new(DataBlock::from_bytes(block.detach(), max.map(|max| max as usize)))))
    })
}

pub(crate) fn read_bytes(agent: &Agent, block: &DataBlock, range: &Range<usize>) -> Option<Completion<Vec<u8>>> {
    Some(block.to_vec(agent, range.clone()))
}

/// Where in the buffer the `size` bytes at `index` of the view are, if they are there.
#[inline]
fn locate(view: &View, index: &Value, size: usize) -> Option<usize> {
    let &Value::Integer(index) = index else { return None };
    let (index, range) = (usize::try_from(index).ok()?, view.range()?);
    (index.checked_add(size)? <= range.len()).then(|| range.start + index)
}

#[inline]
pub(crate) fn get_view_value(
    _: &Agent,
    view: &View,
    index: &Value,
    is_little_endian: &Value,
    element_type: ElementType,
) -> Option<Completion<Value>> {
    let raw = RawBytes::read(&view.block, locate(view, index, element_type.size())?, element_type.size());
    Some(Ok(element_type.decode(raw.reversed_unless(is_little_endian.is_truthy()).bits())))
}

#[inline]
pub(crate) fn set_view_value(
    _: &Agent,
    view: &View,
    index: &Value,
    is_little_endian: &Value,
    element_type: ElementType,
    value: &Value,
) -> Option<Completion<Value>> {
    let mut bytes = [0; 8];
    element_type.store(&mut bytes, 0, value)?;
    let raw = RawBytes::new(u64::from_le_bytes(bytes), element_type.size());
    raw.reversed_unless(is_little_endian.is_truthy()).store(&view.block, locate(view, index, element_type.size())?);
    Some(Ok(Value::Undefined))
}
