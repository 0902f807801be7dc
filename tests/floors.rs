//! Holds the source to its floors: code uses its own floor and those below. docs/architecture.md draws them.

use std::fs;
use std::path::Path;

/// Each folder of `src`, with the folders that it may use besides itself.
const FLOORS: &[(&str, &[&str])] = &[
    ("ground", &[]),
    ("model", &["ground"]),
    ("optimizer", &["ground", "model"]),
    ("hosts", &["ground", "model"]),
    ("tools", &["ground", "model", "optimizer", "hosts"]),
];

/// The one file through which the model reaches the optimizer.
const DOOR: &str = "model/door.rs";

/// The path from `src` and the text of each Rust file under `folder`.
fn files_under(folder: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let entries = fs::read_dir(root.join(folder)).into_iter().flatten().map(Result::unwrap);
    let files = entries.flat_map(|entry| {
        let path = format!("{folder}/{}", entry.file_name().display());
        if path.ends_with(".rs") { vec![(path, fs::read_to_string(entry.path()).unwrap())] } else { files_under(&path) }
    });
    files.collect()
}

/// The first name of each path in `text` that starts from the crate's root, or climbs to it with `super`.
/// A group, as in `crate::{a, b}`, gives an empty name, which no floor has.
fn folders_used(path: &str, text: &str) -> Vec<String> {
    let depth = path.trim_end_matches("/mod.rs").split('/').count();
    let mut folders = Vec::new();
    let mut in_test_module = false;
    for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
        in_test_module |= line == "mod tests {";
        for root in ["crate::".to_owned(), "super::".repeat(depth + usize::from(in_test_module))] {
            let first_name = |rest: &str| rest.chars().take_while(|it| it.is_alphanumeric() || *it == '_').collect();
            folders.extend(line.split(&root).skip(1).map(first_name));
        }
    }
    folders
}

fn upward_imports(path: &str, text: &str) -> Vec<String> {
    let (floor, below) = FLOORS.iter().find(|(floor, _)| path.starts_with(floor)).unwrap();
    let is_allowed = |used: &str| used == *floor || below.contains(&used) || (path == DOOR && used == "optimizer");
    let refused = folders_used(path, text).into_iter().filter(|used| !is_allowed(used));
    refused.map(|used| format!("src/{path} uses crate::{used}")).collect()
}

#[test]
fn no_import_points_upwards() {
    let files = FLOORS.iter().flat_map(|(floor, _)| files_under(floor));
    assert_eq!(files.flat_map(|(path, text)| upward_imports(&path, &text)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_way_of_pointing_upwards_is_noticed() {
    for (path, text) in [
        ("ground/heap/handle.rs", "use crate::model::types::Value;"),
        ("model/types/value.rs", "fn show() { crate::tools::observe::show() }"),
        ("model/types/value.rs", "use crate::optimizer::caches;"),
        ("model/types/value.rs", "use crate::{ground::heap, hosts::Host};"),
        ("model/types/mod.rs", "use super::super::hosts::Host;"),
        ("hosts/builder.rs", "use crate::State;"),
    ] {
        assert_eq!(upward_imports(path, text).len(), 1, "{path}: {text}");
    }
}

/// The command line is a crate of its own, so the compiler keeps it to the public API.
#[test]
fn everything_in_src_is_on_a_floor() {
    let is_placed = |path: &str| {
        ["/lib.rs", "/main.rs"].contains(&path)
            || path.starts_with("/cli/")
            || FLOORS.iter().any(|(floor, _)| path.starts_with(&format!("/{floor}/")))
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let entries = fs::read_dir(root).unwrap().map(Result::unwrap);
    let paths = entries.map(|it| format!("/{}{}", it.file_name().display(), if it.path().is_dir() { "/" } else { "" }));
    assert_eq!(paths.filter(|path| !is_placed(path)).collect::<Vec<_>>(), [""; 0]);
}

/// A literal run is one in which the door is shut, so no other part of the model may ask which kind of run it is in.
#[test]
fn only_the_door_asks_whether_a_run_is_optimized() {
    let asking = files_under("model").into_iter().filter(|(_, text)| text.contains("Mode::Optimized"));
    assert_eq!(asking.map(|(path, _)| path).collect::<Vec<_>>(), [DOOR]);
}
