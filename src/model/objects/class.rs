//! What a class constructor knows about its instances.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Object, ObjectKind};
use crate::ground::heap::traced;
use crate::ground::syntax::Source;
use crate::ground::syntax::tree::Span;
use crate::model::events::{operation, shown_as, spec};
use crate::model::execution::Agent;
use crate::model::operations::{
    call, create_data_property_or_throw, private_element, private_field_add, private_method_or_accessor_add,
};
use crate::model::types::{Completion, Property, PropertyKey, Value};

/// The slots that set a class constructor apart from other functions.
pub(crate) struct ClassData {
    pub(crate) constructor_kind: ConstructorKind,
    pub(crate) source: Rc<Source>,
    pub(crate) span: Span,
    /// \[\[PrivateMethods]] and \[\[Fields]].
    pub(crate) instance_elements: RefCell<ClassElements>,
    /// Waits here until the class body has been evaluated.
    pub(crate) static_elements: RefCell<ClassElements>,
}
traced!(ClassData { instance_elements, static_elements });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConstructorKind {
    Base,
    Derived,
}

#[derive(Default)]
pub(crate) struct ClassElements {
    pub(crate) private_methods: Vec<PrivateMethod>,
    pub(crate) fields: Vec<Field>,
    /// Where each getter or setter is among the private methods, for its other half to find.
    pub(crate) accessors: FxHashMap<PropertyKey, usize>,
}
traced!(ClassElements { private_methods, fields });

impl ClassElements {
    pub(crate) fn is_empty(&self) -> bool {
        self.private_methods.is_empty() && self.fields.is_empty()
    }
}

/// A method or an accessor.
///
/// <https://tc39.es/ecma262/#sec-privateelement-specification-type>
pub(crate) struct PrivateMethod {
    pub(crate) key: PropertyKey,
    pub(crate) element: Property,
}
traced!(PrivateMethod { element });

/// A field or, with no name, a static block.
///
/// <https://tc39.es/ecma262/#sec-classfielddefinition-record-specification-type>
/// <https://tc39.es/ecma262/#sec-classstaticblockdefinition-record-specification-type>
pub(crate) struct Field {
    pub(crate) name: Option<PropertyKey>,
    pub(crate) initializer: Option<Object>,
}

shown_as! {
    PrivateMethod => |method| private_element(&method.key, &method.element);
    Field => |field| record("ClassFieldDefinition", &[("Name", &field.name), ("Initializer", &or_empty(&field.initializer))]);
}
traced!(Field { initializer });

impl Object {
    #[inline]
    fn class_slot(&self) -> Option<&OnceCell<Box<ClassData>>> {
        match self.kind() {
            ObjectKind::Function(function) => Some(&function.class),
            ObjectKind::Builtin(function) => Some(&function.class),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn class_data(&self) -> Option<&ClassData> {
        self.class_slot()?.get().map(Box::as_ref)
    }

    pub(crate) fn store_class_data(&self, data: ClassData) {
        if let Some(slot) = self.class_slot() {
            self.touch_slots();
            slot.get_or_init(|| Box::new(data));
        }
    }
}

#[spec(operation, "MakeClassConstructor"(function), "sec-makeclassconstructor")]
pub(crate) fn make_class_constructor(agent: &Agent, function: &Object, data: ClassData) {
    function.store_class_data(data);
}

#[spec(operation, "InitializeInstanceElements", "sec-initializeinstanceelements")]
#[inline]
pub(crate) fn initialize_instance_elements(agent: &mut Agent, object: &Object, constructor: &Object) -> Completion<()> {
    let Some(class) = constructor.class_data() else { return Ok(()) };
    let elements = class.instance_elements.borrow();
    elements.private_methods.iter().try_for_each(|method| private_method_or_accessor_add(agent, object, method))?;
    elements.fields.iter().try_for_each(|field| define_field(agent, object, field))
}

#[spec(operation, "DefineField", "sec-definefield")]
pub(crate) fn define_field(agent: &mut Agent, receiver: &Object, field: &Field) -> Completion<()> {
    let value = match &field.initializer {
        Some(initializer) => {
            // A computed [[ClassFieldInitializerName]] is passed as an argument, where it is needed.
            let takes_name = initializer.as_function().is_some_and(|it| it.code.entry.parameter_count > 0);
            let name = field.name.as_ref().filter(|_| takes_name).map(Value::from);
            call(agent, initializer, &receiver.into(), name.as_slice())?
        }
        None => Value::Undefined,
    };
    match &field.name {
        Some(name) if name.is_private_name() => private_field_add(agent, receiver, name, value),
        Some(name) => create_data_property_or_throw(agent, receiver, name, value),
        None => Ok(()),
    }
}
