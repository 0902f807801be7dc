//! Real libraries at work. One half is profiled to tune the engine, and the other is only ever timed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{Engine, Result, geometric_mean};
use crate::{ROOT, RUNS, require_same_output};

const HALVES: [&str; 2] = ["tuned", "untuned"];
/// A higher ratio shows a weak spot of the peer, and is left out of a mean.
const MAX_COUNTED_RATIO: f64 = 5.0;
/// Below this, memory is mostly the size of the engine itself.
const MIN_COMPARED_BYTES: f64 = 20e6;

/// Installs the libraries from npm, bundles each program, and gives the folder that has them.
pub fn install() -> Result<PathBuf> {
    let (from, folder) =
        (Path::new(ROOT).join("benches/programs"), Path::new(env!("CARGO_TARGET_TMPDIR")).join("programs"));
    for part in HALVES.into_iter().chain([""]) {
        fs::create_dir_all(folder.join(part))?;
        for file in files_in(&from.join(part))? {
            fs::copy(&file, folder.join(file.strip_prefix(&from)?))?;
        }
    }
    for (program, arguments) in [("npm", &["install", "--silent", "--ignore-scripts"][..]), ("node", &["bundle.js"])] {
        if !Command::new(program).args(arguments).current_dir(&folder).status()?.success() {
            return Err(format!("{program} failed").into());
        }
    }
    Ok(folder)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file());
    paths.sort();
    Ok(paths)
}

/// Each file, with its name less the extension.
pub fn named_files(folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    let name = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(files_in(folder)?.iter().map(|path| (path.clone(), name(path))).collect())
}

fn scripts(folder: &Path, half: &str) -> Result<Vec<(PathBuf, String)>> {
    named_files(&folder.join("scripts").join(half))
}

pub fn native() -> Result<()> {
    let folder = install()?;
    HALVES.into_iter().try_for_each(|half| compare(half, &scripts(&folder, half)?))
}

/// Prints a table of how ref262 does on each named script.
pub fn compare(heading: &str, scripts: &[(PathBuf, String)]) -> Result<()> {
    println!(
        "\n| {heading} | speed ÷ QuickJS's | speed ÷ `node --jitless`'s | memory ÷ QuickJS's |\n| --- | --- | --- | --- |"
    );
    let mut rows = Vec::new();
    for (path, name) in scripts {
        let engines = [Engine::ref262(&["run"]), Engine::quickjs(), Engine::node(&["--jitless", "--no-warnings"])];
        let [ours, quickjs, node] = engines.map(|engine| engine.run(path, RUNS));
        let (ours, quickjs, node) = (ours?, quickjs?, node?);
        [&quickjs, &node].into_iter().try_for_each(|peer| require_same_output(name, &ours, peer))?;
        let ratios = [quickjs.seconds / ours.seconds, node.seconds / ours.seconds];
        let memory =
            (quickjs.peak_bytes > MIN_COMPARED_BYTES).then(|| format!("{:.2} ", ours.peak_bytes / quickjs.peak_bytes));
        println!("| {name} | {:.2} | {:.2} | {}|", ratios[0], ratios[1], memory.unwrap_or_default());
        rows.push(ratios);
    }
    let [quickjs, node] = [0, 1].map(|peer| mean(rows.iter().map(|row| row[peer]).collect()));
    println!("| **geometric mean** | **{quickjs:.2}** | **{node:.2}** | |");
    Ok(())
}

fn mean(mut ratios: Vec<f64>) -> f64 {
    ratios.retain(|&ratio| ratio <= MAX_COUNTED_RATIO);
    geometric_mean(ratios.into_iter())
}

/// The npm package, which `npm run build` in `web` has made, beside quickjs-emscripten.
pub fn wasm() -> Result<()> {
    let folder = install()?;
    let runner = folder.join("wasm.js").to_string_lossy().into_owned();
    let package = format!("{ROOT}/target/web/package/index.js");
    println!("\n| in WebAssembly | speed ÷ QuickJS's |\n| --- | --- |");
    let mut ratios = Vec::new();
    for (path, name) in scripts(&folder, "untuned")? {
        let (ours, quickjs) =
            (Engine::node(&[&runner, &package]).run(&path, 1)?, Engine::node(&[&runner]).run(&path, 1)?);
        require_same_output(&name, &ours, &quickjs)?;
        println!("| {name} | {:.2} |", quickjs.seconds / ours.seconds);
        ratios.push(quickjs.seconds / ours.seconds);
    }
    println!("| **geometric mean** | **{:.2}** |", mean(ratios));
    Ok(())
}
