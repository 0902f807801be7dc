//! The forms that programs are made of.
//!
//! | hole | becomes |
//! | --- | --- |
//! | `$E`, `$S` | an expression, a list of statements |
//! | `$n` | a reference to a name |
//! | `$l`, `$v`, `$f` | a name declared lexically or as a parameter, by `var`, by a function declaration |
//! | `$k`, `$o`, `$c`, `$x`, `$i` | a number, an operator, a comparison, a property name, this form's own counter |
//! | `$(`, `$[`, `$#`, `$)` | the start of a block's scope, of parameters, of a body; the end of any |
//! | `$@`, `$h`, `$*`, `$!` | this scope is a loop's, a hot loop's, a generator's, strict |
//! | `$<`, `$>` | the quotes around eval code |
//! | `$s`, `$t`, `$z` | the start of a right operand, or of a part of a template, that a bounded program keeps small; the end |
//! | `$%` | this scope is a class element's, which has no `arguments`, `return` or `yield` |

/// Where a form may stand.
#[derive(Clone, Copy)]
pub enum Needs {
    Nothing,
    Sloppy,
    Loop,
    Function,
    Generator,
    /// Hot loops are wanted, and this is not inside one.
    Heat,
    Async,
    Method,
    /// The top level of a module.
    ModuleBody,
    /// The rest are wanted by the style.
    Suspension,
    Classes,
    Imports,
    /// Shortcuts again, for the forms that have the most variants.
    Variants,
    Shortcuts,
    FickleGlobals,
}
use Needs::*;

pub const OPERATORS: &[&str] = &["+", "-", "*", "/", "%", "&", "|", "^", ">>", ">>>", "<<", "+", "&&", "||", "??"];
pub const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "!=", "===", "!=="];
pub const PROPERTIES: &[&str] = &[".x", ".x", ".y", "[0]", "[1]", "[2]", ".length"];

pub const LEAVES: &[(Needs, &str)] = &[(Nothing, "$k"), (Nothing, "$n"), (Nothing, "$n"), (Nothing, "values[$k]")];

pub const EXPRESSIONS: &[(Needs, &str)] = &[
    (Nothing, "$n"),
    (Nothing, "($E $o $s$E$z)"),
    (Nothing, "($n $o $s$E$z)"),
    (Nothing, "($n $o $s($n = $E)$z)"),
    (Nothing, "($E $c $E)"),
    (Nothing, "($n $c $E ? $E : $E)"),
    (Nothing, "($n == $E)"),
    (Nothing, "($n !== $E)"),
    (Nothing, "($n = $E)"),
    (Nothing, "($n $o= $s$E$z)"),
    (Nothing, "($n++ $o $s--$n$z)"),
    (Nothing, "(-$n)"),
    (Nothing, "(typeof $n)"),
    (Nothing, "log($E)"),
    (Nothing, "`${$n}${$t$E$z}`"),
    (Nothing, "$n$x"),
    (Nothing, "$n?.[$E]"),
    (Nothing, "shared$x"),
    (Nothing, "($n$x = $E)"),
    (Nothing, "($n$x $o= $s$E$z)"),
    (Nothing, "($n[$n] = $E)"),
    (Nothing, "[$n, $E, $n]"),
    (Nothing, "({ x: $n, y: $E })"),
    (Nothing, "([$n, $n = $E] = [$n, $E])"),
    (Nothing, "({ x: $n = $E, y: $n } = $n)"),
    (Nothing, "(may() && $n($E, $n))"),
    (Nothing, "(may() && new $n($E))"),
    (Nothing, "(may() && kept[$k % kept.length]?.($E))"),
    (Nothing, "kept.push(() => $[$E$))"),
    (Nothing, "($[($l) => $E$))"),
    (Nothing, "($(function $l$[($l) {$#$S$)$)}$))"),
    (Nothing, "(may() && ($[($l, $l = $E) => {$#$S$)$)})($E))"),
    (Nothing, "eval($<log($E)$>)"),
    (Function, "arguments[$k % 2]"),
    (Function, "(arguments[0] = $E)"),
    (Function, "(typeof this)"),
    (Generator, "(yield $E)"),
    (Generator, "(yield* [$n, $E])"),
    (Sloppy, "(delete $n)"),
];

pub const STATEMENTS: &[(Needs, &str)] = &[
    (Nothing, "try { log($n); } catch (e) { log(e); }"),
    (Nothing, "try { log($E); } catch (e) { log(e); }"),
    (Nothing, "try { log($E); log($n); } catch (e) { log(e); }"),
    (Nothing, "try { $n = $E; } catch (e) { log(e); }"),
    (Nothing, "try { $n $o= $s$E$z; log($n); } catch (e) { log(e); }"),
    (Nothing, "var $v = $k;"),
    (Nothing, "try { var $v = $E, $v; } catch (e) { log(e); }"),
    (Nothing, "let $l = values[$k], $l;"),
    (Nothing, "let $l = $k;"),
    (Nothing, "const $l = $k;"),
    (Nothing, "try {$( let $l = $E; $S$)} catch (e) { log(e); }"),
    (Nothing, "try {$( const [$l, { x: $l = $E }] = [$E, shared]; $S$)} catch (e) { log(e); }"),
    (Nothing, "{$($S$)}"),
    (Nothing, "try { if ($E) {$($S$)} else {$($S$)} } catch (e) { log(e); }"),
    (Nothing, "function $f$[($l) {$#$S$)$)}"),
    (Nothing, "kept.push(function $[($l) {$#$S return $n;$)$)});"),
    (Nothing, "try { log(may() && (function $[($l, $l) {$#$S return $n;$)$)})($E, $k)); } catch (e) { log(e); }"),
    (Nothing, "try { may() && (function $[($l = $E, $l = () => $n) {$#$S$)$)})(); } catch (e) { log(e); }"),
    (Nothing, "try { may() && (function $[({ x: $l }, ...$l) {$#$S$)$)})(base, $k); } catch (e) { log(e); }"),
    (
        Nothing,
        "try { for (const $i of function* $[($l) {$#$*$S yield $n;$)$)}($k)) {$($@log($i); $S$)} } catch (e) { log(e); }",
    ),
    (Nothing, "class $l {$($! static x = $k; constructor$[($l) {$#$S$)$)}$)}"),
    (
        Nothing,
        "try { may() && new ($($!class $l extends Object { y = $($%$E$); static {$($%$#$S$)$)} }$)); } catch (e) { log(e); }",
    ),
    (Nothing, "for ($(let $l = $k, $i = 0; $i < 2; $i++) {$($@$S$)}$)"),
    (Nothing, "try { for ($(const $l of [$k, $E]) {$($@$S$)}$) } catch (e) { log(e); }"),
    (Nothing, "try { for (var $v in base) {$($@$S$)} } catch (e) { log(e); }"),
    (Nothing, "{ let $i = 0; do {$($@$S$)} while (++$i < 2); }"),
    (Nothing, "switch ($k % 3) {$( case 0: $S case 1: $S break; default: $S$)}"),
    (Nothing, "try {$($S throw $E;$)} catch ($($l) { $S$)}"),
    (Nothing, "try {$($S$)} finally {$($S$)}"),
    (Nothing, "$i: try {$($S if ($k % 2) break $i; $S$)} finally { log($k); }"),
    (Nothing, "try { log(eval($<$S$>)); } catch (e) { log(e); }"),
    (Sloppy, "with ({ $n: $k }) {$($S$)}"),
    (Loop, "if ($k % 2) break;"),
    (Loop, "try { if ($n) continue; } catch { break; } finally {$($S$)}"),
    (Function, "try { if ($n) return $E; } catch (e) { log(e); } finally {$($S$)}"),
    (Generator, "yield $k;"),
    (
        Heat,
        "for (let $i = 0; $i < 26; $i++) try { let p = pick($k % 12, $i), q = pick($k % 12, $i); \
         log(p $o q); log(p $c q); if (p $c $k) log(p $o $k); p $o= q; log(p++ $o --q); log(-p $o (p = q)); \
         } catch (e) { log(e); }",
    ),
    (
        Heat,
        "for (let $i = 0; $i < 26; $i++) try { let p = pick($k, $i), q = pick($k, $i); if ($i == 19) $R; \
         log(p$x); log(p[$i % 3]); p$x = $i; p[$i % 3] $o= pick($k % 12, $i); log(p$x); log(q[p]); log(p.valueOf()); \
         } catch (e) { log(e); }",
    ),
    (Heat, "for (let $i = 0; $i < 22; $i++) {$($@$h let $l = pick($k, $i), $l = pick($k, $i); $S $S$)}"),
    (Heat, "for (let $i = 0; $i < 22; $i++) try {$($@$h $n = pick($k, $i); log($E); $S$)} catch (e) { log(e); }"),
    (
        Heat,
        "for (let $i = 0; $i < 22; $i++) try {$($@$h if ($i == 19) $R; $S log($n$x); log(shared.x); log($n);$)} catch (e) { log(e); }",
    ),
    (
        Heat,
        "for (let $i = 0; $i < 22; $i++) try {$($@$h if ($i == 19) $R; log(pick($k, $i)$x = $n); log($E);$)} catch (e) { log(e); }",
    ),
];

/// `$R`: what makes a filled cache wrong.
pub const RESHAPINGS: &[(Needs, &str)] = &[
    (Nothing, "base.x = $k"),
    (Nothing, "delete base.x"),
    (Nothing, "shared.x = $k"),
    (Nothing, "delete shared.x"),
    (Nothing, "Object.setPrototypeOf(shared, { y: $k, x: $k })"),
    (Nothing, "Object.freeze(values[$k])"),
    (Nothing, "Object.defineProperty(base, 'x', { get: () => $k, set: log })"),
    (Nothing, "Object.defineProperty(base, 'y', { writable: false })"),
    (Nothing, "Array.prototype[1] = $k"),
    (Nothing, "delete globalThis.$n"),
    (Nothing, "Object.defineProperty(globalThis, '$n', { value: $k, writable: false })"),
    (Nothing, "eval($<var $v = $k$>)"),
];
