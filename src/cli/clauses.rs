//! The clause map, which is built into the binary.

const CLAUSES: &str = include_str!("../../spec/clauses.tsv");

pub struct Clause {
    pub number: &'static str,
    pub id: &'static str,
    pub title: &'static str,
    pub code: &'static str,
    pub reason: &'static str,
}

pub fn all() -> impl Iterator<Item = Clause> {
    CLAUSES.lines().skip(1).map(|line| {
        let mut fields = line.split('\t');
        let [number, id, title, _steps, code, reason] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        Clause { number, id, title, code, reason }
    })
}

/// Lets `get_value` find GetValue, and `Get` find \[\[Get]] too.
pub fn folded(name: &str) -> String {
    name.to_lowercase().replace(['_', ' ', '[', ']', '%'], "")
}
