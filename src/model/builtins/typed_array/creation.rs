//! Making typed arrays.

use std::rc::Rc;

use super::constructors::{constructor_for, prototype_for};
use super::mutation::{require_same_content_type, set_typed_array_from_typed_array};
use super::{Validated, validate_typed_array};
use crate::model::builtins::array::creation::optional_callable;
use crate::model::builtins::array_buffer::{ArrayBuffer, create_buffer, require_attached};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::get_prototype_from_constructor;
use crate::model::objects::typed_array::TypedArray;
use crate::model::objects::view::View;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    construct, get_element, get_iterator_from_method, get_method, length_of_array_like, set_element,
    species_constructor, to_index, to_object,
};
use crate::model::types::data_block::DataBlock;
use crate::model::types::element_type::ElementType;
use crate::model::types::{Completion, Value, WellKnown};

/// Where the elements of a new array come from.
enum Source {
    List(Vec<Value>),
    ArrayLike(Object, u64),
}

impl Source {
    fn open(agent: &mut Agent, source: &Value) -> Completion<Source> {
        if let Some(method) = get_method(agent, source, &WellKnown::Iterator.key())? {
            return get_iterator_from_method(agent, source, &method)?.into_list(agent).map(Source::List);
        }
        let object = to_object(agent, source)?;
        length_of_array_like(agent, &object).map(|length| Source::ArrayLike(object, length))
    }

    fn length(&self) -> u64 {
        match self {
            Source::List(values) => values.len() as u64,
            Source::ArrayLike(_, length) => *length,
        }
    }

    fn get(&self, agent: &mut Agent, index: u64) -> Completion<Value> {
        match self {
            Source::List(values) => agent.burn(1).map(|()| values[index as usize].clone()),
            Source::ArrayLike(object, _) => get_element(agent, object, index),
        }
    }
}

/// The object is made last, since no program can see it before it has its buffer.
///
/// <https://tc39.es/ecma262/#sec-typedarray>
/// <https://tc39.es/ecma262/#sec-allocatetypedarray>
#[doc(alias = "AllocateTypedArray")]
pub(super) fn construct_typed_array(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    element_type: ElementType,
) -> Completion<Value> {
    let new_target = arguments.require_new(agent)?;
    let Value::Object(first) = &arguments[0] else {
        let length = to_index(agent, &arguments[0])?;
        let prototype = get_prototype_from_constructor(agent, new_target, prototype_for(element_type))?;
        return Ok(allocate_typed_array_buffer(agent, element_type, length)?.into_object(agent, prototype).into());
    };
    let prototype = get_prototype_from_constructor(agent, new_target, prototype_for(element_type))?;
    let array = if let Some(source) = first.slots::<TypedArray>() {
        initialize_from_typed_array(agent, element_type, source)?
    } else if let Some(ArrayBuffer(block)) = first.slots() {
        initialize_from_array_buffer(agent, element_type, (first, block), &arguments[1], &arguments[2])?
    } else {
        let source = Source::open(agent, &arguments[0])?;
        initialize_from_source(agent, element_type, &source)?
    };
    Ok(array.into_object(agent, prototype).into())
}

/// An array over the whole of a new buffer.
pub(super) fn over_block(agent: &Agent, element_type: ElementType, block: DataBlock) -> TypedArray {
    let (byte_length, block) = (Some(block.byte_length()), Rc::new(block));
    TypedArray {
        view: View { buffer: create_buffer(agent, block.clone()), block, byte_offset: 0, byte_length },
        element_type,
    }
}

/// The object for a new array that has the usual prototype.
pub(super) fn finish(agent: &Agent, array: TypedArray) -> Value {
    let prototype = agent.intrinsic(prototype_for(array.element_type));
    array.into_object(agent, prototype).into()
}

/// <https://tc39.es/ecma262/#sec-allocatetypedarraybuffer>
#[doc(alias = "AllocateTypedArrayBuffer")]
pub(super) fn allocate_typed_array_buffer(
    agent: &Agent,
    element_type: ElementType,
    length: u64,
) -> Completion<TypedArray> {
    DataBlock::create(agent, length * element_type.size() as u64, None)
        .map(|block| over_block(agent, element_type, block))
}

/// <https://tc39.es/ecma262/#sec-initializetypedarrayfromtypedarray>
/// <https://tc39.es/ecma262/#sec-clonearraybuffer>
#[doc(alias = "InitializeTypedArrayFromTypedArray")]
pub(super) fn initialize_from_typed_array(
    agent: &Agent,
    element_type: ElementType,
    source: &TypedArray,
) -> Completion<TypedArray> {
    let length = source.require_length(agent)?;
    let array = allocate_typed_array_buffer(agent, element_type, length as u64)?;
    set_typed_array_from_typed_array(agent, &array, 0, source, length).map(|()| array)
}

/// <https://tc39.es/ecma262/#sec-initializetypedarrayfromarraybuffer>
#[doc(alias = "InitializeTypedArrayFromArrayBuffer")]
fn initialize_from_array_buffer(
    agent: &mut Agent,
    element_type: ElementType,
    (buffer, block): (&Object, &Rc<DataBlock>),
    byte_offset: &Value,
    length: &Value,
) -> Completion<TypedArray> {
    let (name, size) = (constructor_for(element_type).name, element_type.size() as u64);
    let require_aligned = |agent: &Agent, what: &str, bytes: u64| {
        if !bytes.is_multiple_of(size) {
            return Err(
                agent.range_error(format_args!("The {what} of a {name} must be a multiple of {size}, not {bytes}"))
            );
        }
        Ok(())
    };
    let offset = to_index(agent, byte_offset)?;
    require_aligned(agent, "byte offset", offset)?;
    let mut byte_length = if length.is_undefined() { None } else { Some(to_index(agent, length)? * size) };
    require_attached(agent, block)?;
    let buffer_length = block.byte_length() as u64;
    if byte_length.is_none() && block.is_fixed_length() {
        require_aligned(agent, "byte length", buffer_length)?;
        byte_length = Some(buffer_length.saturating_sub(offset));
    }
    let end = offset + byte_length.unwrap_or(0);
    if end > buffer_length {
        return Err(
            agent.range_error(format_args!("A {name} cannot reach byte {end} of a buffer of {buffer_length} bytes"))
        );
    }
    let (byte_offset, byte_length) = (offset as usize, byte_length.map(|length| length as usize));
    Ok(TypedArray {
        view: View { buffer: buffer.clone(), block: block.clone(), byte_offset, byte_length },
        element_type,
    })
}

/// <https://tc39.es/ecma262/#sec-initializetypedarrayfromlist>
/// <https://tc39.es/ecma262/#sec-initializetypedarrayfromarraylike>
#[doc(alias = "InitializeTypedArrayFromList", alias = "InitializeTypedArrayFromArrayLike")]
fn initialize_from_source(agent: &mut Agent, element_type: ElementType, source: &Source) -> Completion<TypedArray> {
    let array = allocate_typed_array_buffer(agent, element_type, source.length())?;
    for index in 0..source.length() {
        let value = source.get(agent, index)?;
        array.set_element(agent, index as usize, &value)?;
    }
    Ok(array)
}

fn this_constructor<'a>(agent: &Agent, this: &'a Value) -> Completion<&'a Object> {
    this.as_constructor().ok_or_else(|| agent.not_a_constructor(this))
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.from>
pub(super) fn from(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let constructor = this_constructor(agent, arguments.this)?;
    let mapper = optional_callable(agent, &arguments[1])?;
    let source = Source::open(agent, &arguments[0])?;
    let target = typed_array_create_from_constructor(agent, constructor, &[source.length().into()])?;
    for index in 0..source.length() {
        let mut value = source.get(agent, index)?;
        if let Some(mapper) = mapper {
            value = mapper.call(agent, &arguments[2], &[value, index.into()])?;
        }
        set_element(agent, &target, index, value)?;
    }
    Ok(target.into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.of>
pub(super) fn of(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let constructor = this_constructor(agent, arguments.this)?;
    let target = typed_array_create_from_constructor(agent, constructor, &[arguments.values.len().into()])?;
    (0..).zip(arguments.values).try_for_each(|(index, value)| set_element(agent, &target, index, value.clone()))?;
    Ok(target.into())
}

/// <https://tc39.es/ecma262/#sec-typedarraycreatefromconstructor>
#[doc(alias = "TypedArrayCreateFromConstructor")]
fn typed_array_create_from_constructor(
    agent: &mut Agent,
    constructor: &Object,
    arguments: &[Value],
) -> Completion<Object> {
    let result = construct(agent, constructor, arguments, None)?.into();
    let Validated { object, length, .. } = validate_typed_array(agent, &result)?;
    if let [wanted] = arguments
        && wanted.as_number().is_some_and(|wanted| (length as f64) < wanted)
    {
        return Err(agent.type_error(format_args!("{constructor} made {length} elements where {wanted} are needed")));
    }
    Ok(object.clone())
}

/// <https://tc39.es/ecma262/#typedarray-species-create>
#[doc(alias = "TypedArraySpeciesCreate")]
pub(super) fn typed_array_species_create(
    agent: &mut Agent,
    exemplar: &Validated<'_>,
    arguments: &[Value],
) -> Completion<Object> {
    let default_constructor = agent.intrinsic(constructor_for(exemplar.array.element_type));
    let constructor = species_constructor(agent, exemplar.object, default_constructor)?;
    let result = typed_array_create_from_constructor(agent, &constructor, arguments)?;
    result.slots().map_or(Ok(()), |array| require_same_content_type(agent, array, exemplar.array))?;
    Ok(result)
}

/// <https://tc39.es/ecma262/#sec-typedarray-create-same-type>
#[doc(alias = "TypedArrayCreateSameType")]
pub(super) fn typed_array_create_same_type(agent: &Agent, exemplar: &TypedArray, length: usize) -> Completion<Object> {
    let array = allocate_typed_array_buffer(agent, exemplar.element_type, length as u64)?;
    Ok(array.into_object(agent, agent.intrinsic(prototype_for(exemplar.element_type))))
}
