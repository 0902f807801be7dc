use ref262::syntax::semantics::{block_level_functions, top_level_var_scoped_declarations};
use ref262::syntax::{MAX_NESTING, Source, SyntaxError, estree, parse_script};

/// Parses, analyses, serializes and drops a program on a small stack.
fn process(text: String) -> Result<(), SyntaxError> {
    let work = move || {
        let source = Source::new("test", text);
        let program = parse_script(&source)?;
        block_level_functions(&program.body);
        top_level_var_scoped_declarations(&program.body).into_iter().for_each(|it| drop(it.bound_names()));
        serde_json::to_writer(std::io::sink(), &estree(&program, &source)).unwrap();
        Ok(())
    };
    std::thread::Builder::new().stack_size(512 * 1024).spawn(work).unwrap().join().unwrap()
}

/// A prefix, what opens and closes a level, what stands in the middle, and a suffix.
const NESTINGS: [[&str; 5]; 12] = [
    ["", "(", "a", ")", ""],
    ["", "[", "a", "]", " = b"],
    ["var ", "{a:", "a", "}", " = b"],
    ["x = ", "{a:", "a", "}", ""],
    ["", "{", "a", "}", ""],
    ["", "if (a) ", "a", "", ""],
    ["", "a => ", "a", "", ""],
    ["", "new ", "a", "", ""],
    ["", "`${", "a", "}`", ""],
    ["", "a ? ", "a", " : a", ""],
    ["", "f(function () { return ", "a", "})", ""],
    ["x = ", "class extends ", "a", " {}", ""],
];

fn nest([prefix, open, middle, close, suffix]: [&str; 5], depth: usize) -> String {
    [prefix, &open.repeat(depth), middle, &close.repeat(depth), suffix].concat()
}

#[test]
fn a_thousand_levels_of_anything_parse() {
    for nesting in NESTINGS {
        assert_eq!(process(nest(nesting, 1_000)), Ok(()), "{nesting:?}");
    }
}

#[test]
fn the_limit_is_the_stated_one_and_not_the_stack() {
    for nesting in [NESTINGS[0], NESTINGS[1], NESTINGS[4], NESTINGS[6]] {
        assert_eq!(process(nest(nesting, MAX_NESTING - 1)), Ok(()), "{nesting:?}");
    }
}

#[test]
fn deeper_nesting_is_a_syntax_error() {
    let cases = NESTINGS.map(|nesting| nest(nesting, MAX_NESTING + 1));
    for text in cases.into_iter().chain(["(".repeat(1_000_000)]) {
        assert!(process(text).unwrap_err().message.contains("nested too deeply"));
    }
}

#[test]
fn chains_are_not_nesting() {
    for link in ["a + ", "a ** ", "a = ", "a ? b : ", "!", "a.b().", "if (a) b; else ", "a, "] {
        assert_eq!(process(link.repeat(20_000) + "a"), Ok(()), "{link}");
    }
}
