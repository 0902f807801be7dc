//! A reference model of ECMAScript.
//!
//! An [`Agent`] runs programs. [`Agent::builder`] sets its limits, its output, its module loader and its observer.
//!
//! ```
//! use ref262::{Agent, Value};
//!
//! let mut agent = Agent::new();
//! agent.define_function("double", 1, |agent, arguments| Ok(Value::from(2.0 * agent.to_number(&arguments[0])?)))?;
//! agent.evaluate_script("example.js", "var answer; setTimeout(() => { answer = double(21); });")?;
//! agent.run_event_loop()?;
//! assert_eq!(agent.global("answer")?.as_number(), Some(42.0));
//! # Ok::<(), ref262::Error>(())
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![warn(unreachable_pub, unnameable_types)]
// What the model offers the optimizer has no other user.
#![cfg_attr(feature = "model-only", allow(unused))]

mod ground;
mod hosts;
mod model;
#[cfg(not(feature = "model-only"))]
mod optimizer;
mod tools;

// The public API is what the rest of this file names, and nothing else.

pub use ground::syntax::Source;
pub use hosts::{AgentBuilder, Error, Parsed};
pub use model::execution::{Agent, Limits, Mode};
pub use model::types::{Halt, Value};
pub use tools::observe::{Moment, State};

/// Source text, its tokens, its syntax tree and that tree as ESTree. None of it needs an agent.
pub mod syntax {
    pub use crate::ground::syntax::{
        Estree, MAX_EXPRESSION_DEPTH, MAX_NESTING, Position, Source, SyntaxError, SyntaxErrorKind, Token, TokenKind,
        estree, parse_module, parse_script, semantics, tokens, tree,
    };
}

/// What a [`Value`] holds, and the specification's completions, references and descriptors (clause 6).
pub mod types {
    pub use crate::model::types::{
        Abrupt, Accessor, Attributes, Base, Completion, JsBigInt, JsString, Name, PrivateName, Property,
        PropertyDescriptor, PropertyKey, PropertyValue, Reference, ReferencedName, Symbol, Thrown, WellKnown,
    };
}

/// Objects with their internal methods (clause 10), and what a native function is called with.
pub mod objects {
    pub use crate::model::objects::{Arguments, Object};
}

/// Environment Records (9.1) and PrivateEnvironment Records (9.2).
///
/// Each method has its specification name in snake case, and needs no source text.
///
/// ```
/// use ref262::Agent;
/// use ref262::environment::{Strictness, new_declarative_environment};
///
/// let (agent, x) = (&mut Agent::new(), &"x".into());
/// let record = new_declarative_environment(agent, None);
/// record.create_immutable_binding(agent, x, Strictness::Strict)?;
/// assert!(record.get_binding_value(agent, x, Strictness::Strict).is_err(), "the dead zone");
/// record.initialize_binding(agent, x, 1.into())?;
/// assert_eq!(record.get_binding_value(agent, x, Strictness::Strict)?.as_number(), Some(1.0));
/// # Ok::<(), ref262::Error>(())
/// ```
pub mod environment {
    pub use crate::model::environment::{
        Binding, BindingFault, DeclarativeRecord, Deletable, Environment, FunctionRecord, GlobalRecord,
        IsWithEnvironment, ModuleRecord, ObjectRecord, PrivateEnvironment, Record, Strictness, ThisBindingStatus,
        get_identifier_reference, new_declarative_environment, new_function_environment, new_global_environment,
        new_module_environment, new_object_environment,
    };
}

/// The live parts of a run that an observer can look at: contexts, jobs, modules and realms.
pub mod execution {
    pub use crate::model::execution::{ContextKind, ExecutionContext, Exit, Job, Location, Phase, Realm};
    pub use crate::model::modules::Module;
}

/// What an embedder gives an agent, and what it gets back: modules, output, promises and the details of errors.
pub mod host {
    pub use crate::hosts::{
        CallSite, ConversionError, ErrorLocation, Exception, HostKind, ModuleLoader, Output, PromiseState, Resolver,
        StandardStreams, Stream, inspect, printable,
    };
    #[cfg(any(unix, windows))]
    pub use crate::hosts::{FileLoader, read_source, source_name};
}

/// Watching a run: its events, the [`State`] at one moment, and a [`Timeline`](observe::Timeline) of every moment.
///
/// ```
/// use ref262::{Moment, State};
///
/// let state = State::of_script("let early = 1;\nlet late = 2;", Moment::line(2))?;
/// assert_eq!(state.lookup("early").unwrap().value.as_ref().unwrap().text, "1");
/// assert_eq!(state.lookup("late").unwrap().value, None);
/// # Ok::<(), ref262::observe::MomentError>(())
/// ```
pub mod observe {
    pub use crate::model::events::{Activation, Ending, Operands, Operation, OperationKind, Outcome, SpecValue};
    pub use crate::tools::observe::{
        BindingState, BuiltInGlobals, ContextState, Control, Cursor, Detail, Direction, Event, EventDetails,
        EventRecord, ExpressionDetails, Extent, HeapObject, Import, JobCauseState, JobState, Lookup, Moment,
        MomentError, Move, Observer, Op, OperationDetails, OperationState, Place, Position, PrivateRecordState,
        PropertyState, Queues, ReactionState, Reason, RecordKind, RecordState, Recorder, SlotContents, SlotState,
        State, Timeline, TooLarge, Turn, UnlistedBindings, ValueState, ValueType, WithOperations,
    };
}

/// Runs and programs, laid out for people: traces, pictures of states, answers to `why`, coverage and profiles.
pub mod explain {
    pub use crate::tools::coverage::{Coverage, CoverageReport, CoveredClause};
    pub use crate::tools::explain::{
        Answer, Asked, Camera, Cause, Diagnosis, Edit, Explanation, Filter, GraphFormat, Holding, Level, Milestone,
        Question, Recording, Rendering, Shadowed, Subject, Trace, TraceFormat, TraceOptions, View, Visit,
    };
    pub use crate::tools::listing::{ListedInstruction, Listing};
    pub use crate::tools::profile::Profile;
}

/// Pausing a run, looking into any context, evaluating code there, and going on in either direction.
///
/// ```
/// use ref262::debug::{Breakpoint, Breakpoints, Debugger, Pause, Resume, Trigger};
/// use ref262::observe::Place;
///
/// let mut breakpoints = Breakpoints::default();
/// breakpoints.add(Breakpoint::at(Trigger::Place(Place::line(2))));
/// let debugger = Debugger::new(breakpoints, |pause: &mut Pause<'_>| {
///     pause.evaluate(None, "price *= 2").unwrap();
///     Resume::Continue
/// });
/// let mut agent = debugger.attach(ref262::Agent::builder()).build();
/// assert_eq!(agent.evaluate_script("a.js", "let price = 21;\nprice;")?.as_number(), Some(42.0));
/// # Ok::<(), ref262::Error>(())
/// ```
pub mod debug {
    pub use crate::tools::debug::{
        Breakpoint, Breakpoints, Debugger, Frame, Handler, Hits, Holder, Interrupter, Notice, Occasion, Pause, Reason,
        Refusal, Resume, Target, Trigger, Variable,
    };
}

/// What the viewer and the playground draw. Each serializes to JSON that only the same release's viewer reads.
pub mod viewer {
    pub use crate::tools::explain::{Operations, Page, Patience, Reply, Survey};
}

/// A program's scopes, and what each name in it will resolve to, found without running it.
///
/// The answers come from the analysis that the compiler acts on. There is one scope for each Environment Record that
/// a literal run makes, so a sloppy function has two, and up to four if a parameter has a default.
///
/// ```
/// use ref262::scopes::{DeadZone, Resolution, Scopes};
/// use ref262::{Parsed, Source};
///
/// let program = Parsed::script_or_module(Source::new("a.js", "{ console.log(x); let x; }"))?;
/// let scopes = Scopes::of(&program)?;
/// let [console, x, ..] = &scopes.references[..] else { unreachable!() };
/// assert_eq!(console.resolution, Resolution::Global);
/// assert_eq!(x.dead_zone, DeadZone::Must);
/// assert_eq!(scopes.binding_of(x).map(|binding| binding.range.column), Some(23));
/// # Ok::<(), ref262::Error>(())
/// ```
pub mod scopes {
    pub use crate::tools::scopes::{
        Access, Binding, BindingKind, DeadZone, Purpose, Range, RecordKind, Reference, Resolution, Scope, Scopes,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/debugging.md")]
struct DebuggingPage;
