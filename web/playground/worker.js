// Runs the model away from the page, which can then stop it.
import { Engine } from "../package/engine.js";

/** @type {Engine | undefined} */
let engine;

addEventListener("message", ({ data: { module, request }, ports: [reply] }) => {
  try {
    reply.postMessage({ value: (engine ??= new Engine(module)).call(request) });
  } catch (error) {
    reply.postMessage({ message: /** @type {Error} */ (error).message });
  }
});
