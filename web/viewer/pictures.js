// Draws the same records as tutorials and ES3 do: a picture for each context.
/** @import { Context, EnvironmentRecord } from "../package/types.js" */
/** @import { Scene } from "./scene.js" */
import { few, h, note, panel, row } from "./dom.js";
import { drawBindings, drawThis } from "./records.js";
import { contextName, drawLink, recordName } from "./words.js";

const MOST_PICTURES = 8;

/**
 * A context's own records: those inside its VariableEnvironment, and the rest.
 * @param {Context} context
 * @param {Scene} scene
 */
function ownRecords(context, scene) {
  const chain = scene.chain(context);
  const own = chain.slice(0, chain.findIndex(({ kind }) => kind !== "declarative" && kind !== "object") + 1);
  const found = own.findIndex((record) => record.id === context.variableEnvironment);
  const split = found < 0 ? own.length : found;
  const [lexical, variable] = [own.slice(0, split), own.slice(split)];
  if (variable[0]?.kind !== "global") return { chain, lexical, variable };
  const [declarative, object] = scene.parts(variable[0]);
  return { chain, lexical: [...lexical, declarative], variable: [object] };
}

/**
 * @param {Context} context
 * @param {Scene} scene
 */
function drawPicture(context, scene) {
  const { chain, lexical, variable } = ownRecords(context, scene);
  const self = chain.map(drawThis).find(Boolean);
  /** @type {(title: string, records: EnvironmentRecord[], last?: HTMLElement) => HTMLElement} */
  const box = (title, records, last) =>
    h(
      "div",
      { class: "box" },
      h("h4", {}, title),
      records.map((it) =>
        h(
          "div",
          { "data-key": `E${it.id}` },
          row(drawLink(`E${it.id}`), `${it.kind} record`, { class: "field" }),
          drawBindings(it, scene),
        ),
      ),
      last,
    );
  const outer = (/** @type {EnvironmentRecord[]} */ records) => {
    const last = records.at(-1);
    if (!last) return note("The same record as the VariableEnvironment.");
    return row("outer", last.outer === null ? "null" : drawLink(`E${last.outer}`), { class: "field" });
  };
  const isScope = (/** @type {EnvironmentRecord} */ it) => it.kind !== "declarative" || it.bindings.length > 0;
  const blocks = lexical.filter((it) => it.kind === "declarative" && isScope(it));
  const parts =
    scene.settings.view === "tutorial"
      ? [
          box("LexicalEnvironment", lexical, outer(lexical)),
          box("VariableEnvironment", variable, outer(variable)),
          row("ThisBinding", self),
        ]
      : [
          box(variable.at(-1)?.kind === "function" ? "activation object" : "variable object", variable),
          blocks.length > 0 && box("lexical scopes (not in ES3)", blocks),
          row(
            "scope chain",
            chain
              .filter(isScope)
              .map((it) => `E${it.id} ${recordName(it)}`)
              .join(" → "),
          ),
          row("this", self),
        ];
  const title = [
    drawLink(`C${context.id}`),
    h("span", { class: "name" }, contextName(context)),
    h("span", { class: "tag" }, `${context.phase} phase`),
  ];
  return h(
    "div",
    { class: `card record picture ${context === scene.running ? "chained" : ""}` },
    h("h3", {}, title),
    parts,
  );
}

/**
 * @param {Scene} scene
 * @param {string} departure where the picture departs from the specification
 */
export function drawPictures(scene, departure) {
  const contexts = [...scene.state.stack.toReversed(), ...scene.state.suspended].filter(
    (it) => it.lexicalEnvironment !== null,
  );
  const pictures = few(contexts, scene.most(MOST_PICTURES), (context) => drawPicture(context, scene));
  return [panel("Each context's environments", "chain", note(departure), pictures)];
}
