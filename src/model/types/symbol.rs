//! Symbols, and the Private Names that are stored like them.

use std::cell::OnceCell;
use std::fmt;

use super::{JsString, Name, PropertyKey};
use crate::ground::heap::{Gc, traced};

/// A unique property key. Cloning is cheap.
///
/// <https://tc39.es/ecma262/#sec-ecmascript-language-types-symbol-type>
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Symbol(pub(crate) Gc<SymbolData>);
traced!(Symbol { 0 });

pub(crate) struct SymbolData {
    description: Option<JsString>,
    is_private_name: bool,
}
traced!(SymbolData {});

impl Symbol {
    /// A symbol unlike any other.
    pub fn new(description: Option<JsString>) -> Self {
        Symbol(Gc::new(SymbolData { description, is_private_name: false }))
    }

    /// Its \[\[Description]].
    pub fn description(&self) -> Option<&JsString> {
        self.0.description.as_ref()
    }

    pub(crate) fn is_private_name(&self) -> bool {
        self.0.is_private_name
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let description = self.description().map(JsString::abridged).unwrap_or_default();
        if self.is_private_name() { write!(out, "{description}") } else { write!(out, "Symbol({description})") }
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// The key of a private element. Each evaluation of a class makes its own.
///
/// <https://tc39.es/ecma262/#sec-private-names>
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrivateName(pub(crate) Symbol);

impl PrivateName {
    pub(crate) fn new(description: &Name) -> Self {
        let description = Some(description.clone().into());
        PrivateName(Symbol(Gc::new(SymbolData { description, is_private_name: true })))
    }

    /// Private elements share an object's property table, under keys that no property operation reveals.
    pub(crate) fn key(&self) -> PropertyKey {
        PropertyKey::Symbol(self.0.clone())
    }
}

impl fmt::Display for PrivateName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

macro_rules! well_known_symbols {
    ($($variant:ident $name:literal,)*) => {
        /// A symbol that every realm shares.
        ///
        /// <https://tc39.es/ecma262/#sec-well-known-symbols>
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum WellKnown {
            $(#[doc = concat!("`Symbol.", $name, "`.")] $variant,)*
        }

        impl WellKnown {
            const NAMES: &[&str] = &[$($name),*];
        }
    };
}

well_known_symbols! {
    AsyncDispose "asyncDispose",
    AsyncIterator "asyncIterator",
    Dispose "dispose",
    HasInstance "hasInstance",
    IsConcatSpreadable "isConcatSpreadable",
    Iterator "iterator",
    Match "match",
    MatchAll "matchAll",
    Replace "replace",
    Search "search",
    Species "species",
    Split "split",
    ToPrimitive "toPrimitive",
    ToStringTag "toStringTag",
    Unscopables "unscopables",
}

impl WellKnown {
    /// The symbol.
    pub fn symbol(self) -> Symbol {
        const COUNT: usize = WellKnown::NAMES.len();
        thread_local!(static SYMBOLS: [OnceCell<Symbol>; COUNT] = const { [const { OnceCell::new() }; COUNT] });
        let create = || Symbol::new(Some(format!("Symbol.{}", Self::NAMES[self as usize]).into()));
        SYMBOLS.with(|symbols| symbols[self as usize].get_or_init(create).clone())
    }

    /// The symbol, as a property key.
    pub fn key(self) -> PropertyKey {
        PropertyKey::Symbol(self.symbol())
    }
}
