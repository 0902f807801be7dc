//! The rules of clauses 9.1 and 9.2 that a sequence of binding methods does not reach, and each method's events.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use ref262::environment::{
    Deletable, Environment, IsWithEnvironment, PrivateEnvironment, Record, Strictness, ThisBindingStatus,
    get_identifier_reference, new_declarative_environment, new_function_environment, new_object_environment,
};
use ref262::objects::Object;
use ref262::observe::{Control, Detail, Event};
use ref262::types::{Base, Name};
use ref262::{Agent, Value};

use crate::MODES;
use crate::records::{Kind, new_record, outcome};

const KINDS: [Kind; 5] = [Kind::Declarative, Kind::Object, Kind::Function, Kind::Global, Kind::Module];

fn object(agent: &mut Agent, text: &str) -> Object {
    agent.evaluate_script("test.js", text).unwrap().into_object().unwrap()
}

type Log = Rc<RefCell<Vec<(String, Option<u32>)>>>;

/// An agent, and a description of each of its events with the id of the record.
fn observed() -> (Agent, Log) {
    let log = Log::default();
    let sink = log.clone();
    let observer = move |event: &Event<'_>, _: &Agent| {
        let detail = match event.detail {
            Detail::Answer(answer) => Some(answer.to_string()),
            Detail::Deletable(deletable) => Some(format!("{deletable:?}")),
            Detail::Fault(fault) => Some(format!("{fault:?}")),
            _ => None,
        };
        let parts = [event.name.map(Name::to_string), event.value.map(Value::to_string), detail];
        let parts: Vec<_> = [event.op.as_str().to_owned()].into_iter().chain(parts.into_iter().flatten()).collect();
        sink.borrow_mut().push((parts.join(" "), event.environment));
        Control::Continue
    };
    (Agent::builder().observer(observer).build(), log)
}

fn on(record: &Environment, events: &[&str]) -> Vec<(String, Option<u32>)> {
    events.iter().map(|event| (event.to_string(), Some(record.id()))).collect()
}

#[test]
fn each_kind_of_record_answers_for_this_super_and_with() {
    let mut agent = Agent::new();
    for kind in KINDS {
        let (record, object) = new_record(&mut agent, kind);
        let (has_this, this) = match kind {
            Kind::Declarative | Kind::Object => (false, "TypeError"),
            Kind::Function => (true, "ReferenceError"),
            Kind::Global => (true, &*object.to_string()),
            Kind::Module => (true, "undefined"),
        };
        assert_eq!((record.has_this_binding(), &*outcome(record.get_this_binding(&agent))), (has_this, this));
        assert!(!record.has_super_binding());
        assert_eq!(record.with_base_object().into_object(), (kind == Kind::Object).then_some(object));
        assert_eq!(record.as_function().is_some(), kind == Kind::Function);
        assert_eq!(record.as_global().is_some(), kind == Kind::Global);
        assert_eq!(record.as_module().is_some(), kind == Kind::Module);
        assert_eq!(record.outer().is_some(), kind == Kind::Module);
    }
}

#[test]
fn every_record_has_an_id_of_its_own_and_is_announced_under_it() {
    let (mut agent, log) = observed();
    let global = agent.realm().global_environment().clone();
    assert!(log.take().contains(&on(&global, &["NewGlobalEnvironment"])[0]));
    let mut ids = HashSet::new();
    for kind in KINDS.repeat(2) {
        let (record, _) = new_record(&mut agent, kind);
        assert_eq!(log.take().pop(), on(&record, &[&format!("New{kind:?}Environment")]).pop());
        assert_eq!(format!("{record:?}"), format!("Environment #{}", record.id()));
        assert!(ids.insert(record.id()));
        if let Record::Global(global) = record.record() {
            assert_eq!(global.parts().0.id(), global.object_record().id());
            assert!(ids.insert(global.object_record().id()) && ids.insert(global.declarative_record().id()));
        }
    }
}

#[test]
fn each_binding_method_reports_what_it_did() {
    for kind in [Kind::Declarative, Kind::Object] {
        let ((mut agent, log), x) = (observed(), &Name::from("x"));
        let (record, _) = new_record(&mut agent, kind);
        log.take();
        record.create_mutable_binding(&mut agent, x, Deletable::Yes).unwrap();
        record.initialize_binding(&mut agent, x, 1.into()).unwrap();
        record.set_mutable_binding(&mut agent, x, 2.into(), Strictness::Strict).unwrap();
        record.get_binding_value(&mut agent, x, Strictness::Strict).unwrap();
        record.delete_binding(&mut agent, x).unwrap();
        record.has_binding(&mut agent, x).unwrap();
        let mut expected = vec!["CreateMutableBinding x Yes"];
        expected.extend((kind == Kind::Object).then_some("SetMutableBinding x 1"));
        expected.extend(["InitializeBinding x 1", "SetMutableBinding x 2", "GetBindingValue x 2"]);
        expected.extend(["DeleteBinding x true", "HasBinding x false"]);
        assert_eq!(log.take(), on(&record, &expected));
        record.set_mutable_binding(&mut agent, x, 3.into(), Strictness::Strict).unwrap_err();
        assert_eq!(log.take()[0].0, "BindingFault x NotDefined");
    }
}

#[test]
fn a_function_record_binds_this_once_unless_it_is_an_arrow_functions() {
    let (mut agent, log) = observed();
    let (method, arrow) = (object(&mut agent, "({ __proto__: Math, m() {} }).m"), object(&mut agent, "() => {}"));
    let record = new_function_environment(&agent, &method, Some(arrow.clone()));
    let function = record.as_function().unwrap();
    assert_eq!(
        (record.outer(), &function.new_target),
        (Some(agent.realm().global_environment()), &Some(arrow.clone()))
    );
    assert_eq!(function.this_binding_status(), ThisBindingStatus::Uninitialized);
    log.take();
    function.bind_this_value(&agent, 7.into()).unwrap();
    assert_eq!(outcome(record.get_this_binding(&agent)), "7");
    assert_eq!(log.take(), on(&record, &["BindThisValue 7", "GetThisBinding 7"]));
    assert_eq!(outcome(function.bind_this_value(&agent, 8.into()).map(|()| 0)), "ReferenceError");
    assert!(record.has_super_binding());
    assert_eq!(function.get_super_base().into_object(), Some(object(&mut agent, "Math")));

    let record = new_function_environment(&agent, &arrow, None);
    assert_eq!(record.as_function().unwrap().this_binding_status(), ThisBindingStatus::Lexical);
    assert!(!record.has_this_binding() && !record.has_super_binding());
    assert_eq!(outcome(record.get_this_binding(&agent)), "TypeError");
}

#[test]
fn an_import_binding_is_live_and_immutable() {
    let ((mut agent, log), x, default) = (observed(), &Name::from("x"), &Name::from("default"));
    let (exporter, (record, _)) = (agent.create_module("m", 1.into()).unwrap(), new_record(&mut agent, Kind::Module));
    let (target, module) = (exporter.environment().unwrap(), record.as_module().unwrap());
    log.take();
    module.create_import_binding(&agent, x, exporter, default.clone());
    target.set_mutable_binding(&mut agent, default, 2.into(), Strictness::Strict).unwrap();
    assert_eq!(outcome(record.get_binding_value(&mut agent, x, Strictness::Strict)), "2");
    let of_target = on(&target, &["SetMutableBinding default 2", "GetBindingValue default 2"]);
    assert_eq!(
        log.take(),
        [on(&record, &["CreateImportBinding x"]), of_target, on(&record, &["GetBindingValue x 2"])].concat()
    );
    assert_eq!(module.import_target(x).unwrap().1, *default);
    assert_eq!(
        outcome(record.set_mutable_binding(&mut agent, x, 3.into(), Strictness::Sloppy).map(|()| 0)),
        "TypeError"
    );
    log.take();
    record.get_this_binding(&agent).unwrap();
    assert_eq!(log.take(), on(&record, &["GetThisBinding undefined"]));
}

#[test]
fn only_a_with_record_honours_unscopables() {
    let mut agent = Agent::new();
    let object = object(&mut agent, "({ __proto__: { x: 1, y: 2 }, [Symbol.unscopables]: { x: true, y: 0 } })");
    for (is_with, has_x) in [(IsWithEnvironment::Yes, false), (IsWithEnvironment::No, true)] {
        let record = new_object_environment(&agent, object.clone(), is_with, None);
        let found = ["x", "y", "z"].map(|name| record.has_binding(&mut agent, &name.into()).unwrap());
        assert_eq!(found, [has_x, true, false]);
        assert_eq!(record.with_base_object().is_undefined(), has_x);
        assert!(record.create_immutable_binding(&mut agent, &"z".into(), Strictness::Strict).is_err());
    }
}

#[test]
fn only_strict_code_hears_that_a_property_is_read_only() {
    let mut agent = Agent::new();
    let frozen = object(&mut agent, "Object.freeze({ x: 1 })");
    let record = new_object_environment(&agent, frozen, IsWithEnvironment::No, None);
    let mut assign =
        |strict| outcome(record.set_mutable_binding(&mut agent, &"x".into(), 2.into(), strict).map(|()| 0));
    assert_eq!([assign(Strictness::Sloppy), assign(Strictness::Strict)], ["0", "TypeError"]);
}

#[test]
fn a_global_function_needs_a_property_that_is_configurable_or_like_a_var() {
    for bits in 0..8 {
        let [configurable, writable, enumerable] = [1, 2, 4].map(|bit| bits & bit != 0);
        let mut agent = Agent::new();
        let descriptor = format!("configurable: {configurable}, writable: {writable}, enumerable: {enumerable}");
        object(&mut agent, &format!("Object.defineProperty(globalThis, 'f', {{ {descriptor} }})"));
        let record = agent.realm().global_environment().clone();
        let allowed = record.as_global().unwrap().can_declare_global_function(&mut agent, &"f".into()).unwrap();
        assert_eq!(allowed, configurable || (writable && enumerable), "{descriptor}");
    }
}

#[test]
fn a_name_is_found_in_the_nearest_record_that_has_it() {
    let (mut agent, x) = (Agent::new(), &Name::from("x"));
    let outer = new_declarative_environment(&agent, None);
    let middle = new_declarative_environment(&agent, Some(outer.clone()));
    let inner = new_declarative_environment(&agent, Some(middle.clone()));
    assert!(inner.chain().eq([&inner, &middle, &outer]));
    assert!(
        get_identifier_reference(&mut agent, Some(&inner), x, Strictness::Strict).unwrap().is_unresolvable_reference()
    );
    for record in [&outer, &middle, &inner] {
        record.create_mutable_binding(&mut agent, x, Deletable::No).unwrap();
        let reference = get_identifier_reference(&mut agent, Some(&inner), x, Strictness::Strict).unwrap();
        assert!(matches!(&reference.base, Base::Environment(found) if found == record));
    }
}

#[test]
fn a_private_name_is_that_of_the_nearest_class_that_declares_it() {
    let ((agent, log), [x, y, z]) = (observed(), ["#x", "#y", "#z"].map(Name::from));
    let outer = PrivateEnvironment::new(&agent, None, &[x.clone(), y.clone()]);
    let inner = PrivateEnvironment::new(&agent, Some(outer.clone()), &[x.clone(), x.clone()]);
    assert_eq!(log.take().pop().unwrap().0, "NewPrivateEnvironment");
    assert_eq!(inner.chain().map(PrivateEnvironment::id).collect::<Vec<_>>(), [2, 1]);
    assert!(inner.names().eq([&x]) && outer.names().eq([&x, &y]));
    assert!(inner.resolve_private_identifier(&x) != outer.resolve_private_identifier(&x));
    assert!(inner.resolve_private_identifier(&y).unwrap() == outer.resolve_private_identifier(&y).unwrap());
    assert!(inner.resolve_private_identifier(&z).is_none());
}

#[test]
fn a_cycle_through_a_record_is_collected() {
    let cycles = [
        "{ let self = () => self; weak = new WeakRef(self); }",
        "(function () { this.f = () => this; weak = new WeakRef(this); }).call({});",
        "with ({ self: 0 }) { self = () => {}; weak = new WeakRef(self); }",
    ];
    for (mode, cycle) in MODES.into_iter().flat_map(|mode| cycles.map(|cycle| (mode, cycle))) {
        let mut agent = Agent::builder().mode(mode).build();
        agent.evaluate_script("cycle.js", &format!("{cycle} 0")).unwrap();
        agent.collect_garbage();
        assert!(agent.evaluate_script("check.js", "weak.deref()").unwrap().is_undefined(), "{cycle}");
    }
}
