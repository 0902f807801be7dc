//! Reads what an object record's HasBinding depends on: the prototypes of its object, and `Symbol.unscopables`.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::reader::StateReader;
use super::{Contents, Fields, Key, Member, NodeId, OwnKeys, RecordFields, ValueCopy};
use crate::model::types::{Attributes, PropertyKey, WellKnown, key};
use crate::tools::observe::state::value::Form;
use crate::tools::observe::{BindingState, RecordKind, State, TooLarge, UnlistedBindings};

/// The properties that an object has or inherits, apart from its elements.
#[derive(Default)]
struct Properties {
    /// The nearest of each key, with the object that has it. `None` is a key that the object will not look further for.
    nearest: IndexMap<PropertyKey, Option<(NodeId, Member)>, FxBuildHasher>,
    /// Whether an exotic object answers for every other key.
    is_open: bool,
}

/// What \[\[Get]] gives, as far as that is known without running anything.
enum Got<'a> {
    Nothing,
    Value(&'a ValueCopy),
    Unknown,
}

impl StateReader<'_> {
    /// Adds what [`State::resolve`] needs to know of each object record that it would ask.
    pub(super) fn add_unlisted_bindings(&self, state: &mut State) -> Result<(), TooLarge> {
        let records: FxHashMap<u32, &RecordFields> = (self.reached.values())
            .filter_map(|node| match node.fields.first()? {
                Fields::Record(record) if record.kind == RecordKind::Object => Some((record.id, record)),
                _ => None,
            })
            .collect();
        let asked = state.running_chain().flat_map(|record| state.parts(record));
        let asked: Vec<_> = asked.filter_map(|part| records.get(&part.id)).collect();
        let mut room = State::MAX_BYTES;
        for record in asked {
            let unlisted = self.unlisted_bindings(record, &mut room)?;
            if record.is_with_environment || unlisted.is_open || !unlisted.bindings.is_empty() {
                state.unlisted.push(unlisted);
            } else {
                state.built_in_globals.0 = Some(unlisted);
            }
        }
        Ok(())
    }

    fn unlisted_bindings(&self, record: &RecordFields, room: &mut usize) -> Result<UnlistedBindings, TooLarge> {
        let properties = self.properties_along(record.binding_object, room)?;
        let unscopables = match self.get(&properties, &WellKnown::Unscopables.key()) {
            Got::Value(value) if record.is_with_environment => self.properties_along(value.node(), room)?,
            Got::Unknown if record.is_with_environment => Properties { is_open: true, ..Properties::default() },
            _ => Properties::default(),
        };
        let mut unlisted =
            UnlistedBindings { environment: record.id, is_open: properties.is_open, ..UnlistedBindings::default() };
        for (key, found) in &properties.nearest {
            let (PropertyKey::Name(name), Some((holder, member))) = (key, found) else { continue };
            let is_own = Some(*holder) == record.binding_object;
            let is_listed = || !self.is_array_length(*holder, key) && self.listed_property(*holder, member).is_some();
            match self.get(&unscopables, key) {
                Got::Unknown => unlisted.undecided.push(name.to_string()),
                Got::Value(value) if self.is_truthy(value) => unlisted.hidden.push(name.to_string()),
                _ if self.is_built_in_property(*holder, member) => unlisted.built_in.push(name.to_string()),
                _ if is_own && is_listed() => {}
                _ if is_own => unlisted.bindings.push(self.property_binding(name, member)),
                // `delete` removes only an own property.
                _ => unlisted.bindings.push(BindingState { deletable: false, ..self.property_binding(name, member) }),
            }
        }
        Ok(unlisted)
    }

    fn properties_along(&self, mut next: Option<NodeId>, room: &mut usize) -> Result<Properties, TooLarge> {
        let mut properties = Properties::default();
        while let Some((node, fields)) = next.and_then(|node| Some((node, self.object_fields(node)?))) {
            *room = room.checked_sub(self.reached[&node].state_bytes(&[])).ok_or(TooLarge)?;
            match fields.own_keys {
                OwnKeys::Stored => {}
                // These are the only identifiers that are numbers too.
                OwnKeys::StoredUnlessNumeric => {
                    for key in [key!("NaN"), key!("Infinity")] {
                        properties.nearest.entry(key.clone()).or_insert(None);
                    }
                }
                OwnKeys::Computed => return Ok(Properties { is_open: true, ..properties }),
            }
            for member in fields.array_length().iter().chain(self.reached[&node].members()) {
                if let Key::Property(key) = &member.key {
                    properties.nearest.entry(key.clone()).or_insert_with(|| Some((node, member.clone())));
                }
            }
            next = fields.prototype;
        }
        Ok(properties)
    }

    fn get<'a>(&self, properties: &'a Properties, key: &PropertyKey) -> Got<'a> {
        match properties.nearest.get(key) {
            None if properties.is_open => Got::Unknown,
            None | Some(None) => Got::Nothing,
            Some(Some((holder, member))) => match &member.contents {
                // A built-in is made on first use, and a state must not depend on whether it has been.
                _ if matches!(key, PropertyKey::Name(_)) && self.is_built_in_property(*holder, member) => Got::Unknown,
                Contents::Value(value) => Got::Value(value),
                Contents::Accessor(None, _) => Got::Nothing,
                _ => Got::Unknown,
            },
        }
    }

    fn is_array_length(&self, holder: NodeId, key: &PropertyKey) -> bool {
        key == key!("length") && self.object_fields(holder).is_some_and(|it| matches!(it.identity.form, Form::Array(_)))
    }

    /// Whether it is a non-enumerable property of a built-in object, and holds no object of the program's.
    fn is_built_in_property(&self, holder: NodeId, member: &Member) -> bool {
        let is_made_by_program = |node| self.object_fields(node).is_some_and(|it| it.identity.id.is_some());
        let is_enumerable = Attributes::from_byte(member.bits).contains(Attributes::ENUMERABLE);
        member.contents == Contents::Unmade
            || !(is_enumerable
                || member.targets(false).map(|(target, _)| target).chain([holder]).any(is_made_by_program))
    }

    fn is_truthy(&self, value: &ValueCopy) -> bool {
        match value {
            ValueCopy::Primitive(value) => value.is_truthy(),
            ValueCopy::Node(node) => !self.object_fields(*node).is_some_and(|it| it.is_html_dda),
        }
    }
}
