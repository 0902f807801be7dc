//! A compiled pattern.

use std::ops::Range;
use std::rc::Rc;

use memchr::memmem::Finder;

use super::Flags;
use super::character_set::CharacterSet;
use super::filter::Filter;
use super::syntax::tree::{Direction, Quantifier};

/// The index of an instruction.
pub(super) type Address = u32;

/// The index of a number that the machine keeps. Capture `n` starts at register `2n` and ends at `2n + 1`.
pub(super) type Register = u32;

/// What a register holds while its capture is undefined.
pub(super) const UNSET: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Program {
    pub instructions: Vec<Instruction>,
    /// For each instruction, what may come next in the input if a match is to go on from there.
    pub filters: Vec<Filter>,
    pub register_count: usize,
    pub flags: Flags,
    pub opening: Opening,
    /// If there are so few, the code units with which a match can start.
    pub first_units: Option<[u8; 3]>,
}

/// An instruction either fails, which makes the machine backtrack, or goes on: by default, to the next one.
#[derive(Debug)]
#[repr(u8)]
pub(super) enum Instruction {
    /// Consumes these code units, forwards.
    Literal(Box<[u16]>),
    /// Consumes a member of the set.
    Set(Box<CharacterSet>, Direction),
    /// Consumes a quantified set, with at most one backtrack frame.
    Run(Box<Run>),
    /// Consumes one of these strings, longest first. They are canonical, sorted, and spelled in `direction`.
    Strings {
        strings: Box<[Vec<u32>]>,
        flags: Flags,
        direction: Direction,
    },
    /// Consumes the text of whichever of these groups has captured any.
    Backreference {
        groups: Rc<[u32]>,
        flags: Flags,
        direction: Direction,
    },

    InputStart,
    InputEnd,
    LineStart,
    LineEnd,
    WordBoundary {
        word_characters: Box<CharacterSet>,
        negated: bool,
    },
    /// Saves the height of the stack in `saved`, and the position in the register after it.
    Lookaround {
        saved: Register,
        negated: bool,
        exit: Address,
    },
    LookaroundMatched {
        saved: Register,
        negated: bool,
    },

    Fork {
        first: Address,
        second: Address,
    },
    Jump(Address),
    SavePosition(Register),
    ClearCaptures(Range<Register>),
    /// Fails at the saved position.
    RequireProgress(Register),
    ResetCount(Register),
    /// Chooses between the next instruction, which starts an iteration, and `exit`.
    Repeat {
        count: Register,
        quantifier: Quantifier,
        exit: Address,
    },
    /// Counts an iteration and goes back to `repeat`. Past `min`, fails if the iteration ends at its `start`.
    Iterated {
        count: Register,
        min: u32,
        start: Option<Register>,
        repeat: Address,
    },
    Accept,
}

#[derive(Debug)]
pub(super) struct Run {
    pub set: CharacterSet,
    pub quantifier: Quantifier,
    pub direction: Direction,
    /// What follows cannot start with a member of the set, so only the longest run can lead to a match.
    pub possessive: bool,
}

/// What a search can learn from how the program begins.
#[derive(Debug)]
pub(super) enum Opening {
    InputStart,
    /// Every match starts with this code unit, and in Latin-1 input with the finder's text.
    Literal(u16, Box<Finder<'static>>),
    /// The unbounded run at this address. If a match fails from its start, it fails from all over it.
    Run(Address),
    Other,
}

impl Instruction {
    /// About how many bytes this takes in a program.
    pub(super) fn size(&self) -> usize {
        let owned = match self {
            Instruction::Literal(units) => size_of_val(&**units),
            Instruction::Set(set, _) | Instruction::WordBoundary { word_characters: set, .. } => set.size(),
            Instruction::Run(run) => run.set.size(),
            Instruction::Strings { strings, .. } => {
                strings.iter().map(|string| size_of_val(string) + size_of_val(&**string)).sum()
            }
            _ => 0,
        };
        size_of::<Instruction>() + size_of::<Filter>() + owned
    }
}
