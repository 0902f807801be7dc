//! The program of a request, and running it.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use ref262::host::{HostKind, ModuleLoader, Output, Stream};
use ref262::syntax::tree::Goal;
use ref262::types::JsString;
use ref262::{Agent, AgentBuilder, Error, Halt, Limits, Parsed, Source};
use serde::Deserialize;

/// Well inside the 4 GiB that a module can address.
const MAX_MEMORY: usize = 512 << 20;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Program {
    source: Text,
    name: Option<String>,
    module: Option<bool>,
    host: Option<HostKind>,
    files: Files,
    max_steps: Option<u64>,
}

/// The texts that a program can import, by path.
#[derive(Clone, Default, Deserialize)]
struct Files(HashMap<String, Text>);

/// Source text. One that has a lone surrogate comes as code units, since JSON text cannot carry that.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected source text")]
enum Text {
    WellFormed(String),
    Units(Vec<u16>),
}

impl Default for Text {
    fn default() -> Self {
        Text::WellFormed(String::new())
    }
}

impl Text {
    fn named(&self, name: &str) -> Source {
        match self {
            Text::WellFormed(text) => Source::new(name, text),
            Text::Units(units) => Source::from_js_string(name, &JsString::from_code_units(units)),
        }
    }
}

fn normalize(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

impl ModuleLoader for Files {
    fn resolve(&self, specifier: &str, referrer: Option<&str>) -> Result<String, String> {
        let is_relative = specifier.starts_with("./") || specifier.starts_with("../");
        let referrer = referrer.filter(|_| is_relative);
        Ok(normalize(&referrer.map_or_else(|| specifier.to_owned(), |from| format!("{from}/../{specifier}"))))
    }

    fn load(&self, url: &str) -> Result<Source, String> {
        let (_, text) = self.0.iter().find(|(path, _)| normalize(path) == url).ok_or("there is no such file")?;
        Ok(text.named(url))
    }

    fn url_of(&self, name: &str) -> String {
        normalize(name)
    }
}

impl Program {
    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("main.js")
    }

    pub fn parse(&self) -> Result<Parsed, Error> {
        let source = Rc::new(self.source.named(self.name()));
        if source.parsing_bytes() > MAX_MEMORY {
            return Err(Error::Halted(Halt::MemoryLimit));
        }
        match (self.module.map(|is_module| if is_module { Goal::Module } else { Goal::Script }), self.host) {
            (Some(goal), host) => Parsed::with_goal_for_host(source, goal, host.unwrap_or_default()),
            (None, Some(host)) => Parsed::for_host(source, host),
            (None, None) => Parsed::by_name(source),
        }
    }

    pub fn host_for(&self, entry: &Parsed) -> HostKind {
        self.host.unwrap_or_else(|| HostKind::for_project(entry, &self.files, MAX_MEMORY))
    }

    /// A path that two of its files spell in different ways.
    pub fn ambiguous_path(&self) -> Option<String> {
        let mut seen = HashSet::new();
        self.files.0.keys().map(|path| normalize(path)).find(|path| !seen.insert(path.clone()))
    }

    /// Runs it, and then the event loop. The module has no clock, so every run is deterministic.
    pub fn run(&self, builder: AgentBuilder, output: impl Output + 'static) -> (Agent, Result<(), Error>) {
        let limits = Limits { max_steps: self.max_steps, max_memory: MAX_MEMORY, ..Limits::default() };
        let builder = builder.deterministic(true).can_block(false).limits(limits).module_loader(self.files.clone());
        let program = self.parse();
        let host = program.as_ref().map_or(self.host.unwrap_or_default(), |program| self.host_for(program));
        let mut agent = builder.host(host).output(output).build();
        let result = program.and_then(|program| agent.start_program(&program)).and_then(|()| agent.run_until_exit());
        (agent, result)
    }

    /// A watched run's operations announce themselves, which takes more of the host's stack.
    pub fn run_quietly(&self, builder: AgentBuilder) -> (Agent, Result<(), Error>) {
        self.run_nested(builder, 300)
    }

    /// A browser's worker has half the stack. All the playground's runs have this limit, so that they are the same run.
    pub fn run_in_worker(&self, builder: AgentBuilder) -> (Agent, Result<(), Error>) {
        self.run_nested(builder, 150)
    }

    fn run_nested(&self, builder: AgentBuilder, nesting: u32) -> (Agent, Result<(), Error>) {
        self.run(builder.max_nesting(nesting), |_: Stream, _: &str| Ok(()))
    }
}
