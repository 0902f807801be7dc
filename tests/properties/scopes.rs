//! What `scopes` predicts is what a literal run's ResolveBinding finds.

use std::cell::Cell;
use std::rc::Rc;

use proptest::prelude::*;
use ref262::environment::{Environment, Record};
use ref262::observe::{Control, Event, Op};
use ref262::scopes::{Access, DeadZone, RecordKind, Resolution, Scopes};
use ref262::{Agent, Parsed, Source};

use crate::programs::Style;
use crate::strategies::programs;
use crate::{parse, run_with, seeded};

fn kind_of(record: &Environment) -> RecordKind {
    match record.record() {
        Record::Declarative(_) => RecordKind::Declarative,
        Record::Object(_) => RecordKind::Object,
        Record::Function(_) => RecordKind::Function,
        Record::Global(_) => RecordKind::Global,
        Record::Module(_) => RecordKind::Module,
    }
}

fn check(scopes: &Scopes, offset: u32, event: &Event<'_>, agent: &Agent) {
    let name = event.name.unwrap();
    let reference = scopes.references.iter().find(|it| it.range.start == offset).expect("every reference is listed");
    assert_eq!(*name, *reference.name);
    let predicted: Vec<_> =
        std::iter::successors(Some(&scopes.scopes[reference.scope]), |it| Some(&scopes.scopes[it.outer?])).collect();
    let real: Vec<_> = agent.running_context().unwrap().lexical_environment().unwrap().chain().collect();
    assert!(real.iter().copied().map(kind_of).eq(predicted.iter().map(|scope| scope.record)), "{reference:?}");

    let expected = predicted.iter().position(|it| it.id == reference.binding_scope.unwrap_or(0)).unwrap();
    let found = real.iter().position(|it| Some(it.id()) == event.environment).unwrap_or(real.len() - 1);
    if found != expected {
        assert!(reference.resolution == Resolution::Dynamic && found < expected, "{reference:?}");
        assert!(predicted[found].extensible || predicted[found].record == RecordKind::Object, "{reference:?}");
        return assert_ne!(reference.dead_zone, DeadZone::Must);
    }
    let record = real[found].declarative().or(real[found].as_global().map(|it| it.declarative_record())).unwrap();
    let Some((binding, listed)) = record.binding(name).zip(scopes.binding_of(reference)) else { return };
    assert_eq!(binding.mutable, listed.mutable, "{reference:?}");
    assert!(listed.captured || predicted[..found].iter().all(|it| it.record != RecordKind::Function), "{reference:?}");
    if !matches!(reference.access, Access::Initialize | Access::Delete) {
        let ruled_out = if binding.value.is_none() { DeadZone::Never } else { DeadZone::Must };
        assert_ne!(reference.dead_zone, ruled_out, "{reference:?}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_name_resolves_where_scopes_says(program in programs(Style::default())) {
        let program = parse(&program.text());
        let (scopes, source) = (Scopes::of(&program).unwrap(), program.source().clone());
        let has_checked = Rc::new(Cell::new(false));
        let flag = has_checked.clone();
        let observer = move |event: &Event<'_>, agent: &Agent| {
            if event.op == Op::ResolveBinding
                && let Some(place) = agent.location().filter(|place| Rc::ptr_eq(&place.source, &source))
            {
                check(&scopes, place.offset, event, agent);
                flag.set(true);
            }
            Control::Continue
        };
        run_with(Agent::builder().observer(observer), &[&program]);
        prop_assert!(has_checked.get());
    }
}

fn scopes_of(text: &str) -> Scopes {
    Scopes::of(&Parsed::script_or_module(Source::new("test.js", text)).unwrap()).unwrap()
}

#[test]
fn the_dead_zone_is_marked_no_more_widely_than_it_must_be() {
    use DeadZone::{May, Must, Never};
    let cases: &[(&str, &[DeadZone])] = &[
        ("x; let x = x; x; () => x", &[Must, Must, Never, Never]),
        ("function f() { x } const x = () => x", &[Never, Never]),
        ("function f() { x } f(); const x = () => x", &[May, May]),
        ("export function f() { x } const x = 1", &[May]),
        ("function f() { x } const x = 1; export { f }", &[May]),
        ("switch (0) { default: let x = 1; function f() { x } }", &[May]),
        ("x; var x; function x() { x }", &[Never, Never]),
        ("(a = x, x, b = x, c = () => x) => x", &[Must, Never, Never, Never]),
        ("switch (0) { case x: x; case 1: let x; x; default: x }", &[Must, Must, Never, May]),
        ("for (let x of [x, () => x]) x", &[Must, Must, Never]),
        ("class x extends x { [x]() { x } static y = x; constructor() { x } }", &[Must, Must, Never, Never, Never]),
        ("class x { [{ m() { x } }.m()]; [new class { y = x }]; }", &[May, May]),
        ("with (0) x; delete x; let x", &[May, Never]),
        ("import x from 'm'; x; export { x }", &[May, Never]),
        ("import * as x from 'm'; x", &[Never]),
    ];
    for (text, expected) in cases {
        let references = scopes_of(text).references.into_iter();
        let accesses = references.filter(|it| it.name == "x" && it.access != Access::Initialize);
        assert_eq!(accesses.map(|it| it.dead_zone).collect::<Vec<_>>(), *expected, "{text}");
    }
}

#[test]
fn a_function_that_a_later_one_replaces_still_has_its_references_listed() {
    let scopes = scopes_of("function f() { a } function f() { function g() { b } function g() { c } }");
    assert_eq!(scopes.references.iter().map(|it| it.name.as_str()).collect::<String>(), "abc");
}

#[test]
fn the_text_shows_parameter_and_body_scopes_and_the_var_for_a_block_function() {
    let text = "function f(a, b = () => a) {\n  var a;\n  { function g() {} }\n  eval(g);\n  c += a;\n}";
    let expected = "\
scope 0 at 1:1: global record for the realm
| f: function at 1:10
  scope 1 at 1:1: function record for a function
    scope 2 at 1:1: declarative record for the parameters
    | a: parameter at 1:12, captured
    | b: parameter at 1:15
    | arguments: arguments object
      scope 5 at 1:1: declarative record for the body's vars, to which eval can add vars
      | a: var at 2:7
      | g: var for a block's function at 3:14
        scope 6 at 1:1: declarative record for the body's lexical declarations
          scope 7 at 3:3: declarative record for a block
          | g: function at 3:14
            scope 8 at 3:5: function record for a function
            | arguments: arguments object
              scope 9 at 3:5: declarative record for the body's lexical declarations
          4:3 read eval -> dynamic, or else global
          4:8 read g -> var for a block's function in scope 5
          5:3 read and write c -> dynamic, or else global
          5:8 read a -> var in scope 5
      scope 3 at 1:19: function record for an arrow function
        scope 4 at 1:19: declarative record for the body's lexical declarations
          1:25 read a -> parameter in scope 2
";
    assert_eq!(scopes_of(text).to_string(), expected);
}

#[test]
fn the_published_schema_is_the_one_that_the_types_give() {
    let schema = serde_json::to_string_pretty(&schemars::schema_for!(Scopes)).unwrap() + "\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/schemas/scopes.schema.json");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &schema).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == schema, "run `UPDATE=1 cargo test` to rewrite {path}");
}
