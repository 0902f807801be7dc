//! One cache for all the properties that operations and built-ins get, such as `next` and `then`.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::entry::{self, Entry};
use crate::model::execution::Agent;
use crate::model::objects::Object;
use crate::model::types::{PropertyKey, Value};

const LINES: usize = 256;

/// Each pair of a shape and a key has one line that it can go in. It is empty until first used.
#[derive(Default)]
pub(crate) struct SharedCache(RefCell<Vec<Option<(PropertyKey, Entry)>>>);

impl SharedCache {
    /// The value of the data property that `object` has or inherits, or undefined if it has none. `key` is no index.
    #[inline]
    pub(super) fn read(&self, agent: &Agent, object: &Object, key: &PropertyKey) -> Option<Value> {
        let shape = object.shape_address();
        let line = FxBuildHasher.hash_one((shape, key)) as usize % LINES;
        if let Some(Some((known, entry))) = self.0.borrow().get(line)
            && entry.is_for(shape)
            && known == key
            && entry.is_current()
        {
            return entry.read(object);
        }
        self.learn(agent, object, key, line)
    }

    #[inline(never)]
    fn learn(&self, agent: &Agent, object: &Object, key: &PropertyKey, line: usize) -> Option<Value> {
        // Too many keys of a dictionary are each read once.
        if object.shape().is_dictionary() {
            return object.own_data_value(key);
        }
        // A line would keep a huge name alive.
        (!matches!(key, PropertyKey::Name(name) if name.is_long())).then_some(())?;
        let entry = entry::for_read(agent, object, key)?;
        let value = entry.read(object);
        let mut lines = self.0.borrow_mut();
        lines.resize_with(LINES, || None);
        lines[line] = Some((key.clone(), entry));
        value
    }
}
