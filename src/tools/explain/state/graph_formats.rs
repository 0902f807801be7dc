//! Writes a graph for Graphviz or Mermaid, within their limits, and so that a program's text stays text.

use std::fmt::{self, Write};

use super::graph::{Edge, Graph, Node};
use super::selection::Selection;
use crate::tools::explain::words;

/// A language for describing graphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// Graphviz's.
    Dot,
    /// A Mermaid flowchart.
    Mermaid,
}

/// How much of a graph is written.
#[derive(Clone, Copy)]
struct Size {
    /// In characters.
    line_length: usize,
    lines_per_box: usize,
    edges: usize,
}

/// Graphviz refuses a box that is more than 65,535 points wide or high.
const LARGEST: Size = Size { line_length: 160, lines_per_box: 2000, edges: usize::MAX };
/// Graphviz reads at most 16 KiB between two quotes.
const DOT_LINES_PER_STRING: usize = 16;

/// Mermaid's default `maxTextSize` and, up to its version 11, `maxEdges`. A diagram cannot raise either.
const MERMAID_MAX_LENGTH: usize = 50_000;
const MERMAID_MAX_EDGES: usize = 500;
/// Mermaid 11 finds a line break, mathematics, an icon and its own placeholders in these even when they are entities.
const MERMAID_PAIRS: [[char; 2]; 5] = [['\\', 'n'], ['$', '$'], [':', 'f'], ['ﬂ', '°'], ['¶', 'ß']];
/// U+2060, which parts such a pair and shows as nothing.
const MERMAID_WORD_JOINER: &str = "#8288;";

pub(super) fn render(selection: &Selection<'_>, format: GraphFormat) -> String {
    let graph = Graph::of(selection);
    let written = match format {
        GraphFormat::Dot => graph.cut_to(LARGEST, selection).dot(),
        GraphFormat::Mermaid if selection.is_in_full() => graph.cut_to(LARGEST, selection).mermaid(),
        GraphFormat::Mermaid => {
            let mut size = Size { lines_per_box: 64, edges: MERMAID_MAX_EDGES, ..LARGEST };
            loop {
                match graph.cut_to(size, selection).mermaid() {
                    Ok(text) if text.encode_utf16().count() > MERMAID_MAX_LENGTH && size.edges > 0 => {
                        size = size.smaller()
                    }
                    written => break written,
                }
            }
        }
    };
    written.unwrap_or_default()
}

impl Size {
    fn smaller(self) -> Size {
        let less = |amount: usize| amount * 3 / 4;
        let (line_length, lines_per_box) = (less(self.line_length).max(24), less(self.lines_per_box).max(1));
        Size { line_length, lines_per_box, edges: less(self.edges) }
    }

    /// One printable line. A long one loses its middle, since a value comes after its key.
    fn line(self, text: &str) -> String {
        // Both renderers write XML, which cannot hold these two.
        let text = words::one_line(text).replace('\u{FFFE}', r"\u{fffe}").replace('\u{FFFF}', r"\u{ffff}");
        let (length, kept) = (text.chars().count(), self.line_length / 2);
        if length <= self.line_length {
            return text;
        }
        text.chars().take(kept - 1).chain(['…']).chain(text.chars().skip(length - kept)).collect()
    }
}

impl Graph {
    fn cut_to(&self, size: Size, selection: &Selection<'_>) -> Graph {
        let node = |Node { id, lines }: &Node| {
            let more = selection.more(lines.len().saturating_sub(size.lines_per_box), "line");
            let shown = lines.iter().take(size.lines_per_box).map(|line| size.line(line));
            Node { id: id.clone(), lines: shown.chain(more).collect() }
        };
        let edge = |it: &Edge| Edge { from: it.from.clone(), to: it.to.clone(), label: size.line(&it.label) };
        let mut graph = Graph {
            groups: self.groups.iter().map(|(title, nodes)| (*title, nodes.iter().map(node).collect())).collect(),
            edges: self.edges.iter().take(size.edges).map(edge).collect(),
        };
        graph.group("Left out", Vec::new(), selection.more(self.edges.len() - graph.edges.len(), "arrow"));
        graph
    }

    fn dot(&self) -> Result<String, fmt::Error> {
        // Graphviz reads entities and backslash escapes inside quotes.
        let escape = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let quote = |lines: &[String]| format!("\"{}\"", lines.iter().map(|it| escape(it) + "\\l").collect::<String>());
        let mut out =
            "digraph state {\n  rankdir=LR\n  node [shape=box, fontname=monospace]\n  edge [fontsize=10]\n".to_owned();
        for (index, (title, nodes)) in self.groups.iter().enumerate() {
            writeln!(out, "  subgraph cluster_{index} {{\n    label=\"{title}\"")?;
            for Node { id, lines } in nodes {
                let strings: Vec<_> = lines.chunks(DOT_LINES_PER_STRING).map(quote).collect();
                writeln!(out, "    {id} [label={}]", strings.join(" + "))?;
            }
            out += "  }\n";
        }
        for Edge { from, to, label } in &self.edges {
            writeln!(out, "  {from} -> {to} [label=\"{}\"]", escape(label))?;
        }
        Ok(out + "}\n")
    }

    fn mermaid(&self) -> Result<String, fmt::Error> {
        let mut out = "flowchart LR\n".to_owned();
        for (index, (title, nodes)) in self.groups.iter().enumerate() {
            writeln!(out, "  subgraph G{index} [\"{title}\"]")?;
            for Node { id, lines } in nodes {
                let lines: Vec<_> = lines.iter().map(|line| mermaid_text(line)).collect();
                writeln!(out, "    {id}[\"{}\"]", lines.join("<br>"))?;
            }
            out += "  end\n";
        }
        for Edge { from, to, label } in &self.edges {
            match label.as_str() {
                "" => writeln!(out, "  {from} --> {to}")?,
                label => writeln!(out, "  {from} -->|\"{}\"| {to}", mermaid_text(label))?,
            }
        }
        Ok(out)
    }
}

/// A label is read as Markdown, HTML, icons and mathematics, so all but harmless punctuation is an entity.
fn mermaid_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut previous = None;
    for character in text.chars() {
        if previous.replace(character).is_some_and(|previous| MERMAID_PAIRS.contains(&[previous, character])) {
            escaped += MERMAID_WORD_JOINER;
        }
        let is_harmless = match character {
            // Mermaid looks for this keyword even inside quotes.
            ' ' => !escaped.is_empty() && !escaped.ends_with("direction"),
            ',' | '=' | '(' | '…' => true,
            // Markdown's numbered lists and links.
            '.' | ')' => !escaped.ends_with("www") && !escaped.bytes().all(|byte| byte.is_ascii_digit()),
            _ => character.is_alphanumeric(),
        };
        if is_harmless { escaped.push(character) } else { escaped += &format!("#{};", u32::from(character)) }
    }
    escaped
}
