//! Reads the records of a state from a mirror.

use super::projection::Projection;
use super::{Contents, Held, Key, Member, NodeId, RecordHead};
use crate::model::environment::BindingFlags;
use crate::model::types::{Attributes, PropertyKey, Value};
use crate::tools::observe::{BindingState, Extent, Import, RecordKind, RecordState, ValueState};

impl Projection<'_> {
    pub(super) fn record(&self, node: NodeId, head: &RecordHead) -> RecordState {
        let bindings = match head.binding_object {
            Some(object) => self.reached[&object]
                .members()
                .filter_map(|it| self.property_binding(object, it))
                .take(self.most_bindings)
                .collect(),
            None => self.reached[&node]
                .members()
                .filter_map(|member| self.binding(member))
                .take(self.most_bindings)
                .collect(),
        };
        let module = (head.kind == RecordKind::Module)
            .then(|| self.mirror.modules.iter().find(|it| it.environment == node && it.since <= self.step));
        let undefined = || head.function.map(|_| ValueState::primitive(&Value::Undefined));
        RecordState {
            id: head.id,
            kind: head.kind,
            outer: head.outer.and_then(|outer| self.record_id(outer)),
            bindings,
            this_binding_status: head.this_binding_status,
            this_value: head.this_value.as_ref().map(|this| self.value(this)),
            function_object: self.reference(head.function),
            new_target: self.reference(head.new_target).or_else(undefined),
            binding_object: self.reference(head.binding_object),
            is_with_environment: head.binding_object.map(|_| head.is_with_environment),
            object_record: head.parts.and_then(|(object, _)| self.record_id(object)),
            declarative_record: head.parts.and_then(|(_, declarative)| self.record_id(declarative)),
            module: module.flatten().map(|module| module.source.name().to_owned()),
        }
    }

    fn binding(&self, member: &Member) -> Option<BindingState> {
        let Key::Property(PropertyKey::Name(name)) = &member.key else { return None };
        let flags = BindingFlags::from_bits_retain(member.bits);
        let import = if let Contents::Import(target) = &member.contents { Some(&**target) } else { None };
        Some(BindingState {
            name: self.name(name).to_string(),
            mutable: flags.contains(BindingFlags::MUTABLE),
            deletable: flags.contains(BindingFlags::DELETABLE),
            value: self.contents(&member.contents),
            import: import.map(|(module, name)| Import {
                module: module.source.name().to_owned(),
                name: name.to_string(),
                environment: self.module_record(module).and_then(|record| self.record_id(record)),
            }),
        })
    }

    /// An own property of a binding object, unless it is one that the object was built with.
    fn property_binding(&self, object: NodeId, member: &Member) -> Option<BindingState> {
        let Key::Property(PropertyKey::Name(name)) = &member.key else { return None };
        let attributes = Attributes::from_bits_retain(member.bits);
        let is_builtin = |node: NodeId| self.object_head(node).is_some_and(|head| head.identity.id.is_none());
        let is_original = match &member.contents {
            Contents::Unmade => true,
            _ if !is_builtin(object) || attributes.contains(Attributes::ENUMERABLE) => false,
            Contents::Value(Held::Node(value)) => is_builtin(*value),
            Contents::Accessor(get, _) => get.is_some_and(is_builtin),
            _ => attributes.is_empty() && matches!(name.to_string().as_str(), "undefined" | "NaN" | "Infinity"),
        };
        (!is_original || self.extent == Extent::All).then(|| BindingState {
            name: self.name(name).to_string(),
            mutable: attributes.contains(Attributes::WRITABLE)
                || matches!(member.contents, Contents::Accessor(_, Some(_))),
            deletable: attributes.contains(Attributes::CONFIGURABLE),
            value: self.contents(&member.contents),
            import: None,
        })
    }
}
