//! The syntax tree in ESTree's format, as acorn writes it.

mod expressions;
mod functions;
mod modules;
mod patterns;
mod statements;

use std::borrow::Cow;

use serde::ser::{Error, Serialize, SerializeMap, Serializer};

use super::Source;
use super::limits::{Depth, MAX_EXPRESSION_DEPTH};
use super::tree::{Expression, Goal, Identifier, Pattern, Program, Span, Statement};
use crate::ground::native_stack::with_room;
use crate::ground::text::JsString;

/// A view of a program that serializes as ESTree. That fails if its nodes nest deeper than [`MAX_EXPRESSION_DEPTH`].
///
/// `start` and `end` count UTF-16 code units. A literal's `value` is null where JSON has no such value (a regular
/// expression, a BigInt, an infinity), and a lone surrogate becomes U+FFFD.
#[derive(Clone, Copy, Debug)]
pub struct Estree<'a> {
    program: &'a Program,
    source: &'a Source,
}

/// Views `program`, which was parsed from `source`, as ESTree.
pub fn estree<'a>(program: &'a Program, source: &'a Source) -> Estree<'a> {
    Estree { program, source }
}

/// A few levels of the output. The recursive nodes of the tree are expanded only while they are being written.
enum Item<'a> {
    Null,
    Boolean(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Item<'a>>),
    Record(Vec<Field<'a>>),
    Node(&'static str, Span, Vec<Field<'a>>),
    /// The source text in a span.
    Raw(Span),
    /// The statements of a program or a function, which may start with directives.
    Body(&'a [Statement]),
    Statement(&'a Statement),
    Expression(&'a Expression),
    Pattern(&'a Pattern),
}

type Field<'a> = (&'static str, Item<'a>);

/// `node!("Type", span, field: value, ...)`
macro_rules! node {
    ($type:expr, $span:expr $(, $field:ident: $value:expr)* $(,)?) => {
        Item::Node($type, $span, vec![$((stringify!($field), Item::from($value))),*])
    };
}
use node;

impl<'a> Item<'a> {
    fn list<T: Into<Item<'a>>>(items: impl IntoIterator<Item = T>) -> Item<'a> {
        Item::List(items.into_iter().map(Into::into).collect())
    }

    /// Adds a field to a node.
    fn with(mut self, name: &'static str, value: impl Into<Item<'a>>) -> Item<'a> {
        if let Item::Node(_, _, fields) = &mut self {
            fields.push((name, value.into()));
        }
        self
    }
}

/// Declares how each type becomes an [`Item`].
macro_rules! items {
    ($($type:ty => $convert:expr,)*) => {
        $(impl<'a> From<$type> for Item<'a> {
            fn from(value: $type) -> Item<'a> {
                let convert: fn($type) -> Item<'a> = $convert;
                convert(value)
            }
        })*
    };
}
use items;

items! {
    bool => Item::Boolean,
    &'a str => |text| Item::Text(text.into()),
    &'a JsString => |string| Item::Text(string.to_string().into()),
    &'a Statement => Item::Statement,
    &'a Expression => Item::Expression,
    &'a Pattern => Item::Pattern,
    &'a Identifier => |identifier| match identifier.name.to_string() {
        name if name.starts_with('#') => {
            node!("PrivateIdentifier", identifier.span, name: Item::Text(name[1..].to_owned().into()))
        }
        name => node!("Identifier", identifier.span, name: Item::Text(name.into())),
    },
}

impl<'a, T: Into<Item<'a>>> From<Option<T>> for Item<'a> {
    fn from(value: Option<T>) -> Item<'a> {
        value.map_or(Item::Null, Into::into)
    }
}

impl Serialize for Estree<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Program { span, goal, body, .. } = self.program;
        let source_type = if *goal == Goal::Module { "module" } else { "script" };
        let root = node!("Program", *span, body: Item::Body(body), sourceType: source_type);
        Writer { item: &root, source: self.source, depth: Depth::default() }.serialize(serializer)
    }
}

struct Writer<'a> {
    item: &'a Item<'a>,
    source: &'a Source,
    depth: Depth,
}

impl Serialize for Writer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
        let Writer { source, depth, .. } = *self;
        let expanded = match self.item {
            Item::Null => return serializer.serialize_none(),
            Item::Boolean(value) => return serializer.serialize_bool(*value),
            Item::Number(value) if value.fract() == 0.0 && *value <= MAX_SAFE_INTEGER => {
                return serializer.serialize_u64(*value as u64);
            }
            Item::Number(value) => return serializer.serialize_f64(*value),
            Item::Text(text) => return serializer.serialize_str(text),
            Item::Raw(span) => return serializer.serialize_str(source.text().get(span.range()).unwrap_or_default()),
            Item::List(items) => {
                return serializer.collect_seq(items.iter().map(|item| Writer { item, source, depth }));
            }
            Item::Record(fields) => {
                return serializer
                    .collect_map(fields.iter().map(|(name, item)| (name, Writer { item, source, depth })));
            }
            Item::Node(kind, span, fields) => {
                let mut map = serializer.serialize_map(Some(3 + fields.len()))?;
                map.serialize_entry("type", kind)?;
                map.serialize_entry("start", &source.utf16_offset(span.start))?;
                map.serialize_entry("end", &source.utf16_offset(span.end))?;
                fields
                    .iter()
                    .try_for_each(|(name, item)| map.serialize_entry(name, &Writer { item, source, depth }))?;
                return map.end();
            }
            Item::Body(body) => statements::body(body, source.text()),
            Item::Statement(statement) => statements::statement(statement),
            Item::Expression(expression) => expressions::expression(expression),
            Item::Pattern(pattern) => patterns::pattern(pattern),
        };
        let depth = depth
            .deeper(0)
            .map_err(|_| S::Error::custom(format_args!("the tree has more than {MAX_EXPRESSION_DEPTH} levels")))?;
        with_room(|| Writer { item: &expanded, source, depth }.serialize(serializer))
    }
}
