//! Sealing and freezing objects (7.3.15 and 7.3.16).

use super::define_property_or_throw;
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{Completion, PropertyDescriptor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IntegrityLevel {
    Sealed,
    Frozen,
}

/// <https://tc39.es/ecma262/#sec-setintegritylevel>
#[doc(alias = "SetIntegrityLevel")]
pub(crate) fn set_integrity_level(agent: &mut Agent, object: &Object, level: IntegrityLevel) -> Completion<bool> {
    if !object.prevent_extensions(agent)? {
        return Ok(false);
    }
    for key in object.own_property_keys(agent)? {
        let mut descriptor = PropertyDescriptor { configurable: Some(false), ..PropertyDescriptor::default() };
        if level == IntegrityLevel::Frozen {
            let Some(current) = object.get_own_property(agent, &key)? else { continue };
            descriptor.writable = current.data_value().map(|_| false);
        }
        define_property_or_throw(agent, object, &key, descriptor)?;
    }
    Ok(true)
}

/// <https://tc39.es/ecma262/#sec-testintegritylevel>
#[doc(alias = "TestIntegrityLevel")]
pub(crate) fn test_integrity_level(agent: &mut Agent, object: &Object, level: IntegrityLevel) -> Completion<bool> {
    if object.is_extensible(agent)? {
        return Ok(false);
    }
    for key in object.own_property_keys(agent)? {
        if let Some(current) = object.get_own_property(agent, &key)?
            && (current.is_configurable() || (level == IntegrityLevel::Frozen && current.is_writable()))
        {
            return Ok(false);
        }
    }
    Ok(true)
}
