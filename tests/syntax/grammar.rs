use ref262::syntax::tree::{Expression, ExpressionKind, FunctionBody, StatementKind};

use crate::{MODULE, SCRIPT, accepts, rejects, script};

/// The text of each top-level statement.
fn statements(text: &str) -> Vec<&str> {
    script(text).body.iter().map(|statement| &text[statement.span.range()]).collect()
}

fn with_expression<T>(text: &str, look: impl FnOnce(&Expression) -> T) -> T {
    match &script(text).body[0].kind {
        StatementKind::Expression(expression) => look(expression),
        other => panic!("{other:?}"),
    }
}

fn grouped(expression: &Expression, text: &str) -> String {
    use ExpressionKind::*;
    let inner = |operand| grouped(operand, text);
    match &expression.kind {
        Binary { operator, left, right } => format!("({} {} {})", inner(left), operator.as_str(), inner(right)),
        Logical { operator, left, right } => format!("({} {} {})", inner(left), operator.as_str(), inner(right)),
        Conditional { test, consequent, alternate } => {
            format!("({} ? {} : {})", inner(test), inner(consequent), inner(alternate))
        }
        Assignment { operator, target, value } => {
            format!("({} {} {})", &text[target.span().range()], operator.as_str(), inner(value))
        }
        Unary { operator, operand } => format!("({} {})", operator.as_str(), inner(operand)),
        New { callee, .. } => format!("(new {})", inner(callee)),
        Call { callee, .. } => format!("(call {})", inner(callee)),
        _ => text[expression.span.range()].to_owned(),
    }
}

#[test]
fn operators_group_by_precedence_and_associativity() {
    for (text, expected) in [
        ("a - b - c * d", "((a - b) - (c * d))"),
        ("a ** b ** c * d", "((a ** (b ** c)) * d)"),
        ("a || b && c | d ^ e & f == g < h << i", "(a || (b && (c | (d ^ (e & (f == (g < (h << i))))))))"),
        ("a = b ??= c ? d : e ? f : g = h", "(a = (b ??= (c ? d : (e ? f : (g = h)))))"),
        ("typeof a + - -b", "((typeof a) + (- (- b)))"),
        ("new new a.b()()()", "(call (new (new a.b)))"),
        ("a?.5:b", "(a ? .5 : b)"),
        ("a\n/b/g", "((a / b) / g)"),
    ] {
        assert_eq!(with_expression(text, |expression| grouped(expression, text)), expected);
    }
}

#[test]
fn a_semicolon_is_inserted_only_where_the_next_token_cannot_continue() {
    assert_eq!(statements("a\n++b"), ["a", "++b"]);
    assert_eq!(statements("a\n(b)\n[c]\n`d`"), ["a\n(b)\n[c]\n`d`"]);
    assert_eq!(statements("a++\n(b)"), ["a++", "(b)"]);
    assert_eq!(statements("a\n.5\n!b\n!= c"), ["a", ".5", "!b\n!= c"]);
    assert_eq!(statements("() => {}\n/b/g"), ["() => {}", "/b/g"]);
    assert_eq!(statements("var a\n[b]"), ["var a", "[b]"]);
    assert_eq!(statements("a /*\n*/ b \u{2028} c // d;"), ["a", "b", "c"]);
    assert_eq!(statements("do ; while (a) b"), ["do ; while (a)", "b"]);
    assert_eq!(statements("async\nfunction f() {}"), ["async", "function f() {}"]);
    assert_eq!(statements("while (a) let\nb"), ["while (a) let", "b"]);
    assert_eq!(statements("let\nb\nusing\nc"), ["let\nb", "using", "c"]);
    rejects(SCRIPT, &[("a /* */ «b»", "`;`"), ("for (a\n«b»\nc) ;", "`;`"), ("if (a)\n«else» b", "a statement")]);
}

#[test]
fn a_function_span_ends_at_its_last_token() {
    let text = "a => b /* c */ \n, d";
    with_expression(text, |sequence| {
        let ExpressionKind::Sequence(operands) = &sequence.kind else { panic!() };
        let ExpressionKind::Function(arrow) = &operands[0].kind else { panic!() };
        assert_eq!(&text[arrow.span.range()], "a => b");
        assert!(matches!(arrow.body, FunctionBody::Expression(_)));
    });
}

#[test]
fn html_like_comments_belong_to_scripts() {
    assert_eq!(statements("--> a\nb <!-- c\n /* */ --> d\ne --> f"), ["b", "e --> f"]);
    accepts(MODULE, &["a <!--b", "#!/usr/bin/env node\na", "\u{FEFF}a"]);
    rejects(MODULE, &[("a\n--«>» b", "an expression")]);
}

#[test]
fn yield_await_and_in_follow_the_grammar_parameters() {
    accepts(
        SCRIPT,
        &[
            "var yield, await; yield / 1; await / 1",
            "function* g() { yield /1/g; function f() { yield / 1 } }",
            "async function f() { await /1/g; () => await / 1 }",
            "for (var a = () => b in c) ;",
            "for (a = b ? c in d : [e in f];;) ;",
            "for (async of => 1;;) ; for (using of of) ; for (let in a) ;",
            "class A { get\n*b() {} static\nstatic; async\nc() {} }",
        ],
    );
    rejects(
        SCRIPT,
        &[
            ("for (a in b«;»;) ;", "`)`"),
            ("for («async» of a) ;", "`async`"),
            ("for («let».a of b) ;", "`let`"),
            ("function* g() { a + «yield» }", "parentheses"),
            ("f(a && «async» b => c)", "parentheses"),
            ("«() => {}» + 1", "parentheses"),
        ],
    );
}

#[test]
fn numbers_have_their_values() {
    for (text, expected) in [
        ("1_000.5e-1", 100.05),
        ("0x1F", 31.0),
        ("0b1_1", 3.0),
        ("017", 15.0),
        ("019.5", 19.5),
        ("5.", 5.0),
        ("1e999", f64::INFINITY),
        ("0x20000000000001", 9007199254740992.0),
        ("0x200000000000010000000001", 9007199254740994.0 * (1u64 << 40) as f64),
    ] {
        with_expression(text, |it| {
            assert!(matches!(it.kind, ExpressionKind::Number(value) if value == expected), "{it:?}")
        });
    }
    with_expression("0xFFn", |it| {
        assert!(matches!(&it.kind, ExpressionKind::BigInt(value) if value.to_string() == "255"))
    });
}

#[test]
fn strings_and_templates_have_their_values() {
    with_expression("'\\x41\\u0042\\u{1F600}\\101\\400\\8\\\r\n\\q'", |it| {
        assert!(matches!(&it.kind, ExpressionKind::String(value) if *value == "AB😀A 08q"), "{it:?}");
    });
    with_expression("tag`a\r\n\\n${b}\\u`", |it| {
        let ExpressionKind::TaggedTemplate { template, .. } = &it.kind else { panic!() };
        assert_eq!(template.strings[0].raw, "a\n\\n");
        assert_eq!(template.strings[0].cooked, Some("a\n\n".into()));
        assert_eq!(template.strings[1].cooked, None);
    });
}

#[test]
fn names_follow_unicode_17() {
    // U+088F is a letter since Unicode 17, and U+0558 is unassigned in it.
    accepts(SCRIPT, &["var \u{88F}, a\\u200C, \\u{10400}, ℘"]);
    rejects(
        SCRIPT,
        &[
            ("var «\\u0558»", "U+0558"),
            ("var «\\u0031a»", "cannot start"),
            ("var «\\uD801\\uDC00»", "U+D801"),
            ("«v\\u0061r»", "reserved"),
        ],
    );
    assert!(SCRIPT(&ref262::syntax::Source::new("test", "var \u{558}")).is_err());
}
