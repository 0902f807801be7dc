use crate::{MODULE, SCRIPT, rejects};

#[test]
fn an_unexpected_token_is_named_with_what_was_wanted() {
    rejects(
        SCRIPT,
        &[
            ("f(a\n  «b»)", "expected `,` or `)` but found `b`"),
            ("x = { a: 1 «'b'»: 2 }", "expected `,` or `}` but found a string"),
            ("var «if»", "expected a name but found the reserved word `if`"),
            ("function f() { a // b«»", "expected `}` but found the end of the input"),
            ("x = a +«;»", "expected an expression but found `;`"),
            ("try {} «a»", "`catch` or `finally`"),
        ],
    );
}

#[test]
fn a_malformed_token_is_explained() {
    rejects(
        SCRIPT,
        &[
            ("x = «'abc»\n'", "string is not closed"),
            ("x = «`»a${b}c", "template is never closed"),
            ("x = «/abc»\n/", "regular expression is not closed"),
            ("f(a «/*» b", "comment is never closed"),
            ("x = «3in» a", "not a valid number"),
            ("x = «'\\xg'»", "hexadecimal"),
            ("x = «“»a”", "typographic"),
            ("x = «\u{200B}»a", "U+200B"),
            ("x = «/(/»", "regular expression"),
        ],
    );
}

#[test]
fn common_slips_are_named() {
    rejects(
        SCRIPT,
        &[
            ("function f() { g(«await» /* c */ h()) }", "only allowed in async functions"),
            ("function f() { «yield» 1 }", "generator"),
            ("«import» a from 'm'", "only allowed in a module"),
            ("«export» let a", "only allowed in a module"),
            ("(a)\n«=>» b", "same line"),
            ("«throw»\na", "same line"),
            ("() => { a: 1, b«:» 2 }", "object literal"),
            ("x = { a «=» 1 }", "`:`"),
            ("class A { «function» b() {} }", "without `function`"),
            ("«@»a class B {}", "decorators"),
        ],
    );
    rejects(MODULE, &[("function f() { «await» (a) }", "async functions"), ("import 'm' «assert» {}", "`with`")]);
}

#[test]
fn typescript_is_recognized() {
    let texts = [
        "let a«:» number",
        "function f(a«:» string) {}",
        "function f()«:» void {}",
        "function f«<»T>() {}",
        "f(async (a«:» T) => a)",
        "f((a, b?«:» T) => a)",
        "x = «<»T>(a) => a",
        "x = f<T>«()»",
        "let a = new Map<K, V«>»()",
        "«interface» A {}",
        "«type» A = B",
        "«enum» A {}",
        "f(a «as» B)",
        "a«!».b",
        "class A «implements» B {}",
        "class A { «private» b }",
        "import «type» { A } from 'm'",
        "export «interface» A {}",
    ];
    rejects(MODULE, &texts.map(|text| (text, "TypeScript")));
}

#[test]
fn jsx_is_recognized() {
    rejects(SCRIPT, &["x = «<»div>a</div>", "f(a => «<»>{a}</>)", "«<»App />"].map(|text| (text, "JSX")));
}
