//! The names that a declaration, a pattern or a parameter list binds.

use super::Declaration;
use crate::ground::native_stack::with_room;
use crate::ground::syntax::tree::{Identifier, Parameters, Pattern, Span};
use crate::ground::text::name;

impl Declaration<'_> {
    /// The names declared, in source order. An anonymous default export declares `*default*`.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-boundnames>
    #[doc(alias = "BoundNames")]
    pub fn bound_names(self) -> Vec<Identifier> {
        let default = |span: Span| Identifier { span, name: name!("*default*") };
        match self {
            Declaration::Variables(variables) => {
                names_in(variables.declarators.iter().map(|declarator| &declarator.target))
            }
            Declaration::Function(function) => vec![function.name.clone().unwrap_or_else(|| default(function.span))],
            Declaration::Class(class) => vec![class.name.clone().unwrap_or_else(|| default(class.span))],
            Declaration::DefaultExpression(span) => vec![default(span)],
        }
    }
}

impl Parameters {
    /// The parameters' names, in source order and with any repeats.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-boundnames>
    #[doc(alias = "BoundNames")]
    pub fn bound_names(&self) -> Vec<Identifier> {
        names_in(self.targets())
    }

    pub(in crate::ground::syntax) fn targets(&self) -> impl Iterator<Item = &Pattern> {
        self.elements.iter().map(|element| &element.target).chain(self.rest.iter().map(|rest| &rest.target))
    }
}

impl Pattern {
    /// The names in a binding pattern, in source order and with any repeats.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-boundnames>
    #[doc(alias = "BoundNames")]
    pub fn bound_names(&self) -> Vec<Identifier> {
        names_in([self])
    }

    /// Calls `visit` with each of the bound names.
    pub(in crate::ground::syntax) fn each_bound_name<'a>(&'a self, visit: &mut impl FnMut(&'a Identifier)) {
        match self {
            Pattern::Identifier(identifier) => visit(identifier),
            Pattern::Expression(_) => {}
            Pattern::Array(array) => with_room(|| {
                array.elements.iter().flatten().for_each(|element| element.target.each_bound_name(visit));
                array.rest.iter().for_each(|rest| rest.target.each_bound_name(visit));
            }),
            Pattern::Object(object) => with_room(|| {
                object.properties.iter().for_each(|property| property.element.target.each_bound_name(visit));
                object.rest.iter().for_each(|rest| rest.target.each_bound_name(visit));
            }),
        }
    }
}

fn names_in<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> Vec<Identifier> {
    let mut names = Vec::new();
    for pattern in patterns {
        pattern.each_bound_name(&mut |name| names.push(name.clone()));
    }
    names
}
