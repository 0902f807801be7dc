//! TypedArray exotic objects (10.4.5): their slots, and what hosts, tools and the optimizer ask of them with no event.

mod methods;
mod operations;

use std::cell::OnceCell;
use std::ops::Deref;

use super::view::View;
use super::{InternalSlots, Object, ObjectKind, SlotView};
use crate::ground::heap::traced;
use crate::model::builtins::array_buffer::Buffer;
use crate::model::events::shown_as;
use crate::model::execution::Agent;
use crate::model::types::element_type::ElementType;
use crate::model::types::{Completion, Value};

pub(crate) use self::operations::*;

/// How many elements a state shows.
const DESCRIBED_ELEMENTS: usize = 100;

/// <https://tc39.es/ecma262/#sec-properties-of-typedarray-instances>
pub(crate) struct TypedArray {
    /// Empty until the constructor has given it a buffer. Until then only an observer can see the array.
    view: OnceCell<View>,
    pub(crate) element_type: ElementType,
}
traced!(TypedArray { view });

impl TypedArray {
    pub(crate) fn new(view: View, element_type: ElementType) -> Self {
        TypedArray { view: view.into(), element_type }
    }

    pub(crate) fn into_object(self, agent: &Agent, prototype: Object) -> Object {
        Object::new(agent, Some(prototype), ObjectKind::TypedArray(Box::new(self)))
    }

    #[inline]
    pub(crate) fn view(&self) -> &View {
        self.view.get().expect("a typed array has its buffer before a program can see it")
    }

    /// Sets \[\[ViewedArrayBuffer]], \[\[ByteOffset]] and \[\[ByteLength]], from which \[\[ArrayLength]] follows.
    pub(crate) fn set_view(&self, buffer: Buffer<'_>, byte_offset: usize, byte_length: Option<usize>) {
        self.view.get_or_init(|| View {
            buffer: buffer.object.clone(),
            block: buffer.block.clone(),
            byte_offset,
            byte_length,
        });
    }

    /// \[\[ViewedArrayBuffer]].
    #[inline]
    pub(crate) fn buffer(&self) -> Buffer<'_> {
        self.view().viewed_buffer()
    }

    /// \[\[ByteOffset]].
    #[inline]
    pub(crate) fn byte_offset(&self) -> usize {
        self.view().byte_offset
    }

    /// \[\[ArrayLength]]. `None` is ~auto~.
    #[inline]
    pub(crate) fn array_length(&self) -> Option<usize> {
        self.view().byte_length.map(|length| length >> self.element_type.size().trailing_zeros())
    }

    /// Whether \[\[ContentType]] is ~bigint~.
    #[inline]
    pub(crate) fn holds_big_ints(&self) -> bool {
        self.element_type.is_big_int()
    }

    /// Lends the array's bytes, of which there are none if it is out of bounds.
    pub(crate) fn with_bytes<T>(&self, work: impl FnOnce(&mut [u8]) -> T) -> T {
        match self.view.get() {
            Some(view) => view.with_bytes(work),
            None => work(&mut []),
        }
    }

    /// The length, or a TypeError if the array is out of bounds.
    #[inline]
    pub(crate) fn require_length(&self, agent: &Agent) -> Completion<usize> {
        Ok(self.view().require_range(agent)?.len() >> self.element_type.size().trailing_zeros())
    }

    /// \[\[TypedArrayName]].
    pub(crate) fn name(&self) -> &'static str {
        crate::model::builtins::typed_array::constructor_for(self.element_type).name
    }

    /// Zero if the array is out of bounds.
    #[inline]
    pub(crate) fn length(&self) -> usize {
        self.view
            .get()
            .and_then(View::range)
            .map_or(0, |range| range.len() >> self.element_type.size().trailing_zeros())
    }

    pub(crate) fn byte_length(&self) -> usize {
        self.length() * self.element_type.size()
    }

    /// The element, unless the index is out of range.
    #[inline(always)]
    pub(crate) fn read_element(&self, index: usize) -> Option<Value> {
        let view = self.view.get()?;
        let bytes = view.block.own_bytes.borrow();
        match view.range_within(bytes.len()) {
            Some(range) if !range.is_empty() => self.element_type.load(&bytes[range], index),
            _ => {
                drop(bytes);
                self.read_slowly(index)
            }
        }
    }

    #[cold]
    fn read_slowly(&self, index: usize) -> Option<Value> {
        self.with_bytes(|bytes| self.element_type.load(bytes, index))
    }

    /// Stores a Number or, in an array of them, a BigInt. False if it is anything else or the index is out of range.
    #[inline(always)]
    pub(crate) fn write_number(&self, index: usize, number: &Value) -> bool {
        let Some(view) = self.view.get() else { return false };
        let mut bytes = view.block.own_bytes.borrow_mut();
        match view.range_within(bytes.len()) {
            Some(range) if !range.is_empty() => self.element_type.store(&mut bytes[range], index, number).is_some(),
            _ => {
                drop(bytes);
                self.write_slowly(index, number)
            }
        }
    }

    #[cold]
    fn write_slowly(&self, index: usize, number: &Value) -> bool {
        self.with_bytes(|bytes| self.element_type.store(bytes, index, number).is_some())
    }
}

impl InternalSlots for TypedArray {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let elements = (0..DESCRIBED_ELEMENTS).map_while(|index| self.read_element(index)).collect();
        let mut slots = vec![("TypedArrayName", SlotView::Value(self.name().into()))];
        slots.extend(self.view.get().into_iter().flat_map(View::describe));
        slots.extend([("ArrayLength", SlotView::Value(self.length().into())), ("Elements", SlotView::List(elements))]);
        slots
    }
}

/// An object that is known to be a typed array.
#[derive(Clone, Copy)]
pub(crate) struct TypedArrayRef<'a> {
    pub(crate) object: &'a Object,
    pub(crate) slots: &'a TypedArray,
}

shown_as! {
    TypedArrayRef<'_> => |array| array.object;
}

impl<'a> TypedArrayRef<'a> {
    #[inline]
    pub(crate) fn new(object: &'a Object) -> Option<Self> {
        Some(TypedArrayRef { object, slots: object.slots()? })
    }

    /// For what an operation has just made or validated.
    #[inline]
    pub(crate) fn of(object: &'a Object) -> Self {
        TypedArrayRef::new(object).expect("it is a typed array")
    }
}

impl Deref for TypedArrayRef<'_> {
    type Target = TypedArray;

    #[inline]
    fn deref(&self) -> &TypedArray {
        self.slots
    }
}
