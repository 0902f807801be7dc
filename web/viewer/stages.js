// Draws a source's tokens, tree and bytecode.
/** @import { Source } from "./run.js" */
import { few, h, note } from "./dom.js";
import { shorten } from "./words.js";

const MOST_ITEMS = 3000;
const OPEN_LEVELS = 4;

/**
 * A node's children are drawn when it is opened.
 * @param {string} label
 * @param {any} node
 * @param {number} level
 * @returns {HTMLElement}
 */
function drawNode(label, node, level) {
  if (node === null || typeof node !== "object" || node.length === 0)
    return h("div", {}, label, shorten(JSON.stringify(node)));
  const title = Array.isArray(node) ? `[${node.length}]` : h("b", {}, node.type);
  const details = h("details", { open: level < OPEN_LEVELS }, h("summary", {}, label, title));
  const fields = Object.entries(node).filter(([key]) => !["type", "start", "end"].includes(key));
  const fill = () =>
    details.append(
      h(
        "div",
        {},
        few(fields, MOST_ITEMS, ([key, child]) => drawNode(`${key}: `, child, level + 1)),
      ),
    );
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

const missing = () =>
  note("This source is too long for the page to carry that, or it parses only where it was evaluated.");

/** @type {Record<"Tokens" | "Tree" | "Bytecode", (source: Source) => HTMLElement>} */
export const STAGES = {
  Tokens: ({ text, tokens, tree }) => {
    const draw = (/** @type {Source["tokens"][0]} */ [kind, start, end]) =>
      h("div", { class: "token" }, h("span", { class: kind }, shorten(text.slice(start, end))), h("small", {}, kind));
    return tokens.length > 0 || tree ? h("div", { class: "stage" }, few(tokens, MOST_ITEMS, draw)) : missing();
  },
  Tree: ({ tree }) => (tree ? h("div", { class: "stage tree" }, drawNode("", JSON.parse(tree), 0)) : missing()),
  Bytecode: ({ bytecode }) => (bytecode ? h("pre", { class: "stage" }, bytecode) : missing()),
};
