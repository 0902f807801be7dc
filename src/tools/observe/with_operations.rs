//! A way for a closure to ask for the events of operations.

use super::{Control, Event, Observer};
use crate::model::execution::Agent;

/// Makes an observer, such as a closure, get `Enter`, `Leave` and `Evaluate` too.
///
/// ```
/// use ref262::observe::{Control, Detail, Event, WithOperations};
/// use ref262::{Agent, Error};
///
/// let watch = |event: &Event<'_>, _: &Agent| match event.detail {
///     Detail::Enter(activation, _) if activation.operation.name == "OrdinaryToPrimitive" => Control::Stop,
///     _ => Control::Continue,
/// };
/// let result = Agent::builder().observer(WithOperations(watch)).build().evaluate_script("a.js", "+[]; +[];");
/// assert!(matches!(result, Err(Error::Halted(_))));
/// ```
#[derive(Clone, Debug)]
pub struct WithOperations<O>(pub O);

impl<O: Observer> Observer for WithOperations<O> {
    fn observe(&mut self, event: &Event<'_>, agent: &Agent) -> Control {
        self.0.observe(event, agent)
    }

    fn watches_operations(&self) -> bool {
        true
    }
}
