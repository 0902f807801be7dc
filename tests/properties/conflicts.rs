//! Conflicting declarations are rejected, and all others accepted. The oracle looks at each pair of declarations.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ref262::syntax::tree::Goal;
use ref262::{Parsed, Source};

use crate::programs::NAMES;
use crate::seeded;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Var,
    Lexical,
    Function,
    Generator,
    Parameter,
    CatchName,
    CatchPattern,
    LoopHead,
}

const DECLARATIONS: &[(Kind, &str)] = &[
    (Kind::Var, "var NAME;"),
    (Kind::Var, "for (var [NAME] of []);"),
    (Kind::Function, "function NAME() {}"),
    (Kind::Generator, "function* NAME() {}"),
    (Kind::Generator, "async function NAME() {}"),
    (Kind::Lexical, "let NAME;"),
    (Kind::Lexical, "const { x: NAME } = 0;"),
    (Kind::Lexical, "class NAME {}"),
];

#[derive(Clone, Copy, Debug)]
struct Form {
    text: &'static str,
    head: Option<Kind>,
    holds_vars: bool,
    is_strict: bool,
}

const BLOCK: Form = Form { text: "{ BODY }", head: None, holds_vars: false, is_strict: false };
const FUNCTION: Form =
    Form { text: "(function (NAME) { BODY });", head: Some(Kind::Parameter), holds_vars: true, ..BLOCK };
const FORMS: &[Form] = &[
    BLOCK,
    FUNCTION,
    Form { text: "switch (0) { case 0: BODY }", ..BLOCK },
    Form { text: "try {} catch (NAME) { BODY }", head: Some(Kind::CatchName), ..BLOCK },
    Form { text: "try {} catch ([NAME]) { BODY }", head: Some(Kind::CatchPattern), ..BLOCK },
    Form { text: "for (let NAME;;) { BODY }", head: Some(Kind::LoopHead), ..BLOCK },
    Form { text: "for (const NAME in 0) { BODY }", head: Some(Kind::LoopHead), ..BLOCK },
    Form { text: "(NAME = 0) => { BODY };", ..FUNCTION },
    Form { text: "(function* (NAME) { 'use strict'; BODY });", is_strict: true, ..FUNCTION },
    Form { text: "(class { static { BODY } });", head: None, is_strict: true, ..FUNCTION },
];

#[derive(Clone, Debug)]
enum Item {
    Declaration((Kind, &'static str), &'static str),
    Scope(Form, &'static str, Vec<Item>),
}

fn items() -> impl Strategy<Value = Vec<Item>> {
    let name = || select(&NAMES[..3]);
    let declaration = (select(DECLARATIONS), name()).prop_map(|(form, name)| Item::Declaration(form, name));
    let item = declaration.prop_recursive(3, 12, 3, move |inner| {
        (select(FORMS), name(), vec(inner, 0..4)).prop_map(|(form, name, body)| Item::Scope(form, name, body))
    });
    vec(item, 1..4)
}

fn text(items: &[Item]) -> String {
    let write = |item: &Item| match item {
        Item::Declaration((_, form), name) => form.replace("NAME", name),
        Item::Scope(form, name, body) => form.text.replace("NAME", name).replace("BODY", &text(body)),
    };
    items.iter().map(write).collect()
}

struct Declared {
    kind: Kind,
    name: &'static str,
    /// The scopes from the nearest one that holds vars to the one that it stands in.
    path: Vec<usize>,
    is_strict: bool,
}

fn gather(items: &[Item], path: &[usize], is_strict: bool, scopes: &mut usize, all: &mut Vec<Declared>) {
    for item in items {
        match *item {
            Item::Declaration((kind, _), name) => all.push(Declared { kind, name, path: path.to_vec(), is_strict }),
            Item::Scope(form, name, ref body) => {
                *scopes += 1;
                let path = [if form.holds_vars { &[] } else { path }, &[*scopes]].concat();
                all.extend(form.head.map(|kind| Declared { kind, name, path: path.clone(), is_strict }));
                gather(body, &path, is_strict || form.is_strict, scopes, all);
            }
        }
    }
}

/// Whether `one` forbids `other`, which has the same name.
fn forbids(one: &Declared, other: &Declared, goal: Goal) -> bool {
    let is_top_of_function = |it: &Declared| it.path.len() == 1 && (it.path != [0] || goal == Goal::Script);
    let kind = |it: &Declared| match it.kind {
        Kind::Function | Kind::Generator if is_top_of_function(it) => Kind::Var,
        Kind::Function if !it.is_strict => Kind::Function,
        Kind::Function | Kind::Generator => Kind::Lexical,
        kind => kind,
    };
    match (kind(one), kind(other)) {
        (Kind::Lexical | Kind::Function | Kind::CatchPattern | Kind::LoopHead, Kind::Var) => {
            other.path.starts_with(&one.path)
        }
        (Kind::Function, Kind::Function) | (Kind::LoopHead | Kind::Var, _) => false,
        (_, Kind::Lexical | Kind::Function) => one.path == other.path,
        _ => false,
    }
}

proptest! {
    #![proptest_config(seeded(768))]

    #[test]
    fn a_program_is_rejected_exactly_when_two_declarations_conflict(
        items in items(),
        goal in select(&[Goal::Script, Goal::Module][..]),
    ) {
        let mut all = Vec::new();
        gather(&items, &[0], goal == Goal::Module, &mut 0, &mut all);
        let pairs = all.iter().flat_map(|one| all.iter().map(move |other| (one, other)));
        let mut rivals = pairs.filter(|(one, other)| !std::ptr::eq(*one, *other) && one.name == other.name);
        let has_conflict = rivals.any(|(one, other)| forbids(one, other, goal));
        let result = Parsed::new(Source::new("generated.js", text(&items)), goal);
        prop_assert_eq!(result.is_err(), has_conflict, "{}", text(&items));
    }
}
