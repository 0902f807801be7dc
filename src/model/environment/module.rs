//! Module Environment Records (9.1.1.5).

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{BindingFault, BindingFlags, DeclarativeRecord, Strictness};
use crate::ground::heap::traced;
use crate::model::events::{Detail, Event, Op, method, operation, spec};
use crate::model::execution::Agent;
use crate::model::modules::Module;
use crate::model::types::{Completion, Name, Value};

/// The outermost record of a module: a declarative record that can also see other modules' bindings.
///
/// <https://tc39.es/ecma262/#sec-module-environment-records>
pub struct ModuleRecord {
    /// The bindings, with the methods that this record inherits.
    pub declarative: DeclarativeRecord,
    imports: RefCell<FxHashMap<Name, Indirection>>,
}
traced!(ModuleRecord { declarative, imports });

struct Indirection {
    module: Module,
    name: Name,
}
traced!(Indirection { module });

impl ModuleRecord {
    pub(super) fn new(agent: &Agent) -> Self {
        ModuleRecord { declarative: DeclarativeRecord::new(agent), imports: RefCell::default() }
    }

    /// The module and the binding in it that `name` stands for, if `name` is an indirect binding.
    pub fn import_target(&self, name: &Name) -> Option<(Module, Name)> {
        self.imports.borrow().get(name).map(|target| (target.module.clone(), target.name.clone()))
    }

    /// Reads a binding. An import is read from its module each time, which is what makes it live.
    #[spec(method, "GetBindingValue", "sec-module-environment-records-getbindingvalue-n-s")]
    pub fn get_binding_value(&self, agent: &mut Agent, name: &Name, strict: Strictness) -> Completion<Value> {
        const CLAUSE: &str = "sec-module-environment-records-getbindingvalue-n-s";
        let Some((module, target_name)) = self.import_target(name) else {
            return self.declarative.get_binding_value(agent, name, strict);
        };
        let target = module.environment().ok_or_else(|| agent.binding_error(BindingFault::Uninitialized, name))?;
        let value = target.get_binding_value(agent, &target_name, Strictness::Strict)?;
        agent.emit(|| {
            Event::new(Op::GetBindingValue, CLAUSE).environment(self.declarative.id()).name(name).value(&value)
        });
        Ok(value)
    }

    /// Always.
    ///
    /// <https://tc39.es/ecma262/#sec-module-environment-records-hasthisbinding>
    #[doc(alias = "HasThisBinding")]
    pub fn has_this_binding(&self) -> bool {
        true
    }

    /// The `this` of a module, which is `undefined`.
    #[spec(method, "GetThisBinding", "sec-module-environment-records-getthisbinding")]
    pub fn get_this_binding(&self, agent: &Agent) -> Value {
        const CLAUSE: &str = "sec-module-environment-records-getthisbinding";
        agent
            .emit(|| Event::new(Op::GetThisBinding, CLAUSE).environment(self.declarative.id()).value(Value::UNDEFINED));
        Value::Undefined
    }

    /// Adds an immutable, indirect binding for `target_name` in `target_module`.
    #[spec(operation, "CreateImportBinding", "sec-createimportbinding")]
    pub fn create_import_binding(&self, agent: &Agent, name: &Name, target_module: Module, target_name: Name) {
        self.declarative.create(name, BindingFlags::INDIRECT | BindingFlags::STRICT);
        self.imports
            .borrow_mut()
            .insert(name.clone(), Indirection { module: target_module.clone(), name: target_name.clone() });
        agent.emit(|| {
            Event::new(Op::CreateImportBinding, "sec-createimportbinding")
                .environment(self.declarative.id())
                .name(name)
                .detail(Detail::Import(&target_module, &target_name))
        });
    }
}
