//! The library's choices, under the names and with the help that the command line gives them.

use clap::ValueEnum;
use ref262::explain;
use ref262::host::HostKind;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum View {
    /// The specification's contexts and records
    #[default]
    Spec,
    /// A LexicalEnvironment box, a VariableEnvironment box and ThisBinding for each context
    Tutorial,
    /// An activation or variable object, a scope chain and `this` for each context
    Es3,
}

impl From<View> for explain::View {
    fn from(view: View) -> Self {
        match view {
            View::Spec => Self::Spec,
            View::Tutorial => Self::Tutorial,
            View::Es3 => Self::Es3,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    /// Contexts, jobs, exceptions and output
    Contexts,
    /// Also statements, new records, and each change to a binding
    Bindings,
    /// Also lookups, under the specification's names
    All,
    /// Also each operation of the specification, and the value of each expression
    Spec,
}

impl From<Level> for explain::Level {
    fn from(level: Level) -> Self {
        match level {
            Level::Contexts => Self::Contexts,
            Level::Bindings => Self::Bindings,
            Level::All => Self::All,
            Level::Spec => Self::Spec,
        }
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum TraceFormat {
    /// Nested by context, with source lines
    #[default]
    Text,
    /// A JSON object on a line for each event
    Jsonl,
}

impl From<TraceFormat> for explain::TraceFormat {
    fn from(format: TraceFormat) -> Self {
        match format {
            TraceFormat::Text => Self::Text,
            TraceFormat::Jsonl => Self::Jsonl,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Host {
    /// CommonJS, packages, process and the phases of Node's loop
    Node,
    /// A window with no document. An uncaught error is reported, and the loop goes on
    Browser,
    /// The globals of both, apart from CommonJS
    Mixed,
    /// ECMA-262 and console
    None,
}

impl From<Host> for HostKind {
    fn from(host: Host) -> Self {
        match host {
            Host::Node => Self::Node,
            Host::Browser => Self::Browser,
            Host::Mixed => Self::Mixed,
            Host::None => Self::None,
        }
    }
}
