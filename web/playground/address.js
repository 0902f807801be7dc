// Keeps the address and the entry of the history up to date, so that reload, Back and Forward lose nothing.
/** @import { Entry } from "./drafts.js" */
import { fragmentOf } from "./link.js";

/** Browsers refuse a page that replaces its entry much more often. */
const PAUSE_MS = 350;

export class Address {
  #timer = 0;
  /** Counts the entries that have been current, so that a late write does not land in another. */
  #visits = 0;
  #current;

  /** @param {() => Entry} current */
  constructor(current) {
    this.#current = current;
    addEventListener("popstate", () => this.#leave());
    addEventListener("beforeunload", () => this.#timer && this.remember());
  }

  #leave() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#visits++;
  }

  remember() {
    history.replaceState(this.#current(), "");
  }

  updateSoon() {
    this.#timer ||= window.setTimeout(() => void this.update(), PAUSE_MS);
  }

  async update() {
    this.#leave();
    const [visit, { program, viewpoint }] = [this.#visits, this.#current()];
    const fragment = await fragmentOf(program, viewpoint);
    if (visit === this.#visits) history.replaceState(this.#current(), "", fragment);
    return new URL(fragment, location.href).href;
  }

  /** Makes a new entry, so that Back returns to the present program. */
  push() {
    this.remember();
    this.#leave();
    history.pushState(null, "", location.pathname + location.search);
  }
}
