//! No program can tell an optimized run from a literal one. No case is discarded, and a halt is a failure.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};
use ref262::host::ModuleLoader;
use ref262::syntax::tree::Goal;
use ref262::{Agent, Parsed, Source};

use crate::programs::{FILES, Features, PROPS, Style};
use crate::strategies::{Project, projects};
use crate::{MODES, parse, run_with, seeded};

/// The texts of [`FILES`].
struct InMemory(Rc<[String]>);

impl ModuleLoader for InMemory {
    fn resolve(&self, specifier: &str, _: Option<&str>) -> Result<String, String> {
        Ok(specifier.to_owned())
    }

    fn load(&self, url: &str) -> Result<Source, String> {
        Ok(Source::new(url, &self.0[FILES.iter().position(|&name| name == url).unwrap()]))
    }
}

/// What a project prints in each mode, without the frames of stacks, in which the modes may differ.
fn printed_in_both_modes(project: &Project, features: Features) -> [Vec<String>; 2] {
    thread_local!(static PARSED_PROPS: Parsed = parse(PROPS));
    let main = Parsed::new(Source::new(FILES[0], &project.texts[0]), project.goal).unwrap();
    MODES.map(|mode| {
        let builder = Agent::builder().mode(mode).module_loader(InMemory(project.texts.as_slice().into()));
        let printed = match features {
            Features::None => run_with(builder, &[&main]),
            Features::AsyncAndClasses | Features::Modules => PARSED_PROPS.with(|it| run_with(builder, &[it, &main])),
            // These use `$262`, with which unhandled rejections go unreported.
            _ => PARSED_PROPS.with(|it| run_with(builder.test262(true), &[it, &main])),
        };
        let lines = printed.iter().flat_map(|text| text.lines());
        lines.filter(|line| !line.trim_start().starts_with("at ")).map(str::to_owned).collect()
    })
}

/// Also fails unless at least a tenth of the cases get to each of `features`, as the programs report with `hit`.
fn assert_modes_agree(cases: u32, style: Style, features: &[&str]) {
    let mut runner = TestRunner::new(Config { max_global_rejects: 0, ..seeded(cases) });
    let reached = RefCell::new(HashMap::<&str, u32>::new());
    let outcome = runner.run(&projects(style), |project| {
        let [literal, optimized] = printed_in_both_modes(&project, style.features);
        if let Some(line) = (0..literal.len().max(optimized.len())).find(|&it| literal.get(it) != optimized.get(it)) {
            let (literal, optimized) = (literal.get(line), optimized.get(line));
            return Err(TestCaseError::fail(format!("line {line} is {literal:?}, but optimized {optimized:?}")));
        }
        // An import that the generator got wrong would fail alike in both modes.
        for text in &project.texts[1..] {
            prop_assert!(Parsed::new(Source::new("module", text), Goal::Module).is_ok(), "not a module:\n{text}");
        }
        for &feature in features {
            let is_reached = literal.iter().any(|line| line.strip_prefix("reached ") == Some(feature));
            *reached.borrow_mut().entry(feature).or_default() += u32::from(is_reached);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|error| panic!("{error}"));
    let (reached, cases) = (reached.into_inner(), runner.config().cases);
    println!("of {cases} cases: {reached:?}");
    assert!(reached.values().all(|count| count * 10 >= cases), "of {cases} cases, too few reach some of {reached:?}");
}

fn with(features: Features) -> Style {
    Style { features, ..Style::default() }
}

#[test]
fn the_modes_agree_on_scopes_and_control_flow() {
    assert_modes_agree(150, Style::default(), &[]);
}

#[test]
fn the_modes_agree_when_types_and_shapes_change_in_hot_loops() {
    assert_modes_agree(100, Style { hot_loops: true, ..Style::default() }, &[]);
}

#[test]
fn the_modes_agree_on_async_code_generators_and_classes() {
    let suspending = [
        "an async function",
        "an async generator",
        "a generator",
        "await of a promise",
        "await of a thenable",
        "for await",
    ];
    let classes = ["a heritage", "a field", "a private name", "a static block", "super"];
    assert_modes_agree(250, with(Features::AsyncAndClasses), &[&suspending[..], &classes].concat());
}

#[test]
fn the_modes_agree_on_modules() {
    let features = ["a cycle", "a live binding", "top-level await", "a dynamic import"];
    assert_modes_agree(200, with(Features::Modules), &features);
}

#[test]
fn the_modes_agree_wherever_there_is_a_shortcut() {
    let features = "push, pop, shift, unshift, splice, fill, reverse, slice, concat, indexOf, includes, sort, \
        holes, a frozen array, a sealed array, a read-only length, an inherited element, an inherited setter, \
        a typed array, for-in, keys and entries, length, a switch, == null, instanceof, call, \
        a replaced iterator, a replaced species, a replaced exec, replaced flags";
    assert_modes_agree(400, with(Features::Shortcuts), &features.split(", ").collect::<Vec<_>>());
}

#[test]
fn the_modes_agree_when_a_global_changes_after_its_name_is_resolved() {
    for is_declared in [false, true] {
        assert_modes_agree(100, with(Features::FickleGlobals { is_declared }), &["a changing global"]);
    }
}
