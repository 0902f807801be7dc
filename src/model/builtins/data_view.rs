//! DataView objects (25.3).

use std::ops::Range;

use super::array_buffer::{ArrayBuffer, require_attached};
use crate::ground::heap::traced;
use crate::model::execution::intrinsic::{getter, link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::{get_prototype_from_constructor, require_internal_slot};
use crate::model::objects::view::View;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::to_index;
use crate::model::types::element_type::ElementType::*;
use crate::model::types::element_type::{ElementType, read_bits, write_bits};
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-dataview-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor("DataView", 1, construct, &[prototype(&PROTOTYPE)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-dataview-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "DataView.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        getter("buffer", buffer),
        getter("byteLength", byte_length),
        getter("byteOffset", byte_offset),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.getbigint64>
        method("getBigInt64", 1, |agent, arguments| get_view_value(agent, arguments, BigInt64)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.getbiguint64>
        method("getBigUint64", 1, |agent, arguments| get_view_value(agent, arguments, BigUint64)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.getfloat16>
        method("getFloat16", 1, |agent, arguments| get_view_value(agent, arguments, Float16)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.getfloat32>
        method("getFloat32", 1, |agent, arguments| get_view_value(agent, arguments, Float32)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.getfloat64>
        method("getFloat64", 1, |agent, arguments| get_view_value(agent, arguments, Float64)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.getint8>
        method("getInt8", 1, |agent, arguments| get_view_value(agent, arguments, Int8)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.getint16>
        method("getInt16", 1, |agent, arguments| get_view_value(agent, arguments, Int16)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.getint32>
        method("getInt32", 1, |agent, arguments| get_view_value(agent, arguments, Int32)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.getuint8>
        method("getUint8", 1, |agent, arguments| get_view_value(agent, arguments, Uint8)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.getuint16>
        method("getUint16", 1, |agent, arguments| get_view_value(agent, arguments, Uint16)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.getuint32>
        method("getUint32", 1, |agent, arguments| get_view_value(agent, arguments, Uint32)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.setbigint64>
        method("setBigInt64", 2, |agent, arguments| set_view_value(agent, arguments, BigInt64)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.setbiguint64>
        method("setBigUint64", 2, |agent, arguments| set_view_value(agent, arguments, BigUint64)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.setfloat16>
        method("setFloat16", 2, |agent, arguments| set_view_value(agent, arguments, Float16)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.setfloat32>
        method("setFloat32", 2, |agent, arguments| set_view_value(agent, arguments, Float32)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.setfloat64>
        method("setFloat64", 2, |agent, arguments| set_view_value(agent, arguments, Float64)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.setint8>
        method("setInt8", 2, |agent, arguments| set_view_value(agent, arguments, Int8)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.setint16>
        method("setInt16", 2, |agent, arguments| set_view_value(agent, arguments, Int16)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.setint32>
        method("setInt32", 2, |agent, arguments| set_view_value(agent, arguments, Int32)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.setuint8>
        method("setUint8", 2, |agent, arguments| set_view_value(agent, arguments, Uint8)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.setuint16>
        method("setUint16", 2, |agent, arguments| set_view_value(agent, arguments, Uint16)),
        // <https://tc39.es/ecma262/#sec-dataview.prototype.setuint32>
        method("setUint32", 2, |agent, arguments| set_view_value(agent, arguments, Uint32)),
        to_string_tag("DataView"),
    ],
);

/// <https://tc39.es/ecma262/#sec-properties-of-dataview-instances>
pub(crate) struct DataView(pub(crate) View);
traced!(DataView { 0 });

impl InternalSlots for DataView {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        self.0.describe()
    }
}

fn this_view<'a>(agent: &Agent, this: &'a Value) -> Completion<&'a View> {
    require_internal_slot::<DataView>(agent, this, "a DataView").map(|(_, slots)| &slots.0)
}

/// <https://tc39.es/ecma262/#sec-dataview-buffer-byteoffset-bytelength>
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let (buffer, ArrayBuffer(block)) =
        require_internal_slot(agent, &arguments[0], "an ArrayBuffer or a SharedArrayBuffer")?;
    let offset = to_index(agent, &arguments[1])?;
    let require_within = |agent: &Agent, end: u64, length: usize| {
        if end > length as u64 {
            return Err(
                agent.range_error(format_args!("A DataView cannot reach byte {end} of a buffer of {length} bytes"))
            );
        }
        Ok(())
    };
    require_attached(agent, block)?;
    let buffer_length = block.byte_length();
    require_within(agent, offset, buffer_length)?;
    let length = match &arguments[2] {
        Value::Undefined => block.is_fixed_length().then(|| buffer_length as u64 - offset),
        length => Some(to_index(agent, length)?),
    };
    let end = offset + length.unwrap_or(0);
    require_within(agent, end, buffer_length)?;
    let prototype = get_prototype_from_constructor(agent, new_target, &PROTOTYPE)?;
    require_attached(agent, block)?;
    require_within(agent, end, block.byte_length())?;
    let byte_length = length.map(|length| length as usize);
    let view = View { buffer: buffer.clone(), block: block.clone(), byte_offset: offset as usize, byte_length };
    Ok(Object::new(agent, Some(prototype), ObjectKind::slots(DataView(view))).into())
}

/// <https://tc39.es/ecma262/#sec-get-dataview.prototype.buffer>
fn buffer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok((&this_view(agent, arguments.this)?.buffer).into())
}

/// <https://tc39.es/ecma262/#sec-get-dataview.prototype.bytelength>
fn byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(this_view(agent, arguments.this)?.require_range(agent)?.len().into())
}

/// <https://tc39.es/ecma262/#sec-get-dataview.prototype.byteoffset>
fn byte_offset(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(this_view(agent, arguments.this)?.require_range(agent)?.start.into())
}

/// Where in the buffer the `size` bytes at `index` of the view are.
#[inline]
fn locate(agent: &Agent, view: &View, index: u64, size: usize) -> Completion<Range<usize>> {
    let range = view.require_range(agent)?;
    if index + size as u64 > range.len() as u64 {
        return Err(agent.range_error(format_args!("Offset {index} is outside the bounds of the DataView")));
    }
    let start = range.start + index as usize;
    Ok(start..start + size)
}

#[inline]
fn in_byte_order(bits: u64, size: usize, is_little_endian: &Value) -> u64 {
    if is_little_endian.is_truthy() { bits } else { bits.swap_bytes() >> (64 - 8 * size) }
}

/// <https://tc39.es/ecma262/#sec-getviewvalue>
#[doc(alias = "GetViewValue")]
fn get_view_value(agent: &mut Agent, arguments: &Arguments<'_>, element_type: ElementType) -> Completion<Value> {
    let view = this_view(agent, arguments.this)?;
    let index = to_index(agent, &arguments[0])?;
    let range = locate(agent, view, index, element_type.size())?;
    let bits = view.block.with_bytes(|bytes| read_bits(&bytes[range]));
    Ok(element_type.decode(in_byte_order(bits, element_type.size(), &arguments[1])))
}

/// <https://tc39.es/ecma262/#sec-setviewvalue>
#[doc(alias = "SetViewValue")]
fn set_view_value(agent: &mut Agent, arguments: &Arguments<'_>, element_type: ElementType) -> Completion<Value> {
    let view = this_view(agent, arguments.this)?;
    let index = to_index(agent, &arguments[0])?;
    let number = element_type.convert(agent, &arguments[1])?;
    let bits = in_byte_order(element_type.encode(&number), element_type.size(), &arguments[2]);
    let range = locate(agent, view, index, element_type.size())?;
    view.block.with_bytes(|bytes| write_bits(&mut bytes[range], bits));
    Ok(Value::Undefined)
}
