//! Static semantics: questions about a syntax tree that need no running program (clauses 8 and 15.1).

mod block_level_functions;
mod bound_names;
mod declarations;
mod directives;
mod function_names;
mod parameters;
mod property_names;

pub(super) use declarations::lexical_declaration;
pub(super) use directives::{directive, use_strict_directive};

pub use block_level_functions::block_level_functions;
pub use declarations::{
    Declaration, lexically_scoped_declarations, top_level_lexically_scoped_declarations,
    top_level_var_scoped_declarations, var_scoped_declarations,
};
