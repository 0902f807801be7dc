//! `RegExp.$1` and the other static properties that tell of the last match.
//!
//! <https://github.com/tc39/proposal-regexp-legacy-features>

use std::ops::Range;

use super::{CONSTRUCTOR, RegExp};
use crate::ground::regexp::Captures;
use crate::model::builtins::string::cut;
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::operations::to_string;
use crate::model::types::{Abrupt, Completion, JsString, Value};

/// Stands for the fourteen slots of a realm's %RegExp%. Their strings are cut when they are read.
#[derive(Default)]
pub(crate) struct LegacyStatics {
    string: JsString,
    captures: Captures,
    is_invalidated: bool,
    /// What has been assigned to `RegExp.input` since the match.
    assigned_input: Option<JsString>,
}

/// Which part of the last match's string a property gives.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// Group 0 is the whole match.
    Paren(usize),
    LastParen,
    LeftContext,
    RightContext,
}

impl LegacyStatics {
    fn range_of(&self, part: Part) -> Option<Range<usize>> {
        match part {
            Part::Paren(group) => self.captures.get(group),
            Part::LastParen => self.captures.iter().skip(1).last()?,
            Part::LeftContext => Some(0..self.captures.get(0)?.start),
            Part::RightContext => Some(self.captures.get(0)?.end..self.string.len()),
        }
    }
}

impl RegExp {
    /// The steps that the proposal adds to RegExpBuiltinExec, for a match.
    #[doc(alias = "UpdateLegacyRegExpStaticProperties", alias = "InvalidateLegacyRegExpStaticProperties")]
    #[inline]
    pub(crate) fn update_legacy_statics(&self, agent: &Agent, string: &JsString, captures: &Captures) {
        if self.realm == *agent.realm() {
            let mut statics = self.realm.0.legacy_regexp_statics.borrow_mut();
            statics.string = string.clone();
            statics.captures.copy_from(captures);
            statics.is_invalidated = !self.has_legacy_features;
            statics.assigned_input = None;
        }
    }
}

fn require_constructor(agent: &Agent, arguments: &Arguments<'_>) -> Completion<()> {
    if arguments.this.as_object().is_some_and(|this| agent.realm().is_intrinsic(this, &CONSTRUCTOR)) {
        return Ok(());
    }
    Err(agent.type_error(format_args!("Only RegExp itself has this property, and {} does not", arguments.this)))
}

fn invalidated(agent: &Agent) -> Abrupt {
    agent.type_error("The last match was by an instance of a subclass of RegExp, which leaves no static properties")
}

#[doc(alias = "GetLegacyRegExpStaticProperty")]
pub(super) fn get(agent: &Agent, arguments: &Arguments<'_>, part: Part) -> Completion<Value> {
    require_constructor(agent, arguments)?;
    let statics = agent.realm().0.legacy_regexp_statics.borrow();
    if statics.is_invalidated {
        return Err(invalidated(agent));
    }
    cut(agent, &statics.string, statics.range_of(part).unwrap_or_default()).map(Value::String)
}

pub(super) fn get_input(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_constructor(agent, arguments)?;
    let statics = agent.realm().0.legacy_regexp_statics.borrow();
    let input = statics.assigned_input.as_ref().or((!statics.is_invalidated).then_some(&statics.string));
    input.map(|input| input.clone().into()).ok_or_else(|| invalidated(agent))
}

#[doc(alias = "SetLegacyRegExpStaticProperty")]
pub(super) fn set_input(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_constructor(agent, arguments)?;
    let input = to_string(agent, &arguments[0])?;
    agent.realm().0.legacy_regexp_statics.borrow_mut().assigned_input = Some(input);
    Ok(Value::Undefined)
}
