//! Builds character classes and class escapes.

use pest::iterators::Pairs;

use super::terms::Builder;
use super::tree::Class;
use super::{Pair, Parsed, Rule, next, optional};
use crate::ground::regexp::error::Mistake;
use crate::ground::regexp::unicode::Property;

impl<'a> Builder<'a> {
    /// <https://tc39.es/ecma262/#sec-compileclasssetstring>
    pub(super) fn class(&self, pair: Pair<'a>) -> Parsed<Class> {
        match pair.as_rule() {
            Rule::CharacterClass => self.character_class(&pair),
            Rule::ClassRange | Rule::ClassSetRange => self.range(&pair),
            Rule::ClassLetter | Rule::PropertyEscape => self.character_class_escape(&pair),
            Rule::ClassStringDisjunction => {
                let string = |string: Pair<'a>| string.into_inner().map(|c| self.source.character_value(&c)).collect();
                pair.into_inner().map(string).collect::<Parsed<_>>().map(Class::Strings)
            }
            _ => self.source.character_value(&pair).map(|value| Class::Range(value, value)),
        }
    }

    fn operands(&self, pairs: Pairs<'a, Rule>) -> Parsed<Vec<Class>> {
        pairs.map(|pair| self.class(pair)).collect()
    }

    fn character_class(&self, pair: &Pair<'a>) -> Parsed<Class> {
        let mut parts = pair.clone().into_inner();
        let inverted = optional(&mut parts, Rule::Caret).is_some();
        let contents = match parts.clone().nth(1).map(|second| (second.as_rule(), second.into_inner())) {
            Some((Rule::ClassIntersection, others)) => {
                Class::Intersection(Box::new(self.class(next(&mut parts))?), self.operands(others)?)
            }
            Some((Rule::ClassSubtraction, others)) => {
                Class::Subtraction(Box::new(self.class(next(&mut parts))?), self.operands(others)?)
            }
            _ => Class::Union(self.operands(parts)?),
        };
        if inverted { self.negatable(contents, pair).map(Class::Inverted) } else { Ok(contents) }
    }

    fn negatable(&self, class: Class, place: &Pair<'a>) -> Parsed<Box<Class>> {
        if class.may_contain_strings() {
            return Err(self.source.error(Mistake::NegatedStrings, place));
        }
        Ok(Box::new(class))
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-characterrangeorunion-abstract-operation>
    /// <https://tc39.es/ecma262/#sec-patterns-static-semantics-is-character-class>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-characterrange-abstract-operation>
    /// <https://tc39.es/ecma262/#sec-patterns-static-semantics-is-character-class-annexb>
    #[doc(alias = "CharacterRange", alias = "CharacterRangeOrUnion")]
    fn range(&self, pair: &Pair<'a>) -> Parsed<Class> {
        let mut ends = pair.clone().into_inner();
        let first = self.class(next(&mut ends))?;
        let Some(last) = ends.next() else { return Ok(first) };
        match (first, self.class(last)?) {
            (Class::Range(first, _), Class::Range(last, _)) if first <= last => Ok(Class::Range(first, last)),
            (Class::Range(..), Class::Range(..)) => Err(self.source.error(Mistake::RangeOutOfOrder, pair)),
            _ if self.flags.has_either_unicode_flag() => Err(self.source.error(Mistake::ClassInRange, pair)),
            (first, last) => Ok(Class::Union(vec![first, Class::Range('-'.into(), '-'.into()), last])),
        }
    }

    fn character_class_escape(&self, pair: &Pair<'a>) -> Parsed<Class> {
        let letter = pair.as_str().as_bytes()[0];
        let class = match letter.to_ascii_lowercase() {
            b'd' => Class::Digit,
            b's' => Class::Space,
            b'w' => Class::Word,
            _ => Class::Property(self.property(&next(&mut pair.clone().into_inner()))?),
        };
        if letter.is_ascii_uppercase() { self.negatable(class, pair).map(Class::Complement) } else { Ok(class) }
    }

    fn property(&self, expression: &Pair<'a>) -> Parsed<Property> {
        let text = expression.as_str();
        let mistake = match Property::named(text) {
            Some(Property::OfStrings(_)) if !self.flags.unicode_sets() => Mistake::PropertyOfStrings(text.into()),
            Some(property) => return Ok(property),
            None => Mistake::UnknownProperty(text.into()),
        };
        Err(self.source.error(mistake, expression))
    }
}
