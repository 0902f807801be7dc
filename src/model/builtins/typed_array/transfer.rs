//! The loop by which several clauses carry values from one buffer to another.

use crate::model::builtins::array::array_like::{Direction, Indices};
use crate::model::builtins::array_buffer::Buffer;
use crate::model::builtins::array_buffer::values::{Access, Order, get_value_from_buffer, set_value_in_buffer};
use crate::model::door::shortcut;
use crate::model::execution::Agent;
use crate::model::objects::typed_array::TypedArrayRef;
use crate::model::types::Completion;
use crate::model::types::element_type::ElementType;

/// Where a run of values begins, and their type.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) buffer: Buffer<'a>,
    pub(crate) byte_index: usize,
    pub(crate) element_type: ElementType,
}

impl<'a> Run<'a> {
    pub(super) fn of_bytes(buffer: Buffer<'a>, byte_index: usize) -> Self {
        Run { buffer, byte_index, element_type: ElementType::Uint8 }
    }

    #[inline]
    pub(crate) fn byte_index_of(self, index: u64) -> usize {
        self.byte_index + index as usize * self.element_type.size()
    }
}

/// GetValueFromBuffer and SetValueInBuffer, for each of `count` values.
pub(super) fn transfer_values(
    agent: &mut Agent,
    source: Run<'_>,
    target: Run<'_>,
    count: u64,
    direction: Direction,
) -> Completion<()> {
    const ACCESS: Access = Access::TypedArray(Order::Unordered);
    shortcut!(typed_arrays::transfer_values(agent, source, target, count, direction));
    let mut indices = Indices { range: 0..count, direction };
    while let Some(index) = indices.next(agent)? {
        let value =
            get_value_from_buffer(agent, source.buffer, source.byte_index_of(index), source.element_type, ACCESS);
        set_value_in_buffer(agent, target.buffer, target.byte_index_of(index), target.element_type, &value, ACCESS);
    }
    Ok(())
}

pub(super) fn require_same_content_type(
    agent: &Agent,
    one: TypedArrayRef<'_>,
    other: TypedArrayRef<'_>,
) -> Completion<()> {
    if one.holds_big_ints() != other.holds_big_ints() {
        let (one, other) = (one.name(), other.name());
        return Err(agent.type_error(format_args!("Cannot mix {one} and {other}: only one of them holds BigInts")));
    }
    Ok(())
}
