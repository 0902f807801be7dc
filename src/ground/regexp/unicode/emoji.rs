//! The properties of strings, which are all sets of emoji (Unicode Technical Standard 51).

use icu_properties::props::{BasicEmoji, EmojiComponent, EmojiModifier, RegionalIndicator};
use icu_properties::{CodePointSetData, EmojiSetData};

/// One on each line, as `build.rs` lists them.
const EMOJI: &str = include_str!(concat!(env!("OUT_DIR"), "/emoji.txt"));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EmojiKind {
    Any,
    Basic,
    Keycap,
    Flag,
    Modifier,
    Tag,
    Zwj,
}

impl EmojiKind {
    pub(crate) fn strings(self) -> impl Iterator<Item = Vec<u32>> {
        // ICU4X has only Basic_Emoji, and `emojis` leaves out the basic emoji that are mere components.
        let components = CodePointSetData::new::<EmojiComponent>().iter_ranges().flatten().filter(move |&component| {
            matches!(self, EmojiKind::Any | EmojiKind::Basic) && EmojiSetData::new::<BasicEmoji>().contains32(component)
        });
        EMOJI
            .lines()
            .filter(move |emoji| self == EmojiKind::Any || self == EmojiKind::of(emoji))
            .map(|emoji| emoji.chars().map(u32::from).collect())
            .chain(components.map(|component| vec![component]))
    }

    fn of(emoji: &str) -> EmojiKind {
        match emoji.chars().next_back().unwrap_or_default() {
            _ if emoji.contains('\u{200D}') => EmojiKind::Zwj,
            '\u{20E3}' => EmojiKind::Keycap,
            '\u{E007F}' => EmojiKind::Tag,
            last if CodePointSetData::new::<RegionalIndicator>().contains(last) => EmojiKind::Flag,
            last if CodePointSetData::new::<EmojiModifier>().contains(last) => EmojiKind::Modifier,
            _ => EmojiKind::Basic,
        }
    }
}
