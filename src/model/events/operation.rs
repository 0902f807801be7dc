//! The specification's operations as an observer sees them: which one it is, where it stands, and how it ends.

use super::SpecValue;
use super::shown::Shown;
use crate::model::execution::Exit;
use crate::model::types::{Abrupt, Value};

/// A clause that has steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Operation {
    /// Its title, such as `ToPrimitive`, `[[Get]]` or `Array.prototype.join`.
    pub name: &'static str,
    /// Its id.
    pub clause: &'static str,
    /// What sort of algorithm it is.
    pub kind: OperationKind,
    /// For a closure, what its clause calls it.
    pub closure: Option<&'static str>,
}

/// The sorts of algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OperationKind {
    /// An abstract operation or a numeric method.
    Operation,
    /// An internal method of an object, or a method of a record.
    Method,
    /// A built-in function.
    Builtin,
    /// Steps that the clause set aside when it ran, and that run now.
    Closure,
}

impl Operation {
    /// Out of line, since a constant for each operation would have to be relocated at every start.
    #[inline(never)]
    pub(crate) fn new(name: &'static str, clause: &'static str, kind: OperationKind) -> Self {
        Operation { name, clause, kind, closure: None }
    }

    pub(crate) fn closure(self, name: &'static str) -> Self {
        Operation { closure: Some(name), ..self }
    }
}

/// One performance of an operation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Activation {
    /// What is performed.
    pub operation: Operation,
    /// The innermost operation around it.
    pub caller: Option<Operation>,
    /// The id of the context that was running when it was entered.
    pub context: Option<u32>,
    /// 1 if a statement or the host performs it, 2 if one of those operations does, and so on.
    pub level: u32,
}

/// What an operation was given. Nothing is copied until it is asked for.
#[derive(Clone, Copy)]
pub struct Operands<'a> {
    pub(super) kind: OperationKind,
    pub(super) all: &'a [&'a dyn Shown],
}

impl Operands<'_> {
    /// The object or record whose method it is, or the `this` value of a built-in that is called without `new`.
    pub fn receiver(&self) -> Option<SpecValue> {
        match self.all.iter().find_map(|operand| operand.as_arguments()) {
            Some(arguments) => arguments.new_target.is_none().then(|| arguments.this.shown()),
            None => self.all.first().filter(|_| self.kind == OperationKind::Method).map(|first| first.shown()),
        }
    }

    /// NewTarget, for a built-in that is called with `new`.
    pub fn new_target(&self) -> Option<Value> {
        self.all.iter().find_map(|operand| operand.as_arguments())?.new_target.map(Value::from)
    }

    /// The arguments, in the clause's order. An optional one that is not present is left out.
    pub fn arguments(&self) -> Vec<SpecValue> {
        if let Some(arguments) = self.all.iter().find_map(|operand| operand.as_arguments()) {
            return SpecValue::first_of(arguments.values.iter());
        }
        let arguments = self.all.iter().skip(usize::from(self.kind == OperationKind::Method));
        arguments.filter(|argument| argument.is_present()).map(|argument| argument.shown()).collect()
    }
}

/// How an operation ended.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Ending<'a> {
    /// It returned.
    Returned(Outcome<'a>),
    /// It threw this.
    Threw(&'a Value),
    /// Its context, or that of the function which it called, made way for a tail call. It will have no result.
    TailCall,
    /// The program exited.
    Halted,
}

/// What an operation returned. Nothing is copied until it is asked for.
#[derive(Clone, Copy)]
pub struct Outcome<'a>(&'a dyn Shown);

impl Outcome<'_> {
    /// The result.
    pub fn value(&self) -> SpecValue {
        self.0.shown()
    }
}

impl<'a> Ending<'a> {
    pub(crate) fn with(result: &'a dyn Shown) -> Self {
        Ending::Returned(Outcome(result))
    }
}

impl<'a> From<&'a Abrupt> for Ending<'a> {
    fn from(abrupt: &'a Abrupt) -> Self {
        Exit::from(abrupt).into()
    }
}

impl<'a> From<Exit<'a>> for Ending<'a> {
    fn from(exit: Exit<'a>) -> Self {
        match exit {
            Exit::Return(it) | Exit::Yield(it) | Exit::Await(it) | Exit::Start(Some(it)) => Ending::with(it),
            Exit::Done | Exit::Start(None) => Ending::with(&()),
            Exit::Throw(value) => Ending::Threw(value),
            Exit::TailCall => Ending::TailCall,
            Exit::Halt => Ending::Halted,
        }
    }
}
