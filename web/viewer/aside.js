// The pane that opens for an explanation, or for all of one object or record.
/** @import { Child } from "./dom.js" */
import { button, fill, h, scroller } from "./dom.js";

export class Aside {
  #title = h("h2", {});
  #body = scroller("answer", "Answer");
  /** Counts what it has been asked to show, so that a slow answer does not replace a later one. */
  #requests = 0;
  /** Draws it again, if what it shows depends on the step. @type {(() => void) | undefined} */
  refresh;
  #onClose;

  /** @param {() => void} onClose */
  constructor(onClose) {
    this.#onClose = onClose;
    const close = button("✕", () => this.close(), { "aria-label": "Close", title: "Close (Escape)", class: "quiet" });
    const head = h("div", { class: "head" }, this.#title, close);
    this.element = h(
      "section",
      { class: "pane aside", "aria-label": "Details", "aria-live": "polite", hidden: true },
      head,
      this.#body,
    );
  }

  /**
   * @param {Child[]} title
   * @param {Child[]} parts
   * @param {() => void} [refresh]
   */
  show(title, parts, refresh) {
    if (!refresh || refresh !== this.refresh) this.#body.scrollTop = 0;
    this.#requests++;
    this.refresh = refresh;
    this.element.hidden = false;
    fill(this.#title, title);
    fill(this.#body, ...parts);
  }

  /** Gives a test of whether nothing else has been shown since. */
  claim() {
    const request = ++this.#requests;
    return () => request === this.#requests;
  }

  close() {
    const wasOpen = !this.element.hidden;
    this.#requests++;
    [this.element.hidden, this.refresh] = [true, undefined];
    if (wasOpen) this.#onClose();
  }
}
