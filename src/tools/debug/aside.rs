//! Code that a debugger runs during a pause, in a form in which a replay can run it again.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Debugger, Refusal};
use crate::ground::heap::{Trace, WeakGc, handles_in};
use crate::hosts::Error;
use crate::model::environment::{Environment, EnvironmentData, Strictness};
use crate::model::events::Ids;
use crate::model::execution::coroutine::{Coroutine, CoroutineData};
use crate::model::execution::{Agent, ExecutionContext};
use crate::model::machine::eval_in;
use crate::model::objects::{Object, ObjectData};
use crate::model::operations::private_set;
use crate::model::types::{Completion, JsString, Name, PrivateName, PropertyKey, Value};
use crate::tools::observe::key_text;

#[derive(Clone)]
pub(super) struct Evaluation {
    /// By default the topmost that runs source code.
    pub(super) context: Option<u32>,
    pub(super) code: String,
    /// What is given the result.
    pub(super) store: Option<(Owner, String)>,
}

/// A record or an object by its id. A built-in object has none, and a replay finds only the global one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Record(u32),
    Object(Option<u32>),
}

/// What evaluating needs to remember of one agent.
pub(super) struct Aside {
    pub(super) ids: Ids,
    /// By context, its home. It may have been resumed or dropped since.
    homes: FxHashMap<u32, WeakGc<CoroutineData>>,
    homes_when_pruned: usize,
    /// The results of this pause's evaluations, which nothing else may hold.
    pub(super) results: Vec<Value>,
}

impl Default for Aside {
    fn default() -> Aside {
        Aside { ids: Ids::apart(), homes: FxHashMap::default(), homes_when_pruned: 0, results: Vec::new() }
    }
}

fn occupant(home: &WeakGc<CoroutineData>) -> Option<ExecutionContext> {
    Coroutine(home.upgrade()?).suspended_context().map(|context| context.clone())
}

impl Aside {
    pub(super) fn note_home(&mut self, home: &Coroutine) {
        self.homes.entry(home.0.context_id).or_insert_with(|| home.0.downgrade());
        if self.homes.len() > 2 * self.homes_when_pruned + 64 {
            self.homes.retain(|_, home| home.upgrade().is_some());
            self.homes_when_pruned = self.homes.len();
        }
    }

    /// Oldest first.
    pub(super) fn suspended(&self) -> Vec<ExecutionContext> {
        let mut contexts: Vec<_> = self.homes.values().filter_map(occupant).collect();
        contexts.sort_by_key(ExecutionContext::id);
        contexts
    }

    /// A copy of that context, or by default of the topmost one that runs source code.
    pub(super) fn context(&self, id: Option<u32>, agent: &Agent) -> Result<Option<ExecutionContext>, Refusal> {
        let Some(id) = id else { return Ok(agent.stack().iter().rfind(|it| it.code.is_some()).cloned()) };
        let on_stack = agent.stack().iter().rfind(|context| context.id() == id).cloned();
        let found = on_stack.or_else(|| occupant(self.homes.get(&id)?));
        found.map(Some).ok_or_else(|| Refusal::Other(format!("there is no context C{id} now")))
    }

    pub(super) fn evaluate(&mut self, evaluation: &Evaluation, agent: &mut Agent) -> Result<Value, Refusal> {
        let context = self.context(evaluation.context, agent)?;
        let store = evaluation.store.as_ref().map(|(owner, name)| Some((self.find(*owner, agent)?, name)));
        let store = store.map(|found| found.ok_or("nothing can reach that any more")).transpose()?;
        let work = |agent: &mut Agent| {
            let value = eval_in(agent, context.as_ref(), &JsString::from(&*evaluation.code).into())?;
            store.map_or(Ok(()), |(owner, name)| owner.store(agent, name, &value)).map(|()| value)
        };
        let result =
            agent.keeping_time(|agent| agent.aside(&mut self.ids, Debugger::FUEL, |it| work(it).map_err(Error::from)));
        result.map_err(Refusal::Failed)
    }

    /// Searches all that the debugger can show.
    fn find(&self, owner: Owner, agent: &Agent) -> Option<Found> {
        if owner == Owner::Object(None) {
            return Some(Found::Object(agent.realm().global_object().clone()));
        }
        let mut unvisited = handles_in(|tracer| {
            agent.realm().trace(tracer);
            agent.stack().iter().chain(&self.suspended()).for_each(|context| context.trace(tracer));
            self.results.trace(tracer);
        });
        let mut seen = FxHashSet::default();
        while let Some(next) = unvisited.pop() {
            let record =
                next.downcast::<EnvironmentData>().map(Environment).filter(|it| owner == Owner::Record(it.id()));
            let object = next.downcast::<ObjectData>().map(Object).filter(|it| owner == Owner::Object(it.id()));
            if let Some(found) = record.map(Found::Record).or(object.map(Found::Object)) {
                return Some(found);
            }
            if seen.insert(next.index()) {
                unvisited.extend(handles_in(|tracer| next.trace_contents(tracer)));
            }
        }
        None
    }
}

enum Found {
    Record(Environment),
    Object(Object),
}

/// The key of the own property or private element that a state would write so.
pub(super) fn key_written(object: &Object, text: &str) -> Option<PropertyKey> {
    let named = || object.shape().entries().map(|(_, (key, _))| key).find(|key| key_text(key) == text);
    let is_length = text == "length" && object.as_array().is_some();
    text.parse()
        .ok()
        .map(PropertyKey::Index)
        .or_else(named)
        .or_else(|| is_length.then(|| PropertyKey::Name(text.into())))
}

impl Found {
    /// It fails where an assignment in strict code would.
    fn store(&self, agent: &mut Agent, name: &str, value: &Value) -> Completion<()> {
        let refusal = |agent: &Agent, what| agent.type_error(format!("{name} {what}"));
        match self {
            Found::Record(record) if record.has_binding(agent, &Name::from(name))? => {
                record.set_mutable_binding(agent, &Name::from(name), value.clone(), Strictness::Strict)
            }
            Found::Record(_) => Err(refusal(agent, "is no binding of that record")),
            Found::Object(object) => match key_written(object, name) {
                Some(ref key @ PropertyKey::Symbol(ref symbol)) if key.is_private_name() => {
                    private_set(agent, object, &PrivateName(symbol.clone()), value.clone())
                }
                Some(key) if object.set(agent, &key, value.clone(), &object.into())? => Ok(()),
                Some(_) => Err(refusal(agent, "is read-only")),
                None => Err(refusal(agent, "is no property of that object")),
            },
        }
    }
}
