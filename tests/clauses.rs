//! Holds spec/clauses.tsv to the source's links. `UPDATE=1 cargo test --test clauses` rewrites its `code` column.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const ADDRESS: &str = "https://tc39.es/ecma262/#";

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// Each file's path and text.
fn files_under(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).into_iter().flatten().map(Result::unwrap);
    let files = entries.flat_map(|entry| {
        let path = format!("{folder}/{}", entry.file_name().display());
        let is_text = [".rs", ".pest", ".md"].iter().any(|ending| path.ends_with(ending));
        if is_text { vec![(path.clone(), read(&path))] } else { files_under(&path) }
    });
    files.collect()
}

fn ids_after<'a>(prefix: &'a str, text: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(prefix).skip(1).filter_map(|rest| rest.split(['>', ')', '"', '`', ' ', '\n']).next())
}

fn words(line: &str) -> Vec<&str> {
    line.split(|it: char| !it.is_alphanumeric() && !"_#".contains(it)).filter(|word| !word.is_empty()).collect()
}

/// The name of what the comment on line `index` describes, unless that is the whole file.
fn item_below(lines: &[&str], index: usize) -> Option<String> {
    const KEYWORDS: &[&str] = &["fn", "struct", "enum", "trait", "type", "static", "const", "let", "macro_rules"];
    let is_code = |line: &&&str| !["//", "#["].iter().any(|start| line.trim_start().starts_with(start));
    let line = lines[index..].iter().find(is_code).filter(|line| !line.is_empty())?;
    let own = words(line);
    let Some(keyword) = KEYWORDS.iter().find_map(|keyword| own.iter().position(|word| word == keyword)) else {
        // A row of a table of built-ins, or an argument of a macro.
        return line.split('"').nth(1).or(own.first().copied()).map(str::to_owned);
    };
    let block = lines[..index].iter().rfind(|line| line.starts_with(char::is_alphabetic));
    let header = block.filter(|_| line.starts_with(' ') && own[keyword] == "fn").and_then(|header| {
        let subject = header.split_once(" for ").or(header.split_once(' '))?.1;
        words(subject).into_iter().find(|word| word.len() > 1 && word.starts_with(char::is_uppercase))
    });
    Some(header.into_iter().chain([own[keyword + 1]]).collect::<Vec<_>>().join("::"))
}

/// The table, with its `code` column as the source has it.
fn current_rows() -> Vec<Vec<String>> {
    let mut items = BTreeMap::<String, BTreeSet<String>>::new();
    for (path, text) in [files_under("src"), files_under("grammar")].concat() {
        let lines: Vec<_> = text.lines().collect();
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.trim_start().starts_with("//")) {
            for id in ids_after(ADDRESS, line) {
                let item = item_below(&lines, index).filter(|_| path.ends_with(".rs"));
                items.entry(id.to_owned()).or_default().insert(item.map_or(path.clone(), |it| format!("{path} {it}")));
            }
        }
    }
    let table = read("spec/clauses.tsv");
    let mut rows: Vec<Vec<_>> = table.lines().map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    for row in &mut rows[1..] {
        row[4] = Vec::from_iter(items.remove(&row[1]).unwrap_or_default()).join("; ");
    }
    rows
}

#[test]
fn every_link_and_every_event_names_a_clause_of_the_edition() {
    let table = read("spec/clauses.tsv");
    let known: BTreeSet<_> = table.lines().filter_map(|line| line.split('\t').nth(1)).collect();
    let mut unknown = Vec::new();
    for (path, text) in ["src", "grammar", "docs", "spec"].into_iter().flat_map(files_under) {
        let linked = ids_after(ADDRESS, &text).filter(|id| id.starts_with(char::is_lowercase)).map(str::to_owned);
        let cited = ids_after("\"sec-", &text).filter(|rest| !rest.is_empty()).map(|rest| format!("sec-{rest}"));
        unknown.extend(linked.chain(cited).filter(|id| !known.contains(id.as_str())).map(|id| format!("{path}: {id}")));
    }
    assert_eq!(unknown, [""; 0]);
}

#[test]
fn every_clause_with_steps_has_either_code_or_a_reason() {
    let rows = current_rows().into_iter().skip(1);
    let unmapped = rows.filter(|row| !row[3].is_empty() && row[4].is_empty() == row[5].is_empty());
    assert_eq!(unmapped.map(|row| row[..3].join(" ")).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_table_is_not_stale() {
    let current: Vec<_> = current_rows().iter().map(|row| row.join("\t")).collect();
    if std::env::var_os("UPDATE").is_some() {
        return fs::write(Path::new(ROOT).join("spec/clauses.tsv"), current.join("\n") + "\n").unwrap();
    }
    for (stored, current) in read("spec/clauses.tsv").lines().zip(current) {
        assert_eq!(stored, current, "run `UPDATE=1 cargo test --test clauses`");
    }
}
