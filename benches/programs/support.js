// What the programs share: repeatable chance, real texts, and a digest of their results.
export { default as source } from "./node_modules/acorn/dist/acorn.js" with { type: "text" };
export { default as prose } from "./node_modules/terser/README.md" with { type: "text" };

let seed = 1;
export const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
Math.random = () => random(2 ** 30) / 2 ** 30;

/** Prints the length of a text, and a hash of a sample of it. */
export function report(text) {
  let hash = 0;
  for (let at = 0; at < text.length; at += 1 + (text.length >> 12)) hash = (hash * 31 + text.charCodeAt(at)) | 0;
  console.log(`${text.length} ${hash}`);
}

export const orders = (count) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    customer: `<customer ${random(500)}> & co`,
    isPaid: random(3) > 0,
    lines: Array.from({ length: 1 + random(6) }, () => ({ item: `item ${random(90)}`, price: random(9000) })),
  }));
