//! Module namespace exotic objects (10.4.6).

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Module;
use super::entries::ImportName;
use super::exports::{Resolution, ResolvedBinding};
use crate::ground::heap::{Trace, Tracer};
use crate::model::environment::{BindingFault, Strictness};
use crate::model::execution::Agent;
use crate::model::objects::ordinary::{
    ordinary_define_own_property, ordinary_delete, ordinary_get, ordinary_has_property,
};
use crate::model::objects::{Exotic, Flags, InternalSlots, Object, ObjectKind, SlotView};
use crate::model::types::{Attributes, Completion, Name, Property, PropertyDescriptor, PropertyKey, Value, WellKnown};

/// Its prototype is null and it is not extensible, so the ordinary methods give the answers that these clauses ask:
///
/// <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects-getprototypeof>
/// <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects-setprototypeof-v>
/// <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects-isextensible>
/// <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects-preventextensions>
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

impl Module {
    /// <https://tc39.es/ecma262/#sec-getmodulenamespace>
    #[doc(alias = "GetModuleNamespace")]
    pub(crate) fn get_module_namespace(&self, agent: &Agent) -> Object {
        if let Some(namespace) = &*self.0.namespace.borrow() {
            return namespace.clone();
        }
        let namespace = self.module_namespace_create(agent.ids.next_object(), self.unambiguous_exports());
        self.0.namespace.replace(Some(namespace.clone()));
        namespace
    }

    /// A new namespace that also has the exports of `other`, whose names must differ from this module's.
    pub(crate) fn namespace_joined_with(&self, agent: &Agent, other: &Module) -> Object {
        let exports = [self.unambiguous_exports(), other.unambiguous_exports()].concat();
        self.module_namespace_create(agent.ids.next_object(), exports)
    }

    fn unambiguous_exports(&self) -> Vec<(Name, ResolvedBinding)> {
        let resolved = self.get_exported_names().into_iter().filter_map(|name| match self.resolve_export(&name) {
            Resolution::Binding(binding) => Some((name, binding)),
            Resolution::Null | Resolution::Ambiguous => None,
        });
        resolved.collect()
    }

    /// <https://tc39.es/ecma262/#sec-modulenamespacecreate>
    /// <https://tc39.es/ecma262/#sec-module-namespace-objects>
    #[doc(alias = "ModuleNamespaceCreate")]
    fn module_namespace_create(&self, id: u32, mut exports: Vec<(Name, ResolvedBinding)>) -> Object {
        exports.sort_by(|(left, _), (right, _)| left.cmp(right));
        let exports = exports.into_iter().map(|(name, binding)| ((&name).into(), binding)).collect();
        let namespace = Object::with_id(id, None, ObjectKind::exotic(Namespace { module: self.clone(), exports }));
        namespace.store_value(&WellKnown::ToStringTag.key(), "Module", Attributes::empty());
        namespace.set_flag(Flags::EXTENSIBLE, false);
        namespace
    }
}

impl Namespace {
    /// Each export with its value, unless that is uninitialized, found without an agent and so without events.
    pub(crate) fn peek(&self) -> impl Iterator<Item = (&PropertyKey, Option<Value>)> {
        let value_of = |ResolvedBinding { module, binding_name }: &ResolvedBinding| match binding_name {
            ImportName::Namespace => {
                let created = module.0.namespace.borrow().as_ref().map(Value::from);
                // Looking must not use up an id, so one that the program has not asked for yet is a stand-in.
                Some(created.unwrap_or_else(|| module.module_namespace_create(0, module.unambiguous_exports()).into()))
            }
            ImportName::Name(name) => module.environment()?.declarative()?.binding(name)?.value,
        };
        self.exports.iter().map(move |(key, binding)| (key, value_of(binding)))
    }
}

impl InternalSlots for Namespace {
    fn describe(&self) -> Vec<(&'static str, SlotView)> {
        let module = SlotView::Text(self.module.source().name().to_owned());
        vec![("Module", module), ("Exports", SlotView::List(self.exports.keys().map(Value::from).collect()))]
    }
}

impl Exotic for Namespace {
    /// <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects-getownproperty-p>
    fn get_own_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<Option<Property>> {
        if !self.exports.contains_key(key) {
            return Ok(object.stored_property(key));
        }
        let value = self.get(agent, object, key, &object.into())?;
        Ok(Some(Property::data(value, Attributes::WRITABLE | Attributes::ENUMERABLE)))
    }

    /// <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects-defineownproperty-p-desc>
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
            && !descriptor.is_accessor_descriptor()
            && descriptor.writable != Some(false)
            && descriptor.value.as_ref().zip(current.data_value()).is_none_or(|(new, old)| new.is_same(old)))
    }

    /// <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects-hasproperty-p>
    fn has_property(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        if key.is_symbol() { ordinary_has_property(agent, object, key) } else { Ok(self.exports.contains_key(key)) }
    }

    /// <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects-get-p-receiver>
    fn get(&self, agent: &mut Agent, object: &Object, key: &PropertyKey, receiver: &Value) -> Completion<Value> {
        if key.is_symbol() {
            return ordinary_get(agent, object, key, receiver);
        }
        let Some(ResolvedBinding { module, binding_name }) = self.exports.get(key) else { return Ok(Value::Undefined) };
        let ImportName::Name(name) = binding_name else { return Ok(module.get_module_namespace(agent).into()) };
        let environment = module.environment().ok_or_else(|| agent.binding_error(BindingFault::Uninitialized, name))?;
        environment.get_binding_value(agent, name, Strictness::Strict)
    }

    /// <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects-set-p-v-receiver>
    fn set(&self, _: &mut Agent, _: &Object, _: &PropertyKey, _: Value, _: &Value) -> Completion<bool> {
        Ok(false)
    }

    /// <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects-delete-p>
    fn delete(&self, agent: &mut Agent, object: &Object, key: &PropertyKey) -> Completion<bool> {
        if key.is_symbol() { ordinary_delete(agent, object, key) } else { Ok(!self.exports.contains_key(key)) }
    }

    /// <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects-ownpropertykeys>
    fn own_property_keys(&self, _: &mut Agent, object: &Object) -> Completion<Vec<PropertyKey>> {
        Ok(self.exports.keys().cloned().chain(object.stored_keys()).collect())
    }
}
