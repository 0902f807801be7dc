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
