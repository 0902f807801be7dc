//! ECMAScript language values.

use std::fmt;

use super::number::{self, MAX_SAFE_INTEGER};
use super::{JsBigInt, JsString, Name, PropertyKey, Symbol};
use crate::ground::heap::{Trace, Tracer};
use crate::model::objects::Object;

/// A value of one of the language's types. Cloning is cheap.
///
/// Make a Number with `Value::from`, and read one with [`Value::as_number`]. How it is held is not part of the API:
///
/// ```compile_fail
/// let ref262::Value::Integer(held) = ref262::Value::from(1) else { return };
/// ```
///
/// <https://tc39.es/ecma262/#sec-ecmascript-language-types>
#[derive(Default)]
#[non_exhaustive]
pub enum Value {
    // Every payload is one integer or pointer, so that a value travels in two machine registers.
    /// `undefined`.
    #[default]
    Undefined,
    /// `null`.
    Null,
    /// `false`.
    False,
    /// `true`.
    True,
    /// A Number that is a safe integer other than -0.
    #[doc(hidden)]
    #[non_exhaustive]
    Integer(i64),
    /// Any Number, whole ones included.
    #[doc(hidden)]
    #[non_exhaustive]
    Float(Float),
    /// A String.
    String(JsString),
    /// A Symbol.
    Symbol(Symbol),
    /// A BigInt.
    BigInt(JsBigInt),
    /// An Object.
    Object(Object),
}

/// A double, kept as its bits.
#[derive(Clone, Copy)]
#[allow(unnameable_types, reason = "how a Number is held is no part of the API")]
pub struct Float(u64);

impl Float {
    /// The double.
    #[inline]
    pub(crate) fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Value {
    pub(crate) const UNDEFINED: &'static Value = &Value::Undefined;

    /// A Number, without checking whether it could be held as an integer.
    #[inline]
    pub(crate) const fn float(number: f64) -> Value {
        Value::Float(Float(number.to_bits()))
    }

    /// Assigns, with no call to the destructor of a value that has nothing to drop.
    #[inline(always)]
    pub(crate) fn set(&mut self, value: Value) {
        #[inline(never)]
        fn drop_other(_: Value) {}
        if !self.holds_handle() {
            return std::mem::forget(std::mem::replace(self, value));
        }
        match std::mem::replace(self, value) {
            Value::Object(object) => drop(object),
            other => drop_other(other),
        }
    }

    /// The place of its variant. Asking for a range of these takes one comparison, where a `match` jumps by a table.
    #[inline(always)]
    fn rank(&self) -> u64 {
        match self {
            Value::Undefined => 0,
            Value::Null => 1,
            Value::False => 2,
            Value::True => 3,
            Value::Integer(_) => 4,
            Value::Float(_) => 5,
            Value::String(_) => 6,
            Value::Symbol(_) => 7,
            Value::BigInt(_) => 8,
            Value::Object(_) => 9,
        }
    }

    /// Whether it is `undefined`, `null` or a Boolean, which its variant alone tells.
    #[inline(always)]
    pub(crate) fn is_word(&self) -> bool {
        self.rank() < 4
    }

    /// Whether it keeps anything alive.
    #[inline(always)]
    pub(crate) fn holds_handle(&self) -> bool {
        self.rank() >= 6
    }

    /// Whether this is `undefined`.
    #[inline]
    pub fn is_undefined(&self) -> bool {
        matches!(self, Value::Undefined)
    }

    /// Whether this is `undefined` or `null`.
    #[inline]
    pub fn is_nullish(&self) -> bool {
        matches!(self, Value::Undefined | Value::Null)
    }

    /// The Boolean, if this is one.
    #[inline]
    pub fn as_boolean(&self) -> Option<bool> {
        match self {
            Value::False => Some(false),
            Value::True => Some(true),
            _ => None,
        }
    }

    /// The Number, if this is one.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Value::Integer(integer) => Some(*integer as f64),
            Value::Float(float) => Some(float.get()),
            _ => None,
        }
    }

    /// The String, if this is one.
    #[inline]
    pub fn as_string(&self) -> Option<&JsString> {
        if let Value::String(string) = self { Some(string) } else { None }
    }

    /// The Object, if this is one.
    #[inline]
    pub fn as_object(&self) -> Option<&Object> {
        if let Value::Object(object) = self { Some(object) } else { None }
    }

    /// The Object, if this is one.
    #[inline]
    pub fn into_object(self) -> Option<Object> {
        if let Value::Object(object) = self { Some(object) } else { None }
    }

    /// The Object, if it can be called.
    #[inline]
    pub fn as_callable(&self) -> Option<&Object> {
        self.as_object().filter(|object| object.is_callable())
    }

    /// The Object, if it can be used with `new`.
    #[inline]
    pub(crate) fn as_constructor(&self) -> Option<&Object> {
        self.as_object().filter(|object| object.is_constructor())
    }

    /// The object, or `null`.
    pub(crate) fn object_or_null(object: Option<Object>) -> Value {
        object.map_or(Value::Null, Value::Object)
    }

    /// What the `typeof` operator gives.
    ///
    /// <https://tc39.es/ecma262/#sec-typeof-operator-runtime-semantics-evaluation>
    pub fn type_of(&self) -> Name {
        use super::name;
        match self {
            Value::Undefined => name!("undefined"),
            Value::False | Value::True => name!("boolean"),
            Value::Integer(_) | Value::Float(_) => name!("number"),
            Value::String(_) => name!("string"),
            Value::Symbol(_) => name!("symbol"),
            Value::BigInt(_) => name!("bigint"),
            Value::Object(object) if object.is_html_dda() => name!("undefined"),
            Value::Object(object) if object.is_callable() => name!("function"),
            Value::Null | Value::Object(_) => name!("object"),
        }
    }
}

/// As derived, in the few comparisons that make it cheap in line. No default arm is ever taken for another variant.
impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        #[cold]
        #[inline(never)]
        fn clone_rare(value: &Value) -> Value {
            match value {
                Value::Symbol(symbol) => Value::Symbol(symbol.clone()),
                Value::BigInt(bigint) => Value::BigInt(bigint.clone()),
                _ => Value::Undefined,
            }
        }
        if self.holds_handle() {
            match self {
                Value::Object(object) => Value::Object(object.clone()),
                Value::String(string) => Value::String(string.clone()),
                _ => clone_rare(self),
            }
        } else if self.is_word() {
            match self {
                Value::Null => Value::Null,
                Value::False => Value::False,
                Value::True => Value::True,
                _ => Value::Undefined,
            }
        } else {
            match self {
                Value::Integer(integer) => Value::Integer(*integer),
                Value::Float(float) => Value::Float(*float),
                _ => Value::Undefined,
            }
        }
    }
}

impl Trace for Value {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Value::Object(object) => object.trace(tracer),
            Value::Symbol(symbol) => symbol.trace(tracer),
            _ => {}
        }
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(boolean: bool) -> Self {
        if boolean { Value::True } else { Value::False }
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(number: f64) -> Self {
        let integer = number as i64;
        if (integer as f64).to_bits() == number.to_bits() { integer.into() } else { Value::float(number) }
    }
}

impl From<i64> for Value {
    #[inline]
    fn from(integer: i64) -> Self {
        let safe = (-MAX_SAFE_INTEGER..=MAX_SAFE_INTEGER).contains(&integer);
        if safe { Value::Integer(integer) } else { Value::float(integer as f64) }
    }
}

impl From<u64> for Value {
    #[inline]
    fn from(integer: u64) -> Self {
        i64::try_from(integer).map_or_else(|_| Value::float(integer as f64), Value::from)
    }
}

macro_rules! value_from {
    ($($type:ty => |$it:ident| $value:expr;)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($it: $type) -> Self {
                $value
            }
        }
    )*};
}

value_from! {
    i32 => |integer| Value::Integer(integer.into());
    u32 => |integer| Value::Integer(integer.into());
    usize => |integer| (integer as u64).into();
    JsString => |string| Value::String(string);
    Name => |name| Value::String(name.into());
    &str => |text| Value::String(text.into());
    String => |text| Value::String(text.into());
    Symbol => |symbol| Value::Symbol(symbol);
    JsBigInt => |bigint| Value::BigInt(bigint);
    num_bigint::BigInt => |bigint| Value::BigInt(bigint.into());
    Object => |object| Value::Object(object);
    &Object => |object| Value::Object(object.clone());
    &PropertyKey => |key| match key {
        PropertyKey::Index(index) => index.to_string().into(),
        PropertyKey::Name(name) => name.clone().into(),
        PropertyKey::Symbol(symbol) => symbol.clone().into(),
    };
}

/// A short description for messages, which runs no JavaScript.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 60;
        match self {
            Value::Undefined => out.write_str("undefined"),
            Value::Null => out.write_str("null"),
            Value::False => out.write_str("false"),
            Value::True => out.write_str("true"),
            Value::Integer(integer) => write!(out, "{integer}"),
            Value::Float(float) => write!(out, "{}", number::to_string(float.get())),
            Value::String(string) if string.len() > LONGEST => {
                write!(out, "{:?}...", String::from_utf16_lossy(&string.peek_start(LONGEST)))
            }
            Value::String(string) => write!(out, "{string:?}"),
            Value::Symbol(symbol) => write!(out, "{symbol}"),
            Value::BigInt(bigint) if bigint.bits() > 4 * LONGEST as u64 => out.write_str("a large BigInt"),
            Value::BigInt(bigint) => write!(out, "{}n", **bigint),
            Value::Object(object) => write!(out, "{object}"),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
