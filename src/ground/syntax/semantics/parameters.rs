//! The shape of a parameter list (15.1).

use crate::ground::native_stack::with_room;
use crate::ground::syntax::tree::{Element, Parameters, Pattern, PropertyName, Rest};

impl Parameters {
    /// Whether every parameter is a bare name.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-issimpleparameterlist>
    #[doc(alias = "IsSimpleParameterList")]
    pub fn is_simple(&self) -> bool {
        let is_bare =
            |element: &Element| matches!(element.target, Pattern::Identifier(_)) && element.initializer.is_none();
        self.rest.is_none() && self.elements.iter().all(is_bare)
    }

    /// Whether binding the parameters can run code of theirs: a default value or a computed key.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-containsexpression>
    #[doc(alias = "ContainsExpression")]
    pub fn contains_expression(&self) -> bool {
        self.elements.iter().any(Element::contains_expression) || self.rest.iter().any(Rest::contains_expression)
    }

    /// The function's `length`.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-expectedargumentcount>
    /// <https://tc39.es/ecma262/#sec-static-semantics-hasinitializer>
    #[doc(alias = "ExpectedArgumentCount")]
    pub fn expected_argument_count(&self) -> usize {
        self.elements.iter().take_while(|element| element.initializer.is_none()).count()
    }
}

impl Element {
    fn contains_expression(&self) -> bool {
        self.initializer.is_some() || self.target.contains_expression()
    }
}

impl Rest {
    fn contains_expression(&self) -> bool {
        self.target.contains_expression()
    }
}

impl Pattern {
    fn contains_expression(&self) -> bool {
        with_room(|| match self {
            Pattern::Identifier(_) => false,
            Pattern::Expression(_) => true,
            Pattern::Array(array) => {
                array.elements.iter().flatten().any(Element::contains_expression)
                    || array.rest.iter().any(Rest::contains_expression)
            }
            Pattern::Object(object) => object.properties.iter().any(|property| {
                matches!(property.key, PropertyName::Computed(_)) || property.element.contains_expression()
            }),
        })
    }
}
