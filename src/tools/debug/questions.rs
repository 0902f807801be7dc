//! `why` at a pause.

use super::{Pause, Refusal};
use crate::ground::syntax::Source;
use crate::ground::syntax::tree::Span;
use crate::tools::explain::{Answer, Question};
use crate::tools::observe::Place;

impl Pause<'_> {
    /// Explains a name, a property, `this` or a `[FILE:]LINE:COL` as of the last time that the run came to it, up to this
    /// pause. `output N` asks about that line of output, and nothing at all about the error that the run ends with.
    pub fn why(&mut self, subject: &str) -> Result<Answer, Refusal> {
        let (subject, step) = (subject.trim(), self.step());
        let line = subject.strip_prefix("output ").and_then(|number| number.trim().parse().ok());
        if let Some(question) = line.map(Question::output).or(subject.is_empty().then(Question::error)) {
            return question
                .answer(self.session.history.rerunner()?)
                .map_err(|error| Refusal::Other(error.to_string()));
        }
        let here = self.stack().into_iter().find_map(|frame| frame.position).map(|position| position.file.to_string());
        let place = subject.parse::<Place>().ok().map(|place| Place { file: place.file.or(here), ..place });
        let is_meant = |source: &Source, span: Span| match &place {
            Some(place) => {
                let [start, end] = [span.start, span.end].map(|offset| source.position(offset));
                let has_column = place.column.is_none_or(|column| (start.column..end.column).contains(&column));
                place.is_in(source.name()) && start.line == place.line && has_column
            }
            None => {
                let name = subject.rsplit('.').next().unwrap_or(subject);
                source.text()[span.range()].trim_start_matches('.') == name
                    && source.text()[..span.end as usize].ends_with(subject)
            }
        };
        let window = self.session.history.record_around(step, self.agent)?;
        let missed = || {
            Refusal::Other(format!("the run has not come to {subject} in steps {} to {step}", window.steps().start()))
        };
        Answer::for_latest(window, step, is_meant).ok_or_else(missed)
    }
}
