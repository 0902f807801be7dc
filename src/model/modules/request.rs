//! What an import asks for.

use std::hash::{Hash, Hasher};

use crate::model::events::shown::words::{list, record};
use crate::model::events::{SpecValue, operation, shown_as, spec};
use crate::model::execution::{Agent, Location};
use crate::model::types::JsString;

/// <https://tc39.es/ecma262/#sec-modulerequest-record>
#[derive(Clone)]
pub(crate) struct ModuleRequest {
    pub(crate) specifier: JsString,
    /// Sorted by key.
    attributes: Vec<(JsString, JsString)>,
    /// Of the specifier in an import or export declaration.
    pub(crate) location: Option<Location>,
}

impl ModuleRequest {
    pub(super) fn new(
        specifier: JsString,
        mut attributes: Vec<(JsString, JsString)>,
        location: Option<Location>,
    ) -> Self {
        attributes.sort();
        ModuleRequest { specifier, attributes, location }
    }

    pub(crate) fn attribute(&self, key: &str) -> Option<&JsString> {
        self.attributes.iter().find(|(its_key, _)| *its_key == key).map(|(_, value)| value)
    }
}

shown_as! {
    ModuleRequest => |it| record("ModuleRequest", &[("Specifier", &it.specifier), ("Attributes", &attributes_of(it))]);
}

fn attributes_of(request: &ModuleRequest) -> SpecValue {
    list(request.attributes.iter().map(|(key, value)| record("ImportAttribute", &[("Key", key), ("Value", value)])))
}

/// For false, it gives a message that names the first attribute that the host does not know.
#[spec(operation, "AllImportAttributesSupported"(attributes_of(request)), "sec-AllImportAttributesSupported", gives = |supported| show(supported.is_ok()))]
pub(super) fn all_import_attributes_supported(agent: &Agent, request: &ModuleRequest) -> Result<(), String> {
    let supported = agent.hooks().supported_import_attributes();
    match request.attributes.iter().find(|(key, _)| !supported.iter().any(|known| key == known)) {
        Some((key, _)) => Err(format!("The import attribute {key:?} is not supported")),
        None => Ok(()),
    }
}

/// <https://tc39.es/ecma262/#sec-ModuleRequestsEqual>
impl PartialEq for ModuleRequest {
    fn eq(&self, other: &Self) -> bool {
        self.specifier == other.specifier && self.attributes == other.attributes
    }
}

impl Eq for ModuleRequest {}

impl Hash for ModuleRequest {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.specifier, &self.attributes).hash(state);
    }
}
