//! The command line, as a user calls it.
#![cfg(feature = "cli")]

mod dates;
mod files;
mod help;
mod limits;
mod observing;
mod operations;
mod repl;
mod run;
mod shared_memory;
mod stages;
mod stopping;
mod test262;
mod view;

use std::fs;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

/// New York's present rules, spelled out so that no time zone database is needed.
const NEW_YORK: &str = "EST5EDT,M3.2.0,M11.1.0";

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

    /// On Linux, every command must do with 4 GB of address space, and with the 1 MB stack that Windows gives it.
    fn command(&self, arguments: &[&str]) -> Command {
        let limited = ["sh", "-c", "ulimit -v 4000000 && ulimit -s 1024 && exec \"$0\" \"$@\""];
        let prefix = if cfg!(target_os = "linux") { &limited[..] } else { &[] };
        let words = [prefix, &[env!("CARGO_BIN_EXE_ref262")], arguments].concat();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(self.0.path()).env("TZ", NEW_YORK);
        command
    }

    fn pipe(&self, input: &str, arguments: &[&str]) -> Outcome {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let output = command.write_stdin(input).timeout(Duration::from_secs(300)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap_or_else(|| panic!("{arguments:?} ended by {}", output.status));
        Outcome { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

fn ref262(arguments: &[&str]) -> Outcome {
    Project::new(&[]).run(arguments)
}

/// The program has `print` and `$262`.
#[track_caller]
fn assert_prints(program: &str, line: &str) {
    ref262(&["run", "--test262", "--timeout=120", "-e", program]).prints(&format!("{line}\n"));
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
