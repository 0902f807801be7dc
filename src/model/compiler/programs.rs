//! Scripts, modules and eval code (clause 16 and 19.2.1).

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Compiler;
use super::analysis::ScopeKind;
use super::function_instantiation::functions_to_initialize;
use super::functions::Naming;
use crate::ground::syntax::semantics::{self, Declaration};
use crate::ground::syntax::tree::{
    Element, Export, Function, FunctionKind, Identifier, Imported, Parameters, Pattern, Program, Statement,
    StatementKind,
};
use crate::model::bytecode::{Code, DeclaredName, Instruction, Role};
use crate::model::compiler::vocabulary::{Access, BindingKind};
use crate::model::environment::{BindingFlags, Strictness};
use crate::model::events::Op;
use crate::model::types::name;

impl Compiler<'_> {
    pub(super) fn program(&mut self, program: &Program, role: Role) -> Rc<Code> {
        let code =
            Code::new(self.source.clone(), program.span, name!(""), role, FunctionKind::Normal, program.strict.into());
        self.compile_body(code, |this| {
            this.open_scope(if role == Role::Eval { ScopeKind::Eval } else { ScopeKind::Global }, program.span);
            let result = this.temporary();
            if role == Role::Module {
                this.initialize_environment(program);
            } else {
                this.body.completion = Some(result);
                this.list_top_level_declarations(&program.body);
            }
            this.load_undefined(result);
            this.at(program.span.start).emit_for_observers(Instruction::Announce { op: Op::BeginExecution });
            this.statement_list(&program.body);
            this.emit(Instruction::Return { value: result });
        })
    }

    /// The function's name is not bound inside it, as it would be in an expression.
    pub(super) fn dynamic_function(&mut self, function: &Function) -> Rc<Code> {
        self.open_scope(ScopeKind::Global, function.span);
        self.function_code(function, function.span, name!("anonymous"), Role::Function)
    }

    /// The function that Node makes of a file. Its parameters have no text, so every position is the file's own.
    pub(super) fn commonjs(&mut self, program: &Program) -> Rc<Code> {
        let element = |it: Identifier| Element { span: it.span, target: Pattern::Identifier(it), initializer: None };
        let parameters = Parameters { elements: program.commonjs_parameters().map(element).into(), rest: None };
        let (source, strict) = (self.source.clone(), program.strict.into());
        let mut code = Code::new(source, program.span, name!(""), Role::Function, FunctionKind::Normal, strict);
        (code.length, code.wraps_file) = (parameters.elements.len() as u32, true);
        self.open_scope(ScopeKind::Global, program.span);
        self.callable_code(code, |this| this.evaluate_function_body(&parameters, &program.body))
    }

    /// Gathers what GlobalDeclarationInstantiation or EvalDeclarationInstantiation will bind.
    fn list_top_level_declarations(&mut self, body: &[Statement]) {
        for declaration in semantics::top_level_lexically_scoped_declarations(body) {
            for declared in declaration.bound_names() {
                let listed = self.top_level_name(&declared, declaration);
                self.body.code.declarations.lexical.push((listed, declaration.is_constant()));
            }
        }
        let variable_declarations = semantics::top_level_var_scoped_declarations(body);
        let functions = functions_to_initialize(&variable_declarations);
        let mut listed_names: FxHashSet<_> = functions.iter().map(|(declared, _)| declared.name.clone()).collect();
        for &declaration in &variable_declarations {
            for declared in declaration.bound_names() {
                let listed = self.top_level_name(&declared, declaration);
                self.note_initialized(&declared.name);
                if listed_names.insert(declared.name) {
                    self.body.code.declarations.variables.push(listed);
                }
            }
        }
        for (declared, function) in functions {
            let code = self.declared_function_code(function);
            let entry =
                (DeclaredName { name: declared.name.clone(), offset: function.span.start }, self.add_function(code));
            self.body.code.declarations.functions.push(entry);
        }
        self.report_replaced_functions(&variable_declarations);
        if self.body.strict == Strictness::Sloppy {
            for function in semantics::block_level_functions(body) {
                // A run cannot count on this var, which an earlier script's `let` prevents.
                if let Some(declared) = function.name.as_ref().filter(|_| self.analysis.is_for_report) {
                    self.declare(declared, BindingKind::BlockFunctionVar, BindingFlags::MUTABLE);
                }
                let names = &mut self.body.code.declarations.block_functions;
                self.body.block_functions.insert(function.span.start, names.len() as u32);
                names.extend(
                    function.name.iter().map(|own| DeclaredName { name: own.name.clone(), offset: own.span.start }),
                );
            }
        }
    }

    fn top_level_name(&mut self, declared: &Identifier, declaration: Declaration<'_>) -> DeclaredName {
        let flags = if declaration.is_constant() { BindingFlags::STRICT } else { BindingFlags::MUTABLE };
        self.declare(declared, BindingKind::of(declaration), flags);
        DeclaredName { name: declared.name.clone(), offset: declared.span.start }
    }

    /// InitializeEnvironment from step 18. The imports, which linking binds, take the record's first slots.
    ///
    /// <https://tc39.es/ecma262/#sec-source-text-module-record-initialize-environment>
    #[doc(alias = "InitializeEnvironment")]
    fn initialize_environment(&mut self, program: &Program) {
        self.body.variable_scope = self.open_scope(ScopeKind::Module, program.span);
        for statement in &program.body {
            if let StatementKind::Import(import) = &statement.kind {
                for specifier in &import.specifiers {
                    let is_namespace = matches!(specifier.imported, Imported::Namespace);
                    let kind = if is_namespace { BindingKind::NamespaceImport } else { BindingKind::Import };
                    self.declare(&specifier.local, kind, BindingFlags::INDIRECT | BindingFlags::STRICT);
                }
            }
        }
        self.emit_for_observers(Instruction::Announce { op: Op::InitializeEnvironment });
        let mut declared_names = FxHashSet::default();
        for declared in semantics::var_scoped_declarations(&program.body).iter().flat_map(|it| it.bound_names()) {
            if declared_names.insert(declared.name.clone()) {
                self.create_variable(&declared, BindingKind::Var);
            }
        }
        for declaration in semantics::lexically_scoped_declarations(&program.body) {
            for declared in declaration.bound_names() {
                self.create_lexical_binding(&declared, declaration);
                if let Declaration::Function(function) = declaration {
                    self.initialize_binding_with(&declared.name, |this, to| {
                        this.instantiate_function_object(function, to)
                    });
                }
            }
        }
        self.at(program.span.start).emit(Instruction::SuspendModule);
    }

    /// <https://tc39.es/ecma262/#sec-exports-runtime-semantics-evaluation>
    pub(super) fn export_declaration(&mut self, export: &Export) {
        match export {
            Export::Declaration(declaration) => self.statement_kind(declaration, Vec::new()),
            Export::DefaultClass(class) => self.binding_class_declaration_evaluation(class),
            Export::DefaultExpression(value) => self.initialize_binding_with(&name!("*default*"), |this, to| {
                this.initializer(
                    value,
                    value.is_anonymous_function_definition().then(|| Naming::Known(name!("default"))),
                    to,
                );
            }),
            Export::Named { specifiers, from: None } => {
                specifiers.iter().for_each(|it| self.report_use(&it.local.name, it.local.span, Access::Export))
            }
            Export::Named { .. } | Export::All { .. } | Export::DefaultFunction(_) => {}
        }
    }
}
