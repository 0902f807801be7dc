//! `TextEncoder`.
//!
//! <https://encoding.spec.whatwg.org/#interface-textencoder>

use std::rc::Rc;

use super::idl::{instantiate, operation, optional_usv_string, read_only, require_arguments};
use crate::ground::heap::traced;
use crate::model::builtins::array_buffer::create_buffer;
use crate::model::builtins::string::burn_units;
use crate::model::builtins::typed_array::prototype_for;
use crate::model::execution::intrinsic::{link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::view::View;
use crate::model::objects::{Arguments, InternalSlots, Object};
use crate::model::operations::to_string;
use crate::model::types::data_block::{DataBlock, require_byte_length};
use crate::model::types::element_type::ElementType;
use crate::model::types::{Completion, Value, key};

pub(super) static TEXT_ENCODER: Intrinsic = Intrinsic::constructor(
    "TextEncoder",
    0,
    |agent, arguments| instantiate(agent, arguments, &PROTOTYPE, TextEncoder),
    &[prototype(&PROTOTYPE)],
);

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "TextEncoder.prototype",
    &[
        link("constructor", &TEXT_ENCODER),
        operation("encode", 0, encode),
        operation("encodeInto", 2, encode_into),
        read_only("encoding", |agent, arguments| require_encoder(agent, arguments).map(|()| "utf-8".into())),
        to_string_tag("TextEncoder"),
    ],
);

struct TextEncoder;
traced!(TextEncoder {});

impl InternalSlots for TextEncoder {}

fn require_encoder(agent: &Agent, arguments: &Arguments<'_>) -> Completion<()> {
    require_internal_slot::<TextEncoder>(agent, arguments.this, "a TextEncoder").map(drop)
}

fn encode(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_encoder(agent, arguments)?;
    let bytes = optional_usv_string(agent, &arguments[0])?.unwrap_or_default().into_bytes();
    let byte_length = Some(require_byte_length(agent, bytes.len() as u64)?);
    let block = Rc::new(DataBlock::from_bytes(bytes, None));
    let view = View { buffer: create_buffer(agent, block.clone()), block, byte_offset: 0, byte_length };
    let prototype = agent.intrinsic(prototype_for(ElementType::Uint8));
    Ok(TypedArray::new(view, ElementType::Uint8).into_object(agent, prototype).into())
}

fn encode_into(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_encoder(agent, arguments)?;
    require_arguments(agent, arguments, 2)?;
    let source = to_string(agent, &arguments[0])?;
    let array = arguments[1].as_object().and_then(Object::slots::<TypedArray>);
    let Some(array) = array.filter(|array| array.element_type == ElementType::Uint8) else {
        return Err(agent.type_error(format_args!("{} is not a Uint8Array", arguments[1])));
    };
    let (mut read, mut written) = (0, 0);
    array.with_bytes(|bytes| {
        for character in char::decode_utf16(source.code_units()).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)) {
            let Some(room) = bytes.get_mut(written..written + character.len_utf8()) else { break };
            written += character.encode_utf8(room).len();
            read += character.len_utf16();
        }
    });
    burn_units(agent, written)?;
    Ok(Object::plain_with(agent, [(key!("read"), read.into()), (key!("written"), written.into())]).into())
}
