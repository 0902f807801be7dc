// In a cycle, a module runs while its importer's functions are ready and its lets are not.
import { early } from "./deps/cycle-partner.mjs";
export function hoisted() {
  return "ready";
}
export let late = early + "!";
export var plain = 1;
console.log(late);
