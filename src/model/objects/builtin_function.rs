//! Built-in function objects (10.3).

use std::cell::OnceCell;
use std::ops::Index;

use super::class::ClassData;
use super::function::{function_name_for, set_function_length, set_function_name};
use super::{Object, ObjectKind};
use crate::ground::heap::{Trace, Tracer, traced};
use crate::model::builtins;
use crate::model::door::{BuiltinNotes, optimizer_agrees};
use crate::model::events::{Op, method, operation, spec};
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Owner, Realm};
use crate::model::types::{Attributes, Certain, Completion, JsString, PropertyKey, Value, key};

/// What a built-in function was called with. Indexing past the end gives `undefined`.
#[non_exhaustive]
pub struct Arguments<'a> {
    /// The `this` value, which is `undefined` under `new`.
    pub this: &'a Value,
    /// The arguments that were passed.
    pub values: &'a [Value],
    /// NewTarget, unless it is undefined.
    pub new_target: Option<&'a Object>,
    /// The active function object.
    pub function: &'a Object,
}

impl Arguments<'_> {
    /// The arguments from `start` on, as a rest parameter has them.
    pub fn rest(&self, start: usize) -> &[Value] {
        self.values.get(start..).unwrap_or_default()
    }

    /// NewTarget, or a TypeError if the constructor was called as a function.
    pub(crate) fn require_new(&self, agent: &Agent) -> Completion<&Object> {
        self.new_target.ok_or_else(|| {
            agent.type_error(format_args!("{} must be called with 'new'", self.function.function_name()))
        })
    }
}

impl Index<usize> for Arguments<'_> {
    type Output = Value;

    #[inline]
    fn index(&self, index: usize) -> &Value {
        self.values.get(index).unwrap_or(Value::UNDEFINED)
    }
}

/// The algorithm of a built-in that captures nothing.
pub(crate) type Steps = fn(&mut Agent, &Arguments<'_>) -> Completion<Value>;

pub(crate) enum Behaviour {
    Steps(Steps),
    Closure(Box<dyn Closure>),
}

/// <https://tc39.es/ecma262/#sec-abstract-closure>
pub(crate) trait Closure: Trace {
    fn run(&self, agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value>;
}

struct Capturing<C> {
    captures: C,
    steps: fn(&mut Agent, &C, &Arguments<'_>) -> Completion<Value>,
}

impl<C: Trace> Trace for Capturing<C> {
    fn trace(&self, tracer: &mut Tracer) {
        self.captures.trace(tracer);
    }
}

impl<C: Trace> Closure for Capturing<C> {
    fn run(&self, agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
        (self.steps)(agent, &self.captures, arguments)
    }
}

impl Behaviour {
    /// What the steps capture is passed apart from them, so that the collector can see it.
    pub(crate) fn closure<C: Trace + 'static>(
        captures: C,
        steps: fn(&mut Agent, &C, &Arguments<'_>) -> Completion<Value>,
    ) -> Self {
        Behaviour::Closure(Box::new(Capturing { captures, steps }))
    }
}

impl Trace for Behaviour {
    fn trace(&self, tracer: &mut Tracer) {
        if let Behaviour::Closure(closure) = self {
            closure.trace(tracer);
        }
    }
}

pub(crate) struct BuiltinFunction {
    pub(crate) behaviour: Behaviour,
    pub(crate) realm: Realm,
    pub(crate) initial_name: JsString,
    /// Set on the default constructor of a class.
    pub(crate) class: OnceCell<Box<ClassData>>,
    /// What the optimizer keeps here.
    pub(crate) notes: BuiltinNotes,
}
traced!(BuiltinFunction { behaviour, realm, class });

impl BuiltinFunction {
    pub(crate) fn kind(realm: &Realm, behaviour: Behaviour, initial_name: JsString) -> ObjectKind {
        ObjectKind::Builtin(Box::new(BuiltinFunction {
            behaviour,
            realm: realm.clone(),
            initial_name,
            class: OnceCell::new(),
            notes: BuiltinNotes::default(),
        }))
    }

    /// Makes the function object. An `id` of zero marks an intrinsic.
    pub(crate) fn create(
        id: u32,
        realm: &Realm,
        prototype: Option<Object>,
        behaviour: Behaviour,
        length: u32,
        name: JsString,
    ) -> Object {
        let object = Object::with_id(id, prototype, BuiltinFunction::kind(realm, behaviour, name.clone()));
        object.store_value(key!("length"), length, Attributes::CONFIGURABLE);
        object.store_value(key!("name"), name, Attributes::CONFIGURABLE);
        object
    }

    #[spec(method, "[[Call]]", "sec-built-in-function-objects-call-thisargument-argumentslist")]
    #[inline(always)]
    pub(crate) fn call(
        &self,
        agent: &mut Agent,
        object: &Object,
        this: &Value,
        arguments: &[Value],
    ) -> Completion<Value> {
        self.builtin_call_or_construct(agent, object, this, arguments, None)
    }

    #[spec(method, "[[Construct]]", "sec-built-in-function-objects-construct-argumentslist-newtarget")]
    pub(crate) fn construct(
        &self,
        agent: &mut Agent,
        object: &Object,
        arguments: &[Value],
        new_target: &Object,
    ) -> Completion<Value> {
        self.builtin_call_or_construct(agent, object, Value::UNDEFINED, arguments, Some(new_target))
    }

    #[spec(operation, "BuiltinCallOrConstruct"(function, or_word(&new_target.is_none().then_some(this), "uninitialized"), values, new_target), "sec-builtincallorconstruct")]
    #[inline(always)]
    pub(crate) fn builtin_call_or_construct(
        &self,
        agent: &mut Agent,
        function: &Object,
        this: &Value,
        values: &[Value],
        new_target: Option<&Object>,
    ) -> Completion<Value> {
        const CLAUSE: &str = "sec-builtincallorconstruct";
        agent.require_stack_room()?;
        let (top, id) = (agent.stack.register_top() as u32, agent.ids.next_context());
        let context = || ExecutionContext::at(top, id, ContextKind::Builtin, Owner::Function(function.clone()));
        agent.enter_new_context(context, Op::PushContext, CLAUSE);
        let arguments = Arguments { this, values, new_target, function };
        let result = match &self.behaviour {
            Behaviour::Steps(steps) => steps(agent, &arguments),
            Behaviour::Closure(closure) => closure.run(agent, &arguments),
        };
        agent.pop_context_because(|_| (CLAUSE, (&result).into()));
        result
    }
}

/// The name is never a symbol here, and has no prefix.
#[spec(operation, "CreateBuiltinFunction"(text("an Abstract Closure"), length, name), "sec-createbuiltinfunction")]
pub(crate) fn create_builtin_function(agent: &mut Agent, behaviour: Behaviour, length: u32, name: &str) -> Object {
    if optimizer_agrees!(calls::may_define_at_once(agent)) {
        return new_builtin_function(agent, behaviour, length, name);
    }
    let prototype = agent.intrinsic(&builtins::function::PROTOTYPE);
    builtin_function_inheriting(agent, behaviour, length, &name.into(), prototype).certainly()
}

/// CreateBuiltinFunction, for the default constructor of a class.
#[spec(operation, "CreateBuiltinFunction"(text("an Abstract Closure"), 0, name), "sec-createbuiltinfunction")]
pub(crate) fn create_default_constructor(
    agent: &mut Agent,
    steps: Steps,
    name: &PropertyKey,
    prototype: Object,
) -> Completion<Object> {
    builtin_function_inheriting(agent, Behaviour::Steps(steps), 0, name, prototype)
}

fn builtin_function_inheriting(
    agent: &mut Agent,
    behaviour: Behaviour,
    length: u32,
    name: &PropertyKey,
    prototype: Object,
) -> Completion<Object> {
    let initial_name = function_name_for(name, "").unwrap_or_default();
    let function = Object::new(agent, Some(prototype), BuiltinFunction::kind(agent.realm(), behaviour, initial_name));
    set_function_length(agent, &function, length.into())?;
    set_function_name(agent, &function, name, "")?;
    Ok(function)
}

/// A built-in function that is made with no event, for a host.
pub(crate) fn new_builtin_function(agent: &Agent, behaviour: Behaviour, length: u32, name: &str) -> Object {
    let prototype = Some(agent.intrinsic(&builtins::function::PROTOTYPE));
    BuiltinFunction::create(agent.ids.next_object(), agent.realm(), prototype, behaviour, length, name.into())
}
