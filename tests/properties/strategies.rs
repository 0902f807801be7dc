//! Has proptest make the choices behind a program.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use ref262::syntax::tree::Goal;

use crate::programs::{Choices, FILES, Features, Program, Style};

fn choices(depth: u32) -> BoxedStrategy<Choices> {
    let holes = if depth == 0 { Just(Vec::new()).boxed() } else { vec(choices(depth - 1), 0..5).boxed() };
    (any::<u16>(), any::<u32>(), holes).prop_map(|(form, details, holes)| Choices { form, details, holes }).boxed()
}

pub fn programs(style: Style) -> impl Strategy<Value = Program> {
    (0..4, 0..2, vec(choices(6), 1..8))
        .prop_map(move |(strictness, wrapping, holes)| Program::new(style, strictness == 3, wrapping == 1, holes))
}

/// The texts of [`FILES`], or of the first alone. All but the first are modules.
pub struct Project {
    pub goal: Goal,
    pub texts: Vec<String>,
}

impl fmt::Debug for Project {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "a {:?}", self.goal)?;
        FILES.iter().zip(&self.texts).try_for_each(|(name, text)| writeln!(out, "// {name}\n{text}"))
    }
}

pub fn projects(style: Style) -> BoxedStrategy<Project> {
    if style.features != Features::Modules {
        return programs(style).prop_map(|script| Project { goal: Goal::Script, texts: vec![script.text()] }).boxed();
    }
    let project = move |(kind, files): (u8, Vec<Vec<Choices>>)| {
        let is_script = kind == 0;
        let text = |(file, statements)| match file {
            0 if is_script => Program::new(style, false, false, statements).text(),
            _ => Program::module(style, file, is_script.into(), statements).text(),
        };
        let goal = if is_script { Goal::Script } else { Goal::Module };
        Project { goal, texts: files.into_iter().enumerate().map(text).collect() }
    };
    (0..6u8, vec(vec(choices(4), 1..6), FILES.len())).prop_map(project).boxed()
}
