//! What the machine tells an observer.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Activation, Ending, Operands};
use crate::ground::syntax::tree::Span;
use crate::model::environment::{BindingFault, Deletable, Environment, PrivateEnvironment};
use crate::model::execution::{Agent, ExecutionContext, Exit, Job};
use crate::model::modules::Module;
use crate::model::types::{Name, Value};

/// Watches a run. It gets each event with a read-only view of the machine.
pub trait Observer {
    /// Called once the event has taken effect.
    fn observe(&mut self, event: &Event<'_>, agent: &Agent) -> Control;

    /// Whether it also wants [`Op::Enter`], [`Op::Leave`] and [`Op::Evaluate`]. The agent asks once, when it is built.
    fn watches_operations(&self) -> bool {
        false
    }
}

impl<F: FnMut(&Event<'_>, &Agent) -> Control> Observer for F {
    fn observe(&mut self, event: &Event<'_>, agent: &Agent) -> Control {
        self(event, agent)
    }
}

/// An observer's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Go on.
    Continue,
    /// Send no more events, and end the run before its next statement or call.
    Stop,
}

/// One thing that happened.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Event<'a> {
    /// The number of this event in the run, from 1. `Enter`, `Leave` and `Evaluate` repeat the last number.
    pub step: u64,
    /// What happened.
    pub op: Op,
    /// The id of the clause that caused it.
    pub clause: Option<&'static str>,
    /// The id of the record that it happened to.
    pub environment: Option<u32>,
    /// The name of the binding.
    pub name: Option<&'a Name>,
    /// The value that was read, written, thrown or passed on.
    pub value: Option<&'a Value>,
    /// What only this kind of event has.
    pub detail: Detail<'a>,
}

macro_rules! operations {
    ($($(#[$doc:meta])* $op:ident,)*) => {
        /// The kinds of event. Those without a description are the specification's operations of that name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum Op {
            $($(#[$doc])* $op,)*
        }

        impl Op {
            /// Every kind of event.
            pub const ALL: &[Op] = &[$(Op::$op),*];

            /// The name that traces use.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Op::$op => stringify!($op),)*
                }
            }
        }
    };
}

operations! {
    /// A new context is on top of the stack.
    PushContext,
    /// A context has left the stack for good.
    PopContext,
    /// A context has left the stack alive.
    SuspendContext,
    /// A suspended context is on top of the stack again.
    ResumeContext,
    /// The running context's declarations all have their bindings, and its statements are about to run.
    BeginExecution,
    /// The running context has another LexicalEnvironment.
    SetLexicalEnvironment,
    /// The running context has another VariableEnvironment.
    SetVariableEnvironment,
    /// The running context has another PrivateEnvironment.
    SetPrivateEnvironment,
    /// A statement is about to run.
    Statement,
    /// A job has joined a queue.
    EnqueueJob,
    /// A timer or an animation frame callback has been taken out of its queue.
    CancelJob,
    /// A job is about to run.
    RunJob,
    /// A value has been thrown.
    Throw,
    /// A thrown value has reached a `catch`.
    Catch,
    /// An error about a name or `this` is about to be thrown.
    BindingFault,
    /// The program has printed something.
    Output,
    NewDeclarativeEnvironment,
    NewObjectEnvironment,
    NewFunctionEnvironment,
    NewGlobalEnvironment,
    NewModuleEnvironment,
    NewPrivateEnvironment,
    GlobalDeclarationInstantiation,
    FunctionDeclarationInstantiation,
    EvalDeclarationInstantiation,
    BlockDeclarationInstantiation,
    ForDeclarationBindingInstantiation,
    CreatePerIterationEnvironment,
    InitializeEnvironment,
    HasBinding,
    CreateMutableBinding,
    CreateImmutableBinding,
    CreateImportBinding,
    CreateGlobalVarBinding,
    CreateGlobalFunctionBinding,
    InitializeBinding,
    SetMutableBinding,
    GetBindingValue,
    DeleteBinding,
    BindThisValue,
    GetThisBinding,
    GetThisEnvironment,
    ResolveBinding,
    /// An assignment to an undeclared name has created a global property.
    PutValue,
    /// An operation of the specification begins.
    Enter,
    /// The innermost open operation has ended.
    Leave,
    /// An expression has given its value.
    Evaluate,
}

/// The part of an event that depends on its kind.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Detail<'a> {
    /// Nothing more.
    None,
    /// What HasBinding or DeleteBinding answered.
    Answer(bool),
    /// Whether the new binding can be deleted.
    Deletable(Deletable),
    /// The record that was made, or that a context now has.
    Record(&'a Environment),
    /// The module and the binding in it that an import stands for.
    Import(&'a Module, &'a Name),
    /// The PrivateEnvironment Record that was made.
    PrivateRecord(&'a PrivateEnvironment),
    /// The context that was pushed or resumed.
    Entered(&'a ExecutionContext),
    /// The context that was popped or suspended, and why.
    Left(&'a ExecutionContext, Exit<'a>),
    /// The statement that is about to run.
    #[non_exhaustive]
    Statement {
        /// The name of its production.
        production: &'static str,
        /// Where it is in the running context's source.
        span: Span,
        /// Whether it does nothing itself, as a block and a hoisted declaration do.
        is_idle: bool,
        /// Whether it is the body of a loop, and so begins a turn.
        is_turn: bool,
    },
    /// The job that was enqueued or cancelled, or is about to run.
    #[non_exhaustive]
    Job {
        /// The name of its queue.
        queue: &'static str,
        /// The job.
        job: &'a Job,
        /// For a task or an animation frame, when it is due, counted from the start of the run.
        due: Option<Duration>,
        /// For a job that is about to run, why it is next.
        turn: Option<Turn>,
    },
    /// What is wrong.
    Fault(BindingFault),
    /// The text, without its final line break.
    Output(&'a str),
    /// The operation that begins, and what it was given.
    Enter(&'a Activation, Operands<'a>),
    /// The operation that has ended, and how.
    Leave(&'a Activation, Ending<'a>),
    /// The expression that has been evaluated.
    #[non_exhaustive]
    Expression {
        /// The name of its production.
        production: &'static str,
        /// Where it is in the running context's source.
        span: Span,
    },
}

/// Why the host's loop runs a job now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The phase of the loop, unless it has not started: `timers`, `poll` or `check`, or a browser's `task` or `rendering`.
    pub phase: Option<&'static str>,
    /// What made the job next, in words that follow "as", such as `the oldest microtask`.
    pub why: &'static str,
}

impl<'a> Event<'a> {
    pub(crate) fn new(op: Op, clause: &'static str) -> Self {
        Event { clause: Some(clause), ..Event::uncited(op) }
    }

    pub(crate) fn uncited(op: Op) -> Self {
        Event { step: 0, op, clause: None, environment: None, name: None, value: None, detail: Detail::None }
    }

    /// The event's value, or the one that its context left with.
    pub(crate) fn any_value(&self) -> Option<&'a Value> {
        match self.detail {
            Detail::Left(_, Exit::Return(it) | Exit::Throw(it) | Exit::Yield(it) | Exit::Await(it)) => Some(it),
            Detail::Left(_, Exit::Start(generator)) => generator,
            _ => self.value,
        }
    }

    pub(crate) fn environment(self, id: u32) -> Self {
        Event { environment: Some(id), ..self }
    }

    pub(crate) fn name(self, name: &'a Name) -> Self {
        Event { name: Some(name), ..self }
    }

    pub(crate) fn value(self, value: &'a Value) -> Self {
        Event { value: Some(value), ..self }
    }

    pub(crate) fn answer(self, answer: bool) -> Self {
        self.detail(Detail::Answer(answer))
    }

    pub(crate) fn detail(self, detail: Detail<'a>) -> Self {
        Event { detail, ..self }
    }
}
