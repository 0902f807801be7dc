// Draws Environment Records as the specification has them, each inside its outer one.
/** @import { Binding, Value } from "../package/types.js" */
/** @import { RecordCard } from "./data.js" */
/** @import { Scene } from "./scene.js" */
import { h, note, row } from "./dom.js";
import { drawId, drawValue, grouped, shorten } from "./words.js";

const MOST_RECORDS = 30;
const MOST_BINDINGS = 16;

/**
 * A row whose value gets an arrow, if its object is drawn.
 * @param {string} name
 * @param {Value | null | undefined} value
 * @param {Scene} scene
 * @param {{ tag?: string | false, class?: string }} [extras]
 */
export function drawHeld(name, value, scene, { tag, class: classes = "" } = {}) {
  const isDrawn = value?.id !== undefined && scene.cards.has(value.id);
  const arrow = isDrawn && { "data-arrow": "reference", "data-to": `#${value.id}` };
  const label = h("span", { title: name.length > 10 && name }, shorten(name), tag && h("span", { class: "tag" }, tag));
  return row(label, drawValue(value), { class: classes, ...arrow });
}

/**
 * @param {RecordCard} record
 * @param {Scene} scene
 */
export function drawBindings(record, scene) {
  const { unused } = scene.run.recording;
  const isUnused = (/** @type {Binding} */ { name }) =>
    (name === "arguments" && unused.arguments) ||
    (record.kind === "function" && unused.files.includes(record.id) && unused.ofFiles.includes(name));
  const bindings = record.bindings.filter((it) => scene.settings.everything || !isUnused(it));
  // Equal cells of a recording are one object.
  const earlier = new Set(scene.earlier.get("environments", record.id)?.bindings);
  const isUsed = (/** @type {Binding} */ { name }) =>
    scene.event.environment === record.id && scene.event.name === name;
  const hasChanged = (/** @type {Binding} */ binding) => !earlier.has(binding);
  const isNews = (/** @type {Binding} */ binding) => isUsed(binding) || (earlier.size > 0 && hasChanged(binding));
  const shown = bindings.filter((it, index) => scene.settings.everything || index < MOST_BINDINGS || isNews(it));
  const draw = (/** @type {Binding} */ binding) =>
    drawHeld(binding.name, binding.value, scene, {
      tag: binding.import ? "import" : !binding.mutable && "const",
      class: `binding ${hasChanged(binding) ? "changed" : ""} ${isUsed(binding) ? "used" : ""}`,
    });
  const more = shown.length < bindings.length && h("p", { class: "note", "data-link": `E${record.id}` }, "… more");
  return h("div", { class: "bindings", "data-record": record.id }, shown.map(draw), more);
}

/**
 * @param {RecordCard} record
 * @param {string} [title]
 */
export function drawRecordHead({ id, title: own }, title = own) {
  return h(
    "div",
    { class: "title", "data-key": `E${id}` },
    drawId(`E${id}`),
    h("span", { class: "name", title }, title),
  );
}

/**
 * The records that there is room for, nearest to the running code first. Each comes with all its outer ones.
 * @param {Scene} scene
 */
export function chooseRecords(scene) {
  const live = scene.state.keys("environments");
  const contexts = [...scene.stack.toReversed(), ...scene.suspendedIds.slice(-6).map((id) => scene.suspended(id))];

  const wanted = [
    scene.running?.lexicalEnvironment,
    scene.event.environment,
    ...scene.capturedIds,
    ...contexts.map((it) => it?.lexicalEnvironment),
    ...live.slice(0, 4),
    ...live.slice(-MOST_RECORDS).toReversed(),
  ];
  /** @type {Set<RecordCard>} */
  const chosen = new Set();
  for (const id of wanted) if (chosen.size < MOST_RECORDS) scene.chain(id).forEach((record) => chosen.add(record));
  const parts = [...chosen].flatMap((record) => scene.parts(record));
  const left = live.length - new Set([...chosen, ...parts]).size;
  parts.forEach((part) => chosen.delete(part));
  return {
    records: [...chosen].toSorted((one, other) => one.id - other.id),
    more: left > 0 && note(`… ${grouped(left)} more records`),
  };
}

/**
 * @param {RecordCard[]} records by id
 * @param {Scene} scene
 * @param {(record: RecordCard) => string} [titleOf]
 */
export function drawNested(records, scene, titleOf = (record) => record.title) {
  const chain = scene.chain(scene.running?.lexicalEnvironment);
  const { everything } = scene.settings;
  const captured = new Set(scene.capturedIds.flatMap((id) => scene.chain(id)));
  const innerOf = (/** @type {RecordCard} */ outer) => records.filter((inner) => inner.outer === outer.id);
  // An empty record, or one that only gives a class its name, is just listed on the one around it.
  const isPlain = (/** @type {RecordCard} */ { id, kind, bindings }) =>
    !everything &&
    kind === "declarative" &&
    id !== scene.event.environment &&
    (bindings.length === 0 || scene.state.get("classScopes", id));
  /** @type {(record: RecordCard) => RecordCard[]} */
  const foldedInto = (record) =>
    innerOf(record)
      .filter(isPlain)
      .flatMap((inner) => [inner, ...foldedInto(inner)]);
  const innermost = chain.find((record) => !isPlain(record));
  /** @type {(record: RecordCard) => HTMLElement} */
  const draw = (record) => {
    const folded = foldedInto(record);
    const head = drawRecordHead(record, titleOf(record));
    const listed = folded.filter((it) => chain.includes(it) || it.bindings.length === 0).slice(0, 3);
    head.append(
      ...listed.map(({ id }) =>
        h(
          "span",
          { class: "folded", "data-key": `E${id}`, title: "An inner record with nothing of interest in it" },
          "+",
          drawId(`E${id}`),
        ),
      ),
    );
    const { hasThis, newTarget, bindingObject } = record;
    const parts = scene.parts(record).filter((part) => everything || part.bindings.length > 0);
    const showsThis = everything || !scene.run.recording.unused.this;
    return h(
      "div",
      {
        class: `record ${chain.includes(record) ? "chained" : ""} ${record === innermost ? "innermost" : ""} ${captured.has(record) ? "captured" : ""}`,
        "data-id": record.id,
      },
      head,
      h(
        "div",
        { class: "own" },
        hasThis && showsThis && drawHeld("this", record.this, scene, { class: "field" }),
        everything &&
          newTarget &&
          newTarget.type !== "undefined" &&
          drawHeld("new.target", newTarget, scene, { class: "field" }),
        bindingObject && drawHeld("with", bindingObject, scene, { class: "field" }),
        parts.map((part) => h("div", { class: "part" }, drawRecordHead(part), drawBindings(part, scene))),
        drawBindings(record, scene),
      ),
      h(
        "div",
        { class: "inner" },
        [record, ...folded]
          .flatMap(innerOf)
          .filter((inner) => !isPlain(inner))
          .toSorted((one, other) => one.id - other.id)
          .map(draw),
      ),
    );
  };
  return records.filter((record) => !records.some((outer) => outer.id === record.outer)).map(draw);
}

/** @param {Scene} scene */
export function drawRecords(scene) {
  const { records, more } = chooseRecords(scene);
  return [...drawNested(records, scene), more];
}
