//! The two numeric types (6.1.6).

mod bigint;
pub(crate) mod number;

pub use bigint::JsBigInt;
pub(crate) use bigint::parse_digits;
