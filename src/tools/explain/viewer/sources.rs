//! The sources of a recording, with their tokens, trees and bytecode.

use std::rc::Rc;

use serde::Serialize;

use super::spots::{Spot, Spots};
use crate::ground::syntax::tree::Goal;
use crate::ground::syntax::{self, Source, TokenKind};
use crate::hosts::{HostKind, Parsed};
use crate::model::bytecode::{Code, Instruction};
use crate::tools::listing::Listing;

/// Once this many bytes of source have their tokens and tree, the rest go without.
const MAX_STAGED_BYTES: usize = 300_000;
/// The same for the instructions of the functions that run.
const MAX_LISTED_INSTRUCTIONS: usize = 100_000;

/// All offsets are in UTF-16 code units.
#[derive(Serialize)]
pub(super) struct Sources {
    sources: Vec<Stages>,
    codes: Vec<Option<Bytecode>>,
    spots: Vec<Option<PlacedSpot>>,
    /// For each step, an index into `spots`.
    spot: Vec<u32>,
}

#[derive(Default, Serialize)]
struct Stages {
    name: String,
    text: String,
    tokens: Vec<(TokenKind, u32, u32)>,
    /// ESTree, as JSON.
    tree: Option<String>,
}

#[derive(Serialize)]
struct Bytecode {
    title: String,
    /// Each with its index and its line.
    instructions: Vec<(usize, u32, String)>,
}

#[derive(Serialize)]
struct PlacedSpot {
    source: usize,
    line: u32,
    start: u32,
    end: u32,
    instruction: Option<(usize, u32)>,
}

impl Sources {
    pub(super) fn of(spots: &Spots, steps: usize) -> Sources {
        let (mut bytes, mut instructions) = (MAX_STAGED_BYTES, MAX_LISTED_INSTRUCTIONS);
        let placed = |&Spot { source, span, instruction, .. }: &Spot| {
            let text = &spots.sources[source].0;
            let [start, end] = [span.start, span.end].map(|offset| text.utf16_offset(offset));
            PlacedSpot { source, line: text.position(span.start).line, start, end, instruction }
        };
        Sources {
            sources: spots.sources.values().map(|(it, is_commonjs)| Stages::of(it, *is_commonjs, &mut bytes)).collect(),
            codes: spots.codes.values().map(|code| Bytecode::of(code, &mut instructions)).collect(),
            spots: spots.distinct.iter().map(|spot| spot.as_ref().map(placed)).collect(),
            spot: spots.by_step[..steps].to_vec(),
        }
    }
}

impl Stages {
    fn of(source: &Source, is_commonjs: bool, room: &mut usize) -> Stages {
        let plain = Stages { name: source.name().into(), text: source.text().into(), ..Stages::default() };
        let Some(left) = room.checked_sub(source.text().len()) else { return plain };
        *room = left;
        // A tree's offsets would count the byte order mark, which the text does not have.
        let source = &Rc::new(Source::new(source.name(), source.text()));
        let program = Parsed::for_host(source.clone(), if is_commonjs { HostKind::Node } else { HostKind::Mixed }).ok();
        let goal = program.as_ref().map_or(Goal::Script, |program| program.tree().goal);
        let offsets =
            |it: syntax::Token| (it.kind, source.utf16_offset(it.span.start), source.utf16_offset(it.span.end));
        let tree = |it: Parsed| {
            serde_json::to_string(&syntax::estree(it.tree(), source).without_locations().with_lone_surrogates()).ok()
        };
        let tokens = syntax::tokens(source, goal).into_iter().flatten().map(offsets).collect();
        Stages { tokens, tree: program.and_then(tree), ..plain }
    }
}

/// Whether it is there only to tell a watcher of an operation or an expression.
fn only_tells(instruction: Instruction) -> bool {
    use Instruction::{EnterOperation, Evaluated, LeaveBody, LeaveCall, LeaveOperation, Note};
    matches!(
        instruction,
        EnterOperation { .. }
            | LeaveOperation { .. }
            | LeaveCall { .. }
            | LeaveBody { .. }
            | Evaluated { .. }
            | Note { .. }
    )
}

impl Bytecode {
    fn of(code: &Code, room: &mut usize) -> Option<Bytecode> {
        *room = room.checked_sub(code.offsets.len())?;
        let listing = Listing::new(code);
        let listed = listing.instructions.iter().enumerate().filter(|(index, _)| !only_tells(code.instruction(*index)));
        Some(Bytecode {
            title: listing.heading(),
            instructions: listed.map(|(index, it)| (index, it.line, it.to_string())).collect(),
        })
    }
}
