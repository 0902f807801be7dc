//! Execution contexts (9.4). A context is plain data, so it can leave the stack and come back.

use std::rc::Rc;

use super::coroutine::Coroutine;
use super::{Agent, JobStake, Location, Origin, Realm};
use crate::ground::heap::{Trace, Tracer, traced};
use crate::model::bytecode::{Code, Instruction, Register};
use crate::model::environment::{Environment, PrivateEnvironment};
use crate::model::objects::{Object, ObjectKind};
use crate::model::types::{JsString, Reference, Value};

/// The state of one evaluation of a script, module, function or job.
///
/// <https://tc39.es/ecma262/#sec-execution-contexts>
#[derive(Clone)]
pub struct ExecutionContext {
    pub(crate) id: u32,
    pub(crate) kind: ContextKind,
    pub(crate) phase: Phase,
    /// The Function, Realm and ScriptOrModule components.
    pub(crate) owner: Owner,
    pub(crate) lexical_environment: Option<Environment>,
    pub(crate) variable_environment: Option<Environment>,
    pub(crate) private_environment: Option<PrivateEnvironment>,

    // The rest is the "code evaluation state".
    pub(crate) code: Option<Rc<Code>>,
    /// The index of the next instruction.
    pub(crate) pc: u32,
    /// Where its registers start among the agent's.
    pub(crate) base: u32,
    /// Where they end.
    pub(crate) top: u32,
    /// How many records it has entered and not yet left, which a `catch` must know to leave them.
    pub(crate) scope_depth: u16,
    pub(crate) return_to: ReturnTo,
    pub(crate) new_target: Option<Object>,
    pub(crate) extras: Option<Box<Extras>>,
}
traced!(ExecutionContext { owner, lexical_environment, variable_environment, private_environment, new_target, extras });

/// What few contexts need.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    /// Kept for an arguments object or a rest parameter.
    pub(crate) arguments: Vec<Value>,
    /// Names that have been resolved, and wait for the value that they will be assigned.
    pub(crate) references: Vec<Option<Reference>>,
    /// Where the context goes when it is suspended. For a generator, this is the Generator component.
    pub(crate) coroutine: Option<Coroutine>,
    /// A record whose bindings are being created, before it becomes the LexicalEnvironment.
    pub(crate) fresh_environment: Option<Environment>,
    /// One for each class whose heritage is being evaluated.
    pub(crate) fresh_private_environments: Vec<FreshPrivateEnvironment>,
    /// Where each throw that a handler has put in a register came from.
    pub(crate) thrown_at: Vec<(Register, Option<Location>)>,
    /// The declaration that a script or eval is instantiating.
    pub(crate) declaration_offset: Option<u32>,
    /// For each block-level function of a script or eval, whether it is also a `var` (B.3.2).
    pub(crate) hoisted_functions: Vec<bool>,
    /// In an observed run, what a job's steps hold, so that states go on showing it.
    pub(crate) job_stake: JobStake,
}
traced!(Extras { arguments, references, coroutine, fresh_environment, fresh_private_environments, job_stake });

#[derive(Clone)]
pub(crate) struct FreshPrivateEnvironment {
    /// The class's index in the context's code.
    pub(crate) class: usize,
    pub(crate) environment: PrivateEnvironment,
}
traced!(FreshPrivateEnvironment { environment });

impl Extras {
    pub(crate) fn with_arguments(arguments: &[Value]) -> Box<Extras> {
        Box::new(Extras { arguments: arguments.to_vec(), ..Extras::default() })
    }
}

/// What a context was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ContextKind {
    /// Setting up a realm.
    Realm,
    /// A script.
    Script,
    /// A module.
    Module,
    /// Eval code.
    Eval,
    /// A call of a function written in JavaScript.
    Function,
    /// A call of a built-in function.
    Builtin,
    /// A job.
    Job,
}

/// The tutorials' names for before and after declaration instantiation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    /// Bindings are being created.
    Creation,
    /// Statements are running.
    Execution,
}

/// Who gets a context's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReturnTo {
    /// The Rust code that entered the machine.
    Native,
    /// A register of the context below.
    Register(Register),
    /// The context below, which has no use for it, as after a setter.
    Nowhere,
}

#[derive(Clone)]
pub(crate) enum Owner {
    /// An ECMAScript or built-in function, which knows its realm.
    Function(Object),
    Code(Origin),
    Realm(Realm),
}

impl Trace for Owner {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Owner::Function(function) => function.trace(tracer),
            Owner::Code(origin) => origin.trace(tracer),
            Owner::Realm(realm) => realm.trace(tracer),
        }
    }
}

impl ExecutionContext {
    /// A context that runs no source code.
    #[inline]
    pub(crate) fn new(agent: &Agent, kind: ContextKind, owner: Owner) -> Self {
        ExecutionContext::at(agent.stack.register_top() as u32, agent.ids.next_context(), kind, owner)
    }

    /// [`Self::new`], with an empty window of registers at `top`.
    #[inline(always)]
    pub(crate) fn at(top: u32, id: u32, kind: ContextKind, owner: Owner) -> Self {
        ExecutionContext {
            id,
            kind,
            phase: Phase::Execution,
            owner,
            lexical_environment: None,
            variable_environment: None,
            private_environment: None,
            code: None,
            pc: 0,
            base: top,
            top,
            scope_depth: 0,
            return_to: ReturnTo::Native,
            new_target: None,
            extras: None,
        }
    }

    /// The number that states and traces know this context by. It stays the same across suspensions.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// What it was made for.
    pub fn kind(&self) -> ContextKind {
        self.kind
    }

    /// Whether its declarations are still being instantiated.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Its function's name, or the empty string.
    pub fn name(&self) -> JsString {
        self.function().map(Object::function_name).unwrap_or_default()
    }

    /// Whether it runs the built-in function that a class with no `constructor` gets.
    pub fn is_default_constructor(&self) -> bool {
        self.kind == ContextKind::Builtin && self.function().is_some_and(|function| function.class_data().is_some())
    }

    /// The Function component.
    #[inline]
    pub fn function(&self) -> Option<&Object> {
        if let Owner::Function(function) = &self.owner { Some(function) } else { None }
    }

    /// The Realm component.
    #[inline]
    pub fn realm(&self) -> &Realm {
        match &self.owner {
            Owner::Function(function) => match function.kind() {
                ObjectKind::Function(function) => function.origin.realm(),
                ObjectKind::Builtin(function) => &function.realm,
                _ => unreachable!("only these two kinds of function push a context"),
            },
            Owner::Code(origin) => origin.realm(),
            Owner::Realm(realm) => realm,
        }
    }

    #[inline]
    pub(crate) fn origin(&self) -> Option<&Origin> {
        match &self.owner {
            Owner::Function(function) => function.as_function().map(|function| &function.origin),
            Owner::Code(origin) => Some(origin),
            Owner::Realm(_) => None,
        }
    }

    /// Where names are looked up first. A context that runs no source code has none.
    pub fn lexical_environment(&self) -> Option<&Environment> {
        self.lexical_environment.as_ref()
    }

    /// Where `var` declarations go.
    pub fn variable_environment(&self) -> Option<&Environment> {
        self.variable_environment.as_ref()
    }

    /// The private names of the nearest class.
    pub fn private_environment(&self) -> Option<&PrivateEnvironment> {
        self.private_environment.as_ref()
    }

    /// The place in the source that it has reached.
    pub fn location(&self) -> Option<Location> {
        let code = self.code.as_ref()?;
        let before_start = || self.extras.as_ref().and_then(|it| it.declaration_offset).unwrap_or(code.span.start);
        let offset = self.pc.checked_sub(1).map_or_else(before_start, |current| code.offsets[current as usize]);
        Some(Location { source: code.source.clone(), offset })
    }

    /// Where its body starts, if that is an expression and so has no statement.
    pub(crate) fn expression_body(&self) -> Option<Location> {
        let code = self.code.as_ref()?;
        Some(Location { offset: code.expression_body()?, source: code.source.clone() })
    }

    /// Whether it has made the copy in which an async function's body runs, and has only the promise left to return.
    pub(crate) fn starts_async_function(&self) -> bool {
        let current = self.code.as_ref().zip(self.pc.checked_sub(1));
        current
            .is_some_and(|(code, pc)| matches!(code.instruction(pc as usize), Instruction::AsyncFunctionStart { .. }))
    }

    /// All that its function was called with, if the code keeps that.
    pub(crate) fn arguments(&self) -> &[Value] {
        self.extras.as_ref().map_or(&[], |extras| &extras.arguments)
    }

    #[inline]
    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}
