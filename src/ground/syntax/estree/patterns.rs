//! Patterns and parameters.

use super::expressions::property;
use super::{Item, items, node};
use crate::ground::syntax::tree::{Element, Pattern, PatternProperty, Rest};

pub(super) fn pattern(pattern: &Pattern) -> Item<'_> {
    match pattern {
        Pattern::Identifier(name) => name.into(),
        Pattern::Expression(target) => Item::Expression(target),
        Pattern::Array(array) => {
            let elements = with_rest(array.elements.iter().map(Option::as_ref), &array.rest);
            node!("ArrayPattern", array.span, elements: elements)
        }
        Pattern::Object(object) => {
            node!("ObjectPattern", object.span, properties: with_rest(&object.properties, &object.rest))
        }
    }
}

pub(super) fn with_rest<'a>(elements: impl IntoIterator<Item: Into<Item<'a>>>, rest: &'a Option<Rest>) -> Item<'a> {
    let rest = rest.iter().map(|rest| node!("RestElement", rest.span, argument: &rest.target));
    Item::list(elements.into_iter().map(Into::into).chain(rest))
}

items! {
    &'a Element => |element| match &element.initializer {
        Some(value) => node!("AssignmentPattern", element.span, left: &element.target, right: value),
        None => Item::Pattern(&element.target),
    },
    &'a PatternProperty => |PatternProperty { span, key, shorthand, element }| {
        property(*span, false, *shorthand, key).with("value", element).with("kind", "init")
    },
}
