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
fn a_program_that_cannot_start_has_no_page() {
    ref262(&["view", "-e", "1 +"]).fails(1, "SyntaxError");
}
