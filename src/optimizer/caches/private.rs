//! The cache of a private name.

use std::cell::OnceCell;

use super::PropertySite;
use crate::model::environment::PrivateEnvironment;

/// One place in the code that reads or assigns to a private element.
#[derive(Default)]
pub(crate) struct PrivateSite {
    /// The cache for the Private Name that the identifier resolves to in the record with this id.
    resolved: OnceCell<(u32, PropertySite)>,
}

impl PrivateSite {
    /// The cache, if it is for this evaluation of the class.
    #[inline(always)]
    pub(crate) fn cache_for(&self, environment: Option<&PrivateEnvironment>) -> Option<&PropertySite> {
        let (id, cache) = self.resolved.get()?;
        (environment?.id() == *id).then_some(cache)
    }

    pub(crate) fn cache(&self) -> Option<&PropertySite> {
        self.resolved.get().map(|(_, cache)| cache)
    }

    /// [`Self::cache_for`]. The first evaluation of the class to ask gets the cache.
    pub(super) fn claim_for(&self, environment: &PrivateEnvironment) -> Option<&PropertySite> {
        self.resolved.get_or_init(|| (environment.id(), PropertySite::default()));
        self.cache_for(Some(environment))
    }
}
