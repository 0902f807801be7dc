//! Reference-counted handles, the cycle collector, and the count of bytes in use.

pub(crate) mod bytes;
