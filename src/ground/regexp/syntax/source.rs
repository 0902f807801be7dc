//! A pattern as text that pest can read, and the characters that its parts stand for.

use super::{Pair, Parsed, Rule, next, number};
use crate::ground::regexp::Flags;
use crate::ground::regexp::error::{Mistake, RegExpError};
use crate::ground::regexp::unicode::{MAX_CODE_POINT, surrogate_pair_to_code_point};
use crate::ground::text::Units;

/// Has one `char` for each character of the pattern.
pub(super) struct Source {
    text: String,
    /// The offset and value of each surrogate, which a `String` cannot hold, and each NUL, which the grammar reserves.
    replaced: Vec<(usize, u32)>,
}

impl Source {
    pub(super) fn new(pattern: Units<'_>, flags: Flags) -> Source {
        let mut source = Source { text: String::with_capacity(pattern.len()), replaced: Vec::new() };
        let longest = if flags.has_either_unicode_flag() { 2 } else { 1 };
        let mut index = 0;
        while let Some((value, length)) = pattern.slice(index..pattern.len().min(index + longest)).code_point_at(0) {
            let character = char::from_u32(value).filter(|&character| character != '\0');
            if character.is_none() {
                source.replaced.push((source.text.len(), value));
            }
            source.text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
            index += length;
        }
        source
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn error(&self, mistake: Mistake, place: &Pair<'_>) -> RegExpError {
        mistake.at(self.text[..place.as_span().start()].encode_utf16().count())
    }

    /// The characters that `pair` spans, as the pattern had them.
    pub(super) fn characters(&self, pair: &Pair<'_>) -> impl Iterator<Item = u32> {
        let span = pair.as_span();
        span.as_str().char_indices().map(move |(offset, character)| {
            let replaced = self.replaced.binary_search_by_key(&(span.start() + offset), |&(offset, _)| offset);
            replaced.map_or(character.into(), |index| self.replaced[index].1)
        })
    }

    /// <https://tc39.es/ecma262/#sec-patterns-static-semantics-character-value>
    /// <https://tc39.es/ecma262/#sec-patterns-static-semantics-character-value-annexb>
    #[doc(alias = "CharacterValue")]
    pub(super) fn character_value(&self, pair: &Pair<'_>) -> Parsed<u32> {
        let text = pair.as_str();
        let first = self.characters(pair).next().unwrap_or_default();
        Ok(match pair.as_rule() {
            Rule::Backspace => 8,
            Rule::ControlEscape => match text {
                "t" => 9,
                "n" => 10,
                "v" => 11,
                "f" => 12,
                _ => 13,
            },
            Rule::ControlLetter => first % 32,
            Rule::OctalDigits => number(text, 8),
            Rule::Hex2Digits | Rule::Hex4Digits | Rule::CodePoint => match number(text, 16) {
                value @ ..=MAX_CODE_POINT => value,
                _ => return Err(self.error(Mistake::CodePointTooLarge, pair)),
            },
            Rule::SurrogatePair => {
                let mut halves = pair.clone().into_inner();
                let mut half = || number(next(&mut halves).as_str(), 16);
                surrogate_pair_to_code_point(half(), half())
            }
            _ => first,
        })
    }
}
