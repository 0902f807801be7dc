//! CommonJS and packages in the host `node`.

use std::fs;

use ref262::host::{FileLoader, HostKind, ModuleLoader, source_name};
use ref262::{Agent, AgentBuilder, Error, Halt, Limits, Mode, Parsed, Source};
use tempfile::TempDir;

use crate::recording;

pub fn folder_with<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Runs `text` as if it were the file main.js of `folder`, and gives what it prints.
pub fn run_in(folder: &TempDir, builder: AgentBuilder, text: &str) -> Result<String, Error> {
    let (mut agent, lines) = recording(builder.module_loader(FileLoader));
    agent.evaluate(&Parsed::by_name(Source::new(source_name(&folder.path().join("main.js")), text))?)?;
    agent.run_event_loop()?;
    agent.reported_error().cloned().map_or(Ok(()), Err)?;
    Ok(lines.take().join("\n"))
}

fn node() -> AgentBuilder {
    Agent::builder().host(HostKind::Node)
}

/// In a project, `--- NAME` starts each file. The last, `stdout`, is what Node 26 prints for the entry main.js.
fn assert_prints_as_node_does(project: &str) {
    let project = format!("\n{project}");
    let files: Vec<_> = project.split("\n--- ").skip(1).map(|file| file.split_once('\n').unwrap()).collect();
    let text_of = |wanted| files.iter().find(|(name, _)| *name == wanted).unwrap().1;
    let folder = folder_with(files.iter().copied());
    for mode in [Mode::Literal, Mode::Optimized] {
        assert_eq!(run_in(&folder, node().mode(mode), text_of("main.js")).unwrap() + "\n", text_of("stdout"));
    }
}

#[test]
fn a_file_is_the_body_of_a_function_and_is_loaded_once() {
    assert_prints_as_node_does(include_str!("projects/wrapper.txt"));
}

#[test]
fn a_package_is_found_by_its_exports_imports_main_and_type() {
    assert_prints_as_node_does(include_str!("projects/packages.txt"));
}

#[test]
fn imported_commonjs_runs_in_its_turn_and_has_the_names_that_its_text_shows() {
    assert_prints_as_node_does(include_str!("projects/import_of_commonjs.txt"));
}

#[test]
fn a_module_can_be_required_unless_it_awaits_or_is_in_a_cycle() {
    assert_prints_as_node_does(include_str!("projects/require_of_a_module.txt"));
}

#[test]
fn the_package_type_decides_what_the_entry_is() {
    let run = |manifest, text| run_in(&folder_with([("package.json", manifest), ("main.js", text)]), node(), text);
    assert_eq!(run(r#"{"type": "module"}"#, "console.log(this)").unwrap(), "undefined");
    assert_eq!(run("\u{FEFF}{}", "console.log(this)").unwrap(), "{}");
    assert!(matches!(run(r#"{"type": "commonjs"}"#, "export {}"), Err(Error::Syntax { .. })));
    assert!(run(r#"{"type": "module"}"#, "require('a')").unwrap_err().report().contains("a Module has `import`"));
}

#[test]
fn a_script_gives_its_exports_unless_it_is_evaluated_globally() {
    let mut agent = node().build();
    let exports = agent.evaluate_script("a.js", "var own = 1; module.exports = 2; return 3").unwrap();
    assert_eq!(exports.as_number(), Some(2.0));
    assert!(agent.global("own").is_err());
    let line = Parsed::by_name(Source::new("line", "var own = require.length; own + 1")).unwrap();
    assert_eq!(agent.evaluate_globally(&line).unwrap().as_number(), Some(2.0));
    assert_eq!(agent.global("own").unwrap().as_number(), Some(1.0));
}

#[test]
fn an_absent_built_in_module_is_refused_with_a_list_of_the_others() {
    let error = node().build().evaluate_script("a.js", "require('child_process')").unwrap_err().to_string();
    let (refusal, list) = error.split_once("; it has ").unwrap();
    assert!(refusal.ends_with("node:child_process") && list.contains("process"), "{error}");
}

/// Makes each file's text from its name, if there is such a file.
struct InMemory(fn(&str) -> Option<String>);

impl ModuleLoader for InMemory {
    fn resolve(&self, specifier: &str, _: Option<&str>) -> Result<String, String> {
        Ok(specifier.trim_start_matches("./").to_owned())
    }

    fn load(&self, url: &str) -> Result<Source, String> {
        Ok(Source::new(url, self.0(url).ok_or("there is no such file")?))
    }
}

#[test]
fn require_works_through_any_loader() {
    let loader = InMemory(|name| match name {
        "a.js" => Some("module.exports = [__filename, require('./lib')]".to_owned()),
        "lib/index.json" => Some("1".to_owned()),
        _ => None,
    });
    let (mut agent, lines) = recording(node().module_loader(loader));
    let program = "console.log(require('./a')); try { require('./Cargo') } catch (error) { console.log(error.code) }";
    agent.evaluate_script("main.js", program).unwrap();
    assert_eq!(lines.take(), ["[ 'a.js', 1 ]", "MODULE_NOT_FOUND"]);
}

#[test]
fn an_endless_chain_of_requires_meets_a_limit() {
    let run = |text_of, limits| {
        node().module_loader(InMemory(text_of)).limits(limits).build().evaluate_script("a", "require('0')").unwrap_err()
    };
    let endless = |name: &str| Some(format!("require('{}')", name.parse::<u32>().ok()? + 1));
    assert_eq!(run(endless, Limits::default()).to_string(), "Uncaught RangeError: Maximum call stack size exceeded");
    let huge = |_: &str| Some("0;".repeat(1 << 20));
    assert!(matches!(
        run(huge, Limits { max_memory: 16 << 20, ..Limits::default() }),
        Error::Halted(Halt::MemoryLimit)
    ));
}

#[test]
fn a_path_or_a_manifest_too_deep_to_follow_is_an_error() {
    let deep = "[".repeat(1 << 20);
    let folder = folder_with([("node_modules/deep/package.json", deep.as_str())]);
    let code = |id| run_in(&folder, node(), &format!("try {{ require({id}) }} catch (e) {{ console.log(e.code) }}"));
    assert_eq!(code("'deep'").unwrap(), "ERR_INVALID_PACKAGE_CONFIG");
    assert_eq!(code("'./' + 'a/'.repeat(500)").unwrap(), "MODULE_NOT_FOUND");
    assert_eq!(code("'a/'.repeat(1e6)").unwrap(), "ERR_INVALID_MODULE_SPECIFIER");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("b.js", folder.path().join("a.js")).unwrap();
        std::os::unix::fs::symlink("a.js", folder.path().join("b.js")).unwrap();
        assert_eq!(code("'./a'").unwrap(), "MODULE_NOT_FOUND");
    }
}
