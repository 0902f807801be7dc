// Appending to a string never changes one that is held elsewhere.
const kept = [];
let text = "";
for (let i = 0; i < 3000; i++) {
  text += i === 2000 ? "\u20ac" : String(i % 10);
  if (text.charCodeAt(i) !== (i === 2000 ? 0x20ac : 48 + (i % 10))) console.log("wrong at", i);
  if (i % 700 === 0) kept.push(text, text.slice(1), { [text]: i });
}
for (const it of kept) {
  const held = typeof it === "string" ? it : Object.keys(it)[0];
  console.log(held.length, held.slice(-3), text.includes(held));
}
const [left, right] = [text + "L", text + "R"];
console.log(left.at(-1), right.at(-1), text.at(-1), left.length);
