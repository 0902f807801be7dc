//! An access throws exactly when it comes before the initialization. The oracle is a small interpreter.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::programs::NAMES;
use crate::{assert_prints, seeded};

/// Ways to run `BODY` in a scope of its own, and how many times each does.
const SCOPES: &[(&str, usize)] = &[
    ("{ BODY }", 1),
    ("(function () { BODY })();", 1),
    ("((unused = 0) => { BODY })();", 1),
    ("[...function* () { yield; BODY }()];", 1),
    ("for (let turn = 0; turn < 2; turn++) { BODY }", 2),
    ("for (const turn of [0, 1]) { BODY }", 2),
    ("try { throw 0; } catch (thrown) { BODY }", 1),
    ("(class { static { BODY } });", 1),
    ("eval(QUOTED);", 1),
];

#[derive(Clone, Debug)]
enum Step {
    Declare(&'static str, &'static str),
    Read(&'static str),
    TypeOf(&'static str),
    Write(&'static str),
    Scope((&'static str, usize), Vec<Step>),
    /// Jumps past this many of the steps.
    Switch(usize, Vec<Step>),
    /// Queues a closure twice.
    Defer(Vec<Step>),
    RunDeferred,
}

fn without_redeclarations(steps: Vec<Step>) -> Vec<Step> {
    let mut declared = HashSet::new();
    steps.into_iter().filter(|step| !matches!(step, Step::Declare(_, name) if !declared.insert(*name))).collect()
}

fn lists(depth: u32) -> BoxedStrategy<Vec<Step>> {
    let name = || select(&NAMES[..2]);
    let simple = prop_oneof![
        2 => name().prop_map(Step::Read),
        1 => name().prop_map(Step::TypeOf),
        1 => name().prop_map(Step::Write),
        3 => (select(&["let", "const", "class"][..]), name()).prop_map(|(kind, name)| Step::Declare(kind, name)),
        1 => Just(Step::RunDeferred),
    ];
    if depth == 0 {
        return vec(simple, 0..5).prop_map(without_redeclarations).boxed();
    }
    let inner = lists(depth - 1);
    let step = prop_oneof![
        7 => simple,
        3 => (select(SCOPES), inner.clone()).prop_map(|(scope, body)| Step::Scope(scope, body)),
        1 => (0..3usize, inner.clone()).prop_map(|(skipped, body)| Step::Switch(skipped.min(body.len()), body)),
        1 => inner.prop_map(Step::Defer),
    ];
    vec(step, 0..7).prop_map(without_redeclarations).boxed()
}

fn text(steps: &[Step]) -> String {
    let guarded = |access: String| format!("try {{ log({access}); }} catch (e) {{ log(e); }}\n");
    let write = |step: &Step| match step {
        Step::Declare("class", name) => format!("class {name} {{}}\n"),
        Step::Declare(kind, name) => format!("{kind} {name} = 2;\n"),
        Step::Read(name) => guarded(name.to_string()),
        Step::TypeOf(name) => guarded(format!("typeof {name} == 'undefined'")),
        Step::Write(name) => guarded(format!("{name} = 3")),
        Step::Scope((form, _), body) if form.contains("BODY") => form.replace("BODY", &text(body)),
        Step::Scope((form, _), body) => form.replace("QUOTED", &format!("{:?}", text(body))),
        Step::Switch(skipped, body) => {
            format!("switch (1) {{ case 0: {} case 1: {} }}\n", text(&body[..*skipped]), text(&body[*skipped..]))
        }
        Step::Defer(body) => format!("kept.push(() => {{ {} }}); kept.push(kept.at(-1));\n", text(body)),
        Step::RunDeferred => "kept.shift()?.();\n".to_owned(),
    };
    steps.iter().map(write).collect()
}

/// Whether it is a constant, and how its value prints once it has one.
type Variable = Rc<RefCell<(bool, Option<&'static str>)>>;
type Variables = HashMap<&'static str, Variable>;

#[derive(Default)]
struct Oracle<'a> {
    printed: Vec<String>,
    deferred: VecDeque<(&'a [Step], Variables)>,
}

impl<'a> Oracle<'a> {
    fn scope(&mut self, steps: &'a [Step], skipped: usize, outer: &Variables) {
        let mut variables = outer.clone();
        for step in steps {
            if let Step::Declare(kind, name) = step {
                variables.insert(name, Rc::new(RefCell::new((*kind == "const", None))));
            }
        }
        steps[skipped..].iter().for_each(|step| self.step(step, &variables));
    }

    fn step(&mut self, step: &'a Step, variables: &Variables) {
        match step {
            Step::Declare(kind, name) => {
                variables[name].borrow_mut().1 = Some(if *kind == "class" { "function" } else { "2" })
            }
            Step::Read(name) | Step::TypeOf(name) | Step::Write(name) => {
                let (is_constant, value) = &mut *variables[name].borrow_mut();
                let printed = match (step, *value) {
                    (_, None) => "ReferenceError",
                    (Step::Read(_), Some(value)) => value,
                    (Step::TypeOf(_), _) => "false",
                    _ if *is_constant => "TypeError",
                    _ => value.insert("3"),
                };
                self.printed.push(printed.to_owned());
            }
            Step::Scope((_, turns), body) => (0..*turns).for_each(|_| self.scope(body, 0, variables)),
            Step::Switch(skipped, body) => self.scope(body, *skipped, variables),
            Step::Defer(body) => self.deferred.extend(vec![(&body[..], variables.clone()); 2]),
            Step::RunDeferred => {
                if let Some((body, variables)) = self.deferred.pop_front() {
                    self.scope(body, 0, &variables);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(192))]

    #[test]
    fn an_access_throws_exactly_when_it_comes_before_initialization(mut steps in lists(3)) {
        steps.extend(vec![Step::RunDeferred; 4]);
        let global = |value| Rc::new(RefCell::new((false, Some(value))));
        let mut oracle = Oracle::default();
        oracle.scope(&steps, 0, &Variables::from([("a", global("1")), ("b", global("'b'"))]));
        assert_prints(&text(&steps), &oracle.printed);
    }
}
