//! Object literals that are made in one step.

use crate::ground::syntax::tree::{Expression, ExpressionKind, PropertyDefinition};
use crate::model::bytecode::{Instruction, Register};
use crate::model::compiler::{Compiler, Naming, append};
use crate::model::types::{Name, PropertyKey};
use crate::optimizer::LiteralIndex;
use crate::optimizer::caches::LiteralSite;

/// Each value waits in a register.
const MAX_PROPERTIES: usize = 24;
/// Nested literals must not use up the registers.
const MAX_FIRST_REGISTER: Register = 1024;

/// Nothing can reach the object while its values are evaluated, so they can all come first.
pub(crate) fn whole_object(compiler: &mut Compiler<'_>, properties: &[PropertyDefinition], to: Register) -> Option<()> {
    ((1..=MAX_PROPERTIES).contains(&properties.len()) && compiler.mark().register <= MAX_FIRST_REGISTER)
        .then_some(())?;
    let names = properties.iter().map(plain_name).collect::<Option<Vec<Name>>>()?;
    (1..names.len()).all(|at| !names[..at].contains(&names[at])).then_some(())?;
    compiler.with_temporaries(|compiler| {
        let first = compiler.mark().register;
        for (property, name) in properties.iter().zip(&names) {
            let register = compiler.temporary();
            match property {
                PropertyDefinition::Value { value, .. } => {
                    let naming = value.is_anonymous_function_definition().then(|| Naming::Known(name.clone()));
                    compiler.initializer(value, naming, register);
                }
                PropertyDefinition::Shorthand(it) => compiler
                    .expression(&Expression { span: it.span, kind: ExpressionKind::Identifier(it.clone()) }, register),
                PropertyDefinition::Method(_) | PropertyDefinition::Spread { .. } => {}
            }
        }
        let site = LiteralSite::new(names.into_iter().map(PropertyKey::Name).collect());
        let keys = LiteralIndex(append(&mut compiler.body.code.notes.literals, site));
        compiler.emit(Instruction::NewObjectWith { to, first, keys });
    });
    Some(())
}

fn plain_name(property: &PropertyDefinition) -> Option<Name> {
    match property {
        PropertyDefinition::Shorthand(identifier) => Some(identifier.name.clone()),
        PropertyDefinition::Value { key, .. } => Compiler::plain_name(key).filter(|name| *name != "__proto__"),
        PropertyDefinition::Method(_) | PropertyDefinition::Spread { .. } => None,
    }
}
