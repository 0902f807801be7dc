//! A timeline has the state that was live at each step, and a cursor moves through it both ways.

use std::cell::RefCell;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ref262::observe::{
    Control, Cursor, Detail, Direction, Event, Extent, Observer, Op, Place, Recorder, SlotContents, Timeline,
};
use ref262::{Agent, Error, Halt, Limits, Mode, Moment, Parsed, State};

use crate::{case, cases, parse, record, run};

/// Compares the first `dense` steps, and after them ever fewer.
fn assert_timeline_is_live(program: &Parsed, dense: u64) {
    let (recorder, live) = (Recorder::with_max_steps(100 * dense), Rc::new(RefCell::new(Vec::new())));
    let (mut recording, states, mut output, mut next) = (recorder.clone(), live.clone(), Vec::new(), 1);
    let observer = move |event: &Event<'_>, agent: &Agent| {
        let control = recording.observe(event, agent);
        output.extend(if let Detail::Output(text) = event.detail { Some(text.to_owned()) } else { None });
        if event.step == next && control == Control::Continue {
            next += (event.step / dense).pow(2).max(1);
            let mut state = State::capture_at(event, agent, Extent::Program).unwrap();
            state.output = output.clone();
            states.borrow_mut().push(state);
        }
        control
    };
    let _ = run(Agent::builder().observer(observer), program);
    let timeline = recorder.finish();
    assert!(live.borrow().len() > 5);
    for state in live.take() {
        let recorded = timeline.state(state.step).unwrap();
        let (name, event) = (program.source().name(), timeline.event(state.step));
        assert!(recorded == state, "{name}, after {event:?}\nrecorded: {recorded}\nlive: {state}");
    }
}

/// Compares windows that start at every `stride`th step with the timeline of the whole run.
fn assert_windows_are_whole(program: &Parsed, stride: usize) {
    const LENGTH: u64 = 60;
    let recorder = Recorder::with_max_steps(600);
    let _ = run(Agent::builder().observer(recorder.clone()), program);
    let whole = recorder.finish();
    let states: Vec<_> = whole.steps().map(|step| whole.state(step).unwrap()).collect();
    for first in whole.steps().skip(1).step_by(stride) {
        let recorder = Recorder::window(first, LENGTH.min(whole.len() + 1 - first));
        let _ = run(Agent::builder().observer(recorder.clone()), program);
        let window = recorder.finish();
        assert_eq!(window.steps(), first..=whole.len().min(first + LENGTH - 1));
        assert!(window.event(first - 1).is_none() && window.cursor().step() == first);
        for step in window.steps() {
            assert_eq!(window.event(step), whole.event(step));
        }
        for step in window.steps().step_by(LENGTH as usize / 4).chain([window.len()]) {
            let (state, expected, text) =
                (window.state(step).unwrap(), &states[step as usize - 1], program.source().text());
            assert!(state == *expected, "{text}\nfrom step {first}: {state}\nfrom the start: {expected}");
        }
    }
}

#[test]
fn a_window_has_the_steps_of_the_whole_run() {
    cases("examples").into_iter().for_each(|path| assert_windows_are_whole(&case(path), 17));
}

#[test]
fn a_window_that_starts_inside_a_built_in_sees_what_that_changes_later() {
    for text in [
        "var it = [1, 2].values().flatMap((x) => [x]).take(1); it.next(); it.next();",
        "var map = new Map; map.getOrInsertComputed(1, () => ({})); var g = (function* () { yield; })(); g.next();",
        "var all = Promise.all({ *[Symbol.iterator]() { yield 1; } }); (async () => { await all; })();",
        "var ending = (async function* () {})(); ending.return();",
        "var stack = new DisposableStack; stack.defer(() => {}); stack.defer(() => {}); stack.dispose();",
    ] {
        assert_windows_are_whole(&parse(text), 1);
    }
}

#[test]
fn a_window_that_the_run_never_reaches_is_empty() {
    let recorder = Recorder::window(1000, 10);
    run(Agent::builder().observer(recorder.clone()), &parse("0")).1.unwrap();
    let timeline = recorder.finish();
    assert!(timeline.is_empty() && timeline.steps().is_empty() && timeline.events().next().is_none());
}

#[test]
fn a_recording_counts_towards_the_memory_limit() {
    let program = parse("let q = []; for (let i = 0; i < 1000; i++) q = [...q, i];");
    let builder = || Agent::builder().limits(Limits { max_memory: 4 << 20, ..Limits::default() });
    run(builder(), &program).1.unwrap();
    let recorder = Recorder::new();
    let (_, result) = run(builder().observer(recorder.clone()), &program);
    assert!(matches!(result, Err(Error::Halted(Halt::MemoryLimit))), "{result:?}");
    let timeline = recorder.finish();
    assert!(timeline.is_cut() && timeline.state(timeline.len()).unwrap().lookup("q").is_some());
}

#[test]
fn private_names_and_class_elements_are_recorded_as_they_come() {
    let program = parse(
        "class A { #a = 1; [String(1)] = () => 2; static #b = class { #c =\n0; static d = new this; }; #e() {} }\nnew A;",
    );
    assert_timeline_is_live(&program, 1000);
    let records = State::of(&program, Moment::line(2)).unwrap().private_environments;
    let records: Vec<_> = records.iter().map(|it| (it.id, it.outer, it.names.join(" "))).collect();
    assert_eq!(records, [(1, None, "#a #b #e".to_owned()), (2, Some(1), "#c".to_owned())]);
}

#[test]
fn the_private_names_of_a_class_are_kept_once() {
    let fields: String = (0..1000).map(|index| format!("#p{index} = 0;\n")).collect();
    let (recorder, limits) = (Recorder::new(), Limits { max_memory: 12 << 20, ..Limits::default() });
    run(Agent::builder().limits(limits).observer(recorder.clone()), &parse(&format!("new class {{ {fields} }}")))
        .1
        .unwrap();
    assert!(!recorder.finish().is_cut());
}

#[test]
fn each_case_has_its_live_states() {
    for (folder, dense) in [("examples", 1000), ("rules", 200), ("records", 200), ("builtins", 30), ("host", 30)] {
        cases(folder).into_iter().for_each(|path| assert_timeline_is_live(&case(path), dense));
    }
}

/// `X`, `Y` and `Z` stand for variables, and `K` for a key. Most throw for most values, which is caught.
const STATEMENTS: &[&str] = &[
    "X = {}",
    "X = [Y, , Z]",
    "X = new Map([[Y, Z]])",
    "X = new Set([Y])",
    "X = new WeakMap",
    "X = K",
    "X = typeof Y + ' and enough to make a rope'",
    "X = null",
    "X = Symbol()",
    "X = new WeakRef(Y)",
    "X = /a/g",
    "X = new Date(0)",
    "X = new Uint8Array(Y.buffer ?? 4)",
    "X = new Proxy(Y, {})",
    "X = Object.create(Y)",
    "X = () => Y",
    "X = Y.bind(Z, X)",
    "X = Y.values()",
    "X = Y[K]",
    "X = class { #p = Y; static s = Z; m() { this.#p = Z; } }",
    "X = new Y(Z)",
    "X = (function (p) { p = Y; return arguments; })(Z)",
    "X = (function* (p) { let q = yield p; yield* [q]; })(Y)",
    "X = (async function* (p) { yield await p; })(Y)",
    "X = (async (p) => { Y = await p; })(Z)",
    "X = new Promise((resolve) => { Y = resolve; })",
    "X = Promise.all([Y, Z])",
    "X = Y.then((value) => Z = value)",
    "X = Y.values().map((item) => [item])",
    "X = Y.map((item) => ({ item }))",
    "X[K] = Y",
    "X[K] = Y",
    "X[K] = Y",
    "delete X[K]",
    "X.length = 1",
    "X.push(Y)",
    "X.pop()",
    "X.shift()",
    "X.unshift(Y, Z)",
    "X.splice(1, 1, Y, Z)",
    "X.reverse()",
    "X.sort()",
    "X.fill(Y)",
    "X.set(Y, Z)",
    "X.add(Y)",
    "X.delete(Y)",
    "X.clear()",
    "X.next(Y)",
    "X.next(Y)",
    "X.return()",
    "X(Y)",
    "X.m()",
    "X.test('aa')",
    "X.setTime(5)",
    "Object.freeze(X)",
    "Object.setPrototypeOf(X, Y)",
    "Object.defineProperty(X, K, { get() { return Y; }, configurable: true })",
    "Object.assign(X, Y)",
    "Array.prototype.extra = X",
    "Math.max.extra = X",
    "globalThis[K] = X",
    "delete globalThis[K]",
    "with (X) { Y = Z; }",
    "eval('var v = X; delete v')",
    "for (const key in X) Y = key",
    "for (let i = 0; i < 2; i++) X = () => i",
    "{ using r = { held: X, [Symbol.dispose]() { Y = this; } }; X = 0; }",
    "X = setTimeout((held) => Y = held, 5, Z)",
    "clearTimeout(X)",
    "queueMicrotask(() => X = Y)",
    "console.log(typeof X)",
];

fn programs() -> impl Strategy<Value = String> {
    let pick = |items: &'static [&'static str]| proptest::sample::select(items);
    let variable = || pick(&["a", "b", "c"]);
    let statement = (
        pick(STATEMENTS),
        variable(),
        variable(),
        variable(),
        pick(&["0", "3", "5000", "'k'", "'constructor'", "'name'"]),
    );
    let statement = statement.prop_map(|(text, x, y, z, key)| {
        format!("try {{ {} }} catch {{}}\n", text.replace('X', x).replace('Y', y).replace('Z', z).replace('K', key))
    });
    let start = "let a = [1, {}], b = new Map; var c = {};\n";
    proptest::collection::vec(statement, 1..16).prop_map(move |statements| start.to_owned() + &statements.concat())
}

/// What the program printed, how it ended, the fuel that it burned, and the state that it left.
fn effects(program: &Parsed, observer: Option<impl Observer + 'static>) -> (Vec<String>, Option<String>, u64, State) {
    let printed = Rc::new(RefCell::new(Vec::new()));
    let sink = printed.clone();
    let builder = Agent::builder().mode(Mode::Literal).deterministic(true);
    let builder =
        builder.limits(Limits { max_steps: Some(200_000), ..Limits::default() }).output(move |_, text: &str| {
            sink.borrow_mut().push(text.to_owned());
            Ok(())
        });
    let mut agent = observer.into_iter().fold(builder, |builder, observer| builder.observer(observer)).build();
    let error = agent.evaluate(program).and_then(|_| agent.run_event_loop()).err().map(|error| error.to_string());
    let mut state = State::capture(&agent, Extent::Program).unwrap();
    // Only an observed run counts steps, and notes how a reaction was registered.
    state.step = 0;
    for slot in state.heap.iter_mut().flat_map(|object| &mut object.slots) {
        if let SlotContents::Reactions(reactions) = &mut slot.contents {
            reactions.iter_mut().for_each(|reaction| (reaction.method, reaction.place) = (None, None));
        }
    }
    (printed.take(), error, agent.fuel_burned(), state)
}

fn seeded() -> ProptestConfig {
    let chosen = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    let is_widened = std::env::var_os("PROPTEST_CASES").is_some();
    if is_widened { chosen } else { ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(262), ..chosen } }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_state_at_each_step_is_the_one_that_was_live(text in programs()) {
        assert_timeline_is_live(&parse(&text), 1000);
    }

    #[test]
    fn a_window_may_start_at_any_step(text in programs()) {
        assert_windows_are_whole(&parse(&text), 29);
    }

    #[test]
    fn observing_changes_nothing(text in programs()) {
        let (program, mut recorder) = (parse(&text), Recorder::new());
        let observer = move |event: &Event<'_>, agent: &Agent| {
            if event.op == Op::Statement && event.step < 2000 {
                State::capture(agent, Extent::All).unwrap();
            }
            recorder.observe(event, agent)
        };
        prop_assert_eq!(effects(&program, Some(observer)), effects(&program, None::<Recorder>));
    }
}

const CALLS: &str = "function inner() {
  0;
  0;
}
function outer() {
  inner();
  inner(), inner();
  0;
}
setTimeout(() => {
  0;
});
outer();
0;";

/// The lines that repeating a move visits, from the first statement on `line`.
fn lines_visited(line: u32, advance: impl Fn(&mut Cursor<'_>) -> bool) -> Vec<u32> {
    let (timeline, _) = Timeline::record(&parse(CALLS));
    let mut cursor = timeline.cursor();
    assert!(cursor.to(Direction::Forward, &Place::line(line)));
    std::iter::from_fn(|| advance(&mut cursor).then(|| cursor.state().unwrap().line.unwrap())).collect()
}

#[test]
fn a_cursor_moves_by_statement_both_ways() {
    assert_eq!(lines_visited(7, |cursor| cursor.statement(Direction::Forward)), [2, 3, 2, 3, 8, 14, 11]);
    assert_eq!(lines_visited(7, |cursor| cursor.statement(Direction::Backward)), [3, 2, 6, 13, 10, 5, 1]);
}

#[test]
fn a_cursor_moves_to_a_line_both_ways_and_stays_put_if_there_is_none() {
    assert_eq!(lines_visited(14, |cursor| cursor.to(Direction::Backward, &Place::line(3))), [3, 3, 3]);
    let (timeline, _) = Timeline::record(&parse(CALLS));
    let mut cursor = timeline.cursor();
    assert!(!cursor.operation(Direction::Backward) && !cursor.seek(timeline.len() + 1) && cursor.step() == 1);
}

#[test]
fn an_endless_run_is_cut_and_can_still_be_read() {
    let recorder = Recorder::with_max_steps(1000);
    let _ = run(Agent::builder().observer(recorder.clone()), &parse("for (var i = 0; ; ) i++;"));
    let timeline = recorder.finish();
    assert!(timeline.is_cut() && timeline.len() == 1000 && timeline.state(1000).unwrap().lookup("i").is_some());
    assert!(!record(&parse("0")).0.is_cut());
}

#[test]
fn recording_a_string_that_a_loop_appends_to_does_not_keep_each_version() {
    let (recorder, limits) = (Recorder::new(), Limits { max_memory: 32 << 20, ..Limits::default() });
    let program = parse("var text = ''; for (var i = 0; i < 1000; i++) text += 'x'.repeat(100);");
    run(Agent::builder().limits(limits).observer(recorder.clone()), &program).1.unwrap();
    let timeline = recorder.finish();
    assert_eq!(
        timeline.state(timeline.len()).unwrap().lookup("text").unwrap().value.as_ref().unwrap().text.len(),
        100_002
    );
}

#[test]
fn a_record_that_outlives_its_block_gives_up_its_resources() {
    let text = "var keep; (async () => {
        { await using one = { [Symbol.dispose]() {} }, two = { async [Symbol.asyncDispose]() {} }; keep = () => {}; }
        { await using outer = { [Symbol.dispose]() {} }; { await using inner = { [Symbol.dispose]() {} }; } }
    })();";
    assert_timeline_is_live(&parse(text), 1000);
}

#[test]
fn a_cursor_moves_to_an_arrow_functions_expression() {
    let (timeline, _) = Timeline::record(&parse("[7].map((x) =>\n  x);"));
    let mut cursor = timeline.cursor();
    assert!(cursor.to(Direction::Forward, &Place::line(2)));
    assert_eq!(cursor.state().unwrap().lookup("x").unwrap().value.as_ref().unwrap().text, "7");
}
