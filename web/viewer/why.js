// Finds the use of a name that a click means, and shows the library's explanation of it.
/** @import { TraceEvent } from "../package/types.js" */
/** @import { Run, Source } from "./run.js" */
import { button, h, note, panel } from "./dom.js";
import { clauseLink } from "./words.js";

/** @typedef {(step: number) => Promise<string | null | undefined>} Explainer */

/** @param {TraceEvent} event */
const isUse = ({ op }) => op === "ResolveBinding" || op === "GetThisEnvironment";

/** @param {string} text */
function drawAnswer(text) {
  const parts = text.trimEnd().split(/https:\/\/tc39\.es\/ecma262\/#([\w.%-]+)/);
  return h(
    "pre",
    {},
    parts.map((part, index) => (index % 2 ? clauseLink(part) : part)),
  );
}

/**
 * Explains the coming use on the current line, or else the last one before this step, or else the first.
 * @param {{ run: Run, step: number, explain: Explainer, go: (step: number) => void }} viewer
 * @param {{ source: Source, line: number, column: number, name: string }} place
 */
export async function drawWhy({ run, step, explain, go }, { source, line, column, name }) {
  const isHere = (/** @type {TraceEvent} */ it) =>
    it.line === line && it.column === column && (it.name ?? "this") === name;
  let steps = run.stepsWhere((it) => isUse(it) && isHere(it), source);
  if (steps.length === 0) steps = run.stepsWhere((it) => it.op.startsWith("Create") && isHere(it), source);
  const coming = run.template(step).line === line ? steps.find((it) => it >= step) : undefined;
  const chosen = coming ?? steps.findLast((it) => it <= step) ?? steps[0];
  const card = h("div", { class: "card" });
  if (chosen === undefined) {
    card.append(note(`“${name}” is never looked up here in this run. A property's name is not a binding.`));
  } else {
    const hit = steps.indexOf(chosen) + 1;
    const answer = await explain(chosen);
    const command = `ref262 why ${source.name}:${line}:${column} --hit ${hit}`;
    card.append(
      answer ? drawAnswer(answer) : note(`This page has no room for the answer. To get it, run: ${command}`),
      button(`Go to this use (${hit} of ${steps.length})`, () => go(chosen)),
    );
  }
  const drawn = panel(`Why “${name}”?`, "why", card);
  card.append(
    " ",
    button("Close", () => drawn.remove()),
  );
  return drawn;
}
