//! Interned strings, which compare by address.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::{Rc, Weak};

use hashbrown::HashTable;

use super::string::StringData;
use super::{JsString, Units};

/// The name of a binding or a property. Equal names are one string, so comparing and hashing take constant time.
#[derive(Clone, PartialOrd, Ord)]
pub struct Name(JsString);

thread_local! {
    static NAMES: RefCell<HashTable<(u32, Weak<StringData>)>> = const { RefCell::new(HashTable::new()) };
}

/// The [`Name`] of a string literal, interned once per thread.
macro_rules! name {
    ($text:literal) => {{
        thread_local!(static NAME: $crate::ground::text::Name = $text.into());
        NAME.with($crate::ground::text::Name::clone)
    }};
}
pub(crate) use name;

pub(super) fn hash(units: Units<'_>) -> u32 {
    units.content_hash().max(1)
}

/// The table reads both ends of a 64-bit hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

fn intern(units: Units<'_>, make: impl FnOnce() -> JsString) -> Name {
    let hash = hash(units);
    NAMES.with_borrow_mut(|names| {
        let same =
            |entry: &(u32, Weak<StringData>)| entry.0 == hash && entry.1.upgrade().is_some_and(|s| s.units() == units);
        if let Some(found) = names.find(spread(hash), same).and_then(|entry| entry.1.upgrade()) {
            return Name(JsString(found));
        }
        let string = make();
        string.0.name_hash.set(hash);
        names.insert_unique(spread(hash), (hash, Rc::downgrade(&string.0)), |entry| spread(entry.0));
        Name(string)
    })
}

pub(super) fn forget(string: &StringData) {
    // The table is gone only while the thread is ending.
    let _ = NAMES.try_with(|names| {
        let mut names = names.borrow_mut();
        if let Ok(entry) =
            names.find_entry(spread(string.name_hash.get()), |entry| std::ptr::eq(entry.1.as_ptr(), string))
        {
            entry.remove();
        }
    });
}

impl Name {
    /// Tells it from every other name that is alive.
    #[inline(always)]
    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.0.0).addr()
    }
}

impl From<&JsString> for Name {
    #[inline]
    fn from(string: &JsString) -> Self {
        if string.0.name_hash.get() == 0 { intern(string.units(), || string.clone()) } else { Name(string.clone()) }
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        if text.is_ascii() {
            intern(Units::Latin1(text.as_bytes()), || text.into())
        } else {
            (&JsString::from(text)).into()
        }
    }
}

impl From<Name> for JsString {
    fn from(name: Name) -> Self {
        name.0
    }
}

impl Deref for Name {
    type Target = JsString;

    #[inline]
    fn deref(&self) -> &JsString {
        &self.0
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0.0, &other.0.0)
    }
}

impl Eq for Name {}

impl PartialEq<str> for Name {
    fn eq(&self, text: &str) -> bool {
        self.0 == *text
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, text: &&str) -> bool {
        self.0 == **text
    }
}

impl Hash for Name {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.0.0.name_hash.get());
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
