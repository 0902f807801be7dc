//! What the page shows is tested in a browser, by `web/check.sh`.

use std::fs;

use crate::{Project, ref262};

#[test]
fn the_page_is_named_after_the_program_and_holds_none_of_its_markup() {
    let project = Project::new(&[("a.js", "throw '</script><marquee>'"), ("a.html", "mine")]);
    project.run(&["view", "a.js"]).prints("a.js.html\n");
    let page = fs::read_to_string(project.0.path().join("a.js.html")).unwrap();
    assert!(page.starts_with("<!doctype html>") && !page.contains("<marquee>"));
    assert_eq!(fs::read_to_string(project.0.path().join("a.html")).unwrap(), "mine");
}

#[test]
fn the_page_never_takes_the_place_of_a_program() {
    let files =
        [("a.js", "import './b.js';"), ("b.js", "export {};"), ("empty.js", ""), ("old.html", "<!DOCTYPE html>")];
    let project = Project::new(&files);
    fs::hard_link(project.0.path().join("a.js"), project.0.path().join("link.html")).unwrap();
    project.run(&["view", "a.js", "-o", "./a.js"]).fails(2, "is the program");
    project.run(&["view", "empty.js", "-o", "empty.js"]).fails(2, "is the program");
    project.run(&["view", "-e", "import './empty.js'", "-o", "empty.js"]).fails(2, "is not an HTML page");
    project.run(&["view", "a.js", "-o", "b.js"]).fails(2, "is not an HTML page");
    project.run(&["view", "a.js", "-o", "link.html"]).fails(2, "is not an HTML page");
    project.pipe(files[0].1, &["view", "-", "-o", "a.js"]).fails(2, "is not an HTML page");
    for (name, text) in files {
        assert_eq!(fs::read_to_string(project.0.path().join(name)).unwrap(), text);
    }
    project.run(&["view", "a.js", "-o", "old.html"]).prints("old.html\n");
}

#[test]
fn a_cut_run_says_so_and_still_has_a_page() {
    let outcome = ref262(&["view", "-e", "for (;;);", "--max-events", "100"]);
    assert_eq!((outcome.status, outcome.stdout.as_str()), (0, "ref262.html\n"));
    assert!(outcome.stderr.contains("cut after 100 steps"), "{}", outcome.stderr);
}

#[test]
fn a_page_can_be_recorded_around_any_step() {
    let notice = ref262(&["view", "-e", "for (;;);", "--max-events", "100", "--around", "1000"]).stderr;
    assert!(notice.contains("starts at step 950") && notice.contains("cut after 1049 steps"), "{notice}");
}

#[test]
fn a_program_that_cannot_start_has_no_page() {
    ref262(&["view", "-e", "1 +"]).fails(1, "SyntaxError");
}

#[test]
fn the_memory_limit_cuts_a_recording() {
    let program = "let q = []; for (let i = 0; i < 4000; i++) q = [...q, i];";
    ref262(&["view", "-e", program, "--max-memory", "8"]).fails(0, "recording more would pass the memory limit");
}

const LIBRARY: &str = "for (var i = 0; i < 200; i++); globalThis.twice = (x) => 2 * x;";

fn with_library(entry: &str, text: &str) -> Project {
    Project::new(&[("lib.cjs", LIBRARY), ("lib.mjs", LIBRARY), ("lib.js", LIBRARY), (entry, text)])
}

#[test]
fn a_run_that_does_not_fit_is_recorded_from_where_its_entry_goes_on_after_loading() {
    for (files, text, line) in [
        (&["lib.js", "a.js"][..], "twice(1);", 1),
        (&["a.cjs"], "let n = 1;\nrequire('./lib.cjs');\ntwice(n);", 2),
        (&["a.cjs"], "require('./lib.cjs');\nrequire('./lib.js');\ntwice(1);", 2),
        (&["a.mjs"], "import './lib.mjs';\ntwice(1);", 1),
        (&["a.mjs"], "let n = 1;\nawait import('./lib.mjs');\ntwice(n);", 2),
    ] {
        let entry = files[files.len() - 1];
        let project = with_library(entry, text);
        let notice = project.run(&[&["view", "--max-events", "300"], files].concat()).stderr;
        assert!(notice.contains("goes on after loading other files") && !notice.contains("cut"), "{text}: {notice}");
        let step = notice.split_once("at step ").unwrap().1.split_once(',').unwrap().0;
        let state = project.run(&[&["state", "--format", "json", "--step", step], files].concat()).stdout;
        let state: ref262::State = serde_json::from_str(&state).unwrap();
        assert_eq!((state.file.as_deref(), state.line), (Some(entry), Some(line)), "{text}");
        assert!(state.lookup("twice").is_some());
        project.run(&[&["view"], files].concat()).prints(&format!("{entry}.html\n"));
    }
}

#[test]
fn a_run_is_recorded_from_its_start_unless_loading_keeps_its_entry_from_being_seen() {
    for text in ["require('./lib.cjs');", "for (let i = 0; i < 100; i++); require('./lib.cjs'); twice(1);"] {
        let outcome = with_library("a.cjs", text).run(&["view", "a.cjs", "--max-events", "300"]);
        assert_eq!(outcome.stderr, "ref262: The run is cut after 300 steps: that is the limit.\n");
    }
}

#[test]
fn a_recording_that_starts_late_can_be_cut_too() {
    let outcome = with_library("a.js", "for (;;) twice(1);").run(&["view", "lib.js", "a.js", "--max-events", "300"]);
    let numbers: Vec<u64> = outcome.stderr.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(numbers[..], [first, last] if first > 300 && last == first + 299), "{outcome:?}");
}
