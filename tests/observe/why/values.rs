//! Explanations of `this`, of properties, of expressions and of errors.

use ref262::explain::{Answer, Diagnosis, Holding};
use ref262::observe::{MomentError, Op};

use super::{assert_each_says, only, question};
use crate::{parse, record};

#[test]
fn a_this_is_traced_to_what_really_gave_it() {
    let with_f = [
        (
            "const o = { m: f.bind({ n: 1 }) }; o.m();",
            "on line 3 bound `f` to { n: 1 } … the receiver `o` on line 3 has no effect",
        ),
        ("f.call(null);", "`f.call(null)` on line 3 passed null … the global object replaces that"),
        ("f.apply(7);", "passed 7 … 7 is wrapped in an object"),
        ("Reflect.apply(f, [], []);", "passed [] as the `this` of `f`"),
        ("const o = { f }; o.f();", "as a method of `o`"),
        ("new f();", "the new object that `new f()` on line 3 is constructing"),
        ("class A extends f {} new A();", "the new object that `new A()` on line 3 is constructing"),
        ("const o = {}; [1].map(f, o);", "the built-in `map` on line 3 calls `f` with its argument `o` as `this`"),
        ("Object.create(Object.defineProperty({}, 'x', { get: f })).x;", "as a getter"),
        ("new Proxy({}, { get: f }).x;", "as a trap of a proxy"),
        ("({ valueOf: f, toString: () => 1 }) + 1;", "to convert the object"),
        ("Promise.resolve().then(f);", "job 1 (the reaction of the `then` on line 3) calls `f` with undefined"),
        ("(() => { 'use strict'; return { f }.f(); })();", "as a method of `{ f }`"),
        ("(() => { 'use strict'; return f.call([]); })();", "`f.call([])` on line 3 passed []"),
    ];
    let with_f = with_f.map(|(call, says)| (format!("function f() {{\nthis; }}\n{call}"), says));
    assert_each_says(&with_f.iter().map(|(text, says)| (&text[..], "2:1", *says)).collect::<Vec<_>>());
    assert_each_says(&[
        (
            "class A { x =\nthis.y; }\nnew A();",
            "2:1",
            "a field's initializer runs with the new instance … `new A()` on line 3",
        ),
        ("class A { static x =\nthis.y; }", "2:1", "a static field's initializer runs with its class"),
        ("class A { static {\nthis; } }", "2:1", "a static block runs with its class"),
        (
            "class A extends Object { constructor() { super();\nthis; } }\nnew A();",
            "2:1",
            "the super() on line 1 returned",
        ),
        (
            "const o = { m() { return () =>\nthis; } };\no.m().call(1);",
            "2:1",
            "the arrow function on line 1 has no `this` … as a method of `o`",
        ),
        (
            "class A { m() {\nthis; } }\nnew (class extends A { m() { super.m(); } })().m();",
            "2:1",
            "with its own `this`",
        ),
        (
            "class A { m() {\nthis; } }\nconst { m } = new (class extends A { m() { (super['m'])(); } }); m();",
            "2:1",
            "with its own `this` … `m()` on line 3 is a plain call",
        ),
        ("function superb() {\nthis; }\nwith ({ superb }) superb();", "2:1", "calls `superb` with { superb"),
    ]);
}

#[test]
fn a_write_that_does_nothing_says_why() {
    let cases = [
        ("undefined = 1;", "1:1", "is ignored: `undefined` is a read-only property of globalThis"),
        ("(function f() {\nf = 1; })();", "2:1", "is ignored: `f` is an immutable binding"),
        (
            "const o = Object.freeze({ x: 1 });\no.x = 2;",
            "2:3",
            "read-only … `Object.freeze({ x: 1 })` on line 1 has frozen",
        ),
        ("const o = Object.seal({});\no.x = 2;", "2:3", "is not extensible … `Object.seal({})` on line 1"),
        ("const o = { get x() {} };\no.x = 2;", "2:3", "has no setter"),
        (
            "const o = Object.create(Object.freeze({ x: 1 }));\no.x = 2;",
            "2:3",
            "read-only property of { x: 1 }, a prototype of `o`",
        ),
        ("const o = 'a';\no.x = 2;", "2:3", "a primitive can neither change nor take a property"),
        ("const o = new Proxy({}, { set() {} });\no.x = 2;", "2:3", "whose `set` trap gave a falsy value"),
    ];
    assert_each_says(&cases);
    for (text, place, _) in cases {
        let explanation = only(text, place);
        assert_eq!((explanation.diagnosis, explanation.value), (Some(Diagnosis::IgnoredWrite), None), "{text}");
    }
    assert_each_says(&[("'use strict'; Object.freeze([1])[0] = 2;", "", "The write throws: `0` is a read-only")]);
}

#[test]
fn a_property_is_traced_along_the_prototypes_to_its_last_write() {
    assert_each_says(&[
        (
            "const a = { x: 1 }, b = a;\nb.x = 2;\na.x;",
            "3:3",
            "`b.x = 2` on line 2 set … `b` and `a` were the same object",
        ),
        ("const a = { x: 1 };\ndelete a.x;\na.x;", "3:3", "`delete a.x` on line 2 removed that"),
        ("const a = { get x() { return 4; } };\na.x;", "2:3", "whose getter, on line 1, gave 4"),
        ("const a = new Proxy({}, { get: () => 4 });\na.x;", "2:3", "whose `get` trap gave 4"),
        ("const a = Object.create({ x: 1 });\na.x = 2;", "2:3", "gave it one of its own"),
        ("const a = { set x(it) {} };\na.x = 2;", "2:3", "only called its setter"),
        ("class A { #x = 1; m() { this.#x = 2;\nthis.#x; } }\nnew A().m();", "2:6", "`this.#x = 2` on line 1 set"),
        ("class A { static x = 1; }\nnew A().x;", "2:9", "what is static is not inherited"),
        ("const {\nx } = { y: 1 };", "2:1-2:2", "{ y: 1 } has no property `x`"),
    ]);
    let walk = only("class A { m() {} }\nclass B extends A {}\nnew B().m;", "3:9").walk;
    let walk: Vec<_> = walk.iter().map(|visit| (&visit.object.text[..], visit.has)).collect();
    assert_eq!(walk, [("B", Holding::Nothing), ("B.prototype", Holding::Nothing), ("A.prototype", Holding::Value)]);
}

#[test]
fn a_name_is_traced_to_the_write_that_it_saw() {
    assert_each_says(&[
        ("var x;\nglobalThis.x = 5;\nx;", "3:1", "`x` is 5: `globalThis.x = 5` on line 2"),
        (
            "function f({ name }) {\nname; }\nf({ nmae: 1 });",
            "2:1",
            "has no property `name` … It does have `nmae`, from line 3",
        ),
        (
            "function f(a, b) {\nb; }\nf(1);",
            "2:1",
            "`f(1)` on line 3 passed only 1 argument, so the parameter `b` of `f`",
        ),
        ("function f(a = 3) {\na; }\nf();", "2:1", "took its default, 3"),
        ("let a = void 0, b;\nb;", "2:1", "`b` is declared on line 1 with no value"),
        ("const [a, b] = [1];\nb;", "2:1", "found no element at index 1"),
        ("for (let i = 0; i < 3; i++) {}", "1:10", "`i` got 0 from its declaration"),
    ]);
    assert_eq!(only("for (let i = 0; i < 3; i++) {}", "1:10").value.unwrap().text, "0");
}

#[test]
fn an_expression_is_explained_by_the_operations_that_decided_it() {
    assert_each_says(&[
        (
            "[] == ![];",
            "1:4",
            "converted false to 0, [] to \"\" by its `toString` and \"\" to 0, and then 0 and 0 are equal",
        ),
        ("null == 0;", "1:6", "is false, since null and undefined are loosely equal"),
        ("null >= 0;", "1:6", "converted null to 0"),
        ("'10' < '9';", "1:6", "as strings"),
        ("const o = {}; o.n + 1;", "1:19", "converted undefined to NaN … has no property `n`"),
        ("0 || 'a';", "1:3", "0 is falsy, so the `||` on line 1 gave its right operand"),
        ("2 ** 53 + 1;", "1:9", "only up to 2 ** 53"),
        ("[] instanceof Map;", "1:4", "looked for Map.prototype … Array.prototype, Object.prototype and null"),
        ("const o = {}; o.a?.b.c;", "1:15-1:23", "`o.a` is undefined, so the `?.` after it skipped the rest"),
        ("let n = 1; n++;", "1:13", "from before its change"),
        (
            "function* g() {\nyield; } const it = g(); it.next(); it.next(5);",
            "2:1",
            "what the `next` that resumed it was called with",
        ),
        ("'use strict'; const f = () => g(), g = () => 4;\nf();", "2:1-2:4", "`f()` is 4 … `g` returned 4"),
    ]);
}

#[test]
fn the_tree_has_every_operation_of_the_expression_and_no_other() {
    let answer = question("1:9").with_tree().about(&parse("+{}, [] == ![]; -{};")).unwrap();
    let tree = &answer.explanations[0].tree;
    let entered = |name: &str| {
        tree.iter().filter(|it| it.op == Op::Enter && it.details.operation.as_ref().unwrap().operation == name).count()
    };
    assert_eq!(["IsLooselyEqual", "OrdinaryToPrimitive", "Number::unaryMinus"].map(entered), [4, 1, 0]);
    assert_eq!(tree.last().unwrap().value.as_ref().unwrap().text, "true");
    assert!(answer.to_string().contains("\n    ToNumber(false) → 0\n"), "{answer}");
}

#[test]
fn an_error_is_blamed_on_the_operand_that_failed() {
    use Diagnosis::*;
    for (text, name, diagnosis) in [
        ("const o = {}; o.b.c;", "o.b", Some(MissingProperty)),
        ("function f(user, opts) { user.name = opts; } f(null);", "user", None),
        ("const user = {}; let id; user.get(id);", "user.get", Some(MissingProperty)),
        ("let id; function f() { f(id); } f();", "f(id)", Some(StackOverflow)),
        ("function f(a) { a.b; } f();", "a", Some(MissingArgument)),
        ("function f() {} f().b;", "f()", Some(MissingReturn)),
        ("const f = async () => {}; f().map();", "f().map", Some(MissingAwait)),
        ("[].lenght.toFixed();", "[].lenght", Some(MisspeltKey)),
        ("Promise.resolve().then(() => {}).then((it) => it.b);", "it", Some(MissingReturn)),
        ("async function f() {} (async () => (await f()).b)();", "(await f())", Some(MissingReturn)),
        ("const o = {}; [1].map(o.f);", "o.f", Some(MissingProperty)),
        ("const o = {}; const { a } = o.b;", "o.b", Some(MissingProperty)),
        ("const all = [{}]; for (const it of all) it.a.b;", "it.a", Some(MissingProperty)),
        ("const f = () => {}; new f();", "f", None),
        ("try { null.a; } catch (error) { throw error; }", "null", None),
    ] {
        let explanation = only(text, "");
        assert_eq!((&explanation.name[..], explanation.diagnosis), (name, diagnosis), "{text}");
    }
    assert_each_says(&[
        ("function f(user) {\nuser.name; }\nf(null);", "", "`f(null)` on line 3 passed null as the parameter `user`"),
        ("function f() {\nreturn\n{ a: 1 }; }\nf().a;", "", "A line break straight after `return`"),
        ("try { setTimeout(() => { throw 1; }); } catch {}", "", "runs on an empty stack"),
        ("const a = () => b(), b = () => a(); a();", "", "keep calling each other"),
    ]);
}

#[test]
fn a_rejection_has_its_chain_of_promises() {
    let text = "const a = Promise.reject(1);\nconst b = a.then(String);\nasync function f() { await b; }\nf();";
    let explanation = only(text, "");
    let links = explanation.causes.iter().filter(|cause| cause.text.contains(" was rejected"));
    assert_eq!(links.map(|cause| cause.line.unwrap()).collect::<Vec<_>>()[..3], [3, 2, 1]);
    assert!(explanation.summary.contains("the promise of `f()` on line 4, which that statement drops"));
}

#[test]
fn a_wrong_place_in_a_program_that_throws_tells_of_both() {
    let Err(MomentError::NotReached(message)) = question("9:1").about(&parse("null.a;")) else { panic!() };
    assert!(
        message.starts_with("no name, property or operator is evaluated at line 9:1") && message.contains("TypeError"),
        "{message}"
    );
}

#[test]
fn a_timeline_gives_the_same_answers() {
    let text = "const o = { a: 1 };\no.a + 1;\no.b.c;";
    let (timeline, error) = record(&parse(text));
    assert_eq!(Answer::for_error(&timeline, &error.unwrap()), super::ask(text, ""));
    assert_eq!(Answer::at(&timeline, &"2:5".parse().unwrap(), 1).unwrap(), super::ask(text, "2:5"));
}

#[test]
fn what_the_run_did_beside_the_trail_is_told_only_where_it_did_that() {
    let switch = |between: &str| format!("let x;\nswitch (1) {{ case 1: x = 1; {between}\ncase 2: x = 2; }}\nx;");
    let fields = "class A { constructor() { this.x.y; } }\nnew (class extends A { x = 1; });";
    let splice = "const a = [0, 0, 1];\na.forEach((x, i) => x || a.splice(i, 1));\na[0];";
    let told = [
        ("let x;\nif (x = 'a');", "2:7", "`=` assigns and compares nothing … truthy"),
        (&switch(""), "4:1", "fell through to there, since no `break` left it after the statement on line 2"),
        ("const s = ' a';\ns.trim();\ns;", "3:1", "`s.trim()` on line 2 gave a new value, \"a\""),
        ("'aa'.replace('a', 'b');", "1:13", "only the first match"),
        ("[1, 2].filter(async () => false);", "1:14", "It awaits no promise"),
        ("Array(2).map(String);", "1:13", "It skips holes"),
        ("JSON.parse('{\"a\":\"1\"}').a.getTime();", "", "made `a` from the text, as a string"),
        ("const m = new Map; m.a = 1;\nm.get('a');", "2:6", "a property is no entry"),
        (splice, "3:2", "`forEach` had come to index 0"),
        ("function f(a = []) { a.length; }\nf(null);", "", "`a = []` is only for undefined"),
        (fields, "", "has a field `x`, which is not set so far"),
        ("for (const k in [1])\nk;", "2:1", "its next key, \"0\", which is a string"),
        ("Math.max([3, 8]);", "1:9", "by its `toString` and \"3,8\" to NaN"),
        ("Promise.resolve().then(console.log(1));", "output 1", "an argument of `Promise.resolve().then`"),
        (
            "const g = (function* () { yield; })();\nArray.from(g);\n[...g];",
            "3:1-3:7",
            "had ended by then … `Array.from(g)` on line 2",
        ),
    ];
    assert_each_says(&told);
    let untold = [
        (&*switch("break;"), "4:1", "fell through"),
        ("let x;\nswitch (1) { case 1: switch (1) { case 1: break; case 2: } x = 2; }\nx;", "3:1", "fell through"),
        ("const s = ' a', t = s;\nt.trim();\ns;", "3:1", "new value"),
        ("'ab'.replace('a', 'b');", "1:13", "first match"),
        ("[].map(String);", "1:7", "holes"),
        ("for (const k of ['0'])\nk;", "2:1", "key"),
        ("const g = (function* () { yield; })();\ng.next();\n[...g];", "3:1-3:7", "had ended"),
        ("const o = JSON.parse('{\"a\":1}'); o.a = 2;\no.a;", "2:3", "from the text"),
        ("function f(a) { a.length; }\nf(null);", "", "default"),
    ];
    for (text, words, remark) in untold {
        let summary = only(text, words).summary;
        assert!(!summary.contains(remark), "{text}\n{summary}");
    }
}

#[test]
fn a_rejection_with_no_throw_is_not_headed_as_one() {
    let answer = super::ask("Promise.reject(1);", "").to_string();
    assert!(answer.contains("1:9: a promise is rejected with 1 (step"), "{answer}");
}

#[test]
fn what_only_resembles_a_common_case_is_not_described_as_one() {
    assert_each_says(&[
        ("const p = new Proxy({ a: 1 }, {});\np.a;", "2:3", "`p.a` is 1: the read was passed on to { a: 1 }"),
        ("const p = new Proxy({ a: 1 }, {});\np.a = 2;", "2:3", "was passed on by a proxy"),
        ("function f() {\nthis; }\n({ m: new Proxy(f, {}) }).m();", "2:1", "through a proxy, which passed on"),
        ("const o = { get x() {\nthis; } };\nReflect.get(o, 'x', []);", "2:1", "with the receiver that it was given"),
        (
            "const r = [1].map(async (x) => x);\nr[0];",
            "2:2",
            "call of the arrow function on line 1 by the built-in `map`",
        ),
        ("const a = [7, 8, 9];\na.length;", "2:3", "has that many elements"),
        ("const a = [1];\na.length = null;", "2:3", "which now holds 0"),
        (
            "const a = Object.defineProperty([1, 2], 0, { configurable: false });\na.length = 0;",
            "2:3",
            "gave up part of the way",
        ),
        ("const o = Object.defineProperty({}, 'x', {});\nObject.seal(o);\no.x = 1;", "3:3", "on line 1 made it so"),
        (
            "function f(u) {\nif (!u) return\nu.a }\nf(null).a",
            "",
            "it gave undefined. It came there since `!u` on line 2 was true",
        ),
        (
            "Promise.reject(1).finally(() => {});",
            "",
            "`Promise.reject(1)` on line 1 rejected a promise with 1. The rejection is passed on",
        ),
        ("Promise.reject(1).catch(0);", "", "was given 0, which is no function"),
        (
            "async function* g() { yield;\nconsole.log(); }\nconst i = g(); i.next(); i.next();",
            "output 1",
            "the implicit await of the `yield`",
        ),
        (
            "for (const n of [1, 2]) setTimeout(console.log, 0, n);",
            "output 2",
            "both were due at 0 ms, and job 1 was set first",
        ),
    ]);
    for (text, words, unsaid) in [
        ("({}).name.trim();", "", "static"),
        ("[1, 2].slice(1);", "1:13", "converted"),
        ("function f() { [1].map((x) => { return x; }); } f().a;", "", "only the callback"),
        ("[String(1)\n(2)];", "", "semicolon"),
        ("const kept = eval('Promise.reject(1)');", "", "drops"),
    ] {
        assert!(!only(text, words).summary.contains(unsaid), "{text}");
    }
    assert!(question("1:1-1:3").about(&parse("1+2*3")).is_err());
}

#[test]
fn a_slip_in_the_source_is_named() {
    assert_each_says(&[
        ("const f = () => { a: 1 }; f().a;", "", "are a body and no object"),
        ("Object.freeze([1]).push(2);", "", "is not extensible … has frozen the object"),
        ("let x; function init() {\nlet x = {}; } init(); x.a;", "", "The declaration on line 2 made another `x`"),
        ("function f() {} setTimeout(f());", "", "The brackets after `f` call it at once"),
        ("const { set } = new Map(); set(1);", "", "is a plain call of `set` … took only the function"),
        ("class A { #n; static n = (it) => it.#n; } A.n({});", "", "has no private member `#n`"),
        ("Promise.resolve().then(() => { throw 1; }, String);", "", "The second argument of `then`"),
        ("new Promise(() => setTimeout(() => { throw 1; }));", "", "does not reject that promise"),
    ]);
}
