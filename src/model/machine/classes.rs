//! The instructions of ClassDefinitionEvaluation (15.7.14) and of `super(...)`.

use std::cell::RefCell;

use super::step::Step;
use crate::ground::syntax::tree::MethodKind;
use crate::model::builtins;
use crate::model::bytecode::{ClassIndex, Placement, Register, Role};
use crate::model::environment::PrivateEnvironment;
use crate::model::events::{Detail, Event, Op};
use crate::model::execution::{Agent, FreshPrivateEnvironment};
use crate::model::objects::builtin_function::{Behaviour, BuiltinFunction};
use crate::model::objects::class::{
    ClassData, ClassElements, ConstructorKind, Field, PrivateMethod, define_field, initialize_instance_elements,
};
use crate::model::objects::function::{make_method, ordinary_function_create};
use crate::model::objects::ordinary::ordinary_create_from_constructor;
use crate::model::objects::{Arguments, Flags, Object, ObjectKind};
use crate::model::operations::{get, private_method_or_accessor_add};
use crate::model::types::{Abrupt, Attributes, Completion, Property, PropertyValue, Value, key};

pub(super) fn called_without_new(agent: &Agent, class: &Object) -> Abrupt {
    let name = class.function_name();
    let space = if name.is_empty() { "" } else { " " };
    agent.type_error(format_args!("Class constructor{space}{name} cannot be called without 'new'"))
}

/// The constructor of a class that declares none.
fn default_constructor(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
    let class = arguments.function;
    let new_target = arguments.new_target.ok_or_else(|| called_without_new(agent, class))?;
    let result = if class.class_data().is_some_and(|data| data.constructor_kind == ConstructorKind::Derived) {
        let parent = class.prototype().ok_or_else(|| agent.not_a_constructor("null"))?;
        parent.construct(agent, arguments.values, new_target)?
    } else {
        ordinary_create_from_constructor(agent, new_target, &builtins::object::PROTOTYPE, ObjectKind::Ordinary)?
    };
    initialize_instance_elements(agent, &result, class)?;
    Ok(result.into())
}

/// What the prototype and the constructor inherit from (step 8).
fn parents(agent: &mut Agent, superclass: Option<Value>) -> Completion<(Option<Object>, Object)> {
    let function_prototype = agent.intrinsic(&builtins::function::PROTOTYPE);
    match superclass {
        None => Ok((Some(agent.intrinsic(&builtins::object::PROTOTYPE)), function_prototype)),
        Some(Value::Null) => Ok((None, function_prototype)),
        Some(Value::Object(superclass)) if superclass.is_constructor() => {
            match get(agent, &superclass, key!("prototype"))? {
                parent @ (Value::Object(_) | Value::Null) => Ok((parent.into_object(), superclass)),
                _ => Err(agent.type_error(format_args!("The prototype of {superclass} is neither an object nor null"))),
            }
        }
        Some(other) => Err(agent.type_error(format_args!("A class cannot extend {other}, which is not a constructor"))),
    }
}

impl Step<'_> {
    fn set_private_environment(&mut self, environment: Option<PrivateEnvironment>) {
        self.agent.stack.running_mut().private_environment = environment;
        let detail = self.agent.stack.running().private_environment().map_or(Detail::None, Detail::PrivateRecord);
        self.agent.emit(|| {
            Event::new(Op::SetPrivateEnvironment, "sec-runtime-semantics-classdefinitionevaluation").detail(detail)
        });
    }

    /// Steps 4 to 6. The heritage, which comes next, must not see the class's own private names.
    pub(super) fn new_private_environment(&mut self, class: ClassIndex) {
        let (outer, class) = (self.agent.stack.running().private_environment.clone(), class.0 as usize);
        let environment = PrivateEnvironment::new(self.agent, outer, &self.code.classes[class].private_names);
        let waiting = &mut self.agent.stack.running_mut().extras_mut().fresh_private_environments;
        waiting.retain(|fresh| fresh.class != class);
        waiting.push(FreshPrivateEnvironment { class, environment });
    }

    /// Step 13.
    fn enter_private_environment(&mut self, class: ClassIndex) {
        let waiting = &mut self.agent.stack.running_mut().extras_mut().fresh_private_environments;
        let fresh = waiting.extract_if(.., |fresh| fresh.class == class.0 as usize).next();
        self.set_private_environment(fresh.map(|fresh| fresh.environment));
    }

    pub(super) fn leave_private_environment(&mut self) {
        self.set_private_environment(
            self.agent.stack.running().private_environment().and_then(PrivateEnvironment::outer).cloned(),
        );
    }

    /// Steps 7 to 19.
    pub(super) fn create_class(&mut self, to: Register, class: ClassIndex) -> Completion<()> {
        let template = &self.code.classes[class.0 as usize];
        let superclass = template.has_heritage.then(|| self.get(to));
        let (prototype_parent, constructor_parent) = parents(self.agent, superclass)?;
        let prototype = Object::new(self.agent, prototype_parent, ObjectKind::Ordinary);
        self.enter_private_environment(class);
        let constructor = match template.constructor {
            Some(function) => ordinary_function_create(self.agent, Some(constructor_parent), self.closure(function)),
            None => {
                let (id, behaviour) = (self.agent.ids.next_object(), Behaviour::Steps(default_constructor));
                BuiltinFunction::create(
                    id,
                    self.agent.realm(),
                    Some(constructor_parent),
                    behaviour,
                    0,
                    template.name.clone().into(),
                )
            }
        };
        make_method(&constructor, &prototype);
        constructor.store_class_data(ClassData {
            constructor_kind: if template.has_heritage { ConstructorKind::Derived } else { ConstructorKind::Base },
            source: self.code.source.clone(),
            span: template.span,
            instance_elements: RefCell::default(),
            static_elements: RefCell::default(),
        });
        constructor.set_flag(Flags::CONSTRUCTOR, true);
        constructor.store_value(key!("prototype"), &prototype, Attributes::empty());
        prototype.store_value(key!("constructor"), &constructor, Attributes::NON_ENUMERABLE);
        self.set(to, constructor);
        self.set(to + 1, prototype);
        Ok(())
    }

    /// Makes the function in `function`, if there is one, a method, and has `add` put it in its list.
    fn add_element(
        &self,
        class: Register,
        placement: Placement,
        function: Register,
        add: impl FnOnce(&mut ClassElements, Option<Object>),
    ) {
        let (constructor, function) = (self.object(class), self.get(function).into_object());
        let Some(data) = constructor.class_data() else { return };
        constructor.touch_slots();
        let (elements, home_object) = match placement {
            Placement::Static => (&data.static_elements, constructor.clone()),
            Placement::Instance => (&data.instance_elements, self.object(class + 1)),
        };
        function.iter().for_each(|function| make_method(function, &home_object));
        add(&mut elements.borrow_mut(), function);
    }

    pub(super) fn define_private_method(
        &mut self,
        class: Register,
        placement: Placement,
        parts: Register,
        kind: MethodKind,
    ) -> Completion<()> {
        let key = self.key(parts)?;
        self.add_element(class, placement, parts + 1, |elements, function| {
            let methods = &mut elements.private_methods;
            let other_half = methods.iter_mut().filter(|_| kind != MethodKind::Method).find(|method| method.key == key);
            let element = match (kind, other_half.map(|method| &mut method.element.value)) {
                (MethodKind::Getter, Some(PropertyValue::Accessor(accessor))) => return accessor.get = function,
                (MethodKind::Setter, Some(PropertyValue::Accessor(accessor))) => return accessor.set = function,
                (MethodKind::Getter, _) => Property::accessor(function, None, Attributes::empty()),
                (MethodKind::Setter, _) => Property::accessor(None, function, Attributes::empty()),
                (MethodKind::Method, _) => {
                    Property::data(function.map_or(Value::Undefined, Value::Object), Attributes::empty())
                }
            };
            methods.push(PrivateMethod { key, element });
        });
        Ok(())
    }

    pub(super) fn define_field(&mut self, class: Register, placement: Placement, parts: Register) -> Completion<()> {
        let initializer = self.get(parts + 1).into_object();
        let is_static_block =
            initializer.is_some_and(|it| it.as_function().is_some_and(|it| it.code.role == Role::StaticBlock));
        let name = if is_static_block { None } else { Some(self.key(parts)?) };
        self.add_element(class, placement, parts + 1, |elements, initializer| {
            elements.fields.push(Field { name, initializer })
        });
        Ok(())
    }

    /// Steps 31 and 32.
    pub(super) fn initialize_static_elements(&mut self, class: Register) -> Completion<()> {
        let constructor = self.object(class);
        constructor.touch_slots();
        let elements = constructor.class_data().map(|data| data.static_elements.take()).unwrap_or_default();
        elements
            .private_methods
            .iter()
            .try_for_each(|method| private_method_or_accessor_add(self.agent, &constructor, method))?;
        elements.fields.iter().try_for_each(|field| define_field(self.agent, &constructor, field))
    }

    /// <https://tc39.es/ecma262/#sec-getsuperconstructor>
    #[doc(alias = "GetSuperConstructor")]
    pub(super) fn get_super_constructor(&mut self, to: Register) {
        let parent =
            self.agent.get_this_environment().as_function().and_then(|record| record.function_object.prototype());
        self.set(to, parent.map_or(Value::Null, Value::Object));
    }

    pub(super) fn bind_this_value(&mut self, value: Register) -> Completion<()> {
        let (result, environment) = (self.object(value), self.agent.get_this_environment().clone());
        let Some(record) = environment.as_function() else { return Ok(()) };
        record.bind_this_value(self.agent, (&result).into())?;
        initialize_instance_elements(self.agent, &result, &record.function_object)
    }
}
