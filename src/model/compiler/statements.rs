//! Statements and declarations (clause 14), apart from loops.

use rustc_hash::FxHashSet;

use super::Compiler;
use super::analysis::{ScopeId, ScopeKind};
use super::announcing::operation;
use super::calls::calls_in_tail_position;
use super::control::{Control, Exit};
use super::emitter::append;
use super::functions::Naming;
use super::patterns::Binder;
use crate::ground::native_stack::with_room;
use crate::ground::syntax::semantics::{Declaration, lexically_scoped_declarations};
use crate::ground::syntax::tree::{
    AssignmentOperator, Block, Element, Export, Expression, Function, FunctionKind, Span, Statement,
    StatementKind as Kind, VariableKind, Variables,
};
use crate::model::bytecode::{Instruction, Number, Part, Register, Role, StatementIndex, StatementSite};
use crate::model::compiler::vocabulary::Purpose;
use crate::model::environment::Strictness;
use crate::model::events::{Form, Op};
use crate::model::operations::DisposeKind;
use crate::model::types::Name;

/// <https://tc39.es/ecma262/#sec-static-semantics-isawaitusingdeclaration>
pub(super) fn dispose_kind(variables: &Variables) -> Option<DisposeKind> {
    match variables.kind {
        VariableKind::Using => Some(DisposeKind::Sync),
        VariableKind::AwaitUsing => Some(DisposeKind::Async),
        VariableKind::Var | VariableKind::Let | VariableKind::Const => None,
    }
}

fn is_idle(statement: &Statement) -> bool {
    match &statement.kind {
        Kind::Export(export) => match &**export {
            Export::Declaration(declaration) => is_idle(declaration),
            Export::DefaultClass(_) | Export::DefaultExpression(_) => false,
            Export::Named { .. } | Export::All { .. } | Export::DefaultFunction(_) => true,
        },
        kind => matches!(kind, Kind::Block(_) | Kind::Empty | Kind::Import(_) | Kind::Function(_)),
    }
}

impl Compiler<'_> {
    /// From the first `using` declaration on, the statements run under DisposeResources.
    pub(super) fn statement_list(&mut self, statements: &[Statement]) {
        if self.analysis.is_for_report {
            self.analysis[self.scope].note_quiet_start(statements);
        }
        let kind_of =
            |statement: &Statement| if let Kind::Variables(it) = &statement.kind { dispose_kind(it) } else { None };
        let first_using = statements.iter().position(|statement| kind_of(statement).is_some());
        let (plain, guarded) = statements.split_at(first_using.unwrap_or(statements.len()));
        plain.iter().for_each(|statement| self.statement(statement));
        let kind = guarded.iter().filter_map(kind_of).max_by_key(|&kind| kind == DisposeKind::Async);
        self.disposing_afterwards(kind, |this| guarded.iter().for_each(|statement| this.statement(statement)));
    }

    pub(super) fn statement(&mut self, statement: &Statement) {
        self.labelled_evaluation(statement, Vec::new());
    }

    /// <https://tc39.es/ecma262/#sec-runtime-semantics-labelledevaluation>
    /// <https://tc39.es/ecma262/#sec-statement-semantics-runtime-semantics-evaluation>
    #[doc(alias = "LabelledEvaluation")]
    fn labelled_evaluation(&mut self, statement: &Statement, labels: Vec<Name>) {
        if self.may_go_on() {
            self.begin_statement(statement);
            with_room(|| self.with_temporaries(|this| this.statement_kind(statement, labels)));
        }
    }

    fn begin_statement(&mut self, statement: &Statement) {
        self.at(statement.span.start);
        let is_loop =
            matches!(statement.kind, Kind::DoWhile { .. } | Kind::While { .. } | Kind::For(_) | Kind::ForInOf(_));
        let site = StatementSite {
            production: statement.production_name(),
            span: statement.span,
            is_idle: is_idle(statement),
            is_loop,
            is_turn: std::mem::take(&mut self.body.is_turn_next),
        };
        if self.is_first_pass() {
            let index = append(&mut self.body.code.statements, site);
            self.emit(Instruction::Statement { statement: StatementIndex(index), free: self.mark().register });
        } else if self.is_observed && is_loop {
            let index = append(&mut self.body.code.statements, site);
            self.emit(Instruction::BeginLoop { statement: StatementIndex(index) });
        } else if self.is_observed {
            self.emit(Instruction::Progress);
        }
    }

    /// <https://tc39.es/ecma262/#sec-empty-statement-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-labelled-statements-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-throw-statement-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-debugger-statement-runtime-semantics-evaluation>
    pub(super) fn statement_kind(&mut self, statement: &Statement, mut labels: Vec<Name>) {
        match &statement.kind {
            Kind::Block(block) => self.block(block),
            Kind::Variables(variables) => self.variables(variables),
            Kind::Function(function) => self.function_declaration(function),
            Kind::Class(class) => self.binding_class_declaration_evaluation(class),
            Kind::Empty | Kind::Debugger | Kind::Import(_) => {}
            Kind::Expression(expression) => self.expression_statement(expression),
            Kind::If { .. } => self.if_statement(statement),
            Kind::DoWhile { body, test } => self.breakable(|this| this.do_while_loop(body, test, labels)),
            Kind::While { test, body } => self.breakable(|this| this.while_loop(test, body, labels)),
            Kind::For(parts) => self.breakable(|this| this.for_loop(parts, statement.span, labels)),
            Kind::ForInOf(parts) => self.breakable(|this| this.for_in_of_loop(parts, statement.span, labels)),
            Kind::Switch(switch) => self.breakable(|this| this.switch_statement(switch)),
            Kind::Continue(label) => self.continue_statement(label.as_ref().map(|label| &label.name)),
            Kind::Break(label) => self.break_statement(label.as_ref().map(|label| &label.name)),
            Kind::Return(value) => self.return_statement(Form::Return, statement.span, value.as_ref()),
            Kind::With { object, body } => self.with_statement(object, body),
            Kind::Labelled { label, body } => {
                let target = self.new_label();
                labels.push(label.name.clone());
                let control = Control::Break { labels: vec![label.name.clone()], takes_bare: false, target };
                self.within(control, |this| this.labelled_evaluation(body, labels));
                self.place(target);
            }
            Kind::Throw(value) => {
                let value = self.operand(value, 0);
                self.at(statement.span.start).emit(Instruction::Throw { value });
            }
            Kind::Try(parts) => self.try_statement(parts),
            Kind::Export(export) => self.export_declaration(export),
        }
    }

    /// Starts a statement whose value is undefined unless a statement inside it has one.
    pub(super) fn reset_completion(&mut self) {
        if let Some(completion) = self.body.completion {
            self.load_undefined(completion);
        }
    }

    fn breakable(&mut self, compile: impl FnOnce(&mut Self)) {
        let target = self.new_label();
        self.reset_completion();
        self.within(Control::Break { labels: Vec::new(), takes_bare: true, target }, compile);
        self.place(target);
    }

    /// <https://tc39.es/ecma262/#sec-expression-statement-runtime-semantics-evaluation>
    fn expression_statement(&mut self, expression: &Expression) {
        match self.body.completion {
            // If the expression throws, whatever catches that replaces the value.
            Some(completion) => self.expression(expression, completion),
            None => self.effect(expression),
        }
    }

    /// <https://tc39.es/ecma262/#sec-block-runtime-semantics-evaluation>
    pub(super) fn block(&mut self, block: &Block) {
        if !block.body.is_empty() {
            self.in_block(block.span, &lexically_scoped_declarations(&block.body), |this| {
                this.statement_list(&block.body)
            });
        }
    }

    pub(super) fn in_block(&mut self, span: Span, declarations: &[Declaration<'_>], compile: impl FnOnce(&mut Self)) {
        self.with_temporaries(|this| {
            let scope = this.at(span.start).new_declarative_environment(Purpose::Block, span);
            this.block_declaration_instantiation(span, declarations, scope);
            this.at(span.start).enter_environment();
            compile(this);
            this.at(span.end.saturating_sub(1)).leave_environment();
        });
    }

    fn block_declaration_instantiation(&mut self, code: Span, declarations: &[Declaration<'_>], environment: ScopeId) {
        self.enter_operation(operation("BlockDeclarationInstantiation", "sec-blockdeclarationinstantiation"), |_| {
            vec![Part::Source(code), Part::Environment]
        });
        self.emit_for_observers(Instruction::Announce { op: Op::BlockDeclarationInstantiation });
        let mut bound = FxHashSet::default();
        for declaration in declarations {
            for declared in declaration.bound_names() {
                // Sloppy code may declare a function twice in one block.
                let is_new = bound.insert(declared.name.clone());
                if is_new {
                    self.create_lexical_binding(&declared, *declaration);
                }
                match declaration {
                    Declaration::Function(function) if is_new => {
                        self.initialize_binding_with(&declared.name, |this, to| {
                            this.instantiate_function_object(function, to)
                        });
                    }
                    Declaration::Function(function) => self.set_function_binding(environment, &declared.name, function),
                    _ => {}
                }
            }
        }
        self.leave_operation(|_| Part::word("unused"));
    }

    /// <https://tc39.es/ecma262/#sec-let-and-const-declarations-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-variable-statement-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-bindingevaluation>
    #[doc(alias = "BindingEvaluation")]
    pub(super) fn variables(&mut self, variables: &Variables) {
        for declarator in &variables.declarators {
            self.piece(Form::Declarator, declarator.span, |this| this.declarator(variables, declarator));
        }
    }

    fn declarator(&mut self, variables: &Variables, declarator: &Element) {
        let (target, initializer) = (&declarator.target, declarator.initializer.as_ref());
        if variables.kind == VariableKind::Var {
            initializer.inspect(|value| {
                self.with_temporaries(|this| this.assignment(AssignmentOperator::Assign, target, value, None))
            });
            return;
        }
        self.bind_from(initializer, target, None, Binder::Initialize, |this, to| {
            match initializer {
                Some(value) => this.initializer(value, Naming::after(target, value), to),
                None => this.load_undefined(to),
            }
            dispose_kind(variables).inspect(|&kind| {
                this.at(declarator.span.start).emit(Instruction::AddDisposableResource { value: to, kind })
            });
            to
        });
    }

    /// A declaration has done its work by now, unless Annex B also makes it a `var`.
    ///
    /// <https://tc39.es/ecma262/#sec-function-definitions-runtime-semantics-evaluation>
    fn function_declaration(&mut self, function: &Function) {
        let (Some(&index), Some(declared)) = (self.body.block_functions.get(&function.span.start), &function.name)
        else {
            return;
        };
        let value = self.temporary();
        self.get_binding_value(self.scope, &declared.name, value);
        match self.body.variable_scope {
            ScopeId::ROOT => self.emit(Instruction::SetHoistedFunction { index: Number(index), value }),
            scope => self.set_mutable_binding(scope, &declared.name, value),
        }
    }

    /// <https://tc39.es/ecma262/#sec-if-statement-runtime-semantics-evaluation>
    fn if_statement(&mut self, statement: &Statement) {
        let end = self.new_label();
        for (index, arm) in statement.arms().enumerate() {
            let Kind::If { test, consequent, alternate } = &arm.kind else {
                self.branch(arm);
                break;
            };
            if index > 0 {
                self.begin_statement(arm);
            }
            let otherwise = self.new_label();
            self.reset_completion();
            self.jump_if(test, false, otherwise);
            self.branch(consequent);
            if alternate.is_some() {
                self.jump(end);
            }
            self.place(otherwise);
        }
        self.place(end);
    }

    /// <https://tc39.es/ecma262/#sec-functiondeclarations-in-ifstatement-statement-clauses>
    fn branch(&mut self, statement: &Statement) {
        match &statement.kind {
            Kind::Function(function) => {
                self.in_block(statement.span, &[Declaration::Function(function)], |this| this.statement(statement))
            }
            _ => self.statement(statement),
        }
    }

    /// <https://tc39.es/ecma262/#sec-return-statement-runtime-semantics-evaluation>
    /// <https://tc39.es/ecma262/#sec-isintailposition>
    #[doc(alias = "IsInTailPosition")]
    pub(super) fn return_statement(&mut self, form: Form, span: Span, expression: Option<&Expression>) {
        let start = self.offset;
        let value = self.piece(form, span, |this| this.value_to_return(expression));
        self.at(start).exit(Exit::Return(value));
    }

    fn value_to_return(&mut self, expression: Option<&Expression>) -> Register {
        let (start, code) = (self.offset, &self.body.code);
        let is_ordinary =
            code.kind == FunctionKind::Normal && matches!(code.role, Role::Function | Role::Arrow | Role::Method);
        match expression {
            Some(expression) if code.kind == FunctionKind::AsyncGenerator => {
                let value = self.value(expression);
                self.at(start).emit(Instruction::Await { to: value, value });
                value
            }
            Some(expression) => {
                if is_ordinary && self.body.strict == Strictness::Strict && self.nothing_is_pending() {
                    self.body.tail_calls = calls_in_tail_position(expression);
                }
                self.operand(expression, 0)
            }
            None => {
                let value = self.temporary();
                self.load_undefined(value);
                value
            }
        }
    }

    /// <https://tc39.es/ecma262/#sec-with-statement-runtime-semantics-evaluation>
    fn with_statement(&mut self, object: &Expression, body: &Statement) {
        let value = self.operand(object, 0);
        self.reset_completion();
        self.at(object.span.start).emit(Instruction::NewObjectEnvironment { object: value });
        self.open_scope(ScopeKind::With, body.span);
        self.note_entered();
        self.statement(body);
        self.leave_environment();
    }
}
