//! `util.styleText`, and the table of a terminal's styles.

use super::super::streams::STDOUT;
use crate::hosts::inspect::colored;
use crate::hosts::node::library::arguments::{field, list_of, reserve_text, string_argument, to_text};
use crate::hosts::node::library::errors::invalid_value;
use crate::model::builtins;
use crate::model::execution::{Agent, Realm};
use crate::model::objects::array::ArrayLength;
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::is_array;
use crate::model::types::{Attributes, Completion, PropertyKey, Value};

/// In the order of their codes.
const COLORS: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/// The other styles, with the codes that start and end each.
const MODIFIERS: &[(&[&str], u32, u32)] = &[
    (&["reset"], 0, 0),
    (&["bold"], 1, 22),
    (&["dim", "faint"], 2, 22),
    (&["italic"], 3, 23),
    (&["underline"], 4, 24),
    (&["blink"], 5, 25),
    (&["inverse", "swapColors", "swapcolors"], 7, 27),
    (&["hidden", "conceal"], 8, 28),
    (&["strikethrough", "strikeThrough", "crossedout", "crossedOut"], 9, 29),
    (&["doubleunderline", "doubleUnderline"], 21, 24),
    (&["framed"], 51, 54),
    (&["overlined"], 53, 55),
    (&["gray", "grey"], 90, 39),
    (&["bgGray", "bgGrey"], 100, 49),
];

fn styles() -> impl Iterator<Item = (String, u32, u32)> {
    let modifiers =
        MODIFIERS.iter().flat_map(|&(names, start, end)| names.iter().map(move |&it| (it.to_owned(), start, end)));
    modifiers.chain(COLORS.into_iter().zip(0..).flat_map(|(name, index)| {
        let background = format!("bg{}{}", name[..1].to_uppercase(), &name[1..]);
        [
            (format!("{name}Bright"), 90 + index, 39),
            (format!("{background}Bright"), 100 + index, 49),
            (name.to_owned(), 30 + index, 39),
            (background, 40 + index, 49),
        ]
    }))
}

pub(super) fn colors(realm: &Realm) -> Value {
    let table = Object::with_id(0, None, ObjectKind::Ordinary);
    for (name, start, end) in styles() {
        let pair = Object::with_id(
            0,
            Some(realm.intrinsic(&builtins::array::PROTOTYPE)),
            ObjectKind::Array(ArrayLength::new(2)),
        );
        pair.store_value(&PropertyKey::Index(0), start, Attributes::all());
        pair.store_value(&PropertyKey::Index(1), end, Attributes::all());
        table.store_value(&name.as_str().into(), pair, Attributes::all());
    }
    table.into()
}

pub(super) fn stylize(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(colored(to_text(agent, &arguments[0])?, &to_text(agent, &arguments[1])?).into())
}

pub(super) fn style_text(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut text = string_argument(agent, &arguments[1], "text")?;
    let names =
        if is_array(agent, &arguments[0])? { list_of(agent, &arguments[0])? } else { vec![arguments[0].clone()] };
    let is_styled = is_for_terminal(agent, &arguments[2])?;
    for name in names.iter().rev().filter(|name| !name.is_same(&"none".into())) {
        let wanted = name.as_string().map(|name| name.abridged().to_string());
        let Some((_, start, end)) = styles().find(|style| Some(&style.0) == wanted.as_ref()) else {
            return Err(invalid_value(agent, "format", "must be one of the keys of util.inspect.colors", name));
        };
        if is_styled {
            reserve_text(agent, 3 * text.len())?;
            agent.burn(text.len() as u64 / 8)?;
            let (opening, closing) = (format!("\x1b[{start}m"), format!("\x1b[{end}m"));
            // A style inside that ends in the same way must not end this one. Bold and dim add up, so need a reset.
            let resumption = if end == 22 { format!("{closing}{opening}") } else { opening.clone() };
            let (inside, last) = text.strip_suffix(&closing).map_or((&*text, ""), |inside| (inside, &*closing));
            text = format!("{opening}{}{last}{closing}", inside.replace(&closing, &resumption));
        }
    }
    Ok(text.into())
}

fn is_for_terminal(agent: &mut Agent, options: &Value) -> Completion<bool> {
    let stream = field(agent, options, "stream")?;
    let stream = if stream.is_undefined() { agent.intrinsic(&STDOUT).into() } else { stream };
    Ok(field(agent, options, "validateStream")?.as_boolean() == Some(false)
        || field(agent, &stream, "isTTY")?.is_truthy())
}
