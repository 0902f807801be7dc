//! However generators are interleaved, each keeps its own bindings, and the stack stays balanced.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ref262::Agent;
use ref262::execution::ExecutionContext;
use ref262::observe::{Control, Detail, Event, Op};

use crate::{assert_prints, parse, run_with, seeded};

/// Each form runs `BODY` this many times, and may give it an `x` of its own that starts as `y`.
const FORMS: &[(&str, usize, bool)] = &[
    ("{ let x = y; BODY }", 1, true),
    ("for (let x of [y]) { BODY }", 1, true),
    ("for (let turn = 0; turn < 2; turn++) { BODY }", 2, false),
    ("try { throw y; } catch (x) { BODY }", 1, true),
    ("try {} finally { BODY }", 1, false),
    ("switch (0) { default: let x = y; BODY }", 1, true),
    ("with ({ x: y }) { BODY }", 1, true),
    ("yield* (function* (x) { BODY })(y);", 1, true),
];

/// Ways to resume a generator from different heights of the stack.
const CALLERS: &[&str] = &[
    "NEXT",
    "(() => NEXT)()",
    "[0].map(() => NEXT)[0]",
    "(function* () { yield NEXT; })().next().value",
    "eval('NEXT')",
];

#[derive(Clone, Debug)]
enum Step {
    Yield,
    Simple(&'static str),
    Nested((&'static str, usize, bool), Vec<Step>),
}

fn bodies() -> impl Strategy<Value = Vec<Step>> {
    let simple = select(&["y += x;", "(() => x++)();", "eval('x += 2');"][..]).prop_map(Step::Simple);
    let step = prop_oneof![Just(Step::Yield), simple].prop_recursive(3, 16, 4, |inner| {
        (select(FORMS), vec(inner, 1..4)).prop_map(|(form, body)| Step::Nested(form, body))
    });
    vec(step, 1..5)
}

fn text(steps: &[Step]) -> String {
    let write = |step: &Step| match step {
        Step::Yield => "x += yield x + y;".to_owned(),
        Step::Simple(text) => text.to_string(),
        Step::Nested((form, ..), body) => form.replace("BODY", &text(body)),
    };
    steps.iter().map(write).collect()
}

/// What a generator yields if it runs alone and is always sent 1.
fn alone(steps: &[Step], x: &mut f64, y: &mut f64, yielded: &mut VecDeque<f64>) {
    for step in steps {
        match step {
            Step::Yield => {
                yielded.push_back(*x + *y);
                *x += 1.0;
            }
            Step::Simple("y += x;") => *y += *x,
            Step::Simple("(() => x++)();") => *x += 1.0,
            Step::Simple(_) => *x += 2.0,
            Step::Nested((_, _, true), body) => alone(body, &mut y.clone(), y, yielded),
            Step::Nested((_, turns, false), body) => (0..*turns).for_each(|_| alone(body, x, y, yielded)),
        }
    }
}

/// The stack as the events tell it.
#[derive(Default)]
struct Ledger {
    stack: Vec<u32>,
    suspended: HashSet<u32>,
    seen: HashSet<u32>,
}

impl Ledger {
    fn note(&mut self, event: &Event<'_>, agent: &Agent) {
        match event.detail {
            Detail::Entered(context) => {
                let is_resumed = event.op == Op::ResumeContext;
                assert_eq!(self.suspended.remove(&context.id()), is_resumed);
                assert_eq!(self.seen.insert(context.id()), !is_resumed);
                self.stack.push(context.id());
            }
            Detail::Left(context, _) => {
                assert_eq!(self.stack.pop(), Some(context.id()));
                self.suspended.extend((event.op == Op::SuspendContext).then_some(context.id()));
            }
            _ => return,
        }
        // The realm's context is at the bottom, whether or not an event said so.
        let above_realm = |ids: &[u32]| ids.iter().copied().filter(|&id| id != 0).collect::<Vec<_>>();
        let real: Vec<_> = agent.stack().iter().map(ExecutionContext::id).collect();
        assert_eq!(above_realm(&self.stack), above_realm(&real));
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn interleaved_generators_keep_their_bindings_and_the_stack_balanced(
        body in bodies(),
        schedule in vec((0..3u8, select(CALLERS)), 1..16),
    ) {
        let mut program = format!("function* g(x) {{ var y = x; {} }}\nconst all = [g(0), g(100), g(200)];\n", text(&body));
        let mut yields = [0.0, 100.0, 200.0].map(|start: f64| {
            let mut yielded = VecDeque::new();
            alone(&body, &mut start.clone(), &mut start.clone(), &mut yielded);
            yielded
        });
        let mut expected = Vec::new();
        for (which, caller) in schedule {
            program += &format!("log({}.value);\n", caller.replace("NEXT", &format!("all[{which}].next(1)")));
            expected.push(yields[usize::from(which)].pop_front().map_or("undefined".to_owned(), |it| it.to_string()));
        }
        assert_prints(&program, &expected);

        let ledger = Rc::new(RefCell::new(Ledger::default()));
        let shared = ledger.clone();
        let observer = move |event: &Event<'_>, agent: &Agent| {
            shared.borrow_mut().note(event, agent);
            Control::Continue
        };
        prop_assert_eq!(run_with(Agent::builder().observer(observer), &[&parse(&program)]), expected);
        prop_assert!(ledger.borrow().stack.iter().all(|&id| id == 0));
    }
}
