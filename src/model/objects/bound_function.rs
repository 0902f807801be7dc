//! Bound function exotic objects (10.4.1).

use super::{Exotic, Flags, InternalSlots, Object, ObjectKind, SlotView};
use crate::ground::heap::bytes::Charge;
use crate::ground::heap::{traced, work};
use crate::model::events::{method, operation, spec};
use crate::model::execution::Agent;
use crate::model::operations::{call, construct, is_constructor, make_basic_object, same_value};
use crate::model::types::{Completion, PropertyKey, Value};

pub(crate) struct BoundFunction {
    pub(crate) target: Object,
    pub(crate) this: Value,
    pub(crate) arguments: Vec<Value>,
    _charge: Charge,
}
traced!(BoundFunction { target, this, arguments });

#[spec(operation, "BoundFunctionCreate", "sec-boundfunctioncreate")]
pub(crate) fn bound_function_create(
    agent: &mut Agent,
    target: &Object,
    this: Value,
    arguments: Vec<Value>,
) -> Completion<Object> {
    let prototype = target.get_prototype_of(agent)?;
    let object = make_basic_object(
        agent,
        prototype,
        ObjectKind::exotic(BoundFunction {
            target: target.clone(),
            this,
            _charge: Charge::new(size_of_val(&*arguments)),
            arguments,
        }),
    );
    object.set_flag(Flags::CALLABLE, true);
    object.set_flag(Flags::CONSTRUCTOR, is_constructor(agent, target));
    Ok(object)
}

impl BoundFunction {
    fn followed_by(&self, arguments: &[Value]) -> Vec<Value> {
        work::note_pass(size_of_val(&*self.arguments) + size_of_val(arguments));
        [&self.arguments, arguments].concat()
    }
}

impl InternalSlots for BoundFunction {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        vec![
            ("BoundTargetFunction", SlotView::Value((&self.target).into())),
            ("BoundThis", SlotView::Value(self.this.clone())),
            ("BoundArguments", SlotView::List(self.arguments.clone())),
        ]
    }
}

impl Exotic for BoundFunction {
    fn is_ordinary_for(&self, _key: &PropertyKey) -> bool {
        true
    }

    #[spec(method, "[[Call]]", "sec-bound-function-exotic-objects-call-thisargument-argumentslist")]
    fn call(&self, agent: &mut Agent, object: &Object, this: &Value, arguments: &[Value]) -> Completion<Value> {
        if self.arguments.is_empty() {
            return call(agent, &self.target, &self.this, arguments);
        }
        call(agent, &self.target, &self.this, &self.followed_by(arguments))
    }

    #[spec(method, "[[Construct]]", "sec-bound-function-exotic-objects-construct-argumentslist-newtarget")]
    fn construct(
        &self,
        agent: &mut Agent,
        object: &Object,
        arguments: &[Value],
        new_target: &Object,
    ) -> Completion<Object> {
        let new_target = if same_value(agent, &object.into(), &new_target.into()) { &self.target } else { new_target };
        construct(agent, &self.target, &self.followed_by(arguments), Some(new_target))
    }
}
