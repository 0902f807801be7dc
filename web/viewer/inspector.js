// All that is recorded of one object, record or context at the step that is shown.
/** @import { HeapObject, Property, Slot, Value } from "../package/types.js" */
/** @import { Context, PromiseCard, RecordCard } from "./data.js" */
/** @import { Child } from "./dom.js" */
/** @import { Scene } from "./scene.js" */
import { h, note, row } from "./dom.js";
import { drawId, drawValue } from "./words.js";

// The recording has one more of each, which tells that the list was cut.
const MOST_ITEMS = 120;
const MOST_BINDINGS = 300;

/** @typedef {[title: string, parts: Child[]]} Inspection */

/** @type {<T>(items: T[], most: number, draw: (item: T) => Child) => Child[]} */
const upTo = (items, most, draw) => [...items.slice(0, most).map(draw), items.length > most && note("… and more")];

/** @type {(name: string, value: Value | null | undefined) => Child} */
const slot = (name, value) => value && row(`[[${name}]]`, drawValue(value));

/** @type {(name: string, id: number | null) => Child} */
const recordSlot = (name, id) => row(name, id === null ? "null" : drawId(`E${id}`));

/** @param {Property} property */
function drawProperty({ key, value, get, set, writable, enumerable, configurable }) {
  const isAccessor = value.type === "opaque" && Boolean(get || set);
  const lacks = [
    !writable && !isAccessor && "read-only",
    !enumerable && "not enumerable",
    !configurable && "not configurable",
  ];
  const attributes = key.startsWith("#") ? "private" : lacks.filter(Boolean).join(", ");
  const contents = isAccessor
    ? [get && "get ", get && drawValue(get), set && " set ", set && drawValue(set)]
    : [drawValue(value)];
  return row(key, [...contents, attributes && h("span", { class: "tag" }, attributes)]);
}

/** @param {Slot} slot */
function drawSlot({ name, value, list, entries, text, context, environment }) {
  const lines =
    list?.map((it) => [drawValue(it)]) ?? entries?.map(([key, it]) => [drawValue(key), " ⇒ ", drawValue(it)]);
  const id = (environment && `E${environment}`) || (context && `C${context}`);
  const items = lines && (lines.length === 0 ? "empty" : upTo(lines, MOST_ITEMS, (line) => h("div", {}, line)));
  return row(`[[${name}]]`, items ?? (id ? drawId(id) : value ? drawValue(value) : text));
}

/** @type {(object: HeapObject, promise: PromiseCard | undefined) => Inspection} */
const ofObject = ({ text, properties, slots, prototype, extensible, definedAt }, promise) => [
  text,
  [
    definedAt && note(`Its source is on line ${definedAt.line}.`),
    upTo(properties, MOST_ITEMS, drawProperty),
    slots.filter(({ name }) => !name.endsWith("Reactions")).map(drawSlot),
    promise?.reactions.map(([words]) => row("reaction", words)),
    slot("Prototype", prototype),
    row("[[Extensible]]", String(extensible)),
  ],
];

/** @type {(record: RecordCard, scene: Scene) => Inspection} */
const ofRecord = (record, scene) => [
  `${record.title} record`,
  [
    [record, ...scene.parts(record)].flatMap((part) =>
      upTo(part.bindings, MOST_BINDINGS, ({ name, value, mutable }) =>
        row(name, [drawValue(value), !mutable && h("span", { class: "tag" }, "immutable")]),
      ),
    ),
    record.hasThis && row("this", drawValue(record.this)),
    record.thisBindingStatus && row("[[ThisBindingStatus]]", record.thisBindingStatus),
    slot("FunctionObject", record.functionObject),
    slot("NewTarget", record.newTarget),
    slot("BindingObject", record.bindingObject),
    recordSlot("[[OuterEnv]]", record.outer),
  ],
];

/** @type {(context: Context) => Inspection} */
const ofContext = ({ title, line, isCreating, lexicalEnvironment, variableEnvironment, privateNames, copyOf }) => [
  title,
  [
    line !== null && row("at", `line ${line}, in its ${isCreating ? "creation" : "execution"} phase`),
    recordSlot("LexicalEnvironment", lexicalEnvironment),
    recordSlot("VariableEnvironment", variableEnvironment),
    privateNames && row("PrivateEnvironment", privateNames.join(", ")),
    copyOf !== undefined && row("a copy of", drawId(`C${copyOf}`)),
  ],
];

/**
 * @param {string} key such as `#6`, `E5` or `C4`
 * @param {Scene} scene
 * @returns {Inspection}
 */
export function inspect(key, scene) {
  const id = Number(key.slice(1));
  const object = key[0] === "#" && scene.object(id);
  const record = key[0] === "E" && scene.record(id);
  const onStack = () =>
    scene.state
      .keys("stack")
      .map((index) => scene.state.get("stack", index))
      .find((it) => it.id === id);
  const context = key[0] === "C" && (scene.suspended(id) ?? onStack());
  if (object) return ofObject(object, scene.state.get("promises", id));
  if (record) return ofRecord(record, scene);
  return context
    ? ofContext(context)
    : ["", [note("At this step it has not been made yet, or nothing can reach it any more.")]];
}
