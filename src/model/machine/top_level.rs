//! Running a script (16.1.6), a module (16.2.1.7.3) or eval code (19.2.1.1).

use std::rc::Rc;

use super::instantiation::{eval_declaration_instantiation, global_declaration_instantiation};
use super::run;
use super::suspension::continue_context;
use crate::ground::syntax::{EvalContext, Source, parse_eval};
use crate::model::bytecode::{Code, Role};
use crate::model::compiler::compile_eval;
use crate::model::door::tell_optimizer;
use crate::model::environment::{
    Environment, PrivateEnvironment, Strictness, has_super_binding, new_declarative_environment,
};
use crate::model::events::roots::note_module_context;
use crate::model::events::{operation, spec};
use crate::model::execution::coroutine::{Coroutine, Resumption};
use crate::model::execution::{Agent, ContextKind, ExecutionContext, Exit, Origin, Owner, Phase, Referrer};
use crate::model::objects::Object;
use crate::model::objects::function::{EcmaScriptFunction, new_function};
use crate::model::types::{Completion, Value};

pub(super) const SCRIPT_EVALUATION: &str = "sec-runtime-semantics-scriptevaluation";
pub(super) const PERFORM_EVAL: &str = "sec-performeval";
pub(super) const INITIALIZE_ENVIRONMENT: &str = "sec-source-text-module-record-initialize-environment";
pub(super) const EXECUTE_MODULE: &str = "sec-source-text-module-record-execute-module";

/// A context in its creation phase, with one record for both of its environments.
fn code_context(
    agent: &Agent,
    kind: ContextKind,
    origin: Origin,
    code: &Rc<Code>,
    environment: &Environment,
) -> ExecutionContext {
    tell_optimizer!(profiling::note_program(agent, code));
    let context = ExecutionContext::new(agent, kind, Owner::Code(origin));
    ExecutionContext {
        phase: Phase::Creation,
        lexical_environment: Some(environment.clone()),
        variable_environment: Some(environment.clone()),
        code: Some(code.clone()),
        top: context.base + u32::from(code.register_count),
        ..context
    }
}

/// Runs the context that has just been pushed, unless its declarations could not be instantiated.
fn evaluate(agent: &mut Agent, instantiation: Completion<()>, clause: &'static str) -> Completion<Value> {
    instantiation.inspect_err(|abrupt| agent.pop_context(clause, abrupt.into()))?;
    agent.note_statements();
    run(agent)
}

/// <https://tc39.es/ecma262/#sec-script-semantics-runtime-semantics-evaluation>
#[spec(operation, "ScriptEvaluation"(Referrer::Script(code.source.clone())), "sec-runtime-semantics-scriptevaluation")]
pub(crate) fn script_evaluation(agent: &mut Agent, code: &Rc<Code>) -> Completion<Value> {
    let realm = agent.realm().clone();
    let origin = Origin::new(realm.clone(), Some(Referrer::Script(code.source.clone())));
    agent.recurse(|agent| {
        agent.push_context(
            code_context(agent, ContextKind::Script, origin, code, realm.global_environment()),
            SCRIPT_EVALUATION,
        )?;
        let instantiation = global_declaration_instantiation(agent, code, realm.global_record());
        evaluate(agent, instantiation, SCRIPT_EVALUATION)
    })
}

/// A function in the global scope, for a host that runs a whole file as the body of one.
pub(crate) fn create_top_level_function(agent: &Agent, code: &Rc<Code>) -> Object {
    tell_optimizer!(profiling::note_program(agent, code));
    let origin = Origin::new(agent.realm().clone(), Some(Referrer::Script(code.source.clone())));
    let function = EcmaScriptFunction::new(code, agent.realm().global_environment().clone(), None, origin);
    new_function(agent, function)
}

/// InitializeEnvironment from step 8. The module's context then waits in the coroutine, which is \[\[Context]].
pub(crate) fn instantiate_module(
    agent: &mut Agent,
    origin: Origin,
    code: &Rc<Code>,
    environment: &Environment,
) -> Completion<Coroutine> {
    let mut context = code_context(agent, ContextKind::Module, origin, code, environment);
    let coroutine = Coroutine::new(context.id);
    note_module_context(agent, &coroutine);
    context.extras_mut().coroutine = Some(coroutine.clone());
    agent.recurse(|agent| agent.push_context(context, INITIALIZE_ENVIRONMENT).and_then(|()| run(agent)))?;
    Ok(coroutine)
}

/// Steps 3.c to 3.h of ExecuteModule.
pub(crate) fn run_module(agent: &mut Agent, context: &Coroutine) -> Completion<()> {
    agent.recurse(|agent| continue_context(agent, context, Resumption::normal(Value::Undefined))).map(drop)
}

/// How `eval` was called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EvalCall {
    /// By its name, from code of this strictness.
    Direct(Strictness),
    Indirect,
}

/// What the caller's surroundings let direct eval code contain (step 10).
fn eval_context(agent: &Agent, strict_caller: Strictness) -> EvalContext {
    let this_environment = agent.get_this_environment();
    let role = this_environment.as_function().and_then(|record| Some(record.function_object.as_function()?.code.role));
    let private_environments =
        agent.stack.running().private_environment().into_iter().flat_map(PrivateEnvironment::chain);
    EvalContext {
        strict: strict_caller == Strictness::Strict,
        in_function: role.is_some(),
        in_method: role.is_some() && has_super_binding(agent, this_environment),
        in_derived_constructor: role == Some(Role::DerivedConstructor),
        in_class_field_initializer: role == Some(Role::FieldInitializer),
        private_names: private_environments.flat_map(PrivateEnvironment::names).cloned().collect(),
    }
}

/// <https://tc39.es/ecma262/#sec-hostensurecancompilestrings>
#[spec(operation, "PerformEval"(source, call == EvalCall::Direct(Strictness::Strict), call != EvalCall::Indirect), "sec-performeval")]
pub(crate) fn perform_eval(agent: &mut Agent, source: &Value, call: EvalCall) -> Completion<Value> {
    let Value::String(text) = source else { return Ok(source.clone()) };
    agent.pay_for_parsing(text)?;
    let surroundings =
        if let EvalCall::Direct(strict) = call { eval_context(agent, strict) } else { EvalContext::default() };
    let source = Rc::new(Source::from_js_string("eval", text));
    let script = parse_eval(&source, &surroundings).map_err(|error| agent.syntax_error(error.message))?;
    let compiled = compile_eval(agent, &source, &script)?;
    drop(script);
    let code = compiled.map_err(|error| agent.syntax_error(error.message))?;

    let global = agent.realm().global_environment();
    let caller = Some(agent.stack.running()).filter(|_| call != EvalCall::Indirect);
    let outer = caller.and_then(ExecutionContext::lexical_environment).unwrap_or(global);
    let lexical_environment = new_declarative_environment(agent, Some(outer.clone()));
    let variable_environment = match code.strict {
        Strictness::Strict => lexical_environment.clone(),
        Strictness::Sloppy => caller.and_then(ExecutionContext::variable_environment).unwrap_or(global).clone(),
    };
    let origin = Origin::new(agent.realm().clone(), agent.get_active_script_or_module());
    let context = ExecutionContext {
        variable_environment: Some(variable_environment.clone()),
        private_environment: caller.and_then(ExecutionContext::private_environment).cloned(),
        ..code_context(agent, ContextKind::Eval, origin, &code, &lexical_environment)
    };
    agent.push_context(context, PERFORM_EVAL)?;
    let instantiation = eval_declaration_instantiation(agent, &code, &variable_environment, &lexical_environment);
    evaluate(agent, instantiation, PERFORM_EVAL)
}

/// Evaluates `source` as a direct eval in `context` would, wherever that context is. With none, it is an indirect eval.
pub(crate) fn eval_in(agent: &mut Agent, context: Option<&ExecutionContext>, source: &Value) -> Completion<Value> {
    let caller = context.and_then(|context| Some((context, context.code.as_ref()?, context.origin()?)));
    let origin = caller.map_or_else(|| Origin::new(agent.realm().clone(), None), |(.., origin)| origin.clone());
    let stand_in = ExecutionContext {
        lexical_environment: context.and_then(|it| it.lexical_environment.clone()),
        variable_environment: context.and_then(|it| it.variable_environment.clone()),
        private_environment: context.and_then(|it| it.private_environment.clone()),
        ..ExecutionContext::new(agent, ContextKind::Eval, Owner::Code(origin))
    };
    agent.recurse(|agent| {
        agent.push_context(stand_in, PERFORM_EVAL)?;
        let result = perform_eval(
            agent,
            source,
            caller.map_or(EvalCall::Indirect, |(_, code, _)| EvalCall::Direct(code.strict)),
        );
        agent.pop_context(PERFORM_EVAL, Exit::Done);
        result
    })
}
