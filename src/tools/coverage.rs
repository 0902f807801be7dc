//! Which clauses a run enters, how often, and what each of them calls.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::events::{Control, Detail, Event, Observer, Operation, OperationKind};
use crate::model::execution::Agent;

/// An observer that counts the operations that are entered.
///
/// Give a clone to each agent that should count, and keep one for the [report](Coverage::report).
///
/// ```
/// use ref262::Agent;
/// use ref262::explain::Coverage;
///
/// let coverage = Coverage::new();
/// Agent::builder().observer(coverage.clone()).build().evaluate_script("a.js", "+[]")?;
/// let report = coverage.report();
/// assert!(report.clause("sec-toprimitive").unwrap().calls.contains("sec-ordinarytoprimitive"));
/// # Ok::<(), ref262::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Coverage(Rc<RefCell<FxHashMap<Addresses, Edge>>>);

/// Where the ids of a caller and its callee are. One id can be at several places, so the report goes by their text.
type Addresses = (usize, usize);

struct Edge {
    caller: Option<Operation>,
    callee: Operation,
    count: u64,
}

/// The clauses that were entered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CoverageReport {
    /// The version of this format, which is 1.
    pub version: u32,
    /// In the order of their ids.
    pub clauses: Vec<CoveredClause>,
}

/// A clause that was entered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CoveredClause {
    /// Its id.
    pub clause: String,
    /// Its title.
    pub operation: String,
    /// How many times it was entered. A run of a closure that it made is not counted.
    pub count: u64,
    /// The ids of the clauses that were entered directly inside it, or inside a closure that it made.
    pub calls: BTreeSet<String>,
}

impl Coverage {
    /// Has counted nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// What has been counted so far.
    pub fn report(&self) -> CoverageReport {
        let mut clauses = BTreeMap::new();
        for Edge { caller, callee, count } in self.0.borrow().values() {
            clauses.entry(callee.clause).or_insert_with(|| CoveredClause::of(callee)).count += count;
            if let Some(caller) = caller {
                let caller = clauses.entry(caller.clause).or_insert_with(|| CoveredClause::of(caller));
                caller.calls.insert(callee.clause.to_owned());
            }
        }
        CoverageReport { clauses: clauses.into_values().collect(), ..CoverageReport::default() }
    }
}

impl Observer for Coverage {
    fn observe(&mut self, event: &Event<'_>, _: &Agent) -> Control {
        if let Detail::Enter(activation, _) = event.detail
            && activation.operation.kind != OperationKind::Closure
        {
            let address = |operation: &Operation| operation.clause.as_ptr().addr();
            let key = (activation.caller.as_ref().map_or(0, address), address(&activation.operation));
            let first = || Edge { caller: activation.caller, callee: activation.operation, count: 0 };
            self.0.borrow_mut().entry(key).or_insert_with(first).count += 1;
        }
        Control::Continue
    }

    fn watches_operations(&self) -> bool {
        true
    }
}

impl CoveredClause {
    fn of(operation: &Operation) -> Self {
        let (clause, operation) = (operation.clause.to_owned(), operation.name.to_owned());
        CoveredClause { clause, operation, count: 0, calls: BTreeSet::new() }
    }
}

impl Default for CoverageReport {
    fn default() -> Self {
        CoverageReport { version: 1, clauses: Vec::new() }
    }
}

impl CoverageReport {
    /// The clause with this id, if it was entered.
    pub fn clause(&self, id: &str) -> Option<&CoveredClause> {
        self.clauses.get(self.place_of(id).ok()?)
    }

    /// Adds what another run entered.
    pub fn merge(&mut self, other: CoverageReport) {
        for covered in other.clauses {
            match self.place_of(&covered.clause) {
                Ok(place) => {
                    self.clauses[place].count += covered.count;
                    self.clauses[place].calls.extend(covered.calls);
                }
                Err(place) => self.clauses.insert(place, covered),
            }
        }
    }

    fn place_of(&self, id: &str) -> Result<usize, usize> {
        self.clauses.binary_search_by(|covered| covered.clause.as_str().cmp(id))
    }
}
