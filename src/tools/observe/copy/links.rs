//! What each part of a copy of the machine keeps alive.

use super::{Contents, Fields, JobCopy, Key, Member, NodeId, ObjectFields, ValueCopy};

impl Fields {
    pub(super) fn targets(&self) -> impl Iterator<Item = NodeId> {
        let mut targets = [None; 7];
        match self {
            Fields::Object(fields) => targets[0] = fields.prototype,
            Fields::Record(fields) => {
                let (this, parts) = (fields.this_value.as_ref().and_then(ValueCopy::node), fields.parts.unzip());
                targets =
                    [fields.outer, this, fields.function, fields.new_target, fields.binding_object, parts.0, parts.1];
            }
            Fields::Suspended(_) | Fields::Symbol(_) => {}
        }
        targets.into_iter().flatten()
    }

    pub(super) fn is_weak(&self) -> bool {
        matches!(self, Fields::Object(fields) if fields.is_weak())
    }
}

impl ObjectFields {
    pub(super) fn is_weak(&self) -> bool {
        self.collection.is_some_and(|collection| collection.is_weak)
    }
}

impl Member {
    /// The key of an entry, if that is a node.
    pub(super) fn key_node(&self) -> Option<NodeId> {
        if let Key::Entry(key) = &self.key { key.node() } else { None }
    }

    /// In a weak collection, each comes with the key without which it is not kept.
    pub(super) fn targets(&self, is_weak: bool) -> impl Iterator<Item = (NodeId, Option<NodeId>)> {
        let values = match &self.contents {
            Contents::Value(value) => [value.node(), None],
            Contents::Accessor(get, set) => [*get, *set],
            _ => [None, None],
        };
        let (weak_key, strong_key) = if is_weak { (self.key_node(), None) } else { (None, self.key_node()) };
        values.into_iter().chain([strong_key]).flatten().map(move |target| (target, weak_key))
    }
}

impl JobCopy {
    pub(super) fn targets(&self) -> impl Iterator<Item = NodeId> {
        self.edges.iter().copied().chain(self.callback)
    }
}
