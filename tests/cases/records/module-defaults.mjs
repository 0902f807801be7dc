// A namespace import is an ordinary constant, and an anonymous default export is bound as *default*.
import describe, * as shelf from "./deps/shelf.mjs";
import { renamed as alias } from "./deps/shelf.mjs";
const text = describe(alias);
export default text + "?";
shelf.restock();
console.log(text, alias);
