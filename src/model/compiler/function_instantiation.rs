//! FunctionDeclarationInstantiation (10.2.11): the creation phase of a call.

use rustc_hash::FxHashSet;

use super::Compiler;
use super::announcing::operation;
use super::patterns::Binder;
use crate::ground::syntax::semantics::{
    Declaration, block_level_functions, top_level_lexically_scoped_declarations, top_level_var_scoped_declarations,
};
use crate::ground::syntax::tree::{Function, Identifier, Parameters, Pattern, Span, Statement};
use crate::model::bytecode::{Count, FIRST_ARGUMENT, Instruction, Part, Role};
use crate::model::compiler::vocabulary::{BindingKind, Purpose};
use crate::model::door::shortcut;
use crate::model::environment::Strictness;
use crate::model::events::{Form, Op};
use crate::model::types::{Name, name};

type Names = FxHashSet<Name>;

fn names_of<'a>(identifiers: impl IntoIterator<Item = &'a Identifier>) -> Names {
    identifiers.into_iter().map(|identifier| identifier.name.clone()).collect()
}

/// The last declaration of each function name, in source order.
pub(super) fn functions_to_initialize<'a>(declarations: &[Declaration<'a>]) -> Vec<(&'a Identifier, &'a Function)> {
    let mut seen = Names::default();
    let functions = declarations.iter().rev().filter_map(|declaration| match declaration {
        Declaration::Function(function) => Some((function.name.as_ref()?, *function)),
        _ => None,
    });
    let mut last_ones: Vec<_> = functions.filter(|(declared, _)| seen.insert(declared.name.clone())).collect();
    last_ones.reverse();
    last_ones
}

impl Compiler<'_> {
    pub(super) fn function_declaration_instantiation(&mut self, formals: &Parameters, code: &[Statement]) {
        self.enter_operation(
            operation("FunctionDeclarationInstantiation", "sec-functiondeclarationinstantiation"),
            |_| vec![Part::Function, Part::Arguments],
        );
        self.emit_for_observers(Instruction::Announce { op: Op::FunctionDeclarationInstantiation });
        let (span, strict) = (self.body.code.span, self.body.strict == Strictness::Strict);
        let parameter_names = formals.bound_names();
        let mut parameter_bindings = names_of(&parameter_names);
        let has_duplicates = parameter_bindings.len() < parameter_names.len();
        let has_parameter_expressions = formals.contains_expression();
        let variable_declarations = top_level_var_scoped_declarations(code);
        let lexical_declarations = top_level_lexically_scoped_declarations(code);
        let functions = functions_to_initialize(&variable_declarations);
        let function_names = names_of(functions.iter().map(|(declared, _)| *declared));
        let block_functions = if strict { Vec::new() } else { block_level_functions(code) };
        let block_functions =
            block_functions.into_iter().filter_map(|function| Some((function.name.as_ref()?, function)));
        let block_functions: Vec<_> =
            block_functions.filter(|(declared, _)| !parameter_bindings.contains(&declared.name)).collect();

        // Steps 15 to 18.
        let arguments = name!("arguments");
        let body_declares_arguments = function_names.contains(&arguments)
            || lexical_declarations.iter().flat_map(|it| it.bound_names()).any(|declared| declared.name == arguments);
        let arguments_object_needed = self.body.code.role != Role::Arrow
            && !parameter_bindings.contains(&arguments)
            && (has_parameter_expressions || !body_declares_arguments);

        // Steps 19 and 20. A direct eval in a default value must not put its vars among the parameters.
        if !strict && has_parameter_expressions {
            self.new_declarative_environment(Purpose::Parameters, span);
            self.enter_environment();
        }
        let environment = self.scope;

        // Steps 21 to 28.
        self.create_parameter_bindings(formals, has_duplicates);
        if arguments_object_needed {
            self.at(span.start).bind_arguments_object(&parameter_names, !strict && formals.is_simple());
            parameter_bindings.insert(arguments.clone());
        }
        self.bind_parameters(formals, if has_duplicates { Binder::Assign } else { Binder::Initialize });

        // Steps 29 and 30. A closure in a default value must not see the body's vars.
        let mut instantiated = parameter_bindings.clone();
        if has_parameter_expressions {
            self.body.variable_scope = self.at(span.start).new_declarative_environment(Purpose::BodyVariables, span);
            if self.has_record(self.scope) {
                self.emit(Instruction::SetVariableEnvironment);
            }
            instantiated.clear();
        }
        let variable_environment = self.scope;
        for declared in variable_declarations.iter().flat_map(|declaration| declaration.bound_names()) {
            if instantiated.insert(declared.name.clone()) {
                let is_function = function_names.contains(&declared.name);
                let copies_parameter = parameter_bindings.contains(&declared.name) && !is_function;
                self.create_mutable_binding(
                    &declared,
                    if is_function { BindingKind::Function } else { BindingKind::Var },
                );
                self.initialize_binding_with(&declared.name, |this, to| {
                    if copies_parameter {
                        this.get_binding_value(environment, &declared.name, to)
                    } else {
                        this.load_undefined(to)
                    }
                });
            }
        }

        // Step 32.a.
        for (declared, function) in block_functions {
            if declared.name != arguments && instantiated.insert(declared.name.clone()) {
                self.create_variable(declared, BindingKind::BlockFunctionVar);
            }
            self.body.block_functions.insert(function.span.start, 0);
        }

        // Steps 31 to 33. A direct eval tells a `let` from a `var` by which record it is in.
        if has_parameter_expressions {
            self.enter_environment();
        }
        if !strict {
            self.at(span.start).new_declarative_environment(Purpose::BodyLexicals, span);
            self.enter_environment();
        }

        // Steps 34 to 37.
        for declaration in lexical_declarations {
            declaration.bound_names().iter().for_each(|declared| self.create_lexical_binding(declared, declaration));
        }
        for (declared, function) in functions {
            self.set_function_binding(variable_environment, &declared.name, function);
        }
        self.leave_operation(|_| Part::word("unused"));
        self.report_replaced_functions(&variable_declarations);
    }

    /// A function declaration that a later one replaces is never instantiated, but a report still lists what is in it.
    pub(super) fn report_replaced_functions(&mut self, declarations: &[Declaration<'_>]) {
        let mut seen = Names::default();
        for declaration in if self.analysis.is_for_report { declarations } else { &[] }.iter().rev() {
            if let Declaration::Function(function @ Function { name: Some(declared), .. }) = declaration
                && !seen.insert(declared.name.clone())
            {
                self.declared_function_code(function);
            }
        }
    }

    /// Creates a binding that starts as undefined.
    pub(super) fn create_variable(&mut self, declared: &Identifier, kind: BindingKind) {
        self.create_mutable_binding(declared, kind);
        self.initialize_binding_with(&declared.name, Self::load_undefined);
    }

    fn create_parameter_bindings(&mut self, formals: &Parameters, has_duplicates: bool) {
        let mut declared_already = Names::default();
        let targets = formals.elements.iter().map(|element| &element.target).zip((FIRST_ARGUMENT..=u16::MAX).map(Some));
        for (target, argument) in targets.chain(formals.rest.iter().map(|rest| (&rest.target, None))) {
            for declared in target.bound_names() {
                if !has_duplicates {
                    self.create_parameter_binding(
                        &declared,
                        argument.filter(|_| matches!(target, Pattern::Identifier(_))),
                    );
                } else if declared_already.insert(declared.name.clone()) {
                    self.create_variable(&declared, BindingKind::Parameter);
                }
            }
        }
    }

    /// Step 22.
    fn bind_arguments_object(&mut self, parameter_names: &[Identifier], is_mapped: bool) {
        let declared = Identifier { span: Span { start: self.offset, end: self.offset }, name: name!("arguments") };
        self.analysis[self.scope].has_mapped_arguments = is_mapped;
        shortcut!(compiling::omit_unused_arguments(self));
        let mut seen = Names::default();
        let mut mapped: Vec<_> =
            parameter_names.iter().rev().map(|it| seen.insert(it.name.clone()).then(|| it.name.clone())).collect();
        mapped.reverse();
        self.body.code.entry.keeps_arguments = true;
        self.body.code.entry.mapped_parameters = is_mapped.then(|| Vec::into_boxed_slice(mapped));
        match self.body.strict {
            Strictness::Strict => self.create_immutable_binding(&declared, BindingKind::Arguments, Strictness::Sloppy),
            Strictness::Sloppy => self.create_mutable_binding(&declared, BindingKind::Arguments),
        }
        self.initialize_binding_with(&declared.name, |this, to| this.emit(Instruction::CreateArgumentsObject { to }));
    }

    /// IteratorBindingInitialization of the formals. No program can see the list's iterator, so there is none.
    fn bind_parameters(&mut self, formals: &Parameters, binder: Binder) {
        for (element, argument) in formals.elements.iter().zip(FIRST_ARGUMENT..=u16::MAX) {
            self.bind_element(Form::Parameter(argument - FIRST_ARGUMENT), element.span, element, binder, |_, _| {
                argument
            });
        }
        if let Some(rest) = &formals.rest {
            self.body.code.entry.keeps_arguments = true;
            self.bind_rest(rest, binder, |this, to| {
                this.emit(Instruction::CreateRestArray { to, start: Count(this.body.code.entry.parameter_count) });
                to
            });
        }
    }
}
