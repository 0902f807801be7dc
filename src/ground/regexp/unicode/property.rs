//! The properties that `\p{}` can name.

use std::cell::RefCell;
use std::sync::LazyLock;

use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script, WhiteSpace};
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{CodePointMapData, CodePointSetData, CodePointSetDataBorrowed, PropertyParser};
use rustc_hash::{FxHashMap, FxHashSet};

use super::MAX_CODE_POINT;
use super::emoji::EmojiKind;
use crate::ground::regexp::character_set::CharacterSet;

#[derive(Clone, Copy)]
pub(crate) enum Property {
    Any,
    Ascii,
    Binary(CodePointSetDataBorrowed<'static>),
    Valued(PropertyValue),
    OfStrings(EmojiKind),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PropertyValue {
    /// The bits of a `GeneralCategoryGroup`.
    GeneralCategory(u32),
    Script(Script),
    ScriptExtensions(Script),
}

impl Property {
    /// Looks up a UnicodePropertyValueExpression. Spelling and case must be exact.
    ///
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-unicodematchproperty-p>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-unicodematchpropertyvalue-p-v>
    #[doc(alias = "UnicodeMatchProperty", alias = "UnicodeMatchPropertyValue")]
    pub(crate) fn named(expression: &str) -> Option<Property> {
        match expression.split_once('=') {
            Some(("General_Category" | "gc", value)) => general_category(value),
            Some(("Script" | "sc", value)) => script(value).map(PropertyValue::Script).map(Property::Valued),
            Some(("Script_Extensions" | "scx", value)) => {
                script(value).map(PropertyValue::ScriptExtensions).map(Property::Valued)
            }
            Some(_) => None,
            None => general_category(expression).or_else(|| binary(expression)),
        }
    }

    /// The code points that have this property. A property of strings lists its own through [`EmojiKind`].
    pub(crate) fn characters(self) -> CharacterSet {
        match self {
            Property::Any => CharacterSet::new([(0, MAX_CODE_POINT)]),
            Property::Ascii => CharacterSet::new([(0, 0x7F)]),
            Property::Binary(set) => CharacterSet::from_ranges(set.iter_ranges()),
            Property::Valued(value) => {
                // Each of these takes a walk over all of Unicode.
                thread_local!(static KNOWN: RefCell<FxHashMap<PropertyValue, CharacterSet>> = RefCell::default());
                KNOWN.with_borrow_mut(|known| known.entry(value).or_insert_with(|| value.characters()).clone())
            }
            Property::OfStrings(_) => CharacterSet::default(),
        }
    }
}

impl From<GeneralCategoryGroup> for Property {
    fn from(group: GeneralCategoryGroup) -> Property {
        Property::Valued(PropertyValue::GeneralCategory(group.into()))
    }
}

impl PropertyValue {
    fn characters(self) -> CharacterSet {
        match self {
            PropertyValue::GeneralCategory(group) => CharacterSet::from_ranges(
                CodePointMapData::<GeneralCategory>::new().iter_ranges_for_group(group.into()),
            ),
            PropertyValue::Script(script) => {
                CharacterSet::from_ranges(CodePointMapData::<Script>::new().iter_ranges_for_value(script))
            }
            PropertyValue::ScriptExtensions(script) => {
                CharacterSet::from_ranges(ScriptWithExtensions::new().get_script_extensions_ranges(script))
            }
        }
    }
}

fn general_category(value: &str) -> Option<Property> {
    PropertyParser::<GeneralCategoryGroup>::new().get_strict(value).map(Property::from)
}

fn script(value: &str) -> Option<Script> {
    // ICU also names the ISO 15924 scripts that Unicode has not encoded. Of the scripts without a character,
    // PropertyValueAliases.txt lists just one.
    static ENCODED: LazyLock<FxHashSet<Script>> =
        LazyLock::new(|| CodePointMapData::<Script>::new().iter_ranges().map(|range| range.value).collect());
    let script = PropertyParser::<Script>::new().get_strict(value)?;
    (ENCODED.contains(&script) || matches!(value, "Hrkt" | "Katakana_Or_Hiragana")).then_some(script)
}

fn binary(name: &str) -> Option<Property> {
    Some(match name {
        "Any" => Property::Any,
        "ASCII" => Property::Ascii,
        "Assigned" => GeneralCategoryGroup::Unassigned.complement().into(),
        "space" => Property::Binary(CodePointSetData::new::<WhiteSpace>()),
        "RGI_Emoji" => Property::OfStrings(EmojiKind::Any),
        "Basic_Emoji" => Property::OfStrings(EmojiKind::Basic),
        "Emoji_Keycap_Sequence" => Property::OfStrings(EmojiKind::Keycap),
        "RGI_Emoji_Flag_Sequence" => Property::OfStrings(EmojiKind::Flag),
        "RGI_Emoji_Modifier_Sequence" => Property::OfStrings(EmojiKind::Modifier),
        "RGI_Emoji_Tag_Sequence" => Property::OfStrings(EmojiKind::Tag),
        "RGI_Emoji_ZWJ_Sequence" => Property::OfStrings(EmojiKind::Zwj),
        _ => Property::Binary(CodePointSetData::new_for_ecma262(name.as_bytes())?),
    })
}
