//! The rows of a module's table, and the refusal of what Node has and this library lacks.

use super::errors::Code;
use crate::ground::heap::{Trace, traced};
use crate::model::builtins;
use crate::model::execution::intrinsic::{Member, accessor, computed, link, method};
use crate::model::execution::{Agent, Intrinsic, Realm};
use crate::model::objects::builtin_function::{Behaviour, BuiltinFunction, Steps, new_builtin_function};
use crate::model::objects::{Arguments, Flags, Object, ObjectKind};
use crate::model::operations::construct;
use crate::model::types::{Abrupt, Attributes, Completion, Value, key};

/// Node's modules are written in JavaScript, so what they export is enumerable.
pub(super) const fn export(name: &'static str, length: u32, steps: Steps) -> Member {
    method(name, length, steps).with(Attributes::all())
}

pub(super) const fn export_link(name: &'static str, intrinsic: &'static Intrinsic) -> Member {
    link(name, intrinsic).with(Attributes::all())
}

pub(super) const fn export_value(name: &'static str, compute: fn(&Realm) -> Value) -> Member {
    computed(name, compute).with(Attributes::all())
}

pub(super) const fn export_accessor(name: &'static str, get: Steps, set: Steps) -> Member {
    accessor(name, get, set).with(Attributes::CONFIGURABLE.union(Attributes::ENUMERABLE))
}

/// A table, and after it a row for each function or class of `$owner` that is refused when it is called, and for
/// each other value that is refused when it is read.
macro_rules! with_absent {
    (&[$($row:expr),* $(,)?], $owner:literal, [$($function:literal),* $(,)?] $(, [$($value:literal),* $(,)?])? $(,)?) => {{
        use $crate::hosts::node::library::exports;
        &[
            $($row,)*
            $(exports::export_value($function, |realm| exports::refusing(realm, $owner, $function)),)*
            $($($crate::model::execution::intrinsic::getter($value, |agent, _| {
                Err(exports::refuse(agent, concat!($owner, ".", $value)))
            }),)*)?
        ]
    }};
}
pub(super) use with_absent;

pub(super) fn refuse(agent: &Agent, what: &str) -> Abrupt {
    let message = format!("{what} is in Node but not in ref262. spec/node-library.md lists what can be used instead");
    Code::FeatureUnavailable.throw(agent, message)
}

struct Absent(String);
traced!(Absent {});

pub(super) fn refusing(realm: &Realm, owner: &str, name: &str) -> Value {
    let behaviour = Behaviour::closure(Absent(format!("{owner}.{name}")), |agent, what, _| Err(refuse(agent, &what.0)));
    let parent = Some(realm.intrinsic(&builtins::function::PROTOTYPE));
    let function = BuiltinFunction::create(0, realm, parent, behaviour, 0, name.into());
    // So that `new`, `extends` and `instanceof` get as far as they would in Node.
    function.set_flag(Flags::CONSTRUCTOR, true);
    function.store_value(key!("prototype"), empty_object(realm), Attributes::WRITABLE);
    function.into()
}

pub(super) fn empty_object(realm: &Realm) -> Value {
    Object::with_id(0, Some(realm.intrinsic(&builtins::object::PROTOTYPE)), ObjectKind::Ordinary).into()
}

/// An anonymous function that holds `captures`.
pub(super) fn closure<C: Trace + 'static>(
    agent: &Agent,
    captures: C,
    steps: fn(&mut Agent, &C, &Arguments<'_>) -> Completion<Value>,
) -> Object {
    new_builtin_function(agent, Behaviour::closure(captures, steps), 0, "")
}

/// Calls the global class or function's current value with `new`.
pub(super) fn construct_global(agent: &mut Agent, name: &str, values: &[Value]) -> Completion<Object> {
    let class = global(agent.realm(), name);
    construct(agent, class.as_constructor().ok_or_else(|| agent.not_a_constructor(name))?, values, None)
}

pub(super) fn global(realm: &Realm, name: &str) -> Value {
    realm.global_object().peek(&name.into()).unwrap_or_default()
}
