//! Finds the places where the source names a clause.

use std::fs;
use std::path::Path;

use crate::{ROOT, read};

pub const ADDRESS: &str = "https://tc39.es/ecma262/#";

/// A clause's id in the source.
pub struct Mark {
    pub id: String,
    pub form: Form,
    /// The function or other item that it belongs to, unless that is the whole file.
    pub item: Option<String>,
}

#[derive(Debug, PartialEq)]
pub enum Form {
    Link,
    /// It follows this title, so that events give both.
    Announcement(String),
    /// The same, for steps that the clause sets aside.
    Closure(String),
}

/// Each file's path and text.
pub fn files_under(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).into_iter().flatten().map(Result::unwrap);
    let files = entries.flat_map(|entry| {
        let path = format!("{folder}/{}", entry.file_name().display());
        let is_text = [".rs", ".pest", ".md"].iter().any(|ending| path.ends_with(ending));
        if is_text { vec![(path.clone(), read(&path))] } else { files_under(&path) }
    });
    files.collect()
}

pub fn ids_after<'a>(prefix: &'a str, text: &'a str) -> impl Iterator<Item = &'a str> {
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

pub fn links(text: &str) -> Vec<Mark> {
    let lines: Vec<_> = text.lines().collect();
    let comments = lines.iter().enumerate().filter(|(_, line)| line.trim_start().starts_with("//"));
    let ids = comments.flat_map(|(index, line)| ids_after(ADDRESS, line).map(move |id| (index, id)));
    ids.map(|(index, id)| Mark { id: id.to_owned(), form: Form::Link, item: item_below(&lines, index) }).collect()
}

/// The string that `code` ends with, before a comma and any list of what to show, and where that string starts.
fn title_at_end(code: &str) -> Option<(usize, &str)> {
    let mut code = code.trim_end().strip_suffix(',')?;
    if code.ends_with(')') {
        let mut depth = 0;
        let (start, _) = code.char_indices().rev().find(|(_, character)| {
            depth += i32::from(*character == ')') - i32::from(*character == '(');
            depth == 0
        })?;
        code = &code[..start];
    }
    let (before, title) = code.strip_suffix('"')?.rsplit_once('"')?;
    Some((before.len(), title))
}

/// Each `"Title", "id"`: in an attribute, in a row of a macro that writes attributes, or in the compiler.
pub fn announcements<'a>(text: &str, title_of: impl Fn(&str) -> Option<&'a str>) -> Vec<Mark> {
    let lines: Vec<_> =
        text.lines().map(|line| if line.trim_start().starts_with("//") { "//" } else { line }).collect();
    let code = lines.join("\n");
    let announcement = |(quote, _): (usize, _)| {
        let (id, _) = code[quote + 1..].split_once('"')?;
        let (start, title) = title_at_end(&code[..quote])?;
        let attribute = code[..start].rsplit_once("#[spec(").map(|(_, kind)| kind.trim().trim_end_matches(','));
        let kind = attribute.filter(|kind| words(kind) == [*kind]);
        if kind.is_none() && !id.starts_with("sec-") && title_of(id) != Some(title) {
            return None;
        }
        let line = code[..start].matches('\n').count();
        let item = match kind {
            Some(_) => item_below(&lines, line + lines[line..].iter().position(|line| line.ends_with(")]"))? + 1),
            None => item_around(&lines, line),
        };
        let form = if kind == Some("closure") { Form::Closure } else { Form::Announcement };
        Some(Mark { id: id.to_owned(), form: form(title.to_owned()), item })
    };
    code.match_indices('"').filter_map(announcement).collect()
}

/// The function that line `index` is in, or else the first name in its row.
fn item_around(lines: &[&str], index: usize) -> Option<String> {
    let block = lines[..=index].iter().rposition(|line| line.starts_with(char::is_alphabetic))?;
    match (block..=index).rfind(|line| words(lines[*line]).contains(&"fn")) {
        Some(function) => item_below(lines, function),
        None if words(lines[block]).contains(&"const") => item_below(lines, block),
        None => {
            let names = words(lines[index].split('"').next()?);
            names.get(usize::from(index == block)).map(|name| (*name).to_owned())
        }
    }
}

#[test]
fn an_attribute_is_found_however_it_is_laid_out() {
    let text = r#"
/// #[spec(operation, "InAComment", "sec-comment")]
#[spec(operation, "Plain", "sec-plain")]
fn plain() {}

impl Object {
    #[spec(
        method,
        "[[Wrapped]]"(self, word("x")),
        "wrapped",
        gives = or_done
    )]
    #[inline]
    fn wrapped(&self) {
        self.operation("Emitted", "sec-emitted");
        greet("not a title", "nor an id");
    }
}

#[spec(closure, "Plain", "sec-plain", "later")]
fn later() {}

rows! {
    row: "Row", "sec-row";
}"#;
    let found = announcements(text, |id| (id == "wrapped").then_some("[[Wrapped]]"));
    let found: Vec<_> =
        found.iter().map(|it| format!("{} {:?} {}", it.id, it.form, it.item.as_ref().unwrap())).collect();
    assert_eq!(
        found,
        [
            r#"sec-plain Announcement("Plain") plain"#,
            r#"wrapped Announcement("[[Wrapped]]") Object::wrapped"#,
            r#"sec-emitted Announcement("Emitted") Object::wrapped"#,
            r#"sec-plain Closure("Plain") later"#,
            r#"sec-row Announcement("Row") row"#,
        ]
    );
}
