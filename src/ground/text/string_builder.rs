//! Putting a string together.

use super::string::{Flat, INLINE_CAPACITY};
use super::{JsString, Units};

/// Collects code units into a [`JsString`].
#[derive(Clone, Debug)]
pub(crate) enum StringBuilder {
    /// Every code unit so far fits in a byte.
    Latin1(Vec<u8>),
    /// Some code unit does not.
    Utf16(Vec<u16>),
}

impl Default for StringBuilder {
    fn default() -> Self {
        StringBuilder::Latin1(Vec::new())
    }
}

impl StringBuilder {
    /// The code units so far.
    pub(crate) fn units(&self) -> Units<'_> {
        match self {
            StringBuilder::Latin1(bytes) => Units::Latin1(bytes),
            StringBuilder::Utf16(units) => Units::Utf16(units),
        }
    }

    /// Appends one code unit.
    #[inline]
    pub(crate) fn push(&mut self, unit: u16) {
        match self {
            StringBuilder::Latin1(bytes) if unit < 256 => bytes.push(unit as u8),
            _ => self.push_units(Units::Utf16(&[unit])),
        }
    }

    /// Appends a code point, which may be a lone surrogate.
    ///
    /// <https://tc39.es/ecma262/#sec-utf16encodecodepoint>
    /// <https://tc39.es/ecma262/#sec-codepointstostring>
    #[doc(alias = "UTF16EncodeCodePoint")]
    pub(crate) fn push_code_point(&mut self, code_point: u32) {
        match char::from_u32(code_point) {
            Some(character) => character.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| self.push(unit)),
            None => self.push(code_point as u16),
        }
    }

    /// Appends Rust text.
    pub(crate) fn push_str(&mut self, text: &str) {
        if text.is_ascii() {
            self.push_units(Units::Latin1(text.as_bytes()));
        } else {
            text.encode_utf16().for_each(|unit| self.push(unit));
        }
    }

    /// Appends a run of code units.
    pub(crate) fn push_units(&mut self, more: Units<'_>) {
        match (&mut *self, more) {
            (StringBuilder::Latin1(bytes), Units::Latin1(more)) => bytes.extend_from_slice(more),
            (StringBuilder::Latin1(bytes), Units::Utf16(more)) if more.iter().all(|&unit| unit < 256) => {
                bytes.extend(more.iter().map(|&unit| unit as u8));
            }
            (StringBuilder::Latin1(bytes), Units::Utf16(more)) => {
                let mut units = Vec::with_capacity(bytes.capacity().max(bytes.len() + more.len()));
                units.extend(bytes.iter().map(|&byte| u16::from(byte)));
                units.extend_from_slice(more);
                *self = StringBuilder::Utf16(units);
            }
            (StringBuilder::Utf16(units), Units::Latin1(more)) => {
                units.extend(more.iter().map(|&byte| u16::from(byte)))
            }
            (StringBuilder::Utf16(units), Units::Utf16(more)) => units.extend_from_slice(more),
        }
    }

    /// Grows by an eighth more than it must, so that a run of small steps is linear.
    pub(super) fn make_room_for(&mut self, length: usize) {
        fn grow<T>(units: &mut Vec<T>, length: usize) {
            if units.capacity() < length {
                units.reserve_exact(length + length / 8 - units.len());
            }
        }
        match self {
            StringBuilder::Latin1(bytes) => grow(bytes, length),
            StringBuilder::Utf16(units) => grow(units, length),
        }
    }

    pub(super) fn heap_size(&self) -> usize {
        match self {
            StringBuilder::Latin1(bytes) => bytes.capacity(),
            StringBuilder::Utf16(units) => units.capacity() * 2,
        }
    }

    /// The finished string.
    pub(crate) fn finish(self) -> JsString {
        JsString::from_flat(self.into_flat())
    }

    pub(super) fn into_flat(self) -> Flat {
        match self {
            StringBuilder::Latin1(bytes) if bytes.len() <= INLINE_CAPACITY => Flat::latin1(&bytes),
            StringBuilder::Latin1(bytes) => Flat::Latin1(bytes.into()),
            StringBuilder::Utf16(units) => Flat::Utf16(units.into()),
        }
    }
}
