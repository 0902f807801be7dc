//! The shape that an object literal always comes to.

use std::cell::OnceCell;
use std::mem::take;
use std::rc::Rc;

use crate::model::builtins::object::PROTOTYPE;
use crate::model::execution::Agent;
use crate::model::objects::shape::Shape;
use crate::model::objects::table::Table;
use crate::model::objects::{Object, ObjectKind, Slot};
use crate::model::types::{Attributes, PropertyKey, Value};

pub(crate) struct LiteralSite {
    /// Distinct names.
    pub(crate) keys: Box<[PropertyKey]>,
    shape: OnceCell<Rc<Shape>>,
}

impl LiteralSite {
    pub(crate) fn new(keys: Box<[PropertyKey]>) -> Self {
        LiteralSite { keys, shape: OnceCell::new() }
    }

    /// Its objects' shape, once it has made one.
    pub(crate) fn describe(&self) -> Option<String> {
        self.shape.get().map(ToString::to_string)
    }

    /// Takes one of `values` for each key.
    #[inline(never)]
    pub(crate) fn instantiate(&self, agent: &Agent, values: &mut [Value]) -> Object {
        let (prototype, kind) = (agent.intrinsic(&PROTOTYPE), ObjectKind::Ordinary);
        let add = |shape: Rc<Shape>, key| shape.adding(key, Attributes::all().byte());
        let shape = self.shape.get_or_init(|| self.keys.iter().fold(kind.empty_shape(Some(&prototype)), add));
        let slots = values[..self.keys.len()].iter_mut().map(|value| Slot::Data(take(value))).collect();
        Object::from_parts(agent.ids.next_object(), Some(prototype), kind, Table::new(shape.clone(), slots))
    }
}
