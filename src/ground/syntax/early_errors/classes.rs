//! Classes and private names (15.7.1).

use rustc_hash::FxHashMap;

use super::functions::Role;
use super::{Checker, Context};
use crate::ground::syntax::error::{Result, fail};
use crate::ground::syntax::tree::{
    Class, ClassElement, ClassElementKind, FunctionKind, Identifier, MethodKind, PropertyName,
};
use crate::ground::text::Name;

impl Checker<'_> {
    /// <https://tc39.es/ecma262/#sec-class-definitions-static-semantics-early-errors>
    /// <https://tc39.es/ecma262/#sec-static-semantics-prototypepropertynamelist>
    pub(super) fn class(&mut self, class: &Class) -> Result<()> {
        self.with_context(Context { strict: true, ..self.context }, |checker| {
            class.name.iter().try_for_each(|name| checker.written_name(name))?;
            checker.expressions(&class.heritage)?;
            let mut constructors = class.elements.iter().filter_map(|element| match &element.kind {
                ClassElementKind::Constructor(method) => Some(method),
                _ => None,
            });
            if let Some(second) = constructors.nth(1) {
                return fail(second.key.span(), "a class can have only one constructor");
            }
            let private_names = private_bound_identifiers(class)?;
            for name in &private_names {
                *checker.private_names.entry(name.clone()).or_default() += 1;
            }
            class.elements.iter().try_for_each(|element| checker.class_element(element, class))?;
            for name in private_names {
                checker.private_names.entry(name).and_modify(|count| *count -= 1);
            }
            Ok(())
        })
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-allprivateidentifiersvalid>
    #[doc(alias = "AllPrivateIdentifiersValid")]
    pub(super) fn private_reference(&self, Identifier { span, name }: &Identifier) -> Result<()> {
        match self.private_names.get(name) {
            Some(1..) => Ok(()),
            _ => fail(*span, format!("no enclosing class declares the private name `{name}`")),
        }
    }

    /// <https://tc39.es/ecma262/#sec-static-semantics-specialmethod>
    fn class_element(&mut self, element: &ClassElement, class: &Class) -> Result<()> {
        let initializer_context = |place| Context {
            unsuspendable: Some(place),
            has_return: false,
            allows_new_target: true,
            allows_super_property: true,
            allows_super_call: false,
            forbids_arguments: true,
            ..self.context
        };
        match &element.kind {
            ClassElementKind::Constructor(method) => {
                if method.kind != MethodKind::Method || method.function.kind != FunctionKind::Normal {
                    return fail(method.key.span(), "a constructor cannot be a getter, a setter, async or a generator");
                }
                self.method(method, if class.heritage.is_some() { Role::DerivedConstructor } else { Role::Method })
            }
            ClassElementKind::Method(method) => {
                self.element_key(&method.key, element)?;
                self.method(method, Role::Method)
            }
            ClassElementKind::Field { key, .. } if key.is("constructor") => {
                fail(key.span(), "a field cannot be named `constructor`")
            }
            ClassElementKind::Field { key, initializer } => {
                let context = initializer_context("a field initializer");
                self.element_key(key, element)?;
                self.with_context(context, |checker| checker.expressions(initializer))
            }
            ClassElementKind::StaticBlock(body) => {
                let context = Context { has_yield: false, has_await: true, ..initializer_context("a static block") };
                self.in_body(context, |checker| checker.top_level(body))
            }
        }
    }

    fn element_key(&mut self, key: &PropertyName, element: &ClassElement) -> Result<()> {
        match key {
            PropertyName::Private(Identifier { span, name }) if *name == "#constructor" => {
                fail(*span, "a private member cannot be named `#constructor`")
            }
            PropertyName::Private(_) => Ok(()),
            _ if element.is_static && key.is("prototype") => {
                fail(key.span(), "a static member cannot be named `prototype`")
            }
            _ => self.public_key(key),
        }
    }
}

/// Only a getter and a setter that are both static, or both not, may share a name.
///
/// <https://tc39.es/ecma262/#sec-static-semantics-privateboundidentifiers>
#[doc(alias = "PrivateBoundIdentifiers")]
fn private_bound_identifiers(class: &Class) -> Result<Vec<Name>> {
    let mut vacancies = FxHashMap::default();
    for element in &class.elements {
        let (key, kind) = match &element.kind {
            ClassElementKind::Method(method) => (&method.key, method.kind),
            ClassElementKind::Field { key, .. } => (key, MethodKind::Method),
            _ => continue,
        };
        let PropertyName::Private(Identifier { span, name }) = key else { continue };
        let partner = match kind {
            MethodKind::Getter => Some((MethodKind::Setter, element.is_static)),
            MethodKind::Setter => Some((MethodKind::Getter, element.is_static)),
            MethodKind::Method => None,
        };
        let vacancy = match vacancies.get(name) {
            None => partner,
            Some(&vacancy) if vacancy == Some((kind, element.is_static)) => None,
            Some(_) => return fail(*span, format!("`{name}` has already been declared")),
        };
        vacancies.insert(name.clone(), vacancy);
    }
    Ok(vacancies.into_keys().collect())
}
