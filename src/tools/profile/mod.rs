//! What an optimized run has learned about a program: hot functions, shapes, caches and specializations.

#[cfg(not(feature = "model-only"))]
mod collect;

use std::fmt;

use serde::Serialize;

#[cfg(feature = "model-only")]
use crate::model::execution::Agent;

/// A report on an optimized run, to display or serialize. Places are written as `file:line:column`.
#[derive(Debug, Default, Serialize)]
pub struct Profile {
    /// The most called functions, most called first.
    hot_functions: Vec<HotFunction>,
    /// Each place that is known to give objects a new shape.
    shape_transitions: Vec<ShapeTransition>,
    /// Each cache that has been filled.
    caches: Vec<Cache>,
    /// Each specialization and deoptimization, in the order in which they happened.
    specializations: Vec<Specialization>,
}

/// A function, with how often it was called.
#[derive(Debug, Serialize)]
struct HotFunction {
    /// Where it starts.
    place: String,
    /// Its name, or the empty string.
    name: String,
    /// The number of calls.
    calls: u64,
}

/// An assignment or definition that adds a key.
#[derive(Debug, Serialize)]
struct ShapeTransition {
    /// Where it is.
    place: String,
    /// The keys before.
    from: String,
    /// The keys after.
    to: String,
}

/// The cache of one use of a property or a global name.
#[derive(Debug, Serialize)]
struct Cache {
    /// Where the use is.
    place: String,
    /// The instruction.
    op: &'static str,
    /// The property or name.
    name: String,
    /// `monomorphic`, `polymorphic` or, if it has met more shapes than it can hold, `megamorphic`.
    state: &'static str,
    /// What it remembers, in words.
    entries: Vec<String>,
}

/// An instruction that was replaced while the program ran.
#[derive(Clone, Debug, Serialize)]
struct Specialization {
    /// Where its operator is.
    place: String,
    /// The instruction before.
    from: &'static str,
    /// The instruction after.
    to: &'static str,
    /// Whether a guess failed, as opposed to a generic instruction becoming hot.
    is_deoptimization: bool,
    /// The operands that it met.
    reason: String,
}

#[cfg(feature = "model-only")]
impl Agent {
    /// Does nothing, since there is no optimizer.
    pub fn start_profiling(&mut self) {}

    /// An empty profile.
    pub fn profile(&self) -> Profile {
        Profile::default()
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
