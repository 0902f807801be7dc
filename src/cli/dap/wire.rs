//! The protocol's messages on standard input and output.

use std::cell::Cell;
use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver};

use ref262::debug::Interrupter;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::cli::runner::INTERRUPT;

const LONGEST_HEADER: u64 = 1024;
const LONGEST_MESSAGE: u64 = 64 << 20;

/// What a request gives, or why it fails.
pub type Outcome = Result<Json, String>;

pub struct Request {
    seq: i64,
    pub command: String,
    arguments: Json,
    /// Why it is no request at all.
    pub fault: Option<String>,
}

impl Request {
    fn parse(message: Result<Vec<u8>, String>) -> Request {
        let parse = |bytes: Vec<u8>| {
            serde_json::from_slice::<Json>(&bytes).map_err(|error| format!("the message is not JSON: {error}"))
        };
        let (mut message, fault) =
            message.and_then(parse).map_or_else(|fault| (Json::Null, Some(fault)), |it| (it, None));
        let (seq, command) = (message["seq"].as_i64(), message["command"].as_str().map(str::to_owned));
        let is_request = message["type"] == "request" && seq.is_some() && command.is_some();
        let fault = fault
            .or_else(|| (!is_request).then(|| "a request needs a seq, a command and the type \"request\"".to_owned()));
        let arguments =
            message.get_mut("arguments").map(Json::take).filter(|it| !it.is_null()).unwrap_or_else(|| json!({}));
        Request { seq: seq.unwrap_or_default(), command: command.unwrap_or_default(), arguments, fault }
    }

    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, String> {
        T::deserialize(&self.arguments).map_err(|error| format!("the arguments of {} are wrong: {error}", self.command))
    }

    pub fn ends_the_run(&self) -> bool {
        self.fault.is_none() && ["disconnect", "terminate"].contains(&&*self.command)
    }
}

/// Gives nothing at the end of the input. After a fault, it finds its place again at the next header.
fn read_message(input: &mut impl BufRead) -> Option<Result<Vec<u8>, String>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|count| *count > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match line.rsplit_once("content-length:") {
            Some((_, digits)) => length = digits.trim().parse::<u64>().ok(),
            None if line.trim().is_empty() => break,
            None => {}
        }
    }
    let Some(length) = length.filter(|length| *length <= LONGEST_MESSAGE) else {
        return Some(Err("a message needs a Content-Length, of 64 MiB at most".to_owned()));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|count| *count as u64 == length)?;
    Some(Ok(body))
}

/// Reads on a thread of its own, which gets the attention of a running program, and ends it when the client goes.
pub fn listen(interrupter: Interrupter) -> Receiver<Request> {
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(request) = read_message(&mut input).map(Request::parse) {
            let ends_the_run = request.ends_the_run();
            if sender.send(request).is_err() {
                return;
            }
            INTERRUPT.fetch_or(ends_the_run, Ordering::Relaxed);
            interrupter.ask();
        }
        INTERRUPT.store(true, Ordering::Relaxed);
    });
    requests
}

#[derive(Default)]
pub struct Wire {
    last_seq: Cell<u64>,
}

impl Wire {
    fn send(&self, mut message: Json) {
        self.last_seq.update(|seq| seq + 1);
        message["seq"] = self.last_seq.get().into();
        drop_nulls(&mut message);
        let (text, mut out) = (message.to_string(), io::stdout().lock());
        if write!(out, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| out.flush()).is_err() {
            INTERRUPT.store(true, Ordering::Relaxed);
        }
    }

    pub fn respond(&self, request: &Request, outcome: Outcome) {
        let (success, message, body) = match outcome {
            Ok(body) => (true, None, body),
            Err(message) => (false, Some(message), json!({})),
        };
        let (seq, command) = (request.seq, &request.command);
        self.send(json!({ "type": "response", "request_seq": seq, "command": command, "success": success, "message": message, "body": body }));
    }

    pub fn event(&self, event: &str, body: Json) {
        self.send(json!({ "type": "event", "event": event, "body": body }));
    }

    pub fn print(&self, category: &str, text: &str) {
        self.event("output", json!({ "category": category, "output": format!("{text}\n") }));
    }
}

/// The protocol leaves out what is not known. Only `dataId` may be null.
fn drop_nulls(value: &mut Json) {
    match value {
        Json::Object(fields) => {
            fields.retain(|name, field| !field.is_null() || name == "dataId");
            fields.values_mut().for_each(drop_nulls);
        }
        Json::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
