//! Making RegExp objects (22.2.3 and 22.2.4).

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::execution::set_last_index;
use super::{CONSTRUCTOR, PROTOTYPE, RegExp, is_reg_exp};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::ground::regexp::{Flags, Matcher};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::{get_prototype_from_constructor, require_internal_slot};
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{get, to_string};
use crate::model::types::{Attributes, Completion, JsString, Value, key, name};

/// The slots that RegExpInitialize fills, which objects with the same source and flags share.
pub(crate) struct Pattern {
    pub(super) source: JsString,
    pub(super) flags: JsString,
    pub(crate) matcher: Matcher,
    _charge: Charge,
}

/// The patterns that an agent has compiled lately. It starts afresh when it is full.
#[derive(Default)]
struct PatternCache {
    patterns: RefCell<FxHashMap<(JsString, JsString), Rc<Pattern>>>,
    bytes: Cell<usize>,
}
traced!(PatternCache {});

impl PatternCache {
    const MAX_PATTERNS: usize = 4096;
    const MAX_BYTES: usize = 8 << 20;

    /// <https://tc39.es/ecma262/#sec-parsepattern>
    fn get_or_compile(&self, agent: &Agent, source: JsString, flags: JsString) -> Completion<Rc<Pattern>> {
        let key = (source, flags);
        if let Some(pattern) = self.patterns.borrow().get(&key) {
            return Ok(pattern.clone());
        }
        let (source, flags) = key.clone();
        agent.burn(source.len() as u64)?;
        let matcher = Flags::parse(flags.units()).and_then(|flags| Matcher::compile(source.units(), flags));
        let matcher = matcher.map_err(|error| agent.syntax_error(error))?;
        let bytes = size_of::<Pattern>() + matcher.heap_size() + source.len();
        agent.reserve(bytes)?;
        let pattern = Rc::new(Pattern { source, flags, matcher, _charge: Charge::new(bytes) });
        let mut patterns = self.patterns.borrow_mut();
        if patterns.len() == Self::MAX_PATTERNS || self.bytes.get() > Self::MAX_BYTES {
            patterns.clear();
            self.bytes.set(0);
        }
        self.bytes.set(self.bytes.get() + bytes);
        patterns.insert(key, pattern.clone());
        Ok(pattern)
    }
}

/// <https://tc39.es/ecma262/#sec-regexpcreate>
#[doc(alias = "RegExpCreate")]
pub(crate) fn reg_exp_create(agent: &mut Agent, pattern: &Value, flags: &Value) -> Completion<Object> {
    let pattern = reg_exp_initialize(agent, pattern, flags)?;
    Ok(reg_exp_alloc(agent, None, agent.intrinsic(&PROTOTYPE), pattern))
}

/// Comes after [`reg_exp_initialize`], since no program can see the object before that is done. No `new_target`
/// stands for %RegExp%.
///
/// <https://tc39.es/ecma262/#sec-regexpalloc>
#[doc(alias = "RegExpAlloc")]
fn reg_exp_alloc(agent: &Agent, new_target: Option<&Object>, prototype: Object, pattern: Rc<Pattern>) -> Object {
    let realm = agent.realm().clone();
    let has_legacy_features = new_target.is_none_or(|new_target| realm.is_intrinsic(new_target, &CONSTRUCTOR));
    let slots = RegExp { pattern: RefCell::new(pattern), realm, has_legacy_features };
    let object = Object::new(agent, Some(prototype), ObjectKind::slots(slots));
    object.store_value(key!("lastIndex"), 0, Attributes::WRITABLE);
    object
}

/// <https://tc39.es/ecma262/#sec-regexpinitialize>
#[doc(alias = "RegExpInitialize")]
fn reg_exp_initialize(agent: &mut Agent, pattern: &Value, flags: &Value) -> Completion<Rc<Pattern>> {
    let mut text = |value: &Value| if value.is_undefined() { Ok(name!("").into()) } else { to_string(agent, value) };
    let (source, flags) = (text(pattern)?, text(flags)?);
    agent.record::<PatternCache>().get_or_compile(agent, source, flags)
}

/// \[\[OriginalSource]] and \[\[OriginalFlags]], if `value` has them.
pub(crate) fn original_text(value: &Value) -> Option<(Value, Value)> {
    let pattern = value.as_object()?.slots::<RegExp>()?.pattern();
    Some((pattern.source.clone().into(), pattern.flags.clone().into()))
}

/// <https://tc39.es/ecma262/#sec-regexp-pattern-flags>
pub(super) fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (pattern, flags) = (&arguments[0], &arguments[1]);
    let regexp_like = if is_reg_exp(agent, pattern)? { pattern.as_object() } else { None };
    if let (None, Some(object), Value::Undefined) = (arguments.new_target, regexp_like, flags)
        && get(agent, object, key!("constructor"))?.as_object() == Some(arguments.function)
    {
        return Ok(pattern.clone());
    }
    let (source, flags) = match (original_text(pattern), regexp_like, flags) {
        (Some(original), _, Value::Undefined) => original,
        (Some((source, _)), ..) => (source, flags.clone()),
        (None, Some(object), Value::Undefined) => {
            (get(agent, object, key!("source"))?, get(agent, object, key!("flags"))?)
        }
        (None, Some(object), _) => (get(agent, object, key!("source"))?, flags.clone()),
        (None, None, _) => (pattern.clone(), flags.clone()),
    };
    let prototype =
        get_prototype_from_constructor(agent, arguments.new_target.unwrap_or(arguments.function), &PROTOTYPE)?;
    let pattern = reg_exp_initialize(agent, &source, &flags)?;
    Ok(reg_exp_alloc(agent, arguments.new_target, prototype, pattern).into())
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype.compile>
pub(super) fn compile(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (object, slots) = require_internal_slot::<RegExp>(agent, arguments.this, "a RegExp")?;
    if slots.realm != *agent.realm() || !slots.has_legacy_features {
        return Err(agent.type_error("compile cannot change an instance of a subclass, or a RegExp of another realm"));
    }
    let (source, flags) = match original_text(&arguments[0]) {
        Some(original) if arguments[1].is_undefined() => original,
        Some(_) => return Err(agent.type_error("compile takes no flags when it is given a RegExp")),
        None => (arguments[0].clone(), arguments[1].clone()),
    };
    slots.pattern.replace(reg_exp_initialize(agent, &source, &flags)?);
    set_last_index(agent, object, 0.into())?;
    Ok(object.into())
}
