//! Random sequences of record methods obey clause 9.1, on all five kinds of record and with no source text.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ref262::environment::{
    Deletable, Environment, IsWithEnvironment, new_declarative_environment, new_function_environment,
    new_global_environment, new_module_environment, new_object_environment,
};
use ref262::objects::Object;
use ref262::types::{Completion, Name};
use ref262::{Agent, Value};

use crate::programs::NAMES;
use crate::seeded;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Declarative,
    Object,
    Function,
    Global,
    Module,
}

/// A new record, and the object that backs it if it is of a kind that has one.
pub fn new_record(agent: &mut Agent, kind: Kind) -> (Environment, Object) {
    let object = Object::plain(agent);
    let record = match kind {
        Kind::Declarative => new_declarative_environment(agent, None),
        Kind::Object => new_object_environment(agent, object.clone(), IsWithEnvironment::Yes, None),
        Kind::Function => {
            let function = agent.create_function("f", 0, |_, _| Ok(Value::Undefined));
            new_function_environment(agent, &function, None)
        }
        Kind::Global => new_global_environment(agent, object.clone(), object.clone()),
        Kind::Module => new_module_environment(agent, agent.realm().global_environment().clone()),
    };
    (record, object)
}

/// The result as text, or the class of the error.
pub fn outcome<T: Into<Value>>(result: Completion<T>) -> String {
    match result {
        Ok(value) => value.into().to_string(),
        Err(abrupt) => abrupt.catch().unwrap().as_object().unwrap().constructor_name().unwrap().to_string(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    Has,
    Get,
    Set,
    Delete,
    CreateMutable,
    CreateImmutable,
    Initialize,
    CreateGlobalVar,
    CreateGlobalFunction,
    CanDeclareGlobalVar,
    CanDeclareGlobalFunction,
    HasLexicalDeclaration,
    HasRestrictedGlobalProperty,
    PreventExtensions,
}
use Method::*;

#[derive(Clone, Copy, Debug)]
struct Call {
    method: Method,
    name: &'static str,
    /// Strict or deletable, as the method needs.
    flag: bool,
    value: u8,
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    const COMMON: &[Method] = &[Has, Get, Set, Delete, CreateMutable, CreateImmutable, Initialize];
    const GLOBAL: &[Method] = &[
        CreateGlobalVar,
        CreateGlobalFunction,
        CanDeclareGlobalVar,
        CanDeclareGlobalFunction,
        HasLexicalDeclaration,
        HasRestrictedGlobalProperty,
    ];
    let method = prop_oneof![30 => select(COMMON), 15 => select(GLOBAL), 1 => Just(PreventExtensions)];
    let call = (method, select(&NAMES[..3]), any::<bool>(), any::<u8>());
    vec(call.prop_map(|(method, name, flag, value)| Call { method, name, flag, value }), 0..40)
}

fn perform(agent: &mut Agent, record: &Environment, object: &Object, call: Call) -> String {
    let (name, value, strict) = (&Name::from(call.name), Value::from(f64::from(call.value)), call.flag.into());
    let deletable = if call.flag { Deletable::Yes } else { Deletable::No };
    let done = |result: Completion<()>| outcome(result.map(|()| Value::Undefined));
    let global = || record.as_global().unwrap();
    match call.method {
        Has => outcome(record.has_binding(agent, name)),
        Get => outcome(record.get_binding_value(agent, name, strict)),
        Set => done(record.set_mutable_binding(agent, name, value, strict)),
        Delete => outcome(record.delete_binding(agent, name)),
        CreateMutable => done(record.create_mutable_binding(agent, name, deletable)),
        CreateImmutable => done(record.create_immutable_binding(agent, name, strict)),
        Initialize => done(record.initialize_binding(agent, name, value)),
        CreateGlobalVar => done(global().create_global_var_binding(agent, name, deletable)),
        CreateGlobalFunction => done(global().create_global_function_binding(agent, name, value, deletable)),
        CanDeclareGlobalVar => outcome(global().can_declare_global_var(agent, name)),
        CanDeclareGlobalFunction => outcome(global().can_declare_global_function(agent, name)),
        HasLexicalDeclaration => global().has_lexical_declaration(agent, name).to_string(),
        HasRestrictedGlobalProperty => outcome(global().has_restricted_global_property(agent, name)),
        PreventExtensions => outcome(object.prevent_extensions(agent)),
    }
}

#[derive(Clone, PartialEq, Debug)]
struct Slot {
    value: Option<String>,
    mutable: bool,
    /// Deletable if it is mutable, and otherwise strict.
    flag: bool,
}

#[derive(Default)]
struct Oracle {
    bindings: BTreeMap<&'static str, Slot>,
    /// Each property's value, and whether it is configurable.
    properties: BTreeMap<&'static str, (String, bool)>,
    is_closed: bool,
}

const DONE: &str = "undefined";

impl Oracle {
    /// `None` where the specification asserts that no such call is made.
    fn answer(&mut self, kind: Kind, call: Call) -> Option<String> {
        let is_bound = self.bindings.contains_key(call.name);
        match (kind, call.method) {
            (Kind::Object, Has | Get | Set | Delete | CreateMutable | Initialize | PreventExtensions) => {
                self.object(call)
            }
            (Kind::Object, _) | (Kind::Module, Delete) => None,
            (Kind::Global, CreateMutable | CreateImmutable) if is_bound => Some("TypeError".to_owned()),
            (Kind::Global, CreateMutable | CreateImmutable) => self.declarative(call),
            (Kind::Global, HasLexicalDeclaration) => Some(is_bound.to_string()),
            (Kind::Global, Has | Get | Set | Delete | Initialize) if is_bound => self.declarative(call),
            (Kind::Global, _) => self.object(call),
            _ => self.declarative(call),
        }
    }

    fn declarative(&mut self, Call { method, name, flag, value }: Call) -> Option<String> {
        let (value, slot) = (Some(value.to_string()), self.bindings.get(name).cloned());
        let (answer, after) = match (method, slot.clone()) {
            (Has, _) => return Some(slot.is_some().to_string()),
            (Get, Some(slot)) => return slot.value.or(Some("ReferenceError".to_owned())),
            (CreateMutable | CreateImmutable, None) => {
                (DONE, Some(Slot { value: None, mutable: method == CreateMutable, flag }))
            }
            (Initialize, Some(slot @ Slot { value: None, .. })) => (DONE, Some(Slot { value, ..slot })),
            (Set, None) if !flag => (DONE, Some(Slot { value, mutable: true, flag: true })),
            (Set, None | Some(Slot { value: None, .. })) => ("ReferenceError", slot),
            (Set, Some(slot)) if slot.mutable => (DONE, Some(Slot { value, ..slot })),
            (Set, Some(constant)) => (if flag || constant.flag { "TypeError" } else { DONE }, slot),
            (Delete, Some(Slot { mutable: true, flag: true, .. })) => ("true", None),
            (Delete, Some(_)) => ("false", slot),
            _ => return None,
        };
        self.bindings.remove(name);
        self.bindings.extend(after.map(|slot| (name, slot)));
        Some(answer.to_owned())
    }

    fn object(&mut self, Call { method, name, flag, value }: Call) -> Option<String> {
        let (value, property) = (value.to_string(), self.properties.get(name).cloned());
        let (exists, is_fixed) = (property.is_some(), matches!(property, Some((_, false))));
        let has_room = exists || !self.is_closed;
        let (answer, after) = match method {
            Has => return Some(exists.to_string()),
            HasRestrictedGlobalProperty => return Some(is_fixed.to_string()),
            CanDeclareGlobalVar | CanDeclareGlobalFunction => return Some(has_room.to_string()),
            PreventExtensions => {
                self.is_closed = true;
                ("true", property)
            }
            Get | Set if flag && !exists => ("ReferenceError", None),
            Get => return Some(property.map_or(DONE.to_owned(), |(value, _)| value)),
            Set | Initialize => (DONE, has_room.then_some((value, !is_fixed))),
            Delete if is_fixed => ("false", property),
            Delete => ("true", None),
            CreateMutable if !has_room || (is_fixed && flag) => ("TypeError", property),
            CreateMutable => (DONE, Some((DONE.to_owned(), flag))),
            CreateGlobalVar => (DONE, property.or(has_room.then(|| (DONE.to_owned(), flag)))),
            CreateGlobalFunction if !has_room => ("TypeError", None),
            CreateGlobalFunction => (DONE, Some((value, flag && !is_fixed))),
            CreateImmutable | HasLexicalDeclaration => return None,
        };
        self.properties.remove(name);
        self.properties.extend(after.map(|property| (name, property)));
        Some(answer.to_owned())
    }
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn record_methods_answer_and_change_what_clause_9_1_says(
        kind in select(&[Kind::Declarative, Kind::Object, Kind::Function, Kind::Global, Kind::Global, Kind::Module][..]),
        calls in calls(),
    ) {
        let (mut agent, mut oracle) = (Agent::new(), Oracle::default());
        let (record, object) = new_record(&mut agent, kind);
        for call in calls {
            let Some(expected) = oracle.answer(kind, call) else { continue };
            prop_assert_eq!(perform(&mut agent, &record, &object, call), expected, "{:?}", call);
        }

        let declarative = record.declarative().or(record.as_global().map(|global| global.declarative_record()));
        let mut bindings: Vec<_> = declarative.iter().flat_map(|record| record.bindings()).map(|it| {
            (it.name.to_string(), it.value.map(|value| value.to_string()), it.mutable, it.deletable)
        }).collect();
        bindings.sort();
        let expected = oracle.bindings.into_iter().map(|(name, it)| (name.to_owned(), it.value, it.mutable, it.mutable && it.flag));
        prop_assert_eq!(bindings, expected.collect::<Vec<_>>());
        for name in NAMES {
            let property = object.get_own_property(&mut agent, &name.into()).unwrap();
            prop_assert!(property.iter().all(|it| it.is_writable() && it.is_enumerable()));
            let property = property.map(|it| (it.data_value().unwrap().to_string(), it.is_configurable()));
            prop_assert_eq!(property.as_ref(), oracle.properties.get(name));
        }
    }
}
