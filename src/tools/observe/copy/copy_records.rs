//! Copies Environment Records from the running machine.

use super::copier::Copier;
use super::{Contents, Fields, Key, Member, NodeId, RecordFields, ValueCopy};
use crate::ground::heap::Trace;
use crate::model::environment::{BindingFlags, Environment, IsWithEnvironment, Record};
use crate::model::execution::Location;
use crate::model::types::{Name, PropertyKey};
use crate::tools::observe::RecordKind;
use std::rc::Rc;

impl Copier {
    pub(super) fn record_outline(&mut self, environment: &Environment) -> (Option<Fields>, Vec<NodeId>) {
        let (id, kind) = (environment.id(), RecordKind::of(environment));
        let outer = environment.outer().map(|outer| self.node(&outer.0));
        let mut fields = RecordFields { id, kind, outer, ..RecordFields::default() };
        match environment.record() {
            Record::Declarative(_) | Record::Module(_) => {}
            Record::Object(record) => {
                fields.binding_object = Some(self.node(&record.binding_object.0));
                fields.is_with_environment = record.is_with_environment == IsWithEnvironment::Yes;
            }
            Record::Function(record) => {
                fields.this_binding_status = Some(record.this_binding_status());
                fields.this_value = record.this_value().map(|this| self.value(&this));
                fields.function = Some(self.node(&record.function_object.0));
                fields.new_target = record.new_target.as_ref().map(|target| self.node(&target.0));
            }
            Record::Global(record) => {
                fields.this_value = Some(ValueCopy::Node(self.node(&record.global_this_value.0)));
                fields.parts = Some((self.node(&record.parts().0.0), self.node(&record.parts().1.0)));
            }
        }
        let resources = environment.declarative().map(|record| &record.resources);
        (Some(Fields::Record(fields)), self.edges(|tracer| resources.into_iter().for_each(|it| it.trace(tracer))))
    }

    pub(super) fn binding(&mut self, environment: &Environment, name: &Name) -> Option<Member> {
        let record = environment.declarative()?;
        let (slot, flags) = record.find(name)?;
        let target = environment.as_module().filter(|_| flags.contains(BindingFlags::INDIRECT));
        let contents = match target.and_then(|record| record.import_target(name)) {
            Some((module, name)) => {
                Contents::Import(Rc::new((Location { source: module.source().clone(), offset: 0 }, name)))
            }
            None => record.value_in(slot).map_or(Contents::Uninitialized, |value| Contents::Value(self.value(&value))),
        };
        Some(Member { key: Key::Property(PropertyKey::Name(name.clone())), contents, bits: flags.bits() })
    }
}
