// A program in a link's fragment, which no server is sent.
import { deflate, inflate } from "../viewer/packing.js";

/**
 * @typedef {[name: string, text: string][]} Files The first is run, and can import the others.
 * @typedef {{ files: Files, host: string, kind: string }} Program An empty host or kind is left to be chosen for it.
 * @typedef {{ step?: number, view?: string, tab?: string }} Viewpoint
 */

export const HOSTS = ["node", "browser", "mixed", "none"];
export const KINDS = ["script", "module"];

/** @param {string} fragment */
export const isLink = (fragment) => fragment.startsWith("#program=");

/**
 * @param {Partial<Program> & { files: Files }} program
 * @param {Viewpoint} [viewpoint]
 */
export async function fragmentOf({ files, host, kind }, { step, view, tab } = {}) {
  const fields = Object.entries({ program: await deflate(JSON.stringify(files)), host, kind, view, tab, step });
  return `#${new URLSearchParams(fields.filter(([, value]) => value).map(([name, value]) => [name, String(value)]))}`;
}

/** @param {string} packed */
async function unpack(packed) {
  try {
    const files = JSON.parse(await inflate(packed));
    const isFile = (/** @type {unknown[]} */ file) =>
      file.length === 2 && file.every((part) => typeof part === "string");
    if (files.length > 0 && files.every(isFile)) return /** @type {Files} */ (files);
  } catch {
    // Whichever step failed, the cause is the same.
  }
  throw new Error("The program in this link is damaged. The link may have been cut short.");
}

/**
 * `complaint` tells of a choice that had to be left out.
 * @param {string} fragment
 * @returns {Promise<{ program: Program, viewpoint: Viewpoint, complaint?: string }>}
 */
export async function readLink(fragment) {
  // A chat program may have undone the escapes, and base 64 has no spaces.
  const fields = new URLSearchParams(fragment.slice(1).replaceAll("+", "%2B"));
  /** @type {string | undefined} */
  let complaint;
  const choice = (/** @type {string} */ name, /** @type {string[]} */ known) => {
    const value = fields.get(name) ?? "";
    if (!value || known.includes(value)) return value;
    complaint = `This link names the ${name} "${value}", which is none of ${known.join(", ")}.`;
    return "";
  };
  const program = {
    files: await unpack(fields.get("program") ?? ""),
    host: choice("host", HOSTS),
    kind: choice("kind", KINDS),
  };
  const step = Number(fields.get("step"));
  const viewpoint = {
    step: Number.isSafeInteger(step) && step > 0 ? step : undefined,
    view: fields.get("view") ?? undefined,
    tab: fields.get("tab") ?? undefined,
  };
  return { program, viewpoint, complaint };
}
