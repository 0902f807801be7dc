//! The methods that read a string as Unicode text.

use icu_collator::CollatorBorrowed;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

use super::{USE_OF_THIS, burn_units};
use crate::model::builtins::growth::Text;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::{require_object_coercible, to_string};
use crate::model::types::{Completion, JsString, Units, Value};

/// Pays for the work of mapping a string, and the room that its UTF-8 form and the result may take.
fn prepare_to_map(agent: &Agent, string: &JsString) -> Completion<()> {
    const BYTES_PER_UNIT: usize = 6;
    agent.burn(string.len() as u64 / 8)?;
    agent.reserve(string.len().saturating_mul(BYTES_PER_UNIT))
}

/// Lets `map` write its form of each run of characters. The lone surrogates between them stay as they are.
fn map_text(agent: &Agent, string: &JsString, map: impl Fn(&str, &mut Text) -> Completion<()>) -> Completion<Value> {
    prepare_to_map(agent, string)?;
    let (mut result, mut run) = (Text::default(), String::new());
    for decoded in char::decode_utf16(string.units().iter()) {
        match decoded {
            Ok(character) => run.push(character),
            Err(error) => {
                map(&std::mem::take(&mut run), &mut result)?;
                result.push_code_point(agent, error.unpaired_surrogate().into())?;
            }
        }
    }
    map(&run, &mut result)?;
    Ok(result.finish().into())
}

fn push_all(agent: &Agent, result: &mut Text, mut characters: impl Iterator<Item = char>) -> Completion<()> {
    characters.try_for_each(|character| result.push_code_point(agent, character.into()))
}

fn convert_case(agent: &Agent, string: &JsString, convert: impl Fn(&str) -> String) -> Completion<Value> {
    if let Some(ascii) = string.units().as_ascii() {
        agent.reserve(ascii.len())?;
        return burn_units(agent, ascii.len()).map(|()| convert(ascii).into());
    }
    map_text(agent, string, |run, result| push_all(agent, result, convert(run).chars()))
}

#[spec(builtin, "String.prototype.toLowerCase", "sec-string.prototype.tolowercase")]
pub(super) fn to_lower_case(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    convert_case(agent, &string, str::to_lowercase)
}

#[spec(builtin, "String.prototype.toLocaleLowerCase", "sec-string.prototype.tolocalelowercase")]
pub(super) fn to_locale_lower_case(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    convert_case(agent, &string, str::to_lowercase)
}

#[spec(builtin, "String.prototype.toUpperCase", "sec-string.prototype.touppercase")]
pub(super) fn to_upper_case(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    convert_case(agent, &string, str::to_uppercase)
}

#[spec(builtin, "String.prototype.toLocaleUpperCase", "sec-string.prototype.tolocaleuppercase")]
pub(super) fn to_locale_upper_case(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    convert_case(agent, &string, str::to_uppercase)
}

#[spec(builtin, "String.prototype.normalize", "sec-string.prototype.normalize")]
pub(super) fn normalize(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let form = if arguments[0].is_undefined() { "NFC".into() } else { to_string(agent, &arguments[0])? };
    let compose = |normalizer: ComposingNormalizerBorrowed<'_>| {
        map_text(agent, &string, |run, result| push_all(agent, result, normalizer.normalize_iter(run.chars())))
    };
    let decompose = |normalizer: DecomposingNormalizerBorrowed<'_>| {
        map_text(agent, &string, |run, result| push_all(agent, result, normalizer.normalize_iter(run.chars())))
    };
    match form.units().as_ascii() {
        Some("NFC") => compose(ComposingNormalizerBorrowed::new_nfc()),
        Some("NFD") => decompose(DecomposingNormalizerBorrowed::new_nfd()),
        Some("NFKC") => compose(ComposingNormalizerBorrowed::new_nfkc()),
        Some("NFKD") => decompose(DecomposingNormalizerBorrowed::new_nfkd()),
        _ => Err(agent.range_error(format_args!("The form must be NFC, NFD, NFKC or NFKD, not {}", Value::from(form)))),
    }
}

/// The collator cannot be interrupted, and takes quadratic time in each run of combining marks.
const MAX_REORDERING: u64 = 1 << 28;

/// The sum of the squares of the lengths of those runs, roughly.
fn marks_to_reorder(string: &JsString) -> u64 {
    let Units::Utf16(units) = string.units() else { return 0 };
    let category = CodePointMapData::<GeneralCategory>::new();
    // The halfwidth sound marks are letters that collate as marks.
    let is_mark =
        |it: char| GeneralCategoryGroup::Mark.contains(category.get(it)) || matches!(it, '\u{FF9E}' | '\u{FF9F}');
    let runs = char::decode_utf16(units.iter().copied()).scan(0, |run, decoded| {
        *run = if decoded.is_ok_and(is_mark) { *run + 1 } else { 0 };
        Some(*run)
    });
    runs.sum()
}

/// Uses Unicode's root collation, which is also that of English.
#[spec(builtin, "String.prototype.localeCompare", "sec-string.prototype.localecompare")]
pub(super) fn locale_compare(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    let that = to_string(agent, &arguments[0])?;
    let collator = CollatorBorrowed::new_root(Default::default());
    // The collator keeps an element of eight bytes for each character, in a list that doubles.
    let length = string.len() + that.len();
    agent.burn(length as u64 / 8)?;
    agent.reserve(length.saturating_mul(24))?;
    if marks_to_reorder(&string) + marks_to_reorder(&that) > MAX_REORDERING {
        return Err(agent.range_error("Cannot compare strings that have so many combining marks in a row"));
    }
    let order = match (string.units().as_ascii(), that.units().as_ascii()) {
        (Some(left), Some(right)) => collator.compare(left, right),
        _ => collator.compare_utf16(&Vec::from_iter(string.units().iter()), &Vec::from_iter(that.units().iter())),
    };
    Ok((order as i32).into())
}

#[spec(operation, "IsStringWellFormedUnicode", "sec-isstringwellformedunicode")]
fn is_string_well_formed_unicode(agent: &Agent, string: &JsString) -> Completion<bool> {
    Ok(!has_lone_surrogate(agent, string)?)
}

fn has_lone_surrogate(agent: &Agent, string: &JsString) -> Completion<bool> {
    let Units::Utf16(units) = string.units() else { return Ok(false) };
    burn_units(agent, units.len())?;
    Ok(char::decode_utf16(units.iter().copied()).any(|decoded| decoded.is_err()))
}

#[spec(builtin, "String.prototype.isWellFormed", "sec-string.prototype.iswellformed")]
pub(super) fn is_well_formed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    is_string_well_formed_unicode(agent, &string).map(Value::from)
}

#[spec(builtin, "String.prototype.toWellFormed", "sec-string.prototype.towellformed")]
pub(super) fn to_well_formed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_object_coercible(agent, arguments.this, USE_OF_THIS)?;
    let string = to_string(agent, arguments.this)?;
    if !has_lone_surrogate(agent, &string)? {
        return Ok(string.into());
    }
    prepare_to_map(agent, &string)?;
    let result: String = char::decode_utf16(string.units().iter())
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect();
    Ok(result.into())
}
