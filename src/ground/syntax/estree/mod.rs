//! The syntax tree in ESTree's format, as acorn writes it.

mod expressions;
mod functions;
mod modules;
mod patterns;
mod statements;
mod writer;

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use self::writer::Writer;
use super::Source;
use super::limits::Depth;
use super::tree::{Expression, Goal, Identifier, Pattern, Program, Span, Statement};
use crate::ground::text::JsString;

/// A view of a program that serializes as ESTree, as acorn gives it with `locations` and `ranges`. That fails if its
/// nodes nest deeper than [`MAX_EXPRESSION_DEPTH`](super::MAX_EXPRESSION_DEPTH).
///
/// Offsets and columns count UTF-16 code units from 0, a file's byte order mark among them. A literal's `value` is null
/// where JSON has no such value: a regular expression, a BigInt or an infinity.
#[derive(Clone, Copy, Debug)]
pub struct Estree<'a> {
    program: &'a Program,
    source: &'a Source,
    has_locations: bool,
    keeps_lone_surrogates: bool,
}

/// Views `program`, which was parsed from `source`, as ESTree.
pub fn estree<'a>(program: &'a Program, source: &'a Source) -> Estree<'a> {
    Estree { program, source, has_locations: true, keeps_lone_surrogates: false }
}

impl Estree<'_> {
    /// Leaves out `loc` and `range`, which are most of the output. `start` and `end` stay.
    #[must_use]
    pub fn without_locations(self) -> Self {
        Estree { has_locations: false, ..self }
    }

    /// Writes a lone surrogate as its `\u` escape, for serde_json's `to_string` and `to_writer` alone.
    ///
    /// Otherwise it becomes U+FFFD, since neither serde's strings nor a `serde_json::Value` can hold one.
    #[must_use]
    pub fn with_lone_surrogates(self) -> Self {
        Estree { keeps_lone_surrogates: true, ..self }
    }
}

/// A few levels of the output. The recursive nodes of the tree are expanded only while they are being written.
enum Item<'a> {
    Null,
    Boolean(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// Text that may have lone surrogates.
    String(&'a JsString),
    List(Vec<Item<'a>>),
    Record(Vec<Field<'a>>),
    Node(&'static str, Span, Vec<Field<'a>>),
    /// A whole file, which starts before its byte order mark.
    Program(Span, Vec<Field<'a>>),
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
    &'a JsString => Item::String,
    &'a Statement => Item::Statement,
    &'a Expression => Item::Expression,
    &'a Pattern => Item::Pattern,
    &'a Identifier => |identifier| node!("Identifier", identifier.span, name: Item::Text(identifier.name.to_string().into())),
}

/// ESTree leaves the `#` out of its name.
fn private_identifier(identifier: &Identifier) -> Item<'_> {
    let name: String = identifier.name.to_string().chars().skip(1).collect();
    node!("PrivateIdentifier", identifier.span, name: Item::Text(name.into()))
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
        let root = Item::Program(*span, vec![("body", Item::Body(body)), ("sourceType", source_type.into())]);
        Writer { item: &root, view: self, depth: Depth::default() }.serialize(serializer)
    }
}
