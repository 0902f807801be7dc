// Ids, values and the library's sentences as elements. C4 is a context, E5 an Environment Record and #6 an object.
/** @import { Value } from "../package/types.js" */
import { h } from "./dom.js";

const LONGEST_TEXT = 200;
// The markers in a step's sentence.
const [RECORD, CODE] = ["\u0001", "\u0002"];

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {string} text */
export function shorten(text, longest = LONGEST_TEXT) {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

/** @param {string} path */
export const fileName = (path) => path.split(/[/\\]/).at(-1) ?? path;

/**
 * An id, which lights up what it names and opens it on a click.
 * @param {string} key
 */
export function drawId(key) {
  return h("span", { class: `id ${key[0] === "#" ? "O" : key[0]}`, "data-link": key }, key);
}

/** @param {Value | null | undefined} value */
export function drawValue(value) {
  if (!value) return h("span", { class: "value uninitialized" }, "uninitialized");
  const key = value.id === undefined ? undefined : `#${value.id}`;
  const name = value.type === "function" ? value.text.replace(/^function( \(anonymous\))?/, "ƒ") : value.text;
  const text = shorten(name) + (key ? ` ${key}` : "");
  return h("span", { class: `value ${value.type}`, "data-link": key, title: text.length > 12 && text }, text);
}

/**
 * @param {string} sentence
 * @param {number} record the id of the step's
 */
export function drawSentence(sentence, record) {
  const prose = (/** @type {string} */ text) =>
    text.split(RECORD).flatMap((part, index) => (index ? [drawId(`E${record}`), part] : part));
  return sentence.split(CODE).flatMap((part, index) => (index % 2 ? h("code", {}, part) : prose(part)));
}

/** @param {string} text in which backticks stand around code */
export function drawProse(text) {
  // A template literal brings backticks of its own, and then nothing tells the two apart.
  if (/``|`[^`]*\$\{/.test(text)) return [text];
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/** @param {string} clause */
export function clauseLink(clause, text = clause) {
  const title = "Read this clause of ECMA-262";
  return h("a", { href: `https://tc39.es/ecma262/#${clause}`, target: "_blank", rel: "noreferrer", title }, text);
}
