//! Strings as JSON writes them (25.5.4.3 and 25.5.4.4).

use crate::model::builtins::growth::Text;
use crate::model::builtins::string::padding::pad_with_zeros;
use crate::model::door::shortcut;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::types::{Completion, JsString, Units, short_escape};

#[spec(operation, "QuoteJSONString", "sec-quotejsonstring")]
pub(super) fn quote_json_string(agent: &Agent, value: &JsString) -> Completion<JsString> {
    let mut product = Text::default();
    push_quoted(agent, &mut product, value.units())?;
    Ok(product.finish())
}

/// The steps of QuoteJSONString. Each run of code points that need no escape is copied at once.
pub(crate) fn push_quoted(agent: &Agent, product: &mut Text, mut rest: Units<'_>) -> Completion<()> {
    product.push(agent, b'"')?;
    while let Some(at) = rest.iter().position(|unit| matches!(unit, 0..0x20 | 0x22 | 0x5C | 0xD800..0xE000))
        && let Some((code_point, length)) = rest.code_point_at(at)
    {
        product.push_units(agent, rest.slice(0..at))?;
        match char::from_u32(code_point) {
            Some('"') => product.push_ascii(agent, "\\\""),
            Some(character) if let Some(escape) = short_escape(character) => product.push_ascii(agent, escape),
            None | Some(..' ') => product.push_units(agent, unicode_escape(agent, code_point as u16)?.units()),
            Some(_) => product.push_code_point(agent, code_point),
        }?;
        rest = rest.slice(at + length..rest.len());
    }
    product.push_units(agent, rest)?;
    product.push(agent, b'"')
}

#[spec(operation, "UnicodeEscape"(text(format_args!("0x{code_unit:04X}"))), "sec-unicodeescape")]
pub(crate) fn unicode_escape(agent: &Agent, code_unit: u16) -> Completion<JsString> {
    shortcut!(json::unicode_escape(agent, code_unit));
    let hex = format!("{code_unit:x}");
    agent.concatenate(&[&"\\u".into(), &pad_with_zeros(agent, hex, 4)?])
}
