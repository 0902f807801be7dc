//! `util.types`, which goes by internal slots and so cannot be fooled by a prototype.

use crate::ground::syntax::tree::FunctionKind;
use crate::hosts::node::library::exports::export;
use crate::model::builtins::array_buffer::ArrayBuffer;
use crate::model::builtins::async_generator::AsyncGenerator;
use crate::model::builtins::data_view::DataView;
use crate::model::builtins::date::DateValue;
use crate::model::builtins::generator::Generator;
use crate::model::builtins::keyed::iterator::CollectionIterator;
use crate::model::builtins::keyed::{Collection, map, set};
use crate::model::builtins::promise::PromiseData;
use crate::model::builtins::regexp::RegExp;
use crate::model::execution::Intrinsic;
use crate::model::modules::Namespace;
use crate::model::objects::arguments::{MappedArguments, UnmappedArguments};
use crate::model::objects::error::ErrorData;
use crate::model::objects::proxy::Proxy;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::wrapper::unwrap_primitive;
use crate::model::objects::{InternalSlots, Object};

macro_rules! tests {
    ($($name:literal => $test:expr,)*) => {
        &[$(export($name, 1, |_, arguments| Ok(arguments[0].as_object().is_some_and($test).into())),)*]
    };
}

pub(in super::super) static TYPES: Intrinsic = Intrinsic::object(
    "util.types",
    tests![
        "isAnyArrayBuffer" => has::<ArrayBuffer>,
        "isArgumentsObject" => |it| has::<MappedArguments>(it) || has::<UnmappedArguments>(it),
        "isArrayBuffer" => |it| it.slots::<ArrayBuffer>().is_some_and(|buffer| !buffer.0.is_shared()),
        "isArrayBufferView" => |it| has::<TypedArray>(it) || has::<DataView>(it),
        "isAsyncFunction" => |it| matches!(function_kind(it), Some(FunctionKind::Async | FunctionKind::AsyncGenerator)),
        "isBigInt64Array" => |it| is_array_of(it, "BigInt64"),
        "isBigIntObject" => |it| wraps(it, "bigint"),
        "isBigUint64Array" => |it| is_array_of(it, "BigUint64"),
        "isBooleanObject" => |it| wraps(it, "boolean"),
        "isBoxedPrimitive" => |it| unwrap_primitive(&it.into()).is_some(),
        "isCryptoKey" => |_| false,
        "isDataView" => has::<DataView>,
        "isDate" => has::<DateValue>,
        "isExternal" => |_| false,
        "isFloat16Array" => |it| is_array_of(it, "Float16"),
        "isFloat32Array" => |it| is_array_of(it, "Float32"),
        "isFloat64Array" => |it| is_array_of(it, "Float64"),
        "isGeneratorFunction" => |it| {
            matches!(function_kind(it), Some(FunctionKind::Generator | FunctionKind::AsyncGenerator))
        },
        "isGeneratorObject" => |it| has::<Generator>(it) || has::<AsyncGenerator>(it),
        "isInt16Array" => |it| is_array_of(it, "Int16"),
        "isInt32Array" => |it| is_array_of(it, "Int32"),
        "isInt8Array" => |it| is_array_of(it, "Int8"),
        "isKeyObject" => |_| false,
        "isMap" => has::<Collection<map::Map>>,
        "isMapIterator" => has::<CollectionIterator<map::Map>>,
        "isModuleNamespaceObject" => has::<Namespace>,
        "isNativeError" => has::<ErrorData>,
        "isNumberObject" => |it| wraps(it, "number"),
        "isPromise" => has::<PromiseData>,
        "isProxy" => has::<Proxy>,
        "isRegExp" => has::<RegExp>,
        "isSet" => has::<Collection<set::Set>>,
        "isSetIterator" => has::<CollectionIterator<set::Set>>,
        "isSharedArrayBuffer" => |it| it.slots::<ArrayBuffer>().is_some_and(|buffer| buffer.0.is_shared()),
        "isStringObject" => |it| wraps(it, "string"),
        "isSymbolObject" => |it| wraps(it, "symbol"),
        "isTypedArray" => has::<TypedArray>,
        "isUint16Array" => |it| is_array_of(it, "Uint16"),
        "isUint32Array" => |it| is_array_of(it, "Uint32"),
        "isUint8Array" => |it| is_array_of(it, "Uint8"),
        "isUint8ClampedArray" => |it| is_array_of(it, "Uint8Clamped"),
        "isWeakMap" => |it| has_slot(it, "WeakMapData"),
        "isWeakSet" => |it| has_slot(it, "WeakSetData"),
    ],
);

fn has<T: InternalSlots>(object: &Object) -> bool {
    object.slots::<T>().is_some()
}

fn has_slot(object: &Object, name: &str) -> bool {
    object.internal_slots().is_some_and(|slots| slots.describe().iter().any(|slot| slot.0 == name))
}

fn function_kind(object: &Object) -> Option<FunctionKind> {
    object.as_function().map(|function| function.code.kind)
}

fn is_array_of(object: &Object, element_type: &str) -> bool {
    object.slots::<TypedArray>().is_some_and(|array| array.name().strip_suffix("Array") == Some(element_type))
}

fn wraps(object: &Object, type_name: &str) -> bool {
    unwrap_primitive(&object.into()).is_some_and(|primitive| primitive.type_of() == type_name)
}
