// Draws each context's records as the library has arranged them for the tutorials' picture, or for ES3's.
/** @import { Arrangement, Context, RecordCard } from "./data.js" */
/** @import { Scene } from "./scene.js" */
import { h, note, row } from "./dom.js";
import { chooseRecords, drawBindings, drawHeld, drawNested, drawRecordHead } from "./records.js";
import { drawId } from "./words.js";

/**
 * @param {Context} context
 * @param {Scene} scene
 * @param {Set<RecordCard>} drawn gets the records that it draws
 */
function drawPicture(context, scene, drawn) {
  /** @type {Arrangement | undefined} */
  const picture = scene.state.get("pictures", context.id)?.[scene.settings.view];
  if (!picture) return undefined;
  const chain = scene.chain(context.lexicalEnvironment);
  const records = [...chain, ...scene.parts(chain.at(-1))];
  const drawRecord = (/** @type {number} */ index) => {
    drawn.add(records[index]);
    if (index >= chain.length) drawn.add(chain[chain.length - 1]);
    return h("div", { class: "part" }, drawRecordHead(records[index]), drawBindings(records[index], scene));
  };
  const drawBox = (/** @type {Arrangement["boxes"][0]} */ { title, records: inside, outer }) =>
    h(
      "div",
      { class: "box" },
      h("div", { class: "label" }, title),
      inside.map(drawRecord),
      typeof outer === "number"
        ? row("outer", drawId(`E${records[outer].id}`), { class: "field" })
        : outer && note(outer),
    );
  const phase = `${context.isCreating ? "creation" : "execution"} phase`;
  return h(
    "div",
    { class: `record picture ${context === scene.running ? "chained innermost" : ""}` },
    h(
      "div",
      { class: "title" },
      drawId(`C${context.id}`),
      h("span", { class: "name", title: context.title }, context.title),
    ),
    h(
      "div",
      { class: "own" },
      note(scene.suspended(context.id) ? "suspended" : phase),
      picture.boxes.map(drawBox),
      picture.scopeChain &&
        note(`scope chain: ${picture.scopeChain.map((index) => records[index].es3Title).join(" → ")}`),
      picture.this !== null && drawHeld(picture.thisLabel, records[picture.this].this, scene, { class: "field" }),
    ),
  );
}

/** @param {Scene} scene */
export function drawPictures(scene) {
  /** @type {Set<RecordCard>} */
  const drawn = new Set();
  const contexts = [...scene.calls, ...scene.suspendedIds.slice(-6).flatMap((id) => scene.suspended(id) ?? [])];
  const pictures = contexts.map((context) => drawPicture(context, scene, drawn));
  const { records, more } = chooseRecords(scene);
  const others = records.filter((record) => !drawn.has(record));
  const titleOf = (/** @type {RecordCard} */ record) =>
    scene.settings.view === "es3" ? record.es3Title : record.title;
  return [
    ...pictures,
    others.length > 0 && h("div", { class: "label" }, "Alive with no context of their own here"),
    ...drawNested(others, scene, titleOf),
    more,
    note(scene.run.recording.departures[scene.settings.view].replaceAll("`", "")),
  ];
}
