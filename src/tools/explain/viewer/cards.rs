//! An object as a card in the drawing of the heap.

use serde::Serialize;

use super::shown::Shown;
use crate::tools::explain::kinds::{Heap, is_routine, says_nothing};
use crate::tools::observe::{HeapObject, PropertyState, SlotContents, SlotState, ValueState, ValueType, cut};

/// A card has this many of its properties, and of the items of each slot.
pub(super) const MOST_ROWS: usize = 16;
/// Of more, it has the first few, and this many that were written last.
const FIRST_ROWS: usize = 8;
pub(super) const LATEST_ROWS: usize = 4;
const LONGEST_KEY: usize = 18;
const LONGEST_TEXT: usize = 40;

// In pixels, as machine.css draws a card.
const CHARACTER: f64 = 7.3;
const ROW: u32 = 17;
const HEAD: u32 = 23;
const PADDING: u32 = 18;
const WIDTHS: (u32, u32) = (76, 216);

#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Card {
    title: String,
    pub(super) rows: Vec<Row>,
}

#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Row {
    key: String,
    text: String,
    #[serde(rename = "type")]
    pub(super) kind: ValueType,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) link: Option<Link>,
    /// It has one if what it leads to is drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) arrow: Option<Arrow>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Link {
    Object(u32),
    Record(u32),
    Context(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Arrow {
    Reference,
    Prototype,
    Closure,
}

impl Row {
    fn words(key: &str, text: String) -> Row {
        Row { key: cut(key.to_owned(), LONGEST_KEY), text, kind: ValueType::Spec, link: None, arrow: None }
    }

    fn value(key: &str, value: &ValueState, arrow: Option<Arrow>) -> Row {
        let text = cut(value.to_string().replacen("function (anonymous)", "ƒ", 1), LONGEST_TEXT);
        let text = if value.kind == ValueType::Function { text.replacen("function ", "ƒ ", 1) } else { text };
        let link = value.id.map(Link::Object);
        Row { kind: value.kind, link, arrow: arrow.filter(|_| link.is_some()), ..Row::words(key, text) }
    }

    fn reference(key: &str, value: &ValueState) -> Row {
        Row::value(key, value, Some(Arrow::Reference))
    }
}

/// The rows that there is room for, with one for each gap.
fn few(rows: impl Iterator<Item = Row>, count: usize, latest: &[String]) -> Vec<Row> {
    let mut kept = Vec::<Row>::new();
    let gap = Row::words("", "… more".to_owned());
    for (index, row) in rows.enumerate() {
        if count <= MOST_ROWS || index < FIRST_ROWS || latest.contains(&row.key) {
            kept.push(row);
        } else if kept.last() != Some(&gap) {
            kept.push(gap.clone());
        }
    }
    kept
}

fn property_rows(property: &PropertyState) -> Vec<Row> {
    let key = &property.key;
    let accessors = [("get", &property.get), ("set", &property.set)].into_iter();
    let mut rows: Vec<_> =
        accessors.filter_map(|(word, it)| Some(Row::reference(&format!("{word} {key}"), it.as_ref()?))).collect();
    // An arrow back from each prototype would only repeat the one that leads to it.
    let arrow = (property.enumerable || key != "constructor").then_some(Arrow::Reference);
    rows.extend(rows.is_empty().then(|| Row::value(key, &property.value, arrow)));
    rows
}

fn slot_rows(slot: &SlotState) -> Vec<Row> {
    let key = &format!("[[{}]]", slot.name);
    match &slot.contents {
        _ if says_nothing(slot) || ["HomeObject", "ParameterMap"].contains(&&*slot.name) => Vec::new(),
        SlotContents::Value(value) => vec![Row::reference(key, value)],
        SlotContents::Text(text) => vec![Row::words(key, cut(text.clone(), LONGEST_TEXT))],
        SlotContents::Context(id) => vec![Row { link: Some(Link::Context(*id)), ..Row::words(key, format!("C{id}")) }],
        SlotContents::Environment(id) => {
            vec![Row {
                link: Some(Link::Record(*id)),
                arrow: Some(Arrow::Closure),
                ..Row::words(key, format!("E{id}"))
            }]
        }
        SlotContents::List(items) => {
            let row = |(index, item)| Row::reference(if index == 0 { key } else { "" }, item);
            few(items.iter().enumerate().map(row), items.len(), &[])
        }
        SlotContents::Entries(entries) => {
            few(entries.iter().map(|(key, value)| Row::reference(&format!("{key} ⇒"), value)), entries.len(), &[])
        }
        SlotContents::Reactions(_) => Vec::new(),
    }
}

impl Card {
    /// `is_inherited_from` says whether an object that is drawn has that one for its prototype.
    pub(super) fn of(object: &HeapObject, shown: &Shown, is_inherited_from: &dyn Fn(u32) -> bool) -> Card {
        let is_telling =
            |it: &&PropertyState| !is_routine(it, object, shown) || it.value.id.is_some_and(is_inherited_from);
        let (private, public): (Vec<_>, Vec<_>) =
            object.properties.iter().filter(is_telling).partition(|it| it.key.starts_with('#'));
        let latest = shown.latest_writes.get(&object.id).map_or(&[][..], Vec::as_slice);
        let mut rows = few(public.iter().copied().flat_map(property_rows), public.len(), latest);
        rows.extend(few(private.iter().copied().flat_map(property_rows), private.len(), latest));
        rows.extend(object.slots.iter().flat_map(slot_rows));
        let is_generators_own = |id| {
            shown.find(id).is_some_and(|it| it.properties.is_empty())
                && object.slots.iter().any(|it| it.name.ends_with("GeneratorState"))
        };
        let is_worth_a_row = |prototype: &&ValueState| match prototype.id {
            Some(id) => !is_generators_own(id),
            None => {
                prototype.kind == ValueType::Null || prototype.kind == ValueType::Object && is_inherited_from(object.id)
            }
        };
        rows.extend(
            object
                .prototype
                .iter()
                .filter(is_worth_a_row)
                .map(|it| Row::value("[[Prototype]]", it, Some(Arrow::Prototype))),
        );
        rows.extend((!object.extensible).then(|| Row::words("[[Extensible]]", "false".to_owned())));
        let line = object.defined_at.as_ref().filter(|_| object.text.ends_with("(anonymous)")).map(|at| at.line);
        let title = line.map_or_else(
            || cut(object.text.clone(), LONGEST_TEXT),
            |line| object.text.replace("(anonymous)", &format!("on line {line}")),
        );
        Card { title, rows }
    }

    /// Keeps an arrow only where `is_drawn` says that there is something to point at. Such a row needs no name.
    pub(super) fn connect(&mut self, is_drawn: impl Fn(Link) -> bool) {
        for row in &mut self.rows {
            row.arrow = row.arrow.filter(|_| row.link.is_some_and(&is_drawn));
            if let Some(link @ Link::Object(id)) = row.link
                && is_drawn(link)
            {
                row.text = format!("#{id}");
            }
        }
    }

    /// Its width and its height.
    pub(super) fn size(&self, id: u32) -> (u32, u32) {
        let length = |text: &str| unicode_width::UnicodeWidthStr::width(text);
        let rows = self.rows.iter().map(|row| length(&row.key) + 1 + length(&row.text));
        let longest = rows.chain([length(&self.title) + format!(" #{id}").len()]).max().unwrap_or_default();
        let width = (longest as f64 * CHARACTER) as u32 + PADDING;
        (width.clamp(WIDTHS.0, WIDTHS.1), HEAD + ROW * self.rows.len() as u32)
    }
}
