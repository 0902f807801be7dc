//! Builds groups, and checks their names and modifiers.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::source::Source;
use super::terms::Builder;
use super::tree::Node;
use super::{Pair, Parsed, Rule, next, optional};
use crate::ground::regexp::Flags;
use crate::ground::regexp::error::Mistake;
use crate::ground::regexp::unicode::is_identifier;

/// What is known of the capturing groups to the left of the builder's position.
#[derive(Default)]
pub(super) struct Groups<'a> {
    count: u32,
    named: FxHashMap<String, Vec<u32>>,
    references: Vec<(String, Pair<'a>)>,
    /// For each enclosing disjunction, the groups of its earlier alternatives.
    pub excluded: Vec<Range<u32>>,
}

impl Groups<'_> {
    /// One more than CountLeftCapturingParensBefore.
    ///
    /// <https://tc39.es/ecma262/#sec-countleftcapturingparensbefore>
    #[doc(alias = "CountLeftCapturingParensBefore")]
    pub(super) fn next_number(&self) -> u32 {
        self.count + 1
    }

    /// Whether a match could use both an earlier group and one at the builder's position.
    ///
    /// <https://tc39.es/ecma262/#sec-mightbothparticipate>
    #[doc(alias = "MightBothParticipate")]
    fn might_both_participate(&self, earlier: u32) -> bool {
        !self.excluded.iter().any(|groups| groups.contains(&earlier))
    }

    /// Checks the references by name, which may come before their groups.
    ///
    /// <https://tc39.es/ecma262/#sec-groupspecifiersthatmatch>
    pub(super) fn finish(self, source: &Source) -> Parsed<FxHashMap<String, Rc<[u32]>>> {
        match self.references.into_iter().find(|(name, _)| !self.named.contains_key(name)) {
            Some((name, place)) => Err(source.error(Mistake::NoSuchGroup(name), &place)),
            None => Ok(self.named.into_iter().map(|(name, numbers)| (name, numbers.into())).collect()),
        }
    }
}

impl<'a> Builder<'a> {
    pub(super) fn capturing_group(&mut self, pair: Pair<'a>) -> Parsed<Node> {
        let number = self.groups.next_number();
        self.groups.count = number;
        let mut parts = pair.into_inner();
        if let Some(group_name) = optional(&mut parts, Rule::GroupName) {
            let name = self.capturing_group_name(&group_name)?;
            // The namesakes exclude each other, so whatever excludes the last excludes them all.
            let namesake = self.groups.named.get(&name).and_then(|numbers| numbers.last());
            if namesake.is_some_and(|&earlier| self.groups.might_both_participate(earlier)) {
                return Err(self.source.error(Mistake::DuplicateGroupName(name), &group_name));
            }
            self.groups.named.entry(name).or_default().push(number);
        }
        Ok(Node::CapturingGroup { number, body: Box::new(self.disjunction(next(&mut parts))?) })
    }

    pub(super) fn modified_group(&mut self, pair: Pair<'a>) -> Parsed<Node> {
        if pair.as_str().starts_with("(?-:") {
            return Err(self.source.error(Mistake::NoModifiers, &pair));
        }
        let mut parts = pair.into_inner();
        let [mut seen, mut add, mut remove] = [Flags::default(); 3];
        for flags in [&mut add, &mut remove] {
            let Some(modifiers) = optional(&mut parts, Rule::Modifiers) else { break };
            for letter in modifiers.as_str().chars() {
                if !seen.insert(letter) {
                    return Err(self.source.error(Mistake::RepeatedModifier(letter), &modifiers));
                }
                flags.insert(letter);
            }
        }
        Ok(Node::ModifiedGroup { add, remove, body: Box::new(self.disjunction(next(&mut parts))?) })
    }

    pub(super) fn named_reference(&mut self, pair: Pair<'a>) -> Parsed<Node> {
        let group_name = next(&mut pair.into_inner());
        let name = self.capturing_group_name(&group_name)?;
        self.groups.references.push((name.clone(), group_name));
        Ok(Node::NamedBackreference(name))
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-capturinggroupname>
    /// <https://tc39.es/ecma262/#sec-regexpidentifiercodepoints>
    /// <https://tc39.es/ecma262/#sec-regexpidentifiercodepoint>
    #[doc(alias = "CapturingGroupName", alias = "RegExpIdentifierCodePoints")]
    fn capturing_group_name(&self, pair: &Pair<'a>) -> Parsed<String> {
        let invalid = || self.source.error(Mistake::InvalidGroupName, pair);
        let mut name = String::new();
        for part in pair.clone().into_inner() {
            if part.as_rule() != Rule::NameCharacters {
                name.push(char::from_u32(self.source.character_value(&part)?).ok_or_else(invalid)?);
            } else if self.flags.has_either_unicode_flag() {
                // What the source put in place of a lone surrogate is no identifier character either.
                name.push_str(part.as_str());
            } else {
                let units: Vec<u16> = self.source.characters(&part).map(|unit| unit as u16).collect();
                name.push_str(&String::from_utf16(&units).map_err(|_| invalid())?);
            }
        }
        if is_identifier(&name) { Ok(name) } else { Err(invalid()) }
    }
}
