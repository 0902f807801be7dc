//! The handle to an object, and the kinds of object there are.

use std::any::{Any, TypeId};
use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::rc::Rc;

use super::array::ArrayLength;
use super::builtin_function::BuiltinFunction;
use super::epoch::Epochs;
use super::error::ErrorData;
use super::function::EcmaScriptFunction;
use super::shape::{ORPHAN_SHAPES, RootShapes, Shape};
use super::storage::Storage;
use super::table::Table;
use super::typed_array::TypedArray;
use super::{Elements, Epoch, Exotic, InternalSlots, Slot};
use crate::ground::heap::{Gc, Trace, Tracer, traced};
use crate::model::events::shown_as;
use crate::model::execution::{Agent, Intrinsic, Realm};
use crate::model::types::{Attributes, JsString, PropertyKey, Value, key};

/// An object. Handles are equal when they are the same object, and cloning one is cheap.
///
/// <https://tc39.es/ecma262/#sec-object-type>
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Object(pub(crate) Gc<ObjectData>);
traced!(Object { 0 });

pub(crate) struct ObjectData {
    pub(super) storage: RefCell<Storage>,
    kind: ObjectKind,
    flags: Cell<Flags>,
    /// Zero for a built-in object, which goes by name.
    id: u32,
    /// Made when this object first becomes a prototype.
    as_prototype: OnceCell<Box<PrototypeData>>,
}

#[derive(Default)]
struct PrototypeData {
    heir_shapes: RootShapes,
    /// For the chain that starts here.
    own_epoch: Cell<Option<Epoch>>,
    /// Those that a change of its keys would end.
    epochs: RefCell<Epochs>,
}

impl Trace for ObjectData {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_cell(&self.storage, Storage::clear);
        match &self.kind {
            ObjectKind::Ordinary | ObjectKind::Array(_) => {}
            ObjectKind::Function(function) => function.trace(tracer),
            ObjectKind::Builtin(function) => function.trace(tracer),
            ObjectKind::Slots(slots) => slots.trace(tracer),
            ObjectKind::Exotic(slots) => slots.trace(tracer),
            ObjectKind::TypedArray(slots) => slots.trace(tracer),
        }
    }
}

/// An object's internal slots and methods, which never change.
pub(crate) enum ObjectKind {
    Ordinary,
    Array(ArrayLength),
    Function(Box<EcmaScriptFunction>),
    Builtin(Box<BuiltinFunction>),
    /// An ordinary object with more internal slots.
    Slots(Box<dyn InternalSlots>),
    Exotic(Box<dyn Exotic>),
    /// Exotic too, and set apart since its elements are read so often.
    TypedArray(Box<TypedArray>),
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub(crate) struct Flags: u8 {
        const EXTENSIBLE = 1;
        const CALLABLE = 2;
        const CONSTRUCTOR = 4;
        const IS_HTML_DDA = 8;
        /// An epoch relies on which keys this prototype has.
        const RELIED_ON = 16;
        /// An immutable prototype exotic object, which is ordinary in every other way.
        const IMMUTABLE_PROTOTYPE = 32;
        /// `Function.prototype.call` or `apply`, which end in a tail call.
        const FORWARDS_CALL = 64;
    }
}

shown_as! {
    ObjectKind => |kind| {
        let is_plain = matches!(kind, ObjectKind::Ordinary | ObjectKind::Array(_));
        text(if is_plain { "« [[Prototype]], [[Extensible]] »" } else { "the internal slots of its kind" })
    };
}

impl ObjectKind {
    pub(crate) fn slots(slots: impl InternalSlots) -> Self {
        ObjectKind::Slots(Box::new(slots))
    }

    pub(crate) fn exotic(slots: impl Exotic) -> Self {
        ObjectKind::Exotic(Box::new(slots))
    }

    #[inline]
    pub(crate) fn internal_slots(&self) -> Option<&dyn InternalSlots> {
        match self {
            ObjectKind::Slots(slots) => Some(&**slots),
            ObjectKind::Exotic(slots) => Some(&**slots),
            ObjectKind::TypedArray(slots) => Some(&**slots),
            _ => None,
        }
    }

    /// The shape of an object of this kind that has no properties.
    #[inline(always)]
    pub(crate) fn empty_shape(&self, prototype: Option<&Object>) -> Rc<Shape> {
        let class = match self {
            ObjectKind::Array(_) => TypeId::of::<ArrayLength>(),
            ObjectKind::Exotic(slots) => (&**slots as &dyn Any).type_id(),
            ObjectKind::TypedArray(_) => TypeId::of::<TypedArray>(),
            _ => TypeId::of::<()>(),
        };
        match prototype {
            Some(prototype) => prototype.prototype_data().heir_shapes.for_class(class),
            None => ORPHAN_SHAPES.with(|shapes| shapes.for_class(class)),
        }
    }
}

impl Object {
    /// A new object, made with no event.
    #[inline]
    pub(crate) fn new(agent: &Agent, prototype: Option<Object>, kind: ObjectKind) -> Object {
        Object::with_id(agent.ids.next_object(), prototype, kind)
    }

    /// An object that inherits from an intrinsic of the current realm.
    #[inline]
    pub(crate) fn inheriting(agent: &Agent, prototype: &'static Intrinsic, kind: ObjectKind) -> Object {
        Object::new(agent, Some(agent.intrinsic(prototype)), kind)
    }

    /// What `{}` makes.
    #[inline]
    pub fn plain(agent: &Agent) -> Object {
        Object::inheriting(agent, &crate::model::builtins::object::PROTOTYPE, ObjectKind::Ordinary)
    }

    /// An ordinary object with room for this many properties.
    #[inline]
    pub(crate) fn with_capacity(agent: &Agent, prototype: Object, capacity: usize) -> Object {
        let properties = Table::with_room(ObjectKind::Ordinary.empty_shape(Some(&prototype)), capacity);
        Object::from_parts(agent.ids.next_object(), Some(prototype), ObjectKind::Ordinary, properties)
    }

    /// What an object literal makes of these properties, whose keys must be distinct names.
    pub(crate) fn plain_with<const N: usize>(agent: &Agent, properties: [(&PropertyKey, Value); N]) -> Object {
        Object::plain_in(agent, agent.realm(), properties)
    }

    /// [`Self::plain_with`], in any realm.
    pub(crate) fn plain_in<const N: usize>(
        agent: &Agent,
        realm: &Realm,
        properties: [(&PropertyKey, Value); N],
    ) -> Object {
        let (prototype, kind) = (realm.intrinsic(&crate::model::builtins::object::PROTOTYPE), ObjectKind::Ordinary);
        let add = |shape: Rc<Shape>, (key, _): &(&PropertyKey, Value)| shape.adding(key, Attributes::all().byte());
        let shape = properties.iter().fold(kind.empty_shape(Some(&prototype)), add);
        let slots = properties.map(|(_, value)| Slot::Data(value)).into();
        Object::from_parts(agent.ids.next_object(), Some(prototype), kind, Table::new(shape, slots))
    }

    #[inline]
    pub(crate) fn with_id(id: u32, prototype: Option<Object>, kind: ObjectKind) -> Object {
        let properties = Table::with_room(kind.empty_shape(prototype.as_ref()), 0);
        Object::from_parts(id, prototype, kind, properties)
    }

    /// The table's shape must descend from [`ObjectKind::empty_shape`].
    #[inline(always)]
    pub(crate) fn from_parts(id: u32, prototype: Option<Object>, kind: ObjectKind, properties: Table<Slot>) -> Object {
        let callable = matches!(kind, ObjectKind::Function(_) | ObjectKind::Builtin(_));
        let flags = Cell::new(if callable { Flags::EXTENSIBLE | Flags::CALLABLE } else { Flags::EXTENSIBLE });
        let storage = RefCell::new(Storage { properties, elements: Elements::default(), prototype });
        Object(Gc::new(ObjectData { storage, kind, flags, id, as_prototype: OnceCell::new() }))
    }

    /// The number that states and traces know this object by. A built-in object has none.
    pub fn id(&self) -> Option<u32> {
        (self.0.id != 0).then_some(self.0.id)
    }

    #[inline]
    pub(crate) fn kind(&self) -> &ObjectKind {
        &self.0.kind
    }

    #[inline]
    pub(crate) fn has_flag(&self, flag: Flags) -> bool {
        self.0.flags.get().contains(flag)
    }

    #[inline]
    pub(crate) fn set_flag(&self, flag: Flags, on: bool) {
        self.0.flags.set(if on { self.0.flags.get() | flag } else { self.0.flags.get() - flag });
    }

    /// Lasts until this prototype, or one that it inherits from, changes its keys.
    pub(crate) fn epoch(&self) -> Epoch {
        let begin = || {
            let epoch = Epoch::default();
            for ancestor in std::iter::successors(Some(self.clone()), Object::prototype).take(Epoch::MAX_ANCESTORS) {
                ancestor.prototype_data().epochs.borrow_mut().add(&epoch);
                ancestor.set_flag(Flags::RELIED_ON, true);
            }
            epoch
        };
        let own = &self.prototype_data().own_epoch;
        let epoch = own.take().filter(Epoch::lasts).unwrap_or_else(begin);
        own.set(Some(epoch.clone()));
        epoch
    }

    #[inline]
    fn prototype_data(&self) -> &PrototypeData {
        self.0.as_prototype.get_or_init(Box::default)
    }

    /// Called when it gains, loses or reconfigures a key, or inherits from something else.
    #[inline]
    pub(super) fn note_layout_change(&self) {
        if self.has_flag(Flags::RELIED_ON) {
            self.end_epochs();
        }
    }

    #[cold]
    fn end_epochs(&self) {
        self.set_flag(Flags::RELIED_ON, false);
        self.prototype_data().epochs.take().end();
    }

    /// The \[\[Extensible]] slot.
    #[inline]
    pub(crate) fn allows_new_properties(&self) -> bool {
        self.has_flag(Flags::EXTENSIBLE)
    }

    /// Whether it has a \[\[Call]] method.
    #[inline]
    pub fn is_callable(&self) -> bool {
        self.has_flag(Flags::CALLABLE)
    }

    /// Whether it has a \[\[Construct]] method.
    #[inline]
    pub fn is_constructor(&self) -> bool {
        self.has_flag(Flags::CONSTRUCTOR)
    }

    /// <https://tc39.es/ecma262/#sec-IsHTMLDDA-internal-slot>
    #[inline]
    pub(crate) fn is_html_dda(&self) -> bool {
        self.has_flag(Flags::IS_HTML_DDA)
    }

    #[inline]
    pub(crate) fn internal_slots(&self) -> Option<&dyn InternalSlots> {
        let slots = self.kind().internal_slots()?;
        self.touch_slots();
        Some(slots)
    }

    /// The internal slots, if they are of type `T`.
    #[inline]
    pub(crate) fn slots<T: InternalSlots>(&self) -> Option<&T> {
        (self.internal_slots()? as &dyn Any).downcast_ref()
    }

    #[inline]
    pub(crate) fn as_exotic(&self) -> Option<&dyn Exotic> {
        let exotic: &dyn Exotic = match self.kind() {
            ObjectKind::Exotic(exotic) => &**exotic,
            ObjectKind::TypedArray(array) => &**array,
            _ => return None,
        };
        self.touch_slots();
        Some(exotic)
    }

    #[inline]
    pub(crate) fn as_function(&self) -> Option<&EcmaScriptFunction> {
        if let ObjectKind::Function(function) = self.kind() { Some(function) } else { None }
    }

    #[inline]
    pub(crate) fn as_array(&self) -> Option<&ArrayLength> {
        if let ObjectKind::Array(length) = self.kind() { Some(length) } else { None }
    }

    /// The value of an own or inherited data property, found without running any JavaScript. A host's error also tells
    /// its name and message.
    pub(crate) fn peek(&self, key: &PropertyKey) -> Option<Value> {
        let mut chain = std::iter::successors(Some(self.clone()), Object::prototype);
        let property = chain.find_map(|object| object.stored_property(key))?;
        property.data_value().cloned().or_else(|| self.slots::<ErrorData>()?.peek(key))
    }

    /// A function's `name`, or the empty string if that is not an own string.
    pub(crate) fn function_name(&self) -> JsString {
        let name = self.stored_property(key!("name"));
        name.and_then(|name| name.data_value()?.as_string().cloned()).unwrap_or_default()
    }

    /// The name of the constructor that it inherits, found without running any JavaScript.
    pub fn constructor_name(&self) -> Option<JsString> {
        let constructor = self.prototype()?.peek(key!("constructor"))?;
        Some(constructor.as_object()?.function_name()).filter(|name| !name.is_empty())
    }
}

/// A short description for messages, which runs no JavaScript.
impl fmt::Display for Object {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_callable() {
            let name = self.function_name().abridged();
            return if name.is_empty() {
                out.write_str("an anonymous function")
            } else {
                write!(out, "function {name}")
            };
        }
        let text = |key: &PropertyKey| {
            self.peek(key).and_then(|value| value.as_string().map(JsString::abridged)).filter(|text| !text.is_empty())
        };
        let class = self.constructor_name().map_or_else(|| "Object".into(), |name| name.abridged());
        match (self.slots::<ErrorData>().and_then(|_| text(key!("name"))), text(key!("message"))) {
            (Some(name), Some(message)) => write!(out, "{name}: {message}"),
            (Some(name), None) => write!(out, "{name}"),
            (None, _) => write!(out, "#<{class}>"),
        }
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
