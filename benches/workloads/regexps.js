// Matching, capturing and replacing in lines of a log.
const lines = [];
for (let i = 0; i < 50; i++) {
  lines.push(`2027-01-${10 + (i % 19)} 12:${10 + i}:07 user${i}@example.org GET /pages/${i * 37}?sort=date ${200 + (i % 3) * 102}`);
}
const entry = /^(\d{4})-(\d\d)-(\d\d) \S+ (?<user>\w+)@[\w.]+ (GET|POST) (\S+) (\d{3})$/;
let total = 0;
for (let round = 0; round < ROUNDS; round++) {
  for (const line of lines) {
    const match = entry.exec(line);
    total += match.groups.user.length + Number(match[7]);
    total += line.replace(/\d+/g, (digits) => digits.length).length + line.split(/[ /?]/).length;
    if (/sort=(?:date|name)\b.* 404/i.test(line)) total++;
  }
}
console.log(total);
