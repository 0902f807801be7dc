// The editor: a tab for each file, and the model's own syntax errors inline.
/** @import { Fault } from "../package/types.js" */
/** @import { Files } from "./link.js" */
import { javascript } from "@codemirror/lang-javascript";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { linter, lintGutter } from "@codemirror/lint";
import { Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { button, h, switcher } from "../viewer/dom.js";
import { Model } from "./model.js";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--context)" },
  { tag: [tags.string, tags.regexp], color: "var(--record)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--parked)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

export class Editor {
  /** @type {Map<string, EditorView>} */
  #views = new Map();
  /** Its own worker, since the other may be busy with a run. */
  #checker = new Model();
  #parent;
  #run;

  /**
   * @param {HTMLElement} parent
   * @param {() => void} run
   */
  constructor(parent, run) {
    this.#parent = parent;
    this.#run = run;
  }

  /** @returns {Files} */
  get files() {
    return Array.from(this.#views, ([name, view]) => [name, view.state.doc.toString()]);
  }

  set files(files) {
    for (const view of this.#views.values()) view.destroy();
    this.#views = new Map(files.map(([name, text]) => [name, this.#createView(name, text)]));
    this.#layOut();
  }

  focus() {
    for (const view of this.#views.values()) if (view.dom.isConnected) view.focus();
  }

  #layOut() {
    const shown = h("div", {}, this.#views.values().next().value?.dom);
    const tabs = switcher("File", [...this.#views.keys()], (name) =>
      shown.replaceChildren(this.#views.get(name)?.dom ?? ""),
    );
    this.#parent.replaceChildren(
      h(
        "div",
        { class: "tabs" },
        tabs,
        button("Add a module", () => this.#addFile()),
      ),
      shown,
    );
  }

  #addFile() {
    const name = prompt("The module's path", "other.mjs");
    if (!name || this.#views.has(name)) return;
    this.#views.set(name, this.#createView(name, ""));
    this.#layOut();
    this.#parent.querySelector(".switcher button:last-child")?.dispatchEvent(new Event("click"));
  }

  /**
   * @param {string} name
   * @param {string} doc
   */
  #createView(name, doc) {
    const check = async (/** @type {EditorView} */ view) => {
      const request = { command: "check", name, source: view.state.doc.toString() };
      /** @type {Pick<Fault, "message" | "range"> | null} */
      const fault = await this.#checker.call(request).catch(({ message }) => ({ message, range: null }));
      const [from, to] = fault?.range ?? [0, 0];
      return fault ? [{ from, to, severity: /** @type {const} */ ("error"), message: fault.message }] : [];
    };
    const runKey = { key: "Mod-Enter", run: () => (this.#run(), true) };
    const extensions = [
      basicSetup,
      EditorView.lineWrapping,
      javascript(),
      syntaxHighlighting(COLOURS),
      linter(check, { delay: 300 }),
      lintGutter(),
    ];
    return new EditorView({ doc, extensions: [...extensions, Prec.highest(keymap.of([runKey]))] });
  }
}
