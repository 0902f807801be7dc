//! Text to bytes and back. Reading hex and base64 forgives what Node forgives.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig, general_purpose};

use crate::hosts::node::library::arguments::reserve_text;
use crate::hosts::node::library::errors::Code;
use crate::model::execution::Agent;
use crate::model::types::{Completion, JsString, Units, Value};

const FORGIVING: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    Utf16,
    Latin1,
    Ascii,
    Base64,
    Base64Url,
    Hex,
}

impl Encoding {
    pub(super) fn named(name: &JsString) -> Option<Encoding> {
        Some(match name.abridged().to_string().to_ascii_lowercase().as_str() {
            "utf8" | "utf-8" => Encoding::Utf8,
            "utf16le" | "utf-16le" | "ucs2" | "ucs-2" => Encoding::Utf16,
            "latin1" | "binary" => Encoding::Latin1,
            "ascii" => Encoding::Ascii,
            "base64" => Encoding::Base64,
            "base64url" => Encoding::Base64Url,
            "hex" => Encoding::Hex,
            _ => return None,
        })
    }

    pub(super) fn require(agent: &Agent, name: &JsString) -> Completion<Encoding> {
        let unknown = || Code::UnknownEncoding.throw(agent, format!("Unknown encoding: {}", name.abridged()));
        Encoding::named(name).ok_or_else(unknown)
    }

    /// UTF-8, unless `name` is a string that is not empty.
    pub(super) fn if_string(agent: &Agent, name: &Value) -> Completion<Encoding> {
        name.as_string().filter(|name| !name.is_empty()).map_or(Ok(Encoding::Utf8), |it| Encoding::require(agent, it))
    }

    pub(super) fn encode(self, agent: &Agent, text: &JsString) -> Completion<Vec<u8>> {
        agent.reserve(text.len().saturating_mul(4))?;
        agent.burn(text.len() as u64 / 8)?;
        let low_bytes = text.code_units().map(|unit| unit as u8);
        Ok(match self {
            Encoding::Utf8 => match text.units().as_ascii() {
                Some(ascii) => ascii.into(),
                None => {
                    let characters = char::decode_utf16(text.code_units());
                    characters.map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect::<String>().into()
                }
            },
            Encoding::Utf16 => text.code_units().flat_map(u16::to_le_bytes).collect(),
            Encoding::Latin1 | Encoding::Ascii => low_bytes.collect(),
            Encoding::Base64 | Encoding::Base64Url => {
                let digits = low_bytes.take_while(|&byte| byte != b'=').filter_map(|byte| match byte {
                    b'-' | b'+' => Some(b'+'),
                    b'_' | b'/' => Some(b'/'),
                    _ => byte.is_ascii_alphanumeric().then_some(byte),
                });
                let mut digits: Vec<u8> = digits.collect();
                // One digit alone makes no byte.
                digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
                FORGIVING.decode(digits).unwrap_or_default()
            }
            Encoding::Hex => {
                let mut digits = low_bytes.map(|byte| char::from(byte).to_digit(16));
                std::iter::from_fn(|| Some((digits.next()?? << 4 | digits.next()??) as u8)).collect()
            }
        })
    }

    pub(super) fn decode(self, agent: &Agent, bytes: &[u8]) -> Completion<JsString> {
        let longest = match self {
            Encoding::Hex => bytes.len().saturating_mul(2),
            Encoding::Base64 | Encoding::Base64Url => bytes.len().div_ceil(3).saturating_mul(4),
            _ => bytes.len(),
        };
        reserve_text(agent, longest)?;
        agent.burn(bytes.len() as u64 / 8)?;
        Ok(match self {
            Encoding::Utf8 => (*String::from_utf8_lossy(bytes)).into(),
            Encoding::Utf16 => JsString::from_code_units(
                &bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect::<Vec<_>>(),
            ),
            Encoding::Latin1 => Units::Latin1(bytes).into(),
            Encoding::Ascii => bytes.iter().map(|byte| char::from(byte & 0x7F)).collect::<String>().into(),
            Encoding::Base64 => general_purpose::STANDARD.encode(bytes).into(),
            Encoding::Base64Url => general_purpose::URL_SAFE_NO_PAD.encode(bytes).into(),
            Encoding::Hex => {
                let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
                digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect::<String>().into()
            }
        })
    }

    /// How many of `bytes` fit in `room` with no character cut in two.
    pub(super) fn fitting(self, bytes: &[u8], room: usize) -> usize {
        match self {
            _ if bytes.len() <= room => bytes.len(),
            Encoding::Utf8 => (0..=room).rfind(|&end| bytes[end] & 0xC0 != 0x80).unwrap_or(0),
            Encoding::Utf16 => room & !1,
            _ => room,
        }
    }
}
