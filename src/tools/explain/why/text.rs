//! An answer as text.

use std::fmt;

use super::{Answer, Asked, Cause, Diagnosis, Edit, Explanation, Holding, Milestone, Shadowed, Subject, Visit};
use crate::tools::explain::words;
use crate::tools::observe::Op;

const WIDTH: usize = 100;
/// Of a long chain, this many records at each end are listed.
const ASKED_AT_EACH_END: usize = 6;

fn wrap<'a>(words: impl Iterator<Item = &'a str>, indent: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("{indent}{word}")),
        }
    }
    lines
}

impl Explanation {
    pub(super) fn outcome(&self) -> String {
        let (name, value) = (&self.name, self.value.as_ref().map(ToString::to_string).unwrap_or_default());
        match self.op {
            _ if let (Some(Subject::Rejection), Some(reason)) = (self.subject, &self.thrown) => {
                format!("a promise is rejected with {reason}")
            }
            _ if self.fault.is_some() || self.thrown.is_some() => format!("`{name}` throws"),
            Some(Op::GetBindingValue | Op::GetThisBinding | Op::Evaluate) => format!("`{name}` is {value}"),
            Some(Op::InitializeBinding | Op::BindThisValue) => format!("`{name}` is initialized to {value}"),
            Some(Op::PutValue) if self.subject == Some(Subject::Property) => format!("`{name}` writes {value}"),
            Some(Op::SetMutableBinding | Op::PutValue) => format!("`{name}` is assigned {value}"),
            Some(Op::Output) => format!("`{name}` is printed"),
            _ if self.diagnosis == Some(Diagnosis::IgnoredWrite) => format!("`{name}` changes nothing"),
            _ => format!("`{name}`"),
        }
    }

    /// `  4 | return x;`, with the file in front if that is another.
    fn source_line(&self, file: &str, line: u32, excerpt: &str) -> String {
        let is_here = self.position.as_ref().is_none_or(|here| &*here.file == file);
        if is_here { format!("  {line} | {excerpt}") } else { format!("  {file}:{line} | {excerpt}") }
    }

    /// Causes that follow each other on one line of source share it.
    fn cause_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for causes in self.causes.chunk_by(|one, other| (&one.file, one.line) == (&other.file, other.line)) {
            if let Cause { file: Some(file), line: Some(line), excerpt: Some(excerpt), .. } = &causes[0] {
                lines.push(self.source_line(file, *line, excerpt));
            }
            lines.extend(
                causes
                    .iter()
                    .flat_map(|it| wrap(it.text.split(' ').chain([&*format!("(step {})", it.step)]), "      ")),
            );
        }
        lines
    }

    fn fix_lines(&self) -> Vec<String> {
        let line = |edit: &Edit| match edit.excerpt.as_str() {
            "" => format!("  remove {}:{} to {}:{}", edit.line, edit.column, edit.end_line, edit.end_column),
            excerpt => self.source_line(&edit.file, edit.line, excerpt),
        };
        let mut lines: Vec<_> = self.fix.iter().map(line).collect();
        lines.dedup();
        lines
    }

    fn walk_lines(&self) -> Vec<String> {
        let line = |Visit { object, has }: &Visit| {
            let has = match has {
                Holding::Nothing => "no",
                Holding::Value => "a value",
                Holding::ReadOnlyValue => "a read-only value",
                Holding::Accessor => "an accessor",
                Holding::Exotic => "answers in its own way",
            };
            format!("  {object}: {has}")
        };
        self.walk.iter().map(line).collect()
    }

    fn asked_lines(&self) -> Vec<String> {
        let hidden = ASKED_AT_EACH_END..self.asked.len().saturating_sub(ASKED_AT_EACH_END);
        let line = |(index, asked): (usize, &Asked)| match hidden.contains(&index) {
            true => (index == hidden.start).then(|| format!("  … {}: no", words::count(hidden.len(), "more record"))),
            false => Some(format!(
                "  {}: {}",
                words::record_or_global_part(&asked.record),
                if asked.answer { "yes" } else { "no" }
            )),
        };
        self.asked.iter().enumerate().filter_map(line).collect()
    }

    fn life_lines(&self) -> Vec<String> {
        let is_assigned = |it: &Milestone| it.event.op == Op::SetMutableBinding;
        let next =
            if self.next_change.as_ref().is_some_and(is_assigned) { "later assigned" } else { "later initialized" };
        let life = [
            ("created", &self.created),
            ("initialized", &self.initialized),
            ("last assigned", &self.last_assigned),
            (next, &self.next_change),
        ];
        life.iter().filter_map(|(label, it)| Some(self.milestone_line(label, it.as_ref()?))).collect()
    }

    fn shadow_lines(&self) -> Vec<String> {
        let here = self.position.as_ref().map(|position| &*position.file);
        let line = |shadowed: &Shadowed| {
            let declared = shadowed.declared.as_ref().map(|at| format!(", declared at {}", words::position(at, here)));
            let (value, record) = (
                words::value_or_uninitialized(shadowed.value.as_ref()),
                words::record_or_global_part(&shadowed.record),
            );
            format!("  {} = {value} in {record}{}", self.name, declared.unwrap_or_default())
        };
        self.shadows.iter().take(ASKED_AT_EACH_END).map(line).collect()
    }

    fn milestone_line(&self, label: &str, Milestone { event, during }: &Milestone) -> String {
        let here = self.position.as_ref().map(|position| &*position.file);
        let at = event.position().map(|at| format!(" at {}", words::position(&at, here))).unwrap_or_default();
        let value =
            event.value.as_ref().filter(|_| label != "created").map(|value| format!(" to {value}")).unwrap_or_default();
        let during = during.map(|op| format!(" in {}", op.as_str())).unwrap_or_default();
        format!("  {label}{value}{at}, by {}{during} (step {})", event.op.as_str(), event.step)
    }

    pub(super) fn details(&self) -> [(&'static str, Vec<String>); 5] {
        [
            ("Objects asked, along the prototypes", self.walk_lines()),
            ("Records asked, innermost first", self.asked_lines()),
            ("The binding", self.life_lines()),
            ("It shadows", self.shadow_lines()),
            ("Every operation", super::tree::lines(&self.tree)),
        ]
    }

    fn lines(&self) -> Vec<String> {
        let place = self.position.as_ref().map(|position| format!("{position}: ")).unwrap_or_default();
        let mut lines = vec![format!("{place}{} (step {})", self.outcome(), self.step)];
        lines.extend(self.position.iter().zip(&self.excerpt).map(|(at, excerpt)| format!("  {} | {excerpt}", at.line)));
        lines.push(String::new());
        lines.extend(wrap(self.summary.split(' '), ""));
        lines.push(String::new());
        let fix = format!("Fix: {}", self.advice.as_deref().unwrap_or_default());
        let clauses = self.clauses.iter().map(|clause| format!("  https://tc39.es/ecma262/#{clause}")).collect();
        let sections = [("Causes, nearest first", self.cause_lines()), (&fix, self.fix_lines())];
        let sections = sections.into_iter().chain(self.details()).chain([("Clauses", clauses)]);
        for (title, body) in sections.filter(|(_, body)| !body.is_empty()) {
            lines.push(title.to_owned());
            lines.extend(body);
        }
        lines
    }
}

/// Nothing in it is anything that a terminal would obey.
impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unexplained =
            self.explanations.is_empty().then(|| "The run has no record of where this came from.".to_owned());
        let error = self.error.clone().map(|error| [error].into_iter().chain(unexplained).collect());
        for (index, part) in error.into_iter().chain(self.explanations.iter().map(Explanation::lines)).enumerate() {
            out.write_str(if index == 0 { "" } else { "\n" })?;
            part.iter().try_for_each(|line: &String| writeln!(out, "{}", words::one_line(line)))?;
        }
        Ok(())
    }
}
