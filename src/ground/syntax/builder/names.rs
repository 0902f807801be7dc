//! Names, with their escapes decoded (12.7).

use icu_properties::CodePointSetData;
use icu_properties::props::{IdContinue, IdStart};

use super::Builder;
use super::escapes::{Quoting, cook};
use crate::ground::syntax::error::{Result, SyntaxError, fail};
use crate::ground::syntax::nodes::Node;
use crate::ground::syntax::tree::{Identifier, Span};
use crate::ground::text::{JsString, Name};

impl Builder<'_> {
    /// <https://tc39.es/ecma262/#sec-static-semantics-stringvalue>
    pub(super) fn identifier(&self, node: Node) -> Result<Identifier> {
        let text = self.text(node.span);
        let is_plain = text.bytes().all(|byte| byte.is_ascii() && byte != b'\\');
        Ok(Identifier { span: node.span, name: if is_plain { text.into() } else { decode(text, node.span)? } })
    }
}

/// <https://tc39.es/ecma262/#sec-identifier-names-static-semantics-early-errors>
/// <https://tc39.es/ecma262/#sec-identifiercodepoints>
/// <https://tc39.es/ecma262/#sec-identifiercodepoint>
fn decode(text: &str, span: Span) -> Result<Name> {
    let cooked = |text: &str| {
        cook(JsString::from(text).units(), Quoting::String).map_err(|message| SyntaxError::new(span, message))
    };
    // Escape by escape, since two escaped surrogates do not make a code point here.
    let mut is_first = true;
    let mut rest = text.strip_prefix('#').unwrap_or(text);
    while let Some(character) = rest.chars().next() {
        let length = match character {
            '\\' if rest.starts_with("\\u{") => rest.find('}').map_or(rest.len(), |brace| brace + 1),
            '\\' => "\\u0000".len(),
            _ => character.len_utf8(),
        };
        let (code_point, _) = cooked(&rest[..length])?.units().code_point_at(0).unwrap_or_default();
        if !is_name_character(code_point, is_first) {
            let place = if is_first { "start" } else { "be part of" };
            return fail(span, format!("the character U+{code_point:04X} cannot {place} a name"));
        }
        (rest, is_first) = (&rest[length..], false);
    }
    Ok(Name::from(&cooked(text)?))
}

fn is_name_character(code_point: u32, is_first: bool) -> bool {
    let letters = if is_first { CodePointSetData::new::<IdStart>() } else { CodePointSetData::new::<IdContinue>() };
    letters.contains32(code_point) || code_point == u32::from('$') || code_point == u32::from('_')
}
