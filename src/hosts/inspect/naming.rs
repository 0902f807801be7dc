//! The words before an object's braces.

use super::{Kind, primitives};
use crate::ground::syntax::tree::FunctionKind;
use crate::model::objects::Object;
use crate::model::objects::typed_array::TypedArray;
use crate::model::types::{Value, WellKnown, key};

/// How far up a chain of prototypes a name is looked for.
const MAX_PROTOTYPES: usize = 1000;

pub(super) struct Names {
    /// `None` for an object that has no prototype.
    pub(super) constructor: Option<String>,
    /// `Symbol.toStringTag`, unless the constructor or a listed property says the same.
    tag: Option<String>,
    fallback: &'static str,
}

pub(super) fn prototypes(object: &Object) -> impl Iterator<Item = Object> {
    std::iter::successors(object.prototype(), Object::prototype).take(MAX_PROTOTYPES)
}

/// The nearest named `constructor` that `object` really is an instance of.
fn constructor_name(object: &Object) -> Option<String> {
    prototypes(object).find_map(|prototype| {
        let constructor = prototype.stored_property(key!("constructor"))?.data_value()?.as_callable()?.clone();
        let instances = constructor.peek(key!("prototype"))?.into_object()?;
        let name = constructor.function_name().abridged();
        (!name.is_empty() && prototypes(object).any(|it| it == instances)).then(|| name.to_string())
    })
}

impl Names {
    pub(super) fn of(object: &Object, kind: &Kind) -> Names {
        let fallback = kind.fallback_name();
        let constructor = constructor_name(object).or_else(|| {
            let depth = prototypes(object).take(3).count();
            let nameless = "[Object: null prototype] {}".to_owned();
            (depth > 0).then(|| (0..depth).fold(nameless, |inner, _| format!("{fallback} <{inner}>")))
        });
        let key = WellKnown::ToStringTag.key();
        let is_listed = object.stored_property(&key).is_some_and(|property| property.is_enumerable());
        let tag = object.peek(&key).and_then(|tag| Some(tag.as_string()?.abridged().to_string()));
        let tag = tag.or_else(|| Some(object.slots::<TypedArray>()?.name().to_owned()));
        let tag = tag.filter(|tag| !is_listed && !tag.is_empty() && tag != constructor.as_deref().unwrap_or(fallback));
        Names { constructor, tag, fallback }
    }

    fn is(&self, constructor: &str) -> bool {
        self.constructor.as_deref() == Some(constructor)
    }

    /// Whether the braces alone say what this is.
    pub(super) fn is_plain(&self) -> bool {
        self.is(self.fallback) && self.tag.is_none()
    }

    pub(super) fn tag_suffix(&self) -> String {
        self.tag.as_ref().map(|tag| format!(" [{tag}]")).unwrap_or_default()
    }

    /// Such as `Point`, `Map(2)` or `[Object: null prototype]`.
    pub(super) fn title(&self, size: Option<usize>) -> String {
        let size = size.map(|size| format!("({size})")).unwrap_or_default();
        match &self.constructor {
            Some(constructor) => format!("{constructor}{size}{}", self.tag_suffix()),
            None => format!("[{}{size}: null prototype]{}", self.fallback, self.tag_suffix()),
        }
    }

    /// What stands for an object that is too deep to open.
    pub(super) fn placeholder(&self) -> String {
        if self.constructor.is_some() { format!("[{}]", self.title(None)) } else { self.title(None) }
    }

    pub(super) fn function(&self, function: &Object) -> String {
        let name = Some(function.function_name().abridged()).filter(|name| !name.is_empty());
        if function.class_data().is_some() {
            let parent = function.prototype().map(|parent| parent.function_name().abridged());
            let heritage = match parent {
                None => " extends [null prototype]".to_owned(),
                Some(parent) if parent.is_empty() => String::new(),
                Some(parent) => format!(" extends {parent}"),
            };
            let name = name.unwrap_or_else(|| "(anonymous)".into());
            return format!("[class {name}{}{heritage}]", self.tag_suffix());
        }
        let kind = match function.as_function().map(|function| function.code.kind) {
            Some(FunctionKind::Generator) => "GeneratorFunction",
            Some(FunctionKind::Async) => "AsyncFunction",
            Some(FunctionKind::AsyncGenerator) => "AsyncGeneratorFunction",
            Some(FunctionKind::Normal) | None => "Function",
        };
        let name = name.map_or_else(|| " (anonymous)".to_owned(), |name| format!(": {name}"));
        let (orphan, class) = match &self.constructor {
            None => (" (null prototype)", String::new()),
            Some(_) if self.is(kind) || self.is("Function") => ("", String::new()),
            Some(constructor) => ("", format!(" {constructor}")),
        };
        format!("[{kind}{orphan}{name}]{class}{}", self.tag_suffix())
    }

    pub(super) fn wrapper(&self, primitive: &Value) -> String {
        let kind = match primitive {
            Value::String(_) => "String",
            Value::Symbol(_) => "Symbol",
            Value::BigInt(_) => "BigInt",
            Value::False | Value::True => "Boolean",
            _ => "Number",
        };
        let class = if self.is(kind) {
            String::new()
        } else {
            format!(" ({})", self.constructor.as_deref().unwrap_or("null prototype"))
        };
        format!("[{kind}{class}: {}]{}", primitives::primitive(primitive), self.tag_suffix())
    }
}
