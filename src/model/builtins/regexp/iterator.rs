//! RegExp String Iterator objects (22.2.9).

use std::cell::Cell;

use super::CONSTRUCTOR;
use super::accessors::get_flags_text;
use super::execution::{advance_last_index, get_last_index, matched_text, reg_exp_exec, set_last_index};
use super::protocol::this_and_string;
use crate::ground::heap::traced;
use crate::ground::regexp::Flags;
use crate::model::builtins::iterator;
use crate::model::execution::intrinsic::{method, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{construct, species_constructor};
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

/// <https://tc39.es/ecma262/#sec-regexp-prototype-%symbol.matchall%>
pub(super) fn match_all(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (regexp, string) = this_and_string(agent, arguments)?;
    let constructor = species_constructor(agent, regexp, agent.intrinsic(&CONSTRUCTOR))?;
    let flags = get_flags_text(agent, regexp)?;
    let matcher = construct(agent, &constructor, &[regexp.into(), flags.clone().into()], None)?;
    let last_index = get_last_index(agent, regexp)?;
    set_last_index(agent, &matcher, last_index.into())?;
    Ok(create_reg_exp_string_iterator(agent, matcher, string, Flags::among(flags.units())).into())
}

/// <https://tc39.es/ecma262/#sec-createregexpstringiterator>
#[doc(alias = "CreateRegExpStringIterator")]
fn create_reg_exp_string_iterator(agent: &Agent, regexp: Object, string: JsString, flags: Flags) -> Object {
    let slots = RegExpStringIterator { regexp, string, flags, done: Cell::new(false) };
    Object::inheriting(agent, &PROTOTYPE, ObjectKind::slots(slots))
}

/// <https://tc39.es/ecma262/#sec-%regexpstringiteratorprototype%.next>
fn next(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, RegExpStringIterator { regexp, string, flags, done }) =
        require_internal_slot(agent, arguments.this, "a RegExp String Iterator")?;
    let result = if done.get() { None } else { reg_exp_exec(agent, regexp, string)? };
    match &result {
        Some(result) if flags.global() => {
            if matched_text(agent, result)?.is_empty() {
                advance_last_index(agent, regexp, string, *flags)?;
            }
        }
        _ => done.set(true),
    }
    Ok(iterator::result_of_step(agent, result.map(Value::Object)))
}
