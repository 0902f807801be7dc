//! Each program in `tests/cases` prints its `.out` file, in both modes.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

fn check_folder(folder: &str) {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let programs: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "js" || it == "mjs")).collect();
    assert!(!programs.is_empty());
    for program in programs {
        let expected = fs::read_to_string(program.with_extension("out")).unwrap();
        for mode in [None, Some("--literal")] {
            cargo_bin_cmd!("ref262").arg("run").args(mode).arg(&program).assert().success().stdout(expected.clone());
        }
    }
}

#[test]
fn examples_print_what_the_specification_says() {
    check_folder("examples");
}

#[test]
fn rules_print_what_the_specification_says() {
    check_folder("rules");
}

/// Node 26 prints the same.
#[test]
fn built_ins_print_what_the_specification_says() {
    check_folder("builtins");
}

/// These outputs are Node 26's.
#[test]
fn the_host_prints_what_node_does() {
    check_folder("host");
}

/// The states beside these are engine262's.
#[test]
fn programs_on_modules_classes_and_eval_print_what_node_does() {
    check_folder("records");
}
