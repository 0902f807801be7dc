//! The creation phase of a script (16.1.7) and of eval code (19.2.1.3).
//!
//! These two depend on what the records already hold, so they run here and are not compiled.

use rustc_hash::FxHashSet;

use super::quote;
use crate::model::bytecode::{Code, DeclaredName, FunctionIndex, TopLevelDeclarations};
use crate::model::environment::{BindingFault, Deletable, Environment, GlobalRecord, Strictness};
use crate::model::events::{Event, Op, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::function::{EcmaScriptFunction, instantiate_function};
use crate::model::types::{Completion, Name, Value};

/// Moves the running context's position to a declaration, and gives its name.
fn at<'a>(agent: &mut Agent, declared: &'a DeclaredName) -> &'a Name {
    agent.stack.running_mut().extras_mut().declaration_offset = Some(declared.offset);
    &declared.name
}

#[spec(operation, "GlobalDeclarationInstantiation"(quote(script.source.text(), script.span), global), "sec-globaldeclarationinstantiation")]
pub(super) fn global_declaration_instantiation(
    agent: &mut Agent,
    script: &Code,
    global: &GlobalRecord,
) -> Completion<()> {
    let (declarations, environment) = (&script.declarations, agent.lexical_environment().clone());
    agent.emit(|| {
        Event::new(Op::GlobalDeclarationInstantiation, "sec-globaldeclarationinstantiation")
            .environment(environment.id())
    });
    for (declared, _) in &declarations.lexical {
        let name = at(agent, declared);
        if global.has_lexical_declaration(agent, name) || global.has_restricted_global_property(agent, name)? {
            return Err(agent.binding_error(BindingFault::AlreadyDeclared, name));
        }
    }
    require_no_lexical_declarations(agent, declarations, global)?;
    require_definable(agent, declarations, global)?;

    // Step 12. No error is left that would keep the bindings from being made.
    let mut declared_names = variable_names(declarations);
    for declared in &declarations.block_functions {
        let name = at(agent, declared);
        let is_hoisted = !global.has_lexical_declaration(agent, name) && global.can_declare_global_var(agent, name)?;
        if is_hoisted && declared_names.insert(name) {
            global.create_global_var_binding(agent, name, Deletable::No)?;
        }
        agent.stack.running_mut().extras_mut().hoisted_functions.push(is_hoisted);
    }

    create_lexical_bindings(agent, declarations, &environment)?;
    for (declared, function) in &declarations.functions {
        let (name, function) = (at(agent, declared), instantiate_function_object(agent, script, *function)?);
        global.create_global_function_binding(agent, name, function, Deletable::No)?;
    }
    for declared in &declarations.variables {
        let name = at(agent, declared);
        global.create_global_var_binding(agent, name, Deletable::No)?;
    }
    Ok(())
}

#[spec(operation, "EvalDeclarationInstantiation"(quote(body.source.text(), body.span), variable_environment, lexical_environment, or_null(&agent.stack.running().private_environment()), body.strict), "sec-evaldeclarationinstantiation")]
pub(super) fn eval_declaration_instantiation(
    agent: &mut Agent,
    body: &Code,
    variable_environment: &Environment,
    lexical_environment: &Environment,
) -> Completion<()> {
    let (declarations, global) = (&body.declarations, variable_environment.as_global());
    agent.emit(|| {
        Event::new(Op::EvalDeclarationInstantiation, "sec-evaldeclarationinstantiation")
            .environment(lexical_environment.id())
    });
    // A var cannot be hoisted past a lexical binding of its name, except for a catch parameter.
    let is_blocked = |agent: &Agent, name: &Name| {
        let passed = lexical_environment.chain().take_while(|environment| *environment != variable_environment);
        passed
            .filter_map(Environment::declarative)
            .filter(|it| !it.is_for_catch_clause)
            .any(|it| it.has_binding(agent, name))
    };
    if body.strict == Strictness::Sloppy {
        global.map_or(Ok(()), |global| require_no_lexical_declarations(agent, declarations, global))?;
        for declared in declarations.variable_names() {
            let name = at(agent, declared);
            if is_blocked(agent, name) {
                return Err(agent.binding_error(BindingFault::AlreadyDeclared, name));
            }
        }
    }
    global.map_or(Ok(()), |global| require_definable(agent, declarations, global))?;

    // Step 13.
    let mut declared_names = variable_names(declarations);
    for declared in &declarations.block_functions {
        let name = at(agent, declared);
        let is_hoisted = !is_blocked(agent, name)
            && match global {
                Some(global) => {
                    !global.has_lexical_declaration(agent, name) && global.can_declare_global_var(agent, name)?
                }
                None => true,
            };
        if is_hoisted && declared_names.insert(name) {
            create_eval_variable(agent, variable_environment, name)?;
        }
        agent.stack.running_mut().extras_mut().hoisted_functions.push(is_hoisted);
    }

    create_lexical_bindings(agent, declarations, lexical_environment)?;
    for (declared, function) in &declarations.functions {
        let (name, function) = (at(agent, declared), instantiate_function_object(agent, body, *function)?);
        if let Some(global) = global {
            global.create_global_function_binding(agent, name, function, Deletable::Yes)?;
        } else if variable_environment.has_binding(agent, name)? {
            variable_environment.set_mutable_binding(agent, name, function, Strictness::Sloppy)?;
        } else {
            variable_environment.create_mutable_binding(agent, name, Deletable::Yes)?;
            variable_environment.initialize_binding(agent, name, function)?;
        }
    }
    for declared in &declarations.variables {
        let name = at(agent, declared);
        create_eval_variable(agent, variable_environment, name)?;
    }
    Ok(())
}

fn variable_names(declarations: &TopLevelDeclarations) -> FxHashSet<&Name> {
    declarations.variable_names().map(|declared| &declared.name).collect()
}

fn require_no_lexical_declarations(
    agent: &mut Agent,
    declarations: &TopLevelDeclarations,
    global: &GlobalRecord,
) -> Completion<()> {
    for declared in declarations.variable_names() {
        let name = at(agent, declared);
        if global.has_lexical_declaration(agent, name) {
            return Err(agent.binding_error(BindingFault::AlreadyDeclared, name));
        }
    }
    Ok(())
}

fn require_definable(agent: &mut Agent, declarations: &TopLevelDeclarations, global: &GlobalRecord) -> Completion<()> {
    for (declared, _) in declarations.functions.iter().rev() {
        let name = at(agent, declared);
        if !global.can_declare_global_function(agent, name)? {
            return Err(agent.type_error(format_args!("Cannot declare the global function '{name}'")));
        }
    }
    for declared in &declarations.variables {
        let name = at(agent, declared);
        if !global.can_declare_global_var(agent, name)? {
            return Err(agent.type_error(format_args!("Cannot declare the global variable '{name}'")));
        }
    }
    Ok(())
}

fn create_lexical_bindings(
    agent: &mut Agent,
    declarations: &TopLevelDeclarations,
    environment: &Environment,
) -> Completion<()> {
    for (declared, is_constant) in &declarations.lexical {
        let name = at(agent, declared);
        if *is_constant {
            environment.create_immutable_binding(agent, name, Strictness::Strict)?;
        } else {
            environment.create_mutable_binding(agent, name, Deletable::No)?;
        }
    }
    Ok(())
}

/// Unlike any other, a `var` of eval code can be deleted.
fn create_eval_variable(agent: &mut Agent, environment: &Environment, name: &Name) -> Completion<()> {
    if let Some(global) = environment.as_global() {
        global.create_global_var_binding(agent, name, Deletable::Yes)?;
    } else if !environment.has_binding(agent, name)? {
        environment.create_mutable_binding(agent, name, Deletable::Yes)?;
        environment.initialize_binding(agent, name, Value::Undefined)?;
    }
    Ok(())
}

fn instantiate_function_object(agent: &mut Agent, code: &Code, function: FunctionIndex) -> Completion<Value> {
    let function = EcmaScriptFunction::in_running_context(
        agent,
        &code.functions[function.0 as usize],
        agent.lexical_environment().clone(),
    );
    instantiate_function(agent, None, function, None, None).map(Value::Object)
}
