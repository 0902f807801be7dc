//! The line editor. It has a thread of its own, so that the event loop can turn while it waits.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use ref262::host::{Output, Stream};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor, ExternalPrinter};

use crate::cli::runner::INTERRUPT;

const HISTORY_FILE: &str = ".ref262_history";
const HISTORY_LENGTH: usize = 1000;

pub enum Line {
    Text(String),
    Interrupted,
    End,
}

pub struct Terminal {
    prompts: Sender<&'static str>,
    lines: Receiver<Line>,
    /// Whether the editor is showing a prompt that has not been answered.
    is_asking: Cell<bool>,
}

impl Terminal {
    /// Also gives an output that prints above the prompt.
    pub fn open() -> io::Result<(Terminal, impl Output)> {
        let config = Config::builder().auto_add_history(true).max_history_size(HISTORY_LENGTH);
        let mut editor = config.and_then(|it| DefaultEditor::with_config(it.build())).map_err(io::Error::other)?;
        let mut printer = editor.create_external_printer().ok();
        let output = move |_: Stream, text: &str| match &mut printer {
            Some(printer) => printer.print(format!("{text}\n")).map_err(io::Error::other),
            None => writeln!(io::stdout(), "{text}"),
        };
        let ((prompts, wanted), (typed, lines)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            // The session works without its history, as it must on the first day.
            let history = std::env::home_dir().map(|home| home.join(HISTORY_FILE));
            let _ = history.as_ref().map(|path| editor.load_history(path));
            wanted.iter().try_for_each(|prompt: &str| {
                let line = match editor.readline(prompt) {
                    Ok(text) => Line::Text(text),
                    Err(ReadlineError::Interrupted) => {
                        // While the editor reads, Ctrl-C is no signal, and a timer may be running.
                        INTERRUPT.store(true, Ordering::Relaxed);
                        Line::Interrupted
                    }
                    Err(_) => Line::End,
                };
                let _ = history.as_ref().map(|path| editor.append_history(path));
                typed.send(line)
            })
        });
        Ok((Terminal { prompts, lines, is_asking: Cell::new(false) }, output))
    }

    pub fn prompt(&self, prompt: &'static str) {
        if !self.is_asking.replace(true) {
            // If the editor is gone, `wait` says so.
            let _ = self.prompts.send(prompt);
        }
    }

    /// A timer can pause while another prompt is showing, and then that one's answer is taken.
    pub fn ask(&self, prompt: &'static str) -> Line {
        self.prompt(prompt);
        self.wait(None).unwrap_or(Line::End)
    }

    /// The answer to the prompt, unless `patience` runs out first.
    pub fn wait(&self, patience: Option<Duration>) -> Option<Line> {
        match self.lines.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(line) => {
                self.is_asking.set(false);
                Some(line)
            }
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Line::End),
        }
    }
}
