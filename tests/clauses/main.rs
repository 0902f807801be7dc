//! Holds spec/clauses.tsv to the source. `UPDATE=1 cargo test --test clauses` rewrites its `code` column.

mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use source::{ADDRESS, Form, Mark, files_under, ids_after};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const KINDS_THAT_RUN: &[&str] =
    &["abstract operation", "built-in function", "internal method", "concrete method", "numeric method"];
const PARTS_THAT_DO_NOT_RUN: &[&str] = &["5.", "8.", "11.", "12.", "22.2.1.", "22.2.2.", "29."];

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

struct Clause {
    number: String,
    id: String,
    title: String,
    steps: String,
    reason: String,
    /// Whether a literal run can enter it.
    runs: bool,
    /// Each with the path of its file.
    marks: Vec<(String, Mark)>,
}

impl Clause {
    fn heading(&self) -> String {
        format!("{} {} {}", self.number, self.id, self.title)
    }

    fn is_announced(&self) -> bool {
        self.marks.iter().any(|(_, mark)| matches!(mark.form, Form::Announcement(_)))
    }

    /// What the item with this mark does for the clause, and how early in the list that comes.
    fn role(&self, path: &str, mark: &Mark) -> (u8, &'static str) {
        let (is_compiler, is_ground) = (path.starts_with("src/model/compiler/"), path.starts_with("src/ground/"));
        match mark.form {
            Form::Announcement(_) if is_compiler => (2, "compiled and announced by "),
            Form::Announcement(_) => (0, ""),
            Form::Closure(_) => (1, "a closure in "),
            Form::Link if is_compiler && !self.steps.is_empty() => (2, "compiled by "),
            Form::Link if is_ground && self.title.contains("Early Errors") => (2, "checked by "),
            Form::Link if is_ground && !self.steps.is_empty() && !self.runs => (2, "computed by "),
            Form::Link => (3, "mentioned in "),
        }
    }

    fn row(&self) -> String {
        let entry = |(path, mark): &(String, Mark)| {
            let item = mark.item.as_ref().filter(|_| path.ends_with(".rs"));
            (self.role(path, mark), item.map_or(path.clone(), |item| format!("{path} {item}")))
        };
        let entries: BTreeSet<_> = self.marks.iter().map(entry).collect();
        let code: Vec<_> = entries.into_iter().map(|((_, role), place)| format!("{role}{place}")).collect();
        [&self.number, &self.id, &self.title, &self.steps, &code.join("; "), &self.reason]
            .map(String::as_str)
            .join("\t")
    }
}

/// The table's clauses, with what the source says about each now.
fn clauses() -> Vec<Clause> {
    let (table, calls) = (read("spec/clauses.tsv"), read("spec/calls.tsv"));
    let rows = |text| str::lines(text).skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let kinds: BTreeMap<_, _> = rows(&calls).map(|row| (row[0], row[1])).collect();
    let titles: BTreeMap<_, _> = rows(&table).map(|row| (row[1], row[2])).collect();
    let mut marks = BTreeMap::<String, Vec<_>>::new();
    for (path, text) in [files_under("src"), files_under("grammar")].concat() {
        let announcements = source::announcements(&text, |id| titles.get(id).copied());
        for mark in source::links(&text).into_iter().chain(announcements) {
            let is_known = titles.contains_key(mark.id.as_str());
            assert!(is_known || mark.form == Form::Link, "{path} announces {}, which is no clause", mark.id);
            marks.entry(mark.id.clone()).or_default().push((path.clone(), mark));
        }
    }
    let clause = |row: Vec<&str>| {
        let [number, id, title, steps, reason] = [0, 1, 2, 3, 5].map(|column| row[column].to_owned());
        let runs = kinds.get(row[1]).is_some_and(|kind| KINDS_THAT_RUN.contains(kind))
            && !PARTS_THAT_DO_NOT_RUN.iter().any(|part| format!("{number}.").starts_with(part));
        Clause { marks: marks.remove(&id).unwrap_or_default(), number, id, title, steps, reason, runs }
    };
    rows(&table).map(clause).collect()
}

#[test]
fn every_link_and_every_event_names_a_clause_of_the_edition() {
    let table = read("spec/clauses.tsv");
    let known: BTreeSet<_> = table.lines().filter_map(|line| line.split('\t').nth(1)).collect();
    let mut unknown = Vec::new();
    for (path, text) in ["src", "grammar", "docs", "spec"].into_iter().flat_map(files_under) {
        let linked = ids_after(ADDRESS, &text).filter(|id| id.starts_with(char::is_lowercase)).map(str::to_owned);
        let cited = ids_after("\"sec-", &text).filter(|rest| !rest.is_empty()).map(|rest| format!("sec-{rest}"));
        unknown.extend(linked.chain(cited).filter(|id| !known.contains(id.as_str())).map(|id| format!("{path}: {id}")));
    }
    assert_eq!(unknown, [""; 0]);
}

#[test]
fn every_announcement_has_the_title_of_its_clause() {
    let mut wrong = Vec::new();
    for clause in clauses() {
        for (path, mark) in &clause.marks {
            if let Form::Announcement(title) | Form::Closure(title) = &mark.form
                && *title != clause.title
            {
                wrong.push(format!("{path}: {title} for {}", clause.heading()));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn every_clause_that_runs_is_announced_or_has_a_reason() {
    let running: Vec<_> = clauses().into_iter().filter(|clause| clause.runs).collect();
    assert_eq!(running.len(), 1129);
    let silent = running.iter().filter(|clause| !clause.is_announced() && clause.reason.is_empty());
    assert_eq!(silent.map(Clause::heading).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_other_clause_with_steps_has_code_or_a_reason() {
    let others = clauses().into_iter().filter(|clause| !clause.steps.is_empty() && !clause.runs);
    let unmapped = others.filter(|clause| clause.marks.is_empty() && clause.reason.is_empty());
    assert_eq!(unmapped.map(|clause| clause.heading()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_table_is_not_stale() {
    let table = read("spec/clauses.tsv");
    let current: Vec<_> = table.lines().take(1).map(str::to_owned).chain(clauses().iter().map(Clause::row)).collect();
    if std::env::var_os("UPDATE").is_some() {
        return fs::write(Path::new(ROOT).join("spec/clauses.tsv"), current.join("\n") + "\n").unwrap();
    }
    for (stored, current) in table.lines().zip(current) {
        assert_eq!(stored, current, "run `UPDATE=1 cargo test --test clauses`");
    }
}
