// Calls the WebAssembly module.
/** @import { Fault } from "./types.js" */

/** @typedef {{ memory: WebAssembly.Memory, reserve(length: number): number, respond(): number, buffer(): number }} Exports */

/** Why a call has no result. */
export class Ref262Error extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.name = "Ref262Error";
    this.fault = fault;
  }
}

/**
 * @param {URL} url
 * @returns {Promise<BufferSource>}
 */
async function read(url) {
  // Node's fetch reads no files, and an import of its modules would trouble bundlers.
  if (url.protocol === "file:") return process.getBuiltinModule("node:fs").readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

export class Engine {
  #module;
  /** @type {Exports | undefined} */
  #exports;

  /**
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Instance} instance
   */
  constructor(module, instance) {
    this.#module = module;
    this.#exports = /** @type {Exports} */ (instance.exports);
  }

  /** @param {URL} url */
  static async load(url) {
    const { module, instance } = await WebAssembly.instantiate(await read(url));
    return new Engine(module, instance);
  }

  /**
   * @param {object} request
   * @returns {any}
   */
  call(request) {
    const { value, fault } = JSON.parse(this.#exchange(JSON.stringify(request)));
    if (fault) throw new Ref262Error(fault);
    return value;
  }

  /** @param {string} request */
  #exchange(request) {
    const wasm = (this.#exports ??= /** @type {Exports} */ (new WebAssembly.Instance(this.#module).exports));
    // Addresses come back signed, and the memory's buffer is another one after it has grown.
    const bytes = (/** @type {number} */ address, /** @type {number} */ length) =>
      new Uint8Array(wasm.memory.buffer, address >>> 0, length >>> 0);
    try {
      const encoded = new TextEncoder().encode(request);
      bytes(wasm.reserve(encoded.length), encoded.length).set(encoded);
      const length = wasm.respond();
      return new TextDecoder().decode(bytes(wasm.buffer(), length));
    } catch (cause) {
      // An instance that was stopped halfway cannot be trusted.
      this.#exports = undefined;
      const message = `the program is too deeply nested or too large for WebAssembly (${cause})`;
      throw new Ref262Error({ kind: "crash", message, report: message, range: null });
    }
  }
}
