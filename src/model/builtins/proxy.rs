//! The Proxy constructor (28.2).

use std::cell::RefCell;

use crate::model::execution::intrinsic::method;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::objects::proxy::{Proxy, proxy_create};
use crate::model::objects::{Arguments, Object};
use crate::model::types::{Completion, Value, key};

/// <https://tc39.es/ecma262/#sec-properties-of-the-proxy-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("Proxy", 2, construct, &[method("revocable", 2, revocable)]);

/// <https://tc39.es/ecma262/#sec-proxy-target-handler>
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    arguments.require_new(agent)?;
    proxy_create(agent, &arguments[0], &arguments[1]).map(Value::Object)
}

/// <https://tc39.es/ecma262/#sec-proxy.revocable>
fn revocable(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let proxy = proxy_create(agent, &arguments[0], &arguments[1])?;
    let revoke = Behaviour::closure(RefCell::new(Some(proxy.clone())), |_, revocable_proxy, _| {
        if let Some(proxy) = revocable_proxy.take().as_ref().and_then(Object::slots::<Proxy>) {
            proxy.target_and_handler.take();
        }
        Ok(Value::Undefined)
    });
    let revoke = new_builtin_function(agent, revoke, 0, "");
    Ok(Object::plain_with(agent, [(key!("proxy"), proxy.into()), (key!("revoke"), revoke.into())]).into())
}
