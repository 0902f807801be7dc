//! Ctrl-C, and a reader that has seen enough.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::Project;

struct Running {
    child: Child,
    stdout: BufReader<ChildStdout>,
    _folder: Project,
}

impl Running {
    fn start(arguments: &[&str]) -> Running {
        let project = Project::new(&[("long.js", &"var a = 1;\n".repeat(5000))]);
        let mut command = project.command(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Running { stdout: BufReader::new(child.stdout.take().unwrap()), child, _folder: project }
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        line
    }

    fn enter(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    fn interrupt(&self) {
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", self.child.id())]).status().unwrap().success());
    }

    /// The status, the rest of the output, and the errors.
    fn finish(mut self) -> (Option<i32>, String, String) {
        drop(self.child.stdin.take());
        let mut rest = String::new();
        self.stdout.read_to_string(&mut rest).unwrap();
        let output = self.child.wait_with_output().unwrap();
        (output.status.code(), rest, String::from_utf8(output.stderr).unwrap())
    }
}

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    let endless = ["-e", "for (;;) try { console.log(1) } catch {}"];
    let running = [&["run"][..], &["trace"], &["state", "--every-statement"]].map(|it| [it, &endless].concat());
    let listing = [&["tokens"][..], &["ast"], &["scopes"], &["bytecode"], &["state"], &["view", "-o", "-"]];
    for arguments in running.into_iter().chain(listing.map(|it| [it, &["long.js"]].concat())) {
        let Running { child, stdout, _folder } = Running::start(&arguments);
        drop(stdout);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments:?}");
    }
}

#[test]
fn ctrl_c_stops_a_run_and_keeps_its_output() {
    for rest in ["for (;;);", "setTimeout(Object, 1e9)", "/(a*)*b/.test('a'.repeat(60) + 'cb')"] {
        let mut run = Running::start(&["run", "-e", &format!("console.log('one\\ntwo'); {rest}")]);
        assert_eq!(run.line(), "one\n");
        run.interrupt();
        assert_eq!(run.finish(), (Some(130), "two\n".into(), "ref262: interrupted\n".into()));
    }
}

#[test]
fn ctrl_c_leaves_a_trace_that_ends_in_a_whole_event() {
    let mut trace = Running::start(&["trace", "--format", "jsonl", "-e", "for (let n = 0; ; n++);"]);
    trace.line();
    trace.interrupt();
    let (status, rest, _) = trace.finish();
    assert!(status == Some(130) && rest.ends_with("}\n"));
}

#[test]
fn ctrl_c_in_the_repl_stops_the_entry_and_not_the_session() {
    for endless in ["for (;;);", "function f() { queueMicrotask(f); } f(); f();", "setInterval(Object); for (;;);"] {
        let mut repl = Running::start(&["repl"]);
        repl.enter(&format!("var kept = 21; console.log('begun'); {endless}"));
        assert_eq!(repl.line(), "begun\n");
        repl.interrupt();
        repl.enter("kept * 2");
        assert_eq!(repl.finish(), (Some(0), "42\n".into(), "ref262: interrupted\n".into()));
    }
}
