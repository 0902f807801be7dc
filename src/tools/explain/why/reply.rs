//! An explanation as the viewer shows it.

use serde::Serialize;

use super::{Cause, Edit, Explanation, Question, order};
use crate::hosts::{AgentBuilder, Error};
use crate::model::execution::Agent;
use crate::tools::observe::Timeline;

/// An [`Explanation`] with all its parts in words.
#[derive(Serialize)]
pub struct Reply {
    title: String,
    step: u64,
    summary: String,
    causes: Vec<Cause>,
    advice: Option<String>,
    fix: Vec<Edit>,
    /// Each with its title.
    details: Vec<(&'static str, Vec<String>)>,
    clauses: Vec<String>,
}

impl From<Explanation> for Reply {
    fn from(explanation: Explanation) -> Reply {
        let details = explanation.details().into_iter().filter(|(_, lines)| !lines.is_empty()).collect();
        let title = explanation.outcome();
        let Explanation { step, summary, causes, advice, fix, clauses, .. } = explanation;
        Reply { title, step, summary, causes, advice, fix, details, clauses }
    }
}

impl Reply {
    /// Explains the first uncaught error of the run that `run` makes, however late that comes.
    pub fn for_error(run: impl FnMut(AgentBuilder) -> (Agent, Result<(), Error>)) -> Option<Reply> {
        Question::error().answer(run).ok()?.explanations.pop().map(Reply::from)
    }

    pub(in crate::tools::explain) fn for_output(timeline: &Timeline, line: u64) -> Option<Reply> {
        order::explain(timeline.causes(), timeline.analyses(), line).map(Reply::from)
    }
}
