//! The methods of a DataView that get and set a value.

use super::{
    get_view_byte_length, is_view_out_of_bounds, make_data_view_with_buffer_witness_record, require_data_view,
};
use crate::model::builtins::array_buffer::values::{
    Access, Order, get_value_from_buffer, is_big_int_element_type, set_value_in_buffer,
};
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::view::View;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{to_big_int, to_boolean, to_index, to_number};
use crate::model::types::element_type::ElementType;
use crate::model::types::element_type::ElementType::*;
use crate::model::types::{Completion, Value};

#[spec(operation, "GetViewValue", "sec-getviewvalue")]
fn get_view_value(
    agent: &mut Agent,
    this: &Value,
    request_index: &Value,
    is_little_endian: &Value,
    element_type: ElementType,
) -> Completion<Value> {
    let (object, view) = require_data_view(agent, this)?;
    shortcut!(buffers::get_view_value(agent, view, request_index, is_little_endian, element_type));
    let index = to_index(agent, request_index)?;
    let access = Access::DataView { is_little_endian: to_boolean(agent, is_little_endian) };
    let buffer_index = locate(agent, object, view, index, element_type)?;
    Ok(get_value_from_buffer(agent, view.viewed_buffer(), buffer_index, element_type, access))
}

#[spec(operation, "SetViewValue", "sec-setviewvalue")]
fn set_view_value(
    agent: &mut Agent,
    this: &Value,
    request_index: &Value,
    is_little_endian: &Value,
    element_type: ElementType,
    value: &Value,
) -> Completion<Value> {
    let (object, view) = require_data_view(agent, this)?;
    shortcut!(buffers::set_view_value(agent, view, request_index, is_little_endian, element_type, value));
    let index = to_index(agent, request_index)?;
    let number = if is_big_int_element_type(agent, element_type) {
        to_big_int(agent, value)?.into()
    } else {
        to_number(agent, value)?.into()
    };
    let access = Access::DataView { is_little_endian: to_boolean(agent, is_little_endian) };
    let buffer_index = locate(agent, object, view, index, element_type)?;
    set_value_in_buffer(agent, view.viewed_buffer(), buffer_index, element_type, &number, access);
    Ok(Value::Undefined)
}

/// Steps 5 to 12 of GetViewValue, which are 7 to 14 of SetViewValue.
#[inline]
fn locate(agent: &Agent, object: &Object, view: &View, index: u64, element_type: ElementType) -> Completion<usize> {
    let witness = make_data_view_with_buffer_witness_record(agent, object, view, Order::Unordered);
    if is_view_out_of_bounds(agent, witness) {
        return Err(view.out_of_bounds(agent));
    }
    if index + element_type.size() as u64 > get_view_byte_length(agent, witness) as u64 {
        return Err(agent.range_error(format_args!("Offset {index} is outside the bounds of the DataView")));
    }
    Ok(index as usize + view.byte_offset)
}

#[spec(builtin, "DataView.prototype.getBigInt64", "sec-dataview.prototype.getbigint64")]
pub(super) fn get_big_int64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_view_value(agent, arguments.this, &arguments[0], &arguments[1], BigInt64)
}

#[spec(builtin, "DataView.prototype.getBigUint64", "sec-dataview.prototype.getbiguint64")]
pub(super) fn get_big_uint64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_view_value(agent, arguments.this, &arguments[0], &arguments[1], BigUint64)
}

#[spec(builtin, "DataView.prototype.getFloat16", "sec-dataview.prototype.getfloat16")]
pub(super) fn get_float16(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_view_value(agent, arguments.this, &arguments[0], arguments.values.get(1).unwrap_or(&Value::False), Float16)
}

#[spec(builtin, "DataView.prototype.getFloat32", "sec-dataview.prototype.getfloat32")]
pub(super) fn get_float32(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_view_value(agent, arguments.this, &arguments[0], arguments.values.get(1).unwrap_or(&Value::False), Float32)
}

#[spec(builtin, "DataView.prototype.getFloat64", "sec-dataview.prototype.getfloat64")]
pub(super) fn get_float64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_view_value(agent, arguments.this, &arguments[0], arguments.values.get(1).unwrap_or(&Value::False), Float64)
}

#[spec(builtin, "DataView.prototype.getInt8", "sec-dataview.prototype.getint8")]
pub(super) fn get_int8(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_view_value(agent, arguments.this, &arguments[0], &Value::True, Int8)
}

#[spec(builtin, "DataView.prototype.getInt16", "sec-dataview.prototype.getint16")]
pub(super) fn get_int16(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_view_value(agent, arguments.this, &arguments[0], arguments.values.get(1).unwrap_or(&Value::False), Int16)
}

#[spec(builtin, "DataView.prototype.getInt32", "sec-dataview.prototype.getint32")]
pub(super) fn get_int32(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_view_value(agent, arguments.this, &arguments[0], arguments.values.get(1).unwrap_or(&Value::False), Int32)
}

#[spec(builtin, "DataView.prototype.getUint8", "sec-dataview.prototype.getuint8")]
pub(super) fn get_uint8(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_view_value(agent, arguments.this, &arguments[0], &Value::True, Uint8)
}

#[spec(builtin, "DataView.prototype.getUint16", "sec-dataview.prototype.getuint16")]
pub(super) fn get_uint16(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_view_value(agent, arguments.this, &arguments[0], arguments.values.get(1).unwrap_or(&Value::False), Uint16)
}

#[spec(builtin, "DataView.prototype.getUint32", "sec-dataview.prototype.getuint32")]
pub(super) fn get_uint32(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    get_view_value(agent, arguments.this, &arguments[0], arguments.values.get(1).unwrap_or(&Value::False), Uint32)
}

#[spec(builtin, "DataView.prototype.setBigInt64", "sec-dataview.prototype.setbigint64")]
pub(super) fn set_big_int64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_view_value(agent, arguments.this, &arguments[0], &arguments[2], BigInt64, &arguments[1])
}

#[spec(builtin, "DataView.prototype.setBigUint64", "sec-dataview.prototype.setbiguint64")]
pub(super) fn set_big_uint64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_view_value(agent, arguments.this, &arguments[0], &arguments[2], BigUint64, &arguments[1])
}

#[spec(builtin, "DataView.prototype.setFloat16", "sec-dataview.prototype.setfloat16")]
pub(super) fn set_float16(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_view_value(
        agent,
        arguments.this,
        &arguments[0],
        arguments.values.get(2).unwrap_or(&Value::False),
        Float16,
        &arguments[1],
    )
}

#[spec(builtin, "DataView.prototype.setFloat32", "sec-dataview.prototype.setfloat32")]
pub(super) fn set_float32(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_view_value(
        agent,
        arguments.this,
        &arguments[0],
        arguments.values.get(2).unwrap_or(&Value::False),
        Float32,
        &arguments[1],
    )
}

#[spec(builtin, "DataView.prototype.setFloat64", "sec-dataview.prototype.setfloat64")]
pub(super) fn set_float64(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_view_value(
        agent,
        arguments.this,
        &arguments[0],
        arguments.values.get(2).unwrap_or(&Value::False),
        Float64,
        &arguments[1],
    )
}

#[spec(builtin, "DataView.prototype.setInt8", "sec-dataview.prototype.setint8")]
pub(super) fn set_int8(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_view_value(agent, arguments.this, &arguments[0], &Value::True, Int8, &arguments[1])
}

#[spec(builtin, "DataView.prototype.setInt16", "sec-dataview.prototype.setint16")]
pub(super) fn set_int16(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_view_value(
        agent,
        arguments.this,
        &arguments[0],
        arguments.values.get(2).unwrap_or(&Value::False),
        Int16,
        &arguments[1],
    )
}

#[spec(builtin, "DataView.prototype.setInt32", "sec-dataview.prototype.setint32")]
pub(super) fn set_int32(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_view_value(
        agent,
        arguments.this,
        &arguments[0],
        arguments.values.get(2).unwrap_or(&Value::False),
        Int32,
        &arguments[1],
    )
}

#[spec(builtin, "DataView.prototype.setUint8", "sec-dataview.prototype.setuint8")]
pub(super) fn set_uint8(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_view_value(agent, arguments.this, &arguments[0], &Value::True, Uint8, &arguments[1])
}

#[spec(builtin, "DataView.prototype.setUint16", "sec-dataview.prototype.setuint16")]
pub(super) fn set_uint16(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_view_value(
        agent,
        arguments.this,
        &arguments[0],
        arguments.values.get(2).unwrap_or(&Value::False),
        Uint16,
        &arguments[1],
    )
}

#[spec(builtin, "DataView.prototype.setUint32", "sec-dataview.prototype.setuint32")]
pub(super) fn set_uint32(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    set_view_value(
        agent,
        arguments.this,
        &arguments[0],
        arguments.values.get(2).unwrap_or(&Value::False),
        Uint32,
        &arguments[1],
    )
}
