//! What a failed assertion says. The words are Node's, since tests match them.

use super::diff;
use super::error::Failure;
use crate::hosts::inspect::{Options, inspect, inspect_within_limits};
use crate::hosts::node::library::errors::shortened;
use crate::hosts::node::library::util::inspection::pay_for_layout;
use crate::model::execution::{Agent, Location};
use crate::model::types::{Completion, Value};

/// Two values this short together stand on one line.
const SHORT_PAIR: usize = 12;
const LONGEST_VALUE: usize = 512;

/// A property to a line and in order, so that two texts can be compared.
fn spelled_out(agent: &Agent, value: &Value) -> Completion<String> {
    let options =
        Options { levels: 1001, max_items: usize::MAX, levels_per_line: 0, is_sorted: true, ..Options::default() };
    let text = inspect_within_limits(agent, value, options)?;
    pay_for_layout(agent, &text)?;
    Ok(text)
}

/// `own` is the caller's message, which a comparison of the values follows for some operators.
pub(super) fn usual(agent: &mut Agent, failure: Failure<'_>, own: Option<String>) -> Completion<String> {
    let heading = match failure.operator {
        "strictEqual" if is_object(failure.actual) && is_object(failure.expected) => {
            Some("Expected \"actual\" to be reference-equal to \"expected\":")
        }
        "strictEqual" => Some("Expected values to be strictly equal:"),
        "deepStrictEqual" => Some("Expected values to be strictly deep-equal:"),
        "partialDeepStrictEqual" => Some("Expected values to be partially and strictly deep-equal:"),
        _ => None,
    };
    match (heading, own) {
        (Some(heading), own) => compared(agent, failure, heading, own),
        (None, Some(own)) => Ok(own),
        (None, None) => described(agent, failure),
    }
}

fn is_object(value: &Value) -> bool {
    value.as_object().is_some()
}

fn described(agent: &mut Agent, failure: Failure<'_>) -> Completion<String> {
    let (actual, expected) = (spelled_out(agent, failure.actual)?, spelled_out(agent, failure.expected)?);
    let short = |text: &str| shortened(text.to_owned(), LONGEST_VALUE, LONGEST_VALUE - 3);
    let alone = |heading: &str| match () {
        () if actual.contains('\n') => format!("{heading}\n\n{actual}\n"),
        () if actual.len() > 5 => format!("{heading}\n\n{actual}"),
        () => format!("{heading} {actual}"),
    };
    let both =
        |heading, verb| format!("{heading}\n\n{}\n\n{verb} loosely deep-equal\n\n{}", short(&actual), short(&expected));
    Ok(match failure.operator {
        "notStrictEqual" if is_object(failure.actual) => {
            alone("Expected \"actual\" not to be reference-equal to \"expected\":")
        }
        "notStrictEqual" => alone("Expected \"actual\" to be strictly unequal to:"),
        "notDeepStrictEqual" => alone("Expected \"actual\" not to be strictly deep-equal to:"),
        "deepEqual" => both("Expected values to be loosely deep-equal:", "should"),
        "notDeepEqual" if actual == expected => {
            format!("Expected \"actual\" not to be loosely deep-equal to:\n\n{}", short(&actual))
        }
        "notDeepEqual" => both("Expected values not to be loosely deep-equal:", "should not"),
        operator => format!("{} {operator} {}", short(&actual), short(&expected)),
    })
}

fn compared(agent: &mut Agent, failure: Failure<'_>, heading: &str, own: Option<String>) -> Completion<String> {
    const LEGEND: &str = "+ actual - expected\n";
    let (actual, expected) = (spelled_out(agent, failure.actual)?, spelled_out(agent, failure.expected)?);
    let is_simple =
        !(actual.contains('\n') || expected.contains('\n') || is_object(failure.actual) && is_object(failure.expected));
    let strings = [failure.actual, failure.expected].into_iter().filter_map(Value::as_string).count();
    let length = actual.chars().count() + expected.chars().count();
    let (heading, body) = if is_simple && length <= SHORT_PAIR + 2 * strings {
        (heading, format!("\n{actual} !== {expected}\n"))
    } else if is_simple {
        let place = actual.chars().zip(expected.chars()).position(|(one, other)| one != other);
        let place = place.filter(|&place| strings == 2 && length <= 80 && place >= 3);
        let pointer = place.map(|place| format!("{}^\n", " ".repeat(place + 2))).unwrap_or_default();
        (heading, format!("{LEGEND}\n+ {actual}\n- {expected}\n{pointer}"))
    } else if actual == expected {
        ("Values have same structure but are not reference-equal:", format!("\n{actual}\n"))
    } else {
        (heading, format!("{LEGEND}{}", diff::lines(agent, &actual, &expected)?))
    };
    Ok(format!("{}\n{body}", own.as_deref().unwrap_or(heading)))
}

pub(super) fn of_match(verb: &str, regexp: &Value, input: &Value) -> String {
    format!("The input {verb} the regular expression {}. Input:\n\n{}\n", inspect(regexp), inspect(input))
}

/// The text of the call at `location`, as far as it is on that line.
pub(super) fn call_at(location: &Location) -> Option<&str> {
    let (text, offset) = (location.source.text(), location.offset as usize);
    let start = text.get(..offset)?.trim_end_matches(|it: char| it.is_alphanumeric() || "_$.".contains(it)).len();
    let (rest, mut depth, mut quote, mut is_escaped) = (&text[start..], 0, None, false);
    for (index, character) in rest.char_indices() {
        match (character, quote) {
            ('\n' | '\r', _) => return Some(&rest[..index]),
            _ if std::mem::take(&mut is_escaped) => {}
            ('\\', _) => is_escaped = true,
            (_, Some(mark)) => quote = quote.filter(|_| character != mark),
            ('\'' | '"' | '`', _) => quote = Some(character),
            ('(', _) => depth += 1,
            (')', _) if depth <= 1 => return Some(&rest[..=index]),
            (')', _) => depth -= 1,
            _ => {}
        }
    }
    Some(rest)
}
