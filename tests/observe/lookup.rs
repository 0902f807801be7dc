//! A state resolves a name as the run does, or says that it cannot tell.

use std::cell::RefCell;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ref262::observe::{Control, Event, Extent, Lookup, Op};
use ref262::{Agent, Moment, Parsed, State};

use crate::{case, cases, parse, record, run};

/// What `name` means inside `with (object)`, where there is also a global `x`.
fn answer(object: &str, name: &str) -> String {
    let state = State::of_script(&format!("var x = 'outer'; with ({object})\ndebugger;"), Moment::line(2)).unwrap();
    let answer = describe(&state, name);
    assert_eq!(describe(&state.stable(), name), answer);
    answer
}

fn describe(state: &State, name: &str) -> String {
    let kind = |id| state.environment(id).unwrap().kind.as_str();
    let (text, found) = match state.resolve(name) {
        Lookup::Found { environment, binding } => {
            (format!("{} {}", kind(environment), binding.value.as_ref().unwrap().text), Some(binding))
        }
        Lookup::BuiltIn { environment } => (format!("{} built in", kind(environment)), None),
        Lookup::Unresolvable => ("unresolvable".to_owned(), None),
        Lookup::CannotTell => ("cannot tell".to_owned(), None),
    };
    assert_eq!(state.lookup(name), found);
    text
}

const OUTER: &str = "global \"outer\"";

#[test]
fn with_finds_what_its_object_inherits() {
    assert_eq!(answer("{ __proto__: { __proto__: { x: 2 }, x: 1 } }", "x"), "object 1");
    assert_eq!(answer("{}", "x"), OUTER);
    assert_eq!(answer("{}", "toString"), "object built in");
    assert_eq!(answer("{ __proto__: null }", "toString"), "global built in");
    assert_eq!(answer("Math", "floor"), "object built in");
    assert_eq!(answer("[5, 6]", "length"), "object 2");
    assert_eq!(answer("(Object.prototype.x = 3, {})", "x"), "object 3");
    assert_eq!(answer("Object.setPrototypeOf(new Uint8Array(), { NaN: 1 })", "NaN"), "global built in");
}

#[test]
fn with_passes_over_what_is_unscopable() {
    assert_eq!(answer("{ x: 1, [Symbol.unscopables]: { x: true } }", "x"), OUTER);
    assert_eq!(answer("{ x: 1, __proto__: { [Symbol.unscopables]: { __proto__: { x: {} } } } }", "x"), OUTER);
    assert_eq!(answer("{ x: 1, [Symbol.unscopables]: { x: '' } }", "x"), "object 1");
    assert_eq!(answer("{ x: 1, [Symbol('Symbol.unscopables')]: { x: true } }", "x"), "object 1");
    assert_eq!(answer("[]", "keys"), "unresolvable");
    assert_eq!(answer("[]", "push"), "object built in");
    assert_eq!(answer("(globalThis[Symbol.unscopables] = { x: true }, globalThis)", "x"), OUTER);
}

#[test]
fn a_state_cannot_tell_what_a_proxy_or_a_getter_would_answer() {
    for object in [
        "new Proxy({ x: 1 }, {})",
        "{ __proto__: new Proxy({}, {}) }",
        "{ x: 1, __proto__: new Proxy({}, {}) }",
        "{ x: 1, get [Symbol.unscopables]() {} }",
        "{ x: 1, [Symbol.unscopables]: { get x() {} } }",
        "{ x: 1, [Symbol.unscopables]: new Proxy({}, {}) }",
    ] {
        assert_eq!(answer(object, "x"), "cannot tell", "{object}");
    }
    assert_eq!(answer("{ get [Symbol.unscopables]() {} }", "x"), OUTER);
}

#[test]
fn the_global_object_has_built_ins_and_inherits() {
    let global = |text: &str, name: &str| describe(&State::of_script(text, Moment::End).unwrap(), name);
    assert_eq!(global("", "Math"), "global built in");
    assert_eq!(global("", "valueOf"), "global built in");
    assert_eq!(global("", "missing"), "unresolvable");
    assert_eq!(global("delete Math", "Math"), "unresolvable");
    assert_eq!(global("Object.prototype.x = 1", "x"), "global 1");
    assert_eq!(global("Object.prototype.x = 1; let x = 2", "x"), "global 2");
    assert_eq!(global("Object.setPrototypeOf(this, new Proxy({}, {}))", "x"), "cannot tell");
}

#[test]
fn json_keeps_every_answer_that_does_not_depend_on_the_built_in_globals() {
    let text = "var x = 1; with ({ x: 2, __proto__: { y: 3, [Symbol.unscopables]: { x: 1 } } })\ndebugger;";
    let json = serde_json::to_string(&State::of_script(text, Moment::line(2)).unwrap()).unwrap();
    let mut state: State = serde_json::from_str(&json).unwrap();
    assert_eq!(["x", "y", "Math"].map(|name| describe(&state, name)), ["global 1", "object 3", "cannot tell"]);
    state.unlisted.clear();
    assert_eq!(describe(&state, "x"), "cannot tell", "the first release did not write that field");
}

/// Holds the live and the recorded state to each ResolveBinding, and gives how often they could not tell.
fn untold_in(program: &Parsed) -> usize {
    let live = Rc::new(RefCell::new(Vec::new()));
    let states = live.clone();
    let observer = move |event: &Event<'_>, agent: &Agent| {
        if event.op == Op::ResolveBinding {
            states.borrow_mut().push(State::capture_at(event, agent, Extent::Program).unwrap());
        }
        if states.borrow().len() < 60 { Control::Continue } else { Control::Stop }
    };
    let _ = run(Agent::builder().observer(observer), program);
    let (timeline, mut untold) = (record(program).0, 0);
    for state in live.take() {
        let (event, recorded) = (timeline.event(state.step).unwrap(), timeline.state(state.step).unwrap());
        let name = event.name.as_deref().unwrap();
        assert_eq!(state.resolve(name), recorded.resolve(name));
        let environment = match state.resolve(name) {
            Lookup::Found { environment, .. } | Lookup::BuiltIn { environment } => Some(environment),
            Lookup::Unresolvable => None,
            Lookup::CannotTell => {
                untold += 1;
                continue;
            }
        };
        assert_eq!(environment, event.environment, "{event:?} in\n{}", program.source().text());
    }
    untold
}

#[test]
fn each_case_resolves_as_its_run_does() {
    for path in cases("examples").into_iter().chain(cases("rules")) {
        let program = case(&path);
        let untold = untold_in(&program);
        let text = program.source().text();
        assert!(untold == 0 || text.contains("Proxy") || text.contains("unscopables"), "{path:?}");
    }
}

/// `O` and `P` stand for objects, and `K` for a name.
const CHANGES: &[&str] = &[
    "O.K = 1",
    "O.K = 0",
    "O.K = P",
    "delete O.K",
    "Object.setPrototypeOf(O, P)",
    "Object.setPrototypeOf(O, null)",
    "O[Symbol.unscopables] = P",
    "O[Symbol.unscopables] = { K: true }",
    "Object.defineProperty(O, 'K', { set() {}, configurable: true })",
    "Object.defineProperty(O, 'K', { get() { return 1; }, configurable: true })",
    "Object.setPrototypeOf(O, new Proxy({ K: 1 }, {}))",
];
const OBJECTS: &[&str] = &["plain", "other", "list", "bytes", "text", "Math", "this", "Object.prototype"];
const NAMES: &[&str] = &["x", "keys", "length", "toString", "NaN", "JSON", "PI"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(262), ..ProptestConfig::default() })]

    #[test]
    fn any_objects_resolve_as_the_run_does(
        changes in prop::collection::vec(
            [CHANGES, OBJECTS, OBJECTS, NAMES].map(prop::sample::select), 0..8),
        [outer, inner] in [OBJECTS; 2].map(prop::sample::select),
    ) {
        let change = |[text, first, second, name]: &[&str; 4]| {
            let words = text.split_inclusive(|it: char| !it.is_alphabetic());
            let fill = |word: &str| match word.trim_end_matches(|it: char| !it.is_alphabetic()) {
                "O" => word.replace('O', first),
                "P" => word.replace('P', second),
                "K" => word.replace('K', name),
                _ => word.to_owned(),
            };
            format!("try {{ {}; }} catch {{}}\n", words.map(fill).collect::<String>())
        };
        let uses: String = NAMES.iter().map(|name| format!("try {{ typeof {name}; }} catch {{}}")).collect();
        let changes: String = changes.iter().map(change).collect();
        let untold = untold_in(&parse(&format!(
            "const plain = {{ x: 1 }}, other = {{}}, list = [], bytes = new Uint8Array(), text = new String('a');
            {changes} with ({outer}) with ({inner}) {{ {uses} }}"
        )));
        prop_assert!(untold == 0 || changes.contains("Proxy") || changes.contains("unscopables"));
    }
}
