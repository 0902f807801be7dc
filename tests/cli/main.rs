//! The command line, as a user calls it.
#![cfg(feature = "cli")]

mod observing;
mod repl;
mod run;
mod stages;
mod test262;
mod view;

use std::fs;
use std::time::Duration;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

/// A folder of files to run commands in.
struct Project(TempDir);

#[derive(Debug)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text.as_bytes()));
        project
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn run(&self, arguments: &[&str]) -> Outcome {
        self.pipe("", arguments)
    }

    fn pipe(&self, input: &str, arguments: &[&str]) -> Outcome {
        let mut command = cargo_bin_cmd!("ref262");
        command.current_dir(self.0.path()).args(arguments).write_stdin(input).timeout(Duration::from_secs(120));
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

fn ref262(arguments: &[&str]) -> Outcome {
    Project::new(&[]).run(arguments)
}

impl Outcome {
    #[track_caller]
    fn prints(&self, expected: &str) {
        assert_eq!((self.status, self.stdout.as_str(), self.stderr.as_str()), (0, expected, ""));
    }

    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert!(self.status == status && self.stderr.contains(message), "{self:?}");
    }
}
