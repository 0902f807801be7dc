//! Why a run went as it did. Each sentence is a fact from the log of causes, put into words.

mod answer;
mod arguments;
mod asides;
mod bad_values;
mod builtin_errors;
mod builtins;
mod calls;
mod closures;
mod conversions;
mod error;
mod expression;
mod fixes;
mod lineage;
mod name;
mod name_errors;
mod operators;
mod order;
mod overflow;
mod property;
mod question;
mod rejection;
mod reply;
mod scout;
mod search;
mod sites;
mod sources;
mod stores;
mod telling;
mod text;
mod this;
mod trail;
mod tree;
mod wording;
mod writes;

pub use self::answer::{
    Answer, Asked, Cause, Diagnosis, Edit, Explanation, Holding, Milestone, Shadowed, Subject, Visit,
};
pub use self::question::Question;
pub use self::reply::Reply;
use self::search::{Search, Target};
pub(super) use self::sites::Site;
pub(crate) use self::sources::Analyses;
use self::telling::Telling;
use crate::hosts::Error;
use crate::tools::causes::{Fact, Log, What};
use crate::tools::observe::{EventRecord, Op, Place, Timeline};

fn is_creation(op: Op) -> bool {
    matches!(
        op,
        Op::CreateMutableBinding
            | Op::CreateImmutableBinding
            | Op::CreateImportBinding
            | Op::CreateGlobalFunctionBinding
    )
}

/// Whether [`Answer::for_step`] has an answer for the event.
fn is_explicable(event: &EventRecord) -> bool {
    let is_declared = is_creation(event.op) && event.name.as_deref() != Some("arguments");
    event.line.is_some() && (is_declared || matches!(event.op, Op::ResolveBinding | Op::GetThisEnvironment))
}

fn explain(fact: Fact<'_>, analyses: &Analyses) -> Explanation {
    let mut telling = Telling::about(fact, analyses);
    match &fact.what {
        What::Use(_) => telling.explain_use(fact),
        What::Binding { .. } => telling.explain_declaration(fact),
        _ => telling.explain_piece(fact),
    }
    telling.finish()
}

impl Answer {
    fn of(explanations: impl IntoIterator<Item = Explanation>) -> Answer {
        Answer { version: 1, error: None, explanations: explanations.into_iter().collect() }
    }

    fn of_error(log: &Log, analyses: &Analyses, error: &Error) -> Answer {
        Answer { error: Some(error.to_string()), ..Answer::of(error::explain(log, analyses, error)) }
    }

    /// Explains what stands at `place` in a recorded run, when it is reached for the `hit`th time. Without a column, it
    /// explains each name and `this` on the line. The error says why there is nothing to explain.
    pub fn at(timeline: &Timeline, place: &Place, hit: u64) -> Result<Answer, String> {
        let (log, mut search) = (timeline.causes(), Search::new(Target::Place(place.clone()), hit));
        log.facts().for_each(|fact| search.meet_fact(fact));
        let cause = if timeline.is_full() { " because the run holds too much" } else { "" };
        let cut = timeline.is_cut().then(|| format!(" in the {} steps that are recorded{cause}", timeline.len()));
        let marks = search.finish().map_err(|missed| missed.describe(&cut.unwrap_or_default()))?;
        let facts = marks.iter().filter_map(|mark| mark.find_in(log));
        Ok(Answer::of(facts.map(|fact| explain(fact, timeline.analyses()))))
    }

    /// Explains the name or `this` that the event of `step` resolves or declares, if it does.
    pub fn for_step(timeline: &Timeline, step: u64) -> Option<Answer> {
        let op = timeline.event(step).filter(is_explicable)?.op;
        let fact = timeline.causes().facts().find(|fact| fact.step == step && fact.op == Some(op))?;
        Some(Answer::of([explain(fact, timeline.analyses())]))
    }

    /// Explains `error`, with which the recorded run ended.
    pub fn for_error(timeline: &Timeline, error: &Error) -> Answer {
        Answer::of_error(timeline.causes(), timeline.analyses(), error)
    }
}
