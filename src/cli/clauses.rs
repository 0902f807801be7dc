//! The clause map, which is built into the binary.

const CLAUSES: &str = include_str!("../../spec/clauses.tsv");
const MOST_SUGGESTIONS: usize = 5;

pub struct Clause {
    pub number: &'static str,
    pub id: &'static str,
    pub title: &'static str,
    pub has_steps: bool,
    pub code: &'static str,
    pub reason: &'static str,
}

impl Clause {
    /// Whether a run can report that it has entered this clause.
    fn is_announced(&self) -> bool {
        let announces = |item: &str| ["src/", "compiled and announced by "].iter().any(|form| item.starts_with(form));
        self.code.split("; ").any(announces)
    }
}

pub fn all() -> impl Iterator<Item = Clause> {
    CLAUSES.lines().skip(1).map(|line| {
        let mut fields = line.split('\t');
        let [number, id, title, steps, code, reason] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        Clause { number, id, title, has_steps: !steps.is_empty(), code, reason }
    })
}

/// Lets `get_value` find GetValue, and `Get` find \[\[Get]] too.
pub fn folded(name: &str) -> String {
    name.to_lowercase().replace(['_', ' ', '[', ']', '%'], "")
}

/// The title of the operation that a person has named, or its id if they gave that or its number.
pub fn operation(text: &str) -> Result<String, String> {
    operation_or(text, &[])
}

/// The same where `others` are valid too, so that they can be suggested.
pub fn operation_or(text: &str, others: &[&'static str]) -> Result<String, String> {
    let operations = || all().filter(|clause| clause.has_steps || !clause.code.is_empty());
    let (titles, wanted) = (|| operations().map(|clause| clause.title), folded(text));
    let by_id = || operations().find(|clause| clause.id == text || clause.number == text).map(|clause| clause.id);
    let exact = titles().find(|title| title.eq_ignore_ascii_case(text));
    if let Some(name) = exact.or_else(by_id).or_else(|| titles().find(|title| folded(title) == wanted)) {
        let named: Vec<_> = operations().filter(|clause| clause.title == name || clause.id == name).collect();
        if named.iter().any(Clause::is_announced) {
            return Ok(name.to_owned());
        }
        let reason = named.iter().map(|clause| clause.reason).find(|reason| !reason.is_empty());
        let reason =
            reason.map_or_else(|| format!("`ref262 spec {}` shows where it is done.", named[0].number), str::to_owned);
        return Err(format!("no run announces {}. {reason}", named[0].title));
    }
    let likeness = |name: &str| {
        let name = folded(name);
        strsim::normalized_damerau_levenshtein(&name, &wanted) + if name.contains(&wanted) { 0.6 } else { 0.0 }
    };
    let announced = all().filter(Clause::is_announced).map(|clause| clause.title);
    let mut near: Vec<_> = announced.chain(others.iter().copied()).map(|name| (likeness(name), name)).collect();
    near.retain(|(likeness, _)| *likeness > 0.6);
    near.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(other.1)));
    near.dedup();
    let near: Vec<_> = near.into_iter().take(MOST_SUGGESTIONS).map(|(_, name)| name).collect();
    Err(match &near[..] {
        [] => "no operation has that name; `ref262 coverage` lists those that a program performs".to_owned(),
        [only] => format!("no operation has that name; the nearest is {only}"),
        _ => format!("no operation has that name; the nearest are {}", near.join(", ")),
    })
}
