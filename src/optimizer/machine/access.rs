//! The common cases of reaching a binding or a property. Each gives `None` where the full operation must decide.

use super::operators::whole;
use crate::model::bytecode::{Code, Count, PrivateIndex, PropertyIndex};
use crate::model::environment::{DeclarativeRecord, Environment, FunctionRecord};
use crate::model::execution::{Agent, ExecutionContext};
use crate::model::machine::outwards;
use crate::model::objects::Object;
use crate::model::operations::prototype_of_primitive;
use crate::model::types::{JsString, Value};
use crate::optimizer::caches::PropertySite;
use crate::optimizer::shortcuts::elements::{is_missing, plain_element, store_element};
use crate::optimizer::shortcuts::{arrays, properties};

#[inline(always)]
pub(super) fn record(context: &ExecutionContext, hops: Count) -> Option<&DeclarativeRecord> {
    outwards(context.lexical_environment.as_ref()?, hops)?.declarative()
}

/// What ResolveThisBinding gives in a function, once `this` is initialized.
#[inline]
pub(super) fn shared_this(context: &ExecutionContext) -> Option<Value> {
    this_record(context)?.this_value()
}

/// What GetThisEnvironment gives in a function.
#[inline]
pub(super) fn this_record(context: &ExecutionContext) -> Option<&FunctionRecord> {
    context.lexical_environment()?.chain().filter_map(Environment::as_function).find(|record| record.has_this_binding())
}

/// GetValue of `super[key]`, if that is a data property.
#[inline(never)]
pub(super) fn get_super(agent: &Agent, base: &Value, key: &Value) -> Option<Value> {
    agent.optimizer.shared_cache.read(base.as_object()?, &properties::name_in(key)?)
}

/// The end of `super(...)`, in a class that has no fields.
#[inline(never)]
pub(super) fn bind_this(agent: &Agent, context: &ExecutionContext, this: &Value) -> Option<()> {
    let record = this_record(context).filter(|record| record.this_value().is_none())?;
    record.function_object.class_data()?.instance_elements.borrow().is_empty().then_some(())?;
    record.bind_this_value(agent, this.clone()).ok()
}

#[inline(always)]
pub(super) fn get_property(
    agent: &Agent,
    code: &Code,
    site: &PropertySite,
    base: &Value,
    property: PropertyIndex,
) -> Option<Value> {
    if let Value::Object(object) = base {
        if let Some(value) = site.read_own(object) {
            return Some(value);
        }
        if let Some(length) = object.as_array().filter(|_| site.is_length) {
            return Some(length.get().into());
        }
    }
    get_other_property(agent, code, site, base, property)
}

/// [`get_property`], for one that is most often inherited.
#[inline(always)]
pub(super) fn get_method(
    agent: &Agent,
    code: &Code,
    site: &PropertySite,
    base: &Value,
    property: PropertyIndex,
) -> Option<Value> {
    if let Value::Object(object) = base
        && let Some(value) = site.read(object)
    {
        return Some(value);
    }
    get_other_property(agent, code, site, base, property)
}

#[inline(never)]
fn get_other_property(
    agent: &Agent,
    code: &Code,
    site: &PropertySite,
    base: &Value,
    property: PropertyIndex,
) -> Option<Value> {
    let prototype;
    let object = match base {
        Value::Object(object) => object,
        Value::String(string) if site.is_length => return Some(string.len().into()),
        primitive => {
            prototype = prototype_of_primitive(agent, primitive)?;
            &prototype
        }
    };
    match site.read(object) {
        None => site.read_anew(agent, object, &code.properties[property.0 as usize]),
        found => found,
    }
}

#[inline(never)]
pub(super) fn set_other_property(
    code: &Code,
    site: &PropertySite,
    object: &Object,
    property: PropertyIndex,
    value: &Value,
) -> Option<()> {
    if site.is_length && object.as_array().is_some() {
        return arrays::set_length(object, value);
    }
    site.write(object, value).or_else(|| site.write_anew(object, &code.properties[property.0 as usize], value))
}

#[inline(never)]
pub(super) fn define_property(site: &PropertySite, object: &Object, value: &Value) -> Option<()> {
    site.write(object, value)
}

#[inline(always)]
pub(super) fn private_cache<'a>(
    context: &ExecutionContext,
    code: &'a Code,
    site: PrivateIndex,
) -> Option<&'a PropertySite> {
    code.notes.privates.get(site.0 as usize)?.cache_for(context.private_environment())
}

#[inline(always)]
fn index(key: &Value) -> Option<usize> {
    usize::try_from(whole(key)?).ok()
}

#[inline(always)]
pub(super) fn get_element(base: &Value, key: &Value) -> Option<Value> {
    if let (Value::Object(object), &Value::Integer(index)) = (base, key)
        && let Some(element) = plain_element(object, usize::try_from(index).unwrap_or(usize::MAX))
    {
        return Some(element);
    }
    get_other_element(base, key)
}

#[inline(never)]
fn get_other_element(base: &Value, key: &Value) -> Option<Value> {
    match (base, index(key)) {
        (Value::Object(object), Some(index)) => {
            plain_element(object, index).or_else(|| is_missing(object, index).then_some(Value::Undefined))
        }
        (Value::Object(object), None) => properties::read(object, &properties::name_in(key)?),
        (Value::String(string), index) => Some(JsString::from_unit(string.flat_units()?.get(index?)?).into()),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn set_element(object: &Object, key: &Value, value: &Value) -> Option<()> {
    match *key {
        Value::Integer(index @ 0..) => store_element(object, index.try_into().ok()?, value),
        _ => set_other_element(object, key, value),
    }
}

#[inline(never)]
fn set_other_element(object: &Object, key: &Value, value: &Value) -> Option<()> {
    match index(key) {
        Some(index) => store_element(object, index, value),
        None => properties::assign(object, &properties::name_in(key)?, value),
    }
}
