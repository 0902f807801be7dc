// How to read the page, and its keys.
import { h, showDialog } from "./dom.js";

const LEGEND = [
  ["Stack", "The execution contexts: one for the script, and one for each call under way. The top one is running."],
  [
    "Green boxes",
    "Environment Records, which hold the bindings. Each is drawn inside its outer one, so a name is looked up from the inside out.",
  ],
  [
    "Purple cards",
    "Objects. A solid arrow is a reference, a dashed one a prototype, and a dotted green one leads from a closure to the record that it keeps.",
  ],
  [
    "Orange cards",
    "Suspended contexts. One that awaits travels to its promise, then into the queue with its job, and back to the stack.",
  ],
  ["Yellow", "What has just changed, and the place in the source that is next."],
  ["Faint output", "Lines that the program has not printed yet at this step."],
  ["C4, E5, #6", "The numbers of a context, a record and an object. Click one to see all of it."],
  [
    "Clicks",
    "Click a name, a property, an operator or a line of output to ask why. Click a line's number to run to it.",
  ],
];
const KEYS = [
  ["→ ←", "Step, and back"],
  ["O, U", "Over, out. With Shift, backwards"],
  ["I", "Into the expression, one operation at a time. With Shift, backwards"],
  [". ,", "One event on, or back"],
  ["Home, End", "The start, the end"],
  ["P", "Play or pause"],
  ["L", "Run to a line"],
  ["W", "Ask why, of each part of the line in turn"],
  ["Escape", "Close the answer, or leave the editor"],
];

/** @param {string[][]} entries */
const drawTerms = (entries) =>
  h(
    "dl",
    {},
    entries.flatMap(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]),
  );

export function showHelp() {
  showDialog("How to read this page", drawTerms(LEGEND), h("h3", {}, "Keys"), drawTerms(KEYS));
}
