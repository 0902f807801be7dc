//! Looking at a string without flattening it, which would cost the program fuel and memory.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use super::string::StringData;
use super::{JsString, Units};

/// How many strings that are being appended to can be followed at once.
const REMEMBERED: usize = 8;

thread_local! {
    /// The starts of recent ropes. Without them, each look at a string that a loop appends to would walk all of it.
    static STARTS: RefCell<VecDeque<(Weak<StringData>, Vec<u16>)>> = const { RefCell::new(VecDeque::new()) };
}

impl JsString {
    /// The first `count` code units, or all if there are fewer.
    pub(crate) fn peek_start(&self, count: usize) -> Vec<u16> {
        if self.0.halves().is_none() {
            return self.units().iter().take(count).collect();
        }
        STARTS.with_borrow_mut(|starts| {
            let (mut units, mut pending) = (Vec::with_capacity(count.min(self.len())), vec![self.clone()]);
            while let Some(part) = pending.pop().filter(|_| units.len() < count) {
                let wanted = part.len().min(count - units.len());
                let known =
                    starts.iter().find(|(rope, start)| rope.as_ptr() == Rc::as_ptr(&part.0) && start.len() >= wanted);
                match (known, part.0.halves()) {
                    (Some((_, start)), _) => units.extend(&start[..wanted]),
                    (None, Some((left, right))) => pending.extend([right, left]),
                    (None, None) => units.extend(part.units().iter().take(wanted)),
                }
            }
            if count < self.len() {
                starts.retain(|(rope, _)| rope.as_ptr() != Rc::as_ptr(&self.0));
                starts.truncate(REMEMBERED - 1);
                starts.push_front((Rc::downgrade(&self.0), units.clone()));
            }
            units
        })
    }

    /// For a message or a name on show: the string, or only its start if it is long.
    pub(crate) fn abridged(&self) -> JsString {
        const KEPT: usize = 10_000;
        if !self.is_long() {
            return self.clone();
        }
        Units::Utf16(&[self.peek_start(KEPT), vec![u16::from(b'.'); 3]].concat()).into()
    }

    /// Whether the two are equal, as far as that shows without flattening either.
    pub(crate) fn is_plainly_equal(&self, other: &JsString) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.0.halves().is_none() && other.0.halves().is_none() && self == other
    }
}

#[cfg(test)]
mod tests {
    use super::JsString;

    #[test]
    fn a_rope_that_is_looked_at_stays_a_rope() {
        let mut rope = JsString::from("a start that is too long to be inline");
        for index in 0..50 {
            rope = rope.concat(&index.to_string().as_str().into()).unwrap();
            assert_eq!(String::from_utf16(&rope.peek_start(7)).unwrap(), "a start");
        }
        let whole = rope.peek_start(usize::MAX);
        assert!(rope.0.halves().is_some());
        assert_eq!(whole, rope.units().iter().collect::<Vec<_>>());
    }
}
