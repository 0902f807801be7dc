//! Language values and specification types (clause 6).

mod bigint;
mod completion;
pub(crate) mod data_block;
mod descriptor;
pub(crate) mod element_type;
mod name;
pub(crate) mod number;
mod property_key;
mod reference;
mod string;
mod string_builder;
mod string_peeking;
mod symbol;
mod units;
mod value;

pub use bigint::JsBigInt;
pub(crate) use bigint::parse_digits;
pub use completion::{Abrupt, Completion, Halt, Thrown};
pub use descriptor::{Accessor, Attributes, Property, PropertyDescriptor, PropertyValue};
pub use name::Name;
pub(crate) use name::name;
pub use property_key::PropertyKey;
pub(crate) use property_key::key;
pub use reference::{Base, Reference, ReferencedName};
pub use string::JsString;
pub(crate) use string_builder::StringBuilder;
pub(crate) use symbol::SymbolData;
pub use symbol::{PrivateName, Symbol, WellKnown};
pub use units::Units;
pub(crate) use units::short_escape;
pub use value::{Float, Value};
