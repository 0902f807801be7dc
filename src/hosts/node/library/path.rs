//! `path`, for POSIX paths. It works on text alone, and never looks at a file.

use super::arguments::{field, object_argument, reserve_text, string_argument, to_text};
use super::exports::{export, export_link, export_value, with_absent};
use super::process::current_folder;
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::{Arguments, Object};
use crate::model::types::{Attributes, Completion, Value};

pub(super) static PATH: Intrinsic = Intrinsic::object(
    "path",
    with_absent!(
        &[
            export("resolve", 0, |agent, arguments| Ok(resolve(agent, arguments.values)?.into())),
            export("normalize", 1, |agent, arguments| Ok(normalize(&path_of(agent, arguments)?).into())),
            export("isAbsolute", 1, |agent, arguments| Ok(path_of(agent, arguments)?.starts_with('/').into())),
            export("join", 0, join),
            export("relative", 2, relative),
            export("toNamespacedPath", 1, |_, arguments| Ok(arguments[0].clone())),
            export("dirname", 1, |agent, arguments| Ok(dirname(&path_of(agent, arguments)?).into())),
            export("basename", 2, basename),
            export("extname", 1, |agent, it| Ok(split_extension(split_last(&path_of(agent, it)?).1).1.into())),
            export("format", 1, format),
            export("parse", 1, parse),
            export_value("sep", |_| "/".into()),
            export_value("delimiter", |_| ":".into()),
            export_link("win32", &WIN32),
            export_link("posix", &PATH),
        ],
        "path",
        ["matchesGlob"],
    ),
);

static WIN32: Intrinsic = Intrinsic::object(
    "path.win32",
    with_absent!(
        &[
            export_value("sep", |_| "\\".into()),
            export_value("delimiter", |_| ";".into()),
            export_link("win32", &WIN32),
            export_link("posix", &PATH),
        ],
        "path.win32",
        [
            "basename",
            "dirname",
            "extname",
            "format",
            "isAbsolute",
            "join",
            "matchesGlob",
            "normalize",
            "parse",
            "relative",
            "resolve",
            "toNamespacedPath",
        ],
    ),
);

fn path_of(agent: &Agent, arguments: &Arguments<'_>) -> Completion<String> {
    string_argument(agent, &arguments[0], "path")
}

/// The names that are left once `.` and `..` are worked out.
fn segments(path: &str) -> Vec<&str> {
    let mut kept = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." if path.starts_with('/') || kept.last().is_some_and(|last| *last != "..") => drop(kept.pop()),
            _ => kept.push(segment),
        }
    }
    kept
}

fn normalize(path: &str) -> String {
    let end = if path.ends_with('/') { "/" } else { "" };
    match (path.starts_with('/'), segments(path).join("/").as_str()) {
        (true, "") => "/".to_owned(),
        (true, middle) => format!("/{middle}{end}"),
        (false, "") => format!(".{end}"),
        (false, middle) => format!("{middle}{end}"),
    }
}

pub(super) fn absolute(path: &str) -> String {
    let whole = if path.starts_with('/') { path.to_owned() } else { format!("/{}/{path}", current_folder()) };
    format!("/{}", segments(&whole).join("/"))
}

fn joined(agent: &Agent, parts: &[Value], name: impl Fn(usize) -> String) -> Completion<String> {
    let mut whole = String::new();
    for (index, part) in parts.iter().enumerate() {
        let part = string_argument(agent, part, &name(index))?;
        reserve_text(agent, whole.len() + part.len())?;
        if !whole.is_empty() && !part.is_empty() {
            whole.push('/');
        }
        whole += &part;
    }
    agent.reserve(whole.len().saturating_mul(size_of::<&str>()))?;
    Ok(whole)
}

fn resolve(agent: &Agent, parts: &[Value]) -> Completion<String> {
    let is_absolute = |part: &Value| part.as_string().is_some_and(|it| it.code_units().next() == Some(b'/'.into()));
    let first = parts.iter().rposition(is_absolute).unwrap_or(0);
    Ok(absolute(&joined(agent, &parts[first..], |index| format!("paths[{}]", first + index))?))
}

fn join(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(normalize(&joined(agent, arguments.values, |_| "path".to_owned())?).into())
}

fn relative(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let from = absolute(&string_argument(agent, &arguments[0], "from")?);
    let to = absolute(&string_argument(agent, &arguments[1], "to")?);
    reserve_text(agent, 2 * from.len() + to.len())?;
    let (from, to) = (segments(&from), segments(&to));
    let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
    Ok([&vec![".."; from.len() - shared], &to[shared..]].concat().join("/").into())
}

/// What comes before the last name's slash, and that name.
fn split_last(path: &str) -> (Option<&str>, &str) {
    let path = path.trim_end_matches('/');
    path.rsplit_once('/').map_or((None, path), |(folder, name)| (Some(folder), name))
}

fn split_extension(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').filter(|&dot| dot > 0 && name != "..").unwrap_or(name.len()))
}

fn dirname(path: &str) -> &str {
    match split_last(path).0 {
        None | Some("") if path.starts_with('/') => "/",
        None => ".",
        // POSIX leaves the meaning of two slashes at the start open, so they are kept.
        Some("/") => "//",
        Some(folder) => folder,
    }
}

fn basename(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let suffix =
        if arguments[1].is_undefined() { String::new() } else { string_argument(agent, &arguments[1], "suffix")? };
    let path = path_of(agent, arguments)?;
    let name = split_last(&path).1;
    Ok(name.strip_suffix(&suffix).filter(|rest| !rest.is_empty() || path == suffix).unwrap_or(name).into())
}

fn parse(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let path = path_of(agent, arguments)?;
    let root = if path.starts_with('/') { "/" } else { "" };
    let (folder, base) = split_last(&path);
    let (folder, (name, extension)) = (folder.filter(|it| !it.is_empty()).unwrap_or(root), split_extension(base));
    let parts = Object::plain(agent);
    for (key, part) in [("root", root), ("dir", folder), ("base", base), ("ext", extension), ("name", name)] {
        parts.store_value(&key.into(), part, Attributes::all());
    }
    Ok(parts.into())
}

fn format(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    object_argument(agent, &arguments[0], "pathObject")?;
    let mut part = |name| {
        let value = field(agent, &arguments[0], name)?;
        if value.is_truthy() { to_text(agent, &value) } else { Ok(String::new()) }
    };
    let (root, folder, mut base) = (part("root")?, part("dir")?, part("base")?);
    if base.is_empty() {
        let (name, extension) = (part("name")?, part("ext")?);
        let dot = if extension.is_empty() || extension.starts_with('.') { "" } else { "." };
        base = format!("{name}{dot}{extension}");
    }
    reserve_text(agent, root.len() + folder.len() + base.len() + 1)?;
    Ok(if folder.is_empty() || folder == root { root + &base } else { format!("{folder}/{base}") }.into())
}
