//! Lists and strings that grow for as long as a program likes, kept within the limits.

use crate::ground::heap::bytes::Charge;
use crate::model::execution::Agent;
use crate::model::types::{Completion, JsString, StringBuilder, Units};

/// Appends to a list, once the heap is known to have room for it to grow.
#[inline]
pub(crate) fn append<T>(agent: &Agent, list: &mut Vec<T>, item: T) -> Completion<()> {
    if list.len() == list.capacity() {
        agent.reserve(list.len().saturating_mul(2 * size_of::<T>()))?;
    }
    list.push(item);
    Ok(())
}

/// A string under construction, which is counted as part of the heap.
#[derive(Default)]
pub(crate) struct Text {
    builder: StringBuilder,
    /// How many code units may be added before the limits are checked again.
    room: usize,
    charge: Charge,
}

impl Text {
    #[inline]
    pub(crate) fn push(&mut self, agent: &Agent, unit: u8) -> Completion<()> {
        self.take_room(agent, 1).map(|()| self.builder.push(unit.into()))
    }

    #[inline]
    pub(crate) fn push_units(&mut self, agent: &Agent, units: Units<'_>) -> Completion<()> {
        self.take_room(agent, units.len()).map(|()| self.builder.push_units(units))
    }

    #[inline]
    pub(crate) fn push_ascii(&mut self, agent: &Agent, text: &str) -> Completion<()> {
        self.push_units(agent, Units::Latin1(text.as_bytes()))
    }

    /// The code point may be a lone surrogate.
    #[inline]
    pub(crate) fn push_code_point(&mut self, agent: &Agent, code_point: u32) -> Completion<()> {
        self.take_room(agent, if code_point > 0xFFFF { 2 } else { 1 })
            .map(|()| self.builder.push_code_point(code_point))
    }

    pub(crate) fn push_repeated(&mut self, agent: &Agent, units: Units<'_>, count: u64) -> Completion<()> {
        if !units.is_empty() {
            self.take_room(agent, units.len().saturating_mul(count.try_into().unwrap_or(usize::MAX)))?;
            (0..count).for_each(|_| self.builder.push_units(units));
        }
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.builder.units().is_empty()
    }

    pub(crate) fn finish(self) -> JsString {
        self.builder.finish()
    }

    #[inline]
    fn take_room(&mut self, agent: &Agent, units: usize) -> Completion<()> {
        if units > self.room {
            self.grow(agent, units)?;
        }
        self.room -= units;
        Ok(())
    }

    fn grow(&mut self, agent: &Agent, units: usize) -> Completion<()> {
        const FIRST_CAPACITY: usize = 128;
        let length = self.builder.units().len();
        let needed = length.saturating_add(units);
        if needed > JsString::MAX_LENGTH {
            return Err(agent.string_too_long());
        }
        let capacity = needed.max(length * 2).clamp(FIRST_CAPACITY, JsString::MAX_LENGTH);
        let bytes = capacity * if matches!(self.builder, StringBuilder::Latin1(_)) { 1 } else { 2 };
        agent.burn(needed as u64 / 64)?;
        self.charge.set(0);
        agent.reserve(bytes)?;
        self.charge.set(bytes);
        match &mut self.builder {
            StringBuilder::Latin1(units) => units.reserve_exact(capacity - length),
            StringBuilder::Utf16(units) => units.reserve_exact(capacity - length),
        }
        self.room = capacity - length;
        Ok(())
    }
}
