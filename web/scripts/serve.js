// Serves a built folder to this machine alone, with each file's `.br` twin where there is one.
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { SITE } from "./places.js";

/**
 * @param {string} folder
 * @param {number} [port] by default any that is free
 */
export async function serve(folder, port = 0) {
  const server = createServer(sirv(folder, { brotli: true, dev: true })).listen(port, "127.0.0.1");
  await once(server, "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}/`, server, close: () => void server.close().closeAllConnections() };
}

// The browser keeps drafts by address, so the port should be the same each time.
if (process.argv[1] === import.meta.filename)
  console.log(`The playground is at ${(await serve(SITE, Number(process.env.PORT ?? 8262))).url}`);
