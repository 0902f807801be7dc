//! Property keys.

use std::fmt;

use super::{JsString, Name, Symbol, Units};

/// A String or a Symbol that names a property.
///
/// <https://tc39.es/ecma262/#sec-object-type>
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PropertyKey {
    /// A string that is an array index: the digits of a number below 2^32 - 1.
    Index(u32),
    /// Any other string.
    Name(Name),
    /// A symbol.
    Symbol(Symbol),
}

/// A `&PropertyKey` for a string literal that is not an array index.
macro_rules! key {
    ($text:literal) => {
        &$crate::model::types::PropertyKey::Name($crate::model::types::name!($text))
    };
}
pub(crate) use key;

impl PropertyKey {
    /// Whether this is a symbol rather than a string.
    pub fn is_symbol(&self) -> bool {
        matches!(self, PropertyKey::Symbol(_))
    }

    pub(crate) fn is_private_name(&self) -> bool {
        matches!(self, PropertyKey::Symbol(symbol) if symbol.is_private_name())
    }
}

#[inline]
fn array_index(units: Units<'_>) -> Option<u32> {
    let first = units.get(0).filter(|first| (u16::from(b'0')..=u16::from(b'9')).contains(first))?;
    if units.len() > 1 && first == u16::from(b'0') {
        return None;
    }
    let append = |index: u32, unit: u16| index.checked_mul(10)?.checked_add(char::from_u32(unit.into())?.to_digit(10)?);
    units.iter().try_fold(0, append).filter(|&index| index != u32::MAX)
}

impl From<&JsString> for PropertyKey {
    #[inline]
    fn from(string: &JsString) -> Self {
        array_index(string.units()).map_or_else(|| PropertyKey::Name(string.into()), PropertyKey::Index)
    }
}

impl From<&Name> for PropertyKey {
    #[inline(always)]
    fn from(name: &Name) -> Self {
        array_index(name.units()).map_or_else(|| PropertyKey::Name(name.clone()), PropertyKey::Index)
    }
}

impl From<&str> for PropertyKey {
    fn from(text: &str) -> Self {
        (&Name::from(text)).into()
    }
}

impl From<Symbol> for PropertyKey {
    fn from(symbol: Symbol) -> Self {
        PropertyKey::Symbol(symbol)
    }
}

impl From<u64> for PropertyKey {
    #[inline]
    fn from(index: u64) -> Self {
        if index < u32::MAX.into() { PropertyKey::Index(index as u32) } else { index.to_string().as_str().into() }
    }
}

impl From<usize> for PropertyKey {
    #[inline]
    fn from(index: usize) -> Self {
        (index as u64).into()
    }
}

impl fmt::Display for PropertyKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PropertyKey::Index(index) => index.fmt(out),
            PropertyKey::Name(name) => JsString::from(name.clone()).abridged().fmt(out),
            PropertyKey::Symbol(symbol) => symbol.fmt(out),
        }
    }
}
