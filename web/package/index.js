// ref262 for Node.js and browsers. Each call runs its program in a fresh realm, on a virtual clock.
/** @import { Answer, Coverage, DebugOptions, Fault, Pause, ProgramOptions, Resume, Scopes, State, StateOptions, TraceEvent, TraceOptions, WasmSource, WhyOptions } from "./types.js" */
import { encodeBreakpoint, whileDebugging } from "./debugging.js";
import { Ref262Error } from "./error.js";
import { engine, load } from "./loading.js";

export { Ref262Error };

const OF_A_PROGRAM = ["host", "name", "module", "files", "maxSteps"];
const OPTIONS = {
  init: ["wasm"],
  run: OF_A_PROGRAM,
  trace: [...OF_A_PROGRAM, "detail", "maxEvents"],
  coverage: OF_A_PROGRAM,
  state: [...OF_A_PROGRAM, "at", "hit", "on", "step", "all"],
  why: [...OF_A_PROGRAM, "at", "hit", "output", "tree"],
  scopes: OF_A_PROGRAM,
  debug: [...OF_A_PROGRAM, "breakpoints", "stopOnEntry"],
};

/**
 * @param {keyof typeof OPTIONS} command
 * @param {object} options
 */
function refuseUnknown(command, options) {
  if (typeof options !== "object" || options === null)
    throw new TypeError(`${command}() takes an object of options, and got ${options}`);
  const unknown = Object.keys(options).find((name) => !OPTIONS[command].includes(name));
  if (unknown === undefined) return;
  const message = `${command}() has no option "${unknown}". It has ${OPTIONS[command].join(", ")}.`;
  throw new Ref262Error({ kind: "usage", message, report: message, range: null });
}

/**
 * @param {keyof typeof OPTIONS} command
 * @param {string} source
 * @param {StateOptions & TraceOptions & WhyOptions & DebugOptions} options
 */
function call(command, source, options) {
  if (typeof source !== "string") throw new TypeError(`${command}() takes source text, and got ${typeof source}`);
  refuseUnknown(command, options);
  return engine().call({
    ...options,
    at: options.at?.toString(),
    breakpoints: options.breakpoints?.map(encodeBreakpoint),
    command,
    source,
  });
}

/**
 * Loads the WebAssembly without blocking. Any other call loads it, and waits for that, if this has not.
 * @param {{ wasm?: WasmSource }} [options] `wasm` is by default the file `ref262.wasm` beside this one
 * @returns {Promise<void>}
 */
export async function init(options = {}) {
  refuseUnknown("init", options);
  return load(options.wasm);
}

/**
 * Runs a program and then its event loop. `output` has an item for each call of `console`. `exitCode` is the
 * status that the program gives its host, or else 1 after an error.
 * @param {string} source
 * @param {ProgramOptions} [options]
 * @returns {{ output: string[], error: Fault | null, exitCode: number }}
 * @throws {Ref262Error} on an option that makes no sense, such as an unknown host
 */
export function run(source, options = {}) {
  return call("run", source, options);
}

/**
 * The events of a run. `cut` says whether it was stopped at `maxEvents`.
 * @param {string} source
 * @param {TraceOptions} [options]
 * @returns {{ events: TraceEvent[], cut: boolean, error: Fault | null }}
 */
export function trace(source, options = {}) {
  return call("trace", source, options);
}

/**
 * The clauses of the specification that a run enters.
 * @param {string} source
 * @param {ProgramOptions} [options]
 * @returns {Coverage & { error: Fault | null }}
 */
export function coverage(source, options = {}) {
  return call("coverage", source, options);
}

/**
 * The stack, records, heap and queues before a statement, `on` an operation, at `"error"`, or by default at the `"end"`.
 * @param {string} source
 * @param {StateOptions} [options]
 * @returns {State}
 * @throws {Ref262Error} if the run does not get there
 */
export function state(source, options = {}) {
  return call("state", source, options);
}

/**
 * Explains what stands at a place, when a line of output came or, with neither, the uncaught error.
 * @param {string} source
 * @param {WhyOptions} [options]
 * @returns {Answer}
 * @throws {Ref262Error} if there is nothing to explain
 */
export function why(source, options = {}) {
  return call("why", source, options);
}

/**
 * The scopes, their bindings and what each reference resolves to, without running.
 * @param {string} source
 * @param {Pick<ProgramOptions, "name" | "module">} [options]
 * @returns {Scopes}
 * @throws {Ref262Error} on a syntax error
 */
export function scopes(source, options = {}) {
  return call("scopes", source, options);
}

/**
 * Runs a program, and calls `onPause` at each breakpoint and `debugger` statement. That says how the run goes on, by
 * default to the next. `log` has the messages of the breakpoints that only log.
 * @param {string} source
 * @param {DebugOptions} options
 * @param {(pause: Pause) => Resume | void} onPause
 * @returns {{ output: string[], error: Fault | null, exitCode: number, log: string[] }}
 */
export function debug(source, options, onPause) {
  if (typeof onPause !== "function") throw new TypeError("debug() takes source text, options and a function");
  return whileDebugging(engine(), onPause, () => call("debug", source, options));
}
