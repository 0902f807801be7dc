//! `atob` and `btoa`, whose strings hold a byte in each code unit.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#atob>

use base64::engine::general_purpose::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};

use super::dom_exception::throw_dom_exception;
use super::idl::{make_room, require_arguments};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::to_string;
use crate::model::types::{Abrupt, Completion, JsString, Units, Value};

/// For text whose padding is gone.
const FORGIVING: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::RequireNone)
        .with_decode_allow_trailing_bits(true),
);

fn invalid_character(agent: &Agent, message: &str) -> Abrupt {
    throw_dom_exception(agent, "InvalidCharacterError", message)
}

fn bytes_of_argument(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Vec<u8>> {
    require_arguments(agent, arguments, 1)?;
    let string = to_string(agent, &arguments[0])?;
    make_room(agent, string.len())?;
    let bytes: Result<_, _> = string.code_units().map(u8::try_from).collect();
    bytes.map_err(|_| invalid_character(agent, "Invalid character"))
}

pub(super) fn btoa(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let bytes = bytes_of_argument(agent, arguments)?;
    make_room(agent, bytes.len().div_ceil(3) * 4)?;
    Ok(STANDARD.encode(bytes).into())
}

/// <https://infra.spec.whatwg.org/#forgiving-base64-decode>
pub(super) fn atob(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut text = bytes_of_argument(agent, arguments)?;
    text.retain(|byte| !byte.is_ascii_whitespace());
    let unpadded = text.strip_suffix(b"==").or(text.strip_suffix(b"=")).filter(|_| text.len() % 4 == 0);
    let data = unpadded.unwrap_or(&text);
    if !data.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(byte)) {
        return Err(invalid_character(agent, "Invalid character"));
    }
    let bytes = FORGIVING.decode(data);
    let bytes = bytes.map_err(|_| invalid_character(agent, "The string to be decoded is not correctly encoded."))?;
    Ok(JsString::from(Units::Latin1(&bytes)).into())
}
