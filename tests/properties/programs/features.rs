//! The forms for async code, classes, modules and whatever an optimized run has a shortcut for.
//!
//! Each calls `hit` where it has got to its feature. They add these holes to those of [`super::grammar`]:
//!
//! | hole | becomes |
//! | --- | --- |
//! | `$a`, `$^` | this scope is async; a method's, in a class that has `#p`, `#m` and `#g` |
//! | `$m` | the name of another module |
//! | `$_` | a dollar sign |
//! | the others | a form from the hole's [`table`] |

use super::grammar::Needs::{self, *};

pub const EXPRESSIONS: &[(Needs, &str)] = &[
    (Async, "(await $E)"),
    (Async, "($n $o $s(await $W)$z)"),
    (Async, "[$n, await $W, $n]"),
    (Method, "(this.#p $o= $s$E$z)"),
    (Method, "(#p in Object($n) ? $n.#p : this.#g)"),
    (Method, "(this.#g = this.#m($E))"),
    (Method, "super.m($E)"),
    (Method, "(super$x $o= $s$E$z)"),
    (Method, "eval('super.x ?? this.#p++')"),
    (Shortcuts, "($E == null)"),
    (Shortcuts, "($n instanceof $E)"),
    (Shortcuts, "(may() && $n.call($E, $n))"),
    (FickleGlobals, "(g $o= ($G, $k))"),
];

pub const STATEMENTS: &[(Needs, &str)] = &[
    (
        Suspension,
        "may() && (async function $[($l) {$#$a$S await $W; hit('an async function'); $S return $E;$)$)})($k).then(log, log);",
    ),
    (Suspension, "may() && (async $[($l) => {$#$a$S log(await $W); $S$)$)})($k).catch(log); tick();"),
    (Suspension, "kept.push(async function $[($l) {$#$a$S return $W;$)$)});"),
    (
        Suspension,
        "may() && (async $[() => {$#$a for await (const $i of async function* $[($l) {$#$a$*$S yield $W; \
         hit('an async generator'); $S$)$)}($k)) {$($@hit('for await'); log($i); $S$)}$)$)})().catch(log);",
    ),
    (
        Suspension,
        "{ const $i = async function* $[() {$#$a$* try {$($S log(yield $n); $S$)} finally {$( log(await $k); $S$)}$)$)}(); \
         $i.next().then(show, log); $i[['next', 'return', 'throw'][$k % 3]](thenable($k)).then(show, log); \
         $i.next($k).then(show, log); tick(); }",
    ),
    (
        Suspension,
        "try { const $i = function* $[() {$#$* try {$($S log(yield $n); hit('a generator'); $S$)} finally {$($S$)}$)$)}(); \
         show($i.next()); show($i[['next', 'next', 'return', 'throw'][$k % 4]]($E)); show($i.next()); } catch (e) { log(e); }",
    ),
    (Async, "try { log(await Promise.resolve($E)); hit('await of a promise'); } catch (e) { log(e); }"),
    (Async, "try { $n = await thenable($E); hit('await of a thenable'); } catch (e) { log(e); }"),
    (Async, "try { for await ($(const $l of [$W, $W]) {$($@hit('for await'); $S$)}$) } catch (e) { log(e); }"),
    (Async, "try {$( await using $l = { [Symbol.asyncDispose]: () => log($k) }; $S$)} catch (e) { log(e); }"),
    (
        Classes,
        "try { const $i = $($!class $l extends ($k % 5 ? Parent : $E) { y = $($%$^(hit('a field'), $E)$); #p = $k; \
         #m(value) { hit('a private name'); return value ?? this.#p; } get #g() { return this.#p; } set #g(value) { log(value); } \
         constructor$[($l) {$#$S super($E); hit('a heritage');$)$)} \
         m$[($l) {$#$^this.#m(super.m($n)); hit('super'); $S return $E;$)$)} }$); \
         for (let turn = 0; turn < 2 && may(); turn++) log(new $i($k).m($k)); } catch (e) { log(e); }",
    ),
    (
        Classes,
        "try { $n = $($!class $l extends Parent { static #p = $k; static #m = log; static #g; static [$E] = $($%$^$E$); \
         static {$($%$#$^hit('a static block'); $S$)$)} static async *m$[($l) {$#$^$a$*$S$)$)} }$); } catch (e) { log(e); }",
    ),
    (ModuleBody, "import { live as $l, default as $l } from '$m';"),
    (ModuleBody, "import * as $l from '$m';"),
    (ModuleBody, "export let $l = $k;"),
    (ModuleBody, "export * from '$m';"),
    (ModuleBody, "try { log(await $W); } catch (e) { log(e); } hit('top-level await');"),
    (ModuleBody, "import { live as $i } from '$m'; try { log($i); } catch { hit('a cycle'); }"),
    (
        ModuleBody,
        "import { live as $i, bump as $i_ } from '$m'; \
         try { for (let turn = 0; turn < 2; turn++) if ($i !== ($i_(), log($i))) hit('a live binding'); $i = $k; } catch (e) { log(e); }",
    ),
    (Imports, "may() && import('$m').then($[($l) => {$#hit('a dynamic import'); $S$)$)}).catch(log);"),
    (Imports, "may() && import('$m').then(space => { space.bump(); show(space); space.live = $k; }).catch(log);"),
    (
        Variants,
        "for (let $i = 0; $i < 4; $i++) try { const p = list($k + $i); if ($i == 2) $M; show($A); show($A); show(p); } catch (e) { show(e); }",
    ),
    (
        Variants,
        "{ const p = list($k); for (const use of [() => $A, () => $A, () => $A, () => $A]) try { show(use()); show(p); } catch (e) { show(e); } }",
    ),
    (
        Variants,
        "for (let $i = 0; $i < 4; $i++) try { const p = list($k + ($i >> 1)); if ($i == 2) $M; $J; } catch (e) { show(e); }",
    ),
    (Shortcuts, "try { $M; } catch (e) { show(e); }"),
    (
        Shortcuts,
        "for (let $i = 0; $i < 4; $i++) try { const p = typed($k + $i); hit('a typed array'); p[$i] = pick($k, 0); p[$g] $o= $g; \
         if ($i == 2) p.buffer.resize($k); show(p[$g]); log(p.length); $J; p.fill($g, $g).reverse().sort(); show(p.slice($g)); \
         log(p.indexOf($g)); } catch (e) { show(e); }",
    ),
    (
        Shortcuts,
        "for (let $i = 0; $i < 4; $i++) try { const p = pick($k, 18 + $i); if ($i == 2) $R; \
         for (const key in p) { log(key); if ($k % 4 == 0) $R; } hit('for-in'); \
         show(Object.keys(p)); show(Object.entries(p)); hit('keys and entries'); show({ ...p }); } catch (e) { show(e); }",
    ),
    (
        Shortcuts,
        "for (let $i = 0; $i < 14; $i++) switch ($i < 6 ? $i - 1 : pick($k, 12 + $i)) { case 0: log(0); case 1: hit('a switch'); break; \
         case $k % 4: log(2); default: log('default'); case 3: log(3); break; case -1: case 2: log(4); }",
    ),
    (
        Shortcuts,
        "for (let $i = 0; $i < 12; $i++) { const p = $i < 9 ? $i : [null, undefined, $_262.IsHTMLDDA, 0, ''][($k + $i) % 5]; \
         log(p == null ? 1 : undefined != p); if (p === undefined || null == p) hit('== null'); log(p?.length ?? typeof p); }",
    ),
    (
        Variants,
        "for (let $i = 0; $i < 3; $i++) try { const p = /(a)|b/g; if ($i == 1) $X; if ($i == 2) $X; \
         show('abab'.replace(p, '$_1-')); show('abab'.split(p)); show('ab'.match(p)); log(p.test('ba')); show([...'ab'.matchAll(p)]); \
         log(p.lastIndex); } catch (e) { show(e); }",
    ),
    (
        Shortcuts,
        "for (let $i = 0; $i < 4; $i++) try { const p = list($k); if ($i == 2) $M; log(p instanceof Array); log(p instanceof Stack); \
         log(new Parent() instanceof Parent.bind()); hit('instanceof'); log(Parent.prototype.m.call(p, $E)); \
         show(function () { return this; }.call($g) === globalThis); hit('call'); show([].push.call(p, $k)); } catch (e) { show(e); }",
    ),
    (
        Shortcuts,
        "may() && (async $[() => {$#$a $P; log(await $W); log(await Promise.all([$W, $k])); $S$)$)})().then(log, log); tick();",
    ),
    (
        FickleGlobals,
        "for (let $i = 0; $i < 2; $i++) try { $G; hit('a changing global'); $H; log(g); } catch (e) { log(e); } \
         show(Object.getOwnPropertyDescriptor(globalThis, 'g'));",
    ),
    (FickleGlobals, "try { $G; (() => { 'use strict'; $H; })(); log(g); } catch (e) { log(e); }"),
];

/// What every module is made of. It begins with an import, so that the files hang together.
pub const MODULE: &str = "$I\n$S\nexport let live = $k; export function bump() { live++; }\n\
    export default function $[($l) {$#$S return live;$)$)}";

/// The table for a hole.
pub fn table(hole: &str) -> Option<&'static [&'static str]> {
    Some(match hole {
        "I" => IMPORTS,
        "W" => AWAITED,
        "A" => ARRAY_CALLS,
        "J" => LIST_USES,
        "g" => ARGUMENTS,
        "M" => MEDDLING,
        "X" => REGEXP_MEDDLING,
        "P" => PROMISE_MEDDLING,
        "G" => GLOBAL_CHANGES,
        "H" => GLOBAL_ASSIGNMENTS,
        _ => return None,
    })
}

const IMPORTS: &[&str] = &["", "import '$m';", "import { live as $l } from '$m';", "import $l from '$m'; import '$m';"];

const AWAITED: &[&str] = &[
    "Promise.resolve($k)",
    "values[$k]",
    "thenable($k)",
    "thenable($k, true)",
    "Promise.reject($k)",
    "Promise.resolve().then(() => thenable($k))",
    "new Promise(resolve => setTimeout(resolve, 1, $k))",
];

/// On a list `p`.
const ARRAY_CALLS: &[&str] = &[
    "(hit('push'), p.push($g, $k))",
    "(hit('push'), p.push($k))",
    "(hit('pop'), p.pop())",
    "(hit('shift'), p.shift())",
    "(hit('unshift'), p.unshift($g))",
    "(hit('splice'), p.splice($g, $g))",
    "(hit('splice'), p.splice($g, $g, $k, $k))",
    "(hit('fill'), p.fill($k, $g))",
    "(hit('reverse'), p.reverse())",
    "(hit('slice'), p.slice($g))",
    "(hit('concat'), p.concat(list($k), $k))",
    "(hit('indexOf'), p.indexOf($g, $g))",
    "(hit('includes'), p.includes($g))",
    "(hit('sort'), p.sort())",
    "(hit('sort'), p.sort((x, y) => (+$g, x - y)))",
    "[p.map(log), p.filter(log), p.lastIndexOf($g), p.copyWithin($g, $g), p.at($g)]",
];

const LIST_USES: &[&str] = &[
    "for (const item of p) { log(item); if (item == 1) break; }",
    "show([...p]); const [first, , ...rest] = p; log(first); show(rest)",
    "log(Math.max(...p)); show(Array.from(p)); show([...new Set(p)]); show([...new Map([[1, 2]]), ...'ab'])",
    "for (const item of function* () { yield* p; }()) log(item)",
    "for (const key in p) { log(key); delete p[2]; } hit('for-in'); show(Object.entries(p))",
    "log(p.length); p.length = $g; hit('length'); log(p.length); show(p)",
    "p[p.length] = $k; p[1] = $k; hit('length'); log(p.length--); log(p[1]); show(p)",
];

/// Beside a list `p`. None is large, since one may become a length.
const ARGUMENTS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "-1",
    "7",
    "-0",
    "0.5",
    "'1'",
    "undefined",
    "NaN",
    "meddler(() => p.length = 1)",
    "meddler(() => Object.freeze(p))",
];

const MEDDLING: &[&str] = &[
    "Array.prototype[$k % 4] = $k",
    "Object.prototype[$k % 4] = $k",
    "define(Array.prototype, $k % 5, loud)",
    "define(Object.prototype, $k % 5, { value: $k, configurable: true })",
    "spy('a replaced iterator', Array.prototype, Symbol.iterator)",
    "spy('a replaced iterator', protoOf([].values()), 'next')",
    "spy('a replaced iterator', protoOf([''[Symbol.iterator](), new Set().values(), new Map().keys()][$k % 3]), 'next')",
    "spy('a replaced iterator', protoOf(function* () {}).prototype, 'next')",
    "protoOf([].values()).return = () => (hit('a replaced iterator'), {})",
    "Array.prototype[Symbol.iterator] = Array.prototype.keys",
    "spy('a replaced species', Array, Symbol.species)",
    "define(Array, Symbol.species, { get: () => (hit('a replaced species'), Stack) })",
    "Array.prototype.constructor = { get [Symbol.species]() { hit('a replaced species'); return Object; } }",
    "Array.prototype[Symbol.isConcatSpreadable] = false",
    "define([Array, Stack, Parent][$k % 3], Symbol.hasInstance, { value: () => log('hasInstance'), configurable: true })",
    "spy('a replaced call', Function.prototype, 'call')",
];

/// Beside a global RegExp `p`. None makes a loop over matches stand still.
const REGEXP_MEDDLING: &[&str] = &[
    "spy('a replaced exec', RegExp.prototype, 'exec')",
    "p.exec = () => (hit('a replaced exec'), null)",
    "spy('replaced flags', RegExp.prototype, ['flags', 'global', 'unicode', 'sticky'][$k % 4])",
    "define(p, 'flags', { get: () => (hit('replaced flags'), 'i') })",
    "define(RegExp.prototype, 'global', Object.getOwnPropertyDescriptor(RegExp.prototype, 'sticky'))",
    "spy('a replaced species', RegExp, Symbol.species)",
    "define(p, 'lastIndex', { writable: false })",
];

const PROMISE_MEDDLING: &[&str] = &[
    "spy('a replaced then', Promise.prototype, 'then')",
    "spy('a replaced species', Promise, Symbol.species)",
    "spy('a replaced resolve', Promise, 'resolve')",
    "define(Promise.prototype, 'constructor', { get: () => void log('constructor') })",
];

const GLOBAL_CHANGES: &[&str] = &[
    "delete globalThis.g",
    "define(globalThis, 'g', { value: $k, writable: true, configurable: true })",
    "define(globalThis, 'g', { value: $k, writable: false, configurable: true })",
    "define(globalThis, 'g', loud)",
    "define(globalThis, 'g', { get: () => (delete globalThis.g, $k), configurable: true })",
    "$_262.evalScript('let g = $k')",
];

const GLOBAL_ASSIGNMENTS: &[&str] = &[
    "g = ($G, $k)",
    "g += ($G, $k)",
    "g &&= ($G, $k)",
    "g++",
    "[g = ($G, $k)] = []",
    "({ x: g } = { get x() { $G; } })",
];
