//! SharedArrayBuffer objects (25.2).

use super::Sharing;
use crate::model::events::{builtin, spec};
use crate::model::execution::intrinsic::{getter, link, method, prototype, species, to_string_tag};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::Arguments;
use crate::model::types::{Completion, Value};

/// <https://tc39.es/ecma262/#sec-properties-of-the-sharedarraybuffer-constructor>
pub(crate) static CONSTRUCTOR: Intrinsic =
    Intrinsic::constructor("SharedArrayBuffer", 1, construct, &[prototype(&PROTOTYPE), species(species_getter)]);

/// <https://tc39.es/ecma262/#sec-properties-of-the-sharedarraybuffer-prototype-object>
pub(super) static PROTOTYPE: Intrinsic = Intrinsic::object(
    "SharedArrayBuffer.prototype",
    &[
        link("constructor", &CONSTRUCTOR),
        getter("byteLength", byte_length),
        method("grow", 1, grow),
        getter("growable", growable),
        getter("maxByteLength", max_byte_length),
        method("slice", 2, slice),
        to_string_tag("SharedArrayBuffer"),
    ],
);

/// <https://tc39.es/ecma262/#sec-sharedarraybuffer-length>
fn construct(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Sharing::Shared.construct(agent, arguments)
}

/// <https://tc39.es/ecma262/#sec-get-sharedarraybuffer.prototype.bytelength>
fn byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(Sharing::Shared.require(agent, arguments.this)?.1.byte_length().into())
}

/// <https://tc39.es/ecma262/#sec-sharedarraybuffer.prototype.grow>
fn grow(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Sharing::Shared.resize(agent, arguments)
}

/// <https://tc39.es/ecma262/#sec-get-sharedarraybuffer.prototype.growable>
fn growable(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok((!Sharing::Shared.require(agent, arguments.this)?.1.is_fixed_length()).into())
}

/// <https://tc39.es/ecma262/#sec-get-sharedarraybuffer.prototype.maxbytelength>
fn max_byte_length(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let (_, block) = Sharing::Shared.require(agent, arguments.this)?;
    Ok(block.max_byte_length.unwrap_or(block.byte_length()).into())
}

/// <https://tc39.es/ecma262/#sec-sharedarraybuffer.prototype.slice>
fn slice(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Sharing::Shared.slice(agent, arguments)
}

#[spec(builtin, "get SharedArrayBuffer [ %Symbol.species% ]", "sec-sharedarraybuffer-%symbol.species%")]
pub(crate) fn species_getter(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    Ok(arguments.this.clone())
}
