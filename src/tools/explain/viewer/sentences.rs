//! Says what each step does.
//!
//! A loop repeats its sentences but for their ids, so those are left for the viewer to fill in. A program's own text
//! is made printable first, and so cannot hold a marker.

use super::calls::Calls;
use super::contexts::file_name;
use super::event_loop::{JobCard, is_between_tasks, queue_title};
use crate::model::environment::BindingFault;
use crate::model::execution::ContextKind;
use crate::tools::explain::words::one_line;
use crate::tools::observe::{ASYNC_FUNCTION_START, ContextState, EventRecord, Op, Reason, ValueState, ValueType, cut};

/// Stands for the id of the step's record.
const RECORD: char = '\u{1}';
/// Stands on both sides of code.
const CODE: char = '\u{2}';
const LONGEST_CODE: usize = 80;

/// What a step's sentence depends on, apart from its event.
pub(super) struct Setting<'a> {
    /// The stack after it.
    pub(super) stack: &'a [ContextState],
    pub(super) calls: &'a Calls,
    pub(super) context: Option<u32>,
    pub(super) has_record: bool,
    pub(super) is_turn: bool,
}

fn code(text: impl ToString) -> String {
    format!("{CODE}{}{CODE}", one_line(&cut(text.to_string(), LONGEST_CODE)))
}

fn value(value: Option<&ValueState>) -> String {
    value.map_or_else(|| code("undefined"), code)
}

fn capital(sentence: String) -> String {
    let mut characters = sentence.chars();
    characters.next().map(|first| first.to_ascii_uppercase().to_string() + characters.as_str()).unwrap_or_default()
}

impl Setting<'_> {
    fn called(&self, id: Option<u32>, kind: ContextKind, name: &str, file: Option<&str>) -> String {
        let call = id.and_then(|id| self.calls.of(id));
        match kind {
            ContextKind::Function if call.is_some_and(|it| it.wraps_file) => {
                format!("the file {}", code(file_name(file)))
            }
            ContextKind::Function if let Some(element) = call.and_then(|it| it.element) => format!("the {element}"),
            ContextKind::Function if name.is_empty() => match call.and_then(|it| it.line) {
                Some(line) => format!("the anonymous function of line {line}"),
                None => "an anonymous function".to_owned(),
            },
            ContextKind::Function => code(name),
            ContextKind::Builtin if name.is_empty() => "a built-in function".to_owned(),
            ContextKind::Builtin => format!("the built-in {}", code(name)),
            ContextKind::Script => "the script".to_owned(),
            ContextKind::Module => format!("the module {}", code(file_name(file))),
            ContextKind::Eval => "the eval code".to_owned(),
            ContextKind::Job => "the job".to_owned(),
            ContextKind::Realm => "the setting up of the realm".to_owned(),
        }
    }

    fn of(&self, context: &ContextState) -> String {
        if context.is_default_constructor {
            return format!("the default constructor of {}", code(&context.name));
        }
        self.called(Some(context.id), context.kind, &context.name, context.file.as_deref())
    }

    fn running(&self) -> String {
        self.stack.last().map_or_else(|| "the host".to_owned(), |context| self.of(context))
    }

    /// The context that has just left the stack.
    fn leaving(&self, event: &EventRecord) -> String {
        let name = event.name.as_deref().unwrap_or_default();
        match event.details.kind {
            _ if event.details.is_default_constructor => format!("the default constructor of {}", code(name)),
            Some(kind) => self.called(self.context, kind, name, event.file.as_deref()),
            None => self.running(),
        }
    }

    fn exit(&self, event: &EventRecord) -> String {
        let (who, given) = (self.leaving(event), value(event.value.as_ref()));
        let call = self.context.and_then(|id| self.calls.of(id));
        let is_file = matches!(event.details.kind, Some(ContextKind::Script | ContextKind::Module))
            || call.is_some_and(|it| it.wraps_file);
        let is_copy = call.is_some_and(|it| it.original.is_some());
        let to = self
            .stack
            .last()
            .filter(|it| it.kind != ContextKind::Job && !(it.kind == ContextKind::Builtin && it.name.is_empty()));
        let to = to.map(|context| format!(" to {}", self.of(context))).unwrap_or_default();
        match event.details.reason {
            Some(Reason::Return) if is_file => format!("{who} has run to its end, and leaves the stack."),
            Some(Reason::Return) if is_copy => {
                format!("the body of {who} ends with {given}, which goes to its promise.")
            }
            Some(Reason::Return) if call.is_some_and(|it| it.is_copied) => {
                format!("the call of {who} returns {given}{to}.")
            }
            Some(Reason::Return) if call.is_some_and(|it| it.is_construction) => {
                match event.value.as_ref().is_some_and(|it| matches!(it.kind, ValueType::Object | ValueType::Function))
                {
                    true => format!("{who} leaves the stack, and {} gives {given}{to}.", code("new")),
                    false => format!("{who} leaves the stack with no object for {} to give.", code("new")),
                }
            }
            Some(Reason::Return) => format!("{who} returns {given}{to}, and leaves the stack."),
            Some(Reason::Throw) if is_copy => format!("the body of {who} throws {given}, which rejects its promise."),
            Some(Reason::Throw) => format!("{who} does not catch {given}, and leaves the stack."),
            Some(Reason::TailCall) => {
                format!(
                    "{who} leaves the stack first, to make way for its tail call. Node, Chrome and Firefox would keep it."
                )
            }
            Some(Reason::Halt) => format!("{who} is halted."),
            Some(Reason::Start) if is_file => {
                format!("{who} is linked, and waits off the stack until it is evaluated.")
            }
            Some(Reason::Start) => {
                format!("{who} has run none of its body. It waits inside {given} for the first {}.", code("next()"))
            }
            Some(Reason::Yield) => {
                format!("{who} yields {given} and leaves the stack alive. It keeps its place and its bindings.")
            }
            Some(Reason::Await)
                if call
                    .is_some_and(|it| it.original.is_some() && it.original == self.stack.last().map(|top| top.id)) =>
            {
                format!(
                    "{who} awaits {given}, so its body leaves the stack alive. All that is left of the call is to return a promise."
                )
            }
            Some(Reason::Await) => {
                format!("{who} awaits {given} and leaves the stack alive. Only a job can resume it.")
            }
            Some(Reason::Done) | None => format!("{who} is done, and leaves the stack."),
        }
    }

    fn beginning(&self, event: &EventRecord) -> String {
        let call = self.context.and_then(|id| self.calls.of(id)).filter(|call| !call.wraps_file);
        let Some(call) = call else {
            return format!(
                "before {} runs, each of its declarations already has a binding. This is hoisting.",
                self.running()
            );
        };
        let how = if call.is_construction { format!(" with {}", code("new")) } else { String::new() };
        let given = if call.arguments == "()" {
            String::new()
        } else {
            format!(", and is given {}", code(&call.arguments[1..call.arguments.len() - 1]))
        };
        let next = match &event.details.body {
            Some(body) => format!("Its expression on line {} is next.", body.line),
            None => "It has a new context on the stack, and its bindings are made.".to_owned(),
        };
        format!("{} is called{how}{given}. {next}", self.running())
    }

    fn statement(&self, event: &EventRecord) -> String {
        let (line, production) =
            (event.line.unwrap_or_default(), event.details.statement.as_deref().unwrap_or_default());
        let turn = if self.is_turn { "A turn of the loop begins. " } else { "" };
        match production {
            "Block" | "BlockStatement" | "EmptyStatement" if self.is_turn => {
                format!("a turn of the loop begins, on line {line}.")
            }
            "Block" | "BlockStatement" => format!("{} enters the block on line {line}.", self.running()),
            _ if production.ends_with("FunctionDeclaration") || production.ends_with("GeneratorDeclaration") => {
                format!("{} passes the declaration on line {line}, whose function was made beforehand.", self.running())
            }
            _ => format!("{turn}{} is about to run line {line}.", capital(self.running())),
        }
    }

    pub(super) fn sentence(&self, event: &EventRecord) -> String {
        capital(match event.op {
            Op::PushContext if event.clause.as_deref() == Some(ASYNC_FUNCTION_START) => {
                format!(
                    "the body of {} runs in a copy of its context, which an {} can suspend.",
                    self.running(),
                    code("await")
                )
            }
            Op::PushContext => format!("{} gets a new context, on top of the stack.", self.running()),
            Op::PopContext | Op::SuspendContext => self.exit(event),
            Op::ResumeContext
                if event.details.kind == Some(ContextKind::Module)
                    && !self.stack.iter().any(|it| it.kind == ContextKind::Job) =>
            {
                format!("{} is evaluated. Its declarations already have their bindings.", self.running())
            }
            Op::ResumeContext => {
                let line = event.line.unwrap_or_default();
                format!(
                    "the same context of {} comes back onto the stack, and goes on from line {line}.",
                    self.running()
                )
            }
            Op::BeginExecution => self.beginning(event),
            Op::Statement => self.statement(event),
            Op::SetLexicalEnvironment => format!("{} now looks names up in {RECORD} first.", self.running()),
            Op::SetVariableEnvironment => {
                format!("{} now keeps its {} declarations in {RECORD}.", self.running(), code("var"))
            }
            Op::SetPrivateEnvironment => format!("{} now sees other private names.", self.running()),
            Op::ResolveBinding if !self.has_record => {
                format!("no record has {}.", code(event.name.as_deref().unwrap_or_default()))
            }
            Op::EnqueueJob | Op::CancelJob | Op::RunJob => about_job(event, self.calls),
            _ => about_record(event),
        })
    }

    /// Whether the sentence is the same at every step that has this event.
    pub(super) fn is_constant(op: Op) -> bool {
        use Op::{BeginExecution, PopContext, PushContext, ResolveBinding, ResumeContext, Statement, SuspendContext};
        let moves =
            matches!(op, PushContext | PopContext | SuspendContext | ResumeContext | BeginExecution | Statement);
        !(moves
            || matches!(
                op,
                Op::SetLexicalEnvironment | Op::SetVariableEnvironment | Op::SetPrivateEnvironment | ResolveBinding
            ))
    }
}

fn about_job(event: &EventRecord, calls: &Calls) -> String {
    let (details, queue) = (&event.details, event.details.queue.as_deref().unwrap_or_default());
    let Some(job) = details.job.as_deref() else { return String::new() };
    let JobCard { title, detail, .. } = JobCard::of(job, calls);
    let (id, title, detail, waiting) = (job.id, one_line(&title), one_line(&detail), queue_title(queue));
    match event.op {
        Op::EnqueueJob => {
            let due = job.due.map(|due| format!(" It is due at {due} ms.")).unwrap_or_default();
            format!("job {id} joins the queue of {waiting}, to {title} later ({detail}).{due}")
        }
        Op::CancelJob => format!("job {id} is cancelled, and leaves the queue of {waiting} ({detail})."),
        _ => {
            let phase = details.loop_phase.as_deref().filter(|it| !is_between_tasks(queue) && *it != "task");
            let phase = phase.map(|phase| format!(" in its {phase} phase")).unwrap_or_default();
            format!(
                "the stack is empty, so the event loop takes job {id}{phase}, as {}. It will {title}.",
                details.why.as_deref().unwrap_or_default()
            )
        }
    }
}

fn about_fault(fault: BindingFault) -> &'static str {
    match fault {
        BindingFault::NotDefined => "is in no record of the chain",
        BindingFault::Uninitialized => "exists, but is still uninitialized: this is its temporal dead zone",
        BindingFault::AssignmentToConstant => "is immutable",
        BindingFault::AlreadyDeclared => "is already declared",
        BindingFault::ThisBeforeSuper => "is uninitialized until super() returns",
        BindingFault::SuperCalledTwice => "was already bound by an earlier super()",
    }
}

fn about_record(event: &EventRecord) -> String {
    let (details, name, given) =
        (&event.details, code(event.name.as_deref().unwrap_or("this")), value(event.value.as_ref()));
    let is_yes = details.answer == Some(true);
    match event.op {
        _ if let Some(made) = &details.record => format!("a new {} record is made, E{}.", made.kind.as_str(), made.id),
        _ if let Some(fault) = details.fault => format!("{name} {}.", about_fault(fault)),
        _ if let Some(import) = &details.import => {
            format!(
                "{RECORD} gets {name}, a live view of {} in {}.",
                code(&import.name),
                code(file_name(Some(&import.module)))
            )
        }
        Op::Throw => {
            format!("{given} is thrown{}.", event.line.map(|line| format!(" on line {line}")).unwrap_or_default())
        }
        Op::Catch => format!("{given} is caught."),
        Op::Output => format!(
            "the program prints {}.",
            code(super::console::abridged(details.text.as_deref().unwrap_or_default()))
        ),
        Op::NewPrivateEnvironment => "a record is made for the class's private names.".to_owned(),
        Op::GlobalDeclarationInstantiation => "each declaration of the script is about to get a binding.".to_owned(),
        Op::FunctionDeclarationInstantiation => {
            "each parameter and declaration of the function is about to get a binding.".to_owned()
        }
        Op::EvalDeclarationInstantiation => "each declaration of the eval code is about to get a binding.".to_owned(),
        Op::BlockDeclarationInstantiation => {
            "each let, const, class and function of the block is about to get a binding.".to_owned()
        }
        Op::InitializeEnvironment => "each import and declaration of the module is about to get a binding.".to_owned(),
        Op::ForDeclarationBindingInstantiation => "this turn of the loop gets bindings of its own.".to_owned(),
        Op::CreatePerIterationEnvironment => {
            "the loop's let bindings are copied to a fresh record for the next turn.".to_owned()
        }
        Op::HasBinding => format!("does {RECORD} have {name}? {}.", if is_yes { "Yes" } else { "No" }),
        Op::CreateMutableBinding => format!("{RECORD} gets a mutable binding, {name}."),
        Op::CreateImmutableBinding => format!("{RECORD} gets an immutable binding, {name}."),
        Op::CreateGlobalVarBinding => format!("the var {name} is a property of the global object."),
        Op::CreateGlobalFunctionBinding => {
            format!("{name} is a property of the global object, and already holds {given}.")
        }
        Op::InitializeBinding => format!("{name} in {RECORD} is initialized to {given}."),
        Op::SetMutableBinding => format!("{name} in {RECORD} is set to {given}."),
        Op::GetBindingValue | Op::GetThisBinding => format!("{name} is read from {RECORD}: {given}."),
        Op::DeleteBinding => format!("{name} {} deleted from {RECORD}.", if is_yes { "is" } else { "cannot be" }),
        Op::BindThisValue => format!("{name} in {RECORD} is bound to {given}."),
        Op::GetThisEnvironment => format!("the nearest record that has a {name} is {RECORD}."),
        Op::ResolveBinding => format!("{name} resolves to {RECORD}."),
        Op::PutValue => {
            format!("{name} was never declared, so assigning {given} makes a property of the global object.")
        }
        other => format!("{}.", other.as_str()),
    }
}
