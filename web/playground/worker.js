// Runs the model away from the page, which can then stop it.
import { Engine, Ref262Error } from "../package/engine.js";

const engine = Engine.load(new URL("ref262.wasm", import.meta.url));

addEventListener("message", async ({ data, ports: [reply] }) => {
  try {
    reply.postMessage({ value: (await engine).call(data) });
  } catch (error) {
    reply.postMessage({ report: error instanceof Ref262Error ? error.fault.report : String(error) });
  }
});
