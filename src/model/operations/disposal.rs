//! Operations on disposable objects (7.5).

use super::get_method;
use crate::ground::heap::traced;
use crate::model::builtins::error::SUPPRESSED_ERROR_PROTOTYPE;
use crate::model::builtins::promise::PromiseCapability;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::objects::builtin_function::{Behaviour, new_builtin_function};
use crate::model::types::{Attributes, Completion, Value, WellKnown, key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DisposeKind {
    Sync,
    Async,
}

/// <https://tc39.es/ecma262/#sec-disposableresource-records>
pub(crate) struct DisposableResource {
    pub(crate) value: Value,
    pub(crate) kind: DisposeKind,
    pub(crate) method: Option<Object>,
}
traced!(DisposableResource { value, method });

/// The resources that wait to be disposed of, and how far DisposeResources has got with them.
#[derive(Default)]
pub(crate) struct DisposableResourceStack {
    pub(crate) resources: Vec<DisposableResource>,
    needs_await: bool,
    has_awaited: bool,
    /// What the output completion has thrown, if it is a throw.
    error: Option<Value>,
}
traced!(DisposableResourceStack { resources, error });

/// The resource for `value`, or `None` if nothing is to be added for it. The caller appends it to its stack.
///
/// <https://tc39.es/ecma262/#sec-adddisposableresource>
/// <https://tc39.es/ecma262/#sec-createdisposableresource>
#[doc(alias = "AddDisposableResource", alias = "CreateDisposableResource")]
pub(crate) fn create_disposable_resource(
    agent: &mut Agent,
    value: &Value,
    kind: DisposeKind,
) -> Completion<Option<DisposableResource>> {
    if value.is_nullish() {
        // `await using x = null` still awaits once.
        return Ok((kind == DisposeKind::Async).then_some(DisposableResource {
            value: Value::Undefined,
            kind,
            method: None,
        }));
    }
    let method = get_dispose_method(agent, value, kind)?;
    if method.is_none() {
        return Err(agent.type_error(format_args!("{value} is not disposable")));
    }
    Ok(Some(DisposableResource { value: value.clone(), kind, method }))
}

/// <https://tc39.es/ecma262/#sec-getdisposemethod>
#[doc(alias = "GetDisposeMethod")]
fn get_dispose_method(agent: &mut Agent, value: &Value, kind: DisposeKind) -> Completion<Option<Object>> {
    if value.as_object().is_none() {
        return Ok(None);
    }
    if kind == DisposeKind::Sync {
        return get_method(agent, value, &WellKnown::Dispose.key());
    }
    if let Some(method) = get_method(agent, value, &WellKnown::AsyncDispose.key())? {
        return Ok(Some(method));
    }
    let Some(sync_method) = get_method(agent, value, &WellKnown::Dispose.key())? else { return Ok(None) };
    let behaviour = Behaviour::closure(sync_method, |agent, method, arguments| {
        let capability = PromiseCapability::intrinsic(agent)?;
        let result = method.call(agent, arguments.this, &[]);
        capability.settle(agent, result.map(|_| Value::Undefined))?;
        Ok(capability.promise.into())
    });
    Ok(Some(new_builtin_function(agent, behaviour, 0, "")))
}

impl DisposableResourceStack {
    /// Makes the output completion a throw of `error`, which suppresses any earlier one.
    pub(crate) fn fail_with(&mut self, agent: &Agent, error: Value) {
        self.error = Some(match self.error.take() {
            None => error,
            Some(suppressed) => {
                let both = agent.create_error(&SUPPRESSED_ERROR_PROTOTYPE);
                both.store_value(key!("error"), error, Attributes::NON_ENUMERABLE);
                both.store_value(key!("suppressed"), suppressed, Attributes::NON_ENUMERABLE);
                both.into()
            }
        });
    }

    /// Disposes of resources, last first, until it needs to await something.
    ///
    /// The caller awaits the value, hands a rejection to [`Self::fail_with`], and calls this again. `None` or a
    /// throw is the end.
    ///
    /// <https://tc39.es/ecma262/#sec-disposeresources>
    #[doc(alias = "DisposeResources")]
    pub(crate) fn dispose_resources(&mut self, agent: &mut Agent) -> Completion<Option<Value>> {
        loop {
            let next_is_async = self.resources.last().is_some_and(|resource| resource.kind == DisposeKind::Async);
            if !next_is_async && self.needs_await && !self.has_awaited {
                self.needs_await = false;
                return Ok(Some(Value::Undefined));
            }
            let Some(resource) = self.resources.pop() else { break };
            match resource.method.map(|method| method.call(agent, &resource.value, &[])) {
                None => self.needs_await = true,
                Some(Ok(result)) if resource.kind == DisposeKind::Async => {
                    self.has_awaited = true;
                    return Ok(Some(result));
                }
                Some(Ok(_)) => {}
                Some(Err(abrupt)) => self.fail_with(agent, abrupt.catch()?),
            }
        }
        self.error.take().map_or(Ok(None), |error| Err(agent.throw(error)))
    }
}
