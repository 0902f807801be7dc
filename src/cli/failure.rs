//! Why a command failed, and the exit status that says so.

use std::io::{self, Write};

use ref262::host::printable;
use ref262::observe::TooLarge;
use ref262::{Error, Halt};

pub const EXIT_STATUSES: &str = "Exit status:
  0    success
  1    a syntax error, an uncaught exception or an unhandled rejection
  2    wrong usage or an unreadable file
  3    a limit was reached
  130  interrupted by Ctrl-C";

pub const PROGRAM_FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;
const LIMIT_REACHED: u8 = 3;
pub const INTERRUPTED: u8 = 130;

const CUT_SHORT: &str = "note: this ended the run while tasks were waiting, as errors do in the host `mixed`. \
    With --host browser the run goes on, and with --host node a timer is an object.";

pub enum Failure {
    Program(Error),
    /// An error that ended a run in `mixed` while tasks were waiting.
    CutShort(Error),
    /// Wrong usage or an unreadable file.
    Usage(String),
    /// A limit that is no halt of a run, in words.
    Limit(String),
    /// The command could not write its output.
    Output(io::Error),
    /// What went wrong has been said, and this is the status.
    Reported(u8),
}

impl Failure {
    /// Says what went wrong on standard error, and gives the exit status.
    pub fn report(&self) -> u8 {
        let (message, status) = self.describe();
        // If standard error is closed too, the status is all that is left.
        let _ = message.map(|message| writeln!(io::stderr(), "{message}"));
        status
    }

    /// What there is to say, and the exit status.
    pub fn describe(&self) -> (Option<String>, u8) {
        let limit = |halt: &Halt, option: &str| (format!("ref262: {halt}; {option} sets it"), LIMIT_REACHED);
        let (message, status) = match self {
            Failure::Reported(status) => return (None, *status),
            // Whoever was reading has seen enough.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return (None, 0),
            Failure::Output(error) => (format!("ref262: cannot write the output: {error}"), WRONG_USAGE),
            Failure::Limit(message) => (format!("ref262: {}", printable(message)), LIMIT_REACHED),
            Failure::Usage(message) => (format!("ref262: {}", printable(message)), WRONG_USAGE),
            Failure::Program(Error::Halted(halt)) => match halt {
                Halt::StepLimit => limit(halt, "--max-steps"),
                Halt::TimeLimit => limit(halt, "--timeout"),
                Halt::MemoryLimit => limit(halt, "--max-memory"),
                Halt::Stopped => ("ref262: interrupted".to_owned(), INTERRUPTED),
                other => (format!("ref262: {other}"), LIMIT_REACHED),
            },
            Failure::Program(error) => (error.report(), PROGRAM_FAILED),
            Failure::CutShort(error) => (format!("{}\n{CUT_SHORT}", error.report()), PROGRAM_FAILED),
        };
        (Some(message), status)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Program(error)
    }
}

impl From<TooLarge> for Failure {
    fn from(error: TooLarge) -> Self {
        Failure::Limit(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Output(error)
    }
}
