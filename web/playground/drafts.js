// What has been typed, kept in the browser's storage at every keystroke.
/** @import { Program, Viewpoint } from "./link.js" */

/** @typedef {{ id: string, saved: number, program: Program }} Draft */

/** @typedef {{ id: string, program: Program, viewpoint: Viewpoint }} Entry What an entry of the history holds. */

const PREFIX = "ref262 draft ";
const OPEN = "ref262 open";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * Storage throws where the user has turned it off, and when it is full.
 * @template T
 * @param {() => T} use
 */
function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} id
 * @returns {Draft | undefined}
 */
export const readDraft = (id) => tryStorage(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? "null") ?? undefined);

/** @param {string} id */
export const deleteDraft = (id) => tryStorage(() => localStorage.removeItem(PREFIX + id));

/** Latest first. */
export function allDrafts() {
  const keys = tryStorage(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  return keys
    .flatMap((key) => readDraft(key.slice(PREFIX.length)) ?? [])
    .toSorted((one, other) => other.saved - one.saved);
}

/** The draft that this tab had open when it was last left. */
export const lastOpenDraft = () => readDraft(tryStorage(() => sessionStorage.getItem(OPEN)) ?? "");

/** The draft that this tab writes to. */
export class Notebook {
  id = newId();
  /** When the version that this tab knows was saved. @type {number | undefined} */
  #saved;

  constructor() {
    addEventListener("beforeunload", () => tryStorage(() => sessionStorage.setItem(OPEN, this.id)));
  }

  /**
   * Takes that draft over, and gives its program if one is stored.
   * @param {string} id
   */
  open(id) {
    const draft = readDraft(id);
    [this.id, this.#saved] = [id, draft?.saved];
    return draft?.program;
  }

  /**
   * Answers whether the browser took it.
   * @param {Program} program
   */
  save(program) {
    // Another tab has written to it since, and that text must stay too.
    if (readDraft(this.id)?.saved !== this.#saved) this.id = newId();
    const saved = Math.max(Date.now(), (this.#saved ?? 0) + 1);
    const isStored = tryStorage(
      () => (localStorage.setItem(PREFIX + this.id, JSON.stringify({ id: this.id, saved, program })), true),
    );
    // An older version must not win over the one in the history.
    if (!isStored) this.id = newId();
    this.#saved = isStored ? saved : undefined;
    return isStored === true;
  }
}
