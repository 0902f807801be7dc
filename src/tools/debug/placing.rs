//! Finds the statement that each breakpoint at a place stands for.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Breakpoints, Notice, Trigger};
use crate::ground::syntax::Source;
use crate::model::bytecode::Code;
use crate::model::execution::Location;
use crate::tools::observe::{Place, Position};

#[derive(Default)]
pub(super) struct Placing {
    /// Each script and module that has been loaded, with the offsets of its stops in order.
    files: Vec<(Rc<Source>, Vec<u32>)>,
    by_stop: FxHashMap<(*const Source, u32), Vec<u32>>,
    /// Where each was last said to be.
    told: FxHashMap<u32, Option<Position>>,
}

fn stops_in(program: &Code) -> Vec<u32> {
    let (mut stops, mut unvisited) = (Vec::new(), vec![program]);
    while let Some(code) = unvisited.pop() {
        stops.extend(code.statements.iter().filter(|it| it.is_turn || !it.is_idle).map(|it| it.span.start));
        stops.extend(code.expression_body());
        unvisited.extend(code.functions.iter().map(Rc::as_ref));
    }
    stops.sort_unstable();
    stops
}

fn first_stop_from(place: &Place, source: &Source, stops: &[u32]) -> Option<u32> {
    let is_earlier = |offset: &u32| {
        let position = source.position(*offset);
        (position.line, position.column) < (place.line, place.column.unwrap_or(1))
    };
    stops.get(stops.partition_point(is_earlier)).copied()
}

impl Placing {
    pub(super) fn load(&mut self, program: &Code, breakpoints: &Breakpoints, notices: &mut Vec<Notice>) {
        if !self.files.iter().any(|(source, _)| Rc::ptr_eq(source, &program.source)) {
            self.files.push((program.source.clone(), stops_in(program)));
            self.place_from(self.files.len() - 1, breakpoints, notices);
        }
    }

    pub(super) fn place_anew(&mut self, breakpoints: &Breakpoints, notices: &mut Vec<Notice>) {
        self.by_stop.clear();
        self.told.retain(|id, _| breakpoints.by_id.contains_key(id));
        self.place_from(0, breakpoints, notices);
    }

    fn place_from(&mut self, first_file: usize, breakpoints: &Breakpoints, notices: &mut Vec<Notice>) {
        for (id, breakpoint) in breakpoints.iter() {
            let Trigger::Place(place) = &breakpoint.trigger else { continue };
            for (source, stops) in self.files[first_file..].iter().filter(|(source, _)| place.is_in(source.name())) {
                let stop = first_stop_from(place, source, stops);
                stop.into_iter().for_each(|stop| self.by_stop.entry((Rc::as_ptr(source), stop)).or_default().push(id));
                let position = stop.map(|offset| Position::from(&Location { source: source.clone(), offset }));
                if self.told.insert(id, position.clone()).as_ref() != Some(&position) {
                    notices.push(Notice::Placed(id, position));
                }
            }
        }
    }

    pub(super) fn at(&self, stop: &Location) -> &[u32] {
        self.by_stop.get(&(Rc::as_ptr(&stop.source), stop.offset)).map_or(&[], Vec::as_slice)
    }
}
