//! Compiles the atoms that consume characters.

use super::char_set::{CharSet, all_characters, character_complement, compile_character_class, union};
use super::{Compiled, Compiler};
use crate::ground::regexp::Flags;
use crate::ground::regexp::character_set::CharacterSet;
use crate::ground::regexp::program::Instruction;
use crate::ground::regexp::syntax::tree::{Class, Direction, Node};
use crate::ground::regexp::unicode::{LINE_TERMINATORS, with_case_variants};

/// Whether `node` always consumes one character and captures nothing, as `(?:.|\n)` does.
pub(super) fn is_one_character(node: &Node) -> bool {
    match node {
        Node::Character(_) | Node::Dot => true,
        Node::Class(class) => !class.may_contain_strings(),
        Node::Disjunction(alternatives) => alternatives.iter().all(is_one_character),
        Node::ModifiedGroup { body, .. } => is_one_character(body),
        _ => false,
    }
}

/// What `node` matches, given that it [`is_one_character`].
pub(super) fn characters(node: &Node, flags: Flags) -> CharacterSet {
    match node {
        &Node::Character(character) => with_case_variants(flags, CharacterSet::of([character])),
        Node::Dot if flags.dot_all() => all_characters(flags),
        Node::Dot => character_complement(flags, &CharacterSet::of(LINE_TERMINATORS)),
        Node::Class(class) => compile_character_class(class, flags).singles,
        Node::Disjunction(nodes) => union(nodes.iter().map(|node| characters(node, flags).into())).singles,
        Node::ModifiedGroup { add, remove, body } => characters(body, flags.update_modifiers(*add, *remove)),
        _ => unreachable!("this node is not one character"),
    }
}

impl Compiler<'_> {
    /// The set has been inverted and closed under Canonicalize already.
    ///
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-charactersetmatcher-abstract-operation>
    #[doc(alias = "CharacterSetMatcher")]
    pub(super) fn character_set_matcher(&mut self, set: CharacterSet, direction: Direction) -> Compiled {
        match set.only().and_then(char::from_u32) {
            Some(character) if direction == Direction::Forward => self.literal([character]),
            _ => self.emit(Instruction::Set(Box::new(set), direction)),
        }
    }

    /// A `char` is no surrogate, so a literal cannot match half of a pair.
    pub(super) fn literal(&mut self, characters: impl IntoIterator<Item = char>) -> Compiled {
        let mut units = Vec::new();
        characters.into_iter().for_each(|character| units.extend_from_slice(character.encode_utf16(&mut [0; 2])));
        self.emit(Instruction::Literal(units.into()))
    }

    /// <https://tc39.es/ecma262/#sec-compileatom>
    pub(super) fn class(&mut self, class: &Class, flags: Flags, direction: Direction) -> Compiled {
        let CharSet { singles, strings } = compile_character_class(class, flags);
        if strings.is_empty() {
            return self.character_set_matcher(singles, direction);
        }
        let has_empty = strings.first().is_some_and(Vec::is_empty);
        let mut strings: Box<[Vec<u32>]> = strings.into_iter().filter(|string| !string.is_empty()).collect();
        if direction == Direction::Backward {
            strings.iter_mut().for_each(|string| string.reverse());
            strings.sort_unstable();
        }
        let longer = Instruction::Strings { strings, flags, direction };
        let matchers = [Some(longer), Some(Instruction::Set(Box::new(singles), direction))];
        let empty = has_empty.then_some(None);
        self.match_alternatives(matchers.into_iter().chain(empty), |this, matcher| {
            matcher.map_or(Ok(()), |instruction| this.emit(instruction))
        })
    }
}
