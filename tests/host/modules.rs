use ref262::host::ModuleLoader;
use ref262::{Agent, Error, Source};

use crate::recording;

/// Makes each module's text from its name.
struct Generated(fn(&str) -> String);

impl ModuleLoader for Generated {
    fn resolve(&self, specifier: &str, _: Option<&str>) -> Result<String, String> {
        Ok(specifier.to_owned())
    }

    fn load(&self, url: &str) -> Result<Source, String> {
        Ok(Source::new(url, self.0(url)))
    }
}

fn run(text_of: fn(&str) -> String) -> Result<Vec<String>, Error> {
    let (mut agent, lines) = recording(Agent::builder().module_loader(Generated(text_of)));
    agent.evaluate_module("main", &text_of("main"))?;
    agent.run_event_loop()?;
    Ok(lines.take())
}

#[test]
fn without_a_loader_nothing_can_be_imported() {
    let error = Agent::new().evaluate_module("a.mjs", "import './Cargo.toml'").unwrap_err();
    assert!(matches!(error, Error::Import(_)));
    assert_eq!(error.to_string(), "TypeError: Cannot import \"./Cargo.toml\": this agent has no module loader");
}

#[test]
fn a_deep_graph_does_not_overflow_the_stack() {
    let printed = run(|name| match name.parse::<u32>() {
        Err(_) => "import * as all from '20000'; console.log(all)".to_owned(),
        Ok(0) => "export const deep = await 1".to_owned(),
        Ok(depth) => format!("export * from '{}'", depth - 1),
    });
    assert_eq!(printed.unwrap(), ["[Module: null prototype] { deep: 1 }"]);
}

#[test]
fn a_missing_export_is_found_before_anything_runs() {
    let error =
        run(|name| if name == "main" { "import { a, b } from 'lib'" } else { "export let a; throw 1" }.to_owned());
    let error = error.unwrap_err();
    assert_eq!(error.to_string(), "SyntaxError: The module \"lib\" does not provide an export named \"b\"");
    assert_eq!(error.location().unwrap().to_string(), "main:1:13");
}

#[test]
fn the_entry_point_is_the_module_that_a_cycle_comes_back_to() {
    let printed = run(|name| match name {
        "main" => "import 'lib'; export let late = 1; console.log('main')".to_owned(),
        _ => "import * as main from 'main'; console.log(main)".to_owned(),
    });
    assert_eq!(printed.unwrap(), ["[Module: null prototype] { late: <uninitialized> }", "main"]);
}

#[test]
fn a_json_module_has_one_value_for_all_its_importers() {
    let printed = run(|name| match name {
        "data" => "[1]".to_owned(),
        _ => "import data from 'data' with { type: 'json' };
            const again = import('data', { with: { type: 'json' } });
            console.log(data, (await again).default === data, import.meta.url)"
            .to_owned(),
    });
    assert_eq!(printed.unwrap(), ["[ 1 ] true main"]);
}

#[test]
fn an_await_that_nothing_can_settle_is_an_error_with_a_place() {
    let error = run(|name| if name == "main" { "import 'lib'" } else { "\nawait new Promise(() => {})" }.to_owned());
    let error = error.unwrap_err();
    assert!(matches!(error, Error::UnsettledAwait(_)));
    assert_eq!(error.location().unwrap().to_string(), "lib:2:1");
}

#[test]
fn an_exception_after_a_top_level_await_is_uncaught() {
    let error = run(|_| "await new Promise(setTimeout); throw new Error('late')".to_owned()).unwrap_err();
    assert_eq!(error.to_string(), "Uncaught Error: late");
}
