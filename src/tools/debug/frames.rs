//! A context, as a debugger lists it.

use std::rc::Rc;

use serde::Serialize;

use crate::ground::syntax::Source;
use crate::model::bytecode::Instruction;
use crate::model::execution::{ContextKind, ExecutionContext};
use crate::tools::observe::{ContextState, Op, Position, State, Timeline};

/// An execution context, on the stack or suspended.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// The context's id, as in states and traces.
    pub id: u32,
    /// What it was made for.
    pub kind: ContextKind,
    /// Its function's name, or else what it is, such as `(script)`.
    pub name: String,
    /// The place that it has reached, unless it runs no source code.
    pub position: Option<Position>,
    /// The source that this is in. The past has none for a suspended context.
    #[serde(skip)]
    pub source: Option<Rc<Source>>,
}

fn title(kind: ContextKind, name: String) -> String {
    let what = match kind {
        _ if !name.is_empty() => return name,
        ContextKind::Function => "anonymous",
        ContextKind::Builtin => "built-in",
        ContextKind::Script => "script",
        ContextKind::Module => "module",
        ContextKind::Eval => "eval",
        ContextKind::Job => "job",
        ContextKind::Realm => "realm",
    };
    format!("({what})")
}

impl Frame {
    pub(super) fn of(context: &ExecutionContext) -> Frame {
        let last = context.code.as_ref().zip(context.pc.checked_sub(1)).map(|(code, pc)| code.instruction(pc as usize));
        let is_at_body = matches!(last, Some(Instruction::Announce { op: Op::BeginExecution }));
        let location = context.expression_body().filter(|_| is_at_body).or_else(|| context.location());
        let (id, kind, position) = (context.id(), context.kind(), location.as_ref().map(Position::from));
        Frame {
            id,
            kind,
            name: title(kind, context.name().abridged().to_string()),
            position,
            source: location.map(|it| it.source),
        }
    }

    pub(super) fn of_copy(context: &ContextState) -> Frame {
        let position = || Some(Position { file: context.file.clone()?, line: context.line?, column: context.column? });
        let (id, kind) = (context.id, context.kind);
        Frame { id, kind, name: title(kind, context.name.clone()), position: position(), source: None }
    }

    /// Topmost first. The body of an async function stands for its call too.
    pub(super) fn stack_in(window: &Timeline, state: &State) -> Vec<Frame> {
        let mut contexts: Vec<_> = state.stack.iter().rev().collect();
        contexts.dedup_by(|call, body| {
            body.kind == ContextKind::Function
                && (call.kind, call.variable_environment) == (body.kind, body.variable_environment)
        });
        let mut sources = window.sources_on_stack(state.step);
        let mut frames: Vec<_> = contexts.into_iter().map(Frame::of_copy).collect();
        for frame in frames.iter_mut().filter(|frame| frame.position.is_some()) {
            frame.source =
                std::iter::from_fn(|| sources.pop()).find(|(id, _)| *id == frame.id).map(|(_, source)| source);
        }
        if let Some((top, body)) = frames.first_mut().zip(window.event(state.step).and_then(|event| event.details.body))
        {
            top.position = Some(Position::clone(&body));
        }
        frames
    }
}
