//! What the language asks of its host.

use std::time::Duration;

use super::intrinsic::Extension;
use super::{Agent, Job, Referrer};
use crate::ground::heap::Trace;
use crate::model::modules::{Module, ModuleRequest};
use crate::model::objects::Object;
use crate::model::types::{Completion, PropertyKey, Value};

/// Says what an agent's host is. The floor above implements it, so it gets at its own host with no downcast, and the
/// model, which never names the type, sees only the hooks.
pub(crate) trait Hosted {
    type Host: HostHooks;
}

/// Tracing a host reports the jobs that wait in it.
///
/// <https://tc39.es/ecma262/#sec-host-layering-points>
pub(crate) trait HostHooks: Trace {
    /// What [`super::host_enqueue_promise_job`] asks.
    fn enqueue_promise_job(&self, agent: &Agent, job: Job);

    /// Runs `job` as a task of its own, once `delay` has passed.
    ///
    /// <https://tc39.es/ecma262/#sec-hostenqueuegenericjob>
    /// <https://tc39.es/ecma262/#sec-hostenqueuetimeoutjob>
    #[doc(alias = "HostEnqueueGenericJob", alias = "HostEnqueueTimeoutJob")]
    fn enqueue_timeout_job(&self, agent: &Agent, job: Job, delay: Duration);

    /// What HostPromiseRejectionTracker asks.
    fn promise_rejection_tracker(&self, agent: &Agent, promise: &Object, operation: RejectionOperation);

    /// What HostLoadImportedModule asks. It answers at once. No `referrer` stands for the current realm.
    fn load_imported_module(
        &self,
        agent: &mut Agent,
        referrer: Option<&Referrer>,
        request: &ModuleRequest,
    ) -> Completion<Module>;

    /// <https://tc39.es/ecma262/#sec-hostgetsupportedimportattributes>
    #[doc(alias = "HostGetSupportedImportAttributes")]
    fn supported_import_attributes(&self) -> &'static [&'static str];

    /// <https://tc39.es/ecma262/#sec-hostgetimportmetaproperties>
    #[doc(alias = "HostGetImportMetaProperties")]
    fn import_meta_properties(&self, agent: &Agent, module: &Module) -> Vec<(PropertyKey, Value)>;

    /// What the host is called, which an error about a missing global records.
    fn name(&self) -> &'static str;

    /// The agent's \[\[CanBlock]].
    fn can_block(&self) -> bool;

    /// Blocks until `timeout` has passed or `is_woken` holds. Whoever makes it hold unparks this thread.
    fn suspend(&self, agent: &Agent, timeout: Option<Duration>, is_woken: &dyn Fn() -> bool) -> Completion<()>;

    /// The properties that the host adds to built-in objects.
    fn extensions(&self) -> &'static [&'static Extension];

    /// How many frames a new error remembers.
    fn stack_trace_limit(&self, agent: &Agent) -> usize;

    /// Whether to join the elements of `array`, as the text always does. If not, it joins as the empty string.
    fn begin_join(&self, array: &Object) -> bool;

    /// Follows each `begin_join` that answered yes.
    fn end_join(&self, array: &Object);

    /// Milliseconds since the epoch.
    fn now(&self) -> f64;

    /// The next result of `Math.random`.
    fn random(&self) -> f64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RejectionOperation {
    Reject,
    Handle,
}
