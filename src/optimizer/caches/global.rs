//! The cache of a global name.

use std::cell::RefCell;
use std::rc::Rc;

use crate::ground::heap::WeakGc;
use crate::model::environment::{BindingFlags, Environment, EnvironmentData, GlobalRecord};
use crate::model::objects::shape::Shape;
use crate::model::objects::{Object, ObjectData};
use crate::model::types::{Attributes, Name, Value};

/// One place in the code that reads or assigns to a name that only the global record can have.
pub(crate) struct GlobalSite {
    pub(crate) name: Name,
    place: RefCell<GlobalPlace>,
}

enum GlobalPlace {
    Unknown,
    /// Such a binding is never deleted or shadowed.
    Lexical {
        record: WeakGc<EnvironmentData>,
        slot: u32,
    },
    /// A later `let` that shadows the property gives the global object a new shape.
    Property {
        global: WeakGc<ObjectData>,
        shape: Rc<Shape>,
        slot: u32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

impl GlobalSite {
    pub(crate) fn new(name: Name) -> Self {
        GlobalSite { name, place: RefCell::new(GlobalPlace::Unknown) }
    }

    /// The value, on a hit.
    #[inline(always)]
    pub(crate) fn read(&self) -> Option<Value> {
        self.access(|binding| Some(binding.clone()), Object::value_in_slot)
    }

    /// Stores the value, on a hit.
    #[inline(always)]
    pub(crate) fn write(&self, value: &Value) -> Option<()> {
        let to_binding = |binding: &mut Value| {
            binding.set(value.clone());
            Some(())
        };
        self.access(to_binding, |global, slot| global.overwrite_slot(slot, value))
    }

    #[inline(always)]
    fn access<T>(
        &self,
        binding: impl FnOnce(&mut Value) -> Option<T>,
        property: impl FnOnce(&Object, usize) -> Option<T>,
    ) -> Option<T> {
        match &*self.place.borrow() {
            GlobalPlace::Unknown => None,
            GlobalPlace::Lexical { record, slot } => {
                let record = Environment(record.upgrade()?);
                let mut bindings = record.declarative()?.bindings.borrow_mut();
                binding(bindings.slots_mut()[*slot as usize].as_mut()?)
            }
            GlobalPlace::Property { global, shape, slot } => {
                let global = Object(global.upgrade()?);
                if global.shape_address() == Rc::as_ptr(shape) { property(&global, *slot as usize) } else { None }
            }
        }
    }

    /// Where the name was found, in words.
    pub(crate) fn describe(&self) -> Option<String> {
        match &*self.place.borrow() {
            GlobalPlace::Unknown => None,
            GlobalPlace::Lexical { slot, .. } => Some(format!("the global declarative record has it in slot {slot}")),
            GlobalPlace::Property { slot, .. } => Some(format!("the global object has it in slot {slot}")),
        }
    }

    pub(crate) fn learn(&self, global: &GlobalRecord, access: Access) {
        let object = &global.object_record().binding_object;
        let shape = object.shape();
        let found = match global.declarative_record().find(&self.name) {
            Some((slot, flags)) => {
                let place = GlobalPlace::Lexical { record: global.parts().1.0.downgrade(), slot: slot as u32 };
                Some((place, flags.contains(BindingFlags::MUTABLE)))
            }
            None => shape.find(&(&self.name).into()).map(|(slot, bits)| {
                let place =
                    GlobalPlace::Property { global: object.0.downgrade(), shape: shape.clone(), slot: slot as u32 };
                (place, Attributes::from_byte(bits).contains(Attributes::WRITABLE))
            }),
        };
        let usable = found.filter(|(_, writable)| *writable || access == Access::Read);
        self.place.replace(usable.map_or(GlobalPlace::Unknown, |(place, _)| place));
    }
}
