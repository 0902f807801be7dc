//! Reading and writing a named property where it is stored, with no cache. A key here is never an index.

use crate::model::objects::{Object, ObjectKind};
use crate::model::types::{Attributes, PropertyKey, Value, key};

/// A longer chain is left to the full operation, which pays for it.
const MAX_ANCESTORS: usize = 12;

/// The key that a value is, if it needs no conversion and is neither an index nor long.
#[inline(always)]
pub(crate) fn name_in(value: &Value) -> Option<PropertyKey> {
    match value {
        Value::String(name) if !name.is_long() => Some(name.into()).filter(|key| !matches!(key, PropertyKey::Index(_))),
        Value::Symbol(symbol) => Some(symbol.clone().into()),
        _ => None,
    }
}

/// Whether the object's shape alone says if it has `key`.
#[inline(always)]
pub(crate) fn shape_decides(object: &Object, key: &PropertyKey) -> bool {
    match object.kind() {
        ObjectKind::Array(_) => key != key!("length"),
        _ => object.as_exotic().is_none_or(|exotic| exotic.is_ordinary_for(key)),
    }
}

/// What `look` makes of the object in the chain that has `key`, and of its slot. The outer `None` is "cannot say".
#[inline(always)]
fn search<T>(
    object: &Object,
    key: &PropertyKey,
    look: impl Fn(&Object, usize, Attributes) -> Option<T>,
) -> Option<Option<T>> {
    let mut ancestor = None;
    for _ in 0..MAX_ANCESTORS {
        let holder = ancestor.as_ref().unwrap_or(object);
        shape_decides(holder, key).then_some(())?;
        if let Some((slot, attributes)) = holder.find_slot(key) {
            return look(holder, slot, attributes).map(Some);
        }
        let Some(prototype) = holder.prototype() else { return Some(None) };
        ancestor = Some(prototype);
    }
    None
}

/// \[\[Get]], if that finds a data property or nothing.
pub(crate) fn read(object: &Object, key: &PropertyKey) -> Option<Value> {
    search(object, key, |holder, slot, _| holder.value_in_slot(slot)).map(Option::unwrap_or_default)
}

/// \[\[HasProperty]].
pub(crate) fn has(object: &Object, key: &PropertyKey) -> Option<bool> {
    search(object, key, |_, _, _| Some(())).map(|found| found.is_some())
}

/// \[\[Set]], if that succeeds with no setter.
pub(crate) fn assign(object: &Object, key: &PropertyKey, value: &Value) -> Option<()> {
    let own_slot = |holder: &Object, slot, attributes: Attributes| {
        attributes.contains(Attributes::WRITABLE).then(|| (holder == object).then_some(slot))
    };
    match search(object, key, own_slot)?.flatten() {
        Some(slot) => object.overwrite_slot(slot, value),
        None => object.allows_new_properties().then(|| object.add_slot(key, value)),
    }
}

/// CreateDataProperty, of a key that the object lacks.
pub(crate) fn add(object: &Object, key: &PropertyKey, value: &Value) -> Option<()> {
    let is_new = shape_decides(object, key) && object.find_slot(key).is_none();
    (is_new && object.allows_new_properties()).then(|| object.add_slot(key, value))
}
