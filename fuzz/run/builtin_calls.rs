//! Programs that call built-ins with odd values, and with callbacks that change what is being worked on.

use std::sync::LazyLock;

use libfuzzer_sys::arbitrary::Unstructured;
use ref262::Agent;

pub const PRELUDE: &str = include_str!("prelude.js");
const MAX_DEPTH: u32 = 5;

/// A suitable receiver, and the function.
static BUILTINS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let list = Agent::new().evaluate_script("list.js", &[PRELUDE, include_str!("list_builtins.js")].concat());
    let list = list.expect("the list is made");
    let list = list.as_string().expect("the list is text").to_string();
    list.lines().filter_map(|line| line.split_once('\t')).map(|(this, it)| (this.into(), it.into())).collect()
});

#[rustfmt::skip]
const LEAVES: &[&str] = &[
    "$v", "$v", "$v", "$v", "$v", "$v", "0", "1", "2", "3", "8", "(-1)", "(-0)", "0.5", "17", "36", "100", "255", "65536",
    "(2 ** 31)", "(2 ** 32 - 1)", "(2 ** 53 - 1)", "(2 ** 64)", "(-(2 ** 63))", "8.64e15", "1e308", "5e-324", "NaN",
    "Infinity", "(-Infinity)", "undefined", "null", "true", "0n", "(-1n)", "(2n ** 64n)", "''", "'a'", "'-'", "'1'",
    "'length'", "'\\ud800'", "'\\u{1F600}İß'", "'$1$<x>$`$&'", "'%E0%A4'", "'%s%d%o%j'", "'{\"a\":[1,{}]}'", "'AQID='",
    "'2026-01-31T24:00'", "'NFKD'", "'gy'", "'dv'", "Symbol.iterator", "Symbol()", "[]", "({})", "[, 1.5, 'x']", "/a*?/y",
    "Object", "Array", "Promise", "Float16Array", "BigInt64Array", "Int32Array", "Array.prototype", "$t",
];

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "0", "1", "4294967294", "'length'", "'length'", "'x'", "'constructor'", "'prototype'", "'__proto__'", "'next'",
    "'return'", "'done'", "'value'", "'then'", "'get'", "'set'", "'writable'", "'size'", "'has'", "'keys'", "'exec'",
    "'lastIndex'", "'index'", "'groups'", "'flags'", "'toJSON'", "'raw'", "'cause'", "'name'", "'maxByteLength'",
    "'ownKeys'", "'getPrototypeOf'", "'getOwnPropertyDescriptor'", "'apply'", "'construct'", "'mode'",
    "Symbol.iterator", "Symbol.asyncIterator", "Symbol.species", "Symbol.toPrimitive", "Symbol.isConcatSpreadable",
    "Symbol.toStringTag", "Symbol.dispose",
];

#[rustfmt::skip]
const PATTERN_PARTS: &[&str] = &[
    "a", "-", ".", "\\\\d", "\\\\b", "^", "$$", "*", "+?", "{2,}", "{0,3}", "|", "($p)", "(?:$p)", "(?<x>$p)", "(?=$p)",
    "(?<!$p)", "(?i:$p)", "[$p]", "[^$p]", "\\\\1", "\\\\k<x>", "\\\\p{L}", "\\\\u{1F600}", "\\\\q{ab|}", "--", "&&", "ſ",
];

#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "$l", "$l", "$l", "$l", "$l", "$l", "$c", "$c", "$c", "$f", "$f", "[$E, $E]", "[...$E]", "({ [$k]: $E, [$k]: $E })",
    "({ [$k]: $f })", "({ get [$k]() { if (may()) { $S return $E; } } })", "({ valueOf: $f, toString: $f })",
    "({ length: $E, 0: $E })", "({ __proto__: $E })", "new Proxy($E, { [$k]: $f })", "$E[$k]", "$E[$E]", "$v[$k]($E, $E)",
    "($E + $E)", "($E * $E)", "($E ** $E)", "($E << $E)", "($E % $E)", "($E < $E)", "($E == $E)", "($E in $E)",
    "($E instanceof $E)", "`${$E}`", "new $v($E)", "(may() && $v($E, $E))", "new RegExp('$p', '$r')",
    "(function* () { try { yield $E; $S yield* $E; } finally { $S } })()",
    "(async function* () { try { yield $E; $S yield* $E; } finally { await $E; $S } })()",
    "(async () => { await $E; $S for await (const x of $E) { log(x); $S break; } })()",
    "(class extends $E { #x = $E; static [$k] = $E; static has(it) { return #x in it; } })",
    "(function (x, y) { $S return arguments; })($E, $E)",
];

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "log($v = $c);", "log($v = $c);", "log($c);", "$v = $E;", "log($E);", "$v[$k] = $E;", "$v[$E] = $E;", "delete $v[$k];",
    "b.resize($n);", "a.length = $n;", "b.transfer();", "$v.clear();", "$v.next();", "$v.return();", "$262.gc();",
    "Object.freeze($v);", "throw $E;", "for (const x of $E) { $S if (!may()) break; }", "for (const x in $E) { $S }",
    "for (let n = 0; n < 12; n++) { $S }", "[$v, ...$v] = $E;", "({ [$k]: $v, ...$v } = $E);", "{ using x = $E; $S }",
    "Object.defineProperty($v, $k, { get: $f, configurable: true });", "setTimeout($f);",
];

struct Writer<'a, 'b> {
    bytes: &'a mut Unstructured<'b>,
    text: String,
}

impl Writer<'_, '_> {
    fn pick<'c, T>(&mut self, items: &'c [T]) -> &'c T {
        self.bytes.choose(items).unwrap_or(&items[0])
    }

    fn one_of(&mut self, forms: &[&str], depth: u32) {
        let form = *self.pick(forms);
        self.fill(form, depth);
    }

    fn call(&mut self, depth: u32) {
        let (this, function) = self.pick(&BUILTINS);
        let arguments = self.pick(&["", "$E", "$E", "$E, $E", "$E, $E", "$E, $E, $E", "$f", "$E, $f"]);
        let form = match self.pick(&[this.as_str(), this, "$v", "$E"]) {
            &"" => format!("new {function}({arguments})"),
            this => format!("{function}.call({this}, {arguments})"),
        };
        self.fill(&form, depth);
    }

    /// Each `$` and letter is a hole.
    fn fill(&mut self, form: &str, depth: u32) {
        let (mut characters, inner) = (form.chars().peekable(), depth + 1);
        while let Some(character) = characters.next() {
            match characters.next_if(|next| character == '$' && "$EScfklnprtv".contains(*next)) {
                None => self.text.push(character),
                Some('E' | 'c' | 'f') if depth >= MAX_DEPTH => self.one_of(LEAVES, depth),
                Some('S' | 'p') if depth > MAX_DEPTH + 1 => {}
                Some('E') => self.one_of(EXPRESSIONS, inner),
                Some('S') => {
                    self.text.push_str("try { ");
                    self.one_of(STATEMENTS, inner);
                    self.text.push_str(" } catch (e) { log(e instanceof Error ? e.name : 'thrown'); }\n");
                }
                Some('c') => self.call(inner),
                Some('f') => self.one_of(&["((x, y) => { if (may()) { $S return $E; } })", "(x => x)"], inner),
                Some('k') => self.one_of(KEYS, depth),
                Some('l') => self.one_of(LEAVES, depth),
                Some('n') => self.one_of(&["0", "1", "7", "40"], depth),
                Some('p') => (0..*self.pick(&[1, 2, 3])).for_each(|_| self.one_of(PATTERN_PARTS, inner)),
                Some('r') => self.one_of(&["", "g", "iu", "iv", "dmsy"], depth),
                Some('t') => {
                    self.one_of(&["new Float64Array(b, 8)", "new Int32Array(new SharedArrayBuffer(8))"], depth)
                }
                Some('v') => self.one_of(&["a", "b", "c", "d"], depth),
                Some(other) => self.text.push(other),
            }
        }
    }
}

pub fn program(bytes: &mut Unstructured<'_>) -> String {
    let mut writer = Writer { bytes, text: String::new() };
    while !writer.bytes.is_empty() {
        writer.fill("$S", 0);
    }
    writer.text
}
