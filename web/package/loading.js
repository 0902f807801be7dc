// Gets the WebAssembly: at the first call, or earlier and without blocking through `init`.
/** @import { WasmSource } from "./types.js" */
import { Engine } from "./engine.js";
import { ownLocation } from "./location.js";

/** @type {WasmSource | undefined} */
let source;
/** @type {Engine | undefined} */
let loaded;

/** @param {unknown} cause */
function failure(cause) {
  const reason = cause instanceof Error ? cause.message : cause;
  return new Error(`ref262 cannot load its WebAssembly (${reason}). Give its location with init({ wasm }).`, { cause });
}

/** Node's fetch reads no files, and an import of its modules would trouble bundlers. */
const fileSystem = () => globalThis.process?.getBuiltinModule?.("node:fs");

/**
 * What can be had with no network: a module, its bytes, or else the address to fetch them from.
 * @returns {WebAssembly.Module | BufferSource | string}
 */
function locate() {
  const given = source ?? ownLocation();
  const address = typeof given === "string" ? given : "href" in given ? String(given.href) : undefined;
  if (address === undefined) return given;
  const isFile = !/^(https?|data|blob):/.test(address);
  return (isFile && fileSystem()?.readFileSync(address.startsWith("file:") ? new URL(address) : address)) || address;
}

/** @param {string} address */
function fetchAtOnce(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  // A window may wait only for text. In this encoding each byte is the low half of one code unit.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`status ${request.status} for ${address}`);
  const { responseText } = request;
  return new Uint8Array(responseText.length).map((_, at) => responseText.charCodeAt(at));
}

export function engine() {
  if (loaded) return loaded;
  try {
    const found = locate();
    const bytes = /** @type {BufferSource} */ (typeof found === "string" ? fetchAtOnce(found) : found);
    return (loaded = new Engine(found instanceof WebAssembly.Module ? found : new WebAssembly.Module(bytes)));
  } catch (cause) {
    throw failure(cause);
  }
}

/** @param {WasmSource} [wasm] */
export async function load(wasm) {
  if (wasm !== undefined) [source, loaded] = [wasm, undefined];
  if (loaded) return;
  try {
    const found = locate();
    const response = typeof found === "string" ? await fetch(found) : undefined;
    if (response?.ok === false) throw new Error(`status ${response.status} for ${found}`);
    const bytes = /** @type {BufferSource} */ ((await response?.arrayBuffer()) ?? found);
    const module = found instanceof WebAssembly.Module ? found : await WebAssembly.compile(bytes);
    loaded ??= new Engine(module);
  } catch (cause) {
    throw failure(cause);
  }
}
