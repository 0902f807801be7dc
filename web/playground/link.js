// A program in a link's fragment, which no server is sent.
import { deflate, inflate } from "../viewer/packing.js";

/**
 * A program's files, each with its name and text. The first is run, and can import the others.
 * @typedef {[name: string, text: string][]} Files
 */

const PREFIX = "#program=";

/** @param {Files} files */
export async function fragmentOf(files) {
  return PREFIX + encodeURIComponent(await deflate(JSON.stringify(files)));
}

/**
 * @param {string} fragment
 * @returns {Promise<Files | undefined>}
 */
export async function filesOf(fragment) {
  if (!fragment.startsWith(PREFIX)) return undefined;
  try {
    const files = JSON.parse(await inflate(decodeURIComponent(fragment.slice(PREFIX.length))));
    const isFile = (/** @type {unknown[]} */ file) =>
      file.length === 2 && file.every((part) => typeof part === "string");
    if (files.length > 0 && files.every(isFile)) return files;
  } catch {
    // Whichever step failed, the cause is the same.
  }
  throw new Error("The program in this link is damaged. The link may have been cut short.");
}
