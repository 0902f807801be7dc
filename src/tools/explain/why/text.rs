//! An answer as text.

use std::fmt;

use super::{Answer, Explanation, Milestone};
use crate::tools::explain::words;
use crate::tools::observe::Op;

const WIDTH: usize = 100;
/// Of a long chain, this many records at each end are listed.
const ASKED_AT_EACH_END: usize = 6;

fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

impl Explanation {
    fn outcome(&self) -> String {
        let (name, value) = (&self.name, self.value.as_ref().map(ToString::to_string).unwrap_or_default());
        match self.op {
            _ if self.fault.is_some() => format!("`{name}` throws"),
            Some(Op::GetBindingValue | Op::GetThisBinding) => format!("`{name}` is {value}"),
            Some(Op::InitializeBinding | Op::BindThisValue) => format!("`{name}` is initialized to {value}"),
            Some(Op::SetMutableBinding | Op::PutValue) => format!("`{name}` is assigned {value}"),
            _ => format!("`{name}`"),
        }
    }

    fn milestone_line(&self, label: &str, Milestone { event, during }: &Milestone) -> String {
        let here = self.position.as_ref().map(|position| &*position.file);
        let at = event.position().map(|at| format!(" at {}", words::position(&at, here))).unwrap_or_default();
        let value =
            event.value.as_ref().filter(|_| label != "created").map(|value| format!(" to {value}")).unwrap_or_default();
        let during = during.map(|op| format!(" in {}", op.as_str())).unwrap_or_default();
        format!("  {label}{value}{at}, by {}{during} (step {})", event.op.as_str(), event.step)
    }

    fn lines(&self) -> Vec<String> {
        let place = self.position.as_ref().map(|position| format!("{position}: ")).unwrap_or_default();
        let mut lines = vec![format!("{place}{} (step {})", self.outcome(), self.step)];
        lines.extend(self.position.iter().zip(&self.excerpt).map(|(at, excerpt)| format!("  {} | {excerpt}", at.line)));
        lines.push(String::new());
        lines.extend(wrap(&self.summary));
        lines.extend([String::new(), "Records asked, innermost first".to_owned()]);
        let hidden = ASKED_AT_EACH_END..self.asked.len().saturating_sub(ASKED_AT_EACH_END);
        for (index, asked) in self.asked.iter().enumerate() {
            if !hidden.contains(&index) {
                lines.push(format!(
                    "  {}: {}",
                    words::record_or_global_part(&asked.record),
                    if asked.answer { "yes" } else { "no" }
                ));
            } else if index == hidden.start {
                lines.push(format!("  … {}: no", words::count(hidden.len(), "more record")));
            }
        }
        let is_assigned = |it: &Milestone| it.event.op == Op::SetMutableBinding;
        let next =
            if self.next_change.as_ref().is_some_and(is_assigned) { "later assigned" } else { "later initialized" };
        let life = [
            ("created", &self.created),
            ("initialized", &self.initialized),
            ("last assigned", &self.last_assigned),
            (next, &self.next_change),
        ];
        let life: Vec<_> =
            life.iter().filter_map(|(label, it)| Some(self.milestone_line(label, it.as_ref()?))).collect();
        lines.extend((!life.is_empty()).then(|| "The binding".to_owned()).into_iter().chain(life));
        lines.extend((!self.shadows.is_empty()).then(|| "It shadows".to_owned()));
        for shadowed in self.shadows.iter().take(ASKED_AT_EACH_END) {
            let declared = shadowed
                .declared
                .clone()
                .map(|at| format!(", declared on {}", self.line_of(Some(at))))
                .unwrap_or_default();
            let value = words::value_or_uninitialized(shadowed.value.as_ref());
            lines.push(format!(
                "  {} = {value} in {}{declared}",
                self.name,
                words::record_or_global_part(&shadowed.record)
            ));
        }
        lines.push("Clauses".to_owned());
        lines.extend(self.clauses.iter().map(|clause| format!("  https://tc39.es/ecma262/#{clause}")));
        lines
    }
}

/// Nothing in it is anything that a terminal would obey.
impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unexplained =
            self.explanations.is_empty().then(|| "No binding or `this` is the cause of this error.".to_owned());
        let error = self.error.clone().map(|error| [error].into_iter().chain(unexplained).collect());
        for (index, part) in error.into_iter().chain(self.explanations.iter().map(Explanation::lines)).enumerate() {
            out.write_str(if index == 0 { "" } else { "\n" })?;
            part.iter().try_for_each(|line: &String| writeln!(out, "{}", words::one_line(line)))?;
        }
        Ok(())
    }
}
