//! Each program in `tests/cases` prints its `.out` file, in both modes, and has the states in its `.states` file.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use ref262::State;
use ref262::observe::{BindingState, RecordKind, RecordState, ValueType};

/// `name!=value`, where the `!` marks an immutable binding.
fn binding_digest(binding: &BindingState) -> String {
    let value = match &binding.value {
        _ if binding.import.is_some() => "<import>".to_owned(),
        None => "<uninitialized>".to_owned(),
        Some(value) => match value.kind {
            ValueType::Object | ValueType::Function | ValueType::Symbol | ValueType::BigInt => {
                format!("{:?}", value.kind).to_lowercase()
            }
            _ => value.text.clone(),
        },
    };
    format!("{}{}={value}", binding.name, if binding.mutable { "" } else { "!" })
}

fn record_digest(record: &RecordState, state: &State) -> String {
    let braces = |part: &RecordState| {
        let mut bindings: Vec<_> = part.bindings.iter().map(binding_digest).collect();
        bindings.sort();
        format!("{{{}}}", bindings.join(", "))
    };
    let status = record.this_binding_status.map(|status| format!("({status:?})").to_lowercase()).unwrap_or_default();
    let bindings: String = state.parts(record).filter(|_| record.kind != RecordKind::Object).map(braces).collect();
    format!("{}{status}{bindings}", record.kind.as_str())
}

/// The position, the stack's code contexts, and the running one's records, with a `*` on its VariableEnvironment.
fn digest(state: &State) -> String {
    let names =
        state.stack.iter().filter(|context| context.lexical_environment.is_some()).map(|context| match context.kind {
            ref262::execution::ContextKind::Function if context.name.is_empty() => "(anonymous)",
            ref262::execution::ContextKind::Function => &context.name,
            _ => "-",
        });
    let running = state.running_context().unwrap();
    let mark = |record: &RecordState| if Some(record.id) == running.variable_environment { "*" } else { "" };
    let chain = state.chain(running.lexical_environment).map(|it| format!("{}{}", mark(it), record_digest(it, state)));
    let (names, chain) = (names.collect::<Vec<_>>().join(" > "), chain.collect::<Vec<_>>().join(" "));
    format!("{}:{} [{names}] {chain}", state.line.unwrap(), state.column.unwrap())
}

fn check_states(program: &Path, expected: &str) {
    let simple =
        ["ExpressionStatement", "VariableStatement", "LexicalDeclaration", "ReturnStatement", "ThrowStatement"];
    let run = cargo_bin_cmd!("ref262")
        .args(["state", "--every-statement", "--format", "json"])
        .arg(program)
        .assert()
        .success();
    let states =
        serde_json::Deserializer::from_slice(&run.get_output().stdout).into_iter::<State>().map(Result::unwrap);
    let digests: Vec<_> =
        states.filter(|it| simple.contains(&it.statement.as_deref().unwrap())).map(|it| digest(&it)).collect();
    assert_eq!(digests, expected.lines().collect::<Vec<_>>(), "{}", program.display());
}

fn check_folder(folder: &str) {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let programs: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "js" || it == "mjs")).collect();
    assert!(!programs.is_empty());
    for program in programs {
        let expected = fs::read_to_string(program.with_extension("out")).unwrap();
        let text = fs::read_to_string(&program).unwrap();
        let options = text.lines().next().and_then(|line| line.strip_prefix("// options:")).unwrap_or_default();
        for mode in [None, Some("--literal")] {
            cargo_bin_cmd!("ref262")
                .arg("run")
                .args(options.split_whitespace())
                .args(mode)
                .arg(&program)
                .assert()
                .success()
                .stdout(expected.clone());
        }
        if program.with_extension("states").exists() {
            check_states(&program, &fs::read_to_string(program.with_extension("states")).unwrap());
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

/// These outputs are those of the real host that each program is for.
#[test]
fn each_host_prints_what_the_real_one_does() {
    check_folder("hosts");
}

/// The states beside these are engine262's.
#[test]
fn programs_on_modules_classes_and_eval_print_what_node_does() {
    check_folder("records");
}

/// Programs at the edges of the optimizer's fast cases. These outputs are Node 26's.
#[test]
fn fast_cases_end_where_they_must() {
    check_folder("optimized");
}
