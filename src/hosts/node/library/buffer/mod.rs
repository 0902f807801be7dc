//! `Buffer`, a subclass of Uint8Array, and the module `buffer`.

mod contents;
mod creation;
mod encodings;
mod numbers;

use std::ops::Range;

use self::encodings::Encoding;
use self::numbers::with_numbers;
use super::arguments::{MAX_SAFE_INTEGER, field};
use super::errors::{Code, invalid_type};
use super::exports::{export, export_accessor, export_link, export_value, global, refuse, with_absent};
use crate::hosts::inspect::{BUFFER_BYTES_SHOWN, BufferPrototype, inspect};
use crate::model::builtins::array_buffer::ArrayBuffer;
use crate::model::builtins::data_view::DataView;
use crate::model::builtins::typed_array::{constructor_for, prototype_for};
use crate::model::execution::intrinsic::{getter, link, prototype};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::view::View;
use crate::model::objects::{Object, ObjectKind};
use crate::model::operations::ordinary_has_instance;
use crate::model::types::element_type::ElementType;
use crate::model::types::{Abrupt, Completion, JsString, Value};

pub(super) static MODULE: Intrinsic = Intrinsic::object(
    "buffer",
    with_absent!(
        &[
            export_link("Buffer", &BUFFER),
            export("isUtf8", 1, |agent, it| Ok(str::from_utf8(&input_bytes(agent, &it[0])?).is_ok().into())),
            export("isAscii", 1, |agent, it| Ok(input_bytes(agent, &it[0])?.is_ascii().into())),
            export_value("kMaxLength", |_| MAX_SAFE_INTEGER.into()),
            export_value("kStringMaxLength", |_| JsString::MAX_LENGTH.into()),
            export_value("btoa", |realm| global(realm, "btoa")),
            export_value("atob", |realm| global(realm, "atob")),
            export_link("constants", &CONSTANTS),
            export_accessor(
                "INSPECT_MAX_BYTES",
                |_, _| Ok(BUFFER_BYTES_SHOWN.into()),
                |agent, _| Err(refuse(agent, "Setting buffer.INSPECT_MAX_BYTES")),
            ),
        ],
        "buffer",
        ["Blob", "File", "resolveObjectURL", "transcode"],
    ),
);

static CONSTANTS: Intrinsic = Intrinsic::object(
    "buffer.constants",
    &[
        export_value("MAX_LENGTH", |_| MAX_SAFE_INTEGER.into()),
        export_value("MAX_STRING_LENGTH", |_| JsString::MAX_LENGTH.into()),
    ],
);

pub(super) static BUFFER: Intrinsic = Intrinsic::constructor(
    "Buffer",
    3,
    creation::construct_buffer,
    &[
        prototype(&PROTOTYPE),
        export_value("poolSize", |_| 0.into()),
        export("from", 3, creation::from),
        export("copyBytesFrom", 3, creation::copy_bytes_from),
        export("alloc", 3, creation::alloc),
        export("allocUnsafe", 1, |agent, arguments| creation::zeroed(agent, &arguments[0])),
        export("allocUnsafeSlow", 1, |agent, arguments| creation::zeroed(agent, &arguments[0])),
        export("isBuffer", 1, |agent, it| {
            Ok(ordinary_has_instance(agent, &agent.intrinsic(&BUFFER).into(), &it[0])?.into())
        }),
        export("compare", 2, contents::compare_two),
        export("isEncoding", 1, |_, it| Ok(it[0].as_string().and_then(Encoding::named).is_some().into())),
        export("concat", 2, creation::concat),
        export("byteLength", 2, creation::byte_length),
    ],
)
.inheriting(constructor_for(ElementType::Uint8));

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Buffer.prototype",
    with_numbers![
        link("constructor", &BUFFER),
        getter("parent", |agent, arguments| field(agent, arguments.this, "buffer")),
        getter("offset", |agent, arguments| field(agent, arguments.this, "byteOffset")),
        export("copy", 4, contents::copy),
        export("toString", 3, contents::decode),
        export("toLocaleString", 3, contents::decode),
        export("equals", 1, contents::equals),
        export("inspect", 2, |_, arguments| Ok(inspect(arguments.this).into())),
        export("compare", 5, contents::compare),
        export("indexOf", 3, |agent, it| contents::index_of(agent, it, contents::Direction::Forwards)),
        export("lastIndexOf", 3, |agent, it| contents::index_of(agent, it, contents::Direction::Backwards)),
        export("includes", 3, contents::includes),
        export("fill", 4, contents::fill),
        export("write", 4, contents::write),
        export("toJSON", 0, contents::to_json),
        export("subarray", 2, creation::subarray),
        export("slice", 2, creation::subarray),
        export("swap16", 0, |agent, arguments| contents::swap(agent, arguments.this, 2)),
        export("swap32", 0, |agent, arguments| contents::swap(agent, arguments.this, 4)),
        export("swap64", 0, |agent, arguments| contents::swap(agent, arguments.this, 8)),
    ],
)
.of_kind(|| ObjectKind::slots(BufferPrototype))
.inheriting(prototype_for(ElementType::Uint8));

/// The memory of a typed array or a DataView.
pub(super) fn view_of(value: &Value) -> Option<&View> {
    let object = value.as_object()?;
    object.slots::<TypedArray>().map(TypedArray::view).or_else(|| object.slots::<DataView>().map(|view| &view.0))
}

fn bytes_argument<'a>(agent: &Agent, value: &'a Value, name: &str) -> Completion<&'a View> {
    let array = value.as_object().and_then(Object::slots::<TypedArray>);
    let bytes = array.filter(|array| matches!(array.element_type, ElementType::Uint8)).map(TypedArray::view);
    bytes.ok_or_else(|| invalid_type(agent, name, "an instance of Buffer or Uint8Array", value))
}

fn length_of(view: &View) -> usize {
    view.range().map_or(0, |range| range.len())
}

/// A copy of the part of `range` that the view has now, since converting an argument can shrink it.
fn copy_of(agent: &Agent, view: &View, range: Range<usize>) -> Completion<Vec<u8>> {
    let whole = view.range().unwrap_or_default();
    let end = range.end.min(whole.len());
    if range.start >= end {
        return Ok(Vec::new());
    }
    view.block.to_vec(agent, whole.start + range.start..whole.start + end)
}

/// A copy of what a view or an ArrayBuffer holds.
pub(super) fn all_bytes(agent: &Agent, value: &Value) -> Completion<Option<Vec<u8>>> {
    if let Some(ArrayBuffer(block)) = value.as_object().and_then(Object::slots) {
        return block.to_vec(agent, 0..block.byte_length()).map(Some);
    }
    view_of(value).map(|view| copy_of(agent, view, 0..usize::MAX)).transpose()
}

fn input_bytes(agent: &Agent, input: &Value) -> Completion<Vec<u8>> {
    let expected = "an instance of ArrayBuffer, Buffer, or TypedArray";
    all_bytes(agent, input)?.ok_or_else(|| invalid_type(agent, "input", expected, input))
}

/// What a stream is given to write.
pub(super) fn bytes_of_chunk(agent: &Agent, chunk: &Value, encoding: &Value) -> Completion<Vec<u8>> {
    if let Value::String(text) = chunk {
        return Encoding::if_string(agent, encoding)?.encode(agent, text);
    }
    let expected = "of type string or an instance of Buffer, TypedArray, or DataView";
    copy_of(agent, view_of(chunk).ok_or_else(|| invalid_type(agent, "chunk", expected, chunk))?, 0..usize::MAX)
}

fn out_of_bounds(agent: &Agent, name: &str) -> Abrupt {
    Code::BufferOutOfBounds.throw(agent, format!("\"{name}\" is outside of buffer bounds"))
}
