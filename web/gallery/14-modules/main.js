// Why does an imported variable change?
import { count, bump } from "./counter.js";
console.log(count);
bump();
console.log(count);
