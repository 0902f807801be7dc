//! What the playground asks. `web/playground/model.js` is the other side.

use std::cell::RefCell;

use ref262::explain::Recording;
use ref262::observe::{Direction, Move};
use ref262::syntax::tree::Goal;
use ref262::viewer::{Operations, Patience, Reply, Survey};
use serde::{Deserialize, Serialize};

use crate::commands::{Fault, value};
use crate::program::Program;

thread_local! {
    /// The last of each, which later queries are about.
    static SURVEY: RefCell<Option<Survey>> = RefCell::default();
    static RECORDING: RefCell<Option<Recording>> = RefCell::default();
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Query {
    Check,
    Survey(Patience),
    Target(Move, Direction, u64),
    NextVisit(String, u32, u64),
    Record(u64, u64),
    WhySite(usize, usize),
    WhyOutput(u64),
    WhyUncaught,
    Operations(u64, u64),
}

/// What can be told without running.
#[derive(Serialize)]
struct Checked {
    fault: Option<Fault>,
    kind: Option<&'static str>,
    host: Option<ref262::host::HostKind>,
}

fn check(program: &Program) -> Checked {
    match program.parse() {
        Ok(parsed) => {
            let kind = if parsed.tree().goal == Goal::Module { "module" } else { "script" };
            Checked { fault: None, kind: Some(kind), host: Some(program.host_for(&parsed)) }
        }
        Err(error) => Checked { fault: Some(error.into()), kind: None, host: None },
    }
}

impl Query {
    pub fn answer(self, program: &Program) -> String {
        let run = |builder| program.run_in_worker(builder);
        let surveyed = |ask: &dyn Fn(&Survey) -> Option<u64>| value(SURVEY.with_borrow(|it| ask(it.as_ref()?)));
        let recorded = |ask: &dyn Fn(&Recording) -> Option<Reply>| value(RECORDING.with_borrow(|it| ask(it.as_ref()?)));
        match self {
            Query::Check => value(check(program)),
            // The old one goes first, to make room.
            Query::Survey(patience) => SURVEY.with_borrow_mut(|last| {
                *last = None;
                value(&*last.insert(Survey::of(patience, run)))
            }),
            Query::Record(first, most) => RECORDING.with_borrow_mut(|last| {
                *last = None;
                value(&*last.insert(Recording::of_window(first, most, |builder| run(builder).1)))
            }),
            Query::Target(how, direction, from) => surveyed(&|survey| survey.target(how, direction, from)),
            Query::NextVisit(file, line, from) => surveyed(&|survey| survey.next_visit(&file, line, from)),
            Query::WhySite(site, hit) => recorded(&|recording| recording.explain_site(site, hit)),
            Query::WhyOutput(line) => recorded(&|recording| recording.explain_output(line)),
            Query::WhyUncaught => value(Reply::for_error(run)),
            Query::Operations(first, last) => value(Operations::of(first..=last, |builder| run(builder).1)),
        }
    }
}
