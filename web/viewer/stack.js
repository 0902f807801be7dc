// Draws the stack, and the suspended contexts that nothing else in the picture holds.
/** @import { Context } from "./data.js" */
/** @import { Scene } from "./scene.js" */
import { h, note } from "./dom.js";
import { drawId, grouped } from "./words.js";

const MOST_SUSPENDED = 6;

/**
 * @param {Context} context
 * @param {"running" | "waiting" | "suspended"} status
 * @param {number} [holder] the id of the generator that it is in
 */
export function drawContext({ id, title, line, isCreating, lexicalEnvironment, privateNames }, status, holder) {
  const isCode = lexicalEnvironment !== null;
  const facts = [
    `line ${line}`,
    isCreating && " · creation phase",
    " · ",
    drawId(`E${lexicalEnvironment}`),
    privateNames && ` · sees the private ${privateNames.join(" ")}`,
  ];
  return h(
    "div",
    { class: `context ${status} ${isCode ? "" : "minor"}`, "data-key": `C${id}`, "data-travel": `C${id}` },
    h("div", { class: "title" }, h("span", { class: "name", title }, title), drawId(`C${id}`)),
    isCode && h("div", { class: "facts" }, facts, holder !== undefined && [" · in ", drawId(`#${holder}`)]),
  );
}

/** @param {Scene} scene */
export function drawStack(scene) {
  const { calls, depth, stack } = scene;
  const copied = new Set(scene.suspendedIds.slice(-MOST_SUSPENDED).map((id) => scene.suspended(id)?.copyOf));
  for (const { copyOf } of stack) copied.add(copyOf);
  const cards = calls.map((context, index) =>
    drawContext(
      // The body of an async function has a context of its own, and only that has a line.
      copied.has(context.id)
        ? { ...context, title: `the call of ${context.title}`, lexicalEnvironment: null }
        : context,
      index === calls.length - 1 ? "running" : "waiting",
    ),
  );
  return [
    depth === 0 && note("The stack is empty."),
    depth > stack.length && note(`… ${grouped(depth - stack.length)} more beneath`),
    ...cards,
  ];
}

/**
 * @param {Scene} scene
 * @param {Set<number>} drawn those that the event loop shows
 */
export function drawSuspended(scene, drawn) {
  const ids = scene.suspendedIds.filter((id) => !drawn.has(id));
  const holderOf = (/** @type {number} */ id) =>
    [...scene.cards].find(([, card]) => card.rows.some((row) => row.link?.context === id))?.[0];
  const contexts = ids.slice(-MOST_SUSPENDED).flatMap((id) => scene.suspended(id) ?? []);
  return [
    ids.length > contexts.length && note(`… ${grouped(ids.length - contexts.length)} older`),
    ...contexts.map((it) => drawContext(it, "suspended", holderOf(it.id))),
  ];
}
