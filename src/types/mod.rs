//! Language values and specification types (clause 6).

mod name;
mod string;
mod units;

pub use name::Name;
pub(crate) use name::name;
pub use string::{JsString, StringBuilder};
pub use units::Units;
