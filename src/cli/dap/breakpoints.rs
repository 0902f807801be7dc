//! The requests that set breakpoints. Each replaces all of its kind, or all in its file.

use std::collections::HashMap;

use ref262::debug::{Breakpoint, Breakpoints, Trigger};
use ref262::observe::{Place, Position};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::sources::Sources;
use super::wire::{Outcome, Request};
use crate::cli::clauses;

pub const NO_STATEMENT: &str = "no statement comes at or after this place";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Wanted {
    line: u32,
    column: Option<u32>,
    name: String,
    data_id: String,
    filter_id: String,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Arguments {
    source: Option<File>,
    breakpoints: Vec<Wanted>,
    filters: Vec<String>,
    filter_options: Vec<Wanted>,
}

#[derive(Deserialize)]
struct File {
    path: Option<String>,
}

#[derive(Default)]
pub struct Groups {
    /// By file or by request, the ids that it has set.
    ids: HashMap<String, Vec<u32>>,
    /// A name can be a function's and an operation's. The client knows both breakpoints by the id of the first.
    aliases: HashMap<u32, u32>,
    /// Where each has been found to stand.
    pub placed: HashMap<u32, Option<Position>>,
}

impl Wanted {
    fn at(&self, trigger: Trigger) -> Result<Breakpoint, String> {
        let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        let mut breakpoint = Breakpoint::at(trigger);
        (breakpoint.condition, breakpoint.log) = (given(&self.condition), given(&self.log_message));
        breakpoint.hits = given(&self.hit_condition).map(|text| text.parse()).transpose()?;
        Ok(breakpoint)
    }

    fn triggers(
        &self,
        command: &str,
        file: &Result<String, String>,
        sources: &Sources,
    ) -> Result<Vec<Trigger>, String> {
        Ok(match command {
            "setBreakpoints" => {
                let (lines, columns) = sources.origin();
                let (line, column) =
                    (self.line.saturating_add(lines), self.column.map(|it| it.saturating_add(columns)));
                vec![Trigger::Place(Place { file: Some(file.clone()?), line, column })]
            }
            "setFunctionBreakpoints" => {
                let name = self.name.trim();
                let operation = clauses::operation(name)
                    .ok()
                    .filter(|it| it == name || name.starts_with(|it: char| it.is_ascii_digit()));
                [Trigger::Call(name.to_owned())].into_iter().chain(operation.map(Trigger::Operation)).collect()
            }
            "setDataBreakpoints" => {
                vec![Trigger::Write(serde_json::from_str(&self.data_id).map_err(|_| "that is no dataId")?)]
            }
            _ if self.filter_id == "all" => vec![Trigger::Throw],
            _ if self.filter_id == "uncaught" => vec![Trigger::Uncaught],
            _ => return Err(format!("there is no filter {:?}", self.filter_id)),
        })
    }
}

impl Groups {
    pub fn known_as(&self, id: u32) -> u32 {
        self.aliases.get(&id).copied().unwrap_or(id)
    }

    /// Gives the id of each, or why it is not set. One that is asked for again keeps its id and its count.
    pub fn set(
        &mut self,
        request: &Request,
        all: &mut Breakpoints,
        sources: &mut Sources,
    ) -> Result<Vec<Result<u32, String>>, String> {
        let Arguments { source, mut breakpoints, filters, filter_options } = request.arguments()?;
        breakpoints.extend(
            filters.into_iter().map(|filter_id| Wanted { filter_id, ..Wanted::default() }).chain(filter_options),
        );
        let path = source.and_then(|source| source.path);
        let no_file = || "only a file can have breakpoints. Put a debugger statement in eval code".to_owned();
        let file = path.as_ref().ok_or_else(no_file).and_then(|path| sources.name_of(path));
        let group = file.clone().ok().or(path).unwrap_or_else(|| request.command.clone());
        let (mut old, mut new) = (self.ids.remove(&group).unwrap_or_default(), Vec::new());
        let set = |wanted: &Wanted| {
            let first = new.len();
            for trigger in wanted.triggers(&request.command, &file, sources)? {
                let breakpoint = wanted.at(trigger)?;
                let same = all.iter().find(|(id, it)| **it == breakpoint && old.contains(id)).map(|(id, _)| id);
                old.retain(|id| Some(*id) != same);
                new.push(same.unwrap_or_else(|| all.add(breakpoint)));
            }
            self.aliases.extend(new[first + 1..].iter().map(|id| (*id, new[first])));
            Ok(new[first])
        };
        let outcomes = breakpoints.iter().map(set).collect();
        for id in old {
            all.remove(id);
            self.placed.remove(&id);
        }
        self.ids.insert(group, new);
        Ok(outcomes)
    }

    /// Until its file is loaded, a breakpoint stands where it was put.
    pub fn describe(&self, id: u32, all: &Breakpoints, sources: &mut Sources) -> Json {
        let asked = all.iter().find_map(|(its_id, it)| match &it.trigger {
            Trigger::Place(Place { file: Some(file), line, column }) if its_id == id => {
                Some(Position { file: file.as_str().into(), line: (*line).max(1), column: column.unwrap_or(1).max(1) })
            }
            _ => None,
        });
        let mut description = json!({ "id": id, "verified": true });
        match self.placed.get(&id).cloned().map(|placed| placed.ok_or(NO_STATEMENT)).transpose() {
            Ok(placed) => placed.or(asked).iter().for_each(|position| sources.place(&mut description, position, None)),
            Err(message) => description = json!({ "id": id, "verified": false, "message": message }),
        }
        description
    }

    pub fn response(&self, outcomes: Vec<Result<u32, String>>, all: &Breakpoints, sources: &mut Sources) -> Outcome {
        let describe = |outcome| match outcome {
            Ok(id) => self.describe(id, all, sources),
            Err(message) => json!({ "verified": false, "message": message }),
        };
        Ok(json!({ "breakpoints": Vec::from_iter(outcomes.into_iter().map(describe)) }))
    }
}
