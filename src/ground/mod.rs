//! Floor 0, the ground: what can be built with no agent.

pub(crate) mod heap;
pub(crate) mod native_stack;
pub(crate) mod numbers;
pub(crate) mod rare_paths;
pub(crate) mod regexp;
pub(crate) mod syntax;
pub(crate) mod text;
