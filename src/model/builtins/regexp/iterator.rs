//! RegExp String Iterator objects (22.2.9).

use std::cell::Cell;

use super::CONSTRUCTOR;
use super::accessors::get_flags_text;
use super::execution::{advance_last_index, get_last_index, matched_text, reg_exp_exec, set_last_index};
use crate::ground::heap::traced;
use crate::ground::regexp::Flags;
use crate::model::builtins::iterator;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::ordinary_object_inheriting;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{
    construct, create_iterator_result_object, require_object, species_constructor, to_string,
};
use crate::model::types::{Completion, JsString, Value};

/// <https://tc39.es/ecma262/#sec-%regexpstringiteratorprototype%-object>
static PROTOTYPE: Intrinsic = Intrinsic::object(
    "RegExpStringIteratorPrototype",
    &[method("next", 0, next), to_string_tag("RegExp String Iterator")],
)
.inheriting(&iterator::PROTOTYPE);

/// <https://tc39.es/ecma262/#sec-properties-of-regexp-string-iterator-instances>
struct RegExpStringIterator {
    regexp: Object,
    string: JsString,
    flags: Flags,
    done: Cell<bool>,
}
traced!(RegExpStringIterator { regexp });

impl InternalSlots for RegExpStringIterator {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![
            ("IteratingRegExp", SlotView::Value((&self.regexp).into())),
            ("IteratedString", SlotView::Value(self.string.clone().into())),
            ("Global", SlotView::Value(self.flags.global().into())),
            ("Unicode", SlotView::Value(self.flags.has_either_unicode_flag().into())),
            ("Done", SlotView::Value(self.done.get().into())),
        ]
    }
}

#[spec(builtin, "RegExp.prototype [ %Symbol.matchAll% ]", "sec-regexp-prototype-%symbol.matchall%")]
pub(super) fn match_all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let regexp = require_object(agent, arguments.this)?;
    let string = to_string(agent, &arguments[0])?;
    let constructor = species_constructor(agent, regexp, agent.intrinsic(&CONSTRUCTOR))?;
    let flags = get_flags_text(agent, regexp)?;
    let matcher = construct(agent, &constructor, &[regexp.into(), flags.clone().into()], None)?;
    let last_index = get_last_index(agent, regexp)?;
    set_last_index(agent, &matcher, last_index.into())?;
    Ok(create_reg_exp_string_iterator(agent, matcher, string, Flags::among(flags.units())).into())
}

#[spec(operation, "CreateRegExpStringIterator"(regexp, string, flags.global(), flags.has_either_unicode_flag()), "sec-createregexpstringiterator")]
fn create_reg_exp_string_iterator(agent: &Agent, regexp: Object, string: JsString, flags: Flags) -> Object {
    let slots = RegExpStringIterator { regexp, string, flags, done: Cell::new(false) };
    ordinary_object_inheriting(agent, &PROTOTYPE, ObjectKind::slots(slots))
}

#[spec(builtin, "%RegExpStringIteratorPrototype%.next", "sec-%regexpstringiteratorprototype%.next")]
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Some(RegExpStringIterator { regexp, string, flags, done }) = arguments.this.as_object().and_then(Object::slots)
    else {
        return Err(agent.type_error(format_args!("{} is not a RegExp String Iterator", arguments.this)));
    };
    if done.get() {
        return Ok(create_iterator_result_object(agent, Value::Undefined, true));
    }
    let Some(result) = reg_exp_exec(agent, regexp, string)? else {
        done.set(true);
        return Ok(create_iterator_result_object(agent, Value::Undefined, true));
    };
    if !flags.global() {
        done.set(true);
    } else if matched_text(agent, &result)?.is_empty() {
        advance_last_index(agent, regexp, string, *flags)?;
    }
    Ok(create_iterator_result_object(agent, result.into(), false))
}
