//! Over, Out and their reverses. Each program marks with `// here` the statement that the moves start from.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ref262::host::{ModuleLoader, Stream};
use ref262::observe::Direction::{Backward, Forward};
use ref262::observe::{Direction, Move, Op, Place, Recorder, Timeline};
use ref262::viewer::{Patience, Survey};
use ref262::{Agent, AgentBuilder, Error, Parsed, Source};

struct Library;

impl ModuleLoader for Library {
    fn resolve(&self, specifier: &str, _: Option<&str>) -> Result<String, String> {
        Ok(specifier.to_owned())
    }

    fn load(&self, url: &str) -> Result<Source, String> {
        Ok(Source::new(url, "\n\n\n\nexport const twice = (n) => 2 * n;\n0;"))
    }
}

fn run(text: &str, builder: AgentBuilder) -> (Agent, Result<(), Error>) {
    let program = Parsed::script_or_module(Source::new("a.js", text)).unwrap();
    let mut agent = builder.module_loader(Library).output(|_: Stream, _: &str| Ok(())).build();
    let result = agent.start_program(&program).and_then(|()| agent.run_until_exit());
    (agent, result)
}

fn record(text: &str, recorder: Recorder) -> Timeline {
    run(text, Agent::builder().observer(recorder.clone())).1.ok();
    recorder.finish()
}

/// Where repeating a move lands: a statement as its line, and any other step as what happens there.
fn landings(text: &str, how: Move, direction: Direction) -> String {
    let timeline = record(text, Recorder::new());
    let line = text.lines().position(|line| line.ends_with("// here")).unwrap() as u32 + 1;
    let mut cursor = timeline.cursor();
    assert!(cursor.to(Forward, &Place { file: Some("a.js".to_owned()), ..Place::line(line) }));
    let landing = || {
        let event = cursor.go(how, direction).then(|| cursor.event())??;
        let name = event.name.filter(|name| !name.is_empty()).or(event.details.kind.map(|it| format!("{it:?}")));
        Some(match event.op {
            Op::Statement => event.line?.to_string(),
            Op::BeginExecution => event.details.body?.line.to_string(),
            Op::PopContext => format!("{} ends", name?),
            Op::SuspendContext => format!("{} waits", name?),
            other => other.as_str().to_owned(),
        })
    };
    std::iter::from_fn(landing).collect::<Vec<_>>().join(", ")
}

const CALLS: &str = "function inner() {
  0; // here
  0;
}
function outer() {
  inner(), inner();
  return inner();
}
outer();
0;";

#[test]
fn over_passes_calls_and_stops_where_its_own_returns() {
    assert_eq!(landings(CALLS, Move::Over, Forward), "3, inner ends, 7, outer ends, 10, Script ends");
    assert_eq!(landings(CALLS, Move::Over, Backward), "6, 9");
}

#[test]
fn out_leaves_one_call_at_a_time() {
    let text = "function down(n) {\n  if (n) return 1 + down(n - 1);\n  return 0; // here\n}\ndown(2);";
    assert_eq!(landings(text, Move::Out, Forward), "down ends, down ends, down ends, Script ends");
    assert_eq!(landings(text, Move::Out, Backward), "2, 2, 5");
}

#[test]
fn over_goes_on_to_the_next_callback_and_out_goes_past_them_all() {
    let text = "[1, 2].forEach(function each() {\n  0; // here\n});\n0;";
    assert_eq!(landings(text, Move::Over, Forward), "each ends, 2, each ends, 4, Script ends");
    assert_eq!(landings(text, Move::Out, Forward), "forEach ends, Script ends");
    let text = "[1, 2].map((n) =>\n  n);\n0; // here";
    assert_eq!(landings(text, Move::Over, Backward), "1");
    assert_eq!(landings(text, Move::Into, Backward), "2, 2, 1");
}

#[test]
fn over_reaches_the_jobs_after_the_script() {
    let text = "setTimeout(() =>\n  2); \nqueueMicrotask(function soon() {\n  4;\n});\n0; // here";
    assert_eq!(landings(text, Move::Over, Forward), "Script ends, 4, soon ends, 2, Function ends");
    let text = "queueMicrotask(function soon() {\n  2;\n});\nsetTimeout(() => {\n  5; // here\n});";
    assert_eq!(landings(text, Move::Over, Backward), "soon ends, 2, Script ends, 4, 1");
    assert!(landings(text, Move::Out, Backward).starts_with("RunJob"));
}

const AWAITS: &str = "async function load() {
  await 0; // here
  await 0;
  0;
}
load();
0;";

#[test]
fn over_stays_in_an_async_function_and_out_goes_back_to_its_caller() {
    assert_eq!(landings(AWAITS, Move::Over, Forward), "3, 4, load ends");
    assert_eq!(landings(AWAITS, Move::Out, Forward), "load ends, Script ends, 3, load ends");
    let from_the_end = AWAITS.replace(" // here", "").replace("  0;", "  0; // here");
    assert_eq!(landings(&from_the_end, Move::Over, Backward), "3, 2, 6");
}

#[test]
fn over_stays_in_a_generator_for_as_long_as_it_is_resumed() {
    let text = "function* g() {\n  yield; // here\n  yield;\n  0;\n}\nconst it = g();\nit.next();\nit.next();\n0;";
    assert_eq!(landings(text, Move::Over, Forward), "3, g waits, 9, Script ends");
    assert_eq!(landings(text, Move::Out, Forward), "next ends, Script ends");
}

#[test]
fn a_throw_leads_to_its_catch() {
    let text = "function a() {\n  throw 1; // here\n}\nfunction b() { a(); }\ntry { b(); } catch {\n  0;\n}";
    assert_eq!(landings(text, Move::Over, Forward), "Catch, 6, Script ends");
    assert_eq!(landings(text, Move::Out, Forward), "Catch, Script ends");
}

#[test]
fn over_a_tail_call_waits_for_the_callee() {
    let text = "'use strict';\nfunction b() {\n  0;\n}\nfunction a() {\n  return b(); // here\n}\na();\n0;";
    assert_eq!(landings(text, Move::Over, Forward), "b ends, 9, Script ends");
}

#[test]
fn each_turn_of_a_loop_is_a_stop_and_a_hoisted_declaration_is_none() {
    let text = "0; // here\nfunction f() {}\nfor (let i = 0; i < 2; i++) {\n  0;\n}";
    assert_eq!(landings(text, Move::Over, Forward), "3, 3, 4, 3, 4, Script ends");
}

#[test]
fn moves_cross_from_a_module_to_the_one_that_it_imports() {
    let text = "import { twice } from 'library';\ntwice(1); // here\nawait 0;\n0;";
    assert_eq!(landings(text, Move::Over, Forward), "3, 4, Module ends");
    assert_eq!(landings(text, Move::Over, Backward), "Module ends, 6, 5");
    assert_eq!(landings(text, Move::Into, Forward), "5, 3, 4");
}

const FUNCTIONS: &str = "function plain() { A; return 1; } function tail() { 'use strict'; return plain(); }
    async function slow() { B; await 0; plain(); } function* steps() { yield plain(); C; yield; }
    function fails() { plain(); throw 0; }";
const STATEMENTS: &[&str] = &[
    "plain()",
    "tail()",
    "slow()",
    "[...steps()]",
    "steps().next()",
    "[1, 2].map(plain)",
    "[1, 2].forEach(async () => await slow())",
    "try { fails() } catch { tail() }",
    "Promise.resolve().then(fails).catch(plain)",
    "setTimeout(slow)",
    "for (let i = 0; i < 2; i++) { plain() }",
    "new (class { field = plain() })",
];

fn programs() -> impl Strategy<Value = String> {
    let inner = proptest::sample::select(&["0", "eval('0')", "[1].map((n) => n)", "queueMicrotask(() => 0)"][..]);
    let statements = proptest::collection::vec(proptest::sample::select(STATEMENTS), 1..6);
    ([inner.clone(), inner.clone(), inner], statements).prop_map(|([a, b, c], statements)| {
        format!("{}\n{};", FUNCTIONS.replace('A', a).replace('B', b).replace('C', c), statements.join(";\n"))
    })
}

fn targets(timeline: &Timeline) -> HashMap<(u64, usize, bool), Option<u64>> {
    let moves = || Move::ALL.into_iter().enumerate().flat_map(|how| [Forward, Backward].map(|it| (how, it)));
    let target = |step, ((index, how), direction)| {
        let mut cursor = timeline.cursor();
        ((step, index, direction == Forward), (cursor.seek(step) && cursor.go(how, direction)).then(|| cursor.step()))
    };
    timeline.steps().flat_map(|step| moves().map(move |it| target(step, it))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(262), ..ProptestConfig::default() })]

    #[test]
    fn moves_go_their_way_and_a_survey_and_any_window_agree_with_the_whole_run(text in programs(), first in 1..300u64) {
        let whole = targets(&record(&text, Recorder::new()));
        let survey = Survey::of(Patience { steps: 1 << 20, fuel: 1 << 20, jobs: 1000, lines: 1 << 20 }, |builder| run(&text, builder));
        for (&(step, how, is_forward), &target) in &whole {
            prop_assert!(target.is_none_or(|target| target != step && (target > step) == is_forward), "{step} {how}");
            prop_assert_eq!(survey.target(Move::ALL[how], if is_forward { Forward } else { Backward }, step), target);
        }
        for (from, target) in targets(&record(&text, Recorder::window(first, 150))) {
            prop_assert!(target.is_none() || target == whole[&from], "{from:?}: {target:?} {:?}", whole[&from]);
        }
    }
}
