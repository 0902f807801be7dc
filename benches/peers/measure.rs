//! Running a command, and reading off its time and peak memory.

use std::error::Error;
use std::hash::{DefaultHasher, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Engine {
    command: Vec<String>,
    expects_an_error: bool,
}

pub struct Measurement {
    pub seconds: f64,
    pub peak_bytes: f64,
    pub output: Output,
}

/// A summary, since a child's peak memory counts what this process held when it started the child.
#[derive(Default, PartialEq)]
pub struct Output {
    hash: u64,
    pub lines: usize,
    end: Vec<u8>,
}

impl Output {
    fn read(mut from: impl Read) -> Result<Output> {
        const KEPT_BYTES: usize = 64;
        let (mut output, mut hasher) = (Output::default(), DefaultHasher::new());
        let mut chunk = vec![0; 1 << 16];
        while let length @ 1.. = from.read(&mut chunk)? {
            hasher.write(&chunk[..length]);
            output.lines += chunk[..length].iter().filter(|&&byte| byte == b'\n').count();
            output.end.extend(&chunk[length.saturating_sub(KEPT_BYTES)..length]);
            output.end.drain(..output.end.len().saturating_sub(KEPT_BYTES));
        }
        Ok(Output { hash: hasher.finish(), ..output })
    }

    /// The number on the last line.
    pub fn number(&self) -> Result<f64> {
        Ok(str::from_utf8(&self.end)?.lines().last().unwrap_or_default().parse()?)
    }
}

impl Engine {
    pub fn ref262(arguments: &[&str]) -> Engine {
        let words = [env!("CARGO_BIN_EXE_ref262")].into_iter().chain(arguments.iter().copied());
        Engine { command: words.map(str::to_owned).collect(), expects_an_error: false }
    }

    /// The program that an environment variable names, or else the one on the PATH.
    pub fn peer(variable: &str, program: &str, arguments: &[&str]) -> Engine {
        let program = std::env::var(variable).unwrap_or_else(|_| program.to_owned());
        let command = [program].into_iter().chain(arguments.iter().map(ToString::to_string)).collect();
        Engine { command, expects_an_error: false }
    }

    pub fn quickjs() -> Engine {
        Engine::peer("QJS", "qjs", &[])
    }

    pub fn node(arguments: &[&str]) -> Engine {
        Engine::peer("NODE", "node", arguments)
    }

    /// For scripts that end with an uncaught error.
    pub fn expecting_an_error(self) -> Engine {
        Engine { expects_an_error: true, ..self }
    }

    /// The fastest of `runs` runs of the script.
    pub fn run(&self, script: &Path, runs: usize) -> Result<Measurement> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).arg(script);
        if self.expects_an_error {
            command.stderr(Stdio::null());
        }
        let status = i32::from(self.expects_an_error);
        let measurements = (0..runs).map(|_| Engine::measure(&mut command, status)).collect::<Result<Vec<_>>>()?;
        measurements.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).ok_or_else(|| "no runs".into())
    }

    pub fn measure(command: &mut Command, status: i32) -> Result<Measurement> {
        let (start, spawned) = (Instant::now(), command.stdout(Stdio::piped()).spawn());
        let mut child =
            spawned.map_err(|error| format!("cannot start {command:?} (see docs/performance.md): {error}"))?;
        let output = Output::read(child.stdout.take().ok_or("no output")?)?;
        let usage = child.wait4()?;
        if usage.status.code() != Some(status) {
            return Err(format!("{command:?} ended with {}", usage.status).into());
        }
        // Other work on the machine inflates the one, and a peer's helper threads the other.
        let time = start.elapsed().min(usage.rusage.utime + usage.rusage.stime);
        Ok(Measurement { seconds: time.as_secs_f64(), peak_bytes: usage.rusage.maxrss as f64, output })
    }
}

/// Saves `text` as a script among the build's temporary files.
pub fn script(name: &str, text: &str) -> Result<PathBuf> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.js"));
    std::fs::write(&path, text)?;
    Ok(path)
}

pub fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    pxfm::f_exp(ratios.map(pxfm::f_log).sum::<f64>() / count)
}
