// Serves a built folder to this machine alone.
import { context } from "esbuild";
import { SITE } from "./places.js";

/**
 * @param {string} folder
 * @param {number} [port] by default the first that is free, from 8000
 */
export async function serve(folder, port) {
  const server = await context({});
  const address = await server.serve({ servedir: folder, host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${address.port}/`, close: () => server.dispose() };
}

if (process.argv[1] === import.meta.filename) console.log(`The playground is at ${(await serve(SITE)).url}`);
