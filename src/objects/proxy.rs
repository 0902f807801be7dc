//! Proxy exotic objects (10.5).

use std::cell::RefCell;

use super::{InternalSlots, Object};
use crate::execution::Agent;
use crate::heap::traced;
use crate::types::Completion;

pub(crate) struct Proxy {
    /// \[\[ProxyTarget]] and \[\[ProxyHandler]], until the proxy is revoked.
    pub(crate) target_and_handler: RefCell<Option<(Object, Object)>>,
}
traced!(Proxy { target_and_handler });

impl InternalSlots for Proxy {}

impl Proxy {
    /// The target and the handler.
    ///
    /// <https://tc39.es/ecma262/#sec-validatenonrevokedproxy>
    #[doc(alias = "ValidateNonRevokedProxy")]
    pub(crate) fn validate_non_revoked(&self, agent: &Agent) -> Completion<(Object, Object)> {
        let parts = self.target_and_handler.borrow().clone();
        parts.ok_or_else(|| agent.type_error("Cannot use a proxy that has been revoked"))
    }
}
