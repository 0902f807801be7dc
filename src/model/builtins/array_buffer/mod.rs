//! ArrayBuffer objects (25.1), and the steps that SharedArrayBuffer objects have in common with them.

pub(crate) mod shared;

use std::rc::Rc;

use super::data_view::DataView;
use crate::ground::heap::traced;
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{getter, link, method, prototype, species, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::get_prototype_from_constructor;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{construct, get, species_constructor, to_clamped_range, to_index};
use crate::model::types::data_block::{DataBlock, require_byte_length};
use crate::model::types::{Completion, Value, key};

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sharing {
    Unshared,
    Shared,
}

impl Sharing {
    /// The buffer of this kind that `value` is, or a TypeError.
    pub(crate) fn require<'a>(self, agent: &Agent, value: &'a Value) -> Completion<(&'a Object, &'a DataBlock)> {
        let found = value.as_object().and_then(|object| Some((object, &*object.slots::<ArrayBuffer>()?.0)));
        found.filter(|(_, block)| block.is_shared() == (self == Sharing::Shared)).ok_or_else(|| {
            let expected = if self == Sharing::Shared { "a SharedArrayBuffer" } else { "an ArrayBuffer" };
            agent.type_error(format_args!("{value} is not {expected}"))
        })
    }

    fn intrinsics(self) -> (&'static Intrinsic, &'static Intrinsic) {
        if self == Sharing::Shared { (&shared::CONSTRUCTOR, &shared::PROTOTYPE) } else { (&CONSTRUCTOR, &PROTOTYPE) }
    }

    /// The steps of either constructor.
    ///
    /// <https://tc39.es/ecma262/#sec-allocatearraybuffer>
    /// <https://tc39.es/ecma262/#sec-allocatesharedarraybuffer>
    #[doc(alias = "AllocateArrayBuffer", alias = "AllocateSharedArrayBuffer")]
    fn construct(self, agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
        let new_target = arguments.require_new(agent)?;
        let byte_length = to_index(agent, &arguments[0])?;
        let max_byte_length = get_array_buffer_max_byte_length_option(agent, &arguments[1])?;
        require_at_most(agent, byte_length, max_byte_length)?;
        let prototype = get_prototype_from_constructor(agent, new_target, self.intrinsics().1)?;
        let max_byte_length = max_byte_length.map(|max| require_byte_length(agent, max)).transpose()?;
        let block = DataBlock::create(agent, byte_length, max_byte_length)?;
        let block = if self == Sharing::Shared { block.into_shared() } else { block };
        Ok(Object::new(agent, Some(prototype), ObjectKind::slots(ArrayBuffer(Rc::new(block)))).into())
    }

    fn resize(self, agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
        let (_, block) = self.require(agent, arguments.this)?;
        let Some(max) = block.max_byte_length else {
            return Err(agent.type_error("This buffer has a fixed length: it was made without maxByteLength"));
        };
        let length = to_index(agent, &arguments[0])?;
        require_attached(agent, block)?;
        require_at_most(agent, length, Some(max as u64))?;
        if !block.resize(agent, length as usize)? {
            return Err(agent.range_error("A SharedArrayBuffer cannot shrink"));
        }
        Ok(Value::Undefined)
    }

    fn slice(self, agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
        let (object, block) = self.require(agent, arguments.this)?;
        require_attached(agent, block)?;
        let range = to_clamped_range(agent, &arguments[0], &arguments[1], block.byte_length() as u64)?;
        let range = range.start as usize..range.end as usize;
        let constructor = species_constructor(agent, object, agent.intrinsic(self.intrinsics().0))?;
        let new = construct(agent, &constructor, &[range.len().into()], None)?.into();
        let (_, new_block) = self.require(agent, &new)?;
        require_attached(agent, new_block)?;
        if new_block.is_same_memory(block) || new_block.byte_length() < range.len() {
            return Err(agent
                .type_error(format_args!("{constructor} must make a new buffer of at least {} bytes", range.len())));
        }
        require_attached(agent, block)?;
        let length = block.byte_length();
        new_block.copy_from(agent, 0, block, range.start.min(length)..range.end.min(length))?;
        Ok(new)
    }
}

/// A buffer of the current realm, of whichever kind the block is.
pub(crate) fn create_buffer(agent: &Agent, block: Rc<DataBlock>) -> Object {
    let prototype = if block.is_shared() { &shared::PROTOTYPE } else { &PROTOTYPE };
    Object::inheriting(agent, prototype, ObjectKind::slots(ArrayBuffer(block)))
}

pub(crate) fn require_attached(agent: &Agent, block: &DataBlock) -> Completion<()> {
    if block.is_detached() { Err(agent.type_error("The ArrayBuffer has been detached")) } else { Ok(()) }
}

fn require_at_most(agent: &Agent, length: u64, max_byte_length: Option<u64>) -> Completion<()> {
    match max_byte_length {
        Some(max) if length > max => {
            Err(agent.range_error(format_args!("A length of {length} is more than the maxByteLength of {max}")))
        }
        _ => Ok(()),
    }
}

/// <https://tc39.es/ecma262/#sec-getarraybuffermaxbytelengthoption>
#[doc(alias = "GetArrayBufferMaxByteLengthOption")]
fn get_array_buffer_max_byte_length_option(agent: &mut Agent, options: &Value) -> Completion<Option<u64>> {
    let Value::Object(options) = options else { return Ok(None) };
    let max_byte_length = get(agent, options, key!("maxByteLength"))?;
    (!max_byte_length.is_undefined()).then(|| to_index(agent, &max_byte_length)).transpose()
}

/// <https://tc39.es/ecma262/#sec-arraybuffer-length>
fn construct_buffer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Sharing::Unshared.construct(agent, arguments)
}

/// <https://tc39.es/ecma262/#sec-arraybuffer.isview>
fn is_view(_: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let is_view = |object: &Object| object.slots::<TypedArray>().is_some() || object.slots::<DataView>().is_some();
    Ok(arguments[0].as_object().is_some_and(is_view).into())
}

/// <https://tc39.es/ecma262/#sec-get-arraybuffer.prototype.bytelength>
fn byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Sharing::Unshared.require(agent, arguments.this)?.1.byte_length().into())
}

/// <https://tc39.es/ecma262/#sec-get-arraybuffer.prototype.detached>
fn detached(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Sharing::Unshared.require(agent, arguments.this)?.1.is_detached().into())
}

/// <https://tc39.es/ecma262/#sec-get-arraybuffer.prototype.maxbytelength>
fn max_byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, block) = Sharing::Unshared.require(agent, arguments.this)?;
    Ok(block.max_byte_length.filter(|_| !block.is_detached()).unwrap_or(block.byte_length()).into())
}

/// <https://tc39.es/ecma262/#sec-get-arraybuffer.prototype.resizable>
fn resizable(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok((!Sharing::Unshared.require(agent, arguments.this)?.1.is_fixed_length()).into())
}

/// <https://tc39.es/ecma262/#sec-arraybuffer.prototype.resize>
fn resize(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Sharing::Unshared.resize(agent, arguments)
}

/// <https://tc39.es/ecma262/#sec-arraybuffer.prototype.slice>
fn slice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Sharing::Unshared.slice(agent, arguments)
}

/// <https://tc39.es/ecma262/#sec-arraybuffer.prototype.transfer>
fn transfer(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    array_buffer_copy_and_detach(agent, arguments, Resizability::Preserve)
}

/// <https://tc39.es/ecma262/#sec-arraybuffer.prototype.transfertofixedlength>
fn transfer_to_fixed_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    array_buffer_copy_and_detach(agent, arguments, Resizability::FixedLength)
}

#[derive(PartialEq, Eq)]
enum Resizability {
    Preserve,
    FixedLength,
}

/// Moves the bytes instead of copying them.
///
/// <https://tc39.es/ecma262/#sec-arraybuffercopyanddetach>
#[doc(alias = "ArrayBufferCopyAndDetach")]
fn array_buffer_copy_and_detach(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    resizability: Resizability,
) -> Completion<Value> {
    let (_, block) = Sharing::Unshared.require(agent, arguments.this)?;
    let length = if arguments[0].is_undefined() { block.byte_length() as u64 } else { to_index(agent, &arguments[0])? };
    require_attached(agent, block)?;
    let max_byte_length = block.max_byte_length.filter(|_| resizability == Resizability::Preserve);
    require_at_most(agent, length, max_byte_length.map(|max| max as u64))?;
    block.resize(agent, require_byte_length(agent, length)?)?;
    Ok(create_buffer(agent, Rc::new(DataBlock::from_bytes(block.detach(), max_byte_length))).into())
}

#[spec(builtin, "get ArrayBuffer [ %Symbol.species% ]", "sec-get-arraybuffer-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}
