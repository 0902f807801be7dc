//! ECMAScript function objects (10.2). Their \[\[Call]] and \[\[Construct]] are in the machine.

use std::cell::OnceCell;
use std::rc::Rc;

use super::class::ClassData;
use super::ordinary::{ordinary_object, ordinary_object_create, ordinary_object_inheriting};
use super::table::Table;
use super::{Flags, Object, ObjectKind, Slot};
use crate::ground::heap::traced;
use crate::ground::syntax::tree::FunctionKind;
use crate::model::builtins;
use crate::model::bytecode::{Code, Role};
use crate::model::door::{optimizer_agrees, shortcut};
use crate::model::environment::{Environment, PrivateEnvironment, Strictness};
use crate::model::events::{Shown, SpecValue, operation, shown_as, spec};
use crate::model::execution::{Agent, Intrinsic, Origin};
use crate::model::machine::quote;
use crate::model::operations::define_property_or_throw;
use crate::model::types::{Attributes, Certain, Completion, JsString, PropertyDescriptor, PropertyKey, Value, key};

/// <https://tc39.es/ecma262/#sec-ecmascript-function-objects>
pub(crate) struct EcmaScriptFunction {
    /// \[\[ECMAScriptCode]] and \[\[FormalParameters]], with \[\[ThisMode]], \[\[Strict]] and \[\[SourceText]].
    pub(crate) code: Rc<Code>,
    pub(crate) environment: Environment,
    pub(crate) private_environment: Option<PrivateEnvironment>,
    /// \[\[Realm]] and \[\[ScriptOrModule]].
    pub(crate) origin: Origin,
    pub(crate) home_object: OnceCell<Object>,
    /// Set on a class constructor.
    pub(crate) class: OnceCell<Box<ClassData>>,
}
traced!(EcmaScriptFunction { environment, private_environment, origin, home_object, class });

/// The intrinsic that functions of this kind inherit from.
pub(crate) fn function_prototype(kind: FunctionKind) -> &'static Intrinsic {
    match kind {
        FunctionKind::Normal => &builtins::function::PROTOTYPE,
        FunctionKind::Generator => &builtins::function_kinds::GENERATOR_FUNCTION_PROTOTYPE,
        FunctionKind::Async => &builtins::function_kinds::ASYNC_FUNCTION_PROTOTYPE,
        FunctionKind::AsyncGenerator => &builtins::function_kinds::ASYNC_GENERATOR_FUNCTION_PROTOTYPE,
    }
}

impl EcmaScriptFunction {
    /// A closure over `environment`, which takes all else from the running context.
    #[inline]
    pub(crate) fn in_running_context(agent: &Agent, code: &Rc<Code>, environment: Environment) -> Self {
        let private_environment = agent.running_context().and_then(|context| context.private_environment.clone());
        EcmaScriptFunction::new(code, environment, private_environment, agent.origin())
    }

    pub(crate) fn new(
        code: &Rc<Code>,
        environment: Environment,
        private_environment: Option<PrivateEnvironment>,
        origin: Origin,
    ) -> Self {
        let (home_object, class) = (OnceCell::new(), OnceCell::new());
        EcmaScriptFunction { code: code.clone(), environment, private_environment, origin, home_object, class }
    }
}

fn is_plain_function(code: &Code) -> bool {
    code.role == Role::Function && code.kind == FunctionKind::Normal
}

fn is_generator(code: &Code) -> bool {
    matches!(code.kind, FunctionKind::Generator | FunctionKind::AsyncGenerator)
}

/// An extension that 17.1 allows: as on the web, reading a sloppy function's `caller` does not throw.
fn has_caller(code: &Code) -> bool {
    is_plain_function(code) && code.strict == Strictness::Sloppy
}

shown_as! {
    EcmaScriptFunction => |function| quote(function.code.source.text(), function.code.span);
}

/// `function` holds the slots that the clause fills from its other arguments and from the running context.
#[spec(operation, "OrdinaryFunctionCreate"(prototype, function.shown_source_text(), text("its parameters"), text("its body"), word(if function.code.role == Role::Arrow { "lexical-this" } else { "non-lexical-this" }), function.environment, or_null(&function.private_environment)), "sec-ordinaryfunctioncreate")]
pub(crate) fn ordinary_function_create(agent: &mut Agent, prototype: Object, function: EcmaScriptFunction) -> Object {
    let length = function.code.length;
    let object = ordinary_object_create(agent, Some(prototype), ObjectKind::Function(Box::new(function)));
    set_function_length(agent, &object, length.into()).certainly();
    object
}

/// What the syntax-directed operations that make a function have in common, such as InstantiateFunctionObject and
/// DefineMethod. With no `key` and prefix, it takes the name that its code has.
pub(crate) fn instantiate_function(
    agent: &mut Agent,
    prototype: Option<Object>,
    function: EcmaScriptFunction,
    key: Option<(&PropertyKey, &str)>,
    home_object: Option<&Object>,
) -> Completion<Object> {
    let code = function.code.clone();
    if prototype.is_none()
        && (key.is_none() || !code.name.is_empty())
        && optimizer_agrees!(calls::may_define_at_once(agent))
    {
        let closure = new_function(agent, function);
        home_object.inspect(|home_object| make_method(agent, &closure, home_object));
        return Ok(closure);
    }
    let prototype = prototype.unwrap_or_else(|| agent.intrinsic(function_prototype(code.kind)));
    let closure = ordinary_function_create(agent, prototype, function);
    home_object.inspect(|home_object| make_method(agent, &closure, home_object));
    match key {
        Some((key, prefix)) => set_function_name(agent, &closure, key, prefix)?,
        None if matches!(code.role, Role::FieldInitializer | Role::StaticBlock) => {}
        None => set_function_name(agent, &closure, &(&code.name).into(), "")?,
    }
    if is_plain_function(&code) {
        make_constructor(agent, &closure, None)?;
    } else if is_generator(&code) {
        let prototype = ordinary_object_inheriting(agent, instance_prototype(code.kind), ObjectKind::Ordinary);
        define_property_or_throw(
            agent,
            &closure,
            key!("prototype"),
            PropertyDescriptor::data(prototype, Attributes::WRITABLE),
        )?;
    }
    if has_caller(&code) {
        closure.store_value(key!("caller"), Value::Undefined, Attributes::CONFIGURABLE);
    }
    Ok(closure)
}

/// A `prototype` is passed only for a class, which also makes that property read-only.
#[spec(operation, "MakeConstructor"(function, optional(&prototype.map(|_| false)), optional(&prototype)), "sec-makeconstructor")]
pub(crate) fn make_constructor(agent: &mut Agent, function: &Object, prototype: Option<&Object>) -> Completion<()> {
    function.set_flag(Flags::CONSTRUCTOR, true);
    let descriptor = match prototype {
        Some(prototype) => PropertyDescriptor::data(prototype, Attributes::empty()),
        None => {
            let prototype = ordinary_object(agent);
            let constructor = PropertyDescriptor::data(function, Attributes::NON_ENUMERABLE);
            define_property_or_throw(agent, &prototype, key!("constructor"), constructor)?;
            PropertyDescriptor::data(prototype, Attributes::WRITABLE)
        }
    };
    define_property_or_throw(agent, function, key!("prototype"), descriptor)
}

/// What [`instantiate_function`] gives, made at once and with no event: for a host, or in an optimized run.
pub(crate) fn new_function(agent: &Agent, function: EcmaScriptFunction) -> Object {
    let code = function.code.clone();
    let (has_prototype, has_caller) = (is_plain_function(&code) || is_generator(&code), has_caller(&code));
    let prototype = function.origin.realm().intrinsic(function_prototype(code.kind));
    let kind = ObjectKind::Function(Box::new(function));

    let (length, name) = (Slot::Data(code.length.into()), Slot::Data(code.name.clone().into()));
    let slots: Box<[Slot]> = match (has_prototype, has_caller) {
        (false, _) => Box::new([length, name]),
        (true, false) => Box::new([length, name, Slot::LazyPrototype]),
        (true, true) => Box::new([length, name, Slot::LazyPrototype, Slot::default()]),
    };
    let build_shape = || {
        let shape = kind.empty_shape(Some(&prototype)).adding(key!("length"), Attributes::CONFIGURABLE.byte());
        let shape = shape.adding(key!("name"), Attributes::CONFIGURABLE.byte());
        let shape = if has_prototype { shape.adding(key!("prototype"), Attributes::WRITABLE.byte()) } else { shape };
        if has_caller { shape.adding(key!("caller"), Attributes::CONFIGURABLE.byte()) } else { shape }
    };
    let shape = code.function_shape.get_or_init(build_shape).clone();
    let object = Object::from_parts(agent.ids.next_object(), Some(prototype), kind, Table::new(shape, slots));
    object.set_flag(Flags::CONSTRUCTOR, is_plain_function(&code));
    if has_prototype {
        make_prototype(agent, &object);
    }
    object
}

fn make_prototype(agent: &Agent, function: &Object) {
    shortcut!(calls::leave_prototype_unmade(agent));
    let prototype = create_prototype_object(agent.ids.next_object(), function);
    function.store_value(key!("prototype"), prototype, Attributes::WRITABLE);
}

/// What the `prototype` of a function of this kind inherits from.
fn instance_prototype(kind: FunctionKind) -> &'static Intrinsic {
    match kind {
        FunctionKind::Generator => &builtins::generator::PROTOTYPE,
        FunctionKind::AsyncGenerator => &builtins::async_generator::PROTOTYPE,
        FunctionKind::Normal | FunctionKind::Async => &builtins::object::PROTOTYPE,
    }
}

/// The initial value of a function's `prototype` property.
pub(super) fn create_prototype_object(id: u32, object: &Object) -> Object {
    let Some(function) = object.as_function() else { return Object::with_id(id, None, ObjectKind::Ordinary) };
    let parent = instance_prototype(function.code.kind);
    let prototype = Object::with_id(id, Some(function.origin.realm().intrinsic(parent)), ObjectKind::Ordinary);
    if function.code.kind == FunctionKind::Normal {
        prototype.store_value(key!("constructor"), object, Attributes::NON_ENUMERABLE);
    }
    prototype
}

#[spec(operation, "MakeMethod", "sec-makemethod")]
pub(crate) fn make_method(agent: &Agent, object: &Object, home_object: &Object) {
    if let Some(function) = object.as_function() {
        object.touch_slots();
        function.home_object.get_or_init(|| home_object.clone());
    }
}

/// For a key that is no Private Name.
#[spec(operation, "DefineMethodProperty", "sec-definemethodproperty")]
pub(crate) fn define_method_property(
    agent: &mut Agent,
    home_object: &Object,
    key: &PropertyKey,
    closure: &Object,
    enumerable: bool,
) -> Completion<()> {
    let mut attributes = Attributes::NON_ENUMERABLE;
    attributes.set(Attributes::ENUMERABLE, enumerable);
    define_property_or_throw(agent, home_object, key, PropertyDescriptor::data(closure, attributes))
}

/// The name that a function gets from the key that it is defined under. `prefix` ends in a space, or is empty.
pub(crate) fn function_name_for(key: &PropertyKey, prefix: &str) -> Option<JsString> {
    let name = match (key, Value::from(key)) {
        (_, Value::String(name)) => name,
        (PropertyKey::Symbol(symbol), _) => match symbol.description() {
            Some(description) if symbol.is_private_name() => description.clone(),
            Some(description) => JsString::from("[").concat(description)?.concat(&"]".into())?,
            None => JsString::default(),
        },
        _ => JsString::default(),
    };
    if prefix.is_empty() { Some(name) } else { JsString::from(prefix).concat(&name) }
}

/// `prefix` ends in a space, or is empty.
#[spec(operation, "SetFunctionName"(function, key, optional(&prefix.strip_suffix(' '))), "sec-setfunctionname")]
pub(crate) fn set_function_name(
    agent: &mut Agent,
    function: &Object,
    key: &PropertyKey,
    prefix: &str,
) -> Completion<()> {
    define_name(agent, function, function_name_for(key, prefix))
}

/// The same for a bound function. Making `name` a key would copy it, at each link of a chain of them.
#[spec(operation, "SetFunctionName"(function, name, "bound"), "sec-setfunctionname")]
pub(crate) fn set_bound_function_name(agent: &mut Agent, function: &Object, name: &JsString) -> Completion<()> {
    define_name(agent, function, JsString::from("bound ").concat(name))
}

/// `None` is a name that would be too long.
fn define_name(agent: &mut Agent, function: &Object, name: Option<JsString>) -> Completion<()> {
    let name = name.ok_or_else(|| agent.string_too_long())?;
    define_property_or_throw(agent, function, key!("name"), PropertyDescriptor::data(name, Attributes::CONFIGURABLE))
}

#[spec(operation, "SetFunctionLength", "sec-setfunctionlength")]
pub(crate) fn set_function_length(agent: &mut Agent, function: &Object, length: f64) -> Completion<()> {
    define_property_or_throw(
        agent,
        function,
        key!("length"),
        PropertyDescriptor::data(length, Attributes::CONFIGURABLE),
    )
}

impl Object {
    /// \[\[SourceText]], which only a function that was written in JavaScript has.
    pub(crate) fn source_text(&self) -> Option<JsString> {
        match (self.class_data(), self.as_function()) {
            (Some(class), _) => Some(class.source.slice(class.span)),
            (None, Some(function)) => Some(function.code.source.slice(function.code.span)),
            (None, None) => None,
        }
    }
}

impl EcmaScriptFunction {
    /// The function that a field or a static block is made into has none.
    fn shown_source_text(&self) -> SpecValue {
        if matches!(self.code.role, Role::FieldInitializer | Role::StaticBlock) { "".shown() } else { self.shown() }
    }
}
