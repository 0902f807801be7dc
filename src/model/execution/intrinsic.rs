//! How built-in objects are declared: as static tables, from which a realm makes each on first use.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Realm;
use crate::ground::heap::traced;
use crate::model::builtins;
use crate::model::objects::builtin_function::{Behaviour, BuiltinFunction, Steps};
use crate::model::objects::function::function_name_for;
use crate::model::objects::{Flags, Object, ObjectKind, Slot};
use crate::model::types::{Accessor, Attributes, PropertyKey, PropertyValue, Value, WellKnown};

/// The definition of a built-in object that has a name of its own.
///
/// <https://tc39.es/ecma262/#sec-well-known-intrinsic-objects>
/// <https://tc39.es/ecma262/#sec-ecmascript-standard-built-in-objects>
pub(crate) struct Intrinsic {
    /// As the specification writes it, without the percent signs. A function's `name` is the last part.
    pub(crate) name: &'static str,
    is_anonymous: bool,
    body: Body,
    prototype: Prototype,
    members: &'static [Member],
    finish: Option<fn(&Object)>,
    /// Zero until some realm first asks for it, so that no central list of intrinsics is needed.
    index: AtomicUsize,
}

enum Body {
    Object(fn() -> ObjectKind),
    Function { length: u32, steps: Steps, is_constructor: bool },
}

enum Prototype {
    /// `Object.prototype` or `Function.prototype`.
    Usual,
    Null,
    Other(&'static Intrinsic),
}

impl Intrinsic {
    const fn new(name: &'static str, body: Body, members: &'static [Member]) -> Self {
        Intrinsic {
            name,
            is_anonymous: false,
            body,
            prototype: Prototype::Usual,
            members,
            finish: None,
            index: AtomicUsize::new(0),
        }
    }

    pub(crate) const fn object(name: &'static str, members: &'static [Member]) -> Self {
        Intrinsic::new(name, Body::Object(|| ObjectKind::Ordinary), members)
    }

    pub(crate) const fn function(name: &'static str, length: u32, steps: Steps, members: &'static [Member]) -> Self {
        Intrinsic::new(name, Body::Function { length, steps, is_constructor: false }, members)
    }

    pub(crate) const fn constructor(name: &'static str, length: u32, steps: Steps, members: &'static [Member]) -> Self {
        Intrinsic::new(name, Body::Function { length, steps, is_constructor: true }, members)
    }

    pub(crate) const fn inheriting(mut self, prototype: &'static Intrinsic) -> Self {
        self.prototype = Prototype::Other(prototype);
        self
    }

    pub(crate) const fn inheriting_nothing(mut self) -> Self {
        self.prototype = Prototype::Null;
        self
    }

    /// For a function whose `name` is the empty string.
    pub(crate) const fn anonymous(mut self) -> Self {
        self.is_anonymous = true;
        self
    }

    /// For a prototype that is itself an array, a string or the like.
    pub(crate) const fn of_kind(mut self, kind: fn() -> ObjectKind) -> Self {
        self.body = Body::Object(kind);
        self
    }

    /// Runs `finish` on the object once it has its members.
    pub(crate) const fn finishing(mut self, finish: fn(&Object)) -> Self {
        self.finish = Some(finish);
        self
    }

    /// The steps of the method or getter in its table that has this `name`.
    pub(crate) fn method(&self, name: &str) -> Option<Steps> {
        self.members.iter().find_map(|member| match (&member.key, &member.definition) {
            (Key::Text(key), Definition::Method { steps, .. }) if *key == name => Some(*steps),
            (Key::Text(key), Definition::Accessor { get, .. }) if name.strip_prefix("get ") == Some(key) => Some(*get),
            _ => None,
        })
    }

    #[inline]
    pub(super) fn index(&self) -> usize {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        match self.index.load(Ordering::Relaxed) {
            0 => {
                let fresh = NEXT.fetch_add(1, Ordering::Relaxed);
                self.index.compare_exchange(0, fresh, Ordering::Relaxed, Ordering::Relaxed).err().unwrap_or(fresh)
            }
            index => index,
        }
    }

    pub(super) fn create(&self, realm: &Realm) -> Object {
        let prototype = match (&self.prototype, &self.body) {
            (Prototype::Null, _) => None,
            (Prototype::Other(prototype), _) => Some(realm.intrinsic(prototype)),
            (Prototype::Usual, Body::Object(_)) => Some(realm.intrinsic(&builtins::object::PROTOTYPE)),
            (Prototype::Usual, Body::Function { .. }) => Some(realm.intrinsic(&builtins::function::PROTOTYPE)),
        };
        let object = match self.body {
            Body::Object(kind) => Object::with_id(0, prototype, kind()),
            Body::Function { length, steps, is_constructor } => {
                let name = self
                    .name
                    .find('[')
                    .map(|symbol| &self.name[symbol..])
                    .or(self.name.rsplit('.').next())
                    .filter(|_| !self.is_anonymous)
                    .unwrap_or_default();
                let function =
                    BuiltinFunction::create(0, realm, prototype, Behaviour::Steps(steps), length, name.into());
                function.set_flag(Flags::CONSTRUCTOR, is_constructor);
                function
            }
        };
        if !self.members.is_empty() {
            object.become_dictionary();
        }
        define_members(realm, &object, self.members);
        self.finish.inspect(|finish| finish(&object));
        object
    }
}

/// Rows that a host adds to a built-in object's table.
pub(crate) struct Extension {
    pub(crate) intrinsic: &'static Intrinsic,
    pub(crate) members: &'static [Member],
}

/// One row of a built-in object's table.
pub(crate) struct Member {
    key: Key,
    definition: Definition,
    attributes: Attributes,
}

enum Key {
    Text(&'static str),
    Symbol(WellKnown),
}

enum Definition {
    Method {
        length: u32,
        steps: Steps,
    },
    Accessor {
        get: Steps,
        set: Option<Steps>,
    },
    /// An accessor whose getter and setter are both this function.
    IntrinsicAccessor(&'static Intrinsic),
    Intrinsic(&'static Intrinsic),
    Number(f64),
    Text(&'static str),
    Computed(fn(&Realm) -> Value),
}

const fn member(name: &'static str, definition: Definition, attributes: Attributes) -> Member {
    Member { key: Key::Text(name), definition, attributes }
}

pub(crate) const fn method(name: &'static str, length: u32, steps: Steps) -> Member {
    member(name, Definition::Method { length, steps }, Attributes::NON_ENUMERABLE)
}

pub(crate) const fn symbol_method(symbol: WellKnown, length: u32, steps: Steps) -> Member {
    method("", length, steps).keyed_by(symbol)
}

pub(crate) const fn getter(name: &'static str, get: Steps) -> Member {
    member(name, Definition::Accessor { get, set: None }, Attributes::CONFIGURABLE)
}

pub(crate) const fn accessor(name: &'static str, get: Steps, set: Steps) -> Member {
    member(name, Definition::Accessor { get, set: Some(set) }, Attributes::CONFIGURABLE)
}

/// <https://tc39.es/ecma262/#sec-addrestrictedfunctionproperties>
#[doc(alias = "AddRestrictedFunctionProperties")]
pub(crate) const fn restricted(name: &'static str) -> Member {
    member(name, Definition::IntrinsicAccessor(&builtins::function::THROW_TYPE_ERROR), Attributes::CONFIGURABLE)
}

/// A property whose value is another intrinsic.
pub(crate) const fn link(name: &'static str, intrinsic: &'static Intrinsic) -> Member {
    member(name, Definition::Intrinsic(intrinsic), Attributes::NON_ENUMERABLE)
}

/// A constructor's `prototype` property.
pub(crate) const fn prototype(intrinsic: &'static Intrinsic) -> Member {
    link("prototype", intrinsic).with(Attributes::empty())
}

pub(crate) const fn constant(name: &'static str, number: f64) -> Member {
    member(name, Definition::Number(number), Attributes::empty())
}

pub(crate) const fn text(name: &'static str, text: &'static str) -> Member {
    member(name, Definition::Text(text), Attributes::NON_ENUMERABLE)
}

pub(crate) const fn to_string_tag(tag: &'static str) -> Member {
    text("", tag).keyed_by(WellKnown::ToStringTag).with(Attributes::CONFIGURABLE)
}

/// A constructor's `Symbol.species` getter.
pub(crate) const fn species(get: Steps) -> Member {
    getter("", get).keyed_by(WellKnown::Species)
}

/// A property whose value `compute` gives on first use.
pub(crate) const fn computed(name: &'static str, compute: fn(&Realm) -> Value) -> Member {
    member(name, Definition::Computed(compute), Attributes::NON_ENUMERABLE)
}

impl Member {
    pub(crate) const fn keyed_by(mut self, symbol: WellKnown) -> Self {
        self.key = Key::Symbol(symbol);
        self
    }

    pub(crate) const fn with(mut self, attributes: Attributes) -> Self {
        self.attributes = attributes;
        self
    }

    pub(crate) fn key(&self) -> PropertyKey {
        match self.key {
            Key::Text(text) => text.into(),
            Key::Symbol(symbol) => symbol.key(),
        }
    }
}

pub(crate) fn define_members(realm: &Realm, object: &Object, members: &'static [Member]) {
    for member in members {
        let lazy = Slot::Lazy(Box::new(LazyMember { realm: realm.clone(), member }));
        object.store_slot(&member.key(), member.attributes, lazy);
    }
}

/// A member whose value has not been made yet.
pub(crate) struct LazyMember {
    realm: Realm,
    member: &'static Member,
}
traced!(LazyMember { realm });

impl LazyMember {
    pub(crate) fn create(&self) -> PropertyValue {
        let realm = &self.realm;
        let function = |prefix: &str, length: u32, steps: Steps| {
            let name = function_name_for(&self.member.key(), prefix).unwrap_or_default();
            let prototype = Some(realm.intrinsic(&builtins::function::PROTOTYPE));
            BuiltinFunction::create(0, realm, prototype, Behaviour::Steps(steps), length, name)
        };
        PropertyValue::Data(match self.member.definition {
            Definition::Method { length, steps } => function("", length, steps).into(),
            Definition::Accessor { get, set } => {
                let (get, set) = (Some(function("get ", 0, get)), set.map(|set| function("set ", 1, set)));
                return PropertyValue::Accessor(Accessor { get, set });
            }
            Definition::IntrinsicAccessor(both) => {
                let both = Some(realm.intrinsic(both));
                return PropertyValue::Accessor(Accessor { get: both.clone(), set: both });
            }
            Definition::Intrinsic(intrinsic) => realm.intrinsic(intrinsic).into(),
            Definition::Number(number) => number.into(),
            Definition::Text(text) => text.into(),
            Definition::Computed(compute) => compute(realm),
        })
    }
}
