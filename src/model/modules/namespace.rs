//! Module namespace exotic objects (10.4.6).

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Module;
use super::entries::ImportName;
use super::exports::{Resolution, ResolveSet, ResolvedBinding};
use crate::ground::heap::{Trace, Tracer};
use crate::model::door::shortcut;
use crate::model::environment::{BindingFault, Strictness};
use crate::model::events::{method, operation, spec};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::{
    ordinary_define_own_property, ordinary_delete, ordinary_get, ordinary_get_own_property, ordinary_has_property,
    ordinary_own_property_keys, set_immutable_prototype,
};
use crate::model::objects::{Exotic, Flags, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::operations::{is_accessor_descriptor, make_basic_object, same_value};
use crate::model::types::{Attributes, Completion, Name, Property, PropertyDescriptor, PropertyKey, Value, WellKnown};
use rustc_hash::FxHashSet;

/// <https://tc39.es/ecma262/#sec-module-namespace-objects>
pub(crate) struct Namespace {
    module: Module,
    /// \[\[Exports]], each with the answer of ResolveExport, which never changes.
    exports: IndexMap<PropertyKey, ResolvedBinding, FxBuildHasher>,
}

impl Trace for Namespace {
    fn trace(&self, tracer: &mut Tracer) {
        self.module.trace(tracer);
        self.exports.values().for_each(|binding| binding.module.trace(tracer));
    }
}

type Exports = Vec<(Name, ResolvedBinding)>;

impl Module {
    #[spec(operation, "GetModuleNamespace", "sec-getmodulenamespace")]
    pub(crate) fn get_module_namespace(&self, agent: &Agent) -> Completion<Object> {
        if let Some(namespace) = &*self.0.namespace.borrow() {
            return Ok(namespace.clone());
        }
        module_namespace_create(agent, self, self.unambiguous_exports(agent)?)
    }

    /// Steps 3.a to 3.c.
    fn unambiguous_exports(&self, agent: &Agent) -> Completion<Exports> {
        let mut exports = Vec::new();
        for name in self.get_exported_names(agent, &mut FxHashSet::default())? {
            if let Resolution::Binding(binding) = self.resolve_export(agent, &name, &mut ResolveSet::default())? {
                exports.push((name, binding));
            }
        }
        Ok(exports)
    }

    fn namespace_or_stand_in(&self) -> Option<Object> {
        self.0.namespace.borrow().clone().or_else(|| self.0.stand_in.borrow().clone())
    }

    /// A new namespace that also has the exports of `other`, whose names must differ from this module's.
    pub(crate) fn namespace_joined_with(&self, agent: &Agent, other: &Module) -> Completion<Object> {
        let exports = [self.unambiguous_exports(agent)?, other.unambiguous_exports(agent)?].concat();
        prepare_stand_ins(agent, &exports)?;
        Ok(finish_namespace(Object::new(agent, None, Namespace::kind(self, exports))))
    }
}

#[spec(operation, "ModuleNamespaceCreate"(module, list(exports.iter().map(|(name, _)| name))), "sec-modulenamespacecreate")]
fn module_namespace_create(agent: &Agent, module: &Module, exports: Exports) -> Completion<Object> {
    prepare_stand_ins(agent, &exports)?;
    let namespace = finish_namespace(make_basic_object(agent, None, Namespace::kind(module, exports)));
    module.0.namespace.replace(Some(namespace.clone()));
    Ok(namespace)
}

/// The console can show an `export * as name` before the program has read it, and looking must not use up an id.
fn prepare_stand_ins(agent: &Agent, exports: &Exports) -> Completion<()> {
    let exported_whole = |exports: &Exports| -> Vec<Module> {
        let whole = exports.iter().filter(|(_, binding)| binding.binding_name == ImportName::Namespace);
        whole.map(|(_, binding)| binding.module.clone()).collect()
    };
    let mut unvisited = exported_whole(exports);
    while let Some(module) = unvisited.pop() {
        if module.namespace_or_stand_in().is_none() {
            let exports = agent.observation.unannounced(|| module.unambiguous_exports(agent))?;
            unvisited.extend(exported_whole(&exports));
            module.0.stand_in.replace(Some(finish_namespace(Object::with_id(
                0,
                None,
                Namespace::kind(&module, exports),
            ))));
        }
    }
    Ok(())
}

fn finish_namespace(namespace: Object) -> Object {
    namespace.store_value(&WellKnown::ToStringTag.key(), "Module", Attributes::empty());
    namespace.set_flag(Flags::EXTENSIBLE, false);
    namespace
}

impl Namespace {
    fn kind(module: &Module, mut exports: Exports) -> ObjectKind {
        exports.sort_by(|(left, _), (right, _)| left.cmp(right));
        let exports = exports.into_iter().map(|(name, binding)| ((&name).into(), binding)).collect();
        ObjectKind::exotic(Namespace { module: module.clone(), exports })
    }

    /// Each export with its value, unless that is uninitialized, found without an agent and so without events.
    pub(crate) fn peek(&self) -> impl Iterator<Item = (&PropertyKey, Option<Value>)> {
        let value_of = |ResolvedBinding { module, binding_name }: &ResolvedBinding| match binding_name {
            ImportName::Namespace => module.namespace_or_stand_in().map(Value::Object),
            ImportName::Name(name) => module.environment()?.declarative()?.binding(name)?.value,
        };
        self.exports.iter().map(move |(key, binding)| (key, value_of(binding)))
    }

    /// ResolveExport for a name in \[\[Exports]], whose answer was `known` when the namespace was made.
    fn resolve(&self, agent: &Agent, key: &PropertyKey, known: &ResolvedBinding) -> Completion<ResolvedBinding> {
        shortcut!(modules::resolution_stays(agent, known));
        let name = Name::from(&Value::from(key).as_string().cloned().unwrap_or_default());
        // The module knows nothing of a name that a host has joined to its own.
        Ok(self
            .module
            .resolve_export(agent, &name, &mut ResolveSet::default())?
            .binding()
            .unwrap_or_else(|| known.clone()))
    }
}

impl InternalSlots for Namespace {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let module = SlotView::Text(self.module.source().name().to_owned());
        vec![("Module", module), ("Exports", SlotView::List(self.exports.keys().map(Value::from).collect()))]
    }
}

impl Exotic for Namespace {
    #[spec(method, "[[GetPrototypeOf]]", "sec-module-namespace-exotic-objects-getprototypeof", gives = or_null)]
    fn get_prototype_of(&self, agent: &mut Agent, object: &Object) -> Completion<Option<Object>> {
        Ok(None)
    }

    #[spec(method, "[[SetPrototypeOf]]"(object, or_null(&prototype)), "sec-module-namespace-exotic-objects-setprototypeof-v")]
    fn set_prototype_of(&self, agent: &mut Agent, object: &Object, prototype: Option<Object>) -> Completion<bool> {
        set_immutable_prototype(agent, object, prototype)
    }

    #[spec(method, "[[IsExtensible]]", "sec-module-namespace-exotic-objects-isextensible")]
    fn is_extensible(&self, agent: &mut Agent, object: &Object) -> Completion<bool> {
        Ok(false)
    }

    #[spec(method, "[[PreventExtensions]]", "sec-module-namespace-exotic-objects-preventextensions")]
    fn prevent_extensions(&self, agent: &mut Agent, object: &Object) -> Completion<bool> {
        Ok(true)
    }

    #[spec(method, "[[GetOwnProperty]]", "sec-module-namespace-exotic-objects-getownproperty-p")]
    fn get_own_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Option<Property>> {
        if key.is_symbol() {
            return Ok(ordinary_get_own_property(agent, object, key));
        }
        if !self.exports.contains_key(key) {
            return Ok(None);
        }
        let value = self.get(agent, object, key, &object.into())?;
        Ok(Some(Property::data(value, Attributes::WRITABLE | Attributes::ENUMERABLE)))
    }

    #[spec(method, "[[DefineOwnProperty]]", "sec-module-namespace-exotic-objects-defineownproperty-p-desc")]
    fn define_own_property(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        descriptor: PropertyDescriptor,
    ) -> Completion<bool> {
        if key.is_symbol() {
            return ordinary_define_own_property(agent, object, key, descriptor);
        }
        let Some(current) = self.get_own_property(agent, object, key)? else { return Ok(false) };
        Ok(descriptor.configurable != Some(true)
            && descriptor.enumerable != Some(false)
            && !is_accessor_descriptor(agent, &descriptor)
            && descriptor.writable != Some(false)
            && descriptor.value.as_ref().zip(current.data_value()).is_none_or(|(new, old)| same_value(agent, new, old)))
    }

    #[spec(method, "[[HasProperty]]", "sec-module-namespace-exotic-objects-hasproperty-p")]
    fn has_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        if key.is_symbol() { ordinary_has_property(agent, object, key) } else { Ok(self.exports.contains_key(key)) }
    }

    #[spec(method, "[[Get]]", "sec-module-namespace-exotic-objects-get-p-receiver")]
    fn get(&self, agent: &mut Agent, object: &Object, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
        if key.is_symbol() {
            return ordinary_get(agent, object, key, receiver);
        }
        let Some(known) = self.exports.get(key) else { return Ok(Value::Undefined) };
        let ResolvedBinding { module, binding_name } = &self.resolve(agent, key, known)?;
        let ImportName::Name(name) = binding_name else { return module.get_module_namespace(agent).map(Value::Object) };
        let environment = module.environment().ok_or_else(|| agent.binding_error(BindingFault::Uninitialized, name))?;
        environment.get_binding_value(agent, name, Strictness::Strict)
    }

    #[spec(method, "[[Set]]", "sec-module-namespace-exotic-objects-set-p-v-receiver")]
    fn set(
        &self,
        agent: &mut Agent,
        object: &Object,
        key: &PropertyKey,
        value: Value,
        receiver: &Value,
    ) -> Completion<bool> {
        Ok(false)
    }

    #[spec(method, "[[Delete]]", "sec-module-namespace-exotic-objects-delete-p")]
    fn delete(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        if key.is_symbol() { ordinary_delete(agent, object, key) } else { Ok(!self.exports.contains_key(key)) }
    }

    #[spec(method, "[[OwnPropertyKeys]]", "sec-module-namespace-exotic-objects-ownpropertykeys")]
    fn own_property_keys(&self, agent: &mut Agent, object: &Object) -> Completion<Vec<PropertyKey>> {
        let symbol_keys = ordinary_own_property_keys(agent, object);
        Ok(self.exports.keys().cloned().chain(symbol_keys).collect())
    }
}
