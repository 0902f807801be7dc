//! The cache of a private name.

use std::cell::OnceCell;

use super::PropertySite;
use crate::model::environment::PrivateEnvironment;
use crate::model::types::{Name, PrivateName};

/// One place in the code that reads or assigns to a private element.
pub(crate) struct PrivateSite {
    pub(crate) name: Name,
    /// The cache for the Private Name that the identifier resolves to in the record with this id.
    resolved: OnceCell<(u32, PropertySite)>,
}

impl PrivateSite {
    pub(crate) fn new(name: Name) -> Self {
        PrivateSite { name, resolved: OnceCell::new() }
    }

    /// The cache, if it is for this evaluation of the class.
    #[inline(always)]
    pub(crate) fn cache_for(&self, environment: Option<&PrivateEnvironment>) -> Option<&PropertySite> {
        let (id, cache) = self.resolved.get()?;
        (environment?.id() == *id).then_some(cache)
    }

    pub(crate) fn cache(&self) -> Option<&PropertySite> {
        self.resolved.get().map(|(_, cache)| cache)
    }

    pub(crate) fn learn(&self, environment: &PrivateEnvironment, name: &PrivateName) {
        self.resolved.get_or_init(|| (environment.id(), PropertySite::new(name.key())));
    }
}
