//! Environment Records (9.1) and PrivateEnvironment Records (9.2).
//!
//! Each method has its specification name in snake case, and needs no source text.
//!
//! ```
//! use ref262::Agent;
//! use ref262::environment::{Strictness, new_declarative_environment};
//!
//! let (agent, x) = (&mut Agent::new(), &"x".into());
//! let record = new_declarative_environment(agent, None);
//! record.create_immutable_binding(agent, x, Strictness::Strict)?;
//! assert!(record.get_binding_value(agent, x, Strictness::Strict).is_err(), "the dead zone");
//! record.initialize_binding(agent, x, 1.into())?;
//! assert_eq!(record.get_binding_value(agent, x, Strictness::Strict)?.as_number(), Some(1.0));
//! # Ok::<(), ref262::Error>(())
//! ```

mod declarative;
mod fault;
mod function;
mod global;
mod module;
mod object;
mod operations;
mod private;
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
