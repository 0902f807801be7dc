//! Where each card of the heap goes.
//!
//! The run is cut into chapters. All that one chapter ever draws is laid out together, so nothing moves within it.

use std::collections::{BTreeMap, BTreeSet};

use dugong::graphlib::{self, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel, RankDir};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

/// The node that stands for all the Environment Records, which are drawn to the left. No object has this id.
pub(super) const RECORDS: u32 = 0;
/// A chapter keeps room for this many more cards than it ever shows at once.
const SPARE_CARDS: usize = 3;
const EDGES_PER_CARD: usize = 4;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Graph {
    /// By id, the width and the height.
    pub(super) sizes: BTreeMap<u32, (u32, u32)>,
    pub(super) edges: BTreeSet<(u32, u32)>,
}

#[derive(Default)]
pub(super) struct Chapters {
    /// All that the present chapter has drawn, the step at which it began, and the most cards that it has shown.
    whole: Graph,
    began: u64,
    most_cards: usize,
    finished: Vec<Chapter>,
    /// By graph, with ranks for ids, since a loop draws the same again and again.
    layouts: IndexMap<Graph, Layout, FxBuildHasher>,
    /// A measure of the time spent so far, in the units of a replay's.
    pub(super) work: u64,
}

#[derive(Serialize)]
pub(super) struct Layouts {
    chapters: Vec<Chapter>,
    layouts: Vec<Layout>,
}

#[derive(Serialize)]
struct Chapter {
    step: u64,
    layout: usize,
    /// In the order of the layout's cards.
    ids: Vec<u32>,
}

/// In pixels.
#[derive(Default, Serialize)]
struct Layout {
    /// The left edge, the top, the width and the height of each.
    cards: Vec<[i32; 4]>,
    /// The ends of each arrow, counted from 1 with 0 for the records, and the points between that keep it clear of cards.
    routes: Vec<(u32, u32, Vec<[i32; 2]>)>,
}

impl Chapters {
    pub(super) fn draw(&mut self, step: u64, graph: Graph) {
        let cards = self.whole.sizes.len() + graph.sizes.keys().filter(|id| !self.whole.sizes.contains_key(id)).count();
        let edges = self.whole.edges.union(&graph.edges).count();
        self.most_cards = self.most_cards.max(graph.sizes.len());
        if cards > self.most_cards + SPARE_CARDS || edges > graph.edges.len().max(EDGES_PER_CARD * cards) {
            self.end_chapter();
            (self.began, self.most_cards) = (step, graph.sizes.len());
        }
        self.work += 20 * graph.sizes.len() as u64;
        for (id, (width, height)) in graph.sizes {
            let size = self.whole.sizes.entry(id).or_default();
            *size = (size.0.max(width), size.1.max(height));
        }
        self.whole.edges.extend(graph.edges);
    }

    fn end_chapter(&mut self) {
        let Graph { sizes, edges } = std::mem::take(&mut self.whole);
        let ids: Vec<_> = sizes.keys().copied().collect();
        let rank = |id: u32| ids.binary_search(&id).map_or(RECORDS, |index| index as u32 + 1);
        let sizes = sizes.into_iter().map(|(id, size)| (rank(id), size)).collect();
        let entry = self
            .layouts
            .entry(Graph { sizes, edges: edges.into_iter().map(|(from, to)| (rank(from), rank(to))).collect() });
        let layout = entry.index();
        entry.or_insert_with_key(|graph| {
            self.work += 500 * graph.edges.len() as u64;
            lay_out(graph)
        });
        self.finished.push(Chapter { step: self.began, layout, ids });
    }

    pub(super) fn finish(mut self) -> Layouts {
        self.end_chapter();
        Layouts { chapters: self.finished, layouts: self.layouts.into_values().collect() }
    }
}

fn lay_out(Graph { sizes, edges }: &Graph) -> Layout {
    let mut graph = graphlib::Graph::new(GraphOptions { multigraph: true, compound: true, directed: true });
    graph.set_graph(GraphLabel {
        rankdir: RankDir::LR,
        nodesep: 10.0,
        ranksep: 34.0,
        edgesep: 8.0,
        ..GraphLabel::default()
    });
    let name = |id: u32| format!("n{id}");
    for (id, (width, height)) in [(&RECORDS, &(0, 0))].into_iter().chain(sizes) {
        graph.set_node(
            name(*id),
            NodeLabel { width: f64::from(*width), height: f64::from(*height), ..NodeLabel::default() },
        );
    }
    // A closure's arrow is laid out backwards, so that the records stay leftmost.
    let key = |(from, to): (u32, u32)| {
        if to == RECORDS { (name(to), name(from), Some("closure")) } else { (name(from), name(to), None) }
    };
    for (from, to, label) in edges.iter().copied().map(key) {
        graph.set_edge_named(from, to, label, Some(EdgeLabel { weight: 1.0, ..EdgeLabel::default() }));
    }
    if sizes.is_empty() || dugong::layout(&mut graph).is_err() {
        return Layout::default();
    }
    let corner = |id: &u32| {
        let node = graph.node(&name(*id))?;
        // Each card is as wide as its column, so that no arrow has to pass a wider neighbour.
        let column = sizes.keys().filter_map(|other| graph.node(&name(*other))).filter(|other| other.x == node.x);
        let width = column.map(|other| other.width).fold(0.0, f64::max);
        Some([node.x? - width / 2.0, node.y? - node.height / 2.0, width, node.height].map(|it| it as i32))
    };
    let route = |&(from, to): &(u32, u32)| {
        let (start, end, label) = key((from, to));
        // The points at the cards, and those in the gaps beside them, would only bend an arrow that starts at a row.
        let points = &graph.edge(&start, &end, label)?.points;
        let between = points.get(2..points.len().checked_sub(2)?)?.iter().step_by(2);
        let mut between: Vec<_> = between.map(|it| [it.x as i32, it.y as i32]).collect();
        if to == RECORDS {
            between.reverse();
        }
        Some((from, to, between))
    };
    Layout { cards: sizes.keys().filter_map(corner).collect(), routes: edges.iter().filter_map(route).collect() }
}
