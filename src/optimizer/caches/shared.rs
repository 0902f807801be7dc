//! One cache for the sites that see many shapes, and for what operations and built-ins get, such as `next` and `then`.

use std::cell::{Cell, RefCell};

use super::entry::{self, Entry};
use crate::model::objects::Object;
use crate::model::objects::shape::{Identity, Shape};
use crate::model::types::{PropertyKey, Value};
use crate::optimizer::shortcuts::properties;

/// Both are powers of two.
const FEWEST_LINES: usize = 64;
const MOST_LINES: usize = 1 << 14;

/// Each pair of a shape and a key has one line that it can go in. It starts empty, and grows as it misses.
#[derive(Default)]
pub(crate) struct SharedCache {
    lines: RefCell<Vec<Option<(PropertyKey, Entry)>>>,
    misses: Cell<usize>,
}

#[inline(always)]
fn line_of(shape: *const Shape, key: &PropertyKey, lines: usize) -> usize {
    (Identity::of(key).mixed_with(shape) >> 40) as usize & lines.wrapping_sub(1)
}

impl SharedCache {
    /// The value of the data property that `object` has or inherits, or undefined if it has none. `key` is no index.
    #[inline]
    pub(crate) fn read(&self, object: &Object, key: &PropertyKey) -> Option<Value> {
        let (shape, lines) = (object.shape_address(), self.lines.borrow());
        if let Some(Some((known, entry))) = lines.get(line_of(shape, key, lines.len()))
            && entry.is_for(shape)
            && Identity::of(known) == Identity::of(key)
            && entry.is_current()
        {
            return entry.read(object);
        }
        drop(lines);
        self.learn(object, key)
    }

    #[inline(never)]
    fn learn(&self, object: &Object, key: &PropertyKey) -> Option<Value> {
        // Too many keys of a dictionary are each read once, and a line would keep a huge name alive.
        if object.is_dictionary() || matches!(key, PropertyKey::Name(name) if name.is_long()) {
            return properties::read(object, key);
        }
        let entry = entry::for_read(object, key)?;
        let value = entry.read(object);
        let mut lines = self.lines.borrow_mut();
        self.misses.set(self.misses.get().wrapping_add(1));
        if self.misses.get() > 2 * lines.len() && lines.len() < MOST_LINES {
            let count = FEWEST_LINES.max(4 * lines.len());
            *lines = std::iter::repeat_with(|| None).take(count).collect();
        }
        let line = line_of(object.shape_address(), key, lines.len());
        lines[line] = Some((key.clone(), entry));
        value
    }
}
