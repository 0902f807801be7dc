// Draws Environment Records as the specification has them.
/** @import { Binding, EnvironmentRecord } from "../package/types.js" */
/** @import { Scene } from "./scene.js" */
import { few, h, note, panel, row } from "./dom.js";
import { hasChanged } from "./scene.js";
import { drawLink, drawValue, recordName, shorten } from "./words.js";

const MOST_RECORDS = 24;
const MOST_BINDINGS = 30;

/**
 * @param {Binding} binding
 * @param {EnvironmentRecord} record
 * @param {Binding[] | undefined} earlier
 * @param {Scene} scene
 */
function drawBinding(binding, record, earlier, scene) {
  const { name, value, mutable, import: target } = binding;
  const mark = target ? `import of ${target.name} in E${target.environment}` : !mutable && "constant";
  const isChanged = hasChanged(binding, earlier);
  const isUsed = scene.event.environment === record.id && scene.event.name === name && !scene.event.kind;
  return row(shorten(name), [drawValue(value), mark && h("span", { class: "tag" }, mark)], {
    class: `binding ${isChanged ? "changed" : ""} ${isUsed ? "used" : ""}`,
    "data-record": String(record.id),
    title: isChanged && "just changed",
  });
}

/**
 * @param {EnvironmentRecord} record
 * @param {Scene} scene
 */
export function drawBindings(record, scene) {
  const earlier = scene.earlier.record(record.id)?.bindings;
  return scene.start(record.bindings, MOST_BINDINGS, (binding) => drawBinding(binding, record, earlier, scene));
}

/**
 * What `this` is in a record, unless it has none of its own.
 * @param {EnvironmentRecord} record
 */
export function drawThis({ kind, thisBindingStatus, thisValue }) {
  if (kind === "module") return drawValue({ type: "undefined", text: "undefined" });
  return kind === "global" || (kind === "function" && thisBindingStatus !== "lexical")
    ? drawValue(thisValue)
    : undefined;
}

/**
 * @param {EnvironmentRecord} record
 * @param {Scene} scene
 * @param {boolean} isInChain
 */
function drawRecord(record, scene, isInChain) {
  const { id, kind, outer, newTarget, bindingObject } = record;
  const self = drawThis(record);
  // Nearly every chain ends at the global record, and arrows from all of them would hide each other.
  const hasArrow = isInChain || scene.records.get(outer)?.kind !== "global";
  const drawPart = (/** @type {EnvironmentRecord} */ part) => [
    h(
      "h4",
      { "data-key": `E${part.id}` },
      drawLink(`E${part.id}`),
      part.kind === "object" ? "object part: var, function" : "declarative part: let, const, class",
    ),
    ...drawBindings(part, scene),
  ];
  return h(
    "div",
    { class: `card record ${isInChain ? "chained" : ""}`, "data-key": `E${id}` },
    h(
      "h3",
      {},
      drawLink(`E${id}`),
      h("span", { class: "name" }, recordName(record)),
      h(
        "span",
        { class: "outer" },
        "outer ",
        outer === null ? "null" : drawLink(`E${outer}`, hasArrow ? "outer" : undefined),
      ),
    ),
    (self || kind === "function") && row("this", self ?? "from the outer record", { class: "field" }),
    newTarget && newTarget.type !== "undefined" && row("new.target", drawValue(newTarget), { class: "field" }),
    bindingObject && row("[[BindingObject]]", drawValue(bindingObject), { class: "field" }),
    kind === "global" ? scene.parts(record).flatMap(drawPart) : drawBindings(record, scene),
  );
}

/**
 * The running context's chain, and then the other records, with those of the nearest contexts first.
 * @param {Scene} scene
 */
export function orderRecords(scene) {
  const { stack, suspended, environments } = scene.state;
  const chain = scene.chain(scene.running);
  const contexts = [...stack.slice(-MOST_RECORDS).toReversed(), ...suspended.slice(0, MOST_RECORDS)];
  const others = new Set([...contexts.flatMap((context) => scene.chain(context)), ...environments.toReversed()]);
  const globals = environments.filter((record) => record.kind === "global");
  for (const record of [...chain, ...globals.flatMap((it) => scene.parts(it))]) others.delete(record);
  return { chain, others: [...others] };
}

/**
 * @param {Scene} scene
 * @param {ReturnType<typeof orderRecords>} order
 */
export function drawRecords(scene, { chain, others }) {
  const most = scene.most(MOST_RECORDS);
  return [
    panel(
      "Environment Records in scope",
      "chain",
      few(chain, most, (record) => drawRecord(record, scene, true)),
      chain.length === 0 && note("No code is running."),
    ),
    others.length > 0 &&
      panel(
        "Other live records",
        "others",
        few(others, most, (record) => drawRecord(record, scene, false)),
      ),
  ];
}
