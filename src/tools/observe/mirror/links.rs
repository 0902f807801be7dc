//! What each part of a mirror keeps alive.

use super::{Contents, Head, Held, JobCopy, Key, Member, NodeId, ObjectHead};

impl Head {
    pub(super) fn targets(&self) -> impl Iterator<Item = NodeId> {
        let mut targets = [None; 7];
        match self {
            Head::Object(head) => targets[0] = head.prototype,
            Head::Record(head) => {
                let (this, parts) = (head.this_value.as_ref().and_then(Held::node), head.parts.unzip());
                targets = [head.outer, this, head.function, head.new_target, head.binding_object, parts.0, parts.1];
            }
            Head::Suspended(_) | Head::Symbol(_) => {}
        }
        targets.into_iter().flatten()
    }

    pub(super) fn is_weak(&self) -> bool {
        matches!(self, Head::Object(head) if head.is_weak())
    }
}

impl ObjectHead {
    pub(super) fn is_weak(&self) -> bool {
        self.collection.is_some_and(|slot| slot.starts_with("Weak"))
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
