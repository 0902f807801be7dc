//! `ref262 view`.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io};

use base64::prelude::{BASE64_STANDARD, Engine};
use clap::Args;
use ref262::explain::Camera;
use ref262::host::printable;
use ref262::viewer::Page;

use super::failure::Failure;
use super::input::Input;
use super::programs::{HostOption, Programs};
use super::runner::{LimitOptions, Runner};

/// The viewer's modules, which an import map finds by these names.
macro_rules! modules {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../web/viewer/", $name, ".js")))),*] };
}
const MODULES: &[(&str, &str)] = &modules!(
    "arrows",
    "aside",
    "controls",
    "display",
    "dom",
    "folding",
    "help",
    "inspector",
    "journey",
    "loop",
    "memory",
    "motion",
    "operations",
    "output",
    "packing",
    "page",
    "pictures",
    "questions",
    "records",
    "run",
    "scene",
    "source",
    "stack",
    "stages",
    "viewer",
    "why",
    "words"
);
const STYLE: &str = concat!(
    include_str!("../../web/viewer/base.css"),
    include_str!("../../web/viewer/layout.css"),
    include_str!("../../web/viewer/program.css"),
    include_str!("../../web/viewer/machine.css"),
);
const TEMPLATE: &str = include_str!("../../web/viewer/page.html");

#[derive(Args)]
pub struct View {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    host: HostOption,
    /// Where to write the page, or - for standard output [default: the last file's name and .html, in this folder]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Open the page in the browser
    #[arg(long)]
    open: bool,
    /// Record at most N steps, which are the events of `trace --format jsonl`
    #[arg(long, value_name = "N", default_value_t = Camera::DEFAULT_MAX_STEPS, value_parser = clap::value_parser!(u64).range(1..))]
    max_events: u64,
    /// Record the steps before and after this one, and open the page there
    #[arg(long, value_name = "STEP")]
    around: Option<u64>,
    #[command(flatten)]
    limits: LimitOptions,
}

fn html(page: &Page) -> io::Result<String> {
    let address = |text: &str| {
        format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(text.replace("from \"./", "from \"viewer/")))
    };
    let imports = MODULES.iter().map(|(name, text)| (format!("viewer/{name}.js"), address(text).into()));
    let map = serde_json::json!({ "imports": imports.collect::<serde_json::Map<_, _>>() });
    // In base 64, nothing that the program holds can be taken for markup.
    let data = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&serde_json::to_vec(page)?, 3));
    Ok(TEMPLATE
        .replace("/* style */", STYLE)
        .replace("{ \"imports\": {} }", &map.to_string())
        .replace("{{recording}}", &data))
}

impl View {
    /// `a.js.html` for `a.js`, so that the page of a program does not take the place of an `a.html` that uses it.
    fn default_path(&self) -> PathBuf {
        let name = self.input.files.last().filter(|path| *path != "-").and_then(|path| path.file_name());
        PathBuf::from(name.unwrap_or("ref262".as_ref())).with_added_extension("html")
    }

    /// A program can also be reached through an import, a link or standard input, so only a page is ever replaced.
    fn require_replaceable(&self, path: &Path) -> Result<(), Failure> {
        const PAGE_START: &[u8] = b"<!doctype html";
        let refuse = |reason| Err(Failure::Usage(format!("{} {reason}; give the page another name", path.display())));
        if path == "-" || !path.is_file() {
            return Ok(());
        }
        if self.input.files.iter().any(|file| fs::canonicalize(file).ok() == fs::canonicalize(path).ok()) {
            return refuse("is the program");
        }
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(PAGE_START.len() as u64).read_to_end(&mut start));
        // An empty file is what mktemp makes, but it is a module too.
        let is_blank =
            start.is_empty() && !path.extension().is_some_and(|it| ["js", "mjs", "cjs"].map(OsStr::new).contains(&it));
        if read.is_ok() && (is_blank || start.eq_ignore_ascii_case(PAGE_START)) {
            return Ok(());
        }
        refuse("exists and is not an HTML page")
    }

    /// The program may run more than once, and the runs share the time limit.
    fn record(&self, programs: &Programs) -> Result<Page, Failure> {
        let (entry, mut limits) = (programs.entry().map_or("", |entry| entry.source().name()), self.limits);
        Ok(Page::of_run(entry, self.max_events, self.around, |builder| {
            let started = Instant::now();
            let mut runner = Runner::quiet(builder, programs, limits);
            let result = runner.run_as_process(programs);
            limits.timeout = limits.timeout.map(|timeout| timeout.saturating_sub(started.elapsed()));
            (runner.agent, result)
        })?)
    }

    pub fn execute(self) -> Result<(), Failure> {
        let (programs, path) = (
            Programs::read(&self.input, self.host, self.limits.memory)?,
            self.output.clone().unwrap_or_else(|| self.default_path()),
        );
        self.require_replaceable(&path)?;
        let recorded = self.record(&programs)?;
        let (page, recording) = (html(&recorded)?, recorded.recording());
        if path.as_os_str() == "-" {
            return Ok(io::stdout().write_all(page.as_bytes())?);
        }
        let name = path.display().to_string();
        fs::write(&path, page).map_err(|error| Failure::Usage(format!("cannot write {name}: {error}")))?;
        writeln!(io::stdout(), "{}", printable(&name))?;
        for notice in [recording.late(), recording.cut()].into_iter().flatten() {
            writeln!(io::stderr(), "ref262: {}", printable(notice))?;
        }
        if self.open {
            opener::open(&path).map_err(|error| Failure::Usage(format!("cannot open {name}: {error}")))?;
        }
        Ok(())
    }
}
