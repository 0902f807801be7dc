//! SharedArrayBuffer objects (25.2).

use std::rc::Rc;

use super::values::Order;
use super::{
    ArrayBuffer, Buffer, array_buffer_byte_length, get_array_buffer_max_byte_length_option,
    is_fixed_length_array_buffer, require_at_most, require_max_byte_length, unfit_species,
};
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{getter, link, method, prototype, species, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::{ordinary_create_from_constructor, require_internal_slot};
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{construct, species_constructor, to_clamped_range, to_index};
use crate::model::types::data_block::{
    DataBlock, SharedDataBlock, copy_data_block_bytes, create_shared_byte_data_block, require_byte_length,
};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-sharedarraybuffer-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("SharedArrayBuffer", 1, construct_buffer, &[prototype(&PROTOTYPE), species(species_getter)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-sharedarraybuffer-prototype-object>
pub(super) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "SharedArrayBuffer.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        getter("byteLength", byte_length),
        method("grow", 1, grow),
        getter("growable", growable),
        getter("maxByteLength", max_byte_length),
        method("slice", 2, slice),
        to_string_tag("SharedArrayBuffer"),
    ],
);

#[spec(builtin, "get SharedArrayBuffer [ %Symbol.species% ]", "sec-sharedarraybuffer-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}

#[spec(operation, "AllocateSharedArrayBuffer"(constructor, byte_length, or_empty(&max_byte_length)), "sec-allocatesharedarraybuffer")]
fn allocate_shared_array_buffer(
    agent: &mut Agent,
    constructor: &Object,
    byte_length: u64,
    max_byte_length: Option<u64>,
) -> Completion<Object> {
    require_at_most(agent, byte_length, max_byte_length)?;
    let data = Rc::new(DataBlock::from_shared(SharedDataBlock::default(), max_byte_length.map(|max| max as usize)));
    let object =
        ordinary_create_from_constructor(agent, constructor, &PROTOTYPE, ObjectKind::slots(ArrayBuffer(data.clone())))?;
    // A growable block takes its memory as it grows, and its length is that of its bytes.
    require_byte_length(agent, max_byte_length.unwrap_or(byte_length))?;
    data.set_bytes(create_shared_byte_data_block(agent, byte_length)?);
    Ok(object)
}

#[spec(operation, "IsSharedArrayBuffer", "sec-issharedarraybuffer")]
#[inline]
pub(crate) fn is_shared_array_buffer(agent: &Agent, buffer: Buffer<'_>) -> bool {
    buffer.block.is_shared()
}

#[spec(operation, "IsGrowableSharedArrayBuffer", "sec-isgrowablesharedarraybuffer")]
#[inline]
pub(super) fn is_growable_shared_array_buffer(agent: &Agent, buffer: Buffer<'_>) -> bool {
    is_shared_array_buffer(agent, buffer) && !buffer.block.is_fixed_length()
}

/// It always handles the request, in one step under the block's lock.
#[spec(operation, "HostGrowSharedArrayBuffer"(buffer, new_byte_length), "sec-hostgrowsharedarraybuffer", gives = |_| word("handled"))]
fn host_grow_shared_array_buffer(
    agent: &Agent,
    buffer: Buffer<'_>,
    new_byte_length: u64,
    max_byte_length: u64,
) -> Completion<()> {
    require_at_most(agent, new_byte_length, Some(max_byte_length))?;
    if !buffer.block.resize(agent, new_byte_length as usize)? {
        return Err(agent.range_error("A SharedArrayBuffer cannot shrink"));
    }
    Ok(())
}

/// RequireInternalSlot for \[\[ArrayBufferData]], and a TypeError if IsSharedArrayBuffer says no.
pub(crate) fn require_shared_array_buffer<'a>(agent: &Agent, value: &'a Value) -> Completion<Buffer<'a>> {
    let (object, ArrayBuffer(block)) = require_internal_slot(agent, value, "a SharedArrayBuffer")?;
    require_shared(agent, Buffer { object, block })
}

fn require_shared<'a>(agent: &Agent, buffer: Buffer<'a>) -> Completion<Buffer<'a>> {
    if !is_shared_array_buffer(agent, buffer) {
        return Err(agent.type_error(format_args!("{} is not a SharedArrayBuffer", buffer.object)));
    }
    Ok(buffer)
}

#[spec(builtin, "SharedArrayBuffer", "sec-sharedarraybuffer-length")]
fn construct_buffer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let byte_length = to_index(agent, &arguments[0])?;
    let max_byte_length = get_array_buffer_max_byte_length_option(agent, &arguments[1])?;
    allocate_shared_array_buffer(agent, new_target, byte_length, max_byte_length).map(Value::Object)
}

#[spec(builtin, "get SharedArrayBuffer.prototype.byteLength", "sec-get-sharedarraybuffer.prototype.bytelength")]
fn byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let buffer = require_shared_array_buffer(agent, arguments.this)?;
    Ok(array_buffer_byte_length(agent, buffer, Order::SeqCst).into())
}

#[spec(builtin, "SharedArrayBuffer.prototype.grow", "sec-sharedarraybuffer.prototype.grow")]
fn grow(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (buffer, max_byte_length) = require_max_byte_length(agent, arguments.this, "a growable SharedArrayBuffer")?;
    require_shared(agent, buffer)?;
    let new_byte_length = to_index(agent, &arguments[0])?;
    host_grow_shared_array_buffer(agent, buffer, new_byte_length, max_byte_length)?;
    Ok(Value::Undefined)
}

#[spec(builtin, "get SharedArrayBuffer.prototype.growable", "sec-get-sharedarraybuffer.prototype.growable")]
fn growable(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let buffer = require_shared_array_buffer(agent, arguments.this)?;
    Ok((!is_fixed_length_array_buffer(agent, buffer)).into())
}

#[spec(builtin, "get SharedArrayBuffer.prototype.maxByteLength", "sec-get-sharedarraybuffer.prototype.maxbytelength")]
fn max_byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let buffer = require_shared_array_buffer(agent, arguments.this)?;
    let is_fixed_length = is_fixed_length_array_buffer(agent, buffer);
    Ok(if is_fixed_length { buffer.block.byte_length() } else { buffer.block.max_byte_length.unwrap_or(0) }.into())
}

#[spec(builtin, "SharedArrayBuffer.prototype.slice", "sec-sharedarraybuffer.prototype.slice")]
fn slice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let buffer = require_shared_array_buffer(agent, arguments.this)?;
    let length = array_buffer_byte_length(agent, buffer, Order::SeqCst);
    let range = to_clamped_range(agent, &arguments[0], &arguments[1], length as u64)?;
    let (first, new_length) = (range.start as usize, (range.end - range.start) as usize);
    let constructor = species_constructor(agent, buffer.object, agent.intrinsic(&CONSTRUCTOR))?;
    let new = construct(agent, &constructor, &[new_length.into()], None)?.into();
    let new_buffer = require_shared_array_buffer(agent, &new)?;
    if new_buffer.block.is_same_memory(buffer.block)
        || array_buffer_byte_length(agent, new_buffer, Order::SeqCst) < new_length
    {
        return Err(unfit_species(agent, &constructor, new_length));
    }
    copy_data_block_bytes(agent, new_buffer.block, 0, buffer.block, first, new_length)?;
    Ok(new)
}
