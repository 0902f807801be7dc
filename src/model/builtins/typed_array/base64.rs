//! Decoding base64 as FromBase64 does: past white space, up to a limit, and keeping what came before an error.

use crate::model::types::Units;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    Standard,
    Url,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LastChunkHandling {
    Loose,
    Strict,
    StopBeforePartial,
}

#[derive(Default)]
pub(super) struct Decoded {
    /// How many code units went into `bytes`.
    pub(super) read: usize,
    pub(super) bytes: Vec<u8>,
    pub(super) error: Option<String>,
}

/// Up to four digits, of six bits each.
#[derive(Default)]
struct Chunk {
    bits: u32,
    length: usize,
}

impl Chunk {
    /// Appends the whole bytes.
    ///
    /// <https://tc39.es/ecma262/#sec-decodefulllengthbase64chunk>
    /// <https://tc39.es/ecma262/#sec-decodefinalbase64chunk>
    #[doc(alias = "DecodeFullLengthBase64Chunk", alias = "DecodeFinalBase64Chunk")]
    fn decode(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&(self.bits << (6 * (4 - self.length))).to_be_bytes()[1..self.length]);
    }

    fn has_extra_bits(&self) -> bool {
        self.bits & ((1 << (6 * self.length % 8)) - 1) != 0
    }
}

fn digit_value(unit: u16, alphabet: Alphabet) -> Option<u8> {
    match (u8::try_from(unit).ok()?, alphabet) {
        (digit @ b'A'..=b'Z', _) => Some(digit - b'A'),
        (digit @ b'a'..=b'z', _) => Some(digit - b'a' + 26),
        (digit @ b'0'..=b'9', _) => Some(digit - b'0' + 52),
        (b'+', Alphabet::Standard) | (b'-', Alphabet::Url) => Some(62),
        (b'/', Alphabet::Standard) | (b'_', Alphabet::Url) => Some(63),
        _ => None,
    }
}

/// Each code unit that is not white space, with its index.
///
/// <https://tc39.es/ecma262/#sec-skipasciiwhitespace>
#[doc(alias = "SkipAsciiWhitespace")]
fn significant(string: Units<'_>) -> impl Iterator<Item = (usize, u16)> {
    string.iter().enumerate().filter(|&(_, unit)| !u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_whitespace()))
}

/// <https://tc39.es/ecma262/#sec-frombase64>
#[doc(alias = "FromBase64")]
pub(super) fn decode(string: Units<'_>, alphabet: Alphabet, handling: LastChunkHandling, max_length: usize) -> Decoded {
    const PADDING: u16 = b'=' as u16;
    let mut result = Decoded::default();
    if max_length == 0 {
        return result;
    }
    let failed =
        |result: Decoded, problem: &str| Decoded { error: Some(format!("Invalid base64: {problem}")), ..result };
    let mut rest = significant(string).peekable();
    let mut chunk = Chunk::default();
    while let Some((index, unit)) = rest.next_if(|&(_, unit)| unit != PADDING) {
        let Some(digit) = digit_value(unit, alphabet) else {
            return failed(result, &format!("the character at index {index} is not in the alphabet"));
        };
        if chunk.length > max_length - result.bytes.len() {
            return result;
        }
        chunk = Chunk { bits: chunk.bits << 6 | u32::from(digit), length: chunk.length + 1 };
        if chunk.length == 4 {
            std::mem::take(&mut chunk).decode(&mut result.bytes);
            result.read = index + 1;
            if result.bytes.len() == max_length {
                return result;
            }
        }
    }
    let padding = std::iter::from_fn(|| rest.next_if(|&(_, unit)| unit == PADDING)).take(4 - chunk.length).count();
    if rest.next().is_some() || (padding > 0 && chunk.length < 2) {
        return failed(result, "= is out of place");
    }
    if chunk.length > 0 {
        let is_partial = chunk.length + padding < 4;
        match handling {
            LastChunkHandling::StopBeforePartial if is_partial => return result,
            LastChunkHandling::Loose if chunk.length > 1 && padding == 0 => {}
            _ if is_partial => return failed(result, "the last group of four is incomplete"),
            LastChunkHandling::Strict if chunk.has_extra_bits() => {
                return failed(result, "the unused bits are not zero");
            }
            _ => {}
        }
        chunk.decode(&mut result.bytes);
    }
    Decoded { read: string.len(), ..result }
}
