//! Resolving an export without asking each `export *`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ground::heap::bytes::Charge;
use crate::model::execution::Agent;
use crate::model::modules::{Module, ModuleRequest, get_imported_module};
use crate::model::types::{Completion, Name};

/// The places among a module's star exports that a name can come from.
#[derive(Default)]
pub(crate) struct StarIndex {
    /// For the modules that have only names of their own.
    by_name: FxHashMap<Name, Vec<u32>>,
    /// Those that have star exports too, and so may have any name.
    open: Vec<u32>,
    charge: Charge,
}

impl StarIndex {
    fn of(agent: &Agent, module: &Module) -> Option<StarIndex> {
        let (mut index, mut seen) = (StarIndex::default(), FxHashSet::default());
        for (place, request) in (0..).zip(module.star_exports()) {
            let imported = get_imported_module(agent, module, request);
            if !seen.insert(imported.clone()) {
                continue;
            }
            if !imported.star_exports().is_empty() {
                index.open.push(place);
                continue;
            }
            let names = imported.get_exported_names(agent, &mut FxHashSet::default()).ok()?;
            index.charge.add(names.len() * 2 * size_of::<(Name, Vec<u32>)>());
            agent.burn(names.len() as u64).ok()?;
            names.into_iter().for_each(|name| index.by_name.entry(name).or_default().push(place));
        }
        Some(index)
    }
}

/// It declines only after a halt, which the next burn reports again.
pub(crate) fn star_exports_with<'a>(agent: &Agent, module: &'a Module, name: &Name) -> Option<Vec<&'a ModuleRequest>> {
    let known = &module.notes().star_index;
    if known.get().is_none() {
        known.set(StarIndex::of(agent, module)?).ok()?;
    }
    let index = known.get()?;
    let mut places: Vec<u32> =
        index.open.iter().chain(index.by_name.get(name).into_iter().flatten()).copied().collect();
    places.sort_unstable();
    Some(places.into_iter().map(|place| &module.star_exports()[place as usize]).collect())
}

/// What ResolveExport answers for a name never changes.
#[inline]
pub(crate) fn resolution_stays<T: Clone>(_: &Agent, known: &T) -> Option<Completion<T>> {
    Some(Ok(known.clone()))
}
