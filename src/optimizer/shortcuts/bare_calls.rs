//! Built-ins whose own steps can run with no context, since these arguments give them no way to call JavaScript.
//!
//! None of them changes anything before it throws. So a call that throws is made again in full, for its stack trace.

use super::unmodified::is_method;
use crate::model::builtins::keyed::{map, set};
use crate::model::builtins::weak::collections::{WEAK_MAP_PROTOTYPE, WEAK_SET_PROTOTYPE};
use crate::model::builtins::{global, math, number, object, string};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::builtin_function::{Behaviour, BuiltinFunction};
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::types::Value;

/// Whether the arguments are of the kind that a row is for.
pub(crate) type Guard = fn(&Arguments<'_>) -> bool;

const ANY: Guard = |_| true;
const PRIMITIVES: Guard = |arguments| arguments.values.iter().all(|value| value.as_object().is_none());
const PRIMITIVES_AND_THIS: Guard = |arguments| arguments.this.as_object().is_none() && PRIMITIVES(arguments);
const NOT_EXOTIC: Guard = |arguments| arguments[0].as_object().is_some_and(|object| object.as_exotic().is_none());

static METHODS: &[(&Intrinsic, &str, Guard)] = &[
    (
        &string::PROTOTYPE,
        "at charAt charCodeAt codePointAt concat endsWith includes indexOf lastIndexOf padEnd padStart repeat slice \
        startsWith substr substring toLowerCase toString toUpperCase trim valueOf",
        PRIMITIVES_AND_THIS,
    ),
    (&string::CONSTRUCTOR, "fromCharCode fromCodePoint", PRIMITIVES),
    (&number::PROTOTYPE, "toFixed toString valueOf", PRIMITIVES_AND_THIS),
    (&number::CONSTRUCTOR, "isFinite isInteger isNaN isSafeInteger", ANY),
    (
        &math::MATH,
        "acos asin atan atan2 clz32 cos exp hypot log log2 max min pow random round sign sin tan",
        PRIMITIVES,
    ),
    (&map::PROTOTYPE, "clear delete keys set values", ANY),
    (&set::PROTOTYPE, "add clear delete", ANY),
    (&WEAK_MAP_PROTOTYPE, "delete get has set", ANY),
    (&WEAK_SET_PROTOTYPE, "add delete has", ANY),
    (&object::CONSTRUCTOR, "is", ANY),
    (&object::CONSTRUCTOR, "getPrototypeOf keys", NOT_EXOTIC),
];

/// These take only primitives.
static FUNCTIONS: &[&Intrinsic] =
    &[&global::PARSE_FLOAT, &global::PARSE_INT, &number::CONSTRUCTOR, &string::CONSTRUCTOR];

#[inline(always)]
pub(crate) fn call(agent: &mut Agent, arguments: &Arguments<'_>) -> Option<Value> {
    let ObjectKind::Builtin(builtin) = arguments.function.kind() else { return None };
    let Behaviour::Steps(steps) = builtin.behaviour else { return None };
    let guard = (*builtin.notes.guard.get_or_init(|| guard_of(arguments.function, builtin)))?;
    (guard(arguments) && builtin.realm == *agent.realm()).then(|| agent.meter.try_spend())??;
    steps(agent, arguments).ok()
}

#[cold]
fn guard_of(function: &Object, builtin: &BuiltinFunction) -> Option<Guard> {
    if FUNCTIONS.iter().any(|listed| builtin.realm.is_intrinsic(function, listed)) {
        return Some(PRIMITIVES);
    }
    METHODS
        .iter()
        .find(|(owner, names, _)| names.split(' ').any(|name| is_method(builtin, owner, name)))
        .map(|(.., guard)| *guard)
}
