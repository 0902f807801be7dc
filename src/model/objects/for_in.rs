//! For-In Iterator objects (14.7.5.10), which no program can get hold of.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::ordinary::ordinary_object_create;
use super::{InternalSlots, Object, ObjectKind};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::model::door::optimizer_agrees;
use crate::model::events::{operation, spec};
use crate::model::execution::Agent;
use crate::model::types::{Completion, PropertyKey};

pub(crate) struct ForInIterator(RefCell<Progress>);
traced!(ForInIterator { 0 });

impl InternalSlots for ForInIterator {}

#[derive(Default)]
struct Progress {
    object: Option<Object>,
    /// `None` until the object has been asked for its keys.
    remaining_keys: Option<std::vec::IntoIter<PropertyKey>>,
    /// The keys of this object, which are all different, and so are hashed only if a prototype needs it.
    own_visited_keys: Vec<PropertyKey>,
    visited_keys: FxHashSet<PropertyKey>,
    charge: Charge,
}
traced!(Progress { object });

#[spec(operation, "EnumerateObjectProperties", "sec-enumerate-object-properties")]
pub(crate) fn enumerate_object_properties(agent: &Agent, object: Object) -> Object {
    create_for_in_iterator(agent, object)
}

#[spec(operation, "CreateForInIterator", "sec-createforiniterator")]
fn create_for_in_iterator(agent: &Agent, object: Object) -> Object {
    let progress = Progress { object: Some(object), ..Progress::default() };
    ordinary_object_create(agent, None, ObjectKind::slots(ForInIterator(RefCell::new(progress))))
}

impl ForInIterator {
    /// It gives the key, with no result object around it.
    #[spec(operation, "%ForInIteratorPrototype%.next"(), "sec-%foriniteratorprototype%.next", gives = or_done)]
    pub(crate) fn next(&self, agent: &mut Agent) -> Completion<Option<PropertyKey>> {
        let progress = &mut *self.0.borrow_mut();
        while let Some(object) = progress.object.clone() {
            let remaining_keys = match &mut progress.remaining_keys {
                Some(keys) => keys,
                unvisited => {
                    let keys = object.own_property_keys(agent)?;
                    progress.charge.set((2 * keys.len() + progress.visited_keys.capacity()) * size_of::<PropertyKey>());
                    unvisited.insert(keys.into_iter())
                }
            };
            for key in remaining_keys.filter(|key| !key.is_symbol() && !progress.visited_keys.contains(key)) {
                if let Some(property) = object.get_own_property(agent, &key)? {
                    progress.own_visited_keys.push(key.clone());
                    if property.is_enumerable() {
                        return Ok(Some(key));
                    }
                }
            }
            agent.burn(1)?;
            progress.object = object.get_prototype_of(agent)?;
            progress.object.take_if(|parent| optimizer_agrees!(objects::has_nothing_enumerable(agent, parent)));
            progress.remaining_keys = None;
            if progress.object.is_some() {
                progress.visited_keys.extend(progress.own_visited_keys.drain(..));
            }
        }
        Ok(None)
    }
}
