//! Operations on disposable objects (7.5).

use super::get_method;
use crate::ground::heap::traced;
use crate::model::builtins::error::SUPPRESSED_ERROR_PROTOTYPE;
use crate::model::builtins::promise::async_builtin::{AsyncSteps, Progress};
use crate::model::builtins::promise::{PromiseCapability, if_abrupt_reject_promise};
use crate::model::events::{closure, operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::builtin_function::{Behaviour, create_builtin_function};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{call, create_non_enumerable_data_property_or_throw};
use crate::model::types::{Abrupt, Completion, Value, WellKnown, key};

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

shown_as! {
    DisposeKind => |kind| word(if *kind == DisposeKind::Sync { "sync-dispose" } else { "async-dispose" });
    DisposableResource => |it| {
        record("DisposableResource", &[("ResourceValue", &it.value), ("Kind", &it.kind), ("DisposeMethod", &it.method)])
    };
}

/// The stack is reached through `append`, since a getter of `value` may change it meanwhile.
#[spec(operation, "AddDisposableResource"(text("the stack of resources"), value, kind, optional(&method)), "sec-adddisposableresource")]
pub(crate) fn add_disposable_resource(
    agent: &mut Agent,
    append: impl FnOnce(DisposableResource),
    value: &Value,
    kind: DisposeKind,
    method: Option<Object>,
) -> Completion<()> {
    // `await using x = null` goes on, so that it still awaits once.
    if method.is_none() && value.is_nullish() && kind == DisposeKind::Sync {
        return Ok(());
    }
    append(create_disposable_resource(agent, value, kind, method)?);
    Ok(())
}

#[spec(operation, "CreateDisposableResource"(value, kind, optional(&method)), "sec-createdisposableresource")]
fn create_disposable_resource(
    agent: &mut Agent,
    value: &Value,
    kind: DisposeKind,
    method: Option<Object>,
) -> Completion<DisposableResource> {
    if method.is_some() || value.is_nullish() {
        return Ok(DisposableResource { value: Value::Undefined, kind, method });
    }
    let method = get_dispose_method(agent, value, kind)?.ok_or_else(|| not_disposable(agent, value))?;
    Ok(DisposableResource { value: value.clone(), kind, method: Some(method) })
}

fn not_disposable(agent: &Agent, value: &Value) -> Abrupt {
    agent.type_error(format_args!("{value} is not disposable"))
}

#[spec(operation, "GetDisposeMethod", "sec-getdisposemethod")]
fn get_dispose_method(agent: &mut Agent, value: &Value, kind: DisposeKind) -> Completion<Option<Object>> {
    if value.as_object().is_none() {
        return Err(not_disposable(agent, value));
    }
    if kind == DisposeKind::Sync {
        return get_method(agent, value, &WellKnown::Dispose.key());
    }
    if let Some(async_method) = get_method(agent, value, &WellKnown::AsyncDispose.key())? {
        return Ok(Some(async_method));
    }
    let Some(sync_method) = get_method(agent, value, &WellKnown::Dispose.key())? else { return Ok(None) };
    Ok(Some(create_builtin_function(agent, Behaviour::closure(sync_method, dispose_for_a_promise), 0, "")))
}

#[spec(closure, "GetDisposeMethod"(), "sec-getdisposemethod", "closure")]
fn dispose_for_a_promise(agent: &mut Agent, sync_method: &Object, arguments: &Arguments<'_>) -> Completion<Value> {
    let capability = PromiseCapability::intrinsic(agent)?;
    if_abrupt_reject_promise!(agent, call(agent, sync_method, arguments.this, &[]), capability);
    capability.resolve(agent, Value::Undefined)?;
    Ok(capability.promise.into())
}

impl DisposableResourceStack {
    /// Makes the output completion a throw of `error`, which suppresses any earlier one.
    pub(crate) fn fail_with(&mut self, agent: &mut Agent, error: Value) {
        self.error = Some(match self.error.take() {
            None => error,
            Some(suppressed) => {
                let both = agent.create_error(&SUPPRESSED_ERROR_PROTOTYPE);
                create_non_enumerable_data_property_or_throw(agent, &both, key!("error"), error);
                create_non_enumerable_data_property_or_throw(agent, &both, key!("suppressed"), suppressed);
                both.into()
            }
        });
    }

    /// For a built-in, as far as the first Await. A `using` declaration has its Awaits compiled in.
    #[spec(operation, "DisposeResources"(self.resources, completion_record("normal", Value::UNDEFINED)), "sec-disposeresources")]
    pub(crate) fn dispose_resources(&mut self, agent: &mut Agent) -> Completion<Progress> {
        self.resume_disposing(agent)
    }

    fn resume_disposing(&mut self, agent: &mut Agent) -> Completion<Progress> {
        Ok(self.dispose_until_await(agent)?.map_or(Progress::Return(Value::Undefined), Progress::Await))
    }

    /// Steps 4 to 7 of DisposeResources, until something must be awaited.
    ///
    /// The caller awaits the value, hands a rejection to [`Self::fail_with`], and calls this again. `None` or a
    /// throw is the end.
    pub(crate) fn dispose_until_await(&mut self, agent: &mut Agent) -> Completion<Option<Value>> {
        loop {
            let next_is_async = self.resources.last().is_some_and(|resource| resource.kind == DisposeKind::Async);
            if !next_is_async && self.needs_await && !self.has_awaited {
                self.needs_await = false;
                return Ok(Some(Value::Undefined));
            }
            let Some(resource) = self.resources.pop() else { break };
            match resource.method.map(|method| call(agent, &method, &resource.value, &[])) {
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

impl AsyncSteps for DisposableResourceStack {
    #[spec(closure, "DisposeResources"(awaited), "sec-disposeresources", "steps after an Await")]
    fn resume(&mut self, agent: &mut Agent, awaited: Completion<Value>) -> Completion<Progress> {
        if let Err(abrupt) = awaited {
            self.fail_with(agent, abrupt.catch()?);
        }
        self.resume_disposing(agent)
    }
}
