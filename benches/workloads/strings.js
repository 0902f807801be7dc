// Building, scanning, splitting and joining text.
const words = "the quick brown fox jumps over a lazy dog near the old stone bridge".split(" ");
function round(seed) {
  let text = "";
  for (let i = 0; i < 200; i++) text += `${words[(i * 7 + seed) % words.length]}${i % 9 ? " " : i + ". "}`;
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) | 0;
  const titled = text.split(" ").map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("-");
  return (hash & 1023) + titled.indexOf("Stone") + JSON.parse(JSON.stringify({ titled, words })).titled.length;
}
let total = 0;
for (let seed = 0; seed < ROUNDS; seed++) total += round(seed);
console.log(total);
