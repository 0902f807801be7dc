//! What the viewer says of contexts and functions that no state has, such as a call's arguments.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::bytecode::Role;
use crate::model::environment::{Environment, PrivateEnvironment};
use crate::model::events::JobCause;
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Job};
use crate::model::types::{JsString, Value};
use crate::tools::explain::words::OWN_STEPS;
use crate::tools::observe::{ASYNC_FUNCTION_START, Detail, Event, Op, ValueState, cut};

const MOST_ARGUMENTS: usize = 6;
const LONGEST_ARGUMENT: usize = 24;
const LONGEST_CALLBACK: usize = 32;
/// A long run forgets them when it has this many.
const MOST_RESOLVERS: usize = 200_000;

#[derive(Clone, Default)]
pub(super) struct Call {
    /// As they were passed, between parentheses.
    pub(super) arguments: String,
    pub(super) name: JsString,
    /// Where the function starts.
    pub(super) line: Option<u32>,
    pub(super) is_construction: bool,
    /// Whether it is the function that CommonJS makes of a file.
    pub(super) wraps_file: bool,
    /// `field initializer` or `static block`, which the specification runs as a function.
    pub(super) element: Option<&'static str>,
    /// Whether it is a call of an async function, whose body has been given a copy of its context.
    pub(super) is_copied: bool,
    /// For the context that runs an async function's body, the one that it is a copy of.
    pub(super) original: Option<u32>,
}

#[derive(Default)]
pub(super) struct Calls {
    by_context: FxHashMap<u32, Call>,
    /// Those of the call whose context is about to be pushed.
    next_arguments: String,
    /// For each resolving function, what it does to which promise.
    resolvers: FxHashMap<u32, (&'static str, u32)>,
    /// By job, what it will do with a function that has no name.
    pub(super) nameless: FxHashMap<u32, String>,
    /// By promise, the result that it has given a job.
    pub(super) results: FxHashMap<u32, ValueState>,
    /// The records that hold what a CommonJS file declares at its top level.
    pub(super) file_records: FxHashSet<u32>,
    /// The names that each PrivateEnvironment Record has or inherits.
    pub(super) private_names: FxHashMap<u32, Vec<String>>,
}

fn listed(arguments: &[Value], agent: &Agent) -> String {
    let show = |value| cut(ValueState::brief(value, agent).to_string().replace(" (anonymous)", ""), LONGEST_ARGUMENT);
    let more = (arguments.len() > MOST_ARGUMENTS).then(|| "…".to_owned());
    format!("({})", Vec::from_iter(arguments.iter().take(MOST_ARGUMENTS).map(show).chain(more)).join(", "))
}

fn use_of_nameless(job: &Job) -> Option<String> {
    let callback = job.callback().filter(|it| it.function_name().is_empty())?;
    let Some(function) = callback.as_function() else {
        let JobCause::Reaction(reaction) = job.cause()? else { return None };
        let of_builtin = |method| format!("do a step of the built-in {method}");
        return Some(reaction.method.as_ref().map_or_else(|| format!("do {OWN_STEPS}"), of_builtin));
    };
    let text = &function.code.source.text()[function.code.span.range()];
    let start = text[..text.floor_char_boundary(4 * LONGEST_CALLBACK)].split_whitespace().collect::<Vec<_>>().join(" ");
    Some(format!("call {}", cut(start, LONGEST_CALLBACK)))
}

impl Calls {
    pub(super) fn of(&self, context: u32) -> Option<&Call> {
        self.by_context.get(&context)
    }

    /// `the resolve function of #5`, if the function is one. Only the first call of such a pair has any effect.
    pub(super) fn resolver(&self, function: Option<&ValueState>) -> Option<String> {
        self.resolvers.get(&function?.id?).map(|(verb, promise)| format!("the {verb} function of #{promise}"))
    }

    pub(super) fn follow(&mut self, event: &Event<'_>, agent: &Agent, is_recording: bool) {
        match (event.op, event.detail) {
            (Op::NewFunctionEnvironment, _) => self.next_arguments = listed(agent.passed_arguments(), agent),
            (Op::PushContext, Detail::Entered(context)) if context.kind() == ContextKind::Function => {
                self.push(context, event, agent);
            }
            (Op::PopContext, Detail::Left(context, _)) if !is_recording => _ = self.by_context.remove(&context.id()),
            (Op::EnqueueJob, Detail::Job { job, .. }) if is_recording => {
                self.nameless.extend(use_of_nameless(job).map(|words| (job.id(), words)));
                if let (Some(JobCause::Reaction(reaction)), Some(result)) = (job.cause(), job.stake().argument) {
                    self.results.insert(reaction.promise, ValueState::brief(&result, agent));
                }
            }
            (Op::BeginExecution, _) => agent.running_context().into_iter().for_each(|it| self.note_file_records(it)),
            _ => {}
        }
        if let [Some(promise), Some(resolve), Some(reject)] = agent.observation.remarks.resolving_functions.take() {
            if self.resolvers.len() > MOST_RESOLVERS {
                self.resolvers.clear();
            }
            self.resolvers.extend([(resolve, ("resolve", promise)), (reject, ("reject", promise))]);
        }
        let innermost = agent.running_context().and_then(ExecutionContext::private_environment);
        if let Some(record) = innermost.filter(|_| is_recording) {
            let names =
                || record.chain().flat_map(PrivateEnvironment::names).map(ToString::to_string).take(20).collect();
            self.private_names.entry(record.id()).or_insert_with(names);
        }
    }

    fn push(&mut self, context: &ExecutionContext, event: &Event<'_>, agent: &Agent) {
        let below = agent.stack().iter().nth_back(1).map(ExecutionContext::id);
        let call = match below.filter(|_| event.clause == Some(ASYNC_FUNCTION_START)) {
            original @ Some(id) => {
                let call = self.by_context.entry(id).or_default();
                call.is_copied = true;
                Call { original, is_copied: false, ..call.clone() }
            }
            None => Call {
                arguments: std::mem::take(&mut self.next_arguments),
                name: context.name(),
                line: context.code.as_ref().map(|code| code.source.position(code.span.start).line),
                is_construction: context.new_target.is_some(),
                wraps_file: context.code.as_ref().is_some_and(|code| code.wraps_file),
                element: match context.code.as_ref().map(|code| code.role) {
                    Some(Role::FieldInitializer) => Some("field initializer"),
                    Some(Role::StaticBlock) => Some("static block"),
                    _ => None,
                },
                ..Call::default()
            },
        };
        self.by_context.insert(context.id(), call);
        self.note_file_records(context);
    }

    fn note_file_records(&mut self, context: &ExecutionContext) {
        if context.code.as_ref().is_some_and(|code| code.wraps_file) {
            self.file_records
                .extend(context.lexical_environment().into_iter().flat_map(Environment::chain).map(Environment::id));
        }
    }
}
