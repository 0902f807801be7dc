// The right of the page: the stack, and beside it whichever picture of the step is chosen.
/** @import { View } from "./data.js" */
/** @import { Journey } from "./journey.js" */
/** @import { Scene, Settings } from "./scene.js" */
import { fill, h, menu, note, reveal, scroller, switcher } from "./dom.js";
import { Loop } from "./loop.js";
import { Memory } from "./memory.js";
import { OperationTree } from "./operations.js";
import { drawStack, drawSuspended } from "./stack.js";
import { STAGES } from "./stages.js";

/** @typedef {"overview" | "memory" | "loop" | "operations" | keyof typeof STAGES} Tab */

/** @type {[Tab, string][]} */
export const TABS = [
  ["overview", "Overview"],
  ["memory", "Memory"],
  ["loop", "Loop"],
  ["operations", "Operations"],
  ["tokens", "Tokens"],
  ["tree", "Tree"],
  ["bytecode", "Bytecode"],
];
/** @type {[View, string][]} */
export const VIEWS = [
  ["spec", "spec view"],
  ["tutorial", "tutorial view"],
  ["es3", "ES3 view"],
];

export class Display {
  /** @type {Tab} */
  tab = "overview";
  /** @type {Settings} */
  settings = { view: "spec", everything: false };
  operations = new OperationTree();
  #memory = new Memory();
  #loop = new Loop();
  #stage = scroller("stage", "Stage of the source");
  #frames = scroller("frames", "Stack");
  #parked = scroller("parked", "Suspended contexts");
  #parking = h("div", { class: "parking", "data-home": "parked" }, h("h2", {}, "Suspended"), this.#parked);
  #tabs = h("div", { class: "tabs" });
  #body = h("div", { class: "body" });
  #view;
  #options;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#view = menu("How records are drawn", VIEWS, (view) => ((this.settings.view = view), onChange()));
    const everything = h("input", { type: "checkbox" });
    everything.addEventListener("change", () => ((this.settings.everything = everything.checked), onChange()));
    const title = "Also the bindings that the program never uses, and the objects that have no card";
    this.#options = h("div", { class: "options" }, this.#view, h("label", { title }, everything, " all"));
    this.#frames.dataset.home = "stack";
    this.stack = h(
      "section",
      { class: "pane stack", "aria-label": "Contexts" },
      h("h2", {}, "Stack"),
      this.#frames,
      this.#parking,
    );
    this.picture = h(
      "section",
      { class: "pane pictures", "aria-label": "Pictures" },
      h("div", { class: "head" }, this.#tabs, this.#options),
      this.#body,
    );
  }

  /** @param {string} message */
  clear(message) {
    [this.#frames, this.#tabs].forEach((part) => fill(part));
    this.#parking.hidden = this.#options.hidden = true;
    fill(this.#body, note(message));
  }

  /**
   * @param {Scene} scene
   * @param {Journey} journey
   */
  draw(scene, journey) {
    const { eventLoop } = scene.run.recording;
    const tabs = TABS.filter(([tab]) => eventLoop || (tab !== "overview" && tab !== "loop"));
    const tab = tabs.some(([it]) => it === this.tab) ? this.tab : "memory";
    if (this.#tabs.dataset.shown !== `${tab} ${tabs.length}` || !this.#tabs.firstChild) {
      this.#tabs.dataset.shown = `${tab} ${tabs.length}`;
      const choose = (/** @type {Tab} */ chosen) => ((this.tab = chosen), this.#onChange());
      // A phone has room only for the menu.
      fill(
        this.#tabs,
        switcher("Picture", tabs, tab, choose),
        Object.assign(menu("Picture", tabs, choose), { value: tab }),
      );
      reveal(this.#tabs, this.#tabs.querySelector('[aria-pressed="true"]'));
    }
    const [hasMemory, hasLoop] = [tab === "overview" || tab === "memory", tab === "overview" || tab === "loop"];
    const parts = [
      hasMemory && this.#memory.element,
      hasLoop && this.#loop.element,
      tab === "operations" && this.operations.element,
      tab in STAGES && this.#stage,
    ].filter((part) => part !== false);
    if (parts.length !== this.#body.children.length || parts.some((part) => part.parentNode !== this.#body))
      fill(this.#body, parts);
    [this.#options.hidden, this.#view.value, this.#body.dataset.tab] = [!hasMemory, this.settings.view, tab];

    if (hasLoop && eventLoop) this.#loop.draw(scene, eventLoop);
    fill(this.#frames, drawStack(scene));
    fill(this.#parked, drawSuspended(scene, hasLoop ? this.#loop.contexts : new Set()));
    this.#parking.hidden = !this.#parked.firstChild;
    reveal(this.#frames, this.#frames.lastElementChild);
    if (hasMemory) this.#memory.draw(scene);
    if (tab === "operations") void this.operations.draw(journey);
    if (tab === "tokens" || tab === "tree" || tab === "bytecode") {
      const { scrollTop } = this.#stage;
      fill(
        this.#stage,
        scene.spot ? STAGES[tab](scene.run.recording, scene.spot) : note("No source code has run yet."),
      );
      this.#stage.scrollTop = scrollTop;
      reveal(this.#stage, this.#stage.querySelector(".now"), 60);
    }
  }
}
