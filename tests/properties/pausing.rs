//! Looking at a paused run changes nothing, and the past that it shows is what the present once was.

use std::cell::RefCell;
use std::rc::Rc;

use proptest::prelude::*;
use ref262::debug::{Breakpoint, Breakpoints, Debugger, Occasion, Pause, Resume, Target, Trigger};
use ref262::observe::{Control, Event, EventRecord, Place};
use ref262::{Agent, AgentBuilder, Parsed};

use crate::programs::{Features, PROPS, Style};
use crate::strategies::projects;
use crate::{parse, run_with, seeded};

/// Between them they make objects, records, contexts, promises and errors, and read the clock and the random numbers.
const PURE: &[&str] = &[
    "1 + 1",
    "[1, 2].map((n) => ({ n }))",
    "(() => { let hidden = 1; return class { #p = hidden }; })()",
    "[...(function* () { yield 1; })()]",
    "(async () => {})()",
    "Math.random() + Date.now()",
    "null.x",
    "notDeclaredAnywhere",
    "1 +",
    "typeof this",
];
const MOVES: &[Resume] = &[Resume::Into, Resume::Into, Resume::Over, Resume::Out, Resume::Continue];
const MOST_PAUSES: usize = 40;

fn output_and_events(builder: AgentBuilder, program: &Parsed) -> (Vec<String>, Vec<EventRecord>) {
    let events = Rc::new(RefCell::new(Vec::new()));
    let sink = events.clone();
    let observer = move |event: &Event<'_>, agent: &Agent| {
        sink.borrow_mut().push(EventRecord::new(event, agent));
        Control::Continue
    };
    (run_with(builder.observer(observer), &[&parse(PROPS), program]), events.take())
}

fn look_around(pause: &mut Pause<'_>, code: &str, choice: usize) {
    let contexts = [pause.stack(), pause.suspended()].concat();
    let context = contexts.get(choice % contexts.len().max(1)).map(|frame| frame.id);
    for holder in pause.scopes(context).unwrap().iter().filter_map(|scope| scope.holder) {
        for inner in pause.members(holder).unwrap().iter().filter_map(|it| it.holder).take(5) {
            pause.members(inner).unwrap();
            pause.elements(inner, 0..3).unwrap();
        }
    }
    drop(pause.evaluate(context, code));
}

proptest! {
#![proptest_config(seeded(60))]

#[test]
fn a_run_that_is_paused_and_asked_prints_the_same_and_has_the_same_events(
project in projects(Style { features: Features::AsyncAndClasses, ..Style::default() }),
lines in proptest::collection::vec(1..40u32, 1..8),
choices in proptest::collection::vec(any::<usize>(), MOST_PAUSES),
) {
let (program, mut breakpoints) = (parse(&project.texts[0]), Breakpoints::default());
let place = |line| Trigger::Place(Place { file: Some("generated.js".to_owned()), ..Place::line(line) });
let rare = [Trigger::Throw, Trigger::Operation("ToPrimitive".to_owned()), Trigger::Write(Target::Property(None, "a".to_owned()))];
let chosen = rare.into_iter().zip(&choices).filter(|(_, choice)| *choice % 2 == 0).map(|(trigger, _)| trigger);
for trigger in lines.into_iter().chain([1]).map(place).chain(chosen) {
breakpoints.add(Breakpoint::at(trigger));
}
let left = Rc::new(RefCell::new(choices));
let choices = left.clone();
let debugger = Debugger::new(breakpoints, move |pause: &mut Pause<'_>| {
let Some(choice) = choices.borrow_mut().pop() else { return Resume::Continue };
look_around(pause, PURE[choice % PURE.len()], choice / 100);
MOVES[choice / 10 % MOVES.len()]
});
let paused = output_and_events(debugger.attach(Agent::builder()), &program);
let plain = output_and_events(Agent::builder(), &program);
prop_assert!(left.borrow().len() < MOST_PAUSES);
prop_assert_eq!(paused.0, plain.0);
prop_assert_eq!(paused.1.len(), plain.1.len());
prop_assert_eq!(paused.1.iter().zip(&plain.1).find(|(one, other)| one != other), None);
}
}

/// The stack, and each primitive that the running context can see.
fn sight(pause: &mut Pause<'_>) -> String {
    let mut seen: Vec<_> = pause.stack().iter().map(|it| format!("{} {:?}", it.name, it.position)).collect();
    for scope in pause.scopes(None).unwrap() {
        let members = pause.members(scope.holder.unwrap()).unwrap();
        let primitives = members
            .iter()
            .filter(|it| it.holder.is_none() && it.text.len() < 50 && !it.text.contains(char::is_alphabetic));
        seen.extend(primitives.map(|it| format!("{}: {} = {}", scope.name, it.name, it.text)));
    }
    seen.join("\n")
}

proptest! {
#![proptest_config(seeded(25))]

#[test]
fn the_past_is_what_the_present_was(
project in projects(Style { features: Features::AsyncAndClasses, ..Style::default() }),
count in 2..30usize,
) {
let prelude = [crate::programs::PRELUDE, crate::programs::BOUNDS, PROPS].join(";\n");
let (prelude, program) = (parse(&prelude), parse(&format!("debugger; 0; {}", project.texts[0])));
let (mut present, mut is_returning) = (Vec::<(u64, String)>::new(), false);
let debugger = Debugger::new(Breakpoints::default(), move |pause: &mut Pause<'_>| {
assert_eq!(pause.reason().text, None);
if !pause.is_past() {
present.push((pause.step(), sight(pause)));
drop(pause.evaluate(None, PURE[present.len() % PURE.len()]));
return if is_returning { Resume::Stop } else if present.len() < count { Resume::Into } else { Resume::Reverse };
}
let then = present.iter().find(|(step, _)| *step == pause.step());
assert!(is_returning || pause.reason().occasion == Occasion::Debugger);
is_returning = true;
assert_eq!(Some(&sight(pause)), then.map(|(_, seen)| seen));
Resume::Into
});
let (_agent, _ending) = debugger.run(move |builder| {
let mut agent = builder.output(|_: ref262::host::Stream, _: &str| Ok(())).build();
let result = agent.evaluate(&prelude).and_then(|_| agent.evaluate(&program)).and_then(|_| agent.run_event_loop());
(agent, result)
});
}
}
