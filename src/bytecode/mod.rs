//! Compiled code.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::objects::shape::Shape;
use crate::syntax::Source;
use crate::syntax::tree::{FunctionKind, Span};
use crate::types::Name;

pub(crate) type Register = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Function,
    Arrow,
}

pub(crate) struct Code {
    pub(crate) source: Rc<Source>,
    pub(crate) span: Span,
    pub(crate) name: Name,
    pub(crate) length: u32,
    pub(crate) role: Role,
    pub(crate) kind: FunctionKind,
    pub(crate) offsets: Vec<u32>,
    pub(crate) function_shape: OnceCell<Rc<Shape>>,
}
