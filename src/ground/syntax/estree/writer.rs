//! Serializes the items of an ESTree, and expands each as it gets to it.

use serde::Serialize;
use serde::ser::{Error, SerializeMap, Serializer};
use serde_json::value::RawValue;

use super::{Estree, Field, Item, expressions, patterns, statements};
use crate::ground::native_stack::with_room;
use crate::ground::syntax::Source;
use crate::ground::syntax::limits::{Depth, MAX_EXPRESSION_DEPTH};
use crate::ground::text::JsString;

#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    pub(super) item: &'a Item<'a>,
    pub(super) view: &'a Estree<'a>,
    pub(super) depth: Depth,
}

#[derive(Serialize)]
struct Location {
    start: Point,
    end: Point,
}

/// Lines count from 1, and columns from 0.
#[derive(Clone, Copy, Serialize)]
struct Point {
    line: u32,
    column: u32,
    #[serde(skip)]
    offset: u32,
}

impl Point {
    const START_OF_FILE: Point = Point { line: 1, column: 0, offset: 0 };

    fn at(source: &Source, byte: u32) -> Point {
        let (position, offset) = (source.position(byte), source.file_offset(byte));
        // A byte order mark takes a column of the first line.
        Point { line: position.line, column: if position.line == 1 { offset } else { position.column - 1 }, offset }
    }
}

impl<'a> Writer<'a> {
    fn of(self, item: &'a Item<'a>) -> Writer<'a> {
        Writer { item, ..self }
    }

    fn node<S: Serializer>(
        self,
        kind: &str,
        place: Location,
        fields: &'a [Field<'a>],
        out: S,
    ) -> Result<S::Ok, S::Error> {
        let range = [place.start.offset, place.end.offset];
        let mut map = out.serialize_map(Some(fields.len() + if self.view.has_locations { 5 } else { 3 }))?;
        map.serialize_entry("type", kind)?;
        map.serialize_entry("start", &range[0])?;
        map.serialize_entry("end", &range[1])?;
        if self.view.has_locations {
            map.serialize_entry("loc", &place)?;
            map.serialize_entry("range", &range)?;
        }
        fields.iter().try_for_each(|(name, item)| map.serialize_entry(name, &self.of(item)))?;
        map.end()
    }

    fn string<S: Serializer>(self, string: &JsString, out: S) -> Result<S::Ok, S::Error> {
        if self.view.keeps_lone_surrogates && char::decode_utf16(string.units().iter()).any(|it| it.is_err()) {
            return RawValue::from_string(string.units().to_json()).map_err(S::Error::custom)?.serialize(out);
        }
        out.serialize_str(&string.to_string())
    }
}

impl Serialize for Writer<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
        let source = self.view.source;
        let point = |byte| Point::at(source, byte);
        let expanded = match self.item {
            Item::Null => return out.serialize_none(),
            Item::Boolean(value) => return out.serialize_bool(*value),
            Item::Number(value) if value.fract() == 0.0 && *value <= MAX_SAFE_INTEGER => {
                return out.serialize_u64(*value as u64);
            }
            Item::Number(value) => return out.serialize_f64(*value),
            Item::Text(text) => return out.serialize_str(text),
            Item::String(string) => return self.string(string, out),
            Item::Raw(span) => return self.string(&source.slice(*span), out),
            Item::List(items) => return out.collect_seq(items.iter().map(|item| self.of(item))),
            Item::Record(fields) => return out.collect_map(fields.iter().map(|(name, item)| (name, self.of(item)))),
            Item::Node(kind, span, fields) => {
                return self.node(kind, Location { start: point(span.start), end: point(span.end) }, fields, out);
            }
            Item::Program(span, fields) => {
                return self.node(
                    "Program",
                    Location { start: Point::START_OF_FILE, end: point(span.end) },
                    fields,
                    out,
                );
            }
            Item::Body(body) => statements::body(body, source.text()),
            Item::Statement(statement) => statements::statement(statement),
            Item::Expression(expression) => expressions::expression(expression),
            Item::Pattern(pattern) => patterns::pattern(pattern),
        };
        let too_deep = |_| S::Error::custom(format_args!("the tree has more than {MAX_EXPRESSION_DEPTH} levels"));
        let depth = self.depth.deeper(0).map_err(too_deep)?;
        with_room(|| Writer { item: &expanded, view: self.view, depth }.serialize(out))
    }
}
