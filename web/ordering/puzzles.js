// Seeded programs whose only point is the order in which they print.

/** @typedef {"node" | "browser" | "mixed"} Host A `mixed` puzzle uses only what both of the others have. */
/** @typedef {"script" | "commonjs" | "module"} Form */
/** @typedef {{ host: Host, seed: number, form: Form, text: string }} Puzzle */

/** Delays are close enough to tie, or far enough apart that a real host's noise seldom decides. */
const DELAYS = [0, 0, 0, 0, 1, 30, 30, 70];
const BLOCKS = [15, 45];
const DEEPEST = 3;

/** @param {number} seed */
export function generator(seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 8) / 2 ** 24;
  };
  /** @type {<T>(items: T[]) => T} */
  const pick = (items) => items[Math.floor(next() * items.length)];
  return pick;
}

/**
 * @param {Host} host
 * @param {number} seed
 * @returns {Puzzle}
 */
export function puzzle(host, seed) {
  const pick = generator(seed * 7919 + host.length);
  /** @type {Form} */
  const form = pick(host === "node" ? ["script", "commonjs", "module"] : ["script", "script", "module"]);
  let names = 0;
  let mayBlock = true;
  /** @type {Set<string>} */
  const preamble = new Set();
  const log = (/** @type {string} */ what) => `console.log("${what} ${++names}");`;

  /** @type {(what: string, depth: number) => string} */
  const body = (what, depth) => {
    const count = depth >= DEEPEST || names > 16 ? 0 : pick([0, 0, 1, 1, 2]);
    return [log(what), ...Array.from({ length: count }, () => statement(depth + 1))].join(" ");
  };
  /** @type {(what: string, depth: number) => string} */
  const callback = (what, depth) => `() => { ${body(what, depth)} }`;

  /** @type {((depth: number) => string)[]} */
  const everywhere = [
    (depth) => `Promise.resolve().then(${callback("reaction", depth)});`,
    (depth) => `Promise.resolve().then(${callback("reaction", depth)}).then(${callback("chained", depth)});`,
    (depth) => `Promise.reject().catch(${callback("caught", depth)}).finally(${callback("finally", depth)});`,
    (depth) => `queueMicrotask(${callback("microtask", depth)});`,
    (depth) => `(async () => { ${log("async")} await null; ${body("awaited", depth)} })();`,
    (depth) => `(async () => Promise.resolve())().then(${callback("returned", depth)});`,
    (depth) => `Promise.resolve({ then(go) { ${log("thenable")} go(); } }).then(${callback("followed", depth)});`,
    (depth) => `setTimeout(${callback("timer", depth)}, ${pick(DELAYS)});`,
    (depth) => `setTimeout(${callback("timer", depth)}, ${pick(DELAYS)});`,
    (depth) => `new Promise((go) => setTimeout(go, ${pick(DELAYS)})).then(${callback("slept", depth)});`,
    () => `clearTimeout(setTimeout(() => { ${log("never")} }, ${pick(DELAYS)}));`,
    () => {
      const stop = `if (++turns === ${pick([2, 3])}) clearInterval(id);`;
      const turn = `() => { ${log("interval")} queueMicrotask(() => { ${log("microtask")} }); ${stop} }`;
      return `{ let turns = 0; const id = setInterval(${turn}, ${pick([0, 22, 22])}); }`;
    },
    (depth) => {
      const [first, second] = [callback("listener", depth), callback("listener", depth)];
      const listen = `target.addEventListener("x", ${first}); target.addEventListener("x", ${second});`;
      return `{ const target = new EventTarget(); ${listen} target.dispatchEvent(new Event("x")); }`;
    },
    (depth) => {
      const count = pick([1, 1, 2]);
      const receive = `({ data }) => { ${body("message", depth)} if (data === ${count}) port1.close(); }`;
      const post = count === 1 ? "port2.postMessage(1);" : "port2.postMessage(1); port2.postMessage(2);";
      return `{ const { port1, port2 } = new MessageChannel(); port1.onmessage = ${receive}; ${post} }`;
    },
    () => {
      const loop = mayBlock ? `for (const end = Date.now() + ${pick(BLOCKS)}; Date.now() < end; );` : "";
      mayBlock = false;
      return `${loop} ${log("plain")}`;
    },
  ];

  /** @param {string} listeners */
  const rejection = (listeners) => (/** @type {number} */ depth) => {
    preamble.add(listeners);
    const handle = `lost.catch(${callback("caught", depth)})`;
    const rescue = pick(["", `queueMicrotask(() => ${handle});`, `setTimeout(() => ${handle}, ${pick(DELAYS)});`]);
    return `{ const lost = Promise.reject(${++names}); ${rescue} }`;
  };
  /** @param {string} listener */
  const throwing = (listener) => (/** @type {number} */ depth) => {
    preamble.add(listener);
    return `setTimeout(() => { ${body("thrower", depth)} throw ${++names}; }, ${pick(DELAYS)});`;
  };

  /** @type {Record<Host, ((depth: number) => string)[]>} */
  const particular = {
    node: [
      (depth) => `process.nextTick(${callback("tick", depth)});`,
      (depth) => `setImmediate(${callback("immediate", depth)});`,
      (depth) => `process.nextTick(${callback("tick", depth)});`,
      (depth) => `setImmediate(${callback("immediate", depth)});`,
      rejection(
        `process.on("unhandledRejection", (reason) => console.log("unhandled " + reason));\n` +
          `process.on("rejectionHandled", () => console.log("handled late"));`,
      ),
      throwing(`process.on("uncaughtException", (error) => console.log("uncaught " + error));`),
    ],
    browser: [
      (depth) => `requestAnimationFrame(${callback("frame", depth)});`,
      rejection(
        `addEventListener("unhandledrejection", (e) => { e.preventDefault(); console.log("unhandled " + e.reason); });\n` +
          `addEventListener("rejectionhandled", (e) => console.log("handled late " + e.reason));`,
      ),
      throwing(`addEventListener("error", (e) => { e.preventDefault(); console.log("uncaught " + e.error); });`),
    ],
    mixed: [],
  };
  const kinds = [...everywhere, ...particular[host]];
  /** @type {(depth: number) => string} */
  const statement = (depth) => pick(kinds)(depth);

  const lines = Array.from({ length: pick([2, 3, 4, 5]) }, () => statement(1));
  if (form === "module" && pick([true, false])) {
    lines.splice(pick([1, 2]), 0, pick(["await null;", "await new Promise((go) => setTimeout(go, 30));"]));
  }
  const mark = { script: [], commonjs: ["module.exports = {};"], module: ["export {};"] }[form];
  // Node loads its console and its MessageEvent on first use, which takes long enough to act as blocking code.
  const start = [...mark, ...preamble, `console.log("start");`];
  if (lines.some((line) => line.includes("MessageChannel"))) start.push(`new MessageEvent("loaded");`);
  return { host, seed, form, text: [...start, ...lines, log("end"), ""].join("\n") };
}
