//! The internal methods of a proxy (10.5.1 to 10.5.13).

use rustc_hash::FxHashSet;

use super::{Proxy, cannot_hide, contradiction, fixed_otherwise, unchangeable, violation};
use crate::model::events::{method, spec};
use crate::model::execution::Agent;
use crate::model::objects::array::create_array_from_list;
use crate::model::objects::defining::is_compatible_property_descriptor;
use crate::model::objects::{Exotic, Object};
use crate::model::operations::{
    ElementTypes, call, complete_property_descriptor, construct, create_list_from_array_like, from_property_descriptor,
    get_method, is_accessor_descriptor, is_data_descriptor, is_extensible, require_prototype, same_value, to_boolean,
    to_property_descriptor,
};
use crate::model::types::{Accessor, Completion, Property, PropertyDescriptor, PropertyKey, PropertyValue, Value, key};

impl Exotic for Proxy {
    #[spec(method, "[[GetPrototypeOf]]", "sec-proxy-object-internal-methods-and-internal-slots-getprototypeof", gives = or_null)]
    fn get_prototype_of(&self, agent: &mut Agent, object: &Object) -> Completion<Option<Object>> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("getPrototypeOf"))? else {
            return target.get_prototype_of(agent);
        };
        let handler_prototype = call(agent, &trap, &handler, &[(&target).into()])?;
        let prototype = require_prototype(agent, &handler_prototype)?;
        if is_extensible(agent, &target)? {
            return Ok(prototype);
        }
        let target_prototype = Value::object_or_null(target.get_prototype_of(agent)?);
        if !same_value(agent, &handler_prototype, &target_prototype) {
            let complaint = "must give the real prototype of a target that is not extensible";
            return Err(violation(agent, "getPrototypeOf", complaint));
        }
        Ok(prototype)
    }

    #[spec(method, "[[SetPrototypeOf]]"(object, or_null(&prototype)), "sec-proxy-object-internal-methods-and-internal-slots-setprototypeof-v")]
    fn set_prototype_of(&self, agent: &mut Agent, object: &Object, prototype: Option<Object>) -> Completion<bool> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("setPrototypeOf"))? else {
            return target.set_prototype_of(agent, prototype);
        };
        let prototype = Value::object_or_null(prototype);
        let trap_result = call(agent, &trap, &handler, &[(&target).into(), prototype.clone()])?;
        if !to_boolean(agent, &trap_result) {
            return Ok(false);
        }
        if is_extensible(agent, &target)? {
            return Ok(true);
        }
        let target_prototype = Value::object_or_null(target.get_prototype_of(agent)?);
        if !same_value(agent, &prototype, &target_prototype) {
            let complaint = "cannot change the prototype of a target that is not extensible";
            return Err(violation(agent, "setPrototypeOf", complaint));
        }
        Ok(true)
    }

    #[spec(method, "[[IsExtensible]]", "sec-proxy-object-internal-methods-and-internal-slots-isextensible")]
    fn is_extensible(&self, agent: &mut Agent, object: &Object) -> Completion<bool> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("isExtensible"))? else {
            return is_extensible(agent, &target);
        };
        let trap_result = call(agent, &trap, &handler, &[(&target).into()])?;
        let trap_result = to_boolean(agent, &trap_result);
        if trap_result != is_extensible(agent, &target)? {
            return Err(violation(agent, "isExtensible", "must give the same answer as the target"));
        }
        Ok(trap_result)
    }

    #[spec(method, "[[PreventExtensions]]", "sec-proxy-object-internal-methods-and-internal-slots-preventextensions")]
    fn prevent_extensions(&self, agent: &mut Agent, object: &Object) -> Completion<bool> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("preventExtensions"))? else {
            return target.prevent_extensions(agent);
        };
        let trap_result = call(agent, &trap, &handler, &[(&target).into()])?;
        let trap_result = to_boolean(agent, &trap_result);
        if trap_result && is_extensible(agent, &target)? {
            return Err(violation(agent, "preventExtensions", "returned true, but the target is still extensible"));
        }
        Ok(trap_result)
    }

    #[spec(method, "[[GetOwnProperty]]", "sec-proxy-object-internal-methods-and-internal-slots-getownproperty-p")]
    fn get_own_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Option<Property>> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("getOwnPropertyDescriptor"))? else {
            return target.get_own_property(agent, key);
        };
        let trap_result = call(agent, &trap, &handler, &[(&target).into(), key.into()])?;
        if !matches!(trap_result, Value::Object(_) | Value::Undefined) {
            let complaint = format_args!("must return an object or undefined, not {trap_result}");
            return Err(violation(agent, "getOwnPropertyDescriptor", complaint));
        }
        let target_property = target.get_own_property(agent, key)?;
        if trap_result.is_undefined() {
            if let Some(property) = target_property
                && (!property.is_configurable() || !is_extensible(agent, &target)?)
            {
                return Err(cannot_hide(agent, "getOwnPropertyDescriptor", key, &property));
            }
            return Ok(None);
        }
        let extensible = is_extensible(agent, &target)?;
        let descriptor = to_property_descriptor(agent, &trap_result)?;
        let result = complete_property_descriptor(agent, descriptor);
        if !is_compatible_property_descriptor(agent, extensible, result.clone().into(), target_property.clone()) {
            return Err(contradiction(agent, "getOwnPropertyDescriptor", key));
        }
        if !result.is_configurable()
            && target_property.is_none_or(|it| it.is_configurable() || (!result.is_writable() && it.is_writable()))
        {
            return Err(contradiction(agent, "getOwnPropertyDescriptor", key));
        }
        Ok(Some(result))
    }

    #[spec(
        method,
        "[[DefineOwnProperty]]",
        "sec-proxy-object-internal-methods-and-internal-slots-defineownproperty-p-desc"
    )]
    fn define_own_property(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("defineProperty"))? else {
            return target.define_own_property(agent, key, descriptor);
        };
        let descriptor_object = from_property_descriptor(agent, Some(descriptor.clone()));
        let trap_result = call(agent, &trap, &handler, &[(&target).into(), key.into(), descriptor_object])?;
        if !to_boolean(agent, &trap_result) {
            return Ok(false);
        }
        let target_property = target.get_own_property(agent, key)?;
        let extensible = is_extensible(agent, &target)?;
        let setting_config_false = descriptor.configurable == Some(false);
        let is_contradicted = match target_property {
            None => !extensible || setting_config_false,
            Some(property) => {
                !is_compatible_property_descriptor(agent, extensible, descriptor.clone(), Some(property.clone()))
                    || (setting_config_false && property.is_configurable())
                    || (is_data_descriptor(agent, &property)
                        && !property.is_configurable()
                        && property.is_writable()
                        && descriptor.writable == Some(false))
            }
        };
        if is_contradicted {
            return Err(contradiction(agent, "defineProperty", key));
        }
        Ok(true)
    }

    #[spec(method, "[[HasProperty]]", "sec-proxy-object-internal-methods-and-internal-slots-hasproperty-p")]
    fn has_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("has"))? else { return target.has_property(agent, key) };
        let trap_result = call(agent, &trap, &handler, &[(&target).into(), key.into()])?;
        let trap_result = to_boolean(agent, &trap_result);
        if !trap_result
            && let Some(property) = target.get_own_property(agent, key)?
            && (!property.is_configurable() || !is_extensible(agent, &target)?)
        {
            return Err(cannot_hide(agent, "has", key, &property));
        }
        Ok(trap_result)
    }

    #[spec(method, "[[Get]]", "sec-proxy-object-internal-methods-and-internal-slots-get-p-receiver")]
    fn get(&self, agent: &mut Agent, object: &Object, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("get"))? else { return target.get(agent, key, receiver) };
        let trap_result = call(agent, &trap, &handler, &[(&target).into(), key.into(), receiver.clone()])?;
        if let Some(property) = target.get_own_property(agent, key)?
            && !property.is_configurable()
        {
            if is_data_descriptor(agent, &property)
                && !property.is_writable()
                && let PropertyValue::Data(fixed) = &property.value
                && !same_value(agent, &trap_result, fixed)
            {
                return Err(fixed_otherwise(agent, key, &trap_result, fixed));
            }
            if is_accessor_descriptor(agent, &property)
                && matches!(property.value, PropertyValue::Accessor(Accessor { get: None, .. }))
                && !trap_result.is_undefined()
            {
                return Err(fixed_otherwise(agent, key, &trap_result, Value::UNDEFINED));
            }
        }
        Ok(trap_result)
    }

    #[spec(method, "[[Set]]", "sec-proxy-object-internal-methods-and-internal-slots-set-p-v-receiver")]
    fn set(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        value: Value,
        receiver: &Value,
    ) -> Completion<bool> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("set"))? else {
            return target.set(agent, key, value, receiver);
        };
        let trap_result =
            call(agent, &trap, &handler, &[(&target).into(), key.into(), value.clone(), receiver.clone()])?;
        if !to_boolean(agent, &trap_result) {
            return Ok(false);
        }
        if let Some(property) = target.get_own_property(agent, key)?
            && !property.is_configurable()
        {
            if is_data_descriptor(agent, &property)
                && !property.is_writable()
                && let PropertyValue::Data(fixed) = &property.value
                && !same_value(agent, &value, fixed)
            {
                return Err(unchangeable(agent, key));
            }
            if is_accessor_descriptor(agent, &property)
                && matches!(property.value, PropertyValue::Accessor(Accessor { set: None, .. }))
            {
                return Err(unchangeable(agent, key));
            }
        }
        Ok(true)
    }

    #[spec(method, "[[Delete]]", "sec-proxy-object-internal-methods-and-internal-slots-delete-p")]
    fn delete(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("deleteProperty"))? else { return target.delete(agent, key) };
        let trap_result = call(agent, &trap, &handler, &[(&target).into(), key.into()])?;
        if !to_boolean(agent, &trap_result) {
            return Ok(false);
        }
        let Some(property) = target.get_own_property(agent, key)? else { return Ok(true) };
        if !property.is_configurable() || !is_extensible(agent, &target)? {
            return Err(cannot_hide(agent, "deleteProperty", key, &property));
        }
        Ok(true)
    }

    #[spec(method, "[[OwnPropertyKeys]]", "sec-proxy-object-internal-methods-and-internal-slots-ownpropertykeys")]
    fn own_property_keys(&self, agent: &mut Agent, object: &Object) -> Completion<Vec<PropertyKey>> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("ownKeys"))? else { return target.own_property_keys(agent) };
        let trap_result_array = call(agent, &trap, &handler, &[(&target).into()])?;
        let trap_result = create_list_from_array_like(agent, &trap_result_array, ElementTypes::PropertyKey)?;
        let trap_result: Vec<_> = trap_result.iter().filter_map(as_key).collect();
        let mut unchecked = FxHashSet::default();
        if let Some(repeated) = trap_result.iter().find(|&key| !unchecked.insert(key)) {
            return Err(violation(agent, "ownKeys", format_args!("listed '{repeated}' twice")));
        }
        let extensible = is_extensible(agent, &target)?;
        let (mut configurable_keys, mut nonconfigurable_keys) = (Vec::new(), Vec::new());
        for key in target.own_property_keys(agent)? {
            match target.get_own_property(agent, &key)? {
                Some(property) if !property.is_configurable() => nonconfigurable_keys.push(key),
                _ => configurable_keys.push(key),
            }
        }

        check_off(agent, &mut unchecked, &nonconfigurable_keys)?;
        if extensible {
            return Ok(trap_result);
        }
        check_off(agent, &mut unchecked, &configurable_keys)?;
        if !unchecked.is_empty() {
            return Err(violation(agent, "ownKeys", "cannot list extra keys for a target that is not extensible"));
        }
        Ok(trap_result)
    }

    #[spec(method, "[[Call]]", "sec-proxy-object-internal-methods-and-internal-slots-call-thisargument-argumentslist")]
    fn call(&self, agent: &mut Agent, object: &Object, this: &Value, arguments: &[Value]) -> Completion<Value> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("apply"))? else {
            return call(agent, &target, this, arguments);
        };
        let array = create_array_from_list(agent, arguments.to_vec());
        call(agent, &trap, &handler, &[target.into(), this.clone(), array.into()])
    }

    #[spec(
        method,
        "[[Construct]]",
        "sec-proxy-object-internal-methods-and-internal-slots-construct-argumentslist-newtarget"
    )]
    fn construct(
        &self,
        agent: &mut Agent,
        object: &Object,
        arguments: &[Value],
        new_target: &Object,
    ) -> Completion<Object> {
        let (target, handler) = self.validate_non_revoked_proxy(agent, object)?;
        let Some(trap) = get_method(agent, &handler, key!("construct"))? else {
            return construct(agent, &target, arguments, Some(new_target));
        };
        let array = create_array_from_list(agent, arguments.to_vec());
        match call(agent, &trap, &handler, &[target.into(), array.into(), new_target.into()])? {
            Value::Object(new_object) => Ok(new_object),
            other => Err(violation(agent, "construct", format_args!("must return an object, not {other}"))),
        }
    }
}

fn as_key(value: &Value) -> Option<PropertyKey> {
    match value {
        Value::String(string) => Some(string.into()),
        Value::Symbol(symbol) => Some(symbol.clone().into()),
        _ => None,
    }
}

/// Steps 19 and 21 of \[\[OwnPropertyKeys]].
fn check_off<'a>(agent: &Agent, unchecked: &mut FxHashSet<&'a PropertyKey>, keys: &'a [PropertyKey]) -> Completion<()> {
    match keys.iter().find(|key| !unchecked.remove(key)) {
        Some(missing) => Err(violation(agent, "ownKeys", format_args!("must list the target's property '{missing}'"))),
        None => Ok(()),
    }
}
