// A debugged run: at each pause the WebAssembly calls back, and waits for the answer.
/** @import { Breakpoint, Pause, Resume } from "./types.js" */
/** @import { Engine } from "./engine.js" */
import { Ref262Error } from "./error.js";

/** @param {Breakpoint} breakpoint */
export const encodeBreakpoint = (breakpoint) => ({
  ...breakpoint,
  at: breakpoint.at?.toString(),
  hits: breakpoint.hits?.toString(),
});

/**
 * @param {(query: object | string) => any} ask
 * @returns {Pause}
 */
const pauseOf = (ask) => ({
  ...ask("summary"),
  state: () => ask("state"),
  scopes: (context) => ask({ scopes: context ?? null }),
  members: (holder) => ask({ members: holder }),
  elements: (holder, start = 0, end = 2 ** 32 - 1) => ask({ elements: [holder, start, end] }),
  evaluate: (code, context) => ask({ evaluate: [context, code] }),
  lookUp: (path, context) => ask({ lookUp: [context, path] }),
  assign: (holder, name, code, context) => ask({ assign: [holder, name, context, code] }),
  why: (subject = "") => ask({ why: subject }),
  addBreakpoint: (breakpoint) => ask({ add: encodeBreakpoint(breakpoint) }),
  removeBreakpoint: (id) => ask({ remove: id }),
});

/**
 * What `onPause` throws ends the run, and is thrown again from here.
 * @template T
 * @param {Engine} engine
 * @param {(pause: Pause) => Resume | void} onPause
 * @param {() => T} start
 */
export function whileDebugging(engine, onPause, start) {
  const outer = engine.onPause;
  /** @type {unknown[]} */
  const thrown = [];
  engine.onPause = () => {
    let isOver = false;
    const ask = (/** @type {object | string} */ pause) => {
      const message = "that pause is over";
      if (isOver) throw new Ref262Error({ kind: "usage", message, report: message, range: null });
      return engine.call({ command: "debug", pause });
    };
    try {
      const resume = onPause(pauseOf(ask)) ?? "continue";
      if (resume instanceof Promise)
        throw new TypeError("a run cannot wait for a promise, so its pause's handler must not be async");
      ask({ resume });
    } catch (error) {
      thrown.push(error);
    }
    isOver = true;
  };
  try {
    const result = start();
    if (thrown.length > 0) throw thrown[0];
    return result;
  } finally {
    engine.onPause = outer;
  }
}
