//! The twelve constructors of typed arrays, each with its prototype (23.2.5 to 23.2.7).

use super::{encoding, initialization};
use crate::model::execution::Intrinsic;
use crate::model::execution::intrinsic::{Member, constant, link, method, prototype};
use crate::model::types::element_type::ElementType;

macro_rules! typed_arrays {
    ($($name:literal: $type:ident, $constructor:ident, $prototype:ident $(, [$($own:expr),*], [$($inherited:expr),*])?;)*) => {
        $(
            static $constructor: Intrinsic = Intrinsic::constructor(
                $name,
                3,
                |agent, arguments| initialization::construct_typed_array(agent, arguments, ElementType::$type),
                &[prototype(&$prototype), bytes_per_element(ElementType::$type) $($(, $own)*)?],
            )
            .inheriting(&super::CONSTRUCTOR);

            static $prototype: Intrinsic = Intrinsic::object(
                concat!($name, ".prototype"),
                &[link("constructor", &$constructor), bytes_per_element(ElementType::$type) $($(, $inherited)*)?],
            )
            .inheriting(&super::PROTOTYPE);
        )*

        pub(crate) const GLOBALS: &[Member] = &[$(link($name, &$constructor)),*];

        /// <https://tc39.es/ecma262/#sec-properties-of-the-typedarray-constructors>
        pub(crate) const fn constructor_for(element_type: ElementType) -> &'static Intrinsic {
            match element_type {
                $(ElementType::$type => &$constructor,)*
            }
        }

        /// <https://tc39.es/ecma262/#sec-properties-of-typedarray-prototype-objects>
        pub(crate) const fn prototype_for(element_type: ElementType) -> &'static Intrinsic {
            match element_type {
                $(ElementType::$type => &$prototype,)*
            }
        }
    };
}

const fn bytes_per_element(element_type: ElementType) -> Member {
    constant("BYTES_PER_ELEMENT", element_type.size() as f64)
}

typed_arrays! {
    "BigInt64Array": BigInt64, BIG_INT64, BIG_INT64_PROTOTYPE;
    "BigUint64Array": BigUint64, BIG_UINT64, BIG_UINT64_PROTOTYPE;
    "Float16Array": Float16, FLOAT16, FLOAT16_PROTOTYPE;
    "Float32Array": Float32, FLOAT32, FLOAT32_PROTOTYPE;
    "Float64Array": Float64, FLOAT64, FLOAT64_PROTOTYPE;
    "Int8Array": Int8, INT8, INT8_PROTOTYPE;
    "Int16Array": Int16, INT16, INT16_PROTOTYPE;
    "Int32Array": Int32, INT32, INT32_PROTOTYPE;
    "Uint8Array": Uint8, UINT8, UINT8_PROTOTYPE,
        [method("fromBase64", 1, encoding::uint8_array_from_base64), method("fromHex", 1, encoding::uint8_array_from_hex)],
        [
            method("setFromBase64", 1, encoding::set_from_base64),
            method("setFromHex", 1, encoding::set_from_hex),
            method("toBase64", 0, encoding::to_base64),
            method("toHex", 0, encoding::to_hex)
        ];
    "Uint8ClampedArray": Uint8Clamped, UINT8_CLAMPED, UINT8_CLAMPED_PROTOTYPE;
    "Uint16Array": Uint16, UINT16, UINT16_PROTOTYPE;
    "Uint32Array": Uint32, UINT32, UINT32_PROTOTYPE;
}
