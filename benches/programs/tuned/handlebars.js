// Templates that are compiled to functions, with helpers and partials.
import Handlebars from "handlebars/dist/handlebars.js";
import { orders, report } from "../support.js";

Handlebars.registerHelper("money", (cents) => (cents / 100).toFixed(2));
Handlebars.registerPartial("line", "<li>{{@index}}. {{item}}: {{money price}}</li>");
const text = `{{#each orders}}<h2>{{id}} {{customer}}</h2>{{#if isPaid}}paid{{else}}<b>due</b>{{/if}}
  <ul>{{#each lines}}{{> line}}{{/each}}</ul>{{/each}}`;
const data = { orders: orders(300) };
let page;
for (let round = 0; round < 100; round++) page = Handlebars.compile(`${round} ${text}`)(data);
report(page);
