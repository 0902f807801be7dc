//! Proxy exotic objects (10.5).

mod methods;

use std::cell::RefCell;
use std::fmt::Display;

use super::{Flags, InternalSlots, Object, ObjectKind, SlotView};
use crate::ground::heap::traced;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::operations::{is_callable, is_constructor, make_basic_object};
use crate::model::types::{Abrupt, Completion, Property, PropertyKey, Value};

pub(crate) struct Proxy {
    /// \[\[ProxyTarget]] and \[\[ProxyHandler]], until the proxy is revoked.
    pub(crate) target_and_handler: RefCell<Option<(Object, Object)>>,
}
traced!(Proxy { target_and_handler });

impl InternalSlots for Proxy {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let (target, handler) = self.target_and_handler.borrow().clone().unzip();
        let view = |object: Option<Object>| SlotView::Value(object.map_or(Value::Null, Value::Object));
        vec![("ProxyTarget", view(target)), ("ProxyHandler", view(handler))]
    }
}

#[spec(operation, "ProxyCreate", "sec-proxycreate")]
pub(crate) fn proxy_create(agent: &Agent, target: &Value, handler: &Value) -> Completion<Object> {
    let (Value::Object(target), Value::Object(handler)) = (target, handler) else {
        return Err(
            agent.type_error(format_args!("A proxy's target and handler must be objects, not {target} and {handler}"))
        );
    };
    let target_and_handler = RefCell::new(Some((target.clone(), handler.clone())));
    let proxy = make_basic_object(agent, None, ObjectKind::exotic(Proxy { target_and_handler }));
    if is_callable(agent, target) {
        proxy.set_flag(Flags::CALLABLE, true);
        proxy.set_flag(Flags::CONSTRUCTOR, is_constructor(agent, target));
    }
    Ok(proxy)
}

impl Proxy {
    /// It gives the target and the handler, which each caller goes on to read.
    #[spec(operation, "ValidateNonRevokedProxy"(proxy), "sec-validatenonrevokedproxy", gives = unused)]
    #[inline]
    pub(crate) fn validate_non_revoked_proxy(&self, agent: &Agent, proxy: &Object) -> Completion<(Object, Value)> {
        agent.burn(1)?;
        match self.target_and_handler.borrow().clone() {
            Some((target, handler)) => Ok((target, handler.into())),
            None => Err(agent.type_error("Cannot use a proxy that has been revoked")),
        }
    }
}

/// The TypeError for a trap whose answer breaks an invariant.
#[cold]
fn violation(agent: &Agent, trap: &str, complaint: impl Display) -> Abrupt {
    agent.type_error(format_args!("The proxy's '{trap}' trap {complaint}"))
}

fn cannot_hide(agent: &Agent, trap: &str, key: &PropertyKey, property: &Property) -> Abrupt {
    let reason = if property.is_configurable() { "the target is not extensible" } else { "it is not configurable" };
    violation(agent, trap, format_args!("cannot hide the target's property '{key}': {reason}"))
}

fn contradiction(agent: &Agent, trap: &str, key: &PropertyKey) -> Abrupt {
    violation(agent, trap, format_args!("describes property '{key}' in a way that the target contradicts"))
}

fn fixed_otherwise(agent: &Agent, key: &PropertyKey, result: &Value, fixed: &Value) -> Abrupt {
    violation(agent, "get", format_args!("returned {result}, but the target's '{key}' is fixed as {fixed}"))
}

fn unchangeable(agent: &Agent, key: &PropertyKey) -> Abrupt {
    violation(agent, "set", format_args!("returned true, but the target's '{key}' cannot be changed"))
}
