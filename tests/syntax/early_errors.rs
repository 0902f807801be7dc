use crate::{MODULE, SCRIPT, accepts, rejects};

#[test]
fn a_scope_declares_a_lexical_name_once() {
    accepts(
        SCRIPT,
        &[
            "var a; function a() {} { let a } function f(a, a) { var a }",
            "{ function a() {} function a() {} }",
            "try {} catch (a) { var a }",
            "let a; function f() { var a }",
            "for (let a;;) { let a }",
        ],
    );
    rejects(
        SCRIPT,
        &[
            ("{ var a } let «a»", "already"),
            ("let a; try {} catch (a) { var «a» }", "already"),
            ("try {} catch ([a]) { var «a» }", "already"),
            ("try {} catch (a) { let «a» }", "already"),
            ("function f(a) { let «a» }", "already"),
            ("switch (a) { case 1: let b; default: function «b»() {} }", "already"),
            ("{ function a() {} function* «a»() {} }", "already"),
            ("'use strict'; { function a() {} function «a»() {} }", "already"),
            ("for (let a of b) var «a»", "already"),
            ("(a, «a») => 1", "parameter"),
        ],
    );
}

#[test]
fn use_strict_reaches_back_to_the_name_and_parameters() {
    rejects(
        SCRIPT,
        &[
            ("function «eval»() { 'use strict' }", "strict"),
            ("function f(«static») { 'use strict' }", "strict"),
            ("function f() { '«\\0»1'; 'use strict' }", "octal"),
            ("function f(a = 1) { «'use strict'» }", "default"),
            ("class A extends («010») {}", "strict"),
            ("'use strict'; delete «(a)»", "strict"),
            ("'use strict'; «with» (a) ;", "strict"),
        ],
    );
    accepts(SCRIPT, &["('use strict'); with (a) ;", "'use\\x20strict'; with (a) ;", "'use strict'; '\\\\1\\0'"]);
}

#[test]
fn only_references_and_patterns_are_assigned() {
    accepts(
        SCRIPT,
        &["f() = 1; f()++; for (f() in a) ;", "[(a), b.c, ...d[0]] = e", "({ a = 1, __proto__: b, __proto__: c } = d)"],
    );
    rejects(
        SCRIPT,
        &[
            ("'use strict'; «f()» = 1", "call"),
            ("«f()» &&= 1", "call"),
            ("[«f()»] = a", "call"),
            ("«a?.b» = 1", "optional"),
            ("«([a])» = 1", "pattern"),
            ("[«...a»,] = b", "last"),
            ("({ «...{ a }» } = b)", "rest"),
            ("(«(a)») => 1", "declared"),
            ("var [«a.b»] = c", "declared"),
            ("({ __proto__: a, «'__proto__'»: b })", "once"),
        ],
    );
}

#[test]
fn jumps_need_a_target_in_the_same_function() {
    accepts(SCRIPT, &["a: b: for (;;) { continue a } a: { break a }"]);
    rejects(
        SCRIPT,
        &[
            ("a: { «a»: ; }", "in use"),
            ("a: { for (;;) continue «a» }", "loop"),
            ("a: for (;;) () => { break «a» }", "label"),
            ("switch (a) { default: «continue» }", "loop"),
            ("function f() { class A { static { «return» } } }", "function"),
        ],
    );
}

#[test]
fn declarations_stand_only_in_lists() {
    accepts(SCRIPT, &["if (a) function f() {} else function g() {} b: function h() {}", "{ using a = b }"]);
    rejects(
        SCRIPT,
        &[
            ("if (a) «let b»", "braces"),
            ("if (a) b: «function f() {}»", "braces"),
            ("while (a) «function f() {}»", "braces"),
            ("const «a»", "value"),
            ("«using a = b»", "top level"),
            ("switch (a) { case 1: «using b = c» }", "case"),
            ("for («using a» in b) ;", "`using`"),
            ("for (let «a = 1» in b) ;", "initial value"),
        ],
    );
}

#[test]
fn classes_restrict_their_elements() {
    accepts(
        SCRIPT,
        &["class A extends B { get #a() {} set #a(b) {} c = () => super.d; constructor() { () => super() } }"],
    );
    rejects(
        SCRIPT,
        &[
            ("class A { get #a() {} static set «#a»(b) {} }", "already"),
            ("class A extends (b.«#a») { #a }", "private name"),
            ("class A { constructor() {} «'constructor'»() {} }", "only one"),
            ("class A { constructor() { «super()» } }", "extends"),
            ("class A { a = () => «arguments» }", "arguments"),
            ("class A { static «prototype»() {} }", "prototype"),
            ("class A { set a(b«,») {} }", "comma"),
            ("class A { static { «await a» } }", "static block"),
            ("async function f() { class A { a = «await b» } }", "field"),
        ],
    );
}

#[test]
fn parameters_cannot_suspend() {
    rejects(
        SCRIPT,
        &[
            ("function* g(a = «yield») {}", "parameter"),
            ("async function f() { (a = «await b») => 1 }", "parameter"),
            ("async (a = («await») => 1) => 1", "reserved"),
        ],
    );
}

#[test]
fn some_operators_need_parentheses() {
    rejects(
        SCRIPT,
        &[("«-a» ** b", "**"), ("«a ?? b || c»", "??"), ("«a && b ?? c»", "??"), ("a?.b«`c`»", "template")],
    );
}

#[test]
fn modules_export_declared_names_once() {
    accepts(
        MODULE,
        &["export { a as 'b c', d }; { var a } import d from 'm' with { type: 'json' }; await using e = f"],
    );
    rejects(
        MODULE,
        &[
            ("export { «a» }", "never declared"),
            ("export let a; export { a as «a» }", "twice"),
            ("import a from 'm'; let «a»", "already"),
            ("export * as «'\\uD800'» from 'm'", "surrogate"),
            ("import 'm' with { a: 'b', «'a'»: 'c' }", "twice"),
            ("{ «export» {} }", "top level"),
            ("function f() {} function «f»() {}", "already"),
        ],
    );
}
