//! Values in states and events.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::execution::Agent;
use crate::model::objects::arguments::{MappedArguments, UnmappedArguments};
use crate::model::objects::proxy::Proxy;
use crate::model::objects::{InternalSlots, Object, ObjectKind};
use crate::model::types::{Attributes, JsString, Property, PropertyKey, Symbol, Units, Value, key};

/// An event quotes no more of a string than this many code units.
pub(crate) const LONGEST_IN_EVENT: usize = 256;
/// An event gives only the size of a BigInt that has more bits than this.
const MOST_BITS_IN_EVENT: u64 = 1 << 14;
/// How far up a prototype chain the name of an object's class is looked for.
const LONGEST_ANCESTRY: usize = 16;

/// A value.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ValueState {
    /// As `typeof` gives it, but `null` for null.
    #[serde(rename = "type")]
    pub kind: ValueType,
    /// A primitive as source text, with a string as JSON writes it. An object by its class, or its built-in name.
    pub text: String,
    /// An object's id. Built-in objects have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// The length of a string of which `text` has only the start. Only events and explanations cut strings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<u32>,
}

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ValueType {
    Undefined,
    Null,
    Boolean,
    Number,
    BigInt,
    String,
    Symbol,
    Object,
    Function,
    /// Only a getter or a proxy could tell.
    Opaque,
    /// A value of one of the specification's own types, in its notation.
    Spec,
}

/// What an object's text depends on, apart from its prototypes.
#[derive(Clone, PartialEq)]
pub(in crate::tools::observe) struct Identity {
    pub(in crate::tools::observe) id: Option<u32>,
    /// The name of an intrinsic.
    pub(in crate::tools::observe) builtin: Option<&'static str>,
    pub(in crate::tools::observe) form: Form,
}

#[derive(Clone, PartialEq)]
pub(in crate::tools::observe) enum Form {
    Function(JsString),
    Class(JsString),
    Array(u32),
    Arguments,
    Proxy {
        is_callable: bool,
    },
    /// It has the `constructor` that a function or a class gives its `prototype`.
    Prototype,
    Other,
}

impl Identity {
    pub(in crate::tools::observe) fn of(object: &Object, agent: &Agent) -> Identity {
        let is_hidden =
            |property: Option<Property>| property.is_some_and(|it| !it.attributes.contains(Attributes::ENUMERABLE));
        let form = match object.kind() {
            ObjectKind::Array(length) => Form::Array(length.get()),
            _ if has_slots::<Proxy>(object) => Form::Proxy { is_callable: object.is_callable() },
            _ if object.class_data().is_some() => Form::Class(object.function_name()),
            _ if object.is_callable() => Form::Function(object.function_name()),
            _ if has_slots::<MappedArguments>(object) || has_slots::<UnmappedArguments>(object) => Form::Arguments,
            _ if own_constructor(object).is_some() && is_hidden(object.stored_property(key!("constructor"))) => {
                Form::Prototype
            }
            _ => Form::Other,
        };
        let builtin = agent.first_realm().filter(|_| object.id().is_none()).and_then(|realm| {
            if object == realm.global_object() { Some("globalThis") } else { realm.intrinsic_name(object) }
        });
        Identity { id: object.id(), builtin, form }
    }

    /// `ancestry` gives the object and then each prototype, with the value of its own `constructor` if that is an object.
    pub(in crate::tools::observe) fn show(
        &self,
        ancestry: impl Iterator<Item = (Identity, Option<Identity>)>,
    ) -> ValueState {
        // A prototype is named after its own constructor alone.
        let (skipped, asked, nameless) =
            if self.form == Form::Prototype { (0, 1, "(anonymous)") } else { (1, LONGEST_ANCESTRY, "Object") };
        let class = || ancestry.skip(skipped).take(asked).find_map(class_name).unwrap_or_else(|| nameless.to_owned());
        let named = |word: &str, name: &JsString| {
            if name.is_empty() { format!("{word} (anonymous)") } else { format!("{word} {}", start_of(name)) }
        };
        let (kind, text) = match (&self.form, self.builtin) {
            (Form::Function(name), _) => (ValueType::Function, named("function", name)),
            (Form::Class(name), _) => (ValueType::Function, named("class", name)),
            (Form::Proxy { is_callable: true }, _) => (ValueType::Function, "Proxy".to_owned()),
            (Form::Proxy { .. }, _) => (ValueType::Object, "Proxy".to_owned()),
            (_, Some(name)) => (ValueType::Object, name.to_owned()),
            (Form::Array(length), _) => (ValueType::Object, format!("{}({length})", class())),
            (Form::Arguments, _) => (ValueType::Object, "Arguments".to_owned()),
            (Form::Prototype, _) => (ValueType::Object, class() + ".prototype"),
            (Form::Other, _) => (ValueType::Object, class()),
        };
        ValueState { kind, text, id: self.id, length: None }
    }
}

pub(in crate::tools::observe) fn has_slots<T: InternalSlots>(object: &Object) -> bool {
    object.kind().internal_slots().is_some_and(|slots| (slots as &dyn std::any::Any).is::<T>())
}

/// A description can be long, and is written at each use of its symbol.
pub(in crate::tools::observe) fn symbol_text(symbol: &Symbol) -> String {
    cut(symbol.to_string(), LONGEST_IN_EVENT)
}

/// A key in a form that no other kind of key has.
pub(crate) fn key_text(key: &PropertyKey) -> String {
    let text = if let PropertyKey::Name(name) = key { name.to_string() } else { key.to_string() };
    let is_word = !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || it == '_' || it == '$');
    match key {
        PropertyKey::Symbol(_) if !key.is_private_name() => format!("[{text}]"),
        PropertyKey::Name(name) if !is_word => JsString::from(name.clone()).units().to_json(),
        _ => text,
    }
}

pub(crate) fn cut(text: String, most_characters: usize) -> String {
    text.char_indices().nth(most_characters).map(|(end, _)| format!("{}…", &text[..end])).unwrap_or(text)
}

pub(in crate::tools::observe) fn start_of(name: &JsString) -> String {
    String::from_utf16_lossy(&name.peek_start(LONGEST_IN_EVENT))
}

/// What the objects that inherit from `prototype` are called.
fn class_name((prototype, constructor): (Identity, Option<Identity>)) -> Option<String> {
    if let Some(name) = prototype.builtin {
        return name.strip_suffix(".prototype").or_else(|| name.strip_suffix("Prototype")).map(str::to_owned);
    }
    let (Form::Function(name) | Form::Class(name)) = constructor?.form else { return None };
    (!name.is_empty()).then(|| start_of(&name))
}

/// An object's own `constructor`, unless the object is built in and goes by its name.
pub(in crate::tools::observe) fn own_constructor(object: &Object) -> Option<Object> {
    object.id().and_then(|_| object.own_data_value(key!("constructor"))?.into_object())
}

impl ValueState {
    pub(in crate::tools::observe) fn new(kind: ValueType, text: impl Into<String>) -> ValueState {
        ValueState { kind, text: text.into(), id: None, length: None }
    }

    /// `value` as an event shows it, which cuts a long string or BigInt. This runs no JavaScript.
    pub fn brief(value: &Value, agent: &Agent) -> ValueState {
        match value {
            Value::Object(object) => {
                let prototypes = std::iter::successors(Some(object.clone()), Object::prototype);
                let identity = |object: &Object| Identity::of(object, agent);
                identity(object).show(prototypes.map(|it| (identity(&it), own_constructor(&it).as_ref().map(identity))))
            }
            primitive => ValueState::brief_primitive(primitive),
        }
    }

    pub(crate) fn brief_primitive(value: &Value) -> ValueState {
        match value {
            Value::String(string) if string.len() > LONGEST_IN_EVENT => {
                let start = Units::Utf16(&string.peek_start(LONGEST_IN_EVENT)).to_json();
                ValueState { length: Some(string.len() as u32), ..ValueState::new(ValueType::String, start) }
            }
            // Finding even the first decimal digits takes long.
            Value::BigInt(bigint) if bigint.bits() > MOST_BITS_IN_EVENT => {
                ValueState::new(ValueType::BigInt, format!("(a BigInt of {} bits)", bigint.bits()))
            }
            primitive => ValueState::primitive(primitive),
        }
    }

    pub(in crate::tools::observe) fn primitive(value: &Value) -> ValueState {
        let (kind, text) = match value {
            Value::Undefined => (ValueType::Undefined, "undefined".to_owned()),
            Value::Null => (ValueType::Null, "null".to_owned()),
            Value::False | Value::True => (ValueType::Boolean, value.to_string()),
            Value::Integer(integer) => (ValueType::Number, itoa::Buffer::new().format(*integer).to_owned()),
            Value::Float(float) if float.get().to_bits() == (-0.0f64).to_bits() => (ValueType::Number, "-0".to_owned()),
            Value::Float(_) => (ValueType::Number, value.to_string()),
            Value::String(string) => (ValueType::String, Units::Utf16(&string.peek_start(usize::MAX)).to_json()),
            Value::Symbol(symbol) => (ValueType::Symbol, symbol_text(symbol)),
            Value::BigInt(bigint) => (ValueType::BigInt, format!("{}n", **bigint)),
            Value::Object(_) => (ValueType::Object, "Object".to_owned()),
        };
        ValueState::new(kind, text)
    }
}

impl ValueState {
    /// What `Display` writes, without the cost of formatting.
    pub(super) fn write_short(&self, out: &mut impl fmt::Write) -> fmt::Result {
        const LONGEST: usize = 60;
        let is_long = self.text.len() > LONGEST && self.kind != ValueType::Spec;
        match is_long.then(|| self.text.char_indices().nth(LONGEST)).flatten() {
            Some((end, _)) => write!(out, "{}…", &self.text[..end])?,
            None => out.write_str(&self.text)?,
        }
        self.write_id(out)
    }

    fn write_id(&self, out: &mut impl fmt::Write) -> fmt::Result {
        self.id.map_or(Ok(()), |id| out.write_str(" #").and_then(|()| out.write_str(itoa::Buffer::new().format(id))))
    }
}

/// The text, shortened if it is long, and an object's id: `Array(3) #7`.
impl fmt::Display for ValueState {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if out.alternate() {
            out.write_str(&self.text).and_then(|()| self.write_id(out))
        } else {
            self.write_short(out)
        }
    }
}
