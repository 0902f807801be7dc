//! What an optimized run has learned about a program: hot functions, shapes, caches and specializations.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use serde::Serialize;

use crate::model::bytecode::cache::{PropertySite, Remembered};
use crate::model::bytecode::{Code, Instruction};
use crate::model::execution::{Agent, Location};
use crate::model::types::Value;

/// How many of the most called functions a profile lists.
const HOT_FUNCTIONS: usize = 20;

/// Keeps compiled code alive, since its caches are the record of what happened.
#[derive(Default)]
pub(crate) struct Profiler {
    programs: RefCell<Vec<Rc<Code>>>,
    specializations: Vec<Specialization>,
}

/// The replacement of one instruction, and the operands that caused it.
pub(crate) struct Rewrite<'a> {
    pub(crate) code: &'a Code,
    pub(crate) index: usize,
    pub(crate) before: Instruction,
    pub(crate) after: Instruction,
    pub(crate) operands: [Value; 2],
}

/// A report on an optimized run. Places are written as `file:line:column`.
#[derive(Debug, Default, Serialize)]
pub struct Profile {
    /// The most called functions, most called first.
    pub hot_functions: Vec<HotFunction>,
    /// Each place that is known to give objects a new shape.
    pub shape_transitions: Vec<ShapeTransition>,
    /// Each cache that has been filled.
    pub caches: Vec<Cache>,
    /// Each specialization and deoptimization, in the order in which they happened.
    pub specializations: Vec<Specialization>,
}

/// A function, with how often it was called.
#[derive(Debug, Serialize)]
pub struct HotFunction {
    /// Where it starts.
    pub place: String,
    /// Its name, or the empty string.
    pub name: String,
    /// The number of calls.
    pub calls: u64,
}

/// An assignment or definition that adds a key.
#[derive(Debug, Serialize)]
pub struct ShapeTransition {
    /// Where it is.
    pub place: String,
    /// The keys before.
    pub from: String,
    /// The keys after.
    pub to: String,
}

/// The cache of one use of a property or a global name.
#[derive(Debug, Serialize)]
pub struct Cache {
    /// Where the use is.
    pub place: String,
    /// The instruction.
    pub op: &'static str,
    /// The property or name.
    pub name: String,
    /// `monomorphic`, `polymorphic` or, if it has met more shapes than it can hold, `megamorphic`.
    pub state: &'static str,
    /// What it remembers, in words.
    pub entries: Vec<String>,
}

/// An instruction that was replaced while the program ran.
#[derive(Clone, Debug, Serialize)]
pub struct Specialization {
    /// Where its operator is.
    pub place: String,
    /// The instruction before.
    pub from: &'static str,
    /// The instruction after.
    pub to: &'static str,
    /// Whether a guess failed, as opposed to a generic instruction becoming hot.
    pub is_deoptimization: bool,
    /// The operands that it met.
    pub reason: String,
}

fn place(code: &Code, offset: u32) -> String {
    Location { source: code.source.clone(), offset }.to_string()
}

impl Profiler {
    pub(crate) fn note_program(&self, code: &Rc<Code>) {
        self.programs.borrow_mut().push(code.clone());
    }

    pub(crate) fn note_rewrite(&mut self, Rewrite { code, index, before, after, operands }: Rewrite<'_>) {
        let name = |instruction: Instruction| instruction.describe(code).0;
        let (from, to) = (name(before), name(after));
        let is_deoptimization = before.heat().is_none();
        let [left, right] = operands.map(|operand| match operand {
            Value::Integer(_) => "integer".to_owned(),
            Value::Float(_) => "double".to_owned(),
            Value::Null => "null".to_owned(),
            other => other.type_of().to_string(),
        });
        if from != to {
            let reason = format!("{} {left} and {right}", if is_deoptimization { "met" } else { "hot, with" });
            self.specializations.push(Specialization {
                place: place(code, code.offsets[index]),
                from,
                to,
                is_deoptimization,
                reason,
            });
        }
    }
}

impl Agent {
    /// Starts keeping what [`Self::profile`] needs, for the code that is evaluated from now on.
    pub fn start_profiling(&mut self) {
        self.profiler.get_or_insert_default();
    }

    /// What has been learned since [`Self::start_profiling`].
    pub fn profile(&self) -> Profile {
        let Some(profiler) = &self.profiler else { return Profile::default() };
        let mut profile = Profile { specializations: profiler.specializations.clone(), ..Profile::default() };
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

impl Profile {
    fn add(&mut self, code: &Code) {
        if code.calls.get() > 0 {
            self.hot_functions.push(HotFunction {
                place: place(code, code.span.start),
                name: code.name.to_string(),
                calls: code.calls.get(),
            });
        }
        for (instruction, offset) in code.placed_instructions() {
            let origin = || (place(code, offset), instruction.describe(code).0);
            match instruction {
                Instruction::GetProperty { property, .. }
                | Instruction::SetProperty { property, .. }
                | Instruction::DefineProperty { property, .. } => {
                    self.add_property(&code.properties[property.0 as usize], origin)
                }
                Instruction::GetPrivate { private, .. } | Instruction::SetPrivate { private, .. } => {
                    code.privates[private.0 as usize]
                        .cache()
                        .into_iter()
                        .for_each(|site| self.add_property(site, origin));
                }
                Instruction::GetGlobal { global, .. } | Instruction::SetGlobal { global, .. } => {
                    let site = &code.globals[global.0 as usize];
                    self.caches.extend(site.describe().map(|entry| {
                        let (place, op) = origin();
                        Cache { place, op, name: site.name.to_string(), state: "monomorphic", entries: vec![entry] }
                    }));
                }
                _ => {}
            }
        }
    }

    fn add_property(&mut self, site: &PropertySite, origin: impl Fn() -> (String, &'static str)) {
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
        self.caches.push(Cache { place, op, name: site.key.to_string(), state, entries });
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hot = self.hot_functions.iter().map(|it| {
            (&it.place, format!("{} calls of {}", it.calls, if it.name.is_empty() { "(anonymous)" } else { &it.name }))
        });
        let shapes = self.shape_transitions.iter().map(|it| (&it.place, format!("{} -> {}", it.from, it.to)));
        let caches = self
            .caches
            .iter()
            .map(|it| (&it.place, format!("{} {}, {}: {}", it.op, it.name, it.state, it.entries.join("; "))));
        let rewrites = self.specializations.iter().map(|it| {
            let verb = if it.is_deoptimization { "deoptimized" } else { "specialized" };
            (&it.place, format!("{verb} {} -> {}: {}", it.from, it.to, it.reason))
        });
        let sections: [(&str, Vec<(&String, String)>); 4] = [
            ("Hot functions", hot.collect()),
            ("Shape transitions", shapes.collect()),
            ("Caches", caches.collect()),
            ("Specializations", rewrites.collect()),
        ];
        for (title, rows) in sections {
            writeln!(out, "{title}{}", if rows.is_empty() { ": none" } else { "" })?;
            let width = rows.iter().map(|(place, _)| place.chars().count()).max().unwrap_or(0);
            for (place, text) in rows {
                writeln!(out, "  {}", format!("{place:<width$}  {text}").replace(char::is_control, "\u{fffd}"))?;
            }
        }
        Ok(())
    }
}
