// A parser of Markdown, made of rules over a shared state.
import MarkdownIt from "markdown-it";
import { prose, report } from "../support.js";

const markdown = new MarkdownIt({ typographer: true, html: true });
let page;
for (let round = 0; round < 32; round++) page = markdown.render(prose);
report(page);
