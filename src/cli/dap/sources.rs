//! Sources and places, as the client names and counts them.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use indexmap::IndexSet;
use ref262::Source;
use ref262::host::source_name;
use ref262::observe::Position;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use url::Url;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Conventions {
    lines_start_at1: Option<bool>,
    columns_start_at1: Option<bool>,
    path_format: Option<String>,
}

#[derive(Default)]
pub struct Sources {
    pub conventions: Conventions,
    /// By a source's name, the client's own spelling of its path, which may go through a link.
    spellings: HashMap<String, String>,
    /// The texts that are in no file. Each goes by its place here, from 1.
    texts: IndexSet<String>,
}

impl Sources {
    /// What to add to the client's lines and columns.
    pub fn origin(&self) -> (u32, u32) {
        (
            (self.conventions.lines_start_at1 == Some(false)).into(),
            (self.conventions.columns_start_at1 == Some(false)).into(),
        )
    }

    /// The name that a run gives the file at that path or URL.
    pub fn name_of(&mut self, spelling: &str) -> Result<String, String> {
        let path = Url::parse(spelling).ok().and_then(|url| url.to_file_path().ok().filter(|_| url.scheme() == "file"));
        let path = path.unwrap_or_else(|| spelling.into());
        let name = source_name(&path.canonicalize().map_err(|error| format!("cannot read {spelling}: {error}"))?);
        if path.is_absolute() {
            self.spellings.insert(name.clone(), spelling.to_owned());
        }
        Ok(name)
    }

    pub fn text(&self, reference: usize) -> Option<&String> {
        self.texts.get_index(reference.checked_sub(1)?)
    }

    fn source(&mut self, name: &str, source: Option<&Rc<Source>>) -> Json {
        let path = Path::new(name);
        let Some(whole) = path.canonicalize().ok().filter(|_| name != "eval" && path.is_file()) else {
            let reference = source.map(|source| self.texts.insert_full(source.text().to_owned()).0 + 1);
            return json!({ "name": name, "sourceReference": reference });
        };
        let url =
            || Url::from_file_path(&whole).ok().filter(|_| self.conventions.path_format.as_deref() == Some("uri"));
        let spelling = self.spellings.get(&source_name(&whole)).cloned().or_else(|| url().map(String::from));
        json!({ "name": path.file_name().map(|it| it.to_string_lossy()), "path": spelling.unwrap_or_else(|| whole.display().to_string()) })
    }

    /// Gives `message` a `source`, a `line` and a `column`.
    pub fn place(&mut self, message: &mut Json, position: &Position, source: Option<&Rc<Source>>) {
        let (lines, columns) = self.origin();
        message["source"] = self.source(&position.file, source);
        (message["line"], message["column"]) = ((position.line - lines).into(), (position.column - columns).into());
    }
}
