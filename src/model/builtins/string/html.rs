//! The methods that wrap a string in an HTML element (B.2.2).

use super::this_string;
use crate::model::builtins::growth::Text;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::to_string;
use crate::model::types::{Completion, Units, Value};

/// <https://tc39.es/ecma262/#sec-createhtml>
#[doc(alias = "CreateHTML")]
fn create_html(agent: &mut Agent, arguments: &Arguments<'_>, tag: &str, attribute: Option<&str>) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
    let mut html = Text::default();
    html.push_ascii(agent, &format!("<{tag}"))?;
    if let Some(attribute) = attribute {
        html.push_ascii(agent, &format!(" {attribute}=\""))?;
        for unit in to_string(agent, &arguments[0])?.units().iter() {
            if unit == u16::from(b'"') {
                html.push_ascii(agent, "&quot;")?;
            } else {
                html.push_units(agent, Units::Utf16(&[unit]))?;
            }
        }
        html.push(agent, b'"')?;
    }
    html.push(agent, b'>')?;
    html.push_units(agent, string.units())?;
    html.push_ascii(agent, &format!("</{tag}>"))?;
    Ok(html.finish().into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.anchor>
pub(super) fn anchor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "a", Some("name"))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.big>
pub(super) fn big(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "big", None)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.blink>
pub(super) fn blink(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "blink", None)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.bold>
pub(super) fn bold(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "b", None)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.fixed>
pub(super) fn fixed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "tt", None)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.fontcolor>
pub(super) fn font_color(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "font", Some("color"))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.fontsize>
pub(super) fn font_size(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "font", Some("size"))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.italics>
pub(super) fn italics(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "i", None)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.link>
pub(super) fn link(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "a", Some("href"))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.small>
pub(super) fn small(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "small", None)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.strike>
pub(super) fn strike(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "strike", None)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.sub>
pub(super) fn sub(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "sub", None)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.sup>
pub(super) fn sup(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments, "sup", None)
}
