//! How the Rust types that operations take and return appear in events.

use std::rc::Rc;

use words::{list, text};

use super::SpecValue;
use crate::model::environment::{Deletable, Environment, Strictness};
use crate::model::execution::{Intrinsic, Realm};
use crate::model::objects::{Arguments, Object};
use crate::model::types::{
    Completion, JsBigInt, JsString, Name, PrivateName, Property, PropertyDescriptor, PropertyKey, Symbol, Units, Value,
};

/// Something that an event can show. Showing it runs no JavaScript and changes nothing.
pub(crate) trait Shown {
    fn shown(&self) -> SpecValue;

    /// False for an optional argument that was not passed.
    fn is_present(&self) -> bool {
        true
    }

    /// Whether it stands for a whole Completion Record, and not for the value in a normal one.
    fn is_completion(&self) -> bool {
        false
    }

    /// What a built-in was called with, if this is that.
    fn as_arguments(&self) -> Option<&Arguments<'_>> {
        None
    }
}

/// What an attribute can use to say how an argument or a result is shown.
pub(crate) mod words {
    use super::{Shown, SpecValue, Value};

    pub(crate) fn word(word: &str) -> SpecValue {
        SpecValue::Word(word.to_owned())
    }

    /// The word that an enum's variant is named after: `~reject-primitives~` for `RejectPrimitives`.
    pub(crate) fn variant_word(variant: impl std::fmt::Debug) -> SpecValue {
        let mut word = String::new();
        for letter in format!("{variant:?}").chars() {
            word.extend((letter.is_ascii_uppercase() && !word.is_empty()).then_some('-'));
            word.push(letter.to_ascii_lowercase());
        }
        SpecValue::Word(word)
    }

    pub(crate) fn text(text: impl std::fmt::Display) -> SpecValue {
        SpecValue::Text(text.to_string())
    }

    pub(crate) fn list(items: impl IntoIterator<Item = impl Shown, IntoIter: ExactSizeIterator>) -> SpecValue {
        SpecValue::List(SpecValue::first_of(items.into_iter()))
    }

    /// It leaves out each field that is not present.
    pub(crate) fn record(kind: &'static str, fields: &[(&'static str, &dyn Shown)]) -> SpecValue {
        let present = fields.iter().filter(|(_, value)| value.is_present());
        SpecValue::Record(kind, present.map(|(name, value)| (*name, value.shown())).collect())
    }

    /// Lets a `gives` closure end in any value.
    pub(crate) fn show(value: impl Shown) -> SpecValue {
        value.shown()
    }

    pub(crate) fn completion_record(kind: &str, value: &dyn Shown) -> SpecValue {
        record("Completion", &[("Type", &word(kind)), ("Value", value)])
    }

    /// An optional argument or field.
    pub(crate) fn optional<T: Shown>(value: &Option<T>) -> impl Shown {
        super::Optional(value)
    }

    pub(crate) fn or_word<T: Shown>(value: &Option<T>, none: &str) -> SpecValue {
        value.as_ref().map_or_else(|| word(none), T::shown)
    }

    pub(crate) fn or_null<T: Shown>(value: &Option<T>) -> SpecValue {
        value.as_ref().map_or(SpecValue::Language(Value::Null), T::shown)
    }

    pub(crate) fn or_done<T: Shown>(value: &Option<T>) -> SpecValue {
        or_word(value, "done")
    }

    pub(crate) fn or_empty<T: Shown>(value: &Option<T>) -> SpecValue {
        or_word(value, "empty")
    }

    /// For a function that returns something handy where its clause returns nothing.
    pub(crate) fn unused<T>(_: &T) -> SpecValue {
        word("unused")
    }
}

/// Implements [`Shown`] by an expression, which can use [`words`].
macro_rules! shown_as {
    ($($($type:ty),+ => |$it:pat_param| $shown:expr;)*) => {$($(
        impl $crate::model::events::Shown for $type {
            fn shown(&self) -> $crate::model::events::SpecValue {
                #[allow(unused_imports)]
                use $crate::model::events::shown::words::*;
                let $it = self;
                show($shown)
            }
        }
    )+)*};
}
pub(crate) use shown_as;

impl Shown for SpecValue {
    fn shown(&self) -> SpecValue {
        self.clone()
    }
}

shown_as! {
    Value => |value| SpecValue::Language(value.clone());
    bool, i32, u32, i64, u64, usize, f64 => |it| Value::from(*it);
    i8, u8, i16, u16 => |integer| i32::from(*integer);
    Object, JsString, Name, Symbol, JsBigInt, num_bigint::BigInt, String => |it| Value::from(it.clone());
    str => |text| Value::from(text);
    Units<'_> => |units| JsString::from(*units);
    () => |_| word("unused");
    PropertyKey => |key| if key.is_private_name() { text(key) } else { Value::from(key).shown() };
    PrivateName => |name| text(name);
    Strictness => |strict| *strict == Strictness::Strict;
    Deletable => |deletable| *deletable == Deletable::Yes;
    Environment => |environment| SpecValue::Environment(environment.id());
    Realm => |_| text("a Realm Record");
    Intrinsic => |intrinsic| format!("%{}%", intrinsic.name);
    Property => |property| PropertyDescriptor::from(property.clone());
    PropertyDescriptor => |it| record("PropertyDescriptor", &[
        ("Value", &optional(&it.value)),
        ("Writable", &optional(&it.writable)),
        ("Get", &optional(&it.get)),
        ("Set", &optional(&it.set)),
        ("Enumerable", &optional(&it.enumerable)),
        ("Configurable", &optional(&it.configurable)),
    ]);
}

impl Shown for Arguments<'_> {
    fn shown(&self) -> SpecValue {
        self.values.shown()
    }

    fn as_arguments(&self) -> Option<&Arguments<'_>> {
        Some(self)
    }
}

impl<T: Shown> Shown for Option<T> {
    fn shown(&self) -> SpecValue {
        self.as_ref().map_or(SpecValue::Language(Value::Undefined), T::shown)
    }
}

impl<T: Shown> Shown for Completion<T> {
    fn shown(&self) -> SpecValue {
        let (kind, value) = match self.as_ref().map_err(|abrupt| abrupt.thrown()) {
            Ok(value) if value.is_completion() => return value.shown(),
            Ok(value) => ("normal", value.shown()),
            Err(Some(thrown)) => ("throw", thrown.value.shown()),
            Err(None) => return text("a halt"),
        };
        words::completion_record(kind, &value)
    }
}

impl<T: Shown> Shown for [T] {
    fn shown(&self) -> SpecValue {
        list(self)
    }
}

impl<T: Shown> Shown for Vec<T> {
    fn shown(&self) -> SpecValue {
        list(self)
    }
}

macro_rules! shown_through {
    ($($pointer:ty),*) => {$(
        impl<T: Shown + ?Sized> Shown for $pointer {
            fn shown(&self) -> SpecValue {
                (**self).shown()
            }

            fn is_present(&self) -> bool {
                (**self).is_present()
            }

            fn as_arguments(&self) -> Option<&Arguments<'_>> {
                (**self).as_arguments()
            }
        }
    )*};
}
shown_through!(&T, &mut T, Rc<T>);

struct Optional<'a, T>(&'a Option<T>);

impl<T: Shown> Shown for Optional<'_, T> {
    fn shown(&self) -> SpecValue {
        self.0.shown()
    }

    fn is_present(&self) -> bool {
        self.0.is_some()
    }
}

/// Worked out only if the observer asks.
pub(super) struct Later<F>(pub(super) F);

impl<F: Fn() -> SpecValue> Shown for Later<F> {
    fn shown(&self) -> SpecValue {
        self.0()
    }
}
