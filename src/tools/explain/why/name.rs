//! Explains a name.

use super::history::{self, History};
use super::{Asked, Diagnosis, Explanation, Milestone, Shadowed, without_bindings};
use crate::ground::syntax::tree::COMMONJS_PARAMETERS;
use crate::model::environment::BindingFault;
use crate::tools::explain::words;
use crate::tools::observe::{EventRecord, Op, RecordKind, RecordState, State, Timeline, ValueType};

pub(super) fn explain(timeline: &Timeline, used: &EventRecord) -> Option<Explanation> {
    // A declaration is explained as it stands once its creation phase is over.
    let is_ready = |it: &EventRecord| matches!(it.op, Op::Statement | Op::BeginExecution | Op::SuspendContext);
    let ready = || (used.step..).map_while(|step| timeline.event(step)).find(is_ready).map(|event| event.step);
    let state = timeline.scope_chain(history::is_creation(used.op).then(ready).flatten().unwrap_or(used.step))?;
    let mut explanation = Explanation::of(timeline, used, &state)?;
    let name = explanation.name.clone();
    let innermost = state.running_context().and_then(|context| context.lexical_environment);
    let chain: Vec<&RecordState> = state.chain(innermost).flat_map(|record| state.parts(record)).collect();
    let holder = holder_of(timeline, used, &state, &chain, &name);
    let asked = holder.map_or(chain.len(), |holder| holder + 1);
    let ask = |(index, record): (usize, &&RecordState)| Asked {
        record: without_bindings(record),
        answer: Some(index) == holder,
    };
    explanation.asked = chain[..asked].iter().enumerate().map(ask).collect();
    let shadowed = |record: &&RecordState| {
        let value = record.binding(&name)?.value.clone();
        let declared = History::of(timeline, &state, record.id, &name).created.and_then(|event| event.position());
        Some(Shadowed { record: without_bindings(record), value, declared })
    };
    explanation.shadows = chain[asked..].iter().filter_map(shadowed).collect();

    let holder = holder.map(|index| chain[index]);
    let import = holder.and_then(|record| record.binding(&name)?.import.as_ref());
    let (record, target) = import.map_or((holder.map(|it| it.id), &name), |import| (import.environment, &import.name));
    let history = record.map(|record| History::of(timeline, &state, record, target)).unwrap_or_default();
    let is_own_doing = |it: &&EventRecord| it.context == used.context && it.position() == used.position();
    let mut milestone = |event: Option<&EventRecord>| {
        let (milestone, clause) = history::milestone(timeline, event?);
        explanation.cite(clause.as_deref());
        Some(milestone)
    };
    let milestones =
        [history.created.as_ref(), history.initialized.as_ref(), history.assignments.last()].map(&mut milestone);
    let next_change = milestone(history.later.iter().find(|event| !is_own_doing(event)));
    [explanation.created, explanation.initialized, explanation.last_assigned] = milestones;
    explanation.next_change = next_change;

    let facts = Facts { timeline, state: &state, holder, history: &history, of: &explanation };
    let (diagnosis, mut summary) = facts.diagnose();
    if let Some(import) = import {
        let (module, target) = (&import.module, &import.name);
        summary += &format!(" It is an import: a live, read-only view of the binding `{target}` in {module}.");
    }
    if !explanation.shadows.is_empty() && matches!(diagnosis, Some(Diagnosis::HoistedUndefined | Diagnosis::DeadZone)) {
        summary += &format!(
            " The outer `{name}` is not used instead, since the search stops at the first record that has the name."
        );
    }
    let decisive = match diagnosis {
        Some(Diagnosis::DeadZone) => Some("sec-let-and-const-declarations"),
        Some(Diagnosis::AssignmentToConstant) => Some("sec-declarative-environment-records-setmutablebinding-n-v-s"),
        Some(Diagnosis::NotDefined) => Some("sec-getvalue"),
        Some(Diagnosis::AlreadyDeclared) => Some("sec-globaldeclarationinstantiation"),
        Some(Diagnosis::SharedLoopVariable) => Some("sec-createperiterationenvironment"),
        _ => None,
    };
    explanation.cite(decisive);
    Some(Explanation { diagnosis, summary, ..explanation })
}

/// The index in `chain` of the record that has the name.
fn holder_of(
    timeline: &Timeline,
    used: &EventRecord,
    state: &State,
    chain: &[&RecordState],
    name: &str,
) -> Option<usize> {
    if used.op != Op::ResolveBinding {
        return chain.iter().position(|record| record.binding(name).is_some());
    }
    // The last record to be asked says which part of the global record it was.
    let found = state.environment(used.environment?)?;
    let id = if found.kind == RecordKind::Global { timeline.event(used.step - 1)?.environment? } else { found.id };
    chain.iter().position(|record| record.id == id)
}

struct Facts<'a> {
    timeline: &'a Timeline,
    state: &'a State,
    holder: Option<&'a RecordState>,
    history: &'a History,
    of: &'a Explanation,
}

impl Facts<'_> {
    fn line(&self, milestone: &Option<Milestone>) -> String {
        self.of.line_of(milestone.as_ref().and_then(|milestone| milestone.event.position()))
    }

    fn diagnose(&self) -> (Option<Diagnosis>, String) {
        let (name, declared) = (&self.of.name, self.line(&self.of.created));
        let (diagnosis, summary) = match (self.of.fault, self.holder) {
            (Some(BindingFault::Uninitialized), _) => (
                Diagnosis::DeadZone,
                format!(
                    "`{name}` is in its temporal dead zone. Its binding was created when its scope was entered, but it \
                     has no value until its declaration on {declared} has run. Until then any use of it, even typeof, \
                     throws a ReferenceError."
                ),
            ),
            (Some(BindingFault::AssignmentToConstant), _) => (
                Diagnosis::AssignmentToConstant,
                format!(
                    "`{name}` is an immutable binding, so assigning to it throws a TypeError. It is declared on {declared}."
                ),
            ),
            (Some(BindingFault::AlreadyDeclared), _) => (
                Diagnosis::AlreadyDeclared,
                format!(
                    "`{name}` is already declared{}, and a let, const or class can share its name with no other \
                     declaration that lands in the same scope. None of this code ran.",
                    if self.of.created.is_some() { format!(" on {declared}") } else { String::new() }
                ),
            ),
            (None, None) if self.of.op == Some(Op::PutValue) => (
                Diagnosis::ImplicitGlobal,
                format!(
                    "No record has `{name}`, so this assignment creates a property of the global object. In strict code \
                     it would throw a ReferenceError."
                ),
            ),
            (Some(_), _) | (None, None) => (Diagnosis::NotDefined, self.not_defined()),
            (None, Some(holder)) => {
                return self.hoisted().or_else(|| self.shared(holder)).unwrap_or_else(|| (None, self.plain(holder)));
            }
        };
        (Some(diagnosis), summary)
    }

    fn not_defined(&self) -> String {
        let name = &self.of.name;
        let is_declaration = |it: &EventRecord| history::is_creation(it.op) && it.name.as_ref() == Some(name);
        let elsewhere = self.timeline.events_where(is_declaration).into_iter().rfind(|event| event.step < self.of.step);
        let elsewhere = elsewhere.map(|event| {
            format!(" The `{name}` declared on {} is not in scope here.", self.of.line_of(event.position()))
        });
        let outcome = if self.of.fault.is_some() {
            "so using it throws a ReferenceError"
        } else {
            "which only typeof and delete allow"
        };
        format!("No record from here out to the global one has `{name}`, {outcome}.{}", elsewhere.unwrap_or_default())
    }

    fn hoisted(&self) -> Option<(Option<Diagnosis>, String)> {
        let (name, initialized) = (&self.of.name, self.of.initialized.as_ref()?);
        let is_undefined = initialized.event.value.as_ref().is_some_and(|value| value.kind == ValueType::Undefined);
        // A parameter is initialized through a reference, and a var directly.
        let is_parameter = || {
            let is_resolved =
                |it: &EventRecord| it.op == Op::ResolveBinding && it.position() == initialized.event.position();
            self.timeline
                .events_where(is_resolved)
                .iter()
                .any(|it| it.step < initialized.event.step && it.context == initialized.event.context)
        };
        let is_untouched = self.of.op == Some(Op::GetBindingValue) && self.history.assignments.is_empty();
        if !(is_untouched && is_undefined && initialized.during.is_some_and(history::hoists)) {
            return None;
        }
        if is_parameter() {
            return Some((None, format!("`{name}` is a parameter, and the call passed undefined or nothing for it.")));
        }
        let later = match &self.of.next_change {
            Some(_) => format!("The assignment on {} runs only later.", self.line(&self.of.next_change)),
            None => "No assignment to it has run yet.".to_owned(),
        };
        let summary = format!(
            "`{name}` is undefined because its declaration on {} is hoisted: the binding was created, holding undefined, \
             before the first statement ran. {later}",
            self.line(&self.of.created)
        );
        Some((Some(Diagnosis::HoistedUndefined), summary))
    }

    /// The running function is one of several from the same source text, between whose making the binding changed.
    fn shared(&self, holder: &RecordState) -> Option<(Option<Diagnosis>, String)> {
        let value = self.of.value.as_ref().filter(|_| self.of.op == Some(Op::GetBindingValue))?;
        let innermost = self.state.running_context()?.lexical_environment;
        let global = self.state.chain(innermost).last()?;
        let holder = if holder.outer.is_none() { global.id } else { holder.id };
        let inside = self.state.chain(innermost).take_while(|record| record.id != holder);
        let closures = self.timeline.closures();
        let (running, siblings) = inside.filter_map(|record| record.function_object.as_ref()?.id).find_map(|id| {
            let running = closures.iter().find(|closure| closure.id == id)?;
            let is_sibling = |it: &&crate::tools::observe::Closure| {
                it.defined_at == running.defined_at && it.chain.contains(&holder)
            };
            Some((running, closures.iter().filter(is_sibling).collect::<Vec<_>>())).filter(|(_, all)| all.len() > 1)
        })?;
        let (first, second) = (siblings[0].created, siblings[1].created);
        let makers = self.timeline.scope_chain(second)?.stack;
        let is_between = |it: &&EventRecord| {
            (first..=second).contains(&it.step) && makers.iter().any(|maker| Some(maker.id) == it.context)
        };
        self.history.assignments.iter().find(is_between)?;
        let then =
            self.history.initialized.iter().chain(&self.history.assignments).rfind(|it| it.step < running.created)?;
        let then = then.value.as_ref().filter(|then| *then != value)?;
        let summary = format!(
            "`{}` is {value}, although it was {then} when this function was created. A closure keeps the record, not a \
             copy of the value, and all {} functions created on {} share this one binding. A let or const in the \
             loop's head would give each iteration its own.",
            self.of.name,
            siblings.len(),
            self.of.line_of(Some(running.defined_at.clone()))
        );
        Some((Some(Diagnosis::SharedLoopVariable), summary))
    }

    /// Only that binding does FunctionDeclarationInstantiation fill with an object in the step after it creates it.
    fn is_arguments_object(&self) -> bool {
        let (Some(created), Some(initialized)) = (&self.of.created, &self.of.initialized) else { return false };
        created.during == Some(Op::FunctionDeclarationInstantiation)
            && initialized.event.step == created.event.step + 1
            && initialized.event.value.as_ref().is_some_and(|value| value.kind == ValueType::Object)
    }

    fn plain(&self, holder: &RecordState) -> String {
        let (name, of) = (&self.of.name, self.of);
        let what = match (&of.created, &holder.binding_object) {
            (Some(created), _) if created.event.op == Op::PutValue => {
                format!("a global that the assignment on {} created", self.line(&of.created))
            }
            (Some(_), _) if self.is_arguments_object() => "the binding that each call of this function gets".to_owned(),
            (Some(created), _) if super::may_be_commonjs_parameter(&created.event) && is_commonjs_record(holder) => {
                "a parameter of the function that CommonJS makes of this file".to_owned()
            }
            (Some(_), _) => format!("the binding declared on {}", self.line(&of.created)),
            (None, Some(object)) => format!("a property of {object}"),
            (None, None) => format!("a binding of {}", words::record(holder)),
        };
        let last = if of.last_assigned.is_some() { &of.last_assigned } else { &of.initialized };
        let source = match last {
            _ if of.op != Some(Op::GetBindingValue) => String::new(),
            Some(it) if it.event.value != of.value => String::new(),
            Some(it) if it.during.is_some_and(history::hoists) => {
                " It got that value before the first statement of its scope ran.".to_owned()
            }
            Some(it) if it.during == Some(Op::CreatePerIterationEnvironment) => {
                " It is this iteration's own copy.".to_owned()
            }
            Some(_) => format!(" It got that value on {}.", self.line(last)),
            None => String::new(),
        };
        let value = of
            .value
            .as_ref()
            .filter(|_| of.op == Some(Op::GetBindingValue))
            .map(|value| format!(", and holds {value}"));
        format!("`{name}` is {what}{}.{source}", value.unwrap_or_default())
    }
}

fn is_commonjs_record(record: &RecordState) -> bool {
    record.bindings.iter().map(|binding| &*binding.name).take(COMMONJS_PARAMETERS.len()).eq(COMMONJS_PARAMETERS)
}
