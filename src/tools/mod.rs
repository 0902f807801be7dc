//! Floor 3, the tools: what shows, records and explains programs and their runs.

pub(crate) mod causes;
pub(crate) mod coverage;
pub(crate) mod debug;
pub(crate) mod explain;
pub(crate) mod listing;
pub(crate) mod observe;
pub(crate) mod profile;
pub(crate) mod scopes;
