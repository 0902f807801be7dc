//! Making RegExp objects (22.2.3 and 22.2.4).

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::execution::set_last_index;
use super::{CONSTRUCTOR, PROTOTYPE, RegExp, is_reg_exp};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::ground::regexp::{Flags, Matcher, RegExpError};
use crate::model::door::shortcut;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::{ordinary_create_from_constructor, require_internal_slot};
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{define_property_or_throw, get, same_value, to_string};
use crate::model::types::{Certain, Completion, JsString, PropertyDescriptor, Value, key, name};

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

    fn get(&self, source: &JsString, flags: &JsString) -> Option<Rc<Pattern>> {
        self.patterns.borrow().get(&(source.clone(), flags.clone())).cloned()
    }

    fn keep(&self, agent: &Agent, source: JsString, flags: JsString, matcher: Matcher) -> Completion<Rc<Pattern>> {
        let bytes = size_of::<Pattern>() + matcher.heap_size() + source.len();
        agent.reserve(bytes)?;
        let key = (source.clone(), flags.clone());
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

#[spec(operation, "RegExpCreate", "sec-regexpcreate")]
pub(crate) fn reg_exp_create(agent: &mut Agent, pattern: &Value, flags: &Value) -> Completion<Object> {
    shortcut!(regexps::create_again(agent, pattern, flags));
    let object = reg_exp_alloc(agent, &agent.intrinsic(&CONSTRUCTOR))?;
    reg_exp_initialize(agent, object, pattern, flags)
}

#[spec(operation, "RegExpAlloc", "sec-regexpalloc")]
fn reg_exp_alloc(agent: &mut Agent, new_target: &Object) -> Completion<Object> {
    shortcut!(regexps::allocate(agent, new_target));
    let slots = RegExp::kind(agent, Some(new_target), None);
    let object = ordinary_create_from_constructor(agent, new_target, &PROTOTYPE, slots)?;
    let descriptor = PropertyDescriptor {
        writable: Some(true),
        enumerable: Some(false),
        configurable: Some(false),
        ..PropertyDescriptor::default()
    };
    define_property_or_throw(agent, &object, key!("lastIndex"), descriptor).certainly();
    Ok(object)
}

#[spec(operation, "RegExpInitialize", "sec-regexpinitialize")]
fn reg_exp_initialize(agent: &mut Agent, object: Object, pattern: &Value, flags: &Value) -> Completion<Object> {
    let source = if pattern.is_undefined() { name!("").into() } else { to_string(agent, pattern)? };
    let letters = if flags.is_undefined() { name!("").into() } else { to_string(agent, flags)? };
    let flags = Flags::parse(letters.units()).map_err(|error| agent.syntax_error(error))?;
    let pattern = parse_pattern(agent, source, letters, flags)?.map_err(|error| agent.syntax_error(error))?;
    if let Some(slots) = object.slots::<RegExp>() {
        object.touch_slots();
        slots.pattern.replace(Some(pattern));
    }
    set_last_index(agent, &object, 0.into())?;
    Ok(object)
}

/// It compiles the pattern too, so that the next RegExp with the same text needs neither.
#[spec(
    operation,
    "ParsePattern"(source, flags.unicode(), flags.unicode_sets()),
    "sec-parsepattern",
    gives = |parsed| text(if parsed.is_ok() { "a Parse Node" } else { "a List of errors" })
)]
fn parse_pattern(
    agent: &Agent,
    source: JsString,
    letters: JsString,
    flags: Flags,
) -> Completion<Result<Rc<Pattern>, RegExpError>> {
    if let Some(pattern) = known_pattern(agent, &source, &letters) {
        return Ok(Ok(pattern));
    }
    agent.burn(source.len() as u64)?;
    match Matcher::compile(source.units(), flags) {
        Ok(matcher) => agent.record::<PatternCache>().keep(agent, source, letters, matcher).map(Ok),
        Err(error) => Ok(Err(error)),
    }
}

#[inline]
pub(crate) fn known_pattern(agent: &Agent, source: &JsString, flags: &JsString) -> Option<Rc<Pattern>> {
    agent.record::<PatternCache>().get(source, flags)
}

/// \[\[OriginalSource]] and \[\[OriginalFlags]], if `value` has them.
pub(crate) fn original_text(value: &Value) -> Option<(Value, Value)> {
    let pattern = value.as_object()?.slots::<RegExp>()?.pattern();
    Some((pattern.source.clone().into(), pattern.flags.clone().into()))
}

#[spec(builtin, "RegExp", "sec-regexp-pattern-flags")]
pub(super) fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (pattern, flags) = (&arguments[0], &arguments[1]);
    let regexp_like = if is_reg_exp(agent, pattern)? { pattern.as_object() } else { None };
    let new_target = arguments.new_target.unwrap_or(arguments.function);
    if let (None, Some(object), Value::Undefined) = (arguments.new_target, regexp_like, flags) {
        let pattern_constructor = get(agent, object, key!("constructor"))?;
        if same_value(agent, &new_target.into(), &pattern_constructor) {
            return Ok(pattern.clone());
        }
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
    let object = reg_exp_alloc(agent, new_target)?;
    reg_exp_initialize(agent, object, &source, &flags).map(Value::Object)
}

#[spec(builtin, "RegExp.prototype.compile", "sec-regexp.prototype.compile")]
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
    reg_exp_initialize(agent, object.clone(), &source, &flags).map(Value::Object)
}
