//! `Iterator.concat`.

use std::collections::VecDeque;

use super::helper::{HelperSteps, Resumed, Step, create_iterator_from_closure};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::traced;
use crate::model::events::{builtin, closure, spec};
use crate::model::execution::Agent;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::{
    IteratorRecord, call, get_iterator_direct, get_method, require_iterator, require_object,
};
use crate::model::types::{Completion, Value, WellKnown};

#[spec(builtin, "Iterator.concat", "sec-iterator.concat")]
pub(super) fn concat(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let mut iterables = VecDeque::new();
    for item in arguments.values {
        require_object(agent, item)?;
        let open_method = get_method(agent, item, &WellKnown::Iterator.key())?;
        let open_method = open_method.ok_or_else(|| agent.type_error(format_args!("{item} is not iterable")))?;
        iterables.push_back((item.clone(), open_method));
    }
    let _charge = Charge::new(iterables.capacity() * size_of::<(Value, Object)>());
    Ok(create_iterator_from_closure(agent, Concat { iterables, current: None, _charge }))
}

struct Concat {
    iterables: VecDeque<(Value, Object)>,
    current: Option<IteratorRecord>,
    _charge: Charge,
}
traced!(Concat { iterables, current });

impl HelperSteps for Concat {
    #[spec(closure, "Iterator.concat"(completion), "sec-iterator.concat", "closure")]
    fn resume(&mut self, agent: &mut Agent, completion: Resumed) -> Completion<Step> {
        if let (Resumed::Return, Some(current)) = (completion, &self.current) {
            return current.close(agent, Ok(Step::Return));
        }
        loop {
            if let Some(current) = &mut self.current
                && let Some(value) = current.step_value(agent)?
            {
                return Ok(Step::Yield(value));
            }
            let Some((iterable, open_method)) = self.iterables.pop_front() else { return Ok(Step::Return) };
            let iterator = call(agent, &open_method, &iterable, &[])?;
            self.current = Some(get_iterator_direct(agent, require_iterator(agent, iterator)?)?);
        }
    }

    fn open_iterators(&self) -> Vec<&IteratorRecord> {
        self.current.iter().collect()
    }
}
