//! From a pattern's tree to its program (22.2.2).

mod analysis;
mod atoms;
mod char_set;
mod repeat;

use self::char_set::word_characters;
use super::Flags;
use super::error::{Mistake, RegExpError};
use super::program::{Address, Instruction, Program, Register};
use super::syntax::tree::{Assertion, Direction, Node, Pattern};

/// A short pattern can name large sets many times over.
const MAX_PROGRAM_BYTES: usize = 256 << 20;

type Compiled<T = ()> = Result<T, RegExpError>;

struct Compiler<'a> {
    pattern: &'a Pattern,
    instructions: Vec<Instruction>,
    register_count: usize,
    bytes: usize,
}

/// <https://tc39.es/ecma262/#sec-compilepattern>
#[doc(alias = "CompilePattern")]
pub(super) fn compile_pattern(pattern: &Pattern, flags: Flags) -> Compiled<Program> {
    let register_count = 2 * (pattern.capturing_groups_count as usize + 1);
    let mut compiler = Compiler { pattern, instructions: Vec::new(), register_count, bytes: 0 };
    compiler.subpattern(&pattern.body, flags, Direction::Forward)?;
    compiler.emit(Instruction::Accept)?;
    let Compiler { mut instructions, register_count, .. } = compiler;
    let filters = analysis::filters(&instructions);
    analysis::mark_possessive_runs(&mut instructions, &filters);
    let (opening, first_units) = (analysis::opening(&instructions), filters[0].few_units());
    Ok(Program { opening, first_units, instructions, filters, register_count, flags })
}

impl Compiler<'_> {
    fn emit(&mut self, instruction: Instruction) -> Compiled {
        self.bytes += instruction.size();
        self.instructions.push(instruction);
        if self.bytes > MAX_PROGRAM_BYTES {
            Err(Mistake::TooLarge("needs more than 256 MiB when compiled").into())
        } else {
            Ok(())
        }
    }

    /// Leaves room for an instruction whose target is not known yet.
    fn reserve(&mut self) -> Compiled<Address> {
        let address = self.here();
        self.emit(Instruction::Accept).map(|()| address)
    }

    fn fill(&mut self, reserved: Address, instruction: Instruction) {
        self.instructions[reserved as usize] = instruction;
    }

    /// The address of the next instruction.
    fn here(&self) -> Address {
        self.instructions.len() as Address
    }

    fn new_registers(&mut self, count: usize) -> Register {
        self.register_count += count;
        (self.register_count - count) as Register
    }

    /// <https://tc39.es/ecma262/#sec-compilesubpattern>
    #[doc(alias = "CompileSubpattern", alias = "CompileAtom")]
    fn subpattern(&mut self, node: &Node, flags: Flags, direction: Direction) -> Compiled {
        match node {
            Node::Character(_) | Node::Dot => self.character_set_matcher(atoms::characters(node, flags), direction),
            Node::Class(class) => self.class(class, flags, direction),
            Node::Disjunction(_) if atoms::is_one_character(node) => {
                self.character_set_matcher(atoms::characters(node, flags), direction)
            }
            Node::Disjunction(alternatives) => {
                self.match_alternatives(alternatives, |this, node| this.subpattern(node, flags, direction))
            }
            Node::Alternative(terms) => self.match_sequence(terms, flags, direction),
            &Node::Assertion(assertion) => self.assertion(assertion, flags),
            &Node::Lookaround { direction, negated, ref body } => self.lookaround(body, negated, flags, direction),
            Node::Quantified { atom, quantifier, groups } => {
                self.repeat_matcher(atom, *quantifier, groups, flags, direction)
            }
            Node::CapturingGroup { number, body } => self.capturing_group(*number, body, flags, direction),
            Node::ModifiedGroup { add, remove, body } => {
                self.subpattern(body, flags.update_modifiers(*add, *remove), direction)
            }
            &Node::Backreference(number) => {
                self.emit(Instruction::Backreference { groups: [number].into(), flags, direction })
            }
            Node::NamedBackreference(name) => {
                let groups = self.pattern.named_groups[name].clone();
                self.emit(Instruction::Backreference { groups, flags, direction })
            }
        }
    }

    /// <https://tc39.es/ecma262/#sec-matchtwoalternatives>
    #[doc(alias = "MatchTwoAlternatives")]
    fn match_alternatives<T>(
        &mut self,
        alternatives: impl IntoIterator<Item = T>,
        compile: impl Fn(&mut Self, T) -> Compiled,
    ) -> Compiled {
        let mut exits = Vec::new();
        let mut alternatives = alternatives.into_iter().peekable();
        while let Some(alternative) = alternatives.next() {
            let fork = alternatives.peek().map(|_| self.reserve()).transpose()?;
            compile(self, alternative)?;
            if let Some(fork) = fork {
                exits.push(self.reserve()?);
                self.fill(fork, Instruction::Fork { first: fork + 1, second: self.here() });
            }
        }
        exits.into_iter().for_each(|exit| self.fill(exit, Instruction::Jump(self.here())));
        Ok(())
    }

    /// <https://tc39.es/ecma262/#sec-matchsequence>
    /// <https://tc39.es/ecma262/#sec-emptymatcher>
    #[doc(alias = "MatchSequence")]
    fn match_sequence(&mut self, terms: &[Node], flags: Flags, direction: Direction) -> Compiled {
        if direction == Direction::Backward {
            return terms.iter().rev().try_for_each(|term| self.subpattern(term, flags, direction));
        }
        let literal = |term: &Node| match *term {
            Node::Character(character) if !flags.ignore_case() => char::from_u32(character),
            _ => None,
        };
        for terms in terms.chunk_by(|left, right| literal(left).is_some() && literal(right).is_some()) {
            match terms {
                [term] => self.subpattern(term, flags, direction)?,
                _ => self.literal(terms.iter().filter_map(literal))?,
            }
        }
        Ok(())
    }

    /// <https://tc39.es/ecma262/#sec-compileassertion>
    #[doc(alias = "CompileAssertion")]
    fn assertion(&mut self, assertion: Assertion, flags: Flags) -> Compiled {
        let boundary = |negated| Instruction::WordBoundary { word_characters: word_characters(flags).into(), negated };
        self.emit(match assertion {
            Assertion::Start if flags.multiline() => Instruction::LineStart,
            Assertion::Start => Instruction::InputStart,
            Assertion::End if flags.multiline() => Instruction::LineEnd,
            Assertion::End => Instruction::InputEnd,
            Assertion::WordBoundary => boundary(false),
            Assertion::NotWordBoundary => boundary(true),
        })
    }

    /// <https://tc39.es/ecma262/#sec-compileassertion>
    fn lookaround(&mut self, body: &Node, negated: bool, flags: Flags, direction: Direction) -> Compiled {
        let saved = self.new_registers(2);
        let entry = self.reserve()?;
        self.subpattern(body, flags, direction)?;
        self.emit(Instruction::LookaroundMatched { saved, negated })?;
        self.fill(entry, Instruction::Lookaround { saved, negated, exit: self.here() });
        Ok(())
    }

    /// A group is undefined whenever it is entered, and stays so until both of its ends are saved.
    fn capturing_group(&mut self, number: u32, body: &Node, flags: Flags, direction: Direction) -> Compiled {
        let (start, end) = (2 * number, 2 * number + 1);
        let (entered, left) = if direction == Direction::Forward { (start, end) } else { (end, start) };
        self.emit(Instruction::SavePosition(entered))?;
        self.subpattern(body, flags, direction)?;
        self.emit(Instruction::SavePosition(left))
    }
}
