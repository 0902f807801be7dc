//! Shrinkable programs that end by construction, have no early errors, and fight over four names.

mod features;
mod grammar;
mod writer;

use std::fmt;

use writer::{Piece, Scope, Writer};

pub const PRELUDE: &str = include_str!("prelude.js");
/// What a bounded program needs after the prelude.
pub const BOUNDS: &str = include_str!("bounds.js");
/// What a program with [`Features`] needs after that.
pub const PROPS: &str = include_str!("props.js");
pub const FILES: [&str; 3] = ["main", "first", "second"];
pub const NAMES: [&str; 4] = ["a", "b", "c", "d"];

/// The choices that make a form, and those for its holes. Any such tree is a program, so it shrinks freely.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub form: u16,
    pub details: u32,
    pub holes: Vec<Choices>,
}

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub always_strict: bool,
    pub hot_loops: bool,
    /// The program is one function, which leaves `d` for [`Program::text_with`] to declare.
    pub reserves_d: bool,
    /// Values may double in a loop, so that the program can outgrow any limit.
    pub unbounded: bool,
    pub features: Features,
}

/// The forms to use besides those about scopes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Features {
    #[default]
    None,
    AsyncAndClasses,
    /// With async code and classes too.
    Modules,
    Shortcuts,
    /// The global `g` changes between the resolution of its name and the assignment.
    FickleGlobals {
        is_declared: bool,
    },
}

pub struct Program {
    pieces: Vec<Piece>,
    scopes: Vec<Scope>,
}

impl Program {
    pub fn new(style: Style, strict: bool, in_function: bool, statements: Vec<Choices>) -> Program {
        let (strict, in_function) = (style.always_strict || strict, style.reserves_d || in_function);
        Writer::program(style, strict, in_function, &Choices { holes: statements, ..Choices::default() })
    }

    /// The module that is `FILES[file]`. It imports only from the first module of [`FILES`] on, as `main` may be a script.
    pub fn module(style: Style, file: usize, first_module: usize, statements: Vec<Choices>) -> Program {
        let details = statements.first().map_or(0, |first| !first.details);
        let body = Choices { holes: statements, ..Choices::default() };
        let others = FILES[first_module..].iter().copied().filter(|&name| name != FILES[file]).collect();
        Writer::module(style, others, &Choices { form: 0, details, holes: vec![body] })
    }

    fn write(&self, name: impl Fn(usize, &str) -> String, mut gap: impl FnMut(bool) -> String) -> String {
        let mut texts = vec![String::new()];
        for piece in &self.pieces {
            let text = match piece {
                Piece::Text(text) => text.clone(),
                Piece::Name { scope, name: written } => name(*scope, written),
                Piece::Gap { is_top_level } => gap(*is_top_level),
                Piece::OpenQuote => {
                    texts.push(String::new());
                    continue;
                }
                Piece::CloseQuote => serde_json::to_string(&texts.pop()).unwrap(),
            };
            texts.last_mut().unwrap().push_str(&text);
        }
        texts.concat()
    }

    pub fn text(&self) -> String {
        self.write(|_, name| name.to_owned(), |_| String::new())
    }

    /// How many places the outermost function has for a statement, in its nested blocks too unless `top_level_only`.
    pub fn gaps(&self, top_level_only: bool) -> usize {
        let fits = |piece: &&Piece| matches!(piece, Piece::Gap { is_top_level } if *is_top_level || !top_level_only);
        self.pieces.iter().filter(fits).count()
    }

    /// The text with `statement` in one of those places.
    pub fn text_with(&self, statement: &str, top_level_only: bool, place: usize) -> String {
        let mut places = 0..;
        let gap = |is_top_level: bool| {
            let is_chosen = (is_top_level || !top_level_only) && places.next() == Some(place);
            if is_chosen { statement.to_owned() } else { String::new() }
        };
        self.write(|_, name| name.to_owned(), gap)
    }

    /// The text of a strict program, with a name of its own for each binding below the global scope.
    pub fn text_without_shadowing(&self) -> String {
        let rename = |scope: usize, name: &str| {
            let mut chain = std::iter::successors(Some(scope), |&scope| self.scopes[scope].outer);
            match chain.find(|&scope| self.scopes[scope].binds.contains(name)) {
                None | Some(0) => name.to_owned(),
                Some(scope) => format!("{name}_{scope}"),
            }
        };
        self.write(rename, |_| String::new())
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text())
    }
}
