//! Fills the grammar's holes, and keeps track of scopes so that no two declarations clash.

use std::collections::BTreeSet;

use super::grammar::{COMPARISONS, EXPRESSIONS, LEAVES, Needs, OPERATORS, PROPERTIES, RESHAPINGS, STATEMENTS};
use super::{Choices, FILES, Features, NAMES, Program, Style, features};

pub enum Piece {
    Text(String),
    Name {
        scope: usize,
        name: String,
    },
    /// A place for a statement in the outermost function.
    Gap {
        is_top_level: bool,
    },
    OpenQuote,
    CloseQuote,
}

#[derive(Clone, Copy, Default)]
struct Context {
    strict: bool,
    in_loop: bool,
    in_hot_loop: bool,
    in_function: bool,
    in_generator: bool,
    in_async: bool,
    in_method: bool,
    /// How many function bodies and evals are around it.
    depth: u32,
}

#[derive(Default)]
pub struct Scope {
    pub outer: Option<usize>,
    pub binds: BTreeSet<String>,
    lexical: BTreeSet<String>,
    /// What a lexical declaration here would clash with.
    taken: BTreeSet<String>,
    is_body: bool,
    is_module: bool,
    context: Context,
}

pub struct Writer {
    style: Style,
    program: Program,
    scope: usize,
    fresh_names: u32,
    /// The modules that this file may import.
    others: Vec<&'static str>,
}

impl Writer {
    fn new(style: Style, context: Context, others: Vec<&'static str>) -> Writer {
        let outermost = Scope { is_body: true, context, ..Scope::default() };
        let program = Program { pieces: Vec::new(), scopes: vec![outermost] };
        Writer { style, program, scope: 0, fresh_names: 0, others }
    }

    pub(super) fn module(style: Style, others: Vec<&'static str>, choices: &Choices) -> Program {
        // A third of the modules may await anywhere.
        let context = Context { strict: true, in_async: choices.details.is_multiple_of(3), ..Context::default() };
        let mut writer = Writer::new(style, context, others);
        writer.here().is_module = true;
        writer.fill(features::MODULE, choices);
        writer.text("\nfor (const f of kept.splice(0, 4)) try { log(f(6)); } catch (e) { log(e); }");
        writer.program
    }

    pub(super) fn program(style: Style, strict: bool, in_function: bool, choices: &Choices) -> Program {
        let mut writer = Writer::new(style, Context { strict, ..Context::default() }, FILES[1..].to_vec());
        writer.text(if strict { "'use strict';\n" } else { "" });
        let form = if in_function { "(function $[($l) {$#$S$)$)})(5);" } else { "$S" };
        writer.fill(form, &Choices { holes: vec![choices.clone()], ..Choices::default() });
        writer.text("\nfor (const f of kept.slice(0, 8)) try { log(f(6)); } catch (e) { log(e); }");
        writer.text("\nfor (const name of 'abcd') log(globalThis[name]);");
        if style.features == (Features::FickleGlobals { is_declared: true }) {
            writer.text("\nvar g;");
        }
        writer.program
    }

    fn text(&mut self, text: impl ToString) {
        self.program.pieces.push(Piece::Text(text.to_string()));
    }

    fn here(&mut self) -> &mut Scope {
        &mut self.program.scopes[self.scope]
    }

    fn choose(&mut self, tables: &[&[(Needs, &str)]], choices: &Choices) {
        let (features, is_module) = (self.style.features, self.here().is_module);
        let (context, hot_loops) = (self.here().context, self.style.hot_loops);
        let weight = |needs| match needs {
            Needs::Nothing => 1,
            Needs::Sloppy => usize::from(!context.strict),
            Needs::Loop => 2 * usize::from(context.in_loop),
            Needs::Function => usize::from(context.in_function),
            Needs::Generator => 3 * usize::from(context.in_generator),
            Needs::Heat => 4 * usize::from(hot_loops && !context.in_hot_loop),
            Needs::Async => 5 * usize::from(context.in_async),
            Needs::Method => 4 * usize::from(context.in_method),
            Needs::ModuleBody => 9 * usize::from(is_module),
            Needs::Suspension | Needs::Classes => match features {
                Features::AsyncAndClasses => 5,
                Features::Modules => 1,
                _ => 0,
            },
            Needs::Imports => 4 * usize::from(features == Features::Modules),
            Needs::Variants => 14 * usize::from(features == Features::Shortcuts),
            Needs::Shortcuts => 6 * usize::from(features == Features::Shortcuts),
            Needs::FickleGlobals => 12 * usize::from(matches!(features, Features::FickleGlobals { .. })),
        };
        let forms = tables.iter().copied().flatten();
        let forms: Vec<_> = forms.flat_map(|&(needs, form)| std::iter::repeat_n(form, weight(needs))).collect();
        self.fill(forms[(usize::from(choices.form) * forms.len()) >> 16], choices);
    }

    fn fill(&mut self, form: &str, choices: &Choices) {
        let mut random = fastrand::Rng::with_seed(choices.details.into());
        let mut holes = choices.holes.iter();
        let counter = format!("i{}", self.program.pieces.len());
        let form =
            if self.style.unbounded { &form.replace("$s", "").replace("$t", "").replace("$z", "") } else { form };
        let (mut operator, mut closer) = ("", "");
        let mut parts = form.split('$');
        self.text(parts.next().unwrap());
        for part in parts {
            let (hole, text) = part.split_at(1);
            let spare = Choices { form: random.u16(..), details: random.u32(..), holes: Vec::new() };
            match hole {
                "E" => match holes.next() {
                    Some(choices) => self.choose(&[EXPRESSIONS, features::EXPRESSIONS], choices),
                    None => self.choose(&[LEAVES], &spare),
                },
                "S" => self.statements(holes.next().map_or(&[], |list| &list.holes)),
                "R" => self.choose(&[RESHAPINGS], &spare),
                "n" => self.name(NAMES[random.usize(..4)].to_owned()),
                "l" => self.declare_lexically(random.usize(..4)),
                "f" if !self.here().is_body || self.here().is_module => self.declare_lexically(random.usize(..4)),
                "v" | "f" => self.declare_variable(random.usize(..4)),
                "k" => self.text(random.u8(..29)),
                "o" => {
                    operator = OPERATORS[random.usize(..OPERATORS.len())];
                    self.text(operator);
                }
                "s" if !["+", "*", "<<", ">>"].contains(&operator) => {}
                "s" | "t" => {
                    self.text("small(");
                    closer = ")";
                }
                "z" => self.text(std::mem::take(&mut closer)),
                "m" => self.text(self.others[random.usize(..self.others.len())]),
                "_" => self.text("$"),
                "c" => self.text(COMPARISONS[random.usize(..COMPARISONS.len())]),
                "x" => self.text(PROPERTIES[random.usize(..PROPERTIES.len())]),
                "i" => self.text(&counter),
                "{" => self.text("${"),
                _ => match features::table(hole) {
                    Some(forms) => self.fill(forms[random.usize(..forms.len())], &spare),
                    None => self.change_scope(hole),
                },
            }
            self.text(text);
        }
    }

    fn change_scope(&mut self, hole: &str) {
        let context = self.here().context;
        let apart = Context {
            strict: context.strict,
            in_hot_loop: context.in_hot_loop,
            depth: context.depth,
            ..Context::default()
        };
        match hole {
            "(" => self.open(context),
            "[" => self.open(apart),
            "#" => {
                // An arrow function and a static block have no `arguments` of their own.
                let is_function =
                    matches!(self.program.pieces.last(), Some(Piece::Text(text)) if text.ends_with(") {"));
                let parameters = self.here().lexical.clone();
                self.open(Context { in_function: is_function, depth: context.depth + 1, ..apart });
                (self.here().is_body, self.here().taken) = (true, parameters);
            }
            "<" => {
                self.open(apart);
                self.open(Context { depth: context.depth + 2, ..apart });
                self.here().is_body = true;
                self.program.pieces.push(Piece::OpenQuote);
            }
            ">" => {
                self.program.pieces.push(Piece::CloseQuote);
                self.close();
                self.close();
            }
            ")" => self.close(),
            "%" => self.here().context = apart,
            "@" => self.here().context.in_loop = true,
            "h" => self.here().context.in_hot_loop = true,
            "*" => self.here().context.in_generator = true,
            "a" => self.here().context.in_async = true,
            "^" => self.here().context.in_method = true,
            "!" => self.here().context.strict = true,
            _ => panic!("${hole} is not a hole"),
        }
    }

    fn open(&mut self, context: Context) {
        self.program.scopes.push(Scope { outer: Some(self.scope), context, ..Scope::default() });
        self.scope = self.program.scopes.len() - 1;
    }

    fn close(&mut self) {
        self.scope = self.here().outer.unwrap();
    }

    fn statements(&mut self, list: &[Choices]) {
        for choices in list {
            self.gap();
            self.choose(&[STATEMENTS, features::STATEMENTS], choices);
        }
        self.gap();
    }

    fn gap(&mut self) {
        self.text("\n");
        if self.here().context.depth == 1 {
            let is_top_level = self.here().is_body;
            self.program.pieces.push(Piece::Gap { is_top_level });
        }
    }

    fn name(&mut self, name: String) {
        self.program.pieces.push(Piece::Name { scope: self.scope, name });
    }

    /// The first of the four names from `start` that is free, or else a new one.
    fn free_name(&mut self, start: usize, is_free: impl Fn(&Program, &str) -> bool) -> String {
        let keeps_d = self.style.reserves_d && self.here().context.depth <= 1;
        let mut names = NAMES.into_iter().cycle().skip(start).take(4);
        self.fresh_names += 1;
        let found = names.find(|&name| !(keeps_d && name == "d") && is_free(&self.program, name));
        found.map_or_else(|| format!("n{}", self.fresh_names), str::to_owned)
    }

    fn declare_lexically(&mut self, start: usize) {
        let scope = self.scope;
        let name = self.free_name(start, |program, name| !program.scopes[scope].taken.contains(name));
        let Scope { binds, lexical, taken, .. } = self.here();
        [binds, lexical, taken].into_iter().for_each(|names| _ = names.insert(name.clone()));
        self.name(name);
    }

    fn declare_variable(&mut self, start: usize) {
        let scopes = &self.program.scopes;
        let inner = |&scope: &usize| scopes[scope].outer.filter(|_| !scopes[scope].is_body);
        let passed: Vec<_> = std::iter::successors(Some(self.scope), inner).collect();
        let name =
            self.free_name(start, |program, name| passed.iter().all(|&it| !program.scopes[it].lexical.contains(name)));
        let (scopes, body) = (&mut self.program.scopes, passed[passed.len() - 1]);
        passed.iter().for_each(|&scope| _ = scopes[scope].taken.insert(name.clone()));
        // A var that repeats a parameter starts with its value, so the two must keep one name.
        if !scopes[body].outer.is_some_and(|parameters| scopes[parameters].binds.contains(&name)) {
            scopes[body].binds.insert(name.clone());
        }
        self.name(name);
    }
}
