// Calls the WebAssembly module.
import { Ref262Error } from "./error.js";

/** @typedef {{ memory: WebAssembly.Memory, reserve(length: number): number, respond(): number, buffer(): number }} Exports */

const LONE_SURROGATE = /\p{Surrogate}/u;

/**
 * Source text that JSON text cannot carry goes as code units. In any other string, U+FFFD will do.
 * @param {{ files?: unknown }} request
 */
function encode(request) {
  /** @type {(this: unknown, key: string, value: unknown) => unknown} */
  const replace = function (key, value) {
    if (typeof value !== "string" || !LONE_SURROGATE.test(value)) return value;
    const isSource = key === "source" || this === request.files;
    return isSource
      ? Array.from({ length: value.length }, (_, at) => value.charCodeAt(at))
      : value.replace(new RegExp(LONE_SURROGATE, "gu"), "\ufffd");
  };
  return JSON.stringify(request, replace);
}

export class Engine {
  #module;
  /** @type {Exports | undefined} */
  #exports;

  /** Is called while a debugged run stands still. It must not throw. */
  onPause = () => {};

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {object} request
   * @returns {any}
   */
  call(request) {
    const { value, fault } = JSON.parse(this.#exchange(encode(request)));
    if (fault) throw new Ref262Error(fault);
    return value;
  }

  /** @param {string} request */
  #exchange(request) {
    const wasm = (this.#exports ??= /** @type {Exports} */ (
      new WebAssembly.Instance(this.#module, { host: { paused: () => this.onPause() } }).exports
    ));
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
