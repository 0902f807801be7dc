//! What kind each object of a state is, and so which of its properties tell a reader nothing.
//!
//! An object's text does not tell, since a program chooses the names of its classes.

use crate::tools::observe::{HeapObject, PropertyState, SlotContents, SlotState, State, ValueState, ValueType};

/// How far up a prototype chain an array's built-in prototype is looked for.
const LONGEST_ANCESTRY: usize = 16;

/// Objects by their ids.
pub(super) trait Heap {
    fn find(&self, id: u32) -> Option<&HeapObject>;
}

impl Heap for State {
    fn find(&self, id: u32) -> Option<&HeapObject> {
        self.object(id)
    }
}

fn is_built_in(value: Option<&ValueState>, name: &str) -> bool {
    value.is_some_and(|value| value.id.is_none() && value.text == name)
}

/// The id of the function's `prototype`, if that still has only what it was made with. A class's is never unused.
pub(super) fn unused_prototype(function: &HeapObject, heap: &dyn Heap) -> Option<u32> {
    function.slot("Environment")?;
    let given = function.property("prototype").filter(|it| it.writable && !it.enumerable)?;
    let prototype = heap.find(given.value.id?)?;
    let is_unused = match &prototype.properties[..] {
        [only] => only.key == "constructor" && !only.enumerable && only.value.id == Some(function.id),
        [] => ["GeneratorPrototype", "AsyncGeneratorPrototype"]
            .iter()
            .any(|it| is_built_in(prototype.prototype.as_ref(), it)),
        _ => false,
    };
    is_unused.then_some(prototype.id)
}

fn is_function(object: &HeapObject) -> bool {
    let inherits_from_function = object.prototype.as_ref().is_some_and(|it| it.kind == ValueType::Function);
    let has = |key| object.property(key).is_some_and(|it| !it.enumerable && !it.writable && it.configurable);
    ["Environment", "BoundTargetFunction"].iter().any(|name| object.slot(name).is_some())
        || inherits_from_function && has("length") && (has("name") || object.property("prototype").is_some())
}

/// A class whose constructor is the default one has no slots either, but it has a `prototype`.
pub(super) fn is_built_in_function(object: &HeapObject) -> bool {
    is_function(object) && object.slots.is_empty() && object.property("prototype").is_none()
}

pub(super) fn is_arguments(object: &HeapObject) -> bool {
    let has_poisoned_callee =
        || object.property("callee").and_then(|it| it.get.as_ref()).is_some_and(|it| it.id.is_none());
    object.slot("ParameterMap").is_some() || has_poisoned_callee()
}

fn inherits_from_array(object: &HeapObject, heap: &dyn Heap) -> bool {
    let prototypes = std::iter::successors(object.prototype.as_ref(), |it| heap.find(it.id?)?.prototype.as_ref());
    is_built_in(prototypes.take(LONGEST_ANCESTRY).last(), "Array.prototype")
}

/// Whether every object of its kind has this property.
pub(super) fn is_routine(property: &PropertyState, object: &HeapObject, heap: &dyn Heap) -> bool {
    !property.enumerable
        && match property.key.as_str() {
            "length" if !property.configurable && inherits_from_array(object, heap) => true,
            "length" => is_function(object) || is_arguments(object),
            "name" | "caller" => is_function(object),
            "callee" | "[Symbol(Symbol.iterator)]" => is_arguments(object),
            "stack" => true,
            "prototype" => unused_prototype(object, heap).is_some(),
            _ => false,
        }
}

/// Whether it is empty, or says only what another slot does.
pub(super) fn says_nothing(slot: &SlotState) -> bool {
    match &slot.contents {
        // The reactions say all that this list does.
        SlotContents::List(values) => values.is_empty() || slot.name == "PromiseFulfillReactions",
        SlotContents::Entries(entries) => entries.is_empty(),
        _ => false,
    }
}
