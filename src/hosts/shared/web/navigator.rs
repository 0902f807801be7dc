//! The part of `navigator` that Node has too. Its values are fixed, and tell nothing of the machine.
//!
//! <https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object>

use super::idl::{illegal_constructor, read_only};
use crate::hosts::HostKind;
use crate::model::builtins::array;
use crate::model::execution::intrinsic::{link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::ArrayLength;
use crate::model::objects::{Arguments, ObjectKind};
use crate::model::operations::{IntegrityLevel, set_integrity_level};
use crate::model::types::{Attributes, Completion, PropertyKey, Value};

const LANGUAGE: &str = "en-US";

pub(super) static CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("Navigator", 0, illegal_constructor, &[prototype(&PROTOTYPE)]);

pub(in crate::hosts) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "Navigator.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        read_only("hardwareConcurrency", |_, _| Ok(1.into())),
        read_only("language", |_, _| Ok(LANGUAGE.into())),
        read_only("languages", languages),
        read_only("platform", |_, _| Ok("Linux x86_64".into())),
        read_only("userAgent", user_agent),
        to_string_tag("Navigator"),
    ],
);

pub(super) static NAVIGATOR: Intrinsic = Intrinsic::object("navigator", &[]).inheriting(&PROTOTYPE);

static LANGUAGES: Intrinsic = Intrinsic::object("navigator.languages", &[])
    .inheriting(&array::PROTOTYPE)
    .of_kind(|| ObjectKind::Array(ArrayLength::new(1)))
    .finishing(|list| list.store_value(&PropertyKey::Index(0), LANGUAGE, Attributes::all()));

fn languages(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    let list = agent.intrinsic(&LANGUAGES);
    set_integrity_level(agent, &list, IntegrityLevel::Frozen).map(|_| list.into())
}

fn user_agent(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    Ok(if agent.host_kind() == HostKind::Node { "Node.js/26" } else { "Mozilla/5.0 (compatible; ref262)" }.into())
}
