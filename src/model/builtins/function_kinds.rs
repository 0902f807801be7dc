//! The GeneratorFunction, AsyncGeneratorFunction and AsyncFunction constructors (27.6, 27.7 and 27.10).

use std::rc::Rc;

use super::{async_generator, function, generator};
use crate::ground::syntax::parse_dynamic_function;
use crate::ground::syntax::tree::FunctionKind;
use crate::model::compiler::compile_dynamic_function;
use crate::model::door::tell_optimizer;
use crate::model::execution::intrinsic::{link, prototype, to_string_tag};
use crate::model::execution::{Agent, Intrinsic, Origin};
use crate::model::objects::Arguments;
use crate::model::objects::function::{EcmaScriptFunction, function_prototype, instantiate_function};
use crate::model::objects::ordinary::get_prototype_from_constructor;
use crate::model::operations::to_string;
use crate::model::types::{Attributes, Completion, Value};

/// Declares a constructor, and the prototype that functions of its kind inherit from.
macro_rules! function_kind {
    ($(#[$doc:meta])* $constructor:ident, $prototype:ident, $name:literal, $kind:ident $(, $instances:expr)?) => {
        $(#[$doc])*
        static $constructor: Intrinsic = Intrinsic::constructor(
            $name,
            1,
            |agent, arguments| create_dynamic_function(agent, arguments, FunctionKind::$kind),
            &[prototype(&$prototype)],
        )
        .inheriting(&function::CONSTRUCTOR);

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
    /// <https://tc39.es/ecma262/#sec-generatorfunction>
    GENERATOR_FUNCTION, GENERATOR_FUNCTION_PROTOTYPE, "GeneratorFunction", Generator, &generator::PROTOTYPE
}
function_kind! {
    /// <https://tc39.es/ecma262/#sec-asyncgeneratorfunction>
    ASYNC_GENERATOR_FUNCTION, ASYNC_GENERATOR_FUNCTION_PROTOTYPE, "AsyncGeneratorFunction", AsyncGenerator,
    &async_generator::PROTOTYPE
}
function_kind! {
    /// <https://tc39.es/ecma262/#sec-async-function-constructor-arguments>
    ASYNC_FUNCTION, ASYNC_FUNCTION_PROTOTYPE, "AsyncFunction", Async
}

/// <https://tc39.es/ecma262/#sec-createdynamicfunction>
#[doc(alias = "CreateDynamicFunction")]
pub(crate) fn create_dynamic_function(
    agent: &mut Agent,
    arguments: &Arguments<'_>,
    kind: FunctionKind,
) -> Completion<Value> {
    let mut strings = arguments.values.iter().map(|value| to_string(agent, value)).collect::<Completion<Vec<_>>>()?;
    let body = strings.pop().unwrap_or_default();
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
    let new_target = arguments.new_target.unwrap_or(arguments.function);
    let prototype = get_prototype_from_constructor(agent, new_target, function_prototype(kind))?;
    let origin = Origin::new(agent.realm().clone(), agent.get_active_script_or_module());
    let function = EcmaScriptFunction::new(&code, agent.realm().global_environment().clone(), None, origin);
    Ok(instantiate_function(agent, Some(prototype), function, None, None)?.into())
}
