//! Execution contexts and their stack, realms, jobs and the agent (9.3 to 9.13).

mod agent;
mod context;
pub(crate) mod coroutine;
mod hooks;
pub(crate) mod intrinsic;
mod job;
mod limits;
mod location;
mod meter;
mod origin;
mod realm;
mod resolution;
mod stack;

pub use agent::{Agent, Mode};
pub use context::{ContextKind, ExecutionContext, Phase};
pub(crate) use context::{Extras, FreshPrivateEnvironment, Owner, ReturnTo};
pub(crate) use hooks::{HostHooks, Hosted, RejectionOperation};
pub(crate) use intrinsic::{Intrinsic, LazyMember};
pub use job::Job;
pub(crate) use job::{JobStake, JobSteps};
pub use limits::Limits;
pub use location::Location;
pub(crate) use origin::{Origin, OriginData, Referrer};
pub use realm::Realm;
pub(crate) use realm::RealmRecord;
pub use stack::Exit;
pub(crate) use stack::StackFrame;

pub(crate) use stack::Stack;

pub(crate) use job::{JobCallback, host_call_job_callback, host_enqueue_promise_job, host_make_job_callback};
pub(crate) use stack::MAX_CONTEXTS;
