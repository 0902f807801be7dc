//! Runtime semantics, as bytecode.

use std::rc::Rc;

use crate::bytecode::Code;
use crate::execution::Mode;
use crate::syntax::tree::Program;
use crate::syntax::{Source, SyntaxError};

pub(crate) fn compile(_: &Rc<Source>, program: &Program, _: Mode) -> Result<Rc<Code>, SyntaxError> {
    Err(SyntaxError { message: "not implemented yet".to_owned(), span: program.span })
}
