//! Language values and specification types (clause 6).

mod completion;
pub(crate) mod data_block;
mod descriptor;
pub(crate) mod element_type;
mod property_key;
pub(crate) mod reference;
mod sameness;
mod symbol;
mod value;

pub use completion::{Abrupt, Completion, Halt, Thrown};
pub use descriptor::{Accessor, Attributes, Property, PropertyDescriptor, PropertyValue};
pub use property_key::PropertyKey;
pub(crate) use property_key::key;
pub use reference::{Base, Reference, ReferencedName};
pub(crate) use symbol::SymbolData;
pub use symbol::{PrivateName, Symbol, WellKnown};
pub use value::Value;

pub use crate::ground::numbers::JsBigInt;
pub(crate) use crate::ground::numbers::{number, parse_digits};
pub(crate) use crate::ground::text::Units;
pub use crate::ground::text::{JsString, Name};
pub(crate) use crate::ground::text::{StringBuilder, name, short_escape};

pub(crate) use completion::Certain;
