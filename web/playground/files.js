// The program's files: their tabs, and adding, renaming and removing one.
/** @import { EditorState } from "@codemirror/state" */
/** @import { Editor } from "./editor.js" */
/** @import { Files } from "./link.js" */
import { button, fill, h, reveal, showDialog, switcher } from "../viewer/dom.js";

/** The one spelling of a path. @param {string} path */
export function normalize(path) {
  const parts = [];
  for (const part of path.trim().split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

export class FileTabs {
  /** @type {{ name: string, state: EditorState }[]} */
  #files = [];
  #shown = 0;
  #tabs = h("div", { class: "files" });
  #editor;
  #listener;

  /**
   * @param {Editor} editor
   * @param {{ changed(): void, switched(): void, remove(name: string): void }} listener
   */
  constructor(editor, listener) {
    this.#editor = editor;
    this.#listener = listener;
    const add = button("+", () => this.#askForName(), {
      "aria-label": "Add a file",
      title: "Add a file",
      class: "quiet",
    });
    const change = button("⋯", () => this.#askForName(this.#shown), {
      "aria-label": "Rename or remove this file",
      title: "Rename or remove this file",
      class: "quiet",
    });
    this.element = h("div", { class: "file-tabs" }, this.#tabs, add, change);
  }

  /** @returns {Files} */
  get files() {
    return this.#files.map(({ name, state }, index) => [
      name,
      (index === this.#shown ? this.#editor.state : state).doc.toString(),
    ]);
  }

  set files(files) {
    this.#files = [];
    for (const [path, text] of files)
      this.#files.push({ name: this.#unused(normalize(path) || "main.js"), state: this.#editor.createState(text) });
    [this.#shown, this.#editor.state] = [0, this.#files[0].state];
    this.#drawTabs();
  }

  get shownName() {
    return this.#files[this.#shown].name;
  }

  /** A link can have two spellings of one path, and both texts must stay. @param {string} name */
  #unused(name) {
    let candidate = name;
    for (let number = 2; this.#indexOf(candidate) >= 0; number++) candidate = name.replace(/(\.\w+)?$/, `-${number}$1`);
    return candidate;
  }

  /** @param {string} name */
  #indexOf(name) {
    return this.#files.findIndex((file) => file.name === name);
  }

  /**
   * Answers whether there is such a file.
   * @param {string} name
   */
  show(name) {
    const index = this.#indexOf(normalize(name));
    if (index >= 0 && index !== this.#shown) {
      this.#files[this.#shown].state = this.#editor.state;
      [this.#shown, this.#editor.state] = [index, this.#files[index].state];
      this.#drawTabs();
      this.#listener.switched();
    }
    return index >= 0;
  }

  #drawTabs() {
    /** @type {[string, string][]} */
    const choices = this.#files.map(({ name }, index) => [
      name,
      index === 0 && this.#files.length > 1 ? `▶ ${name}` : name,
    ]);
    fill(
      this.#tabs,
      switcher("File. The first is run.", choices, this.shownName, (name) => this.show(name)),
    );
    reveal(this.#tabs, this.#tabs.querySelector('[aria-pressed="true"]'));
  }

  /** @param {number} [index] the file to rename, or else one is added */
  #askForName(index) {
    const old = index === undefined ? undefined : this.#files[index];
    const input = h("input", {
      type: "text",
      value: old?.name ?? this.#unused("other.js"),
      autofocus: true,
      autocapitalize: "none",
      spellcheck: "false",
    });
    const complaint = h("p", { class: "complaint", role: "alert" });
    const remove =
      old && this.#files.length > 1 && button("Remove", () => (dialog.close(), this.#listener.remove(old.name)));
    const form = h(
      "form",
      {},
      h("label", {}, "Name ", input),
      h("button", { class: "primary" }, old ? "Rename" : "Add"),
      remove,
    );
    const dialog = showDialog(old ? "Rename or remove this file" : "Add a file", form, complaint);
    input.select();
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const name = normalize(input.value);
      if (!name || ![-1, index].includes(this.#indexOf(name))) {
        complaint.textContent = name ? `There is already a file named ${name}.` : "A file needs a name.";
        return;
      }
      if (old) old.name = name;
      else this.#files.push({ name, state: this.#editor.createState("") });
      dialog.close();
      this.show(name);
      this.#drawTabs();
      this.#listener.changed();
      this.#editor.focus();
    });
  }
}
