//! The web's globals that Node has too, and that never touch the event loop. `spec/web-globals.md` lists them.

mod base64;
pub(in crate::hosts) mod dom_exception;
pub(in crate::hosts) mod idl;
pub(in crate::hosts) mod navigator;
pub(in crate::hosts) mod search_params;
pub(in crate::hosts) mod structured_clone;
mod text_decoder;
mod text_encoder;
pub(in crate::hosts) mod url;

use crate::model::execution::intrinsic::{Member, link, method};
use crate::model::objects::Object;
use crate::model::types::Value;

pub(in crate::hosts) static GLOBALS: &[Member] = &[
    link("DOMException", &dom_exception::DOM_EXCEPTION),
    link("Navigator", &navigator::CONSTRUCTOR),
    link("TextDecoder", &text_decoder::TEXT_DECODER),
    link("TextEncoder", &text_encoder::TEXT_ENCODER),
    link("URL", &url::URL),
    link("URLSearchParams", &search_params::URL_SEARCH_PARAMS),
    link("navigator", &navigator::NAVIGATOR),
    method("atob", 1, base64::atob),
    method("btoa", 1, base64::btoa),
    method("structuredClone", 1, structured_clone::steps),
];

/// The attributes that a console shows of one of these objects, as if they were its own properties.
pub(in crate::hosts) fn summary(object: &Object) -> Vec<(&'static str, Value)> {
    let url = object.slots().map(url::UrlData::summary);
    url.or_else(|| object.slots().map(text_decoder::TextDecoder::summary)).unwrap_or_default()
}
