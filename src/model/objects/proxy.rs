//! Proxy exotic objects (10.5).

use std::cell::RefCell;
use std::fmt::Display;

use rustc_hash::FxHashSet;

use super::defining::is_compatible_property_descriptor;
use super::{Exotic, Flags, InternalSlots, Object, ObjectKind, SlotView};
use crate::ground::heap::traced;
use crate::model::execution::Agent;
use crate::model::objects::array::array_of;
use crate::model::operations::{
    ElementTypes, complete_property_descriptor, create_list_from_array_like, from_property_descriptor, get_method,
    require_prototype, to_property_descriptor, to_property_key,
};
use crate::model::types::{Abrupt, Completion, Property, PropertyDescriptor, PropertyKey, PropertyValue, Value, key};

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

/// <https://tc39.es/ecma262/#sec-proxycreate>
#[doc(alias = "ProxyCreate")]
pub(crate) fn proxy_create(agent: &Agent, target: &Value, handler: &Value) -> Completion<Object> {
    let (Value::Object(target), Value::Object(handler)) = (target, handler) else {
        return Err(
            agent.type_error(format_args!("A proxy's target and handler must be objects, not {target} and {handler}"))
        );
    };
    let target_and_handler = RefCell::new(Some((target.clone(), handler.clone())));
    let proxy = Object::new(agent, None, ObjectKind::exotic(Proxy { target_and_handler }));
    proxy.set_flag(Flags::CALLABLE, target.is_callable());
    proxy.set_flag(Flags::CONSTRUCTOR, target.is_constructor());
    Ok(proxy)
}

/// A method of the handler.
struct Trap<'a> {
    name: &'a PropertyKey,
    function: Object,
    handler: Value,
}

impl Trap<'_> {
    fn call(&self, agent: &mut Agent, arguments: &[Value]) -> Completion<Value> {
        self.function.call(agent, &self.handler, arguments)
    }

    fn ask(&self, agent: &mut Agent, arguments: &[Value]) -> Completion<bool> {
        Ok(self.call(agent, arguments)?.is_truthy())
    }

    /// The TypeError for an answer that breaks an invariant.
    fn violation(&self, agent: &Agent, complaint: impl Display) -> Abrupt {
        agent.type_error(format_args!("The proxy's '{}' trap {complaint}", self.name))
    }

    /// The trap says that there is no such property, which the target's `property` must allow.
    fn check_absence(
        &self,
        agent: &mut Agent,
        target: &Object,
        key: &PropertyKey,
        property: Option<Property>,
    ) -> Completion<()> {
        let reason = match property {
            Some(property) if !property.is_configurable() => "it is not configurable",
            Some(_) if !target.is_extensible(agent)? => "the target is not extensible",
            _ => return Ok(()),
        };
        Err(self.violation(agent, format_args!("cannot hide the target's property '{key}': {reason}")))
    }

    /// The trap says that the property is as `descriptor` describes it, which the target's `property` must allow.
    fn check_descriptor(
        &self,
        agent: &Agent,
        key: &PropertyKey,
        extensible: bool,
        descriptor: PropertyDescriptor,
        property: Option<Property>,
    ) -> Completion<()> {
        let is_permanent = property.as_ref().is_some_and(|property| !property.is_configurable());
        let is_writable = property.as_ref().is_some_and(Property::is_writable);
        let agrees = (descriptor.configurable != Some(false) || is_permanent)
            && !(descriptor.writable == Some(false) && is_permanent && is_writable)
            && is_compatible_property_descriptor(agent, extensible, descriptor, property);
        if agrees {
            return Ok(());
        }
        Err(self.violation(agent, format_args!("describes property '{key}' in a way that the target contradicts")))
    }
}

impl Proxy {
    /// The target and the handler.
    ///
    /// <https://tc39.es/ecma262/#sec-validatenonrevokedproxy>
    #[doc(alias = "ValidateNonRevokedProxy")]
    pub(crate) fn validate_non_revoked(&self, agent: &Agent) -> Completion<(Object, Object)> {
        let parts = self.target_and_handler.borrow().clone();
        parts.ok_or_else(|| agent.type_error("Cannot use a proxy that has been revoked"))
    }

    /// The steps that every internal method begins with.
    fn target_and_trap<'a>(&self, agent: &mut Agent, name: &'a PropertyKey) -> Completion<(Object, Option<Trap<'a>>)> {
        agent.burn(1)?;
        let (target, handler) = self.validate_non_revoked(agent)?;
        let handler = handler.into();
        Ok((target, get_method(agent, &handler, name)?.map(|function| Trap { name, function, handler })))
    }
}

impl Exotic for Proxy {
    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-getprototypeof>
    fn get_prototype_of(&self, agent: &mut Agent, _: &Object) -> Completion<Option<Object>> {
        let name = key!("getPrototypeOf");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.get_prototype_of(agent) };
        let result = trap.call(agent, &[(&target).into()])?;
        let prototype = require_prototype(agent, &result)?;
        if !target.is_extensible(agent)? && target.get_prototype_of(agent)? != prototype {
            return Err(trap.violation(agent, "must give the real prototype of a target that is not extensible"));
        }
        Ok(prototype)
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-setprototypeof-v>
    fn set_prototype_of(&self, agent: &mut Agent, _: &Object, prototype: Option<Object>) -> Completion<bool> {
        let name = key!("setPrototypeOf");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.set_prototype_of(agent, prototype) };
        let result = trap.ask(agent, &[(&target).into(), prototype.clone().map_or(Value::Null, Value::Object)])?;
        if result && !target.is_extensible(agent)? && target.get_prototype_of(agent)? != prototype {
            return Err(trap.violation(agent, "cannot change the prototype of a target that is not extensible"));
        }
        Ok(result)
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-isextensible>
    fn is_extensible(&self, agent: &mut Agent, _: &Object) -> Completion<bool> {
        let name = key!("isExtensible");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.is_extensible(agent) };
        let result = trap.ask(agent, &[(&target).into()])?;
        if result != target.is_extensible(agent)? {
            return Err(trap.violation(agent, "must give the same answer as the target"));
        }
        Ok(result)
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-preventextensions>
    fn prevent_extensions(&self, agent: &mut Agent, _: &Object) -> Completion<bool> {
        let name = key!("preventExtensions");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.prevent_extensions(agent) };
        let result = trap.ask(agent, &[(&target).into()])?;
        if result && target.is_extensible(agent)? {
            return Err(trap.violation(agent, "returned true, but the target is still extensible"));
        }
        Ok(result)
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-getownproperty-p>
    fn get_own_property(&self, agent: &mut Agent, _: &Object, key: &PropertyKey) -> Completion<Option<Property>> {
        let name = key!("getOwnPropertyDescriptor");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.get_own_property(agent, key) };
        let result = trap.call(agent, &[(&target).into(), key.into()])?;
        if !matches!(result, Value::Object(_) | Value::Undefined) {
            return Err(trap.violation(agent, format_args!("must return an object or undefined, not {result}")));
        }
        let target_property = target.get_own_property(agent, key)?;
        if result.is_undefined() {
            return trap.check_absence(agent, &target, key, target_property).map(|()| None);
        }
        let extensible = target.is_extensible(agent)?;
        let descriptor = to_property_descriptor(agent, &result)?;
        let property = complete_property_descriptor(agent, descriptor);
        trap.check_descriptor(agent, key, extensible, property.clone().into(), target_property)?;
        Ok(Some(property))
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-defineownproperty-p-desc>
    fn define_own_property(
        &self,
        agent: &mut Agent,
        _: &Object,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        let name = key!("defineProperty");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.define_own_property(agent, key, descriptor) };
        let descriptor_object = from_property_descriptor(agent, Some(descriptor.clone()));
        let result = trap.ask(agent, &[(&target).into(), key.into(), descriptor_object])?;
        if result {
            let target_property = target.get_own_property(agent, key)?;
            let extensible = target.is_extensible(agent)?;
            trap.check_descriptor(agent, key, extensible, descriptor, target_property)?;
        }
        Ok(result)
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-hasproperty-p>
    fn has_property(&self, agent: &mut Agent, _: &Object, key: &PropertyKey) -> Completion<bool> {
        let name = key!("has");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.has_property(agent, key) };
        let result = trap.ask(agent, &[(&target).into(), key.into()])?;
        if !result {
            let target_property = target.get_own_property(agent, key)?;
            trap.check_absence(agent, &target, key, target_property)?;
        }
        Ok(result)
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-get-p-receiver>
    fn get(&self, agent: &mut Agent, _: &Object, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
        let name = key!("get");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.get(agent, key, receiver) };
        let result = trap.call(agent, &[(&target).into(), key.into(), receiver.clone()])?;
        let fixed = match locked_value(agent, &target, key)? {
            Some(PropertyValue::Data(value)) => value,
            Some(PropertyValue::Accessor(accessor)) if accessor.get.is_none() => Value::Undefined,
            _ => return Ok(result),
        };
        if !result.is_same(&fixed) {
            return Err(
                trap.violation(agent, format_args!("returned {result}, but the target's '{key}' is fixed as {fixed}"))
            );
        }
        Ok(result)
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-set-p-v-receiver>
    fn set(
        &self,
        agent: &mut Agent,
        _: &Object,
        key: &PropertyKey,
        value: Value,
        receiver: &Value,
    ) -> Completion<bool> {
        let name = key!("set");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.set(agent, key, value, receiver) };
        if !trap.ask(agent, &[(&target).into(), key.into(), value.clone(), receiver.clone()])? {
            return Ok(false);
        }
        let is_impossible = locked_value(agent, &target, key)?.is_some_and(|locked| match locked {
            PropertyValue::Data(fixed) => !value.is_same(&fixed),
            PropertyValue::Accessor(accessor) => accessor.set.is_none(),
        });
        if is_impossible {
            return Err(
                trap.violation(agent, format_args!("returned true, but the target's '{key}' cannot be changed"))
            );
        }
        Ok(true)
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-delete-p>
    fn delete(&self, agent: &mut Agent, _: &Object, key: &PropertyKey) -> Completion<bool> {
        let name = key!("deleteProperty");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.delete(agent, key) };
        let result = trap.ask(agent, &[(&target).into(), key.into()])?;
        if result {
            let target_property = target.get_own_property(agent, key)?;
            trap.check_absence(agent, &target, key, target_property)?;
        }
        Ok(result)
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-ownpropertykeys>
    fn own_property_keys(&self, agent: &mut Agent, _: &Object) -> Completion<Vec<PropertyKey>> {
        let name = key!("ownKeys");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.own_property_keys(agent) };
        let result = trap.call(agent, &[(&target).into()])?;
        let values = create_list_from_array_like(agent, &result, ElementTypes::PropertyKey)?;
        let keys: Vec<_> = values.iter().map(|value| to_property_key(agent, value)).collect::<Completion<_>>()?;
        let mut unchecked = FxHashSet::default();
        if let Some(repeated) = keys.iter().find(|&key| !unchecked.insert(key)) {
            return Err(trap.violation(agent, format_args!("listed '{repeated}' twice")));
        }
        let extensible = target.is_extensible(agent)?;
        let mut required = Vec::new();
        for key in target.own_property_keys(agent)? {
            if target.get_own_property(agent, &key)?.is_some_and(|property| !property.is_configurable()) || !extensible
            {
                required.push(key);
            }
        }
        if let Some(missing) = required.iter().find(|key| !unchecked.remove(key)) {
            return Err(trap.violation(agent, format_args!("must list the target's property '{missing}'")));
        }
        if !extensible && !unchecked.is_empty() {
            return Err(trap.violation(agent, "cannot list extra keys for a target that is not extensible"));
        }
        Ok(keys)
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-call-thisargument-argumentslist>
    fn call(&self, agent: &mut Agent, _: &Object, this: &Value, arguments: &[Value]) -> Completion<Value> {
        let name = key!("apply");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.call(agent, this, arguments) };
        let array = array_of(agent, arguments.iter().cloned());
        trap.call(agent, &[target.into(), this.clone(), array.into()])
    }

    /// <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots-construct-argumentslist-newtarget>
    fn construct(&self, agent: &mut Agent, _: &Object, arguments: &[Value], new_target: &Object) -> Completion<Object> {
        let name = key!("construct");
        let (target, trap) = self.target_and_trap(agent, name)?;
        let Some(trap) = trap else { return target.construct(agent, arguments, new_target) };
        let array = array_of(agent, arguments.iter().cloned());
        match trap.call(agent, &[target.into(), array.into(), new_target.into()])? {
            Value::Object(object) => Ok(object),
            other => Err(trap.violation(agent, format_args!("must return an object, not {other}"))),
        }
    }
}

/// What an own property holds, if it can be neither written nor reconfigured.
fn locked_value(agent: &mut Agent, target: &Object, key: &PropertyKey) -> Completion<Option<PropertyValue>> {
    let property = target.get_own_property(agent, key)?;
    Ok(property
        .filter(|property| !property.is_configurable() && !property.is_writable())
        .map(|property| property.value))
}
