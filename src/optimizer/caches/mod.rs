//! Caches. Each remembers only where a literal lookup ended, and a miss does that lookup again.

mod entry;
mod global;
mod literal;
mod private;
mod property;
mod shared;

pub(crate) use entry::Remembered;
pub(crate) use global::{Access, GlobalSite};
pub(crate) use literal::LiteralSite;
pub(crate) use private::PrivateSite;
pub(crate) use property::PropertySite;
pub(crate) use shared::SharedCache;

use crate::model::bytecode::{PrivateIndex, PropertyIndex, Register};
use crate::model::execution::Agent;
use crate::model::machine::Step;
use crate::model::objects::Object;
use crate::model::types::{Attributes, Completion, Name, PrivateName, PropertyKey, Value};

/// \[\[Get]] of an ordinary object, if that finds a data property or nothing.
#[inline]
pub(crate) fn get(agent: &Agent, object: &Object, key: &PropertyKey) -> Option<Completion<Value>> {
    if let PropertyKey::Index(index) = key {
        return object.dense_element(*index as usize).map(Ok);
    }
    agent.optimizer.shared_cache.read(object, key).map(Ok)
}

pub(crate) fn note_definition(step: &Step<'_>, object: Register, property: PropertyIndex) -> Option<()> {
    let (object, key) = (step.object(object), &step.code.properties[property.0 as usize]);
    PropertySite::of(step.code, property).learn(&object, || entry::for_definition(&object, key))
}

/// `needed` is what the element must allow for the cache to serve it next time.
pub(crate) fn note_private_use(
    step: &Step<'_>,
    object: Register,
    private: PrivateIndex,
    name: &PrivateName,
    needed: Attributes,
) -> Option<()> {
    let (object, environment) = (step.get(object).into_object()?, step.agent.stack.running().private_environment()?);
    let cache = step.code.notes.privates[private.0 as usize].claim_for(environment)?;
    cache.learn(&object, || entry::for_own(&object, &name.key(), needed))
}

/// A lexical declaration is about to hide any property of the global object that has its name.
pub(crate) fn note_global_lexical(_: &Agent, global_object: &Object, name: &Name) -> Option<()> {
    global_object.renew_shape_for(&name.into());
    Some(())
}
