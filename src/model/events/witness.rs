//! A second kind of listener, for the tool that records causes.
//!
//! A witness hears what an observer can, and some [`Note`]s that are no events. It can also stop listening to most of a
//! long run, which then costs little more than a run that nobody watches.

use std::rc::Rc;

use super::{Event, Op, Piece};
use crate::ground::syntax::tree::Span;
use crate::model::execution::Agent;
use crate::model::execution::coroutine::Coroutine;
use crate::model::objects::Object;
use crate::model::types::PropertyKey;

pub(crate) trait Witness {
    fn observe(&mut self, event: &Event<'_>, agent: &Agent);
    fn note(&mut self, note: Note<'_>, agent: &Agent);

    /// What it wants at first. One that wants no pieces then never gets any, and lets the run be optimized.
    fn interest(&self) -> Interest {
        Interest::ALL
    }
}

/// What only a witness is told.
#[derive(Clone, Copy)]
pub(crate) enum Note<'a> {
    /// The running context starts on this piece of its source.
    Begin(&'a Rc<Piece>),
    /// It is done with a piece that is no expression. An expression ends with [`Op::Evaluate`].
    End(Span),
    /// A property has changed or, with no key, the object takes no new ones from now on.
    Changed(&'a Object, Option<&'a PropertyKey>, Change),
    /// The next throw is for this reason.
    Failing(Failure),
    /// The host is about to report this rejected promise.
    Unhandled(&'a Object),
    /// The running context starts on the loop that has this span. An optimized run tells of this too.
    Loop(Span),
    /// A context has been put in this home.
    Suspended(&'a Coroutine),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// A value, a getter or a setter.
    Contents,
    Attributes,
    Removal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    StackOverflow,
    NotAFunction,
    NotAConstructor,
    NoPrivateMember,
}

/// What a witness wants to hear for now.
#[derive(Clone, Copy, Default)]
pub(crate) struct Interest {
    ops: u64,
    /// Whether operations announce themselves. One that has been entered is left in any case.
    pub(super) operations: bool,
    /// Whether pieces tell when they begin and end. The start of a function's result is told in any case.
    pub(super) pieces: bool,
}

impl Interest {
    pub(crate) const ALL: Interest = Interest { ops: u64::MAX, operations: true, pieces: true };

    pub(crate) const fn of(wanted: &[Op]) -> Interest {
        let (mut ops, mut rest) = (0, wanted);
        while let [op, others @ ..] = rest {
            (ops, rest) = (ops | 1 << *op as u32, others);
        }
        Interest { ops, operations: false, pieces: false }
    }

    pub(crate) const fn and(self, other: Interest) -> Interest {
        Interest { ops: self.ops | other.ops, ..self }
    }

    pub(crate) const fn with_pieces(self) -> Interest {
        Interest { pieces: true, ..self }
    }

    #[inline(always)]
    pub(super) fn has(self, op: Op) -> bool {
        self.ops & 1 << op as u32 != 0
    }
}

impl Agent {
    /// Tells the witnesses, if one follows the code.
    #[inline(always)]
    pub(crate) fn tell<'a>(&self, note: impl FnOnce() -> Note<'a>) {
        if self.is_watched() {
            std::hint::cold_path();
            self.observation.deliver_note(self, note());
        }
    }
}
