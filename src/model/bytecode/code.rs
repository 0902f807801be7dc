//! The compiled form of one script, module, eval or function.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::{FunctionIndex, Instruction, Label, Register, Site};
use crate::ground::heap::bytes::Charge;
use crate::ground::syntax::Source;
use crate::ground::syntax::tree::{FunctionKind, Span};
use crate::model::door::CodeNotes;
use crate::model::environment::Strictness;
use crate::model::execution::Mode;
use crate::model::objects::shape::Shape;
use crate::model::types::{JsString, Name, PropertyKey, Value};

/// What a piece of code is the body of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Script,
    Module,
    Eval,
    Function,
    Arrow,
    Method,
    BaseConstructor,
    DerivedConstructor,
    FieldInitializer,
    StaticBlock,
}

/// It holds no object, so the collector need not look inside. What each call reads comes first, and stays together.
#[repr(C)]
pub(crate) struct Code {
    /// Written only to specialize an instruction, and never borrowed while other code runs.
    pub(crate) instructions: RefCell<Vec<Instruction>>,
    pub(crate) register_count: u16,
    pub(crate) role: Role,
    pub(crate) kind: FunctionKind,
    pub(crate) strict: Strictness,
    pub(crate) mode: Mode,
    /// Whether it is the function that CommonJS makes of a whole file.
    pub(crate) wraps_file: bool,
    pub(crate) entry: Entry,
    /// What the optimizer keeps here. It stays empty in literal code.
    pub(crate) notes: CodeNotes,

    pub(crate) source: Rc<Source>,
    pub(crate) span: Span,
    pub(crate) name: Name,
    /// The function's `length`.
    pub(crate) length: u32,
    /// Where in the source each instruction comes from.
    pub(crate) offsets: Vec<u32>,
    /// By instruction, ascending: the text that its error quotes, such as a callee.
    pub(crate) quotes: Vec<(u32, Span)>,
    /// In order of their ends, so inner ones first.
    pub(crate) handlers: Vec<Handler>,

    pub(crate) constants: Vec<Value>,
    pub(crate) names: Vec<Name>,
    /// The name in each place that uses a named property, and in each that uses a private one.
    pub(crate) properties: Vec<PropertyKey>,
    pub(crate) privates: Vec<Name>,
    pub(crate) functions: Vec<Rc<Code>>,
    pub(crate) classes: Vec<ClassTemplate>,
    pub(crate) templates: Vec<TemplateSite>,
    pub(crate) statements: Vec<StatementSite>,
    pub(crate) sites: Vec<Site>,
    pub(crate) mentions: Mentions,
    pub(crate) declarations: Box<TopLevelDeclarations>,

    /// The shape that each closure of this code starts with.
    pub(crate) function_shape: OnceCell<Rc<Shape>>,
    pub(crate) charge: Charge,
}

/// What a call must set up before the first instruction.
#[derive(Default)]
pub(crate) struct Entry {
    pub(crate) parameter_count: u16,
    /// Whether anything can tell what `this` is.
    pub(crate) binds_this: bool,
    /// Whether an arguments object or a rest parameter needs the whole list.
    pub(crate) keeps_arguments: bool,
    /// For a mapped arguments object: each parameter, or `None` if a later one has its name.
    pub(crate) mapped_parameters: Option<Box<[Option<Name>]>>,
}

/// Where a throw between `start` and `end` goes.
#[derive(Clone, Copy)]
pub(crate) struct Handler {
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) target: Label,
    pub(crate) exception: Register,
    /// How many records the context has entered at the target.
    pub(crate) scope_depth: u16,
    /// How many compiled operations are open there, in code that announces them.
    pub(crate) operation_depth: u32,
    /// How many places further on the next handler is that starts earlier.
    pub(crate) to_earlier: u32,
}

/// What a function's own code, or an arrow function or a direct eval in it, may ask its record for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mentions {
    pub(crate) this: bool,
    pub(crate) arguments: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct StatementSite {
    pub(crate) production: &'static str,
    pub(crate) span: Span,
    /// Whether it does nothing itself when it is reached, as a block and a hoisted declaration do.
    pub(crate) is_idle: bool,
    pub(crate) is_loop: bool,
    /// Whether it is the body of a loop.
    pub(crate) is_turn: bool,
}

pub(crate) struct ClassTemplate {
    pub(crate) span: Span,
    pub(crate) name: Name,
    /// The register with the key that it is named after, if `name` could not be known.
    pub(crate) computed_name: Option<Register>,
    pub(crate) has_heritage: bool,
    pub(crate) constructor: Option<FunctionIndex>,
    pub(crate) private_names: Vec<Name>,
}

pub(crate) struct TemplateSite {
    /// Where the template starts, which identifies it within its source.
    pub(crate) offset: u32,
    pub(crate) cooked: Vec<Option<JsString>>,
    pub(crate) raw: Vec<JsString>,
}

/// What a script or eval declares. Where these bindings can go is known only when it runs.
#[derive(Default)]
pub(crate) struct TopLevelDeclarations {
    /// Each name of a `let`, `const` or `class`, and whether it is constant.
    pub(crate) lexical: Vec<(DeclaredName, bool)>,
    /// The names of `var` declarations that are not also functions, each once.
    pub(crate) variables: Vec<DeclaredName>,
    /// The last function of each name.
    pub(crate) functions: Vec<(DeclaredName, FunctionIndex)>,
    /// The functions in blocks that Annex B may also bind as a `var`.
    pub(crate) block_functions: Vec<DeclaredName>,
}

pub(crate) struct DeclaredName {
    pub(crate) name: Name,
    pub(crate) offset: u32,
}

impl TopLevelDeclarations {
    /// VarDeclaredNames.
    pub(crate) fn variable_names(&self) -> impl Iterator<Item = &DeclaredName> {
        self.functions.iter().map(|(declared, _)| declared).chain(&self.variables)
    }
}

impl Code {
    /// Code with no instructions yet.
    pub(crate) fn new(
        source: Rc<Source>,
        span: Span,
        name: Name,
        role: Role,
        kind: FunctionKind,
        strict: Strictness,
    ) -> Code {
        Code {
            source,
            span,
            name,
            length: 0,
            role,
            kind,
            strict,
            wraps_file: false,
            mode: Mode::Literal,
            instructions: RefCell::default(),
            offsets: Vec::new(),
            quotes: Vec::new(),
            handlers: Vec::new(),
            register_count: 0,
            entry: Entry::default(),
            constants: Vec::new(),
            names: Vec::new(),
            properties: Vec::new(),
            privates: Vec::new(),
            functions: Vec::new(),
            classes: Vec::new(),
            templates: Vec::new(),
            statements: Vec::new(),
            sites: Vec::new(),
            mentions: Mentions::default(),
            declarations: Box::default(),
            function_shape: OnceCell::new(),
            notes: CodeNotes::default(),
            charge: Charge::default(),
        }
    }

    #[inline]
    pub(crate) fn instruction(&self, index: usize) -> Instruction {
        self.instructions.borrow()[index]
    }

    /// Each instruction as it is now, with where in the source it comes from.
    pub(crate) fn placed_instructions(&self) -> impl Iterator<Item = (Instruction, u32)> {
        self.offsets.iter().enumerate().map(|(index, &offset)| (self.instruction(index), offset))
    }

    /// The innermost handler for the instruction before `pc`.
    pub(crate) fn handler_at(&self, pc: u32) -> Option<Handler> {
        let mut place = self.handlers.partition_point(|handler| handler.end < pc);
        while self.handlers.get(place)?.start >= pc {
            place += self.handlers[place].to_earlier as usize;
        }
        Some(self.handlers[place])
    }

    /// Fills in [`Handler::to_earlier`].
    pub(crate) fn link_handlers(&mut self) {
        for place in (0..self.handlers.len()).rev() {
            let mut earlier = place + 1;
            while let Some(next) = self.handlers.get(earlier).filter(|next| next.start >= self.handlers[place].start) {
                earlier += next.to_earlier as usize;
            }
            self.handlers[place].to_earlier = (earlier - place) as u32;
        }
    }

    /// Where its body starts, if that is an expression: an arrow function's, or a field's initializer.
    pub(crate) fn expression_body(&self) -> Option<u32> {
        match self.role {
            Role::FieldInitializer => Some(self.span.start),
            // The return that ends it stands at the start of an expression, and at the closing brace of a block.
            Role::Arrow => {
                self.offsets.last().copied().filter(|&at| !self.source.text()[at as usize..].starts_with('}'))
            }
            _ => None,
        }
    }

    /// Whether it is all of a source, and not a function in one.
    pub(crate) fn is_whole_source(&self) -> bool {
        self.wraps_file || matches!(self.role, Role::Script | Role::Module | Role::Eval)
    }

    /// Whether a statement starts on this line, in it or in a function inside it.
    pub(crate) fn has_statement_on(&self, line: u32) -> bool {
        let mut unvisited = vec![self];
        while let Some(code) = unvisited.pop() {
            if code.statements.iter().any(|it| code.source.position(it.span.start).line == line) {
                return true;
            }
            unvisited.extend(code.functions.iter().map(Rc::as_ref));
        }
        false
    }

    /// The source text that an error of the instruction at `index` quotes, if it is short enough.
    pub(crate) fn quoted_text(&self, index: u32) -> Option<&str> {
        let found = self.quotes.binary_search_by_key(&index, |(at, _)| *at).ok()?;
        Some(&self.source.text()[self.quotes[found].1.range()])
            .filter(|text| text.len() <= 60 && !text.contains(['\n', '\r']))
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        if !self.functions.is_empty() {
            crate::ground::native_stack::drop_shallowly(std::mem::take(&mut self.functions));
        }
    }
}
