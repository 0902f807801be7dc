//! A state as a graph of contexts, records, objects and jobs.

use rustc_hash::FxHashSet;

use super::selection::Selection;
use super::{objects, text};
use crate::tools::explain::words;
use crate::tools::observe::{ContextState, RecordKind, SlotContents};

pub(super) struct Node {
    pub(super) id: String,
    pub(super) lines: Vec<String>,
}

pub(super) struct Edge {
    pub(super) from: String,
    pub(super) to: String,
    pub(super) label: String,
}

#[derive(Default)]
pub(super) struct Graph {
    pub(super) groups: Vec<(&'static str, Vec<Node>)>,
    pub(super) edges: Vec<Edge>,
}

impl Graph {
    fn link(&mut self, from: &str, label: &str, to: String) {
        self.edges.push(Edge { from: from.to_owned(), to, label: label.to_owned() });
    }

    pub(super) fn group(&mut self, title: &'static str, mut nodes: Vec<Node>, omitted: Option<String>) {
        nodes.extend(omitted.map(|line| Node { id: format!("More{}", self.groups.len()), lines: vec![line] }));
        if !nodes.is_empty() {
            self.groups.push((title, nodes));
        }
    }

    fn context(&mut self, context: &ContextState, selection: &Selection<'_>) -> Node {
        let id = format!("C{}", context.id);
        match (context.lexical_environment, context.variable_environment) {
            (Some(lexical), Some(variable)) if lexical != variable => {
                self.link(&id, "LexicalEnvironment", format!("E{lexical}"));
                self.link(&id, "VariableEnvironment", format!("E{variable}"));
            }
            (Some(both), _) => self.link(&id, "Lexical and VariableEnvironment", format!("E{both}")),
            (None, _) => {}
        }
        Node { id, lines: vec![text::context_title(context, selection.state)] }
    }

    fn records(&mut self, selection: &Selection<'_>) -> Vec<Node> {
        let mut nodes = Vec::new();
        for &whole in &selection.records {
            let parts = selection.state.parts(whole).filter(|_| whole.kind == RecordKind::Global);
            for record in std::iter::once(whole).chain(parts) {
                let id = format!("E{}", record.id);
                let fields = [
                    ("[[OuterEnv]]", record.outer),
                    ("[[DeclarativeRecord]]", record.declarative_record),
                    ("[[ObjectRecord]]", record.object_record),
                ];
                let imports =
                    record.bindings.iter().filter_map(|it| Some((&*it.name, it.import.as_ref()?.environment)));
                for (label, target) in fields.into_iter().chain(imports) {
                    target.into_iter().for_each(|target| self.link(&id, label, format!("E{target}")));
                }
                selection.references(record).for_each(|(name, object)| self.link(&id, name, format!("O{object}")));
                nodes.push(Node {
                    id,
                    lines: [vec![words::record(record)], text::record_body(record, selection)].concat(),
                });
            }
        }
        nodes
    }

    fn heap(&mut self, selection: &Selection<'_>) -> Vec<Node> {
        let mut nodes = Vec::new();
        for object in &selection.objects {
            let (id, mut lines) = (format!("O{}", object.id), vec![format!("#{} {}", object.id, object.text)]);
            for item in objects::items(object, selection) {
                item.objects.iter().for_each(|target| self.link(&id, &item.key, format!("O{target}")));
                lines.push(item.to_string());
            }
            for slot in &object.slots {
                match slot.contents {
                    SlotContents::Environment(record) => self.link(&id, "[[Environment]]", format!("E{record}")),
                    SlotContents::Context(context) => {
                        self.link(&id, &format!("[[{}]]", slot.name), format!("C{context}"))
                    }
                    _ => {}
                }
            }
            nodes.push(Node { id, lines });
        }
        nodes
    }

    pub(super) fn of(selection: &Selection<'_>) -> Graph {
        let (mut graph, state) = (Graph::default(), selection.state);
        let ((stack, below), (suspended, others)) = (selection.stack(), selection.suspended());
        let nodes = stack.iter().map(|context| graph.context(context, selection)).collect();
        graph.group("Stack", nodes, selection.more(below, "context"));
        stack.windows(2).for_each(|pair| graph.link(&format!("C{}", pair[0].id), "above", format!("C{}", pair[1].id)));
        let nodes = suspended.iter().map(|context| graph.context(context, selection)).collect();
        graph.group("Suspended", nodes, selection.more(others, "context"));
        let nodes = graph.records(selection);
        graph.group("Environment Records", nodes, selection.more(selection.omitted_records, "record"));
        let nodes = graph.heap(selection);
        graph.group("Heap", nodes, selection.more(selection.omitted_objects, "object"));
        for (name, jobs) in state.queues.each() {
            let ((shown, omitted), mut nodes) = (selection.jobs(jobs), Vec::new());
            for job in shown {
                let id = format!("J{}", job.id);
                job.callback.iter().filter_map(|it| it.id).for_each(|it| graph.link(&id, "callback", format!("O{it}")));
                nodes.push(Node { id, lines: vec![words::job(job), words::origin(job, state.file.as_deref())] });
            }
            graph.group(name, nodes, selection.more(omitted, "job"));
        }
        let drawn: FxHashSet<&String> = graph.groups.iter().flat_map(|(_, nodes)| nodes).map(|node| &node.id).collect();
        graph.edges.retain(|edge| drawn.contains(&edge.to));
        graph
    }
}
