//! The JSON formats and the graphs.

use ref262::explain::{Answer, CoverageReport, GraphFormat, Rendering};
use ref262::observe::EventRecord;
use ref262::{Moment, State};

use crate::{case, cases, record};

#[test]
fn the_published_schemas_are_the_ones_that_the_types_give() {
    let schemas = [
        ("state", schemars::schema_for!(State)),
        ("event", schemars::schema_for!(EventRecord)),
        ("why", schemars::schema_for!(Answer)),
        ("coverage", schemars::schema_for!(CoverageReport)),
    ];
    for (name, schema) in schemas {
        let (path, text) =
            (format!("schemas/{name}.schema.json"), serde_json::to_string_pretty(&schema).unwrap() + "\n");
        if std::env::var_os("UPDATE").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(std::fs::read_to_string(&path).unwrap() == text, "run `UPDATE=1 cargo test` to rewrite {path}");
    }
}

#[test]
fn states_and_events_come_back_from_json_as_they_were() {
    for path in cases("examples") {
        let (timeline, _) = record(&case(path));
        for event in timeline.events() {
            assert_eq!(serde_json::from_str::<EventRecord>(&serde_json::to_string(&event).unwrap()).unwrap(), event);
            if let Some(state) = event.details.statement.and_then(|_| timeline.state(event.step)) {
                assert_eq!(serde_json::from_str::<State>(&serde_json::to_string(&state).unwrap()).unwrap(), state);
            }
        }
    }
}

#[test]
fn a_programs_text_stays_text() {
    let text = r#"var o = { '"]\n<b>': "\\l &amp; \x1b[31m \u202e`" }; console.log("\x1b[2J");"#;
    let state = State::of_script(text, Moment::End).unwrap();
    assert!(!state.to_string().contains(['\x1b', '\u{202e}']));
    let dot = Rendering::default().graph(&state, GraphFormat::Dot);
    assert!(dot.contains(r#"\"\\\"]\\n<b>\": \"\\\\l &amp;amp; "#), "{dot}");
    let mermaid = Rendering::default().graph(&state, GraphFormat::Mermaid);
    assert!(mermaid.contains("#60;b#62;") && !mermaid.contains(['`', '&', '\\']), "{mermaid}");
}

#[test]
fn a_class_is_not_taken_for_a_built_in_kind_by_its_name() {
    let text = "class Arguments {} class Plain {} Object.defineProperty(Plain, 'name', { value: 'function f()' });
        var made = [new Arguments(), new Plain()].map((it) => Object.defineProperty(it, 'length', { value: 7 }));";
    let shown = State::of_script(text, Moment::End).unwrap().to_string();
    assert_eq!((shown.matches("length: 7").count(), shown.contains("built in")), (2, false), "{shown}");
}

#[test]
fn printed_dots_are_not_taken_for_something_left_out() {
    assert!(!State::of_script("console.log('… 1 more')", Moment::End).unwrap().to_string().contains("--all"));
}
