//! Environment Records (9.1) and PrivateEnvironment Records (9.2).

mod declarative;
mod fault;
mod function;
mod global;
mod module;
mod object;
mod operations;
mod private;
mod questions;
mod record;

pub(crate) use declarative::BindingFlags;
pub use declarative::{Binding, DeclarativeRecord};
pub use fault::BindingFault;
pub use function::{FunctionRecord, ThisBindingStatus};
pub use global::GlobalRecord;
pub use module::ModuleRecord;
pub use object::{IsWithEnvironment, ObjectRecord};
pub use operations::{
    get_identifier_reference, new_declarative_environment, new_function_environment, new_global_environment,
    new_module_environment, new_object_environment,
};
pub use private::PrivateEnvironment;
pub(crate) use record::EnvironmentData;
pub use record::{Deletable, Environment, Record, Strictness};

pub(crate) use operations::new_catch_environment;
pub(crate) use questions::{
    get_super_base, has_super_binding, has_this_binding, resolve_private_identifier, with_base_object,
};
