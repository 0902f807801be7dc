//! The properties that `\p{}` can name.

use std::sync::LazyLock;

use icu_properties::props::{GeneralCategoryGroup, Script, WhiteSpace};
use icu_properties::{CodePointMapData, CodePointSetData, CodePointSetDataBorrowed, PropertyParser};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy)]
pub enum Property {
    Any,
    Ascii,
    Binary(CodePointSetDataBorrowed<'static>),
    GeneralCategory(GeneralCategoryGroup),
    Script(Script),
    ScriptExtensions(Script),
    OfStrings(EmojiKind),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EmojiKind {
    Any,
    Basic,
    Keycap,
    Flag,
    Modifier,
    Tag,
    Zwj,
}

impl Property {
    /// Looks up a UnicodePropertyValueExpression. Spelling and case must be exact.
    ///
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-unicodematchproperty-p>
    #[doc(alias = "UnicodeMatchProperty", alias = "UnicodeMatchPropertyValue")]
    pub fn named(expression: &str) -> Option<Property> {
        match expression.split_once('=') {
            Some(("General_Category" | "gc", value)) => general_category(value),
            Some(("Script" | "sc", value)) => script(value).map(Property::Script),
            Some(("Script_Extensions" | "scx", value)) => script(value).map(Property::ScriptExtensions),
            Some(_) => None,
            None => general_category(expression).or_else(|| binary(expression)),
        }
    }
}

fn general_category(value: &str) -> Option<Property> {
    PropertyParser::<GeneralCategoryGroup>::new().get_strict(value).map(Property::GeneralCategory)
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
        "Assigned" => Property::GeneralCategory(GeneralCategoryGroup::Unassigned.complement()),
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
