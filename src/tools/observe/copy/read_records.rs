//! Reads the records of a state from a copy of the machine.

use super::reader::StateReader;
use super::{Contents, Key, Member, NodeId, RecordFields, ValueCopy};
use crate::model::environment::BindingFlags;
use crate::model::types::{Attributes, Name, PropertyKey, Value, key};
use crate::tools::observe::{BindingState, Extent, Import, RecordKind, RecordState, ValueState};

impl StateReader<'_> {
    pub(super) fn record(&self, node: NodeId, fields: &RecordFields) -> RecordState {
        let bindings = match fields.binding_object {
            Some(object) => self.reached[&object]
                .members()
                .filter_map(|it| self.listed_property(object, it))
                .take(self.most_bindings)
                .collect(),
            None => self.reached[&node]
                .members()
                .filter_map(|member| self.binding(member))
                .take(self.most_bindings)
                .collect(),
        };
        let module = (fields.kind == RecordKind::Module)
            .then(|| self.machine.modules.iter().find(|it| it.environment == node && it.since <= self.step));
        let undefined = || fields.function.map(|_| ValueState::primitive(&Value::Undefined));
        RecordState {
            id: fields.id,
            kind: fields.kind,
            outer: fields.outer.and_then(|outer| self.record_id(outer)),
            bindings,
            this_binding_status: fields.this_binding_status,
            this_value: fields.this_value.as_ref().map(|this| self.value(this)),
            function_object: self.reference(fields.function),
            new_target: self.reference(fields.new_target).or_else(undefined),
            binding_object: self.reference(fields.binding_object),
            is_with_environment: fields.binding_object.map(|_| fields.is_with_environment),
            object_record: fields.parts.and_then(|(object, _)| self.record_id(object)),
            declarative_record: fields.parts.and_then(|(_, declarative)| self.record_id(declarative)),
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
    pub(super) fn listed_property(&self, object: NodeId, member: &Member) -> Option<BindingState> {
        let Key::Property(PropertyKey::Name(name)) = &member.key else { return None };
        let attributes = Attributes::from_byte(member.bits);
        let is_builtin = |node: NodeId| self.object_fields(node).is_some_and(|fields| fields.identity.id.is_none());
        let is_original = match &member.contents {
            Contents::Unmade => true,
            _ if !is_builtin(object) || attributes.contains(Attributes::ENUMERABLE) => false,
            Contents::Value(ValueCopy::Node(value)) => is_builtin(*value),
            Contents::Accessor(get, _) => get.is_some_and(is_builtin),
            _ => attributes.is_empty() && [key!("undefined"), key!("NaN"), key!("Infinity")].contains(&&name.into()),
        };
        (!is_original || self.extent == Extent::All).then(|| self.property_binding(name, member))
    }

    pub(super) fn property_binding(&self, name: &Name, member: &Member) -> BindingState {
        let attributes = Attributes::from_byte(member.bits);
        BindingState {
            name: self.name(name).to_string(),
            mutable: attributes.contains(Attributes::WRITABLE)
                || matches!(member.contents, Contents::Accessor(_, Some(_))),
            deletable: attributes.contains(Attributes::CONFIGURABLE),
            value: self.contents(&member.contents),
            import: None,
        }
    }
}
