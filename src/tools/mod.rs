//! Floor 3, the tools: what shows, records and explains programs and their runs.

pub mod explain;
pub mod listing;
pub mod observe;
pub mod profile;
pub mod scopes;
