//! From source text to a checked syntax tree (clauses 8 and 11 to 16). Knows nothing of the runtime.

pub mod tree;
