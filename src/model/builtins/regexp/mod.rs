//! RegExp objects (22.2.3 to 22.2.9). The patterns themselves are in [`crate::ground::regexp`].

pub(crate) mod accessors;
pub(crate) mod creation;
mod escaping;
pub(crate) mod execution;
mod iterator;
pub(crate) mod legacy;
mod protocol;
pub(crate) mod replacing;
pub(crate) mod results;

use std::cell::RefCell;
use std::rc::Rc;

use self::creation::Pattern;
use self::legacy::Part;
use crate::ground::heap::traced;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{accessor, getter, link, method, prototype, species, symbol_method};
use crate::model::execution::{Agent, Intrinsic, Realm};
use crate::model::objects::{Arguments, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{get, to_boolean};
use crate::model::types::{Completion, Value, WellKnown};

pub(crate) use self::creation::reg_exp_create;

macro_rules! legacy_static {
    ($name:literal, $part:expr) => {
        getter($name, |agent, arguments| legacy::get(agent, arguments, $part))
    };
}

/// <https://tc39.es/ecma262/#sec-properties-of-the-regexp-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic = Intrinsic::constructor(
    "RegExp",
    2,
    creation::construct,
    &[
        prototype(&PROTOTYPE),
        method("escape", 1, escaping::escape),
        species(species_getter),
        accessor("input", legacy::get_input, legacy::set_input),
        accessor("$_", legacy::get_input, legacy::set_input),
        legacy_static!("lastMatch", Part::Paren(0)),
        legacy_static!("$&", Part::Paren(0)),
        legacy_static!("lastParen", Part::LastParen),
        legacy_static!("$+", Part::LastParen),
        legacy_static!("leftContext", Part::LeftContext),
        legacy_static!("$`", Part::LeftContext),
        legacy_static!("rightContext", Part::RightContext),
        legacy_static!("$'", Part::RightContext),
        legacy_static!("$1", Part::Paren(1)),
        legacy_static!("$2", Part::Paren(2)),
        legacy_static!("$3", Part::Paren(3)),
        legacy_static!("$4", Part::Paren(4)),
        legacy_static!("$5", Part::Paren(5)),
        legacy_static!("$6", Part::Paren(6)),
        legacy_static!("$7", Part::Paren(7)),
        legacy_static!("$8", Part::Paren(8)),
        legacy_static!("$9", Part::Paren(9)),
    ],
);

/// <https://tc39.es/ecma262/#sec-properties-of-the-regexp-prototype-object>
pub(crate) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "RegExp.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        method("compile", 2, creation::compile),
        getter("dotAll", accessors::dot_all),
        method("exec", 1, execution::exec),
        getter("flags", accessors::flags),
        getter("global", accessors::global),
        getter("hasIndices", accessors::has_indices),
        getter("ignoreCase", accessors::ignore_case),
        getter("multiline", accessors::multiline),
        getter("source", accessors::source),
        getter("sticky", accessors::sticky),
        method("test", 1, protocol::test),
        method("toString", 0, accessors::to_string),
        getter("unicode", accessors::unicode),
        getter("unicodeSets", accessors::unicode_sets),
        symbol_method(WellKnown::Match, 1, protocol::match_string),
        symbol_method(WellKnown::MatchAll, 1, iterator::match_all),
        symbol_method(WellKnown::Replace, 2, replacing::replace),
        symbol_method(WellKnown::Search, 1, protocol::search),
        symbol_method(WellKnown::Split, 2, protocol::split),
    ],
);

/// The pattern changes only through `compile`.
///
/// <https://tc39.es/ecma262/#sec-properties-of-regexp-instances>
pub(crate) struct RegExp {
    /// Empty until RegExpInitialize, before which no program can see the object.
    pattern: RefCell<Option<Rc<Pattern>>>,
    realm: Realm,
    /// False for an instance of a subclass.
    has_legacy_features: bool,
}
traced!(RegExp { realm });

impl RegExp {
    /// No `new_target` stands for %RegExp%.
    #[inline]
    pub(crate) fn kind(agent: &Agent, new_target: Option<&Object>, pattern: Option<Rc<Pattern>>) -> ObjectKind {
        let realm = agent.realm().clone();
        let has_legacy_features = new_target.is_none_or(|new_target| realm.is_intrinsic(new_target, &CONSTRUCTOR));
        ObjectKind::slots(RegExp { pattern: RefCell::new(pattern), realm, has_legacy_features })
    }

    #[inline]
    pub(crate) fn pattern(&self) -> Rc<Pattern> {
        self.pattern.borrow().clone().expect("a program sees only an initialized RegExp")
    }

    /// The text of a literal that would make this object.
    pub(crate) fn literal(&self) -> String {
        let Some(pattern) = &*self.pattern.borrow() else { return "[uninitialized RegExp]".to_owned() };
        format!("/{}/{}", escaping::escaped_for_literal(pattern.source.units()), pattern.matcher.flags())
    }
}

impl InternalSlots for RegExp {
    fn builtin_tag(&self) -> &'static str {
        "RegExp"
    }

    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let pattern = self.pattern.borrow();
        let source = pattern.as_ref().map_or(Value::Undefined, |pattern| pattern.source.clone().into());
        let flags = pattern.as_ref().map_or(Value::Undefined, |pattern| pattern.flags.clone().into());
        vec![("OriginalSource", SlotView::Value(source)), ("OriginalFlags", SlotView::Value(flags))]
    }
}

#[spec(operation, "IsRegExp", "sec-isregexp")]
#[inline]
pub(crate) fn is_reg_exp(agent: &mut Agent, value: &Value) -> Completion<bool> {
    let Value::Object(object) = value else { return Ok(false) };
    let matcher = get(agent, object, &WellKnown::Match.key())?;
    Ok(if matcher.is_undefined() { object.slots::<RegExp>().is_some() } else { to_boolean(agent, &matcher) })
}

#[spec(builtin, "get RegExp [ %Symbol.species% ]", "sec-get-regexp-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}
