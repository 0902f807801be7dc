//! `console.table`.

use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use super::{log, print};
use crate::ground::heap::bytes::Charge;
use crate::hosts::Stream;
use crate::hosts::inspect::{Kind, Options, inspect_with, own_entries};
use crate::hosts::output::reserve_output;
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{get, length_of_array_like, to_property_key};
use crate::model::types::{Completion, PropertyKey, Value};

struct Column {
    title: String,
    /// Those past the end are empty.
    cells: Vec<String>,
    charge: Charge,
}

impl Column {
    fn new(title: impl ToString) -> Self {
        Column { title: title.to_string(), cells: Vec::new(), charge: Charge::default() }
    }

    fn of(agent: &Agent, title: &str, cells: impl Iterator<Item = String>) -> Completion<Self> {
        let mut column = Column::new(title);
        cells.enumerate().try_for_each(|(row, text)| column.set(agent, row, text)).map(|()| column)
    }

    fn set(&mut self, agent: &Agent, row: usize, text: String) -> Completion<()> {
        let added = 1 + row - self.cells.len().min(row);
        agent.burn((added + text.len() / 64) as u64)?;
        self.charge.add(added * size_of::<String>() + text.capacity());
        self.cells.resize(row, String::new());
        self.cells.push(text);
        Ok(())
    }
}

pub(super) fn table(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let Some(data) = arguments[0].as_object().filter(|data| !data.is_callable()) else {
        return log(agent, &Arguments { values: &[arguments[0].clone()], ..*arguments });
    };
    let index = |count| Column::of(agent, "(iteration index)", (0..count).map(|index: usize| index.to_string()));
    let columns = match Kind::of(data) {
        Kind::Map(entries) | Kind::EntryIterator(entries) => vec![
            index(entries.len())?,
            Column::of(agent, "Key", entries.iter().map(|(key, _)| cell(key)))?,
            Column::of(agent, "Values", entries.iter().map(|(_, value)| cell(value)))?,
        ],
        Kind::Set(values) | Kind::Iterator(values) => {
            vec![index(values.len())?, Column::of(agent, "Values", values.iter().map(cell))?]
        }
        _ => property_columns(agent, data, &arguments[1])?,
    };
    let text = draw(agent, &columns)?;
    print(agent, Stream::Out, &text)
}

fn enumerable_keys(agent: &mut Agent, object: &Object) -> Completion<Vec<PropertyKey>> {
    let mut keys = Vec::new();
    for key in object.own_property_keys(agent)? {
        if !key.is_symbol() && object.get_own_property(agent, &key)?.is_some_and(|it| it.is_enumerable()) {
            keys.push(key);
        }
    }
    Ok(keys)
}

/// A row for each property of `data`, and a column for each property of those, or for each of the `chosen` ones.
fn property_columns(agent: &mut Agent, data: &Object, chosen: &Value) -> Completion<Vec<Column>> {
    let mut columns = IndexMap::new();
    if let Value::Object(chosen) = chosen {
        for index in 0..length_of_array_like(agent, chosen)? {
            agent.burn(1)?;
            let name = get(agent, chosen, &index.into())?;
            let key = to_property_key(agent, &name)?;
            columns.insert(key.clone(), Column::new(key));
        }
    }
    let rows = enumerable_keys(agent, data)?;
    let mut primitives = Column::new("Values");
    for (row, key) in rows.iter().enumerate() {
        let item = get(agent, data, key)?;
        let Value::Object(item) = &item else {
            primitives.set(agent, row, cell(&item))?;
            continue;
        };
        for key in enumerable_keys(agent, item)? {
            if chosen.as_object().is_none() || columns.contains_key(&key) {
                let value = get(agent, item, &key)?;
                columns.entry(key).or_insert_with_key(|key| Column::new(key)).set(agent, row, cell(&value))?;
            }
        }
    }
    columns.sort_by_key(|key, _| if let PropertyKey::Index(index) = key { *index } else { u32::MAX });
    let index = Column::of(agent, "(index)", rows.iter().map(ToString::to_string))?;
    let primitives = Some(primitives).filter(|column| !column.cells.is_empty() && chosen.as_object().is_none());
    Ok([index].into_iter().chain(columns.into_values()).chain(primitives).collect())
}

fn cell(value: &Value) -> String {
    let is_large = |object: &Object| {
        object.as_array().is_none()
            && own_entries(object, |key| !key.is_symbol()).iter().filter(|entry| entry.is_enumerable).count() > 2
    };
    let levels = if value.as_object().is_some_and(is_large) { 0 } else { 1 };
    inspect_with(value, Options { levels, max_items: 3, line_width: usize::MAX, ..Options::default() })
}

fn draw(agent: &Agent, columns: &[Column]) -> Completion<String> {
    let widest =
        |column: &Column| column.cells.iter().chain([&column.title]).map(|it| it.width()).max().unwrap_or_default();
    let widths: Vec<usize> = columns.iter().map(widest).collect();
    let rows = columns.iter().map(|column| column.cells.len()).max().unwrap_or_default();
    reserve_output(agent, rows.saturating_mul(widths.iter().map(|width| width + " │ ".len()).sum()))?;
    let rule = |left, middle, right| {
        let segments: Vec<_> = widths.iter().map(|width| "─".repeat(width + 2)).collect();
        format!("{left}{}{right}", segments.join(middle))
    };
    let line = |text_in: &dyn Fn(&Column) -> &str| {
        let pad = |(column, width): (&Column, &usize)| {
            text_in(column).to_owned() + &" ".repeat(width - text_in(column).width())
        };
        format!("│ {} │", columns.iter().zip(&widths).map(pad).collect::<Vec<_>>().join(" │ "))
    };
    let mut lines = vec![rule("┌", "┬", "┐"), line(&|column| &column.title), rule("├", "┼", "┤")];
    lines.extend((0..rows).map(|row| line(&|column| column.cells.get(row).map_or("", String::as_str))));
    lines.push(rule("└", "┴", "┘"));
    Ok(lines.join("\n"))
}
