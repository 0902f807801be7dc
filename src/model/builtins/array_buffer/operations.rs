//! The operations on buffers as a whole (25.1.3.1 to 25.1.3.9).

use std::rc::Rc;

use super::shared::is_growable_shared_array_buffer;
use super::values::Order;
use super::{ArrayBuffer, Buffer, CONSTRUCTOR, PROTOTYPE, require_array_buffer};
use crate::model::door::shortcut;
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Object, ObjectKind};
use crate::model::operations::{get, to_index};
use crate::model::types::data_block::{DataBlock, copy_data_block_bytes, create_byte_data_block, require_byte_length};
use crate::model::types::{Abrupt, Completion, Value, key};

/// The outer `None` is an argument that is not present, and the inner one is ~empty~.
#[spec(operation, "AllocateArrayBuffer"(constructor, byte_length, optional(&max_byte_length.map(|max| or_empty(&max)))), "sec-allocatearraybuffer")]
pub(crate) fn allocate_array_buffer(
    agent: &mut Agent,
    constructor: &Object,
    byte_length: u64,
    max_byte_length: Option<Option<u64>>,
) -> Completion<Object> {
    let max_byte_length = max_byte_length.flatten();
    require_at_most(agent, byte_length, max_byte_length)?;
    shortcut!(buffers::allocate_plain(agent, constructor, byte_length, max_byte_length));
    let data = Rc::new(DataBlock::from_bytes(Vec::new(), max_byte_length.map(|max| max as usize)));
    let object =
        ordinary_create_from_constructor(agent, constructor, &PROTOTYPE, ObjectKind::slots(ArrayBuffer(data.clone())))?;
    data.set_bytes(create_byte_data_block(agent, byte_length)?);
    if let Some(max_byte_length) = max_byte_length {
        require_byte_length(agent, max_byte_length)?;
    }
    Ok(object)
}

pub(super) fn require_at_most(agent: &Agent, length: u64, max_byte_length: Option<u64>) -> Completion<()> {
    match max_byte_length {
        Some(max) if length > max => {
            Err(agent.range_error(format_args!("A length of {length} is more than the maxByteLength of {max}")))
        }
        _ => Ok(()),
    }
}

/// RequireInternalSlot for \[\[ArrayBufferMaxByteLength]], which only some buffers have. It gives that too.
#[spec(operation, "RequireInternalSlot"(value, text("[[ArrayBufferMaxByteLength]]")), "sec-requireinternalslot", gives = unused)]
pub(super) fn require_max_byte_length<'a>(
    agent: &Agent,
    value: &'a Value,
    expected: &str,
) -> Completion<(Buffer<'a>, u64)> {
    let Some((object, ArrayBuffer(block))) = value.as_object().and_then(|object| Some((object, object.slots()?)))
    else {
        return Err(agent.type_error(format_args!("{value} is not {expected}")));
    };
    match block.max_byte_length {
        Some(max) => Ok((Buffer { object, block }, max as u64)),
        None => Err(agent.type_error("This buffer has a fixed length: it was made without maxByteLength")),
    }
}

#[spec(operation, "ArrayBufferByteLength", "sec-arraybufferbytelength")]
#[inline]
pub(crate) fn array_buffer_byte_length(agent: &Agent, buffer: Buffer<'_>, order: Order) -> usize {
    if is_growable_shared_array_buffer(agent, buffer)
        && let Some(shared) = &buffer.block.shared
    {
        // There is no block for the length. It is that of the bytes, which every agent reads under their lock.
        return shared.lock().bytes.len();
    }
    buffer.block.byte_length()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Resizability {
    PreserveResizability,
    FixedLength,
}

shown_as! {
    Resizability => |resizability| variant_word(resizability);
}

#[spec(operation, "ArrayBufferCopyAndDetach", "sec-arraybuffercopyanddetach")]
pub(super) fn array_buffer_copy_and_detach(
    agent: &mut Agent,
    value: &Value,
    new_length: &Value,
    resizability: Resizability,
) -> Completion<Object> {
    let buffer = require_array_buffer(agent, value)?;
    let new_byte_length =
        if new_length.is_undefined() { buffer.block.byte_length() as u64 } else { to_index(agent, new_length)? };
    require_not_detached(agent, buffer)?;
    let stays_resizable =
        resizability == Resizability::PreserveResizability && !is_fixed_length_array_buffer(agent, buffer);
    let new_max_byte_length = buffer.block.max_byte_length.filter(|_| stays_resizable).map(|max| max as u64);
    shortcut!(buffers::move_bytes(agent, buffer.block, new_byte_length, new_max_byte_length));
    let new_buffer =
        allocate_array_buffer(agent, &agent.intrinsic(&CONSTRUCTOR), new_byte_length, Some(new_max_byte_length))?;
    let copy_length = buffer.block.byte_length().min(new_byte_length as usize);
    copy_data_block_bytes(agent, Buffer::of(&new_buffer).block, 0, buffer.block, 0, copy_length)?;
    detach_array_buffer(agent, buffer);
    Ok(new_buffer)
}

#[spec(operation, "IsDetachedBuffer", "sec-isdetachedbuffer")]
#[inline]
pub(crate) fn is_detached_buffer(agent: &Agent, buffer: Buffer<'_>) -> bool {
    buffer.block.is_detached()
}

/// A TypeError if IsDetachedBuffer says yes.
#[inline]
pub(crate) fn require_not_detached(agent: &Agent, buffer: Buffer<'_>) -> Completion<()> {
    if is_detached_buffer(agent, buffer) { Err(detached_error(agent)) } else { Ok(()) }
}

pub(super) fn detached_error(agent: &Agent) -> Abrupt {
    agent.type_error("The ArrayBuffer has been detached")
}

/// No buffer here has a detach key.
#[spec(operation, "DetachArrayBuffer", "sec-detacharraybuffer")]
pub(crate) fn detach_array_buffer(agent: &Agent, buffer: Buffer<'_>) {
    buffer.block.detach();
}

#[spec(operation, "CloneArrayBuffer", "sec-clonearraybuffer")]
pub(crate) fn clone_array_buffer(
    agent: &mut Agent,
    source: Buffer<'_>,
    byte_offset: usize,
    length: usize,
) -> Completion<Object> {
    let target = allocate_array_buffer(agent, &agent.intrinsic(&CONSTRUCTOR), length as u64, None)?;
    copy_data_block_bytes(agent, Buffer::of(&target).block, 0, source.block, byte_offset, length)?;
    Ok(target)
}

#[spec(operation, "GetArrayBufferMaxByteLengthOption", "sec-getarraybuffermaxbytelengthoption", gives = or_empty)]
pub(super) fn get_array_buffer_max_byte_length_option(agent: &mut Agent, options: &Value) -> Completion<Option<u64>> {
    let Value::Object(options) = options else { return Ok(None) };
    let max_byte_length = get(agent, options, key!("maxByteLength"))?;
    (!max_byte_length.is_undefined()).then(|| to_index(agent, &max_byte_length)).transpose()
}

#[spec(operation, "IsFixedLengthArrayBuffer", "sec-isfixedlengtharraybuffer")]
#[inline]
pub(crate) fn is_fixed_length_array_buffer(agent: &Agent, buffer: Buffer<'_>) -> bool {
    buffer.block.is_fixed_length()
}
