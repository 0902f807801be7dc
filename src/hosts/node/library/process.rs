//! `process`. Of the machine it shows only the platform, the architecture and the current folder.

use std::cell::OnceCell;
use std::env::consts;

use num_bigint::BigInt;

use super::arguments::{list_of, string_argument};
use super::errors::{invalid_type, out_of_range};
use super::exports::{empty_object, export, export_accessor, export_link, export_value, with_absent};
use super::{events, module_named, streams, warnings};
use crate::hosts::node::lifetime;
use crate::hosts::shared::timers;
use crate::model::builtins;
use crate::model::execution::intrinsic::to_string_tag;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::{ArrayLength, array_of};
use crate::model::objects::{Arguments, Object, ObjectKind};
use crate::model::operations::{invoke, is_array, to_number};
use crate::model::types::{Attributes, Completion, PropertyKey, Value, key};

/// The release of Node that this host follows.
const VERSION: &str = "26.0.0";
/// The same in every run, so that runs repeat.
pub(super) const PID: u32 = 1;

pub(in crate::hosts) static PROCESS: Intrinsic = Intrinsic::object(
    "process",
    with_absent!(
        &[
            export("nextTick", 1, timers::next_tick),
            export("exit", 1, lifetime::exit),
            export_accessor("exitCode", lifetime::exit_code, lifetime::set_exit_code),
            export_value("title", |_| "node".into()),
            export_value("version", |_| format!("v{VERSION}").into()),
            export_link("versions", &VERSIONS),
            export_value("arch", |_| architecture().into()),
            export_value("platform", |_| platform().into()),
            export_link("release", &RELEASE),
            export_value("_events", |_| Object::with_id(0, None, ObjectKind::Ordinary).into()),
            export_value("_eventsCount", |_| 0.into()),
            export_value("env", empty_object),
            export_accessor("argv", argv, |agent, arguments| Ok(keep(agent, key!("argv"), arguments[0].clone()))),
            export_value("argv0", |_| "node".into()),
            export_value("execPath", |_| "node".into()),
            export_value("execArgv", |realm| {
                let arrays = Some(realm.intrinsic(&builtins::array::PROTOTYPE));
                Object::with_id(0, arrays, ObjectKind::Array(ArrayLength::new(0))).into()
            }),
            export_value("pid", |_| PID.into()),
            export_value("ppid", |_| 0.into()),
            export("cwd", 0, |_, _| Ok(current_folder().into())),
            export_link("hrtime", &HRTIME),
            export("uptime", 0, |agent, _| Ok((agent.host().clock.read() / 1e3).into())),
            export_link("memoryUsage", &MEMORY_USAGE),
            export("emitWarning", 4, warnings::emit_warning),
            export("getBuiltinModule", 1, get_builtin_module),
            export_link("stdout", &streams::STDOUT),
            export_link("stderr", &streams::STDERR),
            to_string_tag("process"),
        ],
        "process",
        [
            "abort",
            "addUncaughtExceptionCaptureCallback",
            "availableMemory",
            "chdir",
            "constrainedMemory",
            "cpuUsage",
            "dlopen",
            "execve",
            "getActiveResourcesInfo",
            "getegid",
            "geteuid",
            "getgid",
            "getgroups",
            "getuid",
            "hasUncaughtExceptionCaptureCallback",
            "initgroups",
            "kill",
            "loadEnvFile",
            "ref",
            "resourceUsage",
            "setSourceMapsEnabled",
            "setUncaughtExceptionCaptureCallback",
            "setegid",
            "seteuid",
            "setgid",
            "setgroups",
            "setuid",
            "threadCpuUsage",
            "umask",
            "unref",
        ],
        [
            "allowedNodeEnvironmentFlags",
            "config",
            "debugPort",
            "features",
            "finalization",
            "report",
            "sourceMapsEnabled",
            "stdin"
        ],
    ),
)
.inheriting(&events::PROTOTYPE);

static VERSIONS: Intrinsic = Intrinsic::object(
    "process.versions",
    &[export_value("node", |_| VERSION.into()), export_value("ref262", |_| env!("CARGO_PKG_VERSION").into())],
);
static RELEASE: Intrinsic = Intrinsic::object("process.release", &[export_value("name", |_| "node".into())]);
static HRTIME: Intrinsic = Intrinsic::function(
    "process.hrtime",
    1,
    hrtime,
    &[export("bigint", 0, |agent, _| Ok(BigInt::from(nanoseconds(agent)).into()))],
);
static MEMORY_USAGE: Intrinsic = Intrinsic::function(
    "process.memoryUsage",
    0,
    memory_usage,
    &[export("rss", 0, |agent, _| Ok(agent.heap_bytes().into()))],
);

/// Whether `process.emit(event)` would call anything. This runs no JavaScript, and does not make `process`.
pub(in crate::hosts) fn has_listener(agent: &Agent, event: &str) -> bool {
    let table = agent.realm().existing_intrinsic(&PROCESS).and_then(|process| process.peek(key!("_events")));
    table.and_then(|table| table.as_object()?.peek(&event.into())).is_some_and(|entry| entry.as_object().is_some())
}

/// Calls `process.nextTick`, as Node's own modules do.
pub(super) fn next_tick(agent: &mut Agent, callback: Value, values: &[Value]) -> Completion<Value> {
    invoke(agent, &agent.intrinsic(&PROCESS).into(), key!("nextTick"), &[&[callback], values].concat())
}

pub(super) fn platform() -> &'static str {
    match consts::OS {
        "macos" => "darwin",
        "windows" => "win32",
        "solaris" | "illumos" => "sunos",
        // WebAssembly has no system of its own.
        "" | "wasi" => "linux",
        other => other,
    }
}

fn architecture() -> &'static str {
    match consts::ARCH {
        "x86_64" => "x64",
        "x86" => "ia32",
        "aarch64" => "arm64",
        "powerpc64" => "ppc64",
        "loongarch64" => "loong64",
        other => other,
    }
}

/// With forward slashes, since `path` is the POSIX one.
pub(super) fn current_folder() -> String {
    let folder = std::env::current_dir().map_or_else(|_| "/".to_owned(), |folder| folder.display().to_string());
    folder.replace(std::path::MAIN_SEPARATOR, "/")
}

/// The name of the first program that the agent ran.
#[derive(Default)]
struct MainProgram(OnceCell<String>);

pub(in crate::hosts) fn note_program(agent: &Agent, name: &str) {
    agent.record::<MainProgram>().0.get_or_init(|| name.to_owned());
}

fn argv(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    let program = agent.record::<MainProgram>().0.get().map(|name| super::path::absolute(name).into());
    let list = array_of(agent, ["node".into()].into_iter().chain(program));
    Ok(keep(agent, key!("argv"), list.into()))
}

fn keep(agent: &Agent, key: &PropertyKey, value: Value) -> Value {
    agent.intrinsic(&PROCESS).store_value(key, value.clone(), Attributes::all());
    value
}

fn nanoseconds(agent: &Agent) -> u64 {
    (agent.host().clock.read() * 1e6).round() as u64
}

fn hrtime(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (mut time, earlier) = (nanoseconds(agent) as f64, &arguments[0]);
    if !earlier.is_undefined() {
        if !is_array(agent, earlier)? {
            return Err(invalid_type(agent, "time", "an instance of Array", earlier));
        }
        let parts = list_of(agent, earlier)?;
        let [seconds, rest] = &parts[..] else { return Err(out_of_range(agent, "time", "2", &parts.len().into())) };
        time -= to_number(agent, seconds)? * 1e9 + to_number(agent, rest)?;
    }
    Ok(array_of(agent, [time.div_euclid(1e9).into(), time.rem_euclid(1e9).into()]).into())
}

/// The agent has one heap, which holds buffers too, and knows nothing of the rest of the process.
fn memory_usage(agent: &mut Agent, _: &Arguments<'_>) -> Completion<Value> {
    let (usage, bytes) = (Object::plain(agent), agent.heap_bytes());
    for (name, bytes) in
        [("rss", bytes), ("heapTotal", bytes), ("heapUsed", bytes), ("external", 0), ("arrayBuffers", 0)]
    {
        usage.store_value(&name.into(), bytes, Attributes::all());
    }
    Ok(usage.into())
}

fn get_builtin_module(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let module = module_named(&string_argument(agent, &arguments[0], "id")?);
    Ok(module.map_or(Value::Undefined, |module| agent.intrinsic(module).into()))
}
