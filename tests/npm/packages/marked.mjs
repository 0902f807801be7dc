import { marked } from "marked";
console.log(marked.parse("# Title\n\n- *one*\n- [two](https://example.com)\n\n| a |\n| - |\n| `b` |"));
