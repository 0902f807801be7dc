// Draws the tokens, the tree and the bytecode around the place that the run has reached.
/** @import { Recording, Source, Spot } from "./data.js" */
import { h, note } from "./dom.js";
import { lastUpTo } from "./run.js";
import { shorten } from "./words.js";

/** Of a long list, this many items are drawn on each side of the current one. */
const REACH = 150;

/** @typedef {(recording: Recording, spot: Spot) => import("./dom.js").Child[]} Stage */

/** @type {WeakMap<Source, unknown>} */
const trees = new WeakMap();

/** @type {<T>(items: T[], current: number, draw: (item: T, index: number) => HTMLElement) => import("./dom.js").Child[]} */
function around(items, current, draw) {
  // It moves in leaps, so that most steps leave every item where it was.
  const start = Math.max(0, (Math.floor(current / REACH) - 1) * REACH);
  const end = start + 3 * REACH;
  return [
    start > 0 && note("…"),
    ...items.slice(start, end).map((item, index) => draw(item, start + index)),
    end < items.length && note("…"),
  ];
}

/** @type {(node: any, spot: Spot) => boolean} */
function holds(node, spot) {
  if (Array.isArray(node)) return node.some((item) => holds(item, spot));
  return node?.start <= spot.start && Math.max(spot.end, spot.start + 1) <= node?.end;
}

/**
 * The nodes around the spot are open. Any other's children are drawn when it is opened.
 * @param {string} label
 * @param {any} node
 * @param {Spot} spot
 * @param {boolean} [isRoot]
 * @returns {HTMLElement}
 */
function drawNode(label, node, spot, isRoot = false) {
  if (node === null || typeof node !== "object" || node.length === 0)
    return h("div", {}, label, shorten(JSON.stringify(node)));
  const fields = Object.entries(node).filter(([key]) => !["type", "start", "end"].includes(key));
  const current = fields.findIndex(([, child]) => holds(child, spot));
  const isOpen = isRoot || holds(node, spot);
  const title = Array.isArray(node)
    ? `[${node.length}]`
    : [h("b", {}, node.type), typeof node.name === "string" && ` ${shorten(node.name)}`];
  const details = h("details", { open: isOpen }, h("summary", { class: isOpen && current < 0 && "now" }, label, title));
  const addChildren = () =>
    details.append(
      h(
        "div",
        {},
        around(fields, current, ([key, child]) => drawNode(`${key}: `, child, spot)),
      ),
    );
  if (isOpen) addChildren();
  else details.addEventListener("toggle", addChildren, { once: true });
  return details;
}

const missing = () => [
  note("This source is too long for the page to carry that, or it parses only where it was evaluated."),
];

/** @type {Record<"tokens" | "tree" | "bytecode", Stage>} */
export const STAGES = {
  tokens({ sources }, spot) {
    const { text, tokens, tree } = sources[spot.source];
    const draw = (/** @type {Source["tokens"][0]} */ [kind, start, end]) => {
      const isNow = end > spot.start && start < Math.max(spot.end, spot.start + 1);
      return h(
        "div",
        { class: `token ${isNow ? "now" : ""}` },
        h("span", { class: kind }, shorten(text.slice(start, end))),
        h("small", {}, kind),
      );
    };
    return tree
      ? around(
          tokens,
          lastUpTo(tokens, spot.start, (token) => token[1]),
          draw,
        )
      : missing();
  },
  tree({ sources }, spot) {
    const source = sources[spot.source];
    if (source.tree && !trees.has(source)) trees.set(source, JSON.parse(source.tree));
    return source.tree ? [drawNode("", trees.get(source), spot, true)] : missing();
  },
  bytecode({ codes }, { instruction }) {
    if (!instruction) return [note("No source code is running at this step.")];
    const code = codes[instruction[0]];
    if (!code) return missing();
    const current = Math.max(
      0,
      lastUpTo(code.instructions, instruction[1], ([index]) => index),
    );
    const draw = (/** @type {typeof code.instructions[0]} */ [index, line, text], /** @type {number} */ at) =>
      h(
        "div",
        { class: `instruction ${at === current ? "now" : ""}` },
        h("small", {}, `@${index}`),
        h("small", {}, `line ${line}`),
        h("span", {}, text),
      );
    return [h("h3", {}, code.title), ...around(code.instructions, current, draw)];
  },
};
