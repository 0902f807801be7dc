//! Escaping text for use in a pattern, and a pattern for use in a literal.

use crate::model::builtins::growth::Text;
use crate::model::builtins::json::quoting::unicode_escape;
use crate::model::builtins::string::padding::pad_with_zeros;
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{is_str_white_space, number};
use crate::model::types::{Completion, JsString, StringBuilder, Units, Value};

#[spec(builtin, "RegExp.escape", "sec-regexp.escape")]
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
            let hex = number::to_string(agent, code_point.into(), 16);
            escaped.push_ascii(agent, "\\x")?;
            escaped.push_units(agent, hex.units())?;
        } else if let Some(escape) = encode_for_reg_exp_escape(agent, code_point)? {
            escaped.push_units(agent, escape.units())?;
        } else {
            escaped.push_code_point(agent, code_point)?;
        }
        index += unit_count;
    }
    Ok(escaped.finish().into())
}

/// `None` for a code point that stands for itself.
#[spec(
    operation,
    "EncodeForRegExpEscape"(text(format_args!("U+{code_point:04X}"))),
    "sec-encodeforregexpescape",
    gives = |escape| show(escape.clone().or_else(|| Some(char::from_u32(code_point)?.to_string().into())))
)]
fn encode_for_reg_exp_escape(agent: &Agent, code_point: u32) -> Completion<Option<JsString>> {
    let Ok(unit) = u16::try_from(code_point) else { return Ok(None) };
    let character = char::from_u32(code_point);
    if let Some(character) = character
        && r"^$\.*+?()[]{}|/".contains(character)
    {
        return Ok(Some(format!("\\{character}").into()));
    }
    if let Some(index) = character.and_then(|it| "\t\n\x0B\x0C\r".find(it)) {
        return Ok(Some(format!("\\{}", &"tnvfr"[index..=index]).into()));
    }
    let is_punctuator_or_surrogate = character.is_none_or(|it| ",-=<>#&!%:;@~'`\"".contains(it));
    if !is_punctuator_or_surrogate && !is_str_white_space(unit) {
        return Ok(None);
    }
    if unit > 0xFF {
        return unicode_escape(agent, unit).map(Some);
    }
    shortcut!(regexps::hex_escape(agent, unit));
    let hex = number::to_string(agent, unit.into(), 16);
    agent.concatenate(&[&"\\x".into(), &pad_with_zeros(agent, hex, 2)?]).map(Some)
}

/// The same escapes serve under all flags.
#[spec(operation, "EscapeRegExpPattern", "sec-escaperegexppattern")]
pub(super) fn escape_reg_exp_pattern(agent: &Agent, pattern: &JsString, _flags: &JsString) -> JsString {
    escaped_for_literal(pattern.units())
}

pub(super) fn escaped_for_literal(pattern: Units<'_>) -> JsString {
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
