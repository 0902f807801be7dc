//! DataView objects (25.3).

mod accesses;

use super::array_buffer::{
    ArrayBuffer, array_buffer_byte_length, is_detached_buffer, is_fixed_length_array_buffer, require_not_detached,
};
use crate::ground::heap::traced;
use crate::model::builtins::array_buffer::Buffer;
use crate::model::builtins::array_buffer::values::Order;
use crate::model::events::{builtin, operation, shown_as, spec};
use crate::model::execution::intrinsic::{getter, link, method, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::{ordinary_create_from_constructor, require_internal_slot};
use crate::model::objects::view::View;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::to_index;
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
        method("getBigInt64", 1, accesses::get_big_int64),
        method("getBigUint64", 1, accesses::get_big_uint64),
        method("getFloat16", 1, accesses::get_float16),
        method("getFloat32", 1, accesses::get_float32),
        method("getFloat64", 1, accesses::get_float64),
        method("getInt8", 1, accesses::get_int8),
        method("getInt16", 1, accesses::get_int16),
        method("getInt32", 1, accesses::get_int32),
        method("getUint8", 1, accesses::get_uint8),
        method("getUint16", 1, accesses::get_uint16),
        method("getUint32", 1, accesses::get_uint32),
        method("setBigInt64", 2, accesses::set_big_int64),
        method("setBigUint64", 2, accesses::set_big_uint64),
        method("setFloat16", 2, accesses::set_float16),
        method("setFloat32", 2, accesses::set_float32),
        method("setFloat64", 2, accesses::set_float64),
        method("setInt8", 2, accesses::set_int8),
        method("setInt16", 2, accesses::set_int16),
        method("setInt32", 2, accesses::set_int32),
        method("setUint8", 2, accesses::set_uint8),
        method("setUint16", 2, accesses::set_uint16),
        method("setUint32", 2, accesses::set_uint32),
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

/// RequireInternalSlot for \[\[DataView]].
#[inline]
fn require_data_view<'a>(agent: &Agent, value: &'a Value) -> Completion<(&'a Object, &'a View)> {
    require_internal_slot::<DataView>(agent, value, "a DataView").map(|(object, slots)| (object, &slots.0))
}

/// <https://tc39.es/ecma262/#sec-dataview-with-buffer-witness-records>
#[derive(Clone, Copy)]
struct ViewWitness<'a> {
    object: &'a Object,
    view: &'a View,
    /// `None` is ~detached~.
    buffer_byte_length: Option<usize>,
}

shown_as! {
    ViewWitness<'_> => |it| record("DataViewWithBufferWitnessRecord", &[
        ("Object", it.object),
        ("CachedBufferByteLength", &or_word(&it.buffer_byte_length, "detached")),
    ]);
}

#[spec(operation, "MakeDataViewWithBufferWitnessRecord"(object, order), "sec-makedataviewwithbufferwitnessrecord")]
#[inline]
fn make_data_view_with_buffer_witness_record<'a>(
    agent: &Agent,
    object: &'a Object,
    view: &'a View,
    order: Order,
) -> ViewWitness<'a> {
    let buffer = view.viewed_buffer();
    let buffer_byte_length =
        if is_detached_buffer(agent, buffer) { None } else { Some(array_buffer_byte_length(agent, buffer, order)) };
    ViewWitness { object, view, buffer_byte_length }
}

#[spec(operation, "GetViewByteLength", "sec-getviewbytelength")]
#[inline]
fn get_view_byte_length(agent: &Agent, witness: ViewWitness<'_>) -> usize {
    witness.view.byte_length.unwrap_or_else(|| witness.buffer_byte_length.unwrap_or(0) - witness.view.byte_offset)
}

#[spec(operation, "IsViewOutOfBounds", "sec-isviewoutofbounds")]
#[inline]
fn is_view_out_of_bounds(agent: &Agent, witness: ViewWitness<'_>) -> bool {
    if is_detached_buffer(agent, witness.view.viewed_buffer()) {
        return true;
    }
    let (buffer_byte_length, start) = (witness.buffer_byte_length.unwrap_or(0), witness.view.byte_offset);
    let end = witness.view.byte_length.map_or(buffer_byte_length, |length| start + length);
    start > buffer_byte_length || end > buffer_byte_length
}

#[spec(builtin, "DataView", "sec-dataview-buffer-byteoffset-bytelength")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let (object, ArrayBuffer(block)) =
        require_internal_slot(agent, &arguments[0], "an ArrayBuffer or a SharedArrayBuffer")?;
    let buffer = Buffer { object, block };
    let offset = to_index(agent, &arguments[1])?;
    require_not_detached(agent, buffer)?;
    let buffer_length = array_buffer_byte_length(agent, buffer, Order::SeqCst);
    require_within(agent, offset, buffer_length)?;
    let buffer_is_fixed_length = is_fixed_length_array_buffer(agent, buffer);
    let (view_length, end) = if arguments[2].is_undefined() {
        (buffer_is_fixed_length.then(|| buffer_length - offset as usize), offset)
    } else {
        let length = to_index(agent, &arguments[2])?;
        require_within(agent, offset + length, buffer_length)?;
        (Some(length as usize), offset + length)
    };
    let view =
        View { buffer: object.clone(), block: block.clone(), byte_offset: offset as usize, byte_length: view_length };
    let data_view = ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, ObjectKind::slots(DataView(view)))?;
    require_not_detached(agent, buffer)?;
    // Steps 12 to 14.
    require_within(agent, end, array_buffer_byte_length(agent, buffer, Order::SeqCst))?;
    Ok(data_view.into())
}

fn require_within(agent: &Agent, end: u64, length: usize) -> Completion<()> {
    if end > length as u64 {
        return Err(agent.range_error(format_args!("A DataView cannot reach byte {end} of a buffer of {length} bytes")));
    }
    Ok(())
}

#[spec(builtin, "get DataView.prototype.buffer", "sec-get-dataview.prototype.buffer")]
fn buffer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, view) = require_data_view(agent, arguments.this)?;
    Ok((&view.buffer).into())
}

#[spec(builtin, "get DataView.prototype.byteLength", "sec-get-dataview.prototype.bytelength")]
fn byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (object, view) = require_data_view(agent, arguments.this)?;
    let witness = make_data_view_with_buffer_witness_record(agent, object, view, Order::SeqCst);
    if is_view_out_of_bounds(agent, witness) {
        return Err(view.out_of_bounds(agent));
    }
    Ok(get_view_byte_length(agent, witness).into())
}

#[spec(builtin, "get DataView.prototype.byteOffset", "sec-get-dataview.prototype.byteoffset")]
fn byte_offset(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (object, view) = require_data_view(agent, arguments.this)?;
    let witness = make_data_view_with_buffer_witness_record(agent, object, view, Order::SeqCst);
    if is_view_out_of_bounds(agent, witness) {
        return Err(view.out_of_bounds(agent));
    }
    Ok(view.byte_offset.into())
}
