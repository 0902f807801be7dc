//! Where each of a debugger's moves leads, in both directions.

use serde::{Deserialize, Serialize};

use super::{Course, Index, Stay, Stretch, Suspension};
use crate::ground::syntax::Source;
use crate::tools::observe::Direction;

/// A way of stepping, as a debugger has it.
///
/// A *stop* is a statement that does something, a turn of a loop, or a body that is only an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Move {
    /// To the next stop, or the next step at which a call begins or ends, a context or a job moves, or a value is thrown or caught.
    Key,
    /// To the next stop, in whichever context that is.
    Into,
    /// To the running context's next stop, even if an `await` or a `yield` comes first, or else to where it ends.
    Over,
    /// To where the running context's caller is on top again. Backwards, to the statement that made the call.
    Out,
}

impl Move {
    /// Every move.
    pub const ALL: [Move; 4] = [Move::Key, Move::Into, Move::Over, Move::Out];
}

/// The nearest of `items`, which are in the order of their steps, that lies beyond `from`.
fn beyond<T>(items: &[T], step_of: impl Fn(&T) -> u64, direction: Direction, from: u64) -> Option<u64> {
    let index = match direction {
        Direction::Forward => items.partition_point(|it| step_of(it) <= from),
        Direction::Backward => items.partition_point(|it| step_of(it) < from).checked_sub(1)?,
    };
    items.get(index).map(step_of)
}

impl Course {
    /// There is none where the run has no such step, or where that may be among the steps that were not followed.
    pub(crate) fn target(&self, how: Move, direction: Direction, from: u64) -> Option<u64> {
        let here = self.stretches.partition_point(|it| it.step <= from).checked_sub(1).map(|it| self.stretches[it]);
        match (how, direction, here) {
            (Move::Key, ..) => beyond(&self.key_steps, |step| *step, direction, from),
            (Move::Over | Move::Out, ..) if from < self.is_known_from => None,
            (Move::Into, ..) | (.., None) => self.any_stop(direction, from),
            (Move::Over, Direction::Forward, Some(here)) => self.over(here, from),
            (Move::Over, Direction::Backward, Some(here)) => self.back_over(here, from),
            (Move::Out, Direction::Forward, Some(here)) => self.out(here, from),
            (Move::Out, Direction::Backward, Some(here)) => self.back_out(here, from),
        }
    }

    /// Each stop, with its source and the offset in that.
    pub(crate) fn stops(&self) -> impl DoubleEndedIterator<Item = (u64, &Source, u32)> {
        self.stops.iter().map(|stop| (stop.step, &*self.sources[stop.source as usize], stop.offset))
    }

    fn any_stop(&self, direction: Direction, from: u64) -> Option<u64> {
        beyond(&self.stops, |stop| stop.step, direction, from)
    }

    fn stay(&self, index: Index) -> &Stay {
        &self.stays[index as usize]
    }

    fn step_of(&self, stop: Index) -> u64 {
        self.stops[stop as usize].step
    }

    /// The last stay of the same context, unless more may follow.
    fn last_stay<'a>(&'a self, first: &'a Stay) -> Option<&'a Stay> {
        let last = std::iter::successors(Some(first), |it| Some(self.stay(it.resumed_as?))).last()?;
        (self.is_complete || last.suspension.is_none()).then_some(last)
    }

    fn over(&self, here: Stretch, from: u64) -> Option<u64> {
        let anywhere = self.any_stop(Direction::Forward, from);
        let Some(index) = here.stay else { return anywhere };
        // After a callback, the built-in may call the next.
        if let Some((callback, _)) = here.just_left
            && let Some(next) = anywhere.filter(|&next| self.stay(callback).returned.is_none_or(|back| next < back))
        {
            return Some(next);
        }
        let stay = self.stay(index);
        let next = match here.stop {
            Some(stop) => self.stops[stop as usize].next,
            // A generator that is being set up, or a module that is being linked.
            None if stay.first_stop.is_none() && !stay.has_unknown_past => return stay.left,
            None => {
                std::iter::successors(Some(stay), |it| Some(self.stay(it.resumed_as?))).find_map(|it| it.first_stop)
            }
        };
        next.map(|stop| self.step_of(stop)).or_else(|| self.last_stay(stay)?.left)
    }

    fn out(&self, here: Stretch, from: u64) -> Option<u64> {
        if let Some((callback, _)) = here.just_left.filter(|_| here.stay.is_some()) {
            return self.stay(callback).returned;
        }
        let Some(index) = here.stay else { return self.any_stop(Direction::Forward, from) };
        let stay = self.stay(index);
        match stay.suspension {
            _ if stay.has_caller => stay.returned,
            // A job has resumed it, so there is no caller to come back to.
            Some(Suspension::Await) => self.last_stay(stay)?.left,
            _ => stay.left,
        }
    }

    fn back_over(&self, here: Stretch, from: u64) -> Option<u64> {
        if let Some((callback, stop)) = here.just_left {
            let entry = || self.stay(callback).called_at.filter(|_| !self.stay(callback).has_unknown_past);
            return stop.map(|stop| self.step_of(stop)).or_else(entry);
        }
        let Some(index) = here.stay else { return self.any_stop(Direction::Backward, from) };
        let earlier = here
            .stop
            .and_then(|stop| if self.step_of(stop) < from { Some(stop) } else { self.stops[stop as usize].previous });
        // Its first stop was in its first stay.
        let stay = self.stay(here.stop.map_or(index, |stop| self.stops[stop as usize].stay));
        match earlier {
            Some(stop) => Some(self.step_of(stop)),
            None if stay.has_unknown_past => None,
            None if stay.is_called_directly => stay.called_at,
            None => self.end_of_code_before(index, from),
        }
    }

    /// Before a callback, a job or a module comes the end of the one before it, or the statement that it came from.
    fn end_of_code_before(&self, stay: Index, from: u64) -> Option<u64> {
        let earlier = self.stretches[..self.stretches.partition_point(|it| it.step <= from)].iter().rev();
        let before = earlier.into_iter().find(|it| it.stay != Some(stay))?;
        // Linking a module runs none of its code.
        let has_run =
            before.just_left.is_some_and(|(left, stop)| stop.is_some() || self.stay(left).suspension.is_none());
        if has_run { Some(before.step) } else { self.stay(stay).called_at }
    }

    fn back_out(&self, here: Stretch, from: u64) -> Option<u64> {
        match here.just_left.map(|(stay, _)| stay).or(here.stay) {
            Some(stay) => self.stay(stay).called_at,
            None => self.any_stop(Direction::Backward, from),
        }
    }
}
