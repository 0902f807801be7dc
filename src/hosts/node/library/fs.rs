//! The module `fs`, of which there is enough to watch the poll phase: a program can read its own sources.

use super::buffer::BUFFER;
use super::errors::create_error;
use super::exports::{export, with_absent};
use crate::hosts::Queue;
use crate::hosts::event_loop::queues;
use crate::hosts::event_loop::tasks::Task;
use crate::hosts::node::commonjs::own_source_text;
use crate::hosts::shared::timers::{Callback, require_callback};
use crate::model::builtins;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::operations::{get, invoke, to_string};
use crate::model::types::{Attributes, Completion, Value, key};

pub(super) static MODULE: Intrinsic = Intrinsic::object(
    "fs",
    with_absent!(
        &[export("readFile", 3, read_file)],
        "fs",
        [
            "access",
            "accessSync",
            "appendFile",
            "appendFileSync",
            "close",
            "closeSync",
            "copyFile",
            "copyFileSync",
            "createReadStream",
            "createWriteStream",
            "exists",
            "existsSync",
            "lstat",
            "lstatSync",
            "mkdir",
            "mkdirSync",
            "open",
            "openSync",
            "read",
            "readFileSync",
            "readSync",
            "readdir",
            "readdirSync",
            "realpath",
            "realpathSync",
            "rename",
            "renameSync",
            "rm",
            "rmSync",
            "stat",
            "statSync",
            "unlink",
            "unlinkSync",
            "watch",
            "write",
            "writeFile",
            "writeFileSync",
            "writeSync",
        ],
        ["constants", "promises"],
    ),
);

fn read_file(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let has_options = arguments.values.len() > 2;
    let callback = require_callback(agent, &arguments[if has_options { 2 } else { 1 }])?;
    let encoding = match arguments[1].as_object() {
        _ if !has_options => Value::Undefined,
        Some(options) => get(agent, options, key!("encoding"))?,
        None => arguments[1].clone(),
    };
    let path = to_string(agent, &arguments[0])?.to_string();
    let outcome = match own_source_text(agent, &path) {
        Some(source) => {
            let bytes = invoke(agent, &agent.intrinsic(&BUFFER).into(), key!("from"), &[source.text().into()])?;
            let is_text = !encoding.is_nullish();
            vec![Value::Null, if is_text { invoke(agent, &bytes, key!("toString"), &[encoding])? } else { bytes }]
        }
        // The same whether or not the file exists, which is not the program's to know.
        None => {
            let message = format!("EACCES: a program can read only the sources that it has loaded, open '{path}'");
            let error = create_error(agent, &builtins::error::PROTOTYPE, &message);
            for (key, value) in [(key!("code"), "EACCES"), (key!("syscall"), "open"), (key!("path"), &path)] {
                error.store_value(key, value, Attributes::all());
            }
            vec![error.into()]
        }
    };
    let task = Task::new(Queue::Poll, Callback::new("readFile", callback, &outcome).into_job(agent));
    let place = agent.host().event_loop.phases.borrow().place_of_read();
    queues::add_task(agent, task, place, None);
    Ok(Value::Undefined)
}
