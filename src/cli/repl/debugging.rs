//! The prompt at a `debugger` statement.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::atomic::Ordering;

use ref262::debug::{Frame, Handler, Occasion, Pause, Refusal, Resume};
use ref262::host::{inspect, printable};

use super::entry::{self, Entry};
use super::pending::Pending;
use super::terminal::{Line, Terminal};
use crate::cli::runner::INTERRUPT;

const HELP: &str = "\
.continue   Go on, as Ctrl-D does
.next       Go to this context's next statement
.step       Go to the next statement, into any call
.out        Go to the caller
.stop       Give this entry up
.stack      List the contexts, on the stack and suspended
.frame C2   Evaluate in that context from now on
.scopes     List its records and their bindings
.state      Show all the records, objects and queues
Anything else is evaluated there, as a direct eval would be.";

pub struct Debugging {
    /// With none, it reads standard input.
    pub terminal: Option<Rc<Terminal>>,
    /// Whether an entry has begun since the last pause. A move that was under way ends with its own entry.
    pub has_new_entry: Rc<Cell<bool>>,
}

fn describe(frame: &Frame) -> String {
    let place = frame.position.as_ref().map(|position| format!(" at {position}")).unwrap_or_default();
    printable(&format!("C{} {}{place}", frame.id, frame.name)).to_string()
}

fn show(frame: &Frame) -> String {
    let line = frame.source.as_ref().zip(frame.position.as_ref()).map(|(source, at)| source.line_text(at.line).trim());
    let start: String = line.unwrap_or_default().chars().take(100).collect();
    format!("Paused in {}\n  {}", describe(frame), printable(&start))
}

fn scopes(pause: &mut Pause<'_>, context: Option<u32>) -> Result<String, Refusal> {
    let mut lines = Vec::new();
    for scope in pause.scopes(context)? {
        let bindings = scope.holder.map(|holder| pause.members(holder)).transpose()?.unwrap_or_default();
        lines.push(scope.name);
        lines.extend(bindings.iter().map(|it| format!("  {} = {}", it.name, it.text)));
    }
    Ok(Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n"))
}

fn command(line: &str, pause: &mut Pause<'_>, context: &mut Option<u32>) -> Option<Result<String, Refusal>> {
    Some(match line.split_once(' ').unwrap_or((line, "")) {
        (".help", "") => Ok(HELP.to_owned()),
        (".back" | ".reverse", "") => Err("the REPL has no past. An editor can step back, through `ref262 dap`".into()),
        (".scopes", "") => scopes(pause, *context),
        (".state", "") => pause.state().map(|state| state.to_string().trim_end().to_owned()),
        (".stack", "") => {
            let suspended = pause.suspended().into_iter().map(|frame| describe(&frame) + ", suspended");
            Ok(Vec::from_iter(pause.stack().iter().map(describe).chain(suspended)).join("\n"))
        }
        (".frame", name) => {
            let id = name.trim().trim_start_matches('C').parse().ok();
            let frame = pause.stack().into_iter().chain(pause.suspended()).find(|frame| Some(frame.id) == id);
            frame.inspect(|_| *context = id).as_ref().map(show).ok_or(".frame takes a context that .stack lists".into())
        }
        _ => return None,
    })
}

impl Debugging {
    fn read(&self, prompt: &'static str) -> Line {
        let Some(terminal) = &self.terminal else {
            return io::stdin().lines().next().and_then(Result::ok).map_or(Line::End, Line::Text);
        };
        terminal.ask(prompt)
    }

    fn converse(&self, pause: &mut Pause<'_>) -> io::Result<Resume> {
        let (mut context, mut pending) = (None, Pending::default());
        writeln!(io::stdout(), "{}", pause.stack().first().map(show).unwrap_or_default())?;
        loop {
            let line = self.read(if pending.is_empty() { "debug> " } else { "... " });
            INTERRUPT.store(false, Ordering::Relaxed);
            let line = match line {
                Line::Text(line) => line,
                Line::Interrupted => ".break".to_owned(),
                Line::End => return Ok(Resume::Continue),
            };
            let outcome = match line.trim() {
                ".continue" | ".cont" | ".c" => return Ok(Resume::Continue),
                ".next" | ".n" => return Ok(Resume::Over),
                ".step" | ".s" => return Ok(Resume::Into),
                ".out" | ".o" => return Ok(Resume::Out),
                ".stop" | ".exit" => return Ok(Resume::Stop),
                ".break" => {
                    pending.clear();
                    continue;
                }
                "" if pending.is_empty() => continue,
                text if let Some(outcome) = command(text, pause, &mut context) => outcome,
                _ if !pending.add(&line)
                    || Entry::parse("eval", &pending.text).is_err_and(|it| entry::is_unfinished(&it)) =>
                {
                    continue;
                }
                _ => pause
                    .evaluate(context, &entry::with_object_wrapped(&std::mem::take(&mut pending).text))
                    .map(|value| inspect(&value)),
            };
            match outcome {
                Ok(text) => writeln!(io::stdout(), "{text}")?,
                Err(refusal) => writeln!(io::stderr(), "{}", printable(&refusal.to_string()))?,
            }
            INTERRUPT.store(false, Ordering::Relaxed);
        }
    }
}

impl Handler for Debugging {
    fn paused(&mut self, pause: &mut Pause<'_>) -> Resume {
        if self.has_new_entry.take() && pause.reason().occasion == Occasion::Step {
            return Resume::Continue;
        }
        self.converse(pause).unwrap_or(Resume::Stop)
    }
}
