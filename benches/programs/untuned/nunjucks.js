// Templates with macros and filters.
import nunjucks from "nunjucks/browser/nunjucks.js";
import { orders, report } from "../support.js";

const environment = new nunjucks.Environment([], { autoescape: true });
const text = `{% macro row(line, n) %}<li>{{ n }}. {{ line.item | title }}: {{ (line.price / 100) | round(1) }}</li>{% endmacro %}
{% for order in orders %}<h2>{{ order.id }} {{ order.customer }}</h2>{% if order.isPaid %}paid{% else %}<b>due</b>{% endif %}
<ul>{% for line in order.lines | sort(false, true, "price") %}{{ row(line, loop.index) }}{% endfor %}</ul>{% endfor %}`;
const data = { orders: orders(300) };
let page;
for (let round = 0; round < 80; round++) page = environment.renderString(`${round} ${text}`, data);
report(page);
