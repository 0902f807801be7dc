//! `Iterator.concat`.

use std::collections::VecDeque;

use super::helper::{HelperSteps, create_helper};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{IteratorRecord, get_iterator_from_method, get_method, require_object};
use crate::model::types::{Completion, Value, WellKnown};

/// <https://tc39.es/ecma262/#sec-iterator.concat>
pub(super) fn concat(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut iterables = VecDeque::new();
    for item in arguments.values {
        require_object(agent, item)?;
        let open_method = get_method(agent, item, &WellKnown::Iterator.key())?;
        let open_method = open_method.ok_or_else(|| agent.type_error(format_args!("{item} is not iterable")))?;
        iterables.push_back((item.clone(), open_method));
    }
    let _charge = Charge::new(iterables.capacity() * size_of::<(Value, Object)>());
    Ok(create_helper(agent, Concat { iterables, current: None, _charge }))
}

struct Concat {
    iterables: VecDeque<(Value, Object)>,
    current: Option<IteratorRecord>,
    _charge: Charge,
}
traced!(Concat { iterables, current });

impl HelperSteps for Concat {
    fn next(&mut self, agent: &mut Agent) -> Completion<Option<Value>> {
        loop {
            if let Some(current) = &mut self.current
                && let Some(value) = current.step_value(agent)?
            {
                return Ok(Some(value));
            }
            let Some((iterable, open_method)) = self.iterables.pop_front() else { return Ok(None) };
            self.current = Some(get_iterator_from_method(agent, &iterable, &open_method)?);
        }
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        self.current.iter().collect()
    }
}
