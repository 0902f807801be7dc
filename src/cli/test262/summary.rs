//! The results of a run, for people and for programs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use ref262::host::printable;
use serde::Serialize;

/// How much of a reason the text shows.
const LONGEST_REASON: usize = 400;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary<'a> {
    #[serde(flatten)]
    all: Totals,
    seconds: f64,
    folders: BTreeMap<&'a str, Totals>,
    failures: Vec<FailedTest<'a>>,
    /// Listed as known failures.
    unexpected_passes: Vec<&'a str>,
}

#[derive(Default, Serialize)]
struct Totals {
    total: usize,
    passed: usize,
    failed: usize,
}

#[derive(Serialize)]
struct FailedTest<'a> {
    path: &'a str,
    reason: &'a str,
    known: bool,
}

impl Totals {
    fn count(&mut self, passed: bool) {
        self.total += 1;
        *(if passed { &mut self.passed } else { &mut self.failed }) += 1;
    }
}

/// Two levels deep, or three where the second is one of the language's two big folders.
fn folder_of(test: &str) -> &str {
    let depth =
        if test.starts_with("language/expressions/") || test.starts_with("language/statements/") { 3 } else { 2 };
    test.match_indices('/').take(depth).last().map_or(".", |(end, _)| &test[..end])
}

impl<'a> Summary<'a> {
    pub fn new(tests: &'a [String], reasons: &'a [Option<String>], known: &BTreeSet<String>, time: Duration) -> Self {
        let (all, folders, failures, unexpected_passes) = Default::default();
        let mut summary = Summary { all, seconds: time.as_secs_f64(), folders, failures, unexpected_passes };
        for (path, reason) in tests.iter().zip(reasons) {
            summary.all.count(reason.is_none());
            summary.folders.entry(folder_of(path)).or_default().count(reason.is_none());
            match reason {
                Some(reason) => summary.failures.push(FailedTest { path, reason, known: known.contains(path) }),
                None if known.contains(path) => summary.unexpected_passes.push(path),
                None => {}
            }
        }
        summary
    }

    pub fn is_as_expected(&self) -> bool {
        self.unexpected_passes.is_empty() && self.failures.iter().all(|failure| failure.known)
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounded down, so that 100% means every test.
        let percent = (self.passed * 10_000).checked_div(self.total).unwrap_or_default() as f64 / 100.0;
        write!(out, "{:>6} of {:>6} {percent:>7.2}%", self.passed, self.total)
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for FailedTest { path, reason, .. } in self.failures.iter().filter(|failure| !failure.known) {
            let reason = reason[..reason.floor_char_boundary(LONGEST_REASON)].replace('\n', " ");
            writeln!(out, "{}", printable(&format!("FAIL {path}: {reason}")))?;
        }
        for path in &self.unexpected_passes {
            writeln!(out, "PASS {}: remove it from the known failures", printable(path))?;
        }
        for (folder, totals) in &self.folders {
            writeln!(out, "{totals}  {}", printable(folder))?;
        }
        let known = self.failures.iter().filter(|failure| failure.known).count();
        let failed = self.all.failed;
        writeln!(out, "{}  passed in {:.1} s; {failed} failed, {known} of them known", self.all, self.seconds)
    }
}
