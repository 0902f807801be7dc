//! What typed arrays and DataViews have in common: a window on a buffer that may shrink or be detached.

use std::ops::Range;
use std::rc::Rc;

use super::{Object, SlotView};
use crate::ground::heap::traced;
use crate::model::builtins::array_buffer::Buffer;
use crate::model::execution::Agent;
use crate::model::types::data_block::DataBlock;
use crate::model::types::{Abrupt, Completion};

pub(crate) struct View {
    /// \[\[ViewedArrayBuffer]].
    pub(crate) buffer: Object,
    pub(crate) block: Rc<DataBlock>,
    pub(crate) byte_offset: usize,
    /// `None` if the view follows the buffer's length.
    pub(crate) byte_length: Option<usize>,
}
traced!(View { buffer });

impl View {
    #[inline]
    pub(crate) fn viewed_buffer(&self) -> Buffer<'_> {
        Buffer { object: &self.buffer, block: &self.block }
    }

    /// The view's part of a buffer that has this length, unless it does not fit.
    #[inline]
    pub(crate) fn range_within(&self, buffer_length: usize) -> Option<Range<usize>> {
        let end = self.byte_length.map_or(buffer_length, |length| self.byte_offset + length);
        (self.byte_offset <= end && end <= buffer_length).then_some(self.byte_offset..end)
    }

    /// The view's part of the buffer from one reading of its length, or `None` if the view is out of bounds.
    ///
    /// <https://tc39.es/ecma262/#sec-isarraybufferviewoutofbounds>
    #[doc(alias = "IsArrayBufferViewOutOfBounds")]
    #[inline]
    pub(crate) fn range(&self) -> Option<Range<usize>> {
        self.range_within(self.block.byte_length()).filter(|_| !self.block.is_detached())
    }

    #[inline]
    pub(crate) fn require_range(&self, agent: &Agent) -> Completion<Range<usize>> {
        self.range().ok_or_else(|| self.out_of_bounds(agent))
    }

    #[cold]
    pub(crate) fn out_of_bounds(&self, agent: &Agent) -> Abrupt {
        agent.type_error(if self.block.is_detached() {
            "The buffer behind this view has been detached"
        } else {
            "The buffer behind this view has become too short for it"
        })
    }

    /// Lends the view's bytes, of which there are none if it is out of bounds.
    #[inline]
    pub(crate) fn with_bytes<T>(&self, work: impl FnOnce(&mut [u8]) -> T) -> T {
        self.block.with_bytes(|bytes| {
            let range = self.range_within(bytes.len()).unwrap_or(0..0);
            work(&mut bytes[range])
        })
    }

    pub(crate) fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let length =
            self.byte_length.map_or_else(|| SlotView::Text("auto".into()), |length| SlotView::Value(length.into()));
        vec![
            ("ViewedArrayBuffer", SlotView::Value((&self.buffer).into())),
            ("ByteOffset", SlotView::Value(self.byte_offset.into())),
            ("ByteLength", length),
        ]
    }
}
