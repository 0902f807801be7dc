//! Building one body's instructions: registers, labels and tables.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Compiler;
use super::analysis::ScopeId;
use super::control::Control;
use crate::ground::syntax::tree::{FunctionKind, Span};
use crate::ground::syntax::{Source, SyntaxError};
use crate::model::bytecode::{
    Code, Constant, Count, FIRST_ARGUMENT, Instruction, Label, NameIndex, PrivateIndex, PropertyIndex, ReferenceSlot,
    Register, Role,
};
use crate::model::door::tell_optimizer;
use crate::model::environment::Strictness;
use crate::model::events::Op;
use crate::model::execution::Mode;
use crate::model::types::{Name, PropertyKey, Value, name};

/// Leaves room for the few registers that an instruction takes after the one that it names.
const MAX_REGISTERS: u16 = u16::MAX - 16;

/// A script, module, eval or function while it is being compiled.
pub(crate) struct Body {
    pub(crate) code: Code,
    /// The class code in a sloppy body is strict all the same.
    pub(crate) strict: Strictness,
    /// The scope of the VariableEnvironment.
    pub(super) variable_scope: ScopeId,
    /// What a `break`, `continue` or `return` from here would pass through, outermost first.
    pub(super) controls: Vec<Control>,
    /// How many records the context has entered at this point.
    pub(super) scope_depth: u16,
    /// How many compiled operations are open at this point.
    pub(super) operation_depth: u32,
    /// Holds the value of the last statement that had one, in a script or eval.
    pub(super) completion: Option<Register>,
    /// Where a nullish `?.` goes, for each optional chain that is open.
    pub(super) chain_ends: Vec<Label>,
    /// The calls that the current `return` has in tail position.
    pub(super) tail_calls: Vec<Span>,
    /// By where it starts, each function in a block that is also a `var` (B.3.2), with its place among them.
    pub(super) block_functions: FxHashMap<u32, u32>,
    /// Whether the next statement is the body of a loop.
    pub(super) is_turn_next: bool,
    /// Registers are taken and released like a stack.
    free: Mark,
    label_positions: Vec<u32>,
    /// Nothing before this instruction may be merged with what follows, since a jump may land here.
    last_label_position: usize,
    name_indices: FxHashMap<Name, NameIndex>,
}

/// The first register and the first reference slot that are free.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) register: Register,
    reference: u16,
}

/// Appends to one of the code's tables, and gives the index.
pub(crate) fn append<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    table.len() as u32 - 1
}

impl Body {
    pub(super) fn new(mut code: Code) -> Body {
        code.register_count = FIRST_ARGUMENT;
        Body {
            strict: code.strict,
            code,
            variable_scope: ScopeId::ROOT,
            controls: Vec::new(),
            scope_depth: 0,
            operation_depth: 0,
            completion: None,
            chain_ends: Vec::new(),
            is_turn_next: false,
            tail_calls: Vec::new(),
            block_functions: FxHashMap::default(),
            free: Mark { register: FIRST_ARGUMENT, reference: 0 },
            label_positions: Vec::new(),
            last_label_position: 0,
            name_indices: FxHashMap::default(),
        }
    }

    /// Stands outside the program, and gets no instructions.
    pub(super) fn outermost(source: &Rc<Source>) -> Body {
        Body::new(Code::new(
            source.clone(),
            Span::default(),
            name!(""),
            Role::Script,
            FunctionKind::Normal,
            Strictness::Sloppy,
        ))
    }

    fn finish(self) -> Rc<Code> {
        let mut code = self.code;
        code.instructions
            .get_mut()
            .iter_mut()
            .for_each(|instruction| instruction.resolve_labels(&self.label_positions));
        code.handlers.iter_mut().for_each(|handler| handler.target.0 = self.label_positions[handler.target.0 as usize]);
        code.link_handlers();
        code.instructions.get_mut().shrink_to_fit();
        code.offsets.shrink_to_fit();
        code.properties.shrink_to_fit();
        let per_instruction = size_of::<Instruction>() + size_of::<u32>();
        code.charge.set(
            size_of::<Code>()
                + code.offsets.len() * per_instruction
                + size_of_val(&*code.properties)
                + size_of_val(&*code.sites),
        );
        tell_optimizer!(compiling::finish(&mut code));
        Rc::new(code)
    }
}

impl Compiler<'_> {
    /// Compiles a nested body into `code`.
    pub(super) fn compile_body(&mut self, code: Code, compile: impl FnOnce(&mut Self)) -> Rc<Code> {
        let offset = std::mem::replace(&mut self.offset, code.span.start);
        let outer = std::mem::replace(&mut self.body, Body::new(code));
        self.body.code.mode = self.mode;
        crate::ground::native_stack::with_room(|| compile(self));
        self.offset = offset;
        std::mem::replace(&mut self.body, outer).finish()
    }

    /// The first pass makes the literal code, and notes what it finds. Only the optimizer asks for a second.
    pub(super) fn is_first_pass(&self) -> bool {
        self.mode == Mode::Literal
    }

    /// Makes the next instructions come from `offset`.
    pub(crate) fn at(&mut self, offset: u32) -> &mut Self {
        self.offset = offset;
        self
    }

    pub(crate) fn emit(&mut self, instruction: Instruction) {
        self.body.code.instructions.get_mut().push(instruction);
        self.body.code.offsets.push(self.offset);
    }

    /// Lets an error of the next instruction quote this part of the source.
    pub(super) fn quote_next(&mut self, span: Span) {
        let position = self.position();
        self.body.code.quotes.push((position, span));
    }

    /// Emits an instruction that serves only observers, who see only literal code.
    pub(super) fn emit_for_observers(&mut self, instruction: Instruction) {
        if self.is_first_pass() {
            self.emit(instruction);
        } else if self.is_observed && matches!(instruction, Instruction::Announce { op: Op::BeginExecution }) {
            self.emit(Instruction::Progress);
        }
    }

    pub(crate) fn copy(&mut self, to: Register, from: Register) {
        if to != from {
            self.emit(Instruction::Move { to, from });
        }
    }

    pub(crate) fn load_undefined(&mut self, to: Register) {
        let may_merge = self.body.code.offsets.len() > self.body.last_label_position;
        match self.body.code.instructions.get_mut().last_mut() {
            Some(Instruction::LoadUndefined { to: first, count })
                if may_merge && first.checked_add(count.0) == Some(to) =>
            {
                count.0 += 1
            }
            _ => self.emit(Instruction::LoadUndefined { to, count: Count(1) }),
        }
    }

    pub(crate) fn load(&mut self, to: Register, value: impl Into<Value>) {
        let instruction = match value.into() {
            Value::Integer(integer) if i32::try_from(integer).is_ok() => {
                Instruction::LoadInteger { to, value: integer as i32 }
            }
            Value::False => Instruction::LoadBoolean { to, value: false },
            Value::True => Instruction::LoadBoolean { to, value: true },
            value => Instruction::LoadConstant { to, constant: self.constant(value) },
        };
        self.emit(instruction);
    }

    pub(crate) fn constant(&mut self, value: Value) -> Constant {
        Constant(append(&mut self.body.code.constants, value))
    }

    /// The index of the next instruction.
    pub(crate) fn position(&self) -> u32 {
        self.body.code.offsets.len() as u32
    }

    pub(crate) fn new_label(&mut self) -> Label {
        Label(append(&mut self.body.label_positions, 0))
    }

    /// Makes `label` stand for the next instruction.
    pub(crate) fn place(&mut self, label: Label) {
        self.body.label_positions[label.0 as usize] = self.position();
        self.body.last_label_position = self.position() as usize;
    }

    pub(super) fn label_here(&mut self) -> Label {
        let label = self.new_label();
        self.place(label);
        label
    }

    pub(crate) fn jump(&mut self, target: Label) {
        self.emit(Instruction::Jump { target });
    }

    pub(crate) fn mark(&self) -> Mark {
        self.body.free
    }

    /// Runs `compile`, and then releases the registers that it took.
    pub(crate) fn with_temporaries<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.mark();
        let result = compile(self);
        self.body.free = mark;
        result
    }

    pub(crate) fn temporary(&mut self) -> Register {
        self.temporaries(1)
    }

    /// The first of `count` consecutive registers.
    pub(super) fn temporaries(&mut self, count: usize) -> Register {
        let first = self.body.free.register;
        match u16::try_from(usize::from(first) + count) {
            Ok(end) if end <= MAX_REGISTERS => self.body.free.register = end,
            _ => self.refuse(&format!("the function holds too many values at once: the limit is {MAX_REGISTERS}")),
        }
        self.body.code.register_count = self.body.code.register_count.max(self.body.free.register);
        first
    }

    pub(super) fn reference_slot(&mut self) -> ReferenceSlot {
        let slot = self.body.free.reference;
        self.body.free.reference = slot.saturating_add(1);
        ReferenceSlot(slot)
    }

    #[cold]
    pub(super) fn refuse(&mut self, message: &str) {
        let span = Span { start: self.offset, end: self.offset };
        self.error.get_or_insert_with(|| SyntaxError::new(span, message));
    }

    pub(crate) fn name_index(&mut self, name: &Name) -> NameIndex {
        let names = &mut self.body.code.names;
        *self.body.name_indices.entry(name.clone()).or_insert_with(|| NameIndex(append(names, name.clone())))
    }

    /// A site of its own for `name`, which must not be an array index.
    pub(crate) fn property_site(&mut self, name: &Name) -> PropertyIndex {
        PropertyIndex(append(&mut self.body.code.properties, PropertyKey::Name(name.clone())))
    }

    pub(super) fn private_site(&mut self, name: &Name) -> PrivateIndex {
        PrivateIndex(append(&mut self.body.code.privates, name.clone()))
    }
}
