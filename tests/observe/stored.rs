//! What the first release wrote still opens, whole. The files in `stored/` must never be rewritten.

use ref262::State;
use ref262::explain::Answer;
use ref262::observe::EventRecord;
use ref262::scopes::Scopes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Whether `new` has all that `old` has. A later release may add fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

/// Reads each line, and checks that writing it again loses nothing.
fn open<T: Serialize + DeserializeOwned>(lines: &str) -> Vec<T> {
    let open = |line| {
        let opened: T = serde_json::from_str(line).unwrap_or_else(|error| panic!("{error} in {line}"));
        assert!(keeps(&serde_json::to_value(&opened).unwrap(), &serde_json::from_str(line).unwrap()), "{line}");
        opened
    };
    assert!(!lines.is_empty());
    lines.lines().map(open).collect()
}

#[test]
fn version_1_states_open_whole() {
    let states = open::<State>(include_str!("stored/states.1.jsonl"));
    assert!(states.iter().all(|state| state.to_string().contains(state.excerpt.as_deref().unwrap())));
    assert_eq!(states[0].lookup("label").unwrap().value.as_ref().unwrap().text, "\"stored\"");
}

#[test]
fn version_1_events_open_whole() {
    open::<EventRecord>(include_str!("stored/events.1.jsonl"));
}

#[test]
fn version_1_explanations_open_whole() {
    for answer in open::<Answer>(include_str!("stored/explanations.1.jsonl")) {
        assert!(answer.to_string().contains(&answer.explanations[0].name));
    }
}

#[test]
fn version_1_scopes_open_whole() {
    for scopes in open::<Scopes>(include_str!("stored/scopes.1.jsonl")) {
        assert!(scopes.to_string().contains(&scopes.references[0].name));
    }
}
