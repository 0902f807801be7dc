//! The standard built-in objects (clauses 19 to 28, and Annex B).

pub(crate) mod array;
pub(crate) mod array_buffer;
pub(crate) mod async_from_sync_iterator;
pub(crate) mod async_generator;
pub(crate) mod atomics;
pub(crate) mod bigint;
pub(crate) mod boolean;
pub(crate) mod data_view;
pub(crate) mod date;
pub(crate) mod disposable_stack;
pub(crate) mod error;
pub(crate) mod eval;
pub(crate) mod function;
pub(crate) mod function_kinds;
pub(crate) mod generator;
pub(crate) mod global;
pub(crate) mod growth;
pub(crate) mod iterator;
pub(crate) mod json;
pub(crate) mod keyed;
pub(crate) mod math;
pub(crate) mod number;
pub(crate) mod object;
pub(crate) mod promise;
pub(crate) mod proxy;
pub(crate) mod reflect;
pub(crate) mod regexp;
pub(crate) mod string;
pub(crate) mod symbol;
pub(crate) mod typed_array;
pub(crate) mod weak;

use crate::model::execution::intrinsic::{Member, computed, constant, link};
use crate::model::types::{Attributes, Value};

/// The properties of the global object, apart from `globalThis`.
///
/// <https://tc39.es/ecma262/#sec-global-object>
pub(crate) static GLOBALS: &[&[Member]] = &[VALUES, global::FUNCTIONS, typed_array::GLOBALS];

const VALUES: &[Member] = &[
    constant("Infinity", f64::INFINITY),
    constant("NaN", f64::NAN),
    computed("undefined", |_| Value::Undefined).with(Attributes::empty()),
    link("eval", &eval::EVAL),
    link("AggregateError", &error::AGGREGATE_ERROR),
    link("Array", &array::CONSTRUCTOR),
    link("ArrayBuffer", &array_buffer::CONSTRUCTOR),
    link("AsyncDisposableStack", &disposable_stack::ASYNC_CONSTRUCTOR),
    link("Atomics", &atomics::ATOMICS),
    link("BigInt", &bigint::CONSTRUCTOR),
    link("Boolean", &boolean::CONSTRUCTOR),
    link("DataView", &data_view::CONSTRUCTOR),
    link("Date", &date::CONSTRUCTOR),
    link("DisposableStack", &disposable_stack::CONSTRUCTOR),
    link("Error", &error::CONSTRUCTOR),
    link("EvalError", &error::EVAL_ERROR),
    link("FinalizationRegistry", &weak::finalization_registry::CONSTRUCTOR),
    link("Function", &function::CONSTRUCTOR),
    link("Iterator", &iterator::CONSTRUCTOR),
    link("JSON", &json::JSON),
    link("Map", &keyed::map::CONSTRUCTOR),
    link("Math", &math::MATH),
    link("Number", &number::CONSTRUCTOR),
    link("Object", &object::CONSTRUCTOR),
    link("Promise", &promise::CONSTRUCTOR),
    link("Proxy", &proxy::CONSTRUCTOR),
    link("RangeError", &error::RANGE_ERROR),
    link("ReferenceError", &error::REFERENCE_ERROR),
    link("Reflect", &reflect::REFLECT),
    link("RegExp", &regexp::CONSTRUCTOR),
    link("Set", &keyed::set::CONSTRUCTOR),
    link("SharedArrayBuffer", &array_buffer::shared::CONSTRUCTOR),
    link("String", &string::CONSTRUCTOR),
    link("SuppressedError", &error::SUPPRESSED_ERROR),
    link("Symbol", &symbol::CONSTRUCTOR),
    link("SyntaxError", &error::SYNTAX_ERROR),
    link("TypeError", &error::TYPE_ERROR),
    link("URIError", &error::URI_ERROR),
    link("WeakMap", &weak::collections::WEAK_MAP),
    link("WeakRef", &weak::weak_ref::CONSTRUCTOR),
    link("WeakSet", &weak::collections::WEAK_SET),
];
