//! A parsed pattern. A character is a `u32`, since it may be a surrogate.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ground::regexp::Flags;
use crate::ground::regexp::unicode::Property;

/// The maximum of `*`. Any greater count means the same, since no input is that long.
pub(crate) const UNBOUNDED: u32 = u32::MAX;

pub(crate) struct Pattern {
    pub body: Node,
    pub capturing_groups_count: u32,
    /// The numbers of the groups that have each name.
    pub named_groups: FxHashMap<String, Rc<[u32]>>,
}

pub(crate) enum Node {
    Disjunction(Vec<Node>),
    Alternative(Vec<Node>),
    Assertion(Assertion),
    Lookaround { direction: Direction, negated: bool, body: Box<Node> },
    Quantified { atom: Box<Node>, quantifier: Quantifier, groups: Range<u32> },
    Character(u32),
    Dot,
    Class(Class),
    CapturingGroup { number: u32, body: Box<Node> },
    ModifiedGroup { add: Flags, remove: Flags, body: Box<Node> },
    Backreference(u32),
    NamedBackreference(String),
}

#[derive(Clone, Copy)]
pub(crate) enum Assertion {
    Start,
    End,
    WordBoundary,
    NotWordBoundary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Quantifier {
    pub min: u32,
    pub max: u32,
    pub greedy: bool,
}

/// A character class, or a part of one.
pub(crate) enum Class {
    Range(u32, u32),
    Digit,
    Space,
    Word,
    Property(Property),
    Strings(Vec<Vec<u32>>),
    /// `\D`, `\S`, `\W` or `\P{}`.
    Complement(Box<Class>),
    /// `[^ ]`, which differs from a complement when case is ignored.
    Inverted(Box<Class>),
    Union(Vec<Class>),
    Intersection(Box<Class>, Vec<Class>),
    Subtraction(Box<Class>, Vec<Class>),
}

impl Class {
    /// <https://tc39.es/ecma262/#sec-static-semantics-maycontainstrings>
    #[doc(alias = "MayContainStrings")]
    pub(crate) fn may_contain_strings(&self) -> bool {
        match self {
            Class::Property(property) => matches!(property, Property::OfStrings(_)),
            Class::Strings(strings) => strings.iter().any(|string| string.len() != 1),
            Class::Union(operands) => operands.iter().any(Class::may_contain_strings),
            Class::Intersection(first, others) => {
                first.may_contain_strings() && others.iter().all(Class::may_contain_strings)
            }
            Class::Subtraction(first, _) => first.may_contain_strings(),
            _ => false,
        }
    }
}
