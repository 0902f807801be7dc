// SQLite, compiled to asm.js.
import start from "sql.js/dist/sql-asm.js";
import { random, report } from "../support.js";

globalThis.crypto ??= { getRandomValues: (bytes) => bytes };
// The bundle hides each host's own.
TextDecoder = class {
  decode = (bytes) => String.fromCharCode(...bytes);
};
start().then(({ Database }) => {
  const base = new Database();
  base.run("CREATE TABLE sale (id INTEGER PRIMARY KEY, item TEXT, price INTEGER); CREATE INDEX items ON sale (item); BEGIN");
  const insert = base.prepare("INSERT INTO sale (item, price) VALUES (?, ?)");
  for (let n = 0; n < 4000; n++) insert.run([`item ${random(400)}`, random(9000)]);
  report(JSON.stringify(base.exec("COMMIT; SELECT item, count(*), sum(price) FROM sale GROUP BY item ORDER BY 3, 1")));
});
