// A program in a link's fragment, which no server is sent.
import { deflate, inflate } from "../viewer/packing.js";

/**
 * A program's files, each with its name and text. The first is run, and can import the others.
 * @typedef {[name: string, text: string][]} Files
 */

const PREFIX = "#program=";
/** Comes after the program, unless the host is left to be chosen for it. */
const HOST_PREFIX = "&host=";

export const HOSTS = ["node", "browser", "mixed", "none"];

/**
 * @param {Files} files
 * @param {string} [host]
 */
export async function fragmentOf(files, host = "") {
  return PREFIX + encodeURIComponent(await deflate(JSON.stringify(files))) + (host && HOST_PREFIX + host);
}

/**
 * The host that a link names, or the empty string.
 * @param {string} fragment
 */
export function hostOf(fragment) {
  const [, host] = fragment.split(HOST_PREFIX);
  if (host === undefined || HOSTS.includes(host)) return host ?? "";
  throw new Error(`This link names the host "${host}", which is none of ${HOSTS.join(", ")}.`);
}

/**
 * @param {string} fragment
 * @returns {Promise<Files | undefined>}
 */
export async function filesOf(fragment) {
  if (!fragment.startsWith(PREFIX)) return undefined;
  try {
    const [program] = fragment.slice(PREFIX.length).split("&");
    const files = JSON.parse(await inflate(decodeURIComponent(program)));
    const isFile = (/** @type {unknown[]} */ file) =>
      file.length === 2 && file.every((part) => typeof part === "string");
    if (files.length > 0 && files.every(isFile)) return files;
  } catch {
    // Whichever step failed, the cause is the same.
  }
  throw new Error("The program in this link is damaged. The link may have been cut short.");
}
