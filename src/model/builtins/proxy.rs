//! The Proxy constructor (28.2).

use std::cell::RefCell;

use crate::model::events::{builtin, closure, spec};
use crate::model::execution::intrinsic::method;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::ordinary::ordinary_object;
use crate::model::objects::proxy::{Proxy, proxy_create};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::create_data_property_or_throw;
use crate::model::types::{Certain, Completion, Value, key};

/// <https://tc39.es/ecma262/#sec-properties-of-the-proxy-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("Proxy", 2, construct, &[method("revocable", 2, revocable)]);

#[spec(builtin, "Proxy", "sec-proxy-target-handler")]
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    arguments.require_new(agent)?;
    proxy_create(agent, &arguments[0], &arguments[1]).map(Value::Object)
}

#[spec(builtin, "Proxy.revocable", "sec-proxy.revocable")]
fn revocable(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let proxy = proxy_create(agent, &arguments[0], &arguments[1])?;
    let revoker = create_builtin_function(agent, Behaviour::closure(RefCell::new(Some(proxy.clone())), revoke), 0, "");
    let result = ordinary_object(agent);
    create_data_property_or_throw(agent, &result, key!("proxy"), proxy.into()).certainly();
    create_data_property_or_throw(agent, &result, key!("revoke"), revoker.into()).certainly();
    Ok(result.into())
}

#[spec(closure, "Proxy.revocable"(arguments), "sec-proxy.revocable", "revokerClosure")]
fn revoke(
    agent: &mut Agent,
    revocable_proxy: &RefCell<Option<Object>>,
    arguments: &Arguments<'_>,
) -> Completion<Value> {
    if let Some(proxy) = revocable_proxy.take().as_ref().and_then(Object::slots::<Proxy>) {
        proxy.target_and_handler.take();
    }
    Ok(Value::Undefined)
}
