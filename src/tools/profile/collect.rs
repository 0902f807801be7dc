//! Putting the optimizer's notes into words.

use std::rc::Rc;

use super::{Cache, HotFunction, Profile, ShapeTransition, Specialization};
use crate::model::bytecode::{Code, Instruction};
use crate::model::execution::{Agent, Location};
use crate::optimizer::caches::{PropertySite, Remembered};
use crate::optimizer::profiling::Rewrite;

/// How many of the most called functions a profile lists.
const HOT_FUNCTIONS: usize = 20;

impl Agent {
    /// Starts keeping what [`Self::profile`] needs, for the code that is evaluated from now on.
    pub fn start_profiling(&mut self) {
        self.optimizer.profiler.get_or_insert_default();
    }

    /// What has been learned since [`Self::start_profiling`]. A literal run learns nothing.
    pub fn profile(&self) -> Profile {
        let Some(profiler) = &self.optimizer.profiler else { return Profile::default() };
        let specializations = profiler.rewrites.iter().filter_map(specialization).collect();
        let mut profile = Profile { specializations, ..Profile::default() };
        let mut unvisited: Vec<Rc<Code>> = profiler.programs.borrow().iter().rev().cloned().collect();
        while let Some(code) = unvisited.pop() {
            profile.add(&code);
            unvisited.extend(code.functions.iter().rev().cloned());
        }
        profile.hot_functions.sort_by_key(|function| std::cmp::Reverse(function.calls));
        profile.hot_functions.truncate(HOT_FUNCTIONS);
        profile
    }
}

fn specialization(
    Rewrite { code, index, before, after, operand_types: [left, right] }: &Rewrite,
) -> Option<Specialization> {
    let (from, to) = (before.describe(code).0, after.describe(code).0);
    let is_deoptimization = before.heat().is_none();
    let reason = format!("{} {left} and {right}", if is_deoptimization { "met" } else { "hot, with" });
    (from != to).then(|| Specialization {
        place: place(code, code.offsets[*index]),
        from,
        to,
        is_deoptimization,
        reason,
    })
}

fn place(code: &Code, offset: u32) -> String {
    Location { source: code.source.clone(), offset }.to_string()
}

impl Profile {
    fn add(&mut self, code: &Code) {
        if code.notes.calls.get() > 0 {
            self.hot_functions.push(HotFunction {
                place: place(code, code.span.start),
                name: code.name.to_string(),
                calls: code.notes.calls.get(),
            });
        }
        for (instruction, offset) in code.placed_instructions() {
            let origin = || (place(code, offset), instruction.describe(code).0);
            match instruction {
                Instruction::GetProperty { property, .. }
                | Instruction::GetCallee { property, .. }
                | Instruction::SetProperty { property, .. }
                | Instruction::DefineProperty { property, .. } => {
                    let index = property.0 as usize;
                    if let Some(sites) = code.notes.properties.get() {
                        self.add_property(&sites[index], code.properties[index].to_string(), origin);
                    }
                }
                Instruction::NewObjectWith { keys, .. } => {
                    let shape = code.notes.literals[keys.0 as usize].describe();
                    let transition = |to| ShapeTransition { place: place(code, offset), from: "{}".to_owned(), to };
                    self.shape_transitions.extend(shape.map(transition));
                }
                Instruction::GetPrivate { private, .. } | Instruction::SetPrivate { private, .. } => {
                    let index = private.0 as usize;
                    if let Some(site) = code.notes.privates[index].cache() {
                        self.add_property(site, code.privates[index].to_string(), origin);
                    }
                }
                Instruction::GetGlobal { global, .. } | Instruction::SetGlobal { global, .. } => {
                    let site = &code.notes.globals[global.0 as usize];
                    self.caches.extend(site.describe().map(|entry| {
                        let (place, op) = origin();
                        Cache { place, op, name: site.name.to_string(), state: "monomorphic", entries: vec![entry] }
                    }));
                }
                _ => {}
            }
        }
    }

    fn add_property(&mut self, site: &PropertySite, name: String, origin: impl Fn() -> (String, &'static str)) {
        let (remembered, overflows) = site.describe();
        let state = match (remembered.len(), overflows) {
            (0, _) => return,
            (1, _) => "monomorphic",
            (_, 0) => "polymorphic",
            _ => "megamorphic",
        };
        let (place, op) = origin();
        let entries = remembered.into_iter().map(|entry| match entry {
            Remembered::Found(text) => text,
            Remembered::Transition(from, to) => {
                let text = format!("{from} gains it");
                self.shape_transitions.push(ShapeTransition { place: place.clone(), from, to });
                text
            }
        });
        let entries = entries.collect();
        self.caches.push(Cache { place, op, name, state, entries });
    }
}
