//! `TextDecoder`.
//!
//! <https://encoding.spec.whatwg.org/#interface-textdecoder>

use std::cell::RefCell;

use encoding_rs::{Decoder, DecoderResult, Encoding};

use super::idl::{dictionary_member, instantiate, make_room, operation, optional_usv_string, read_only, with_code};
use crate::ground::heap::traced;
use crate::model::builtins::array_buffer::ArrayBuffer;
use crate::model::builtins::data_view::DataView;
use crate::model::execution::intrinsic::{link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::{Arguments, InternalSlots, Object};
use crate::model::types::{Completion, JsString, Value, key};

pub(super) static TEXT_DECODER: Intrinsic =
    Intrinsic::constructor("TextDecoder", 0, construct, &[prototype(&PROTOTYPE)]);

static PROTOTYPE: Intrinsic = Intrinsic::object(
    "TextDecoder.prototype",
    &[
        link("constructor", &TEXT_DECODER),
        operation("decode", 0, decode),
        read_only("encoding", |agent, arguments| Ok(this_decoder(agent, arguments)?.name().into())),
        read_only("fatal", |agent, arguments| Ok(this_decoder(agent, arguments)?.is_fatal.into())),
        read_only("ignoreBOM", |agent, arguments| Ok(this_decoder(agent, arguments)?.ignores_bom.into())),
        to_string_tag("TextDecoder"),
    ],
);

pub(super) struct TextDecoder {
    encoding: &'static Encoding,
    is_fatal: bool,
    ignores_bom: bool,
    /// The decoder of a stream that has not ended.
    unfinished: RefCell<Option<Decoder>>,
}
traced!(TextDecoder {});

impl InternalSlots for TextDecoder {}

impl TextDecoder {
    fn name(&self) -> String {
        self.encoding.name().to_ascii_lowercase()
    }

    pub(super) fn summary(&self) -> Vec<(&'static str, Value)> {
        vec![("encoding", self.name().into()), ("fatal", self.is_fatal.into()), ("ignoreBOM", self.ignores_bom.into())]
    }

    fn new_decoder(&self) -> Decoder {
        // To ignore a byte order mark is to treat it as any other character.
        if self.ignores_bom {
            self.encoding.new_decoder_without_bom_handling()
        } else {
            self.encoding.new_decoder_with_bom_removal()
        }
    }
}

fn this_decoder<'a>(agent: &Agent, arguments: &Arguments<'a>) -> Completion<&'a TextDecoder> {
    require_internal_slot(agent, arguments.this, "a TextDecoder").map(|(_, decoder)| decoder)
}

fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    arguments.require_new(agent)?;
    let label = optional_usv_string(agent, &arguments[0])?.unwrap_or_else(|| "utf-8".to_owned());
    let is_fatal = dictionary_member(agent, &arguments[1], key!("fatal"))?.is_truthy();
    let ignores_bom = dictionary_member(agent, &arguments[1], key!("ignoreBOM"))?.is_truthy();
    let Some(encoding) = Encoding::for_label_no_replacement(label.as_bytes()) else {
        let error = agent.range_error(format_args!("The \"{label}\" encoding is not supported"));
        return Err(with_code(error, "ERR_ENCODING_NOT_SUPPORTED"));
    };
    let decoder = TextDecoder { encoding, is_fatal, ignores_bom, unfinished: RefCell::default() };
    instantiate(agent, arguments, &PROTOTYPE, decoder)
}

/// A copy of what a buffer or a view holds.
fn bytes_of(agent: &Agent, source: &Value) -> Completion<Vec<u8>> {
    let object = source.as_object();
    if let Some(ArrayBuffer(block)) = object.and_then(Object::slots) {
        return block.to_vec(agent, 0..block.byte_length());
    }
    let typed = object.and_then(Object::slots::<TypedArray>).map(TypedArray::view);
    match typed.or(object.and_then(Object::slots::<DataView>).map(|view| &view.0)) {
        Some(view) => view.block.to_vec(agent, view.range().unwrap_or_default()),
        None => {
            let error = agent.type_error(format_args!("{source} is neither an ArrayBuffer nor a view of one"));
            Err(with_code(error, "ERR_INVALID_ARG_TYPE"))
        }
    }
}

fn decode(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let this = this_decoder(agent, arguments)?;
    let is_last = !dictionary_member(agent, &arguments[1], key!("stream"))?.is_truthy();
    let bytes = if arguments[0].is_undefined() { Vec::new() } else { bytes_of(agent, &arguments[0])? };
    let mut decoder = this.unfinished.take().unwrap_or_else(|| this.new_decoder());
    let most = decoder.max_utf16_buffer_length(bytes.len()).unwrap_or(usize::MAX);
    make_room(agent, most)?;
    let mut units = vec![0; most];
    let length = if this.is_fatal {
        let (result, _, length) = decoder.decode_to_utf16_without_replacement(&bytes, &mut units, is_last);
        (result == DecoderResult::InputEmpty).then_some(length)
    } else {
        Some(decoder.decode_to_utf16(&bytes, &mut units, is_last).2)
    };
    this.unfinished.replace((!is_last).then_some(decoder));
    length.map(|length| JsString::from_code_units(&units[..length]).into()).ok_or_else(|| {
        let error = agent.type_error(format_args!("The encoded data was not valid for encoding {}", this.name()));
        with_code(error, "ERR_ENCODING_INVALID_ENCODED_DATA")
    })
}
