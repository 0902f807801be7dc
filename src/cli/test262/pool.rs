//! Hands tests to worker processes, so that one that hangs or crashes costs only its own verdict.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use ref262::explain::CoverageReport;

use super::worker::{Answer, Verdict, Worker};
use crate::cli::failure::Failure;

/// How long past its own time limits a worker may stay silent.
const GRACE: Duration = Duration::from_secs(5);

struct Process {
    child: Child,
    requests: ChildStdin,
    answers: Receiver<String>,
}

impl Process {
    fn start(worker: &Worker) -> io::Result<Process> {
        let mut child = worker.command()?.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (requests, stdout) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
        Ok(Process { child, requests, answers })
    }

    fn run(&mut self, test: &str, patience: Duration) -> io::Result<Answer> {
        // If the worker is gone, the missing answer says so.
        let _ = self.requests.write_all([test, "\n"].concat().as_bytes());
        Ok(match self.answers.recv_timeout(patience) {
            Ok(answer) => serde_json::from_str(&answer)?,
            Err(RecvTimeoutError::Timeout) => Answer::crash("it hung, and ignored the time limit".to_owned()),
            Err(RecvTimeoutError::Disconnected) => Answer::crash(format!("it crashed: {}", self.child.wait()?)),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// For each test, why it failed, if it did. What the tests entered is added to `coverage`.
pub fn run_all(
    worker: &Worker,
    tests: &[String],
    jobs: usize,
    coverage: &mut CoverageReport,
) -> Result<Vec<Option<String>>, Failure> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {msg}{eta} left");
    let progress =
        ProgressBar::new(tests.len() as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let (next, failed) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let coverage = Mutex::new(coverage);
    // A test runs at most twice.
    let patience = worker.timeout().saturating_mul(2).saturating_add(GRACE);
    let supervise = || -> io::Result<Vec<(usize, String)>> {
        let mut failures = Vec::new();
        let mut process = Process::start(worker)?;
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(test) = tests.get(index) else { return Ok(failures) };
            let Answer(verdict, entered) = process.run(test, patience)?;
            coverage.lock().unwrap_or_else(PoisonError::into_inner).merge(entered);
            progress.inc(1);
            if let Verdict::Crash(_) = verdict {
                process = Process::start(worker)?;
            }
            if let Verdict::Fail(reason) | Verdict::Crash(reason) = verdict {
                failures.push((index, reason));
                progress.set_message(format!("{} failed, ", failed.fetch_add(1, Ordering::Relaxed) + 1));
            }
        }
    };
    let failures: io::Result<Vec<_>> = thread::scope(|scope| {
        let threads: Vec<_> = (0..jobs.min(tests.len())).map(|_| scope.spawn(supervise)).collect();
        threads.into_iter().map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    });
    progress.finish_and_clear();
    let failures = failures.map_err(|error| Failure::Usage(format!("cannot run a worker process: {error}")))?;
    let mut reasons = vec![None; tests.len()];
    for (index, reason) in failures.into_iter().flatten() {
        reasons[index] = Some(reason);
    }
    Ok(reasons)
}
