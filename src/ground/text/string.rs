//! The String type: immutable code units, with concatenation put off until they are read.

use std::cell::{Cell, OnceCell};
use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use super::{StringBuilder, Units, name};
use crate::ground::heap::{bytes, work};

pub(super) const INLINE_CAPACITY: usize = 22;
/// A concatenation up to this long is smaller than its two halves together.
const MAX_COPIED_LENGTH: usize = 64;
/// A shorter substring is cheaper to copy than to share.
const MIN_SHARED_LENGTH: usize = 512;
/// From this length on, one pass over a string is worth a look at the limits.
const LONG: usize = 1 << 16;

/// A sequence of UTF-16 code units. Cloning is cheap.
///
/// <https://tc39.es/ecma262/#sec-ecmascript-language-types-string-type>
#[derive(Clone)]
pub struct JsString(pub(super) Rc<StringData>);

pub(super) struct StringData {
    length: u32,
    /// Nonzero exactly when the name table lists this string, and then its hash there.
    pub(super) name_hash: Cell<u32>,
    flat: OnceCell<Flat>,
    /// The two halves of a concatenation that nothing has read yet.
    halves: Cell<Option<(JsString, JsString)>>,
}

pub(super) enum Flat {
    Inline(u8, [u8; INLINE_CAPACITY]),
    Latin1(Box<[u8]>),
    Utf16(Box<[u16]>),
    /// At least half of a string that is not itself a part, so that taking ever shorter tails is not quadratic.
    Part(JsString, Range<u32>),
    /// What a loop appends to. The next string may take over its spare room.
    Growing(Box<StringBuilder>),
}

impl Flat {
    pub(super) fn latin1(bytes: &[u8]) -> Flat {
        if bytes.len() > INLINE_CAPACITY {
            return Flat::Latin1(bytes.into());
        }
        let mut inline = [0; INLINE_CAPACITY];
        inline[..bytes.len()].copy_from_slice(bytes);
        Flat::Inline(bytes.len() as u8, inline)
    }

    #[inline]
    fn units(&self) -> Units<'_> {
        match self {
            Flat::Inline(length, bytes) => Units::Latin1(&bytes[..usize::from(*length)]),
            Flat::Latin1(bytes) => Units::Latin1(bytes),
            Flat::Utf16(units) => Units::Utf16(units),
            Flat::Part(whole, range) => whole.units_of_part(range),
            Flat::Growing(builder) => builder.units(),
        }
    }

    fn heap_size(&self) -> usize {
        match self {
            Flat::Inline(..) | Flat::Part(..) => 0,
            Flat::Latin1(bytes) => bytes.len(),
            Flat::Utf16(units) => units.len() * 2,
            Flat::Growing(builder) => size_of::<StringBuilder>() + builder.heap_size(),
        }
    }
}

thread_local! {
    static ONE_BYTE_STRINGS: [OnceCell<JsString>; 256] = const { [const { OnceCell::new() }; 256] };
}

impl JsString {
    /// The most code units that a program may put in a string.
    pub const MAX_LENGTH: usize = 1 << 28;

    fn allocate(length: usize, flat: OnceCell<Flat>, halves: Option<(JsString, JsString)>) -> JsString {
        let size = flat.get().map_or(0, Flat::heap_size);
        bytes::charge(size_of::<StringData>() + size);
        work::note_pass(size);
        JsString(Rc::new(StringData {
            length: length as u32,
            name_hash: Cell::new(0),
            flat,
            halves: Cell::new(halves),
        }))
    }

    pub(super) fn from_flat(flat: Flat) -> JsString {
        JsString::allocate(flat.units().len(), flat.into(), None)
    }

    /// The string of one code unit.
    pub(crate) fn from_unit(unit: u16) -> JsString {
        let Ok(byte) = u8::try_from(unit) else {
            return JsString::from_flat(Flat::Utf16([unit].into()));
        };
        ONE_BYTE_STRINGS
            .with(|table| table[usize::from(byte)].get_or_init(|| Self::from_flat(Flat::latin1(&[byte]))).clone())
    }

    /// The number of code units.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.length as usize
    }

    /// Whether this is the empty string.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.length == 0
    }

    /// The code units.
    #[inline]
    pub(crate) fn units(&self) -> Units<'_> {
        self.0.units()
    }

    /// Each UTF-16 code unit in turn. Unlike `to_string`, this keeps a lone surrogate.
    pub fn code_units(&self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator {
        self.units().iter()
    }

    /// The string of these UTF-16 code units, which may include lone surrogates.
    pub fn from_code_units(units: &[u16]) -> JsString {
        Units::Utf16(units).into()
    }

    /// Whether one pass over it can take much time or memory.
    #[inline]
    pub(crate) fn is_long(&self) -> bool {
        self.len() >= LONG
    }

    /// The code units, if reading them takes no work.
    #[inline]
    pub(crate) fn flat_units(&self) -> Option<Units<'_>> {
        self.0.flat.get().map(Flat::units)
    }

    /// Whether the two together are long, and pass a power of two that neither has reached.
    #[inline]
    pub(crate) fn is_outgrown_with(&self, other: &JsString) -> bool {
        let length = self.len() + other.len();
        length >= LONG && length.leading_zeros() < self.len().max(other.len()).leading_zeros()
    }

    /// The code units in `range`, which must lie inside this string.
    pub(crate) fn substring(&self, range: Range<usize>) -> JsString {
        if range.len() == self.len() {
            return self.clone();
        }
        let units = self.units().slice(range.clone());
        let (whole, offset) = match self.0.flat.get() {
            Some(Flat::Part(whole, part)) => (whole, part.start),
            _ => (self, 0),
        };
        if range.len() < MIN_SHARED_LENGTH.max(whole.len() / 2) {
            return units.into();
        }
        JsString::from_flat(Flat::Part(whole.clone(), offset + range.start as u32..offset + range.end as u32))
    }

    #[inline(never)]
    fn units_of_part(&self, range: &Range<u32>) -> Units<'_> {
        self.units().slice(range.start as usize..range.end as usize)
    }

    /// Its code units, with room for `length` in all, if nothing else holds this string.
    fn give_up_buffer(&mut self, length: usize) -> Option<StringBuilder> {
        let cell = &mut Rc::get_mut(&mut self.0)?.flat;
        let size = cell.get().filter(|flat| !matches!(flat, Flat::Inline(..) | Flat::Part(..)))?.heap_size();
        bytes::refund(size);
        let mut builder = match cell.take()? {
            Flat::Growing(builder) => *builder,
            Flat::Latin1(bytes) => StringBuilder::Latin1(bytes.into()),
            Flat::Utf16(units) => StringBuilder::Utf16(units.into()),
            Flat::Inline(..) | Flat::Part(..) => return None,
        };
        builder.make_room_for(length);
        Some(builder)
    }

    /// This string followed by `other`, in constant time on average. `None` if that is longer than [`Self::MAX_LENGTH`].
    pub(crate) fn concat(&self, other: &JsString) -> Option<JsString> {
        let length = self.len() + other.len();
        if self.is_empty() || other.is_empty() {
            return Some(if self.is_empty() { other } else { self }.clone());
        }
        if length <= MAX_COPIED_LENGTH
            && let (Units::Latin1(left), Units::Latin1(right)) = (self.units(), other.units())
        {
            if length > INLINE_CAPACITY {
                return Some(JsString::from_flat(Flat::Latin1([left, right].concat().into())));
            }
            let mut inline = [0; INLINE_CAPACITY];
            inline[..left.len()].copy_from_slice(left);
            inline[left.len()..length].copy_from_slice(right);
            return Some(JsString::from_flat(Flat::Inline(length as u8, inline)));
        }
        if self.passes_step_with(other) && self.is_smaller_when_flat() {
            self.units();
        }
        (length <= Self::MAX_LENGTH)
            .then(|| Self::allocate(length, OnceCell::new(), Some((self.clone(), other.clone()))))
    }

    /// The nodes of small pieces outweigh their text. So such a rope is weighed each time that it grows by about a 64th.
    #[inline]
    pub(crate) fn passes_step_with(&self, other: &JsString) -> bool {
        let length = self.len() + other.len();
        let step_bits = (length | 1).ilog2().saturating_sub(6).max(12);
        other.len() < size_of::<StringData>() && length >> step_bits != self.len() >> step_bits
    }

    /// Whether flattening frees as much as it copies. It cannot free a beginning that something else holds.
    #[cold]
    fn is_smaller_when_flat(&self) -> bool {
        let (mut beginning, mut nodes, mut text) = (self.clone(), 0, 0);
        while let Some(halves) = beginning.0.halves.take() {
            let is_shared = Rc::strong_count(&halves.0.0) > 1;
            let left = halves.0.clone();
            beginning.0.halves.set(Some(halves));
            if is_shared {
                break;
            }
            nodes += size_of::<StringData>();
            text = left.0.flat.get().map_or(0, Flat::heap_size);
            beginning = left;
        }
        work::note_pass(nodes);
        nodes + text >= self.len()
    }
}

impl StringData {
    #[inline]
    pub(super) fn units(&self) -> Units<'_> {
        self.flat.get_or_init(|| self.flatten()).units()
    }

    /// The two halves, while nothing has read the whole.
    pub(super) fn halves(&self) -> Option<(JsString, JsString)> {
        let halves = self.halves.take();
        self.halves.set(halves.clone());
        halves
    }

    #[cold]
    fn flatten(&self) -> Flat {
        let mut builder = None;
        let mut pending: Vec<JsString> =
            self.halves.take().into_iter().flat_map(|(left, right)| [right, left]).collect();
        let (length, mut inherited) = (self.length as usize, 0);
        while let Some(mut part) = pending.pop() {
            if let Some((left, right)) = part.0.halves.take() {
                if Rc::strong_count(&part.0) > 1 {
                    part.0.halves.set(Some((left.clone(), right.clone())));
                }
                pending.extend([right, left]);
            } else if builder.is_none()
                && part.len() >= MIN_SHARED_LENGTH.max(length / 2)
                && let Some(own) = part.give_up_buffer(length)
            {
                (inherited, builder) = (part.len(), Some(own));
            } else {
                builder
                    .get_or_insert_with(|| StringBuilder::Latin1(Vec::with_capacity(length)))
                    .push_units(part.units());
            }
        }
        let builder = builder.unwrap_or_default();
        let flat = if inherited > 0 { Flat::Growing(Box::new(builder)) } else { builder.into_flat() };
        bytes::charge(flat.heap_size());
        work::note_pass(length - inherited);
        flat
    }
}

impl Drop for StringData {
    fn drop(&mut self) {
        bytes::refund(size_of::<StringData>() + self.flat.get().map_or(0, Flat::heap_size));
        if self.name_hash.get() != 0 {
            name::forget(self);
        }
        // A loop of `+=` builds a chain too deep to drop by recursion.
        if let Some((left, right)) = self.halves.take() {
            let mut pending: smallvec::SmallVec<[JsString; 8]> = smallvec::smallvec![left, right];
            while let Some(part) = pending.pop() {
                if Rc::strong_count(&part.0) == 1 {
                    pending.extend(part.0.halves.take().into_iter().flat_map(<[JsString; 2]>::from));
                }
            }
        }
    }
}

impl Default for JsString {
    fn default() -> Self {
        JsString::from_flat(Flat::latin1(&[]))
    }
}

impl From<Units<'_>> for JsString {
    fn from(units: Units<'_>) -> Self {
        match units {
            Units::Latin1(&[byte]) => JsString::from_unit(byte.into()),
            Units::Latin1(bytes) => JsString::from_flat(Flat::latin1(bytes)),
            Units::Utf16(_) => {
                let mut builder = StringBuilder::default();
                builder.push_units(units);
                builder.finish()
            }
        }
    }
}

impl From<&str> for JsString {
    fn from(text: &str) -> Self {
        if text.is_ascii() {
            return Units::Latin1(text.as_bytes()).into();
        }
        let mut builder = StringBuilder::default();
        builder.push_str(text);
        builder.finish()
    }
}

impl From<String> for JsString {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl PartialEq for JsString {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let both_are_names = || self.0.name_hash.get() != 0 && other.0.name_hash.get() != 0;
        Rc::ptr_eq(&self.0, &other.0)
            || (self.len() == other.len() && !both_are_names() && self.units() == other.units())
    }
}

impl Eq for JsString {}

impl PartialEq<str> for JsString {
    fn eq(&self, text: &str) -> bool {
        self.len() <= text.len() && self.units().iter().eq(text.encode_utf16())
    }
}

impl PartialEq<&str> for JsString {
    fn eq(&self, text: &&str) -> bool {
        self == *text
    }
}

impl Ord for JsString {
    fn cmp(&self, other: &Self) -> Ordering {
        self.units().cmp(&other.units())
    }
}

impl PartialOrd for JsString {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for JsString {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let known = self.0.name_hash.get();
        state.write_u32(if known == 0 { name::hash(self.units()) } else { known });
    }
}

/// Writes a lone surrogate as U+FFFD.
impl fmt::Display for JsString {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Units::Latin1(bytes) = self.units()
            && bytes.is_ascii()
        {
            return out.write_str(str::from_utf8(bytes).unwrap_or_default());
        }
        char::decode_utf16(self.units().iter())
            .try_for_each(|c| out.write_char(c.unwrap_or(char::REPLACEMENT_CHARACTER)))
    }
}

impl fmt::Debug for JsString {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.abridged().to_string())
    }
}
