//! Strings of UTF-16 code units (6.1.4), and the interned ones that serve as names.

mod name;
mod string;
mod string_builder;
mod string_peeking;
mod units;

pub use name::Name;
pub(crate) use name::name;
pub use string::JsString;
pub(crate) use string_builder::StringBuilder;
pub(crate) use units::Units;
pub(crate) use units::short_escape;
