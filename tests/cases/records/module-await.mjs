// A module that awaits leaves the stack, and its importer starts only when it has finished.
import { setting } from "./deps/slow-setting.mjs";
let doubled;
{
  const again = await setting;
  doubled = again * 2;
}
console.log(doubled);
