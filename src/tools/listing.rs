//! Compiled code, for people to read.

use std::fmt;
use std::rc::Rc;

use serde::Serialize;

use crate::ground::syntax::tree::Program;
use crate::ground::syntax::{Source, SyntaxError};
use crate::model::bytecode::{Code, Operand};
use crate::model::execution::Mode;

/// The bytecode of a script, a module or one function.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// What it is the body of, such as `Script` or `Method`.
    pub role: String,
    /// The function's name, or the empty string.
    pub name: String,
    /// The line where it starts.
    pub line: u32,
    /// The column where it starts.
    pub column: u32,
    /// How many registers its contexts have.
    pub registers: u16,
    /// The instructions, which jumps refer to by index.
    pub instructions: Vec<ListedInstruction>,
    /// Where a throw goes, as text.
    pub handlers: Vec<String>,
}

/// One line of a [`Listing`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ListedInstruction {
    /// The instruction's name.
    pub op: &'static str,
    /// The name and text of each operand.
    pub operands: Vec<(&'static str, String)>,
    /// The line that it was compiled from.
    pub line: u32,
    /// The column that it was compiled from.
    pub column: u32,
}

impl Listing {
    /// Compiles `program`, and lists its own code and then each function's, outer ones first.
    pub fn of(source: &Rc<Source>, program: &Program, mode: Mode) -> Result<Vec<Listing>, SyntaxError> {
        let mut unlisted = vec![crate::model::compiler::compile_to_list(source, program, mode)?];
        let mut listings = Vec::new();
        while let Some(code) = unlisted.pop() {
            listings.push(Listing::new(&code));
            unlisted.extend(code.functions.iter().rev().cloned());
        }
        Ok(listings)
    }

    pub(crate) fn heading(&self) -> String {
        let title = format!("{} {}", self.role, self.name.escape_debug());
        format!("{} at {}:{}, {} registers", title.trim_end(), self.line, self.column, self.registers)
    }

    pub(crate) fn new(code: &Code) -> Listing {
        let instructions = code.placed_instructions().map(|(instruction, offset)| {
            let (position, (op, operands)) = (code.source.position(offset), instruction.describe(code));
            let operands = operands.into_iter().filter(|(_, text)| !text.is_empty()).collect();
            ListedInstruction { op, operands, line: position.line, column: position.column }
        });
        let handlers = code.handlers.iter().map(|handler| {
            let (exception, target) = (handler.exception.show(code), handler.target.show(code));
            format!("a throw from @{} up to @{} goes in {exception} to {target}", handler.start, handler.end)
        });
        let start = code.source.position(code.span.start);
        Listing {
            role: format!("{:?}", code.role),
            name: code.name.to_string(),
            line: start.line,
            column: start.column,
            registers: code.register_count,
            instructions: instructions.collect(),
            handlers: handlers.collect(),
        }
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.heading())?;
        for (index, instruction) in self.instructions.iter().enumerate() {
            let place = format!("{}:{}", instruction.line, instruction.column);
            writeln!(out, "{index:>5}  {place:<8} {instruction}")?;
        }
        self.handlers.iter().try_for_each(|handler| writeln!(out, "       {handler}"))
    }
}

impl fmt::Display for ListedInstruction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.op)?;
        let shown = |text: &String| text.replace(char::is_control, "\u{fffd}");
        self.operands.iter().try_for_each(|(name, text)| write!(out, " {name}={}", shown(text)))
    }
}
