//! Function definitions (15.1 to 15.9): making the object, and evaluating the body when it is called.

use std::rc::Rc;

use super::Compiler;
use super::analysis::ScopeId;
use super::emitter::append;
use crate::ground::syntax::tree::{
    Expression, ExpressionKind, Function, FunctionBody, FunctionKind, Method, MethodKind, Parameters, Pattern, Span,
    Statement,
};
use crate::model::bytecode::{Code, FIRST_ARGUMENT, FunctionIndex, Instruction, Mentions, Register, Role};
use crate::model::compiler::vocabulary::{BindingKind, Purpose};
use crate::model::environment::Strictness;
use crate::model::events::{Form, Op};
use crate::model::types::{JsString, Name, name};

/// The name that an anonymous function or class gets from where it stands.
#[derive(Clone)]
pub(crate) enum Naming {
    Known(Name),
    /// After the property key in this register.
    Computed(Register),
}

impl Naming {
    /// The name that `value` takes from being assigned to `target`, if it takes one.
    ///
    /// <https://tc39.es/ecma262/#sec-static-semantics-isidentifierref>
    pub(crate) fn after(target: &Pattern, value: &Expression) -> Option<Naming> {
        let Pattern::Identifier(identifier) = target else { return None };
        value.is_anonymous_function_definition().then(|| Naming::Known(identifier.name.clone()))
    }

    pub(super) fn known_name(&self) -> Name {
        if let Naming::Known(name) = self { name.clone() } else { name!("") }
    }

    pub(super) fn computed_key(&self) -> Option<Register> {
        if let Naming::Computed(key) = self { Some(*key) } else { None }
    }
}

impl Compiler<'_> {
    pub(crate) fn initializer(&mut self, value: &Expression, naming: Option<Naming>, to: Register) {
        match naming {
            Some(naming) => self.named_evaluation(value, naming, to),
            None => self.expression(value, to),
        }
    }

    /// A function or class that has a name of its own keeps it.
    ///
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-namedevaluation>
    #[doc(alias = "NamedEvaluation")]
    pub(super) fn named_evaluation(&mut self, value: &Expression, naming: Naming, to: Register) {
        self.begin_reference(value);
        self.with_temporaries(|this| match &value.without_parentheses().kind {
            ExpressionKind::Function(function) => this.instantiate_function_expression(function, &naming, to),
            ExpressionKind::Class(class) => this.class_definition_evaluation(class, naming, to),
            _ => this.expression(value, to),
        });
        self.announce_value(value, to);
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-instantiateordinaryfunctionexpression>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-instantiatearrowfunctionexpression>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-instantiategeneratorfunctionexpression>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-instantiateasyncgeneratorfunctionexpression>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-instantiateasyncfunctionexpression>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-instantiateasyncarrowfunctionexpression>
    /// <https://tc39.es/ecma262/#sec-arrow-function-definitions-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-asyncgenerator-definitions-evaluation>
    /// <https://tc39.es/ecma262/#sec-async-function-definitions-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-async-arrow-function-definitions-runtime-semantics-evaluation>
    #[doc(alias = "InstantiateOrdinaryFunctionExpression")]
    pub(super) fn instantiate_function_expression(&mut self, function: &Function, naming: &Naming, to: Register) {
        self.at(function.span.start);
        let Some(own) = &function.name else {
            let role = if function.is_arrow { Role::Arrow } else { Role::Function };
            let code = self.function_code(function, function.span, naming.known_name(), role);
            let function = self.add_function(code);
            return self.emit(Instruction::InstantiateFunction { to, function, key: naming.computed_key() });
        };
        self.new_declarative_environment(Purpose::FunctionName, function.span);
        self.create_immutable_binding(own, BindingKind::FunctionName, Strictness::Sloppy);
        self.instantiate_function_object(function, to);
        self.initialize_binding(&own.name, to);
        self.forget_environment();
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-instantiatefunctionobject>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-instantiateordinaryfunctionobject>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-instantiategeneratorfunctionobject>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-instantiateasyncgeneratorfunctionobject>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-instantiateasyncfunctionobject>
    #[doc(alias = "InstantiateFunctionObject")]
    pub(super) fn instantiate_function_object(&mut self, function: &Function, to: Register) {
        let code = self.declared_function_code(function);
        self.at(function.span.start).create_function(code, to);
    }

    pub(super) fn declared_function_code(&mut self, function: &Function) -> Rc<Code> {
        let name = function.name.as_ref().map_or_else(|| name!("default"), |own| own.name.clone());
        self.function_code(function, function.span, name, Role::Function)
    }

    /// Instantiates a declared function, and stores it with SetMutableBinding.
    pub(super) fn set_function_binding(&mut self, scope: ScopeId, name: &Name, function: &Function) {
        self.with_temporaries(|this| {
            let value = this.temporary();
            this.instantiate_function_object(function, value);
            this.set_mutable_binding(scope, name, value);
        });
    }

    /// Evaluates a method's key into a new register, and compiles its function. One instruction does the rest.
    ///
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-definemethod>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-methoddefinitionevaluation>
    #[doc(alias = "DefineMethod", alias = "MethodDefinitionEvaluation")]
    pub(super) fn method_parts(&mut self, method: &Method) -> (Register, FunctionIndex) {
        let key = self.temporary();
        self.at(method.span.start).property_key(&method.key, key);
        let prefixed =
            Compiler::written_name(&method.key).and_then(|name| JsString::from(name_prefix(method.kind)).concat(&name));
        let name = prefixed.map_or_else(|| name!(""), |name| (&name).into());
        let code = self.function_code(&method.function, method.span, name, Role::Method);
        (key, self.at(method.span.start).add_function(code))
    }

    pub(super) fn add_function(&mut self, code: Rc<Code>) -> FunctionIndex {
        FunctionIndex(append(&mut self.body.code.functions, code))
    }

    pub(super) fn create_function(&mut self, code: Rc<Code>, to: Register) {
        let function = self.add_function(code);
        self.emit(Instruction::InstantiateFunction { to, function, key: None });
    }

    /// Compiles code that runs in a Function Environment Record of its own.
    pub(super) fn callable_code(&mut self, code: Code, compile: impl FnOnce(&mut Self)) -> Rc<Code> {
        let outer = self.scope;
        let code = self.compile_body(code, |this| {
            this.open_function_scope();
            // Events show the whole list.
            this.body.code.entry.keeps_arguments = this.announces_operations;
            let own = this.scope;
            compile(this);
            let scope = &this.analysis[own];
            this.body.code.mentions = Mentions {
                this: scope.uses_this || scope.shares_this,
                arguments: scope.names_arguments || scope.is_seen_by_eval,
            };
        });
        self.scope = outer;
        code
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-evaluatebody>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-evaluateconcisebody>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-evaluateasyncconcisebody>
    #[doc(alias = "EvaluateBody")]
    pub(super) fn function_code(&mut self, function: &Function, span: Span, name: Name, role: Role) -> Rc<Code> {
        let mut code = Code::new(self.source.clone(), span, name, role, function.kind, function.strict.into());
        code.length = function.parameters.expected_argument_count() as u32;
        self.callable_code(code, |this| match &function.body {
            FunctionBody::Block(block) => this.evaluate_function_body(&function.parameters, &block.body),
            FunctionBody::Expression(expression) => {
                this.begin_body(&function.parameters, &[]);
                this.at(expression.span.start).return_statement(Form::Return, expression.span, Some(expression));
            }
        })
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-evaluatefunctionbody>
    #[doc(alias = "EvaluateFunctionBody")]
    pub(super) fn evaluate_function_body(&mut self, parameters: &Parameters, statements: &[Statement]) {
        self.begin_body(parameters, statements);
        self.statement_list(statements);
        let end = self.body.code.span.end;
        let closing_brace = Span { start: end.saturating_sub(1), end };
        self.at(closing_brace.start).return_statement(Form::End, closing_brace, None);
    }

    /// The arguments arrive in the first registers.
    pub(super) fn reserve_parameters(&mut self, count: usize) {
        self.temporaries(count);
        self.body.code.entry.parameter_count = self.mark().register - FIRST_ARGUMENT;
    }

    /// What each kind of function does before its first statement.
    ///
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-evaluategeneratorbody>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-evaluateasyncgeneratorbody>
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-evaluateasyncfunctionbody>
    #[doc(alias = "EvaluateGeneratorBody", alias = "EvaluateAsyncGeneratorBody", alias = "EvaluateAsyncFunctionBody")]
    fn begin_body(&mut self, parameters: &Parameters, statements: &[Statement]) {
        self.reserve_parameters(parameters.elements.len());
        let capability = (self.body.code.kind == FunctionKind::Async).then(|| self.temporaries(3));
        capability.inspect(|&capability| self.emit(Instruction::NewPromiseCapability { capability }));
        let start = self.position();
        self.function_declaration_instantiation(parameters, statements);
        self.at(self.body.code.span.start).emit_for_observers(Instruction::Announce { op: Op::BeginExecution });
        if let Some(capability) = capability {
            let (reason, on_throw, instantiated) = (self.temporary(), self.new_label(), self.new_label());
            self.add_handler(start, 0, on_throw, reason);
            self.jump(instantiated);
            self.place(on_throw);
            self.emit(Instruction::ReturnRejectedPromise { capability, reason });
            self.place(instantiated);
            self.emit(Instruction::AsyncFunctionStart { capability });
        } else if self.body.code.kind != FunctionKind::Normal {
            self.emit(Instruction::GeneratorStart);
        }
    }
}

/// What comes before the key in a method's name.
pub(crate) fn name_prefix(kind: MethodKind) -> &'static str {
    match kind {
        MethodKind::Method => "",
        MethodKind::Getter => "get ",
        MethodKind::Setter => "set ",
    }
}
