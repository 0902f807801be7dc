// Each search agrees with the plain definition, whichever way the strings are stored.
let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const text = (letters, longest) => Array.from({ length: random(longest) }, () => letters[random(letters.length)]).join("");
let found = 0;
let wrong = 0;
for (const letters of ["ab", "aā", "āĂ"]) {
  for (let round = 0; round < 300; round++) {
    const [string, search, from] = [text(letters, 24), text(letters, 6), random(26)];
    const start = Math.min(from, string.length);
    const places = [...Array(string.length + 1).keys()].filter((at) => string.substr(at, search.length) === search);
    found += places.length;
    wrong += string.indexOf(search, from) !== (places.find((at) => at >= start) ?? -1);
    wrong += string.lastIndexOf(search, from) !== (places.findLast((at) => at <= start) ?? -1);
    wrong += string.split(search).join(search) !== string;
  }
}
console.log(found, wrong);
console.log("abc".replace(/(?<x>b)/, "[$<x>|$<y>|$01|$10|$2|$0|$`|$'|$$|$<]"), "aa".replaceAll("", "-"));
console.log(["b", "A", "é", "a", "Z", "e", "10", "9"].sort((x, y) => x.localeCompare(y)).join(" "));
console.log(JSON.stringify(["ΑΣ\ud800ΑΣ".toLowerCase(), "ÿµß".toUpperCase(), "e\u0301\udc00\u0301".normalize()]));

// A long substring shares its string's code units, and is still a string like any other.
let tail = "ā" + "0123456789".repeat(300);
const seen = new Map([[tail.slice(-2000).split("").join(""), "found"]]);
let sum = 0;
for (; tail; tail = tail.slice(1)) {
  sum += tail.charCodeAt(0) + tail.slice(1, -1).length;
  if (seen.has(tail)) console.log(seen.get(tail), { [tail]: "too" }[[...tail].join("")]);
}
console.log(sum);
