// Draws a source with its tokens, and marks the place that the run has reached.
/** @import { Source } from "./run.js" */
import { h } from "./dom.js";

/** These are identifiers to the lexical grammar, and keywords to a reader. */
const CONTEXTUAL_KEYWORDS = new Set(["let", "yield", "await", "async", "static", "of"]);

/** @param {Source} source */
function lineStarts({ text }) {
  return [0, ...Array.from(text.matchAll(/\r\n|[\n\r\u2028\u2029]/g), (it) => it.index + it[0].length)];
}

/**
 * A name has the attribute data-column, and a line's number is a button.
 * @param {Source} source
 */
export function drawSource(source) {
  const { text, tokens } = source;
  const starts = lineStarts(source);
  let next = 0;
  const lines = starts.map((start, index) => {
    const end = start + text.slice(start, starts[index + 1]).replace(/[\n\r\u2028\u2029]+$/, "").length;
    const code = h("code", {});
    let at = start;
    for (; next < tokens.length && tokens[next][1] < end; next++) {
      const [kind, from, to] = tokens[next];
      const word = text.slice(Math.max(from, at), Math.min(to, end));
      const isName = kind === "Identifier" || word === "this";
      const colour = isName && CONTEXTUAL_KEYWORDS.has(word) ? "ReservedWord" : kind;
      code.append(
        text.slice(at, Math.max(from, at)),
        h("span", { class: `${colour} ${isName ? "askable" : ""}`, "data-column": from - start + 1 }, word),
      );
      at = Math.max(at, Math.min(to, end));
      // A template can go on in the next line.
      if (to > end) break;
    }
    code.append(text.slice(at, end));
    const number = h("button", { type: "button", tabindex: -1, title: "Run to this line" }, String(index + 1));
    return h("div", { class: "line", "data-line": index + 1 }, number, code);
  });
  if (lines.length > 1 && starts.at(-1) === text.length) lines.pop();
  return h("div", { class: `lines ${tokens.length > 0 ? "coloured" : ""}` }, lines);
}

/**
 * @param {HTMLElement} lines
 * @param {{ line?: number, column?: number }} place
 */
export function markPlace(lines, { line, column }) {
  for (const marked of lines.querySelectorAll(".here")) marked.classList.remove("here");
  const current = lines.children[(line ?? 0) - 1];
  const scroller = lines.parentElement;
  if (!current || !scroller) return;
  current.classList.add("here");
  current.querySelector(`[data-column="${column}"]`)?.classList.add("here");
  // Only the source scrolls, so that the page stays where the reader put it.
  const [inner, outer] = [current.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom)
    scroller.scrollTop += inner.top - outer.top - outer.height / 3;
}
