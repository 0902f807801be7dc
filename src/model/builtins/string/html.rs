//! The methods that wrap a string in an HTML element (B.2.2).

use super::USE_OF_THIS;
use crate::model::builtins::growth::Text;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{require_object_coercible, to_string};
use crate::model::types::{Completion, Units, Value, name};

#[spec(operation, "CreateHTML", "sec-createhtml")]
fn create_html(
    agent: &mut Agent,
    contents: &Value,
    tag: &str,
    attribute: &str,
    attribute_value: &Value,
) -> Completion<Value> {
    require_object_coercible(agent, contents, USE_OF_THIS)?;
    let string = to_string(agent, contents)?;

    let mut html = Text::default();
    html.push_ascii(agent, &format!("<{tag}"))?;
    if !attribute.is_empty() {
        html.push_ascii(agent, &format!(" {attribute}=\""))?;
        for unit in to_string(agent, attribute_value)?.units().iter() {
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

#[spec(builtin, "String.prototype.anchor", "sec-string.prototype.anchor")]
pub(super) fn anchor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "a", "name", &arguments[0])
}

#[spec(builtin, "String.prototype.big", "sec-string.prototype.big")]
pub(super) fn big(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "big", "", &name!("").into())
}

#[spec(builtin, "String.prototype.blink", "sec-string.prototype.blink")]
pub(super) fn blink(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "blink", "", &name!("").into())
}

#[spec(builtin, "String.prototype.bold", "sec-string.prototype.bold")]
pub(super) fn bold(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "b", "", &name!("").into())
}

#[spec(builtin, "String.prototype.fixed", "sec-string.prototype.fixed")]
pub(super) fn fixed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "tt", "", &name!("").into())
}

#[spec(builtin, "String.prototype.fontcolor", "sec-string.prototype.fontcolor")]
pub(super) fn font_color(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "font", "color", &arguments[0])
}

#[spec(builtin, "String.prototype.fontsize", "sec-string.prototype.fontsize")]
pub(super) fn font_size(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "font", "size", &arguments[0])
}

#[spec(builtin, "String.prototype.italics", "sec-string.prototype.italics")]
pub(super) fn italics(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "i", "", &name!("").into())
}

#[spec(builtin, "String.prototype.link", "sec-string.prototype.link")]
pub(super) fn link(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "a", "href", &arguments[0])
}

#[spec(builtin, "String.prototype.small", "sec-string.prototype.small")]
pub(super) fn small(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "small", "", &name!("").into())
}

#[spec(builtin, "String.prototype.strike", "sec-string.prototype.strike")]
pub(super) fn strike(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "strike", "", &name!("").into())
}

#[spec(builtin, "String.prototype.sub", "sec-string.prototype.sub")]
pub(super) fn sub(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "sub", "", &name!("").into())
}

#[spec(builtin, "String.prototype.sup", "sec-string.prototype.sup")]
pub(super) fn sup(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    create_html(agent, arguments.this, "sup", "", &name!("").into())
}
