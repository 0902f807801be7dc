//! `--help` and completions.

use crate::{Project, ref262};

const APP: &str = "let total = 0;\nfor (const price of [2, 3]) {\n  // Each in turn.\n  total += price;\n}\n";

fn commands() -> Vec<String> {
    let help = ref262(&["--help"]).stdout;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    lines.filter_map(|line| line.split_whitespace().next()).filter(|&it| it != "help").map(str::to_owned).collect()
}

#[test]
fn every_command_has_examples_that_work() {
    let project = Project::new(&[
        ("app.js", APP),
        ("test262/harness/assert.js", ""),
        ("test262/harness/sta.js", ""),
        ("test262/test/built-ins/Array/a.js", "/*---\ndescription: a\n---*/"),
    ]);
    assert!(commands().len() > 10);
    for command in commands() {
        let help = ref262(&[&command, "--help"]).stdout;
        let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  ref262 ")).collect();
        assert!(!examples.is_empty(), "{command}");
        for example in examples {
            let mut parts = example.split('\'');
            let arguments: Vec<_> = parts.next().unwrap().split_whitespace().chain(parts.next()).collect();
            let outcome = project.run(&arguments);
            assert_eq!(outcome.status, 0, "{example}: {outcome:?}");
        }
    }
}

#[test]
fn completions_offer_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = ref262(&["completions", shell]).stdout;
        assert!(commands().iter().all(|command| script.contains(command)), "{shell}");
        assert!(script.contains("every-statement") && !script.contains("worker"), "{shell}");
    }
}
