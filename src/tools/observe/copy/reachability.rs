//! Which nodes the roots reach, kept up to date as links come and go.
//!
//! Each live node has one *support*: a link to it from a node that is nearer to the roots. Losing any other link costs
//! nothing. A node that loses its support looks for another, and only if that fails is what it supports looked at.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::NodeId;

/// The holder of the roots.
pub(super) const ROOT: NodeId = NodeId::MAX;
/// How many of a node's oldest links, and of its newest, are tried as its new support.
const TRIES: usize = 4;
/// How many supports are followed towards the roots in one try.
const STEPS_PER_TRY: u32 = 32;

/// Keeps `target` alive while `holder` is, and `key` too if there is one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Link {
    pub(super) holder: NodeId,
    pub(super) key: Option<NodeId>,
    pub(super) target: NodeId,
}

impl Link {
    fn sources(self) -> impl Iterator<Item = NodeId> {
        self.key.into_iter().chain([self.holder]).filter(|&source| source != ROOT)
    }
}

#[derive(Default)]
struct Links {
    /// Each with the number of times that it exists.
    incoming: IndexMap<Link, u32, FxBuildHasher>,
    /// Those of which it is the holder or the key.
    outgoing: IndexSet<Link, FxBuildHasher>,
}

#[derive(Default)]
struct Vertex {
    is_live: bool,
    support: Option<Link>,
    links: Option<Box<Links>>,
}

pub(super) struct Reachability {
    vertices: Vec<Vertex>,
    /// Links that may bring their targets to life.
    arriving: Vec<Link>,
    leaving: Vec<Link>,
    /// How many links it has looked at.
    pub(super) work: u64,
}

impl Reachability {
    pub(super) fn new(node_count: usize) -> Reachability {
        let vertices = std::iter::repeat_with(Vertex::default).take(node_count).collect();
        Reachability { vertices, arriving: Vec::new(), leaving: Vec::new(), work: 0 }
    }

    pub(super) fn is_live(&self, node: NodeId) -> bool {
        self.vertices[node as usize].is_live
    }

    pub(super) fn has(&self, link: Link) -> bool {
        self.vertices[link.target as usize].links.as_ref().is_some_and(|links| links.incoming.contains_key(&link))
    }

    pub(super) fn incoming(&self, node: NodeId) -> impl DoubleEndedIterator<Item = Link> {
        self.vertices[node as usize].links.iter().flat_map(|links| links.incoming.keys().copied())
    }

    fn outgoing(&self, node: NodeId) -> impl Iterator<Item = Link> {
        self.vertices[node as usize].links.iter().flat_map(|links| links.outgoing.iter().copied())
    }

    fn links_mut(&mut self, node: NodeId) -> &mut Links {
        self.vertices[node as usize].links.get_or_insert_default()
    }

    /// The holder must be live.
    pub(super) fn add(&mut self, link: Link) {
        self.work += 1;
        *self.links_mut(link.target).incoming.entry(link).or_default() += 1;
        link.sources().for_each(|source| _ = self.links_mut(source).outgoing.insert(link));
        if !self.is_live(link.target) {
            self.arriving.push(link);
        }
    }

    /// Takes effect in [`Reachability::take_newly_dead`], when every link that may replace it is there.
    pub(super) fn remove(&mut self, link: Link) {
        self.leaving.push(link);
    }

    /// A node that has come to life. Its own links must be added before the next is asked for.
    pub(super) fn take_newly_live(&mut self) -> Option<NodeId> {
        while let Some(link) = self.arriving.pop() {
            if !self.is_live(link.target) && link.sources().all(|source| self.is_live(source)) {
                let vertex = &mut self.vertices[link.target as usize];
                (vertex.is_live, vertex.support) = (true, Some(link));
                self.arriving.extend(vertex.links.iter().flat_map(|links| &links.outgoing));
                return Some(link.target);
            }
        }
        None
    }

    /// The nodes that have died, whose links go with them.
    pub(super) fn take_newly_dead(&mut self) -> Vec<NodeId> {
        let mut orphans = Vec::new();
        while let Some(link) = self.leaving.pop() {
            let Some(count) = self.links_mut(link.target).incoming.get_mut(&link) else { continue };
            *count -= 1;
            if *count == 0 {
                self.forget(link);
                orphans.extend(self.withdraw(link));
            }
        }
        let mut dead = self.find_unsupported(orphans);
        dead.iter().for_each(|&node| self.support_again(node));
        dead.retain(|&node| self.vertices[node as usize].support.is_none());
        for &node in &dead {
            self.vertices[node as usize].is_live = false;
            let held: Vec<Link> = self.outgoing(node).filter(|link| link.holder == node).collect();
            held.into_iter().for_each(|link| self.forget(link));
        }
        for &node in &dead {
            self.vertices[node as usize].links.take_if(|links| links.incoming.is_empty() && links.outgoing.is_empty());
        }
        dead
    }

    fn forget(&mut self, link: Link) {
        self.links_mut(link.target).incoming.swap_remove(&link);
        link.sources().for_each(|source| _ = self.links_mut(source).outgoing.swap_remove(&link));
    }

    /// Gives the target, if `link` was its support.
    fn withdraw(&mut self, link: Link) -> Option<NodeId> {
        self.vertices[link.target as usize].support.take_if(|support| *support == link).map(|_| link.target)
    }

    /// Whether a few supports lead from `link` to the roots.
    fn is_surely_rooted(&self, link: Link, steps_left: &mut u32) -> bool {
        link.sources().all(|source| {
            *steps_left = steps_left.saturating_sub(1);
            let support = self.vertices[source as usize].support;
            *steps_left > 0 && support.is_some_and(|support| self.is_surely_rooted(support, steps_left))
        })
    }

    /// Gives the nodes for which no new support was found. Every node that still has one then leads to the roots.
    fn find_unsupported(&mut self, mut orphans: Vec<NodeId>) -> Vec<NodeId> {
        let mut unsupported = Vec::new();
        while let Some(node) = orphans.pop() {
            let tried = self.incoming(node).take(TRIES).chain(self.incoming(node).rev().take(TRIES));
            let support = { tried }.find(|&link| self.is_surely_rooted(link, &mut { STEPS_PER_TRY }));
            self.vertices[node as usize].support = support;
            if support.is_none() {
                let outgoing: Vec<Link> = self.outgoing(node).collect();
                self.work += TRIES as u64 + outgoing.len() as u64;
                orphans.extend(outgoing.into_iter().filter_map(|link| self.withdraw(link)));
                unsupported.push(node);
            }
        }
        unsupported
    }

    /// Supports an unsupported node if anything can, and then whatever it can support in turn.
    fn support_again(&mut self, node: NodeId) {
        let is_usable = |this: &Self, link: Link| {
            this.vertices[link.target as usize].support.is_none()
                && this.is_live(link.target)
                && link.sources().all(|source| this.vertices[source as usize].support.is_some())
        };
        let mut untried = Vec::from_iter(self.incoming(node).find(|&link| is_usable(self, link)));
        while let Some(link) = untried.pop() {
            if is_usable(self, link) {
                self.vertices[link.target as usize].support = Some(link);
                untried.extend(self.outgoing(link.target));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Link, ROOT, Reachability};

    const NODES: u32 = 60;

    fn reached(links: &[Link]) -> Vec<bool> {
        let mut live = vec![false; NODES as usize];
        while let Some(link) =
            links.iter().find(|it| !live[it.target as usize] && it.sources().all(|s| live[s as usize]))
        {
            live[link.target as usize] = true;
        }
        live
    }

    #[test]
    fn it_agrees_with_a_walk_from_the_roots() {
        let (mut random, mut graph) = (fastrand::Rng::with_seed(3), Reachability::new(NODES as usize));
        let mut links: Vec<Link> = Vec::new();
        for step in 0..4000 {
            for _ in 0..random.u8(1..4) {
                let is_added = random.usize(..200) >= links.len();
                let link = if is_added {
                    let holder = if random.u8(..25) == 0 { ROOT } else { random.u32(..NODES) };
                    let key = (random.u8(..5) == 0).then(|| random.u32(..NODES));
                    *links.push_mut(Link { holder, key, target: random.u32(..NODES) })
                } else {
                    links.swap_remove(random.usize(..links.len()))
                };
                match link.holder == ROOT || graph.is_live(link.holder) {
                    true if is_added => graph.add(link),
                    true => graph.remove(link),
                    false => {}
                }
            }
            while let Some(born) = graph.take_newly_live() {
                links.iter().filter(|link| link.holder == born).for_each(|&link| graph.add(link));
            }
            graph.take_newly_dead();
            assert_eq!(Vec::from_iter((0..NODES).map(|node| graph.is_live(node))), reached(&links), "step {step}");
        }
    }
}
