//! `structuredClone`. The copy stays in this agent, so serializing and deserializing are one walk.
//!
//! <https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeinternal>

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::dom_exception::{self, throw_dom_exception};
use super::idl::{dictionary_member, require_arguments, sequence};
use crate::model::builtins::array_buffer::{ArrayBuffer, create_buffer};
use crate::model::builtins::data_view::{self, DataView};
use crate::model::builtins::date::{self, DateValue};
use crate::model::builtins::keyed::{self, map, set};
use crate::model::builtins::regexp::creation::original_text;
use crate::model::builtins::regexp::reg_exp_create;
use crate::model::builtins::typed_array::prototype_for;
use crate::model::builtins::{error, object};
use crate::model::execution::{Agent, Intrinsic};
use crate::model::objects::array::array_create;
use crate::model::objects::error::ErrorData;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::view::View;
use crate::model::objects::wrapper::unwrap_primitive;
use crate::model::objects::{Arguments, Object, ObjectKind, SlotView};
use crate::model::operations::{
    create_data_property_or_throw, enumerable_own_keys, get, has_own_property, require_object, to_object, to_string,
};
use crate::model::types::data_block::DataBlock;
use crate::model::types::{Abrupt, Attributes, Completion, Value, key};

/// The types of error that a copy keeps. Any other becomes an Error.
static ERROR_TYPES: &[(&str, &Intrinsic)] = &[
    ("EvalError", &error::EVAL_ERROR_PROTOTYPE),
    ("RangeError", &error::RANGE_ERROR_PROTOTYPE),
    ("ReferenceError", &error::REFERENCE_ERROR_PROTOTYPE),
    ("SyntaxError", &error::SYNTAX_ERROR_PROTOTYPE),
    ("TypeError", &error::TYPE_ERROR_PROTOTYPE),
    ("URIError", &error::URI_ERROR_PROTOTYPE),
];

pub(super) fn steps(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    require_arguments(agent, arguments, 1)?;
    let transfer = dictionary_member(agent, &arguments[1], key!("transfer"))?;
    structured_clone(agent, &arguments[0], &transfer)
}

/// A deep copy of `value`. `transfer` is undefined, or an iterable of ArrayBuffers whose bytes move into the copy.
///
/// <https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer>
pub(in crate::hosts) fn structured_clone(agent: &mut Agent, value: &Value, transfer: &Value) -> Completion<Value> {
    let (mut memory, mut moves) = (Memory::default(), Vec::new());
    for item in if transfer.is_undefined() { Vec::new() } else { sequence(agent, transfer)? } {
        let buffer = require_object(agent, &item)?;
        let Some(ArrayBuffer(source)) = buffer.slots::<ArrayBuffer>().filter(|buffer| !buffer.0.is_shared()) else {
            return Err(data_clone_error(agent, &format!("{item} could not be transferred.")));
        };
        let target = Rc::new(DataBlock::from_bytes(Vec::new(), source.max_byte_length));
        if memory.0.insert(buffer.clone(), create_buffer(agent, target.clone())).is_some() {
            return Err(data_clone_error(agent, "An ArrayBuffer is in the transfer list twice."));
        }
        moves.push((source.clone(), target));
    }
    // The bytes move last, so that a failure leaves them where they are.
    let copy = memory.copy(agent, value)?;
    if moves.iter().any(|(source, _)| source.is_detached()) {
        return Err(data_clone_error(agent, "An ArrayBuffer is detached and could not be transferred."));
    }
    moves.iter().for_each(|(source, target)| target.take_bytes_of(source));
    Ok(copy)
}

fn data_clone_error(agent: &Agent, message: &str) -> Abrupt {
    throw_dom_exception(agent, "DataCloneError", message)
}

fn not_serializable(agent: &Agent, value: &Value) -> Abrupt {
    let source = value.as_object().and_then(Object::source_text);
    let text = source.map_or_else(|| value.to_string(), |source| source.abridged().to_string());
    data_clone_error(agent, &format!("{text} could not be cloned."))
}

/// The copy of each object that has been met.
#[derive(Default)]
struct Memory(FxHashMap<Object, Object>);

impl Memory {
    fn copy(&mut self, agent: &mut Agent, value: &Value) -> Completion<Value> {
        agent.burn(1)?;
        match value {
            Value::Symbol(_) => Err(not_serializable(agent, value)),
            Value::Object(object) => match self.0.get(object) {
                Some(copy) => Ok(copy.into()),
                None => agent.recurse(|agent| self.copy_object(agent, object)).map(Value::Object),
            },
            _ => Ok(value.clone()),
        }
    }

    /// Notes the copy before anything inside it is copied, which may lead back to it.
    fn remember(&mut self, object: &Object, copy: Object) -> Object {
        self.0.insert(object.clone(), copy.clone());
        copy
    }

    fn copy_object(&mut self, agent: &mut Agent, object: &Object) -> Completion<Object> {
        if let Some(length) = object.as_array() {
            let copy = array_create(agent, length.get().into(), None)?;
            self.copy_properties(agent, object, copy)
        } else if matches!(object.kind(), ObjectKind::Ordinary)
            || agent.realm().is_intrinsic(object, &object::PROTOTYPE)
        {
            let copy = Object::plain(agent);
            self.copy_properties(agent, object, copy)
        } else if let Some(data) = object.slots::<ErrorData>() {
            self.copy_error(agent, object, data)
        } else if let Some(slots) = object.internal_slots()
            && slots.as_collection().is_some_and(|collection| !collection.is_weak())
            && let Some((_, contents)) = slots.describe().pop()
        {
            self.copy_collection(agent, object, contents)
        } else {
            let copy = self.copy_slots(agent, object)?;
            Ok(self.remember(object, copy))
        }
    }

    fn copy_properties(&mut self, agent: &mut Agent, object: &Object, copy: Object) -> Completion<Object> {
        let copy = self.remember(object, copy);
        for key in enumerable_own_keys(agent, object)? {
            // A getter may have deleted it.
            if has_own_property(agent, object, &key)? {
                let value = get(agent, object, &key)?;
                let value = self.copy(agent, &value)?;
                create_data_property_or_throw(agent, &copy, &key, value)?;
            }
        }
        Ok(copy)
    }

    fn copy_collection(&mut self, agent: &mut Agent, object: &Object, contents: SlotView) -> Completion<Object> {
        if let SlotView::Entries(entries) = contents {
            let copy = self.remember(object, keyed::create_empty::<map::Map>(agent, &map::PROTOTYPE));
            for (key, value) in entries {
                let (key, value) = (self.copy(agent, &key)?, self.copy(agent, &value)?);
                keyed::add_entry::<map::Map>(agent, &copy, &key, value)?;
            }
            return Ok(copy);
        }
        let copy = self.remember(object, keyed::create_empty::<set::Set>(agent, &set::PROTOTYPE));
        if let SlotView::List(members) = contents {
            for member in members {
                let member = self.copy(agent, &member)?;
                keyed::add_entry::<set::Set>(agent, &copy, &member, Value::Undefined)?;
            }
        }
        Ok(copy)
    }

    /// HTML asks for the type and the message, and leaves the rest open. V8 adds `stack` and `cause`.
    fn copy_error(&mut self, agent: &mut Agent, error: &Object, data: &ErrorData) -> Completion<Object> {
        let slots = ErrorData::new(data.stack.clone());
        if let Some(text) = &data.host_text {
            let slots = ObjectKind::slots(slots.with_text(text.clone()));
            return Ok(self.remember(error, Object::inheriting(agent, &dom_exception::PROTOTYPE, slots)));
        }
        let name = get(agent, error, key!("name"))?;
        let known = ERROR_TYPES.iter().find(|(known, _)| name.as_string().is_some_and(|name| name == known));
        let prototype = known.map_or(&error::PROTOTYPE, |(_, prototype)| prototype);
        let copy = self.remember(error, Object::inheriting(agent, prototype, ObjectKind::slots(slots)));
        if let stack @ Value::String(_) = get(agent, error, key!("stack"))? {
            copy.store_value(key!("stack"), stack, Attributes::NON_ENUMERABLE);
        }
        if let Some(message) = error.stored_property(key!("message")).and_then(|it| it.data_value().cloned()) {
            copy.store_value(key!("message"), to_string(agent, &message)?, Attributes::NON_ENUMERABLE);
        }
        if let Some(cause) = error.stored_property(key!("cause")).and_then(|it| it.data_value().cloned()) {
            copy.store_value(key!("cause"), self.copy(agent, &cause)?, Attributes::NON_ENUMERABLE);
        }
        Ok(copy)
    }

    /// For an object of which only the internal slots are copied.
    fn copy_slots(&mut self, agent: &mut Agent, object: &Object) -> Completion<Object> {
        let value = object.into();
        if let Some(primitive) = unwrap_primitive(&value).filter(|it| !matches!(it, Value::Symbol(_))) {
            to_object(agent, &primitive)
        } else if let Some(time) = object.slots::<DateValue>() {
            Ok(Object::inheriting(agent, &date::PROTOTYPE, ObjectKind::slots(time.clone())))
        } else if let Some((source, flags)) = original_text(&value) {
            reg_exp_create(agent, &source, &flags)
        } else if let Some(ArrayBuffer(block)) = object.slots() {
            copy_buffer(agent, block)
        } else if let Some(array) = object.slots::<TypedArray>() {
            let element_type = array.element_type;
            let array = TypedArray::new(self.copy_view(agent, array.view())?, element_type);
            Ok(array.into_object(agent, agent.intrinsic(prototype_for(element_type))))
        } else if let Some(DataView(view)) = object.slots() {
            let slots = ObjectKind::slots(DataView(self.copy_view(agent, view)?));
            Ok(Object::inheriting(agent, &data_view::PROTOTYPE, slots))
        } else {
            Err(not_serializable(agent, &value))
        }
    }

    fn copy_view(&mut self, agent: &mut Agent, view: &View) -> Completion<View> {
        let buffer = self.copy(agent, &(&view.buffer).into())?.into_object().filter(|_| view.range().is_some());
        let block = buffer.as_ref().and_then(Object::slots::<ArrayBuffer>).map(|buffer| buffer.0.clone());
        let Some((buffer, block)) = buffer.zip(block) else {
            return Err(data_clone_error(agent, "A view is out of its buffer's bounds and could not be cloned."));
        };
        Ok(View { buffer, block, byte_offset: view.byte_offset, byte_length: view.byte_length })
    }
}

fn copy_buffer(agent: &Agent, block: &Rc<DataBlock>) -> Completion<Object> {
    if block.is_shared() {
        return Ok(create_buffer(agent, block.clone()));
    }
    if block.is_detached() {
        return Err(data_clone_error(agent, "An ArrayBuffer is detached and could not be cloned."));
    }
    let bytes = block.to_vec(agent, 0..block.byte_length())?;
    Ok(create_buffer(agent, Rc::new(DataBlock::from_bytes(bytes, block.max_byte_length))))
}
