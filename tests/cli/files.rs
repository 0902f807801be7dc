//! Files as people save them and name them.

use crate::Project;

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let text = "\u{FEFF}#!/usr/bin/env ref262\r\nconsole.log(`é\r\n`.length)\r\n";
    let project = Project::new(&[("utf8.js", text)]);
    project.write("le.js", &text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.write("be.js", &text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    project.run(&["run", "utf8.js", "le.js", "be.js"]).prints("2\n2\n2\n");
    project.write("latin1.js", b"\n'caf\xE9'");
    project.run(&["run", "latin1.js"]).fails(2, "line 2 is not valid UTF-8");
    project.write("unmarked.js", b"a\0;\0");
    project.run(&["run", "unmarked.js"]).fails(1, "UTF-16 with no byte order mark");
    project.write("mixed.js", b"// \xEF\xBF\xBD\n\n'\xE9'");
    project.run(&["run", "mixed.js"]).fails(2, "line 3 is not valid UTF-8");
    project.run(&["run", "."]).fails(2, "it is a folder");
    project.run(&["run", "missing.js"]).fails(2, "cannot read missing.js");
}

#[test]
fn a_failed_import_names_its_cause() {
    let project = Project::new(&[("lib/data.json", "{"), ("bad.mjs", "\nlet let;")]);
    for (import, cause) in [
        ("'./missing.mjs'", "Cannot import \"./missing.mjs\": missing.mjs: "),
        ("'./lib'", "it is a folder"),
        ("'lodash'", "Cannot find module 'lodash'"),
        ("'node:net'", "does not have Node's module node:net"),
        ("'https://example.com/a.js'", "only local files"),
        ("'./lib/data.json'", "needs `with { type: \"json\" }`"),
        ("'./lib/data.json' with { type: 'json' }", "data.json: "),
        ("'./bad.mjs'", "bad.mjs:2:5"),
    ] {
        project.run(&["run", "-e", &format!("import {import}")]).fails(1, cause);
    }
}

#[test]
fn a_package_needs_the_host_node_which_is_chosen_even_if_only_an_imported_file_names_it() {
    let project = Project::new(&[
        ("main.mjs", "import './a.mjs'"),
        ("a.mjs", "import four from 'four'; console.log(four)"),
        ("node_modules/four/index.js", "module.exports = 4"),
        ("other.mjs", "import './b.mjs'"),
        ("b.mjs", "// import 'four'\nconsole.log(typeof window)"),
    ]);
    project.run(&["run", "main.mjs"]).prints("4\n");
    project.run(&["run", "other.mjs"]).prints("object\n");
    project.run(&["run", "--host=browser", "main.mjs"]).fails(1, "--host node");
    project.pipe("const a = require('four')\na + 1\n", &["repl", "--host=node"]).prints("undefined\n5\n");
    project.pipe("console.log(require('four')); return", &["run", "-"]).prints("4\n");
}

#[test]
fn every_command_takes_commonjs_and_keeps_its_positions() {
    let project = Project::new(&[("a.cjs", "exports.n = 1;\nvar own = new.target;\nreturn own;\n")]);
    for (arguments, part) in [
        (&["check", "a.cjs"][..], ""),
        (&["ast", "a.cjs"], "ReturnStatement"),
        (&["bytecode", "a.cjs"], "Return"),
        (&["scopes", "a.cjs"], "__dirname"),
        (&["trace", "a.cjs"], "__dirname"),
        (&["state", "--at", "3", "a.cjs"], "__dirname"),
        (&["why", "a.cjs:1:1"], "parameter"),
    ] {
        let outcome = project.run(arguments);
        assert!(outcome.status == 0 && outcome.stdout.contains(part), "{arguments:?}: {outcome:?}");
    }
    project.run(&["run", "-e", "module.no.such"]).fails(1, "[eval]:1:");
}

#[test]
fn no_environment_variable_changes_where_a_package_is_found() {
    let project = Project::new(&[("elsewhere/four.js", "")]);
    let mut command = project.command(&["run", "-e", "require('four')"]);
    let output = command.env("NODE_PATH", project.0.path().join("elsewhere")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("Cannot find module 'four'"));
}

#[test]
fn every_command_sees_the_same_program_however_it_was_saved() {
    let clean = "//\nlet total = 1;\nconsole.log(total, `\n한`);\n";
    let saved = format!("\u{FEFF}{}", clean.replacen("//", "#!", 1).replace('\n', "\r\n"));
    let (name, place) = ("내 문서/첫 번째.js", "내 문서/첫 번째.js:3:13");
    let [plain, windows] = [(); 2].map(|()| Project::new(&[(name, clean)]));
    windows.write(name, &saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for arguments in [["run", name], ["trace", name], ["state", name], ["scopes", name], ["why", place]] {
        windows.run(&arguments).prints(&plain.run(&arguments).stdout);
    }
}

#[test]
fn an_import_may_have_spaces_and_hangul_in_its_path_and_be_in_utf_16() {
    let project = Project::new(&[("내 문서/main.mjs", "import word from './인사 말.mjs'; console.log(word)")]);
    let text = "\u{FEFF}export default '안녕';\r\n";
    project.write("내 문서/인사 말.mjs", &text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.run(&["run", "내 문서/main.mjs"]).prints("안녕\n");
    project.write("내 문서/인사 말.mjs", b"export default '\xBE\xC8\xB3\xE7';");
    project
        .run(&["run", "내 문서/main.mjs"])
        .fails(1, "line 1 is not valid UTF-8; save the file with the UTF-8 encoding");
}

/// Runs a module that is imported back by its own import, after `spell` has rewritten its canonical path.
fn assert_imports_work(spell: impl Fn(&str) -> String) {
    let main = "import './lib/a.mjs'; console.log('once'); await import('./lib/bad.mjs');";
    let project =
        Project::new(&[("main.mjs", main), ("lib/a.mjs", "import '../main.mjs'"), ("lib/bad.mjs", "let let")]);
    let canonical = project.0.path().join("main.mjs").canonicalize().unwrap();
    let outcome = project.run(&["run", &spell(canonical.to_str().unwrap())]);
    assert_eq!(outcome.stdout, "once\n", "{outcome:?}");
    outcome.fails(1, "lib/bad.mjs:1:5");
}

#[test]
fn a_module_is_the_same_by_any_spelling_of_its_path_and_its_name_has_slashes() {
    // On Windows a canonical path is a verbatim one.
    assert_imports_work(str::to_owned);
    assert_imports_work(|path| path.trim_start_matches(r"\\?\").to_owned());
    assert_imports_work(|_| ["lib", "..", "main.mjs"].join(std::path::MAIN_SEPARATOR_STR));
}

#[test]
#[cfg(windows)]
#[ignore = "only an administrator can open a drive's share"]
fn a_module_on_a_share_can_import() {
    for server in [r"\\localhost\", r"\\127.0.0.1\", r"\\?\UNC\127.0.0.1\"] {
        assert_imports_work(|path| path.replacen(r"\\?\", server, 1).replacen(':', "$", 1));
    }
}
