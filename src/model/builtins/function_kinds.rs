//! The GeneratorFunction, AsyncGeneratorFunction and AsyncFunction constructors (27.6, 27.7 and 27.10).

use std::rc::Rc;

use super::{async_generator, function, generator};
use crate::ground::syntax::parse_dynamic_function;
use crate::ground::syntax::tree::FunctionKind;
use crate::model::compiler::compile_dynamic_function;
use crate::model::door::tell_optimizer;
use crate::model::events::{builtin, operation, spec};
use crate::model::execution::intrinsic::{link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic, Origin};
use crate::model::objects::function::{EcmaScriptFunction, function_prototype, instantiate_function};
use crate::model::objects::ordinary::get_prototype_from_constructor;
use crate::model::objects::{Arguments, Object};
use crate::model::operations::to_string;
use crate::model::types::{Attributes, Completion, Value};

/// Declares a constructor, and the prototype that functions of its kind inherit from.
macro_rules! function_kind {
    ($name:literal, $id:literal: $steps:ident, $constructor:ident, $prototype:ident, $kind:ident $(, $instances:expr)?) => {
        #[spec(builtin, $name, $id)]
        fn $steps(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
            let (parameters, body) = parameters_and_body(arguments);
            let kind = FunctionKind::$kind;
            create_dynamic_function(agent, arguments.function, arguments.new_target, kind, parameters, &body)
        }

        static $constructor: Intrinsic =
            Intrinsic::constructor($name, 1, $steps, &[prototype(&$prototype)]).inheriting(&function::CONSTRUCTOR);

        pub(crate) static $prototype: Intrinsic = Intrinsic::object(
            concat!($name, ".prototype"),
            &[
                link("constructor", &$constructor).with(Attributes::CONFIGURABLE),
                $(link("prototype", $instances).with(Attributes::CONFIGURABLE),)?
                to_string_tag($name),
            ],
        )
        .inheriting(&function::PROTOTYPE);
    };
}

function_kind! {
    "GeneratorFunction", "sec-generatorfunction": generator_function,
    GENERATOR_FUNCTION, GENERATOR_FUNCTION_PROTOTYPE, Generator, &generator::PROTOTYPE
}
function_kind! {
    "AsyncGeneratorFunction", "sec-asyncgeneratorfunction": async_generator_function,
    ASYNC_GENERATOR_FUNCTION, ASYNC_GENERATOR_FUNCTION_PROTOTYPE, AsyncGenerator, &async_generator::PROTOTYPE
}
function_kind! {
    "AsyncFunction", "sec-async-function-constructor-arguments": async_function,
    ASYNC_FUNCTION, ASYNC_FUNCTION_PROTOTYPE, Async
}

/// The last argument is the body, which is empty if there is none.
pub(super) fn parameters_and_body<'a>(arguments: &Arguments<'a>) -> (&'a [Value], Value) {
    match arguments.values {
        [] => (&[], "".into()),
        [parameters @ .., body] => (parameters, body.clone()),
    }
}

#[spec(
    operation,
    "CreateDynamicFunction"(constructor, new_target, variant_word(kind), parameter_arguments, body_argument),
    "sec-createdynamicfunction"
)]
pub(crate) fn create_dynamic_function(
    agent: &mut Agent,
    constructor: &Object,
    new_target: Option<&Object>,
    kind: FunctionKind,
    parameter_arguments: &[Value],
    body_argument: &Value,
) -> Completion<Value> {
    let new_target = new_target.unwrap_or(constructor);
    let strings = parameter_arguments.iter().map(|value| to_string(agent, value)).collect::<Completion<Vec<_>>>()?;
    let body = to_string(agent, body_argument)?;
    let mut parameters = strings.first().cloned().unwrap_or_default();
    for next in strings.iter().skip(1) {
        parameters = agent.concatenate(&[&parameters, &",".into(), next])?;
    }
    agent.pay_for_parsing(&parameters)?;
    agent.pay_for_parsing(&body)?;
    let parsed = parse_dynamic_function(kind, &parameters, &body);
    let (source, function) = parsed.map_err(|error| agent.syntax_error(error.message))?;
    let compiled = compile_dynamic_function(agent, &Rc::new(source), &function)?;
    let code = compiled.map_err(|error| agent.syntax_error(error.message))?;
    tell_optimizer!(profiling::note_program(agent, &code));

    let prototype = get_prototype_from_constructor(agent, new_target, function_prototype(kind))?;
    let origin = Origin::new(agent.realm().clone(), agent.get_active_script_or_module());
    let function = EcmaScriptFunction::new(&code, agent.realm().global_environment().clone(), None, origin);
    Ok(instantiate_function(agent, Some(prototype), function, None, None)?.into())
}
