//! Decoding base64 and hexadecimal: up to a limit, and keeping what came before an error (23.3.3.4 to 23.3.3.8).

use crate::model::builtins::global::uri::hex_octet_at;
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::types::{Abrupt, Certain, Completion, Units};

const STANDARD_ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const PADDING: u16 = b'=' as u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alphabet {
    Standard,
    Url,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LastChunkHandling {
    Loose,
    Strict,
    StopBeforePartial,
}

/// The strings by which an option names each choice. The first is the default.
pub(super) const ALPHABETS: &[(&str, Alphabet)] = &[("base64", Alphabet::Standard), ("base64url", Alphabet::Url)];
pub(super) const HANDLINGS: &[(&str, LastChunkHandling)] = &[
    ("loose", LastChunkHandling::Loose),
    ("strict", LastChunkHandling::Strict),
    ("stop-before-partial", LastChunkHandling::StopBeforePartial),
];

#[derive(Default)]
pub(super) struct Decoded {
    /// How many code units went into `bytes`.
    pub(super) read: usize,
    pub(super) bytes: Vec<u8>,
    pub(super) error: Option<Abrupt>,
}

/// Up to four digits, of six bits each.
#[derive(Clone, Copy, Default)]
struct Chunk {
    bits: u32,
    length: usize,
}

impl Chunk {
    fn with(self, digit: u8) -> Chunk {
        Chunk { bits: self.bits << 6 | u32::from(digit), length: self.length + 1 }
    }
}

shown_as! {
    Alphabet => |alphabet| ALPHABETS[*alphabet as usize].0;
    LastChunkHandling => |handling| HANDLINGS[*handling as usize].0;
    Chunk => |chunk| {
        let digit = |place: usize| char::from(STANDARD_ALPHABET[(chunk.bits >> (6 * place)) as usize % 64]);
        (0..chunk.length).rev().map(digit).collect::<String>()
    };
    Decoded => |it| record("Record", &[
        ("Read", &it.read),
        ("Bytes", &it.bytes),
        ("Error", &or_word(&it.error.as_ref().and_then(Abrupt::thrown).map(|thrown| &thrown.value), "none")),
    ]);
}

#[spec(operation, "SkipAsciiWhitespace", "sec-skipasciiwhitespace")]
#[inline]
fn skip_ascii_whitespace(agent: &Agent, string: Units<'_>, mut index: usize) -> usize {
    while matches!(string.get(index), Some(0x09 | 0x0A | 0x0C | 0x0D | 0x20)) {
        index += 1;
    }
    index
}

#[spec(operation, "DecodeFinalBase64Chunk", "sec-decodefinalbase64chunk")]
fn decode_final_base64_chunk(agent: &Agent, chunk: Chunk, throw_on_extra_bits: bool) -> Completion<Vec<u8>> {
    let padded = if chunk.length == 2 { chunk.with(0).with(0) } else { chunk.with(0) };
    let bytes = decode_full_length_base64_chunk(agent, padded);
    let count = chunk.length - 1;
    if throw_on_extra_bits && bytes[count] != 0 {
        return Err(agent.syntax_error("Invalid base64: the unused bits are not zero"));
    }
    Ok(bytes[..count].to_vec())
}

#[spec(operation, "DecodeFullLengthBase64Chunk", "sec-decodefulllengthbase64chunk", gives = |bytes| list(bytes))]
#[inline]
fn decode_full_length_base64_chunk(agent: &Agent, chunk: Chunk) -> [u8; 3] {
    let [_, bytes @ ..] = chunk.bits.to_be_bytes();
    bytes
}

#[spec(operation, "FromBase64"(string, alphabet, handling, optional(&max_length)), "sec-frombase64")]
pub(super) fn from_base64(
    agent: &Agent,
    string: Units<'_>,
    alphabet: Alphabet,
    handling: LastChunkHandling,
    max_length: Option<usize>,
) -> Decoded {
    const INCOMPLETE: &str = "the last group of four is incomplete";
    const MISPLACED: &str = "= is out of place";
    let failed = |result: Decoded, problem: &str| Decoded {
        error: Some(agent.syntax_error(format_args!("Invalid base64: {problem}"))),
        ..result
    };
    let (mut result, max_length) = (Decoded::default(), max_length.unwrap_or(usize::MAX));
    if max_length == 0 {
        return result;
    }
    let (mut chunk, mut index, length) = (Chunk::default(), 0, string.len());
    loop {
        index = skip_ascii_whitespace(agent, string, index);
        // Step 10.c.
        let Some(unit) = string.get(index) else {
            if chunk.length > 0 {
                if handling == LastChunkHandling::StopBeforePartial {
                    return result;
                }
                if handling == LastChunkHandling::Strict || chunk.length == 1 {
                    return failed(result, INCOMPLETE);
                }
                result.bytes.extend(decode_final_base64_chunk(agent, chunk, false).certainly());
            }
            return Decoded { read: length, ..result };
        };
        index += 1;
        if unit == PADDING {
            if chunk.length < 2 {
                return failed(result, MISPLACED);
            }
            index = skip_ascii_whitespace(agent, string, index);
            if chunk.length == 2 {
                match string.get(index) {
                    None if handling == LastChunkHandling::StopBeforePartial => return result,
                    None => return failed(result, INCOMPLETE),
                    Some(PADDING) => index = skip_ascii_whitespace(agent, string, index + 1),
                    Some(_) => {}
                }
            }
            if index < length {
                return failed(result, MISPLACED);
            }
            match decode_final_base64_chunk(agent, chunk, handling == LastChunkHandling::Strict) {
                Ok(bytes) => result.bytes.extend(bytes),
                Err(error) => return Decoded { error: Some(error), ..result },
            }
            return Decoded { read: length, ..result };
        }
        // Steps 10.g and 10.h.
        let Some(digit) = digit_value(unit, alphabet) else {
            return failed(result, &format!("the character at index {} is not in the alphabet", index - 1));
        };
        if matches!((max_length - result.bytes.len(), chunk.length), (1, 2) | (2, 3)) {
            return result;
        }
        chunk = chunk.with(digit);
        if chunk.length == 4 {
            result.bytes.extend(decode_full_length_base64_chunk(agent, chunk));
            (chunk, result.read) = (Chunk::default(), index);
            if result.bytes.len() == max_length {
                return result;
            }
        }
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

#[spec(operation, "FromHex"(string, optional(&max_length)), "sec-fromhex")]
pub(super) fn from_hex(agent: &Agent, string: Units<'_>, max_length: Option<usize>) -> Decoded {
    let (mut result, max_length) = (Decoded::default(), max_length.unwrap_or(usize::MAX));
    if !string.len().is_multiple_of(2) {
        return Decoded { error: Some(agent.syntax_error("Invalid hexadecimal: the length is odd")), ..result };
    }
    while result.read < string.len() && result.bytes.len() < max_length {
        let Some(byte) = hex_octet_at(string, result.read) else {
            let error =
                agent.syntax_error(format_args!("Invalid hexadecimal: expected two digits at index {}", result.read));
            return Decoded { error: Some(error), ..result };
        };
        result.read += 2;
        result.bytes.push(byte);
    }
    result
}
