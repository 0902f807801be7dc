//! Sealing and freezing objects (7.3.15 and 7.3.16).

use super::{define_property_or_throw, is_accessor_descriptor, is_data_descriptor, is_extensible};
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{Completion, PropertyDescriptor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IntegrityLevel {
    Sealed,
    Frozen,
}

shown_as! {
 IntegrityLevel => |level| variant_word(level);
}

#[spec(operation, "SetIntegrityLevel", "sec-setintegritylevel")]
pub(crate) fn set_integrity_level(agent: &mut Agent, object: &Object, level: IntegrityLevel) -> Completion<bool> {
    if !object.prevent_extensions(agent)? {
        return Ok(false);
    }
    for key in object.own_property_keys(agent)? {
        let mut descriptor = PropertyDescriptor { configurable: Some(false), ..PropertyDescriptor::default() };
        if level == IntegrityLevel::Frozen {
            let Some(current) = object.get_own_property(agent, &key)? else { continue };
            descriptor.writable = (!is_accessor_descriptor(agent, &current)).then_some(false);
        }
        define_property_or_throw(agent, object, &key, descriptor)?;
    }
    Ok(true)
}

#[spec(operation, "TestIntegrityLevel", "sec-testintegritylevel")]
pub(crate) fn test_integrity_level(agent: &mut Agent, object: &Object, level: IntegrityLevel) -> Completion<bool> {
    if is_extensible(agent, object)? {
        return Ok(false);
    }
    for key in object.own_property_keys(agent)? {
        if let Some(current) = object.get_own_property(agent, &key)?
            && (current.is_configurable()
                || (level == IntegrityLevel::Frozen && is_data_descriptor(agent, &current) && current.is_writable()))
        {
            return Ok(false);
        }
    }
    Ok(true)
}
