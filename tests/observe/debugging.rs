//! The debugger, through the library. `web/tests/dap.test.js` has what an editor sees of it.

use std::cell::RefCell;
use std::rc::Rc;

use ref262::debug::Resume::{Back, Continue, Into, Out, Over, Reverse};
use ref262::debug::{Breakpoint, Breakpoints, Debugger, Pause, Resume, Target, Trigger};
use ref262::observe::Place;

/// Makes `moves` from the first pause on, and joins what `look` says of each pause.
fn visit(
    text: &str,
    breakpoints: Vec<Breakpoint>,
    moves: &[Resume],
    look: impl Fn(&mut Pause<'_>) -> String + 'static,
) -> String {
    let (program, mut all) = (crate::parse(text), Breakpoints::default());
    breakpoints.into_iter().for_each(|it| _ = all.add(it));
    let (seen, mut moves) = (Rc::new(RefCell::new(Vec::new())), Vec::from(moves).into_iter());
    let sink = seen.clone();
    let debugger = Debugger::new(all, move |pause: &mut Pause<'_>| {
        sink.borrow_mut().push(look(pause));
        moves.next().unwrap_or(Resume::Stop)
    });
    drop(debugger.run(move |builder| crate::run(builder, &program)));
    seen.take().join(", ")
}

fn place(pause: &mut Pause<'_>) -> String {
    let line = pause.stack().into_iter().find_map(|frame| frame.position).unwrap().line;
    format!("{line}{}", pause.reason().text.as_ref().map(|text| format!(" {text}")).unwrap_or_default())
}

fn lines(text: &str, moves: &[Resume]) -> String {
    visit(text, Vec::new(), moves, place)
}

fn value_at_each_pause(text: &str, code: &'static str) -> String {
    let look = |pause: &mut Pause<'_>| {
        pause.evaluate(None, code).map_or_else(|it| it.to_string(), |it| pause.describe(it).text)
    };
    visit(text, Vec::new(), &[Continue; 9], look)
}

#[test]
fn code_is_evaluated_inside_getters_callbacks_jobs_and_modules() {
    let text = "let n = 0; export {};
        ({ get x() { let n = 1; debugger; } }).x;
        [2, 2].sort((n) => { debugger; });
        setTimeout(() => { const n = 4; debugger; });
        await Promise.resolve(3).then((n) => { debugger; });
        debugger;";
    assert_eq!(value_at_each_pause(text, "n"), "1, 2, 3, 0, 4");
}

#[test]
fn an_evaluation_sees_this_super_private_names_and_the_dead_zone() {
    let class = "new (class extends Array { #p = 5; m(a) { debugger; let late; } })(3).m(7);";
    assert_eq!(value_at_each_pause(class, "[this.length, this.#p, super.at.name, arguments[0]]"), r#"[3, 5, "at", 7]"#);
    assert!(value_at_each_pause(class, "late").contains("before initialization"));
}

#[test]
fn over_stays_in_its_context_across_await_and_yield_and_out_leaves_at_them() {
    let text = "async function load() {\n  debugger;\n  await 0;\n  0;\n}\nload();\n0;";
    assert_eq!((lines(text, &[Over, Over]), lines(text, &[Out, Over, Over])), ("2, 3, 4".into(), "2, 6, 7, 4".into()));
    let text = "function* g() {\n  debugger;\n  yield;\n  0;\n}\nconst it = g(); it.next();\nit.next();";
    assert_eq!(lines(text, &[Over, Over, Over]), "2, 3, 4, 7");
}

#[test]
fn over_goes_to_the_next_callback_and_out_goes_past_them_all() {
    let text = "let first = true;\n[1, 2].forEach(() => {\n  if (first) debugger;\n  first = false;\n});\n0;";
    assert_eq!((lines(text, &[Over, Over]), lines(text, &[Out, Over])), ("3, 4, 3".into(), "3, 2, 6".into()));
}

#[test]
fn a_move_follows_a_throw_to_its_catch_and_waits_for_a_tail_call() {
    assert_eq!(lines("function f() {\n  debugger; throw 1;\n}\ntry { f(); } catch {\n  0;\n}", &[Out]), "2, 5");
    let text = "'use strict'; function b() {\n  0; }\nfunction a() {\n  debugger; return b(); }\na();\n0;";
    assert_eq!(lines(text, &[Over, Over, Over]), "4, 4, 5, 6");
}

#[test]
fn going_back_crosses_calls_that_are_longer_than_a_window() {
    let text = "function long() {\n  for (let i = 0; i < 4000; i++);\n}\nlong();\nlong();\ndebugger;";
    assert_eq!(
        lines(text, &[Back, Back, Back, Over, Into, Out, Over]),
        "6, 5, 4, 4 this is the first statement of the run, 5, 2, 5, 6"
    );
}

#[test]
fn reverse_finds_the_last_hit_that_its_condition_and_its_count_allow() {
    let text = "for (var i = 0; i < 9; i++)\n  0;\ndebugger;";
    let mut breakpoint = Breakpoint::at(Trigger::Place(Place::line(2)));
    (breakpoint.condition, breakpoint.hits) = (Some("i % 2".to_owned()), "%2".parse().ok());
    let look = |pause: &mut Pause<'_>| pause.look_up(None, "i").unwrap().unwrap().text;
    assert_eq!(
        visit(text, vec![breakpoint], &[Continue, Continue, Reverse, Reverse, Continue], look),
        "3, 7, 9, 7, 3, 7"
    );
}

#[test]
fn a_past_that_running_again_does_not_give_is_not_shown() {
    let mut breakpoint = Breakpoint::at(Trigger::Place(Place::line(2)));
    breakpoint.condition = Some("!++n".to_owned());
    let seen = visit("let n = 0;\n0;\ndebugger;", vec![breakpoint], &[Back], place);
    assert!(seen.starts_with("3, 3 the past cannot be shown"), "{seen}");
}

#[test]
fn one_can_go_back_from_any_kind_of_pause() {
    let text = "const list = [{}];\n0;\nlist[0].p = 1;\nlist.length = 0;\n0; for (const _ of [1]);\n'' + {};\ntry { null.x; } catch {}";
    let write = |key: &str| Trigger::Write(Target::Property(None, key.to_owned()));
    let operation = |name: &str| Trigger::Operation(name.to_owned());
    let triggers = [
        (write("p"), 3),
        (operation("ArraySetLength"), 4),
        (operation("ForIn/OfHeadEvaluation"), 5),
        (operation("OrdinaryToPrimitive"), 6),
        (Trigger::Throw, 7),
    ];
    for (trigger, line) in triggers {
        let look = |pause: &mut Pause<'_>| format!("{} {}", &place(pause)[..1], pause.is_past());
        assert_eq!(visit(text, vec![Breakpoint::at(trigger)], &[Back], look), format!("{line} false, {line} true"));
    }
}

#[test]
fn uncaught_pauses_once_and_never_for_what_is_caught() {
    let uncaught = |text| {
        let look =
            |pause: &mut Pause<'_>| format!("{} {}", place(pause), if pause.is_past() { "later" } else { "at once" });
        visit(text, vec![Breakpoint::at(Trigger::Uncaught)], &[Continue; 3], look)
    };
    assert_eq!(uncaught("try { for (const _ of [1])\n throw 1; } finally {}"), "2 1 at once");
    assert_eq!(uncaught("setTimeout(() => {\n throw 1; });"), "2 1 at once");
    assert_eq!(uncaught("[1].map(() => {\n throw new Error('a'); });"), "2 Error: a later");
    assert_eq!(uncaught("0;\nPromise.reject(1);"), "2 1 later");
    assert_eq!(uncaught("new Promise(() => { throw 1; }).catch(() => { throw 2; }).catch(() => {});"), "");
}
