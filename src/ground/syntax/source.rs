//! Source text (clause 11), and the lines and columns of places in it.

use std::cell::OnceCell;
use std::sync::Arc;

use super::tree::Span;
use crate::ground::heap::bytes::Charge;
use crate::ground::text::{JsString, Units};

/// The UTF-16 index keeps a running count at every multiple of this many bytes.
const STRIDE: usize = 64;

/// The text of a script, a module, an `eval` or a dynamic function, with the name that reports give it.
#[derive(Debug)]
pub struct Source {
    name: Arc<str>,
    /// Shared with the errors that quote it, which may be on other threads.
    text: Arc<String>,
    /// Kept only if it has lone surrogates, for which `text` holds U+FFFD.
    original: Option<JsString>,
    /// Whether its file starts with one, which `text` leaves out.
    has_byte_order_mark: bool,
    line_starts: OnceCell<Vec<u32>>,
    /// Empty for ASCII text, where bytes and code units agree.
    units_before_stride: OnceCell<Vec<u32>>,
    _charge: Charge,
}

/// A place in a source. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// LF, CR, CRLF, U+2028 and U+2029 each end a line.
    pub line: u32,
    /// In UTF-16 code units.
    pub column: u32,
}

impl Source {
    /// A source from well-formed text, such as a file's.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        let text: String = text.into();
        Source {
            name: name.into().into(),
            _charge: Charge::new(text.len()),
            text: text.into(),
            original: None,
            has_byte_order_mark: false,
            line_starts: OnceCell::new(),
            units_before_stride: OnceCell::new(),
        }
    }

    /// A source from a string value, which may hold lone surrogates.
    ///
    /// <https://tc39.es/ecma262/#sec-stringtocodepoints>
    pub fn from_js_string(name: impl Into<String>, string: &JsString) -> Source {
        let mut text = String::with_capacity(string.len());
        let mut original = None;
        for decoded in char::decode_utf16(string.units().iter()) {
            text.push(decoded.unwrap_or_else(|_| {
                original = Some(string.clone());
                char::REPLACEMENT_CHARACTER
            }));
        }
        Source { original, ..Source::new(name, text) }
    }

    /// The same source, as one whose file has a byte order mark before the text.
    #[must_use]
    pub fn after_byte_order_mark(self) -> Source {
        Source { has_byte_order_mark: true, ..self }
    }

    /// About how much memory it takes to parse this. An agent refuses a source that would pass its limit on memory.
    pub fn parsing_bytes(&self) -> usize {
        super::parsing_bytes(Units::Latin1(self.text.as_bytes()))
    }

    /// The name that reports give this source.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn shared_name(&self) -> Arc<str> {
        self.name.clone()
    }

    pub(crate) fn shared_text(&self) -> Arc<String> {
        self.text.clone()
    }

    /// The text that spans index. A lone surrogate shows as U+FFFD.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The exact code units in `span`. A span that does not belong to this source gives the empty string.
    pub(crate) fn slice(&self, span: Span) -> JsString {
        match (self.text.get(span.range()), &self.original) {
            (None, _) => JsString::default(),
            (Some(text), None) => text.into(),
            (Some(_), Some(original)) => {
                original.substring(self.utf16_offset(span.start) as usize..self.utf16_offset(span.end) as usize)
            }
        }
    }

    /// The line and column of a byte offset.
    pub fn position(&self, offset: u32) -> Position {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset);
        Position { line: line as u32, column: self.utf16_offset(offset) - self.utf16_offset(starts[line - 1]) + 1 }
    }

    /// The text of a line without its terminator, or `""` if there is no such line.
    pub fn line_text(&self, line: u32) -> &str {
        let starts = self.line_starts();
        let Some(&start) = line.checked_sub(1).and_then(|index| starts.get(index as usize)) else {
            return "";
        };
        let end = starts.get(line as usize).map_or(self.text.len(), |&next| next as usize);
        self.text[start as usize..end].trim_end_matches(is_line_terminator)
    }

    /// How many UTF-16 code units stand before a byte offset.
    pub fn utf16_offset(&self, offset: u32) -> u32 {
        let bytes = self.text.as_bytes();
        let offset = (offset as usize).min(bytes.len());
        let counts = self.units_before_stride.get_or_init(|| {
            if bytes.is_ascii() {
                return Vec::new();
            }
            let running = bytes.chunks(STRIDE).scan(0, |total, chunk| {
                *total += count_units(chunk);
                Some(*total)
            });
            std::iter::once(0).chain(running).collect()
        });
        match counts.get(offset / STRIDE) {
            Some(before) => before + count_units(&bytes[offset - offset % STRIDE..offset]),
            None => offset as u32,
        }
    }

    /// [`Source::utf16_offset`] with the file's byte order mark counted, as it is by a program that reads the file.
    pub fn file_offset(&self, offset: u32) -> u32 {
        self.utf16_offset(offset) + u32::from(self.has_byte_order_mark)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let after_terminators = self
                .text
                .match_indices(is_line_terminator)
                .filter(|&(at, _)| !self.text[at..].starts_with("\r\n"))
                .map(|(at, terminator)| (at + terminator.len()) as u32);
            std::iter::once(0).chain(after_terminators).collect()
        })
    }
}

/// <https://tc39.es/ecma262/#sec-line-terminators>
pub(super) fn is_line_terminator(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// Credits each character's code units to its first byte.
fn count_units(utf8: &[u8]) -> u32 {
    utf8.iter().map(|&byte| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)).sum()
}
