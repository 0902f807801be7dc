//! Why a name or `this` had the value that it had, or failed. It reads a timeline and nothing else.

mod answer;
mod history;
mod name;
mod text;
mod this;

pub use self::answer::{Answer, Asked, Diagnosis, Explanation, Milestone, Shadowed};
use crate::ground::syntax::tree::COMMONJS_PARAMETERS;
use crate::hosts::Error;
use crate::model::execution::Agent;
use crate::model::types::Halt;
use crate::tools::observe::{
    Control, Event, EventRecord, MomentError, Observer, Op, Place, Position, RecordState, Recorder, State, Timeline,
    ValueState, ValueType,
};

/// How long a run goes on after the place in question, so that an answer can say what comes next.
const STEPS_AFTER: u64 = 50_000;
/// How many of a line's names are explained.
const MOST_NAMES: usize = 12;

/// Whether the event is the start of a use of a name or `this`.
fn is_use(event: &EventRecord) -> bool {
    matches!(event.op, Op::ResolveBinding | Op::GetThisEnvironment)
}

fn is_declared(event: &EventRecord) -> bool {
    history::is_creation(event.op) && event.name.as_deref() != Some("arguments")
}

/// Whether [`Answer::for_step`] has an answer for the event.
pub(super) fn is_explicable(event: &EventRecord) -> bool {
    event.line.is_some() && (is_use(event) || is_declared(event))
}

fn is_at(event: &EventRecord, place: &Place) -> bool {
    let width = event.name.as_deref().unwrap_or("this").encode_utf16().count() as u32;
    let covers = |column| event.column.is_some_and(|start| (start..start + width).contains(&column));
    event.line == Some(place.line)
        && place.column.is_none_or(covers)
        && event.file.as_deref().is_some_and(|it| place.is_in(it))
}

fn explain(timeline: &Timeline, event: &EventRecord) -> Option<Explanation> {
    if event.name.as_deref().is_none_or(|name| name == "this") {
        this::explain(timeline, event)
    } else {
        name::explain(timeline, event)
    }
}

impl Answer {
    /// An observer that feeds `recorder`, and stops the run once [`Answer::at`] has all that it needs.
    pub fn recording_for(place: &Place, hit: u64, mut recorder: Recorder) -> impl Observer + use<> {
        let (place, mut first, mut hits, mut last_step) = (place.clone(), None, 0, u64::MAX);
        move |event: &Event<'_>, agent: &Agent| {
            if matches!(event.op, Op::ResolveBinding | Op::GetThisEnvironment) && hits < hit {
                let record = EventRecord::new(event, agent);
                if is_at(&record, &place) && *first.get_or_insert(record.column) == record.column {
                    hits += 1;
                    last_step = if hits == hit { event.step + STEPS_AFTER } else { last_step };
                }
            }
            if event.step > last_step { Control::Stop } else { recorder.observe(event, agent) }
        }
    }

    /// Explains `place` or, with none, the uncaught error. `ending` is the error with which the recorded run ended.
    pub fn of_run(
        timeline: &Timeline,
        place: Option<&Place>,
        hit: u64,
        ending: Option<Error>,
    ) -> Result<Answer, MomentError> {
        match (place, ending.filter(|error| !matches!(error, Error::Halted(Halt::Stopped)))) {
            (Some(place), ending) => Answer::at(timeline, place, hit)
                .map_err(|missed| ending.map_or(MomentError::NotReached(missed), MomentError::Program)),
            (None, Some(error @ (Error::Uncaught(_) | Error::UnhandledRejection(_)))) => {
                Ok(Answer::for_error(timeline, &error))
            }
            (None, Some(error)) => Err(MomentError::Program(error)),
            (None, None) => Err(MomentError::NotReached(format!(
                "there is no uncaught error{}; name a place, as in FILE:LINE:COL",
                cut_note(timeline)
            ))),
        }
    }

    /// Explains the name or `this` at `place`, when it is used for the `hit`th time. Without a column, it explains
    /// each one on the line. The error says why there is nothing to explain.
    pub fn at(timeline: &Timeline, place: &Place, hit: u64) -> Result<Answer, String> {
        let mut uses = timeline.events_where(|event| is_use(event) && is_at(event, place));
        uses.retain(|event| !binds_commonjs_parameter(timeline, event));
        if uses.is_empty() {
            // A function's or a class's own name is declared there, and not looked up.
            uses = timeline.events_where(|event| is_declared(event) && is_at(event, place));
        }
        uses.sort_by_key(|event| event.column);
        let by_column: Vec<_> = uses.chunk_by(|one, other| one.column == other.column).collect();
        let wanted = by_column.iter().filter_map(|uses| uses.get(usize::try_from(hit.checked_sub(1)?).ok()?));
        let explanations: Vec<_> = wanted.take(MOST_NAMES).filter_map(|event| explain(timeline, event)).collect();
        if !explanations.is_empty() {
            return Ok(Answer { version: 1, error: None, explanations });
        }
        let cut = cut_note(timeline);
        Err(match by_column.iter().map(|uses| uses.len()).max() {
            Some(1) => format!("{place} is reached only once{cut}"),
            Some(hits) => format!("{place} is reached only {hits} times{cut}"),
            None => format!("no name or `this` is evaluated at {place}{cut}{}", names_on_line(timeline, place)),
        })
    }

    /// Explains the name or `this` that the event of `step` resolves or declares, if it does.
    pub fn for_step(timeline: &Timeline, step: u64) -> Option<Answer> {
        let event = timeline.event(step).filter(is_explicable)?;
        Some(Answer { version: 1, error: None, explanations: vec![explain(timeline, &event)?] })
    }

    /// Explains the name or `this` behind `error`, with which the recorded run ended.
    pub fn for_error(timeline: &Timeline, error: &Error) -> Answer {
        let id = error.thrown().and_then(|thrown| thrown.value.as_object()?.id());
        let is_it = |event: &EventRecord| {
            event.op == Op::Throw && id.is_some() && event.value.as_ref().and_then(|it| it.id) == id
        };
        let first_throw = timeline.events_where(is_it).into_iter().next();
        let culprit = first_throw.and_then(|throw| culprit(timeline, &throw));
        let explanations = culprit.and_then(|event| explain(timeline, &event)).into_iter().collect();
        Answer { version: 1, error: Some(error.to_string()), explanations }
    }
}

/// Those parameters have no text, and their events stand at the place of the file's first character.
fn may_be_commonjs_parameter(event: &EventRecord) -> bool {
    (event.line, event.column) == (Some(1), Some(1))
        && event.name.as_deref().is_some_and(|name| COMMONJS_PARAMETERS.contains(&name))
}

fn binds_commonjs_parameter(timeline: &Timeline, used: &EventRecord) -> bool {
    let earlier = (1..used.step).rev().filter_map(|step| Some(timeline.event(step)?.op));
    let mut phases = earlier.filter(|op| matches!(op, Op::Statement | Op::FunctionDeclarationInstantiation));
    may_be_commonjs_parameter(used) && phases.next() == Some(Op::FunctionDeclarationInstantiation)
}

fn cut_note(timeline: &Timeline) -> String {
    let cause = if timeline.is_full() { " because the run holds too much" } else { "" };
    let note = || format!(" in the first {} steps, which is all that is recorded{cause}", timeline.len());
    timeline.is_cut().then(note).unwrap_or_default()
}

fn names_on_line(timeline: &Timeline, place: &Place) -> String {
    let line = Place { column: None, ..place.clone() };
    let uses = timeline.events_where(|event| is_use(event) && is_at(event, &line));
    let uses: std::collections::BTreeMap<_, _> =
        uses.into_iter().filter_map(|it| Some((it.column?, it.name))).collect();
    let names = uses
        .iter()
        .take(MOST_NAMES)
        .map(|(column, name)| format!("{} at column {column}", name.as_deref().unwrap_or("this")));
    let names: Vec<_> = names.collect();
    if names.is_empty() { String::new() } else { format!("; that line has {}", names.join(", ")) }
}

/// The use that failed, or else the one whose value the failing expression could do nothing with.
fn culprit(timeline: &Timeline, throw: &EventRecord) -> Option<EventRecord> {
    let earlier = || (1..throw.step).rev().filter_map(|step| timeline.event(step));
    let in_statement =
        || earlier().filter(|event| event.context == throw.context).take_while(|it| it.op != Op::Statement);
    let use_behind = |event: &EventRecord| in_statement().find(|it| is_use(it) && it.position() == event.position());
    if let Some(fault) = earlier().next().filter(|event| event.op == Op::BindingFault) {
        return use_behind(&fault).or(Some(fault));
    }
    let statement = earlier().find(|event| event.op == Op::Statement && event.context == throw.context);
    let is_explicit = statement.is_some_and(|it| it.details.statement.as_deref() == Some("ThrowStatement"));
    let is_missing = |value: &ValueState| matches!(value.kind, ValueType::Undefined | ValueType::Null);
    let mut reads = in_statement().filter(|event| matches!(event.op, Op::GetBindingValue | Op::GetThisBinding));
    use_behind(&reads.find(|read| !is_explicit && read.value.as_ref().is_some_and(is_missing))?)
}

impl Explanation {
    /// What every explanation starts from: the use, and the events that it led to.
    fn of(timeline: &Timeline, used: &EventRecord, state: &State) -> Option<Explanation> {
        let excerpt =
            if state.step == used.step { state.excerpt.clone() } else { timeline.scope_chain(used.step)?.excerpt };
        let mut explanation = Explanation {
            name: used.name.clone().unwrap_or_else(|| "this".to_owned()),
            position: used.position(),
            excerpt,
            step: used.step,
            op: None,
            value: None,
            fault: used.details.fault,
            asked: Vec::new(),
            created: None,
            initialized: None,
            last_assigned: None,
            next_change: None,
            shadows: Vec::new(),
            diagnosis: None,
            summary: String::new(),
            clauses: Vec::new(),
        };
        explanation.cite(used.clause.as_deref());
        let is_here = |it: &EventRecord| (it.line, it.column) == (used.line, used.column) && it.file == used.file;
        let later =
            timeline.events_where(is_here).into_iter().filter(|it| it.step > used.step && it.context == used.context);
        for event in later.take_while(|event| is_use(used) && !is_use(event) && event.op != Op::Statement) {
            explanation.fault = explanation.fault.or(event.details.fault);
            let is_access =
                matches!(event.op, Op::GetBindingValue | Op::GetThisBinding | Op::DeleteBinding | Op::BindThisValue);
            if is_access || history::is_change(event.op) {
                explanation.cite(event.clause.as_deref());
                (explanation.op, explanation.value) = (Some(event.op), event.value);
            }
        }
        if explanation.fault.is_some() {
            (explanation.op, explanation.value) = (None, None);
        }
        Some(explanation)
    }

    fn cite(&mut self, clause: Option<&str>) {
        if let Some(clause) = clause.filter(|clause| !self.clauses.iter().any(|known| known == clause)) {
            self.clauses.push(clause.to_owned());
        }
    }

    /// `line 4`, with the file if that is another.
    fn line_of(&self, position: Option<Position>) -> String {
        match position {
            Some(at) if self.position.as_ref().is_some_and(|here| here.file == at.file) => format!("line {}", at.line),
            Some(at) => format!("{}:{}", at.file, at.line),
            None => "an unknown place".to_owned(),
        }
    }
}

fn without_bindings(record: &RecordState) -> RecordState {
    RecordState { bindings: Vec::new(), ..record.clone() }
}
