//! ArrayBuffer objects (25.1).

mod operations;
pub(crate) mod shared;
pub(crate) mod values;

pub(crate) use self::operations::*;
pub(crate) use self::shared::is_shared_array_buffer;

use std::rc::Rc;

use super::data_view::DataView;
use crate::ground::heap::traced;
use crate::model::events::{builtin, operation, shown_as, spec};
use crate::model::execution::intrinsic::{getter, link, method, prototype, species, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{construct, same_value, species_constructor, to_clamped_range, to_index};
use crate::model::types::data_block::{DataBlock, copy_data_block_bytes};
use crate::model::types::{Abrupt, Completion, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-arraybuffer-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "ArrayBuffer",
    1,
    construct_buffer,
    &[prototype(&PROTOTYPE), method("isView", 1, is_view), species(species_getter)],
);

/// <https://tc39.es/ecma262/#sec-properties-of-the-arraybuffer-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "ArrayBuffer.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        getter("byteLength", byte_length),
        getter("detached", detached),
        getter("maxByteLength", max_byte_length),
        getter("resizable", resizable),
        method("resize", 1, resize),
        method("slice", 2, slice),
        method("transfer", 0, transfer),
        method("transferToFixedLength", 0, transfer_to_fixed_length),
        to_string_tag("ArrayBuffer"),
    ],
);

/// The slots of either kind of buffer.
///
/// <https://tc39.es/ecma262/#sec-properties-of-the-arraybuffer-instances>
pub(crate) struct ArrayBuffer(pub(crate) Rc<DataBlock>);
traced!(ArrayBuffer {});

impl ArrayBuffer {
    /// The first bytes in hexadecimal, as `<00 ff ... 8 more bytes>`.
    pub(crate) fn preview(&self, limit: usize) -> String {
        self.0.with_bytes(|bytes| {
            let mut parts: Vec<_> = bytes.iter().take(limit).map(|byte| format!("{byte:02x}")).collect();
            let more = bytes.len() - parts.len();
            parts.extend((more > 0).then(|| format!("... {more} more byte{}", if more == 1 { "" } else { "s" })));
            format!("<{}>", parts.join(" "))
        })
    }
}

impl InternalSlots for ArrayBuffer {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        const DESCRIBED_BYTES: usize = 64;
        let data = if self.0.is_detached() {
            SlotView::Value(Value::Null)
        } else {
            SlotView::Text(self.preview(DESCRIBED_BYTES))
        };
        let mut slots =
            vec![("ArrayBufferData", data), ("ArrayBufferByteLength", SlotView::Value(self.0.byte_length().into()))];
        slots.extend(self.0.max_byte_length.map(|max| ("ArrayBufferMaxByteLength", SlotView::Value(max.into()))));
        slots
    }
}

/// A buffer of the current realm, of whichever kind the block is.
pub(crate) fn create_buffer(agent: &Agent, block: Rc<DataBlock>) -> Object {
    let prototype = if block.is_shared() { &shared::PROTOTYPE } else { &PROTOTYPE };
    Object::inheriting(agent, prototype, ObjectKind::slots(ArrayBuffer(block)))
}

/// A TypeError if the block is detached. It announces nothing.
pub(crate) fn require_attached(agent: &Agent, block: &DataBlock) -> Completion<()> {
    if block.is_detached() { Err(detached_error(agent)) } else { Ok(()) }
}

#[spec(builtin, "get ArrayBuffer [ %Symbol.species% ]", "sec-get-arraybuffer-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}

/// An object that is known to be a buffer of either kind.
#[derive(Clone, Copy)]
pub(crate) struct Buffer<'a> {
    pub(crate) object: &'a Object,
    pub(crate) block: &'a Rc<DataBlock>,
}

shown_as! {
    Buffer<'_> => |buffer| buffer.object;
}

impl<'a> Buffer<'a> {
    /// For what an operation has just allocated.
    pub(crate) fn of(object: &'a Object) -> Self {
        Buffer { object, block: &object.slots::<ArrayBuffer>().expect("it was made as a buffer").0 }
    }
}

/// RequireInternalSlot for \[\[ArrayBufferData]], and a TypeError if IsSharedArrayBuffer says yes.
#[inline]
pub(crate) fn require_array_buffer<'a>(agent: &Agent, value: &'a Value) -> Completion<Buffer<'a>> {
    let (object, ArrayBuffer(block)) = require_internal_slot(agent, value, "an ArrayBuffer")?;
    let buffer = Buffer { object, block };
    if is_shared_array_buffer(agent, buffer) {
        return Err(agent.type_error(format_args!("{value} is not an ArrayBuffer")));
    }
    Ok(buffer)
}

#[spec(builtin, "ArrayBuffer", "sec-arraybuffer-length")]
fn construct_buffer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let byte_length = to_index(agent, &arguments[0])?;
    let max_byte_length = get_array_buffer_max_byte_length_option(agent, &arguments[1])?;
    allocate_array_buffer(agent, new_target, byte_length, Some(max_byte_length)).map(Value::Object)
}

#[spec(builtin, "ArrayBuffer.isView", "sec-arraybuffer.isview")]
fn is_view(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Value::Object(object) = &arguments[0] else { return Ok(false.into()) };
    Ok((object.slots::<TypedArray>().is_some() || object.slots::<DataView>().is_some()).into())
}

#[spec(builtin, "get ArrayBuffer.prototype.byteLength", "sec-get-arraybuffer.prototype.bytelength")]
fn byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let buffer = require_array_buffer(agent, arguments.this)?;
    if is_detached_buffer(agent, buffer) {
        return Ok(0.into());
    }
    Ok(buffer.block.byte_length().into())
}

#[spec(builtin, "get ArrayBuffer.prototype.detached", "sec-get-arraybuffer.prototype.detached")]
fn detached(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let buffer = require_array_buffer(agent, arguments.this)?;
    Ok(is_detached_buffer(agent, buffer).into())
}

#[spec(builtin, "get ArrayBuffer.prototype.maxByteLength", "sec-get-arraybuffer.prototype.maxbytelength")]
fn max_byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let buffer = require_array_buffer(agent, arguments.this)?;
    if is_detached_buffer(agent, buffer) {
        return Ok(0.into());
    }
    let is_fixed_length = is_fixed_length_array_buffer(agent, buffer);
    Ok(if is_fixed_length { buffer.block.byte_length() } else { buffer.block.max_byte_length.unwrap_or(0) }.into())
}

#[spec(builtin, "get ArrayBuffer.prototype.resizable", "sec-get-arraybuffer.prototype.resizable")]
fn resizable(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let buffer = require_array_buffer(agent, arguments.this)?;
    Ok((!is_fixed_length_array_buffer(agent, buffer)).into())
}

#[spec(builtin, "ArrayBuffer.prototype.resize", "sec-arraybuffer.prototype.resize")]
fn resize(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (buffer, max_byte_length) = require_max_byte_length(agent, arguments.this, "a resizable ArrayBuffer")?;
    if is_shared_array_buffer(agent, buffer) {
        return Err(agent.type_error(format_args!("{} is not an ArrayBuffer", arguments.this)));
    }
    let new_byte_length = to_index(agent, &arguments[0])?;
    require_not_detached(agent, buffer)?;
    require_at_most(agent, new_byte_length, Some(max_byte_length))?;
    host_resize_array_buffer(agent, buffer, new_byte_length as usize)?;
    Ok(Value::Undefined)
}

/// It always handles the request, in place, so that a run of small steps takes linear time.
#[spec(operation, "HostResizeArrayBuffer", "sec-hostresizearraybuffer", gives = |_| word("handled"))]
fn host_resize_array_buffer(agent: &Agent, buffer: Buffer<'_>, new_byte_length: usize) -> Completion<()> {
    buffer.block.resize(agent, new_byte_length).map(drop)
}

#[spec(builtin, "ArrayBuffer.prototype.slice", "sec-arraybuffer.prototype.slice")]
fn slice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let buffer = require_array_buffer(agent, arguments.this)?;
    require_not_detached(agent, buffer)?;
    let range = to_clamped_range(agent, &arguments[0], &arguments[1], buffer.block.byte_length() as u64)?;
    let (first, new_length) = (range.start as usize, (range.end - range.start) as usize);
    let constructor = species_constructor(agent, buffer.object, agent.intrinsic(&CONSTRUCTOR))?;
    let new = construct(agent, &constructor, &[new_length.into()], None)?.into();
    let new_buffer = require_array_buffer(agent, &new)?;
    require_not_detached(agent, new_buffer)?;
    if same_value(agent, &new, arguments.this) || new_buffer.block.byte_length() < new_length {
        return Err(unfit_species(agent, &constructor, new_length));
    }
    require_not_detached(agent, buffer)?;
    let current_length = buffer.block.byte_length();
    if first < current_length {
        copy_data_block_bytes(agent, new_buffer.block, 0, buffer.block, first, new_length.min(current_length - first))?;
    }
    Ok(new)
}

fn unfit_species(agent: &Agent, constructor: &Object, length: usize) -> Abrupt {
    agent.type_error(format_args!("{constructor} must make a new buffer of at least {length} bytes"))
}

#[spec(builtin, "ArrayBuffer.prototype.transfer", "sec-arraybuffer.prototype.transfer")]
fn transfer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    array_buffer_copy_and_detach(agent, arguments.this, &arguments[0], Resizability::PreserveResizability)
        .map(Value::Object)
}

#[spec(builtin, "ArrayBuffer.prototype.transferToFixedLength", "sec-arraybuffer.prototype.transfertofixedlength")]
fn transfer_to_fixed_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    array_buffer_copy_and_detach(agent, arguments.this, &arguments[0], Resizability::FixedLength).map(Value::Object)
}
