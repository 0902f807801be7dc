//! The methods that read a string as Unicode text.

use std::sync::LazyLock;

use icu_collator::CollatorBorrowed;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

use super::{burn_units, this_string};
use crate::model::builtins::growth::Text;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::to_string;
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

fn convert_case(agent: &mut Agent, this: &Value, convert: impl Fn(&str) -> String) -> Completion<Value> {
    let string = this_string(agent, this)?;
    if let Some(ascii) = string.units().as_ascii() {
        agent.reserve(ascii.len())?;
        return burn_units(agent, ascii.len()).map(|()| convert(ascii).into());
    }
    map_text(agent, &string, |run, result| push_all(agent, result, convert(run).chars()))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.tolowercase>
/// <https://tc39.es/ecma262/#sec-string.prototype.tolocalelowercase>
pub(super) fn to_lower_case(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    convert_case(agent, arguments.this, str::to_lowercase)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.touppercase>
/// <https://tc39.es/ecma262/#sec-string.prototype.tolocaleuppercase>
pub(super) fn to_upper_case(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    convert_case(agent, arguments.this, str::to_uppercase)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.normalize>
pub(super) fn normalize(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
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
///
/// <https://tc39.es/ecma262/#sec-string.prototype.localecompare>
pub(super) fn locale_compare(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    static COLLATOR: LazyLock<Option<CollatorBorrowed<'static>>> =
        LazyLock::new(|| CollatorBorrowed::try_new(Default::default(), Default::default()).ok());
    let string = this_string(agent, arguments.this)?;
    let that = to_string(agent, &arguments[0])?;
    let collator = COLLATOR.as_ref().ok_or_else(|| agent.range_error("The collation data cannot be loaded"))?;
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

/// <https://tc39.es/ecma262/#sec-isstringwellformedunicode>
#[doc(alias = "IsStringWellFormedUnicode")]
fn is_string_well_formed_unicode(agent: &Agent, string: &JsString) -> Completion<bool> {
    let Units::Utf16(units) = string.units() else { return Ok(true) };
    burn_units(agent, units.len())?;
    Ok(char::decode_utf16(units.iter().copied()).all(|decoded| decoded.is_ok()))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.iswellformed>
pub(super) fn is_well_formed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
    is_string_well_formed_unicode(agent, &string).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.towellformed>
pub(super) fn to_well_formed(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let string = this_string(agent, arguments.this)?;
    if is_string_well_formed_unicode(agent, &string)? {
        return Ok(string.into());
    }
    prepare_to_map(agent, &string).map(|()| string.to_string().into())
}
