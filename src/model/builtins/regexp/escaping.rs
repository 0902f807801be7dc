//! Escaping text for use in a pattern, and a pattern for use in a literal.

use crate::model::builtins::growth::Text;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::is_str_white_space;
use crate::model::types::{Completion, JsString, StringBuilder, Units, Value};

/// <https://tc39.es/ecma262/#sec-regexp.escape>
pub(super) fn escape(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Value::String(string) = &arguments[0] else {
        return Err(agent.type_error(format_args!("RegExp.escape needs a string, not {}", arguments[0])));
    };
    let mut escaped = Text::default();
    let mut index = 0;
    while let Some((code_point, unit_count)) = string.units().code_point_at(index) {
        agent.burn(1)?;
        // A leading letter or digit could extend an escape that the result is put after.
        if index == 0 && u8::try_from(code_point).is_ok_and(|byte| byte.is_ascii_alphanumeric()) {
            escaped.push_ascii(agent, &hex_escape(code_point))?;
        } else if let Some(escape) = encode_for_reg_exp_escape(code_point) {
            escaped.push_ascii(agent, &escape)?;
        } else {
            escaped.push_code_point(agent, code_point)?;
        }
        index += unit_count;
    }
    Ok(escaped.finish().into())
}

fn hex_escape(unit: u32) -> String {
    if unit <= 0xFF { format!("\\x{unit:02x}") } else { format!("\\u{unit:04x}") }
}

/// `None` for a code point that stands for itself.
///
/// <https://tc39.es/ecma262/#sec-encodeforregexpescape>
#[doc(alias = "EncodeForRegExpEscape")]
fn encode_for_reg_exp_escape(code_point: u32) -> Option<String> {
    let Some(character) = char::from_u32(code_point) else { return Some(hex_escape(code_point)) };
    if r"^$\.*+?()[]{}|/".contains(character) {
        return Some(format!("\\{character}"));
    }
    if let Some(index) = "\t\n\x0B\x0C\r".find(character) {
        return Some(format!("\\{}", &"tnvfr"[index..=index]));
    }
    let needs_escape =
        ",-=<>#&!%:;@~'`\"".contains(character) || u16::try_from(code_point).is_ok_and(is_str_white_space);
    needs_escape.then(|| hex_escape(code_point))
}

/// <https://tc39.es/ecma262/#sec-escaperegexppattern>
#[doc(alias = "EscapeRegExpPattern")]
pub(super) fn escape_reg_exp_pattern(pattern: Units<'_>) -> JsString {
    if pattern.is_empty() {
        return "(?:)".into();
    }
    let mut escaped = StringBuilder::default();
    let (mut in_class, mut after_backslash) = (false, false);
    for unit in pattern.iter() {
        let character = char::from_u32(unit.into()).unwrap_or_default();
        let escape = match character {
            '/' if !in_class => Some("/"),
            '\n' => Some("n"),
            '\r' => Some("r"),
            '\u{2028}' => Some("u2028"),
            '\u{2029}' => Some("u2029"),
            _ => None,
        };
        match escape {
            Some(escape) => {
                escaped.push_str(if after_backslash { "" } else { "\\" });
                escaped.push_str(escape);
            }
            None => escaped.push(unit),
        }
        if !after_backslash && matches!(character, '[' | ']') {
            in_class = character == '[';
        }
        after_backslash = !after_backslash && character == '\\';
    }
    escaped.finish()
}
